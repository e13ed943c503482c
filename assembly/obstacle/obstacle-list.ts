// Lists of obstacles. Their size depends on the scene, so they lie in regions rather than on the stack, but they nest
// in the same way: a list starts where the one before it ends, and only the innermost can be filled.

import { max } from "../core/arithmetic";
import { PointerArray, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAt, reserve, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy, partAt } from "../core/structs";
import { edgesOf, Hull, hullBytes } from "../geometry/hull";
import { makeBox } from "../geometry/make-hull";
import { outlineNoise, pointNoise, thicknessOf } from "../geometry/measure";
import { differenceBytes, makeDifference } from "../geometry/minkowski";
import { Axis, Vec2 } from "../geometry/primitives";
import { FAR, minInt } from "../math/math";
import { CLEAR_ROUNDINGS } from "../math/tolerances";
import { BodyFilter } from "../search/filter";
import { RUN_KEY } from "../search/piece-walk";
import { sortPointers } from "../sort/short-lists";
import { hasInlineShape } from "../world/columns";
import { comparePieces, hasPieces, Piece, placeBody } from "../world/piece";
import { Mover } from "./mover";
import { depthAfterShift, MOST_PLANES, Obstacle, Solidity } from "./obstacle";
import { distanceOutOf } from "./obstacle-cast";

@unmanaged
export class ObstacleList {
  /** The slop and the filter of the mover that it was filled for. */
  slop: f64;
  filter: BodyFilter | null;
  items: PointerArray<Obstacle>;
  count: i32;
  /** Set by `keepMiddleOut`, for a squeezed mover. */
  middle: Vec2 | null;
  /** Where it lies in `Region.ObstacleOrder`, by items, and in `Region.Obstacles`, by bytes. */
  firstItem: i32;
  firstByte: i32;
  endByte: i32;
  outer: ObstacleList | null;
}

/** Like the top of the stack, this belongs to one thread. */
let innermost: ObstacleList | null = null;

/** Forgets the lists of a call that was cut short. */
export function clearObstacleLists(): void {
  innermost = null;
}

/** An empty list. Release it with `releaseObstacles`. */
export function allocObstacles(): ObstacleList {
  const list = alloc<ObstacleList>();
  const outer = innermost;
  list.outer = outer;
  list.firstItem = outer !== null ? outer.firstItem + outer.count : 0;
  list.firstByte = outer !== null ? outer.endByte : 0;
  list.items = regionAt<PointerArray<Obstacle>>(Region.ObstacleOrder, list.firstItem * 4);
  innermost = list;
  emptyObstacles(list);
  return list;
}

/** `release` for a list, and all that was allocated after it. */
export function releaseObstacles(list: ObstacleList): void {
  assert(list === innermost, "lists of obstacles are released in order");
  innermost = list.outer;
  release(list);
}

/** Empties a list, to be filled for a mover. */
export function beginList(list: ObstacleList, mover: Mover): void {
  emptyObstacles(list);
  list.slop = mover.slop;
  list.filter = mover.filter;
}

function emptyObstacles(list: ObstacleList): void {
  assert(list === innermost, "only the innermost list of obstacles is filled");
  list.count = 0;
  list.middle = null;
  list.endByte = list.firstByte;
}

// An obstacle's record has its parts in this order. A draft has only those that it points to.
const enum RecordLayout {
  Mtv = 48,
  Fixed = RecordLayout.Mtv + 32,
  Moving = RecordLayout.Fixed + 104,
  Planes = RecordLayout.Moving + 104,
  Difference = RecordLayout.Planes + 192,
}

function recordBytes(fixed: Piece, moving: Piece): i32 {
  assert(i32(offsetof<Obstacle>()) <= RecordLayout.Mtv, "an obstacle has room");
  assert(i32(offsetof<Piece>()) <= RecordLayout.Moving - RecordLayout.Fixed, "an obstacle's pieces have room");
  assert(MOST_PLANES * i32(offsetof<Axis>()) <= RecordLayout.Difference - RecordLayout.Planes, "its planes have room");
  return RecordLayout.Difference + differenceBytes(fixed, moving);
}

/**
 * Builds the solid obstacle of two pieces in the room after a list, where the next draft takes its place.
 * Null if the call has failed for lack of room.
 */
