// The separating planes between a convex mover and the walls near it, one for each.

import { differenceOfLastPair, findSignedSeparation } from "../convex/collide";
import { areUpright, separateUpright } from "../convex/upright";
import { allocStructs, StructArray } from "../core/arrays";
import { alloc } from "../core/stack";
import { failed } from "../core/status";
import { edgesOf, gapTo, isPoint } from "../geometry/hull";
import { thicknessOf } from "../geometry/measure";
import { Axis, sameDirection } from "../geometry/primitives";
import { positivePart } from "../math/math";
import { OWN_SIZE_SLOPS, PLANE_SLOPS, SAME_SURFACE, TOUCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { sortStructs } from "../sort/short-lists";
import { isTrulyNear, MOST_NEARBY, NearbyPieces } from "../statics/nearby";
import { comparePieces, hasPieces, isOneWay, Piece } from "../world/piece";

/** A mover is thick if it has this many slops from its middle to its outline. */
const THICK_SLOPS: f64 = 100;
/** An overlap of less than this share of a convex mover's thickness does not reach its centroid. */
const SHALLOW_SHARE: f64 = 0.6;

/** All of a wall lies behind it. Its depth is the mover's, which is negative across a gap. */
@unmanaged
export class WallPlane extends Axis {
  wall: Piece;
  /** Whether it is the wall's own plane for where the mover now is. */
  isMeasured: bool;
  /** Whether the mover touches a sharp corner, where another plane would do as well. */
  isAtCorner: bool;
  /** Whether it has redirected the mover where that now is. */
  hasBlocked: bool;
  padding: bool;
}

@unmanaged
export class WallPlanes {
  mover: Mover;
  items: StructArray<WallPlane>;
  count: i32;
}

export function allocWallPlanes(): WallPlanes {
  const planes = alloc<WallPlanes>();
  planes.items = allocStructs<WallPlane>(MOST_NEARBY);
  return planes;
}

function thicknessOfMover(mover: Mover): f64 {
  return isPoint(mover.shape.hull) ? mover.shape.radius : thicknessOf(mover.shape);
}

export function isThickAndConvex(mover: Mover): bool {
  const least = THICK_SLOPS * mover.slop;
  return !hasPieces(mover.shape) && (mover.shape.radius > least || thicknessOf(mover.shape) > least);
}

/**
 * `out` gets a plane for each wall that a step of `length` can touch. False if there are too many. Neither answer
 * depends on the further pieces that `nearby` may have, or on its order.
 */
export function findWallPlanes(out: WallPlanes, mover: Mover, nearby: NearbyPieces, length: f64): bool {
  if (nearby.count > MOST_NEARBY && countTrulyNear(nearby) > MOST_NEARBY) return false;
  out.mover = mover;
  out.count = 0;
  for (let i = 0; i < nearby.count && out.count < MOST_NEARBY; i++) {
    const plane = out.items[out.count];
    plane.wall = nearby.items[i];
    plane.hasBlocked = false;
    if (isOneWay(plane.wall)) continue;
    measurePlane(plane, mover);
    out.count += i32(-plane.depth <= length + TOUCH_SLOPS * mover.slop);
  }
  if (out.count > 1) sortStructs<WallPlane>(out.items, out.count, hasEarlierWall);
  return !failed();
}

function countTrulyNear(nearby: NearbyPieces): i32 {
  let count = 0;
  for (let i = 0; i < nearby.count; i++) count += i32(isTrulyNear(nearby, nearby.items[i]));
  return count;
}

function hasEarlierWall(a: WallPlane, b: WallPlane): bool {
  return comparePieces(a.wall, b.wall) < 0;
}

/** Gives a wall its own plane, for where the mover now is. */
export function measurePlane(plane: WallPlane, mover: Mover): void {
  const shape = mover.shape;
  const wall = plane.wall;
  const isUpright = areUpright(wall, shape);
  let lesserGap: f64 = 0;
  if (isUpright) lesserGap = separateUpright(plane, wall, shape);
  else findSignedSeparation(plane, wall, shape);
  plane.isMeasured = true;
  plane.isAtCorner = false;
  if (plane.depth < -mover.slop || wall.radius + shape.radius > OWN_SIZE_SLOPS * mover.slop) return;
  // A second face counts if the mover is no deeper behind it than this.
  const depth = positivePart(plane.depth) + PLANE_SLOPS * mover.slop;
  if (isUpright) plane.isAtCorner = -lesserGap <= depth;
  else plane.isAtCorner = isPoint(wall.hull) || failed() || hasSecondFace(plane, depth);
}

/** Whether the origin of the difference that was just measured is on a face other than the plane's. */
function hasSecondFace(plane: WallPlane, depth: f64): bool {
  const difference = differenceOfLastPair();
  let found: bool = false;
  for (let i = 0; i < difference.count && !found; i++) {
    const face = edgesOf(difference)[i];
    const isOn = difference.radius - gapTo(face, 1, 0, 0) <= depth;
    found = isOn && !sameDirection(plane, face.normalX, face.normalY, SAME_SURFACE);
  }
  return found;
}

/** The plane that the mover is deepest behind, if that is by more than `depth`. */
export function deepestPlane(planes: WallPlanes, depth: f64): Axis | null {
  let deepest: Axis | null = null;
  let most = depth;
  for (let i = 0; i < planes.count; i++) {
    if (planes.items[i].depth <= most) continue;
    deepest = planes.items[i];
    most = planes.items[i].depth;
  }
  return deepest;
}

/**
 * Whether a mover that leaves an overlap along its MTV keeps its middle out of the walls, provided that it then
 * overlaps nothing.
 */
export function isShallow(overlap: Axis, mover: Mover): bool {
  return overlap.depth < SHALLOW_SHARE * thicknessOfMover(mover);
}
