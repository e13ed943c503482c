// The world as a mover meets it. Each nearby pair of pieces becomes one obstacle: their Minkowski difference, which is
// the set of shifts at which they overlap. The mover is then a point at the origin, whatever its shape.

import { StructArray } from "../core/arrays";
import { distanceToCore } from "../geometry/closest-point";
import { Edge, gapTo, Hull, isPoint } from "../geometry/hull";
import { coreSupport, poseRounding } from "../geometry/measure";
import { Axis, Vec2 } from "../geometry/primitives";
import { OWN_SIZE_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { Piece } from "../world/piece";

/** What a pair of pieces are to each other. Only one-way pieces are ever less than solid. */
export const enum Solidity {
  Solid,
  /** Solid only on a corner of the one-way piece, which a face or a rim of the mover is outside of. */
  AtCorner,
  /** The mover is on its way through. */
  Passed,
}

/** A fine curve has many edges within the slop, which all say much the same. */
export const MOST_PLANES: i32 = 8;

@unmanaged
export class Obstacle {
  /** How much of the radius comes from inflating a thin piece. */
  inflation: f64;
  /** The difference, in world axes and units. */
  hull: Hull;
  /** The shortest way out of it. The depth is negative if the mover is clear. */
  mtv: Axis;
  /** The world's piece, and the mover's. */
  fixed: Piece;
  moving: Piece;
  /** Filled by `findPlanes`. */
  planes: StructArray<Axis>;
  planeCount: i32;
  solidity: Solidity;
  /** Whether it stood in the way of a step since `findPlanes`. */
  hasBlocked: bool;
  /** Whether it is the fixed piece that was inflated. */
  isFixedInflated: bool;
  /** Whether it is one-way, and the mover is in it rather than beside it. */
  isBeingPassed: bool;
  /** Whether `keepMiddleOut` added it, as a second obstacle of its pieces. */
  isGuard: bool;
  /** Whether the mover is in it, and remembers by which side. The MTV then leads there, and is its only plane. */
  keepsSide: bool;
}

/** How deep the mover would be after the shift (x, y). `outNormal` gets the way out from there. */
export function depthAfterShift(outNormal: Vec2, obstacle: Obstacle, x: f64, y: f64): f64 {
  return obstacle.hull.radius - distanceToCore(outNormal, obstacle.hull, 1, x, y);
}

/** How far the mover must go along a unit direction to be clear of the obstacle's plane with that normal. */
export function depthAlong(obstacle: Obstacle, x: f64, y: f64): f64 {
  return coreSupport(obstacle.hull, x, y) + obstacle.hull.radius;
}

/** How deep the mover is behind one of the obstacle's faces. */
export function depthBehind(obstacle: Obstacle, face: Edge): f64 {
  return obstacle.hull.radius - gapTo(face, 1, 0, 0);
}

/** How many of an obstacle's edges are true faces. A disc has none. */
export function faceCount(obstacle: Obstacle): i32 {
  return isPoint(obstacle.hull) ? 0 : obstacle.hull.count;
}

/** How deep the mover may be in a one-way obstacle, and still count as clear of it. */
export function allowedDepth(obstacle: Obstacle, slop: f64): f64 {
  return TOUCH_SLOPS * slop + obstacle.inflation + poseRounding(obstacle.moving);
}

export function isThinMover(obstacle: Obstacle): bool {
  return obstacle.inflation > 0 && !obstacle.isFixedInflated;
}

export function isRound(obstacle: Obstacle, slop: f64): bool {
  return obstacle.hull.radius > OWN_SIZE_SLOPS * slop;
}
