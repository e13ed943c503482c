// A quick way to slide a thick convex mover by a short step, where nothing need be reported. It is conservative
// advancement: each nearby wall lies behind one separating plane, so the mover may go as far as the first of those, and
// then measures that wall again. Whatever it can't settle in that way, it leaves to travel.ts.

import { min } from "../core/arithmetic";
import { pushStructs, StructArray } from "../core/arrays";
import { positivePart } from "../core/math";
import { sortStructs } from "../core/sort";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { OWN_SIZE_SLOPS, PLANE_SLOPS, SAME_SURFACE, SEARCH_SLOPS, TOUCH_SLOPS } from "../core/tolerances";
import { differenceOfLastPair, findSignedSeparation } from "../geometry/collide";
import { edgesOf, gapTo, isPoint } from "../geometry/hull";
import { support, thicknessOf } from "../geometry/measure";
import { Axis, dot, sameDirection, setAxis, setVec2, translate, Vec2 } from "../geometry/primitives";
import { areUpright, separateUpright } from "../geometry/upright";
import { Mover } from "../penetration/mover";
import { grazingSlack } from "../penetration/planes";
import { isTrulyNear, MOST_NEARBY, NearbyPieces } from "../query/nearby";
import { comparePieces, hasPieces, isOneWay, Piece } from "../world/piece";

/** A face takes two legs, and a round corner about four. */
const MOST_LEGS: i32 = 24;
/** A mover is thick if it has this many slops from its middle to its outline. */
const THICK_SLOPS: f64 = 100;
/** An overlap of less than this share of a convex mover's thickness does not reach its centroid. */
const SHALLOW_SHARE: f64 = 0.6;

/** All of a wall lies behind it. Its depth is the mover's, which is negative across a gap. */
@unmanaged
class WallPlane extends Axis {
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

export function pushWallPlanes(): WallPlanes {
  const planes = push<WallPlanes>();
  planes.items = pushStructs<WallPlane>(MOST_NEARBY);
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
    measure(plane, mover);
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

function measure(plane: WallPlane, mover: Mover): void {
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

/** Slides a mover that overlaps nothing. False if it can't tell the way, and the mover is then somewhere along it. */
export function slideAlongPlanes(planes: WallPlanes, dx: f64, dy: f64): bool {
  const mover = planes.mover;
  const step = push<Vec2>();
  let left: f64 = 1;
  let isSettled: bool = false;
  setVec2(step, dx, dy);
  for (let leg = 0; leg < MOST_LEGS && !isSettled; leg++) {
    const slack = grazingSlack(step.x, step.y, mover.slop);
    const plane = firstPlaneInWay(planes, step, left, slack);
    if (plane === null) {
      advance(planes, step, left);
      isSettled = true;
    } else if (!borrowPlane(planes, plane, step, left, slack)) {
      const share = shareBefore(plane, step, mover.slop);
      if (share > 0) advance(planes, step, share);
      left -= share;
      if (!plane.isMeasured) measure(plane, mover);
      else if (plane.isAtCorner || mayOnlyGraze(plane, step, mover)) break;
      else isSettled = !redirect(step, plane, dx, dy);
    }
  }
  pop(step);
  return isSettled;
}

/** Whether a step may sink into a round corner by a mere touch, as at the mouth of a corridor that the mover just fits. */
function mayOnlyGraze(plane: WallPlane, step: Vec2, mover: Mover): bool {
  const closing = dot(plane, step.x, step.y);
  const radius = plane.wall.radius + mover.shape.radius;
  return radius > 0 && 0.5 * radius * closing * closing <= SEARCH_SLOPS * mover.slop * dot(step, step.x, step.y);
}

/** The share of a step that goes by before it reaches a plane that it is closing on. */
function shareBefore(plane: WallPlane, step: Vec2, slop: f64): f64 {
  return plane.depth >= -slop ? 0 : plane.depth / dot(plane, step.x, step.y);
}

/** Of those that the share `left` of a step would cross. Of two that it touches, a sharp corner comes last. */
function firstPlaneInWay(planes: WallPlanes, step: Vec2, left: f64, slack: f64): WallPlane | null {
  let first: WallPlane | null = null;
  let least = left;
  for (let i = 0; i < planes.count; i++) {
    const plane = planes.items[i];
    if (dot(plane, step.x, step.y) >= -slack) continue;
    const share = shareBefore(plane, step, planes.mover.slop);
    if (share >= least && (first === null || share > least || !first.isAtCorner)) continue;
    first = plane;
    least = share;
  }
  return first;
}

/**
 * Gives a wall the plane of another that the step keeps outside of, if it lies behind that too. So a mover that slides
 * along a floor is not caught at a seam.
 */
function borrowPlane(planes: WallPlanes, plane: WallPlane, step: Vec2, left: f64, slack: f64): bool {
  const shape = planes.mover.shape;
  const wall = plane.wall;
  for (let i = 0; i < planes.count; i++) {
    const lender = planes.items[i];
    const closing = -dot(lender, step.x, step.y);
    if (lender === plane || (closing > slack && lender.depth + closing * left > 0)) continue;
    const reach = support(wall, lender.x, lender.y) + support(shape, -lender.x, -lender.y);
    const depth = reach - dot(lender, shape.x - wall.x, shape.y - wall.y);
    if (closing > slack ? min(depth + closing * left, 0) > -planes.mover.slop : depth > PLANE_SLOPS * planes.mover.slop)
      continue;
    setAxis(plane, lender.x, lender.y, depth);
    plane.isMeasured = false;
    plane.isAtCorner = false;
    return true;
  }
  return false;
}

function advance(planes: WallPlanes, step: Vec2, share: f64): void {
  translate(planes.mover.shape, step.x * share, step.y * share);
  for (let i = 0; i < planes.count; i++) {
    const plane = planes.items[i];
    plane.depth -= dot(plane, step.x, step.y) * share;
    plane.isMeasured = false;
    plane.isAtCorner = false;
    plane.hasBlocked = false;
  }
}

/**
 * `out` gets the step (dx, dy) that was asked for, as a touched plane redirects it. False if the mover has been here
 * before, and so is stopped between two walls.
 */
function redirect(out: Vec2, plane: WallPlane, dx: f64, dy: f64): bool {
  if (plane.hasBlocked) return false;
  const into = min(dot(plane, dx, dy), 0);
  setVec2(out, dx - into * plane.x, dy - into * plane.y);
  plane.hasBlocked = true;
  return true;
}