export function draftObstacle(list: ObstacleList, mover: Mover, fixed: Piece, moving: Piece): Obstacle | null {
  if (!reserve(Region.Obstacles, f64(list.endByte) + f64(recordBytes(fixed, moving) + hullBytes(4)))) return null;
  const obstacle = regionAt<Obstacle>(Region.Obstacles, list.endByte);
  const hull = partAt<Obstacle, Hull>(obstacle, RecordLayout.Difference);
  const mtv = partAt<Obstacle, Axis>(obstacle, RecordLayout.Mtv);
  obstacle.hull = hull;
  obstacle.mtv = mtv;
  obstacle.fixed = fixed;
  obstacle.moving = moving;
  obstacle.solidity = Solidity.Solid;
  obstacle.inflation = missingThickness(moving, mover);
  if (obstacle.inflation > 0)
    obstacle.inflation = max(obstacle.inflation, CLEAR_ROUNDINGS * roundingBetween(fixed, moving));
  obstacle.isFixedInflated = false;
  obstacle.isBeingPassed = false;
  obstacle.isGuard = false;
  obstacle.keepsSide = false;
  // A mover of pieces has seams too, and a thin piece of the world would slip into those. A sliver of an outline can't.
  if (obstacle.inflation === 0 && fixed.outline === null && hasPieces(mover.shape)) {
    obstacle.inflation = missingThickness(fixed, mover);
    obstacle.isFixedInflated = obstacle.inflation > 0;
  }
  makeDifference(hull, fixed, moving);
  hull.radius += obstacle.inflation;
  mtv.depth = depthAfterShift(mtv, obstacle, 0, 0);
  return obstacle;
}

/** How far a piece is inflated for a mover. */
export function missingThickness(piece: Piece, mover: Mover): f64 {
  return piece.radius < mover.leastThickness ? max(mover.leastThickness - thicknessOf(piece), 0) : 0;
}

function roundingBetween(fixed: Piece, moving: Piece): f64 {
  return outlineNoise(fixed) + pointNoise(moving.x, moving.y, 0);
}

/** Adds the last draft to the list, with its own copies of its pieces, since a walk reuses theirs. */
export function keepObstacle(list: ObstacleList, draft: Obstacle): void {
  if (!reserveItems(Region.ObstacleOrder, list.firstItem + list.count + 1, 4)) return;
  const fixed = partAt<Obstacle, Piece>(draft, RecordLayout.Fixed);
  const moving = partAt<Obstacle, Piece>(draft, RecordLayout.Moving);
  copy<Piece>(fixed, draft.fixed);
  copy<Piece>(moving, draft.moving);
  draft.fixed = fixed;
  draft.moving = moving;
  draft.planes = partAt<Obstacle, StructArray<Axis>>(draft, RecordLayout.Planes);
  draft.planeCount = 0;
  list.endByte += recordBytes(fixed, moving);
  list.items[list.count] = draft;
  list.count++;
  if (fixed.body < 0 || !(hasInlineShape(fixed.body) || fixed.key === RUN_KEY) || failed()) return;
  const hull = regionAt<Hull>(Region.Obstacles, list.endByte);
  if (fixed.key === RUN_KEY) makeBox(hull, edgesOf(fixed.hull)[1].x, edgesOf(fixed.hull)[1].y);
  else placeBody(fixed, hull, fixed.body);
  fixed.hull = hull;
  list.endByte += hullBytes(4);
}

/** By their pieces, so that nothing after this depends on the order in which an index gave them. */
export function sortObstacles(list: ObstacleList): void {
  if (!failed()) sortPointers<Obstacle>(list.items, list.count, comesBefore);
}

function comesBefore(a: Obstacle, b: Obstacle): bool {
  let order = comparePieces(a.fixed, b.fixed);
  if (order === 0) order = b.solidity - a.solidity;
  return (order !== 0 ? order : comparePieces(a.moving, b.moving)) < 0;
}

/** The first of the deepest, in a list that is not empty. */
export function deepestObstacle(list: ObstacleList): Obstacle {
  assert(list.count > 0, "there is an obstacle");
  let deepest = list.items[0];
  for (let i = 1; i < list.count; i++) if (list.items[i].mtv.depth > deepest.mtv.depth) deepest = list.items[i];
  return deepest;
}

export function greatestDepth(list: ObstacleList): f64 {
  return list.count > 0 ? deepestObstacle(list).mtv.depth : -FAR;
}

/** A loop over all other obstacles stops at this many. That keeps the work linear among thousands of pieces. */
const MOST_COMPARED: i32 = 256;

export function countToCompare(list: ObstacleList): i32 {
  return minInt(list.count, MOST_COMPARED);
}

/** In a sorted list: the index past the obstacles of the body that has the one at `first`. */
export function endOfBody(list: ObstacleList, first: i32): i32 {
  let end = first + 1;
  while (end < list.count && list.items[end].fixed.body === list.items[first].fixed.body) end++;
  return end;
}

/** How far along a unit direction the mover must go to leave all that it is now in. */
export function distanceOutOfAll(list: ObstacleList, dirX: f64, dirY: f64): f64 {
  let distance: f64 = 0;
  for (let i = 0; i < list.count; i++)
    if (list.items[i].mtv.depth > list.slop) distance = max(distance, distanceOutOf(list.items[i], dirX, dirY));
  return distance;
}
