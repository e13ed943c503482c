// Two circles about their positions. These give the bits of `collideHulls` and `findManifold`, with no hulls.

import { max } from "../core/arithmetic";
import { lengthOf } from "../core/math";
import { F64_NOISE, LEAST_LENGTH } from "../core/tolerances";
import { Manifold } from "./manifold";
import { Axis, dot, setAxis, Vec2 } from "./primitives";

export function depthOfTwoCircles(a: Vec2, radiusA: f64, b: Vec2, radiusB: f64): f64 {
  return radiusA + radiusB - lengthOf(b.x - a.x, b.y - a.y);
}

/** If their overlap is within `tolerance`, the manifold has no points, and the MTV means nothing. */
export function collideTwoCircles(
  outMtv: Axis,
  outManifold: Manifold,
  a: Vec2,
  radiusA: f64,
  b: Vec2,
  radiusB: f64,
  tolerance: f64,
): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const distance = lengthOf(dx, dy);
  const depth = radiusA + radiusB - distance;
  if (distance > LEAST_LENGTH + F64_NOISE * (Math.abs(dx) + Math.abs(dy)))
    setAxis(outMtv, dx / distance, dy / distance, depth);
  else setAxis(outMtv, 1, 0, depth);
  const run = max(0, outMtv.x * dy - outMtv.y * dx);
  const height = 0.5 * (radiusA + (dot(outMtv, dx, dy) - radiusB));
  outManifold.x1 = a.x + (outMtv.x * height - outMtv.y * run);
  outManifold.y1 = a.y + (outMtv.y * height + outMtv.x * run);
  outManifold.count = i32(depth > tolerance);
}
