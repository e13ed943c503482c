// The times of impact of moving circles, two pairs to a vector.

import { F64Array } from "../core/arrays";
import { addressOf } from "../core/simd";
import { LEAST_LENGTH } from "../math/tolerances";
import { CircleBatch } from "./circle-batch";

/** Fills the peaks and fractions of `count` pairs. A fraction is for `depth`. It takes one more after an odd count. */
export function sweepCircles(batch: F64Array, count: i32, depth: f64): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const leastSquare = f64x2.splat(LEAST_LENGTH * LEAST_LENGTH);
  const depths = f64x2.splat(depth);
  for (let at = addressOf(batch), end = at + count * 8; at < end; at += 16) {
    const x = v128.load(at, CircleBatch.X * 8);
    const y = v128.load(at, CircleBatch.Y * 8);
    const dx = v128.load(at, CircleBatch.Dx * 8);
    const dy = v128.load(at, CircleBatch.Dy * 8);
    const radii = v128.load(at, CircleBatch.Radii * 8);
    const stepSquare = f64x2.pmax(dot(dx, dy, dx, dy), leastSquare);
    const nearest = f64x2.div(f64x2.neg(dot(x, y, dx, dy)), stepSquare);
    const peakGap = f64x2.sqrt(squareAfter(x, y, dx, dy, f64x2.pmin(f64x2.pmax(nearest, zero), one)));
    const reach = f64x2.sub(radii, depths);
    const halfChordSquare = f64x2.pmax(f64x2.sub(f64x2.mul(reach, reach), squareAfter(x, y, dx, dy, nearest)), zero);
    const entry = f64x2.sub(nearest, f64x2.sqrt(f64x2.div(halfChordSquare, stepSquare)));
    v128.store(at, f64x2.sub(radii, peakGap), CircleBatch.Peak * 8);
    v128.store(at, f64x2.pmin(f64x2.pmax(entry, zero), one), CircleBatch.Fraction * 8);
  }
}

function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by));
}

/** The square of the distance between the centres, after a share of the step. */
function squareAfter(x: v128, y: v128, dx: v128, dy: v128, share: v128): v128 {
  const toX = f64x2.add(x, f64x2.mul(dx, share));
  const toY = f64x2.add(y, f64x2.mul(dy, share));
  return dot(toX, toY, toX, toY);
}
