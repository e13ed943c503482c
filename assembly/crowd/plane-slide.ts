// A quick way to slide a thick convex mover by a short step, where nothing need be reported. It is conservative
// advancement: each nearby wall lies behind one separating plane, so the mover may go as far as the first of those, and
// then measures that wall again. Whatever it can't settle in that way, it leaves to travel.ts.

import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { support } from "../geometry/measure";
import { dot, setAxis, setVec2, translate, Vec2 } from "../geometry/primitives";
import { PLANE_SLOPS, SEARCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { grazingSlack } from "../obstacle/planes";
import { measurePlane, WallPlane, WallPlanes } from "./wall-planes";

/** A face takes two legs, and a round corner about four. */
const MOST_LEGS: i32 = 24;

/** Slides a mover that overlaps nothing. False if it can't tell the way, and the mover is then somewhere along it. */
export function slideAlongPlanes(planes: WallPlanes, dx: f64, dy: f64): bool {
  const mover = planes.mover;
  const step = alloc<Vec2>();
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
      if (!plane.isMeasured) measurePlane(plane, mover);
      else if (plane.isAtCorner || mayOnlyGraze(plane, step, mover)) break;
      else isSettled = !redirect(step, plane, dx, dy);
    }
  }
  release(step);
  return isSettled;
}

/**
 * Whether a step may sink into a round corner by a mere touch, as at the mouth of a corridor that the mover just fits.
 */
function mayOnlyGraze(plane: WallPlane, step: Vec2, mover: Mover): bool {
  const closing = dot(plane, step.x, step.y);
  const radius = plane.wall.radius + mover.shape.radius;
  return radius > 0 && 0.5 * radius * closing * closing <= SEARCH_SLOPS * mover.slop * dot(step, step.x, step.y);
}

/** The share of a step that goes by before it reaches a plane that it is closing on. */
function shareBefore(plane: WallPlane, step: Vec2, slop: f64): f64 {
  return plane.depth >= -slop ? 0 : plane.depth / dot(plane, step.x, step.y);
}

/** The first plane that the share `left` of a step would cross. Of two that it touches, a sharp corner comes last. */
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
    if (closing > slack ? depth + closing * left > -planes.mover.slop : depth > PLANE_SLOPS * planes.mover.slop)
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
