// Filling a list with the obstacles round a mover, in order.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { Chord } from "../geometry/chord";
import { allocBoxHull } from "../geometry/hull";
import { Limit } from "../math/limits";
import { minInt } from "../math/math";
import { SEARCH_SLOPS } from "../math/tolerances";
import { allocPairsWithBody, allocPairsWithWorld, nextPair, PairWalk } from "../search/pair-walk";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { isOneWay, Piece } from "../world/piece";
import { Mover } from "./mover";
import { Obstacle, Solidity } from "./obstacle";
import { castAtObstacle } from "./obstacle-cast";
import { beginList, draftObstacle, keepObstacle, ObstacleList, sortObstacles } from "./obstacle-list";
import { draftOneWayObstacle } from "./one-way";
import { dropPassedObstacles } from "./one-way-joints";
import { recallSides } from "./remembered-sides";

const NO_LIMIT: i32 = 0x7fffffff;

/** `out` gets the obstacles that the mover touches. */
export function collectTouching(out: ObstacleList, mover: Mover): void {
  collectObstacles(out, mover, mover.slop, NO_LIMIT, 0, 0);
}

/**
 * `collectTouching`, and a shape cast against all other obstacles. Returns the time of impact: the share of the step
 * (dx, dy) that those leave clear, which is 1 if it meets none.
 */
export function collectAndCast(out: ObstacleList, mover: Mover, dx: f64, dy: f64): f64 {
  return collectObstacles(out, mover, mover.slop, NO_LIMIT, dx, dy);
}

/** `out` gets the obstacles within `distance`. False, with an unfinished list, if there are more than `most`. */
export function collectWithin(out: ObstacleList, mover: Mover, distance: f64, most: i32): bool {
  const bounded = minInt(most, Limit.TouchedPieces);
  collectObstacles(out, mover, distance, bounded, 0, 0);
  return out.count <= bounded;
}

/**
 * Lists the obstacles within `distance`, and casts against the rest as `collectAndCast` does. One walk serves both,
 * since drafting the obstacles is most of the cost of either.
 */
function collectObstacles(out: ObstacleList, mover: Mover, distance: f64, most: i32, dx: f64, dy: f64): f64 {
  const volume = alloc<QueryVolume>();
  const length = aimVolume(volume, dx, dy);
  const pairs = allocPairsOfMover(mover, volume, distance + SEARCH_SLOPS * mover.slop);
  if (mover.mergesTiles) pairs.fixedPieces.runHull = allocBoxHull();
  let clear = length;
  beginList(out, mover);
  while (out.count <= most && nextPair(pairs, clear)) {
    const obstacle = draftIfInTheWay(out, mover, pairs.fixed, pairs.moving);
    if (obstacle === null) continue;
    if (isWorthListing(obstacle, mover, distance)) keepObstacle(out, obstacle);
    else if (obstacle.solidity !== Solidity.Passed && length > 0)
      clear = min(clear, distanceToImpact(obstacle, volume, length, mover.slop));
    if (out.count > Limit.TouchedPieces && out.count <= most) fail(Status.TooManyPieces);
  }
  release(volume);
  if (out.count > 0 && out.count <= most && !failed()) finishList(out, mover);
  return clear < length ? clear / length : 1;
}

/** Whether an obstacle is within `distance`. One that the mover passes through counts only if they touch. */
export function isWorthListing(obstacle: Obstacle, mover: Mover, distance: f64): bool {
  return obstacle.mtv.depth >= -(obstacle.solidity === Solidity.Passed ? mover.slop : distance);
}

/** Puts a list that has just been filled in order, and settles which of its obstacles are solid. */
export function finishList(list: ObstacleList, mover: Mover): void {
  const footing = mover.footing;
  sortObstacles(list);
  if (footing !== null) recallSides(list, mover, footing);
  if (mover.onlyBody === null) dropPassedObstacles(list, mover);
}

function allocPairsOfMover(mover: Mover, volume: QueryVolume, margin: f64): PairWalk {
  const filter = mover.filter;
  if (filter !== null) return allocPairsWithWorld(mover.shape, filter, volume, margin);
  return allocPairsWithBody(mover.shape, mover.onlyBody as Piece, volume, margin);
}

/**
 * `draftObstacle`, by the mover's rules for one-way pieces. Null for pieces that it ignores, or if the call has failed.
 */
export function draftIfInTheWay(list: ObstacleList, mover: Mover, fixed: Piece, moving: Piece): Obstacle | null {
  if (mover.onlyBody !== null || !(isOneWay(fixed) || isOneWay(moving)))
    return draftObstacle(list, mover, fixed, moving);
  return mover.passesOneWays ? null : draftOneWayObstacle(list, mover, fixed, moving);
}

/**
 * How far the mover goes along a cast before it touches an obstacle, up to `length`.
 * What it never enters by more than the slop is no obstacle. So it passes over seams.
 */
function distanceToImpact(obstacle: Obstacle, cast: QueryVolume, length: f64, slop: f64): f64 {
  const entry = alloc<Chord>();
  const distance = castAtObstacle(entry, obstacle, cast, length, slop, 0) ? max(entry.enter, 0) : length;
  release(entry);
  return distance;
}
