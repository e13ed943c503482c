// Depenetration: the rules by which a mover gets free of what it overlaps. docs/resolution.md gives them for users.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy, copy } from "../core/structs";
import { leverOf } from "../geometry/measure";
import { Axis, translate, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { collectAndCast, collectTouching } from "../obstacle/collect";
import { allocWallFilter, findMiddle, isBuried } from "../obstacle/middle";
import { Mover } from "../obstacle/mover";
import {
  allocObstacles,
  deepestObstacle,
  greatestDepth,
  ObstacleList,
  releaseObstacles,
} from "../obstacle/obstacle-list";
import { findPlanes, isBlocked } from "../obstacle/planes";
import { deepestWithKeptSide } from "../obstacle/remembered-sides";
import { BodyFilter, Include, includes } from "../search/filter";
import { boundingRadiusOf, hasPieces } from "../world/piece";
import { findOverlapDepth } from "./overlap-depth";
import { allocMiddleRule, allocShiftRules, keepsMiddleOut } from "./shift-rules";
import { findWayOut, findWayOutThroughWalls } from "./way-out";
import { findWayOutOfWedge } from "./wedge";

/** Enough for any convex shape to leave a wall on its middle's side, since a centroid lies in the middle third. */
const FREEING_DEPTHS: f64 = 2;

/**
 * Shifts `mover.shape` out of what it overlaps, as far as the rules allow. `touching` is what `collectTouching` gave
 * for it. Returns true if it moved, and `touching` is then out of date.
 */
export function depenetrate(mover: Mover, touching: ObstacleList): bool {
  if (!mover.mayBeFreed || greatestDepth(touching) <= mover.slop || failed()) return false;
  const held = deepestWithKeptSide(touching);
  if (held === null) return freeByRules(mover, touching);
  if (!leaveByKeptSide(mover, held.mtv)) return false;
  const rest = allocObstacles();
  collectTouching(rest, mover);
  if (greatestDepth(rest) > mover.slop && !failed() && deepestWithKeptSide(rest) === null) freeByRules(mover, rest);
  releaseObstacles(rest);
  return true;
}

/** A mover that remembers its side of an overlap leaves by that, if the whole way is clear, or not at all. */
function leaveByKeptSide(mover: Mover, way: Axis): bool {
  const touching = allocObstacles();
  const dx = way.x * way.depth;
  const dy = way.y * way.depth;
  const blocked = (1 - collectAndCast(touching, mover, dx, dy)) * way.depth;
  findPlanes(touching);
  const isClear = blocked <= mover.slop && !isBlocked(touching, dx, dy);
  releaseObstacles(touching);
  if (!isClear) return false;
  translate(mover.shape, dx, dy);
  mover.sinkage = 0;
  return true;
}

function freeByRules(mover: Mover, touching: ObstacleList): bool {
  const middle = alloc<Vec2>();
  const walls = allocWallFilter(mover);
  findMiddle(middle, mover);
  const buried = isBuried(touching, walls, middle);
  let moved: bool = false;
  if (!includes(mover.filter as BodyFilter, Include.Dynamics)) {
    moved = buried ? leaveWalls(mover, touching, walls, middle) : freeByShortShift(mover, touching, walls, middle);
  } else if (buried) {
    moved = freeFromWalls(mover, walls, middle, true);
    if (moved) freeAfterBurial(mover, walls);
  } else {
    // Where overlaps conflict, the walls win.
    moved = freeByShortShift(mover, touching, walls, middle) || freeFromWalls(mover, walls, middle, false);
  }
  release(middle);
  return moved;
}

/** Frees a mover from the static bodies alone, whatever other bodies it then overlaps. */
function freeFromWalls(mover: Mover, walls: BodyFilter, middle: Vec2, buried: bool): bool {
  const touching = allocObstacles();
  const amongWalls = allocCopy<Mover>(mover);
  amongWalls.filter = walls;
  collectTouching(touching, amongWalls);
  const moved =
    greatestDepth(touching) > mover.slop &&
    !failed() &&
    (buried ? leaveWalls(amongWalls, touching, walls, middle) : freeByShortShift(amongWalls, touching, walls, middle));
  releaseObstacles(touching);
  return moved;
}

/** Frees a buried mover by the nearest way out on which its middle crosses no other static body, or else by any. */
function leaveWalls(mover: Mover, touching: ObstacleList, walls: BodyFilter, middle: Vec2): bool {
  const shift = alloc<Vec2>();
  const found = findWayOutThroughWalls(shift, mover, touching, FAR, allocShiftRules());
  const rules = allocMiddleRule(walls, middle);
  rules.touching = touching;
  rules.isBuried = true;
  if (found && !keepsMiddleOut(rules, shift.x, shift.y)) {
    const other = alloc<Vec2>();
    const across =
      2 * (boundingRadiusOf(deepestObstacle(touching).fixed.body) + leverOf(mover.shape) + mover.shape.radius);
    if (findWayOutThroughWalls(other, mover, touching, across, rules)) copy<Vec2>(shift, other);
  }
  if (found) translate(mover.shape, shift.x, shift.y);
  release(shift);
  return found;
}

/** The way out of the walls may end in another body. */
function freeAfterBurial(mover: Mover, walls: BodyFilter): void {
  const touching = allocObstacles();
  const middle = alloc<Vec2>();
  collectTouching(touching, mover);
  if (greatestDepth(touching) > mover.slop && !failed()) {
    findMiddle(middle, mover);
    freeByShortShift(mover, touching, walls, middle);
  }
  releaseObstacles(touching);
}

/** Frees a mover whose middle is in no wall, from all that it overlaps or not at all. */
function freeByShortShift(mover: Mover, touching: ObstacleList, walls: BodyFilter, middle: Vec2): bool {
  const shift = alloc<Vec2>();
  const rules = allocMiddleRule(walls, middle);
  rules.touching = touching;
  rules.isMiddleWithin = !hasPieces(mover.shape);
  // The depth of a pair of pieces is nearly always enough, and is known already.
  const pieceDepth = greatestDepth(touching);
  let found = findWayOut(shift, mover, touching, FREEING_DEPTHS * pieceDepth + mover.slop, rules);
  if (!found) {
    const depth = max(findOverlapDepth(mover, touching, walls, middle), pieceDepth);
    rules.maxPlaneDepth = FREEING_DEPTHS * depth + mover.slop;
    found =
      (depth > pieceDepth + mover.slop && findWayOut(shift, mover, touching, rules.maxPlaneDepth, rules)) ||
      findWayOutOfWedge(shift, mover, touching, depth, rules);
  }
  if (found) translate(mover.shape, shift.x, shift.y);
  release(shift);
  return found;
}
