// A world point against a placed piece.

import { Convex } from "../layout";
import { F64_NOISE, LEAST_CELL } from "../math/precision";
import { findNearest, nearestDistance } from "../narrow/nearest";
import { f64At } from "../platform/memory";
import { edgeCount } from "../shape/convex";
import { convexOf, placedX, placedY, radiusOf, scaleOf, unrotatedX, unrotatedY } from "../shape/placed";

export function localX(placed: i32, x: f64, y: f64): f64 {
  return unrotatedX(placed, x - placedX(placed), y - placedY(placed));
}

export function localY(placed: i32, x: f64, y: f64): f64 {
  return unrotatedY(placed, x - placedX(placed), y - placedY(placed));
}

/** The signed distance from the outline. Leaves the local normal in `Scratch.Nearest`. */
export function distanceTo(placed: i32, x: f64, y: f64): f64 {
  findNearest(convexOf(placed), scaleOf(placed), localX(placed, x, y), localY(placed, x, y));
  return nearestDistance() - radiusOf(placed);
}

/** The rounding of a world point that has come `travel` from (x, y). */
export function pointNoise(x: f64, y: f64, travel: f64): f64 {
  return F64_NOISE * (0.25 * (Math.abs(x) + Math.abs(y)) + 2 * travel) + LEAST_CELL;
}

/** The rounding of a piece's outline. What is within the two of an outline is on it. */
export function outlineNoise(placed: i32): f64 {
  const convex = convexOf(placed);
  const size = edgeCount(convex) > 1 ? f64At(convex + Convex.Reach) * scaleOf(placed) : radiusOf(placed);
  return pointNoise(placedX(placed), placedY(placed), size);
}
