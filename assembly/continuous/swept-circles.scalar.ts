// The scalar twin of swept-circles.ts. It must give the same bits.

import { max } from "../core/arithmetic";
import { F64Array } from "../core/arrays";
import { clamp } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { CircleBatch } from "./circle-batch";

export function sweepCircles(batch: F64Array, count: i32, depth: f64): void {
  for (let i = 0; i < count; i++) {
    const x = batch[CircleBatch.X + i];
    const y = batch[CircleBatch.Y + i];
    const dx = batch[CircleBatch.Dx + i];
    const dy = batch[CircleBatch.Dy + i];
    const radii = batch[CircleBatch.Radii + i];
    const stepSquare = max(dx * dx + dy * dy, LEAST_LENGTH * LEAST_LENGTH);
    const nearest = -(x * dx + y * dy) / stepSquare;
    const reach = radii - depth;
    const halfChordSquare = max(reach * reach - squareAfter(x, y, dx, dy, nearest), 0);
    batch[CircleBatch.Peak + i] = radii - Math.sqrt(squareAfter(x, y, dx, dy, clamp(nearest, 0, 1)));
    batch[CircleBatch.Fraction + i] = clamp(nearest - Math.sqrt(halfChordSquare / stepSquare), 0, 1);
  }
}

function squareAfter(x: f64, y: f64, dx: f64, dy: f64, share: f64): f64 {
  const toX = x + dx * share;
  const toY = y + dy * share;
  return toX * toX + toY * toY;
}
