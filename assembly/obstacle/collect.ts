// Filling a list with the obstacles round a mover, in order.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { allocCopy } from "../core/structs";
import { Chord } from "../geometry/chord";
import { isPoint } from "../geometry/hull";
import { outlineNoise } from "../geometry/measure";
import { translate } from "../geometry/primitives";
import { areApart, RoundedBox } from "../geometry/rounded-box";
import { Limit } from "../math/limits";
import { FAR, lengthOf, minInt } from "../math/math";
import { SEARCH_ROUNDINGS, SEARCH_SLOPS } from "../math/tolerances";
import { allocPairsWithBody, allocPairsWithWorld, nextPair, PairWalk } from "../search/pair-walk";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { boundsOfNearby, NearbyPieces } from "../statics/nearby";
import { isOneWay, Piece } from "../world/piece";
import { Mover } from "./mover";
import { Obstacle, Solidity } from "./obstacle";
import { castAtObstacle } from "./obstacle-cast";
import {
  beginList,
  draftObstacle,
  keepDraft,
  keepObstacle,
  missingThickness,
  ObstacleList,
  sortObstacles,
} from "./obstacle-list";
import { draftOneWayObstacle } from "./one-way";
import { dropPassedObstacles } from "./one-way-joints";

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
  const nearby = mover.nearby;
  if (nearby === null || !staysWithin(nearby, mover, dx, dy))
    return collectObstacles(out, mover, mover.slop, NO_LIMIT, dx, dy);
  beginList(out, mover);
  const clear = addAndCastAmong(out, mover, nearby, dx, dy, SEARCH_SLOPS * mover.slop);
  if (out.count > 1) sortObstacles(out);
  return clear;
}

/** `collectAndCast` for another step from the same place. `touching` is the list that it gave there. */
export function castAgain(touching: ObstacleList, mover: Mover, dx: f64, dy: f64): f64 {
  const nearby = mover.nearby;
  if (nearby === null || !staysWithin(nearby, mover, dx, dy) || !isListedFrom(touching, mover))
    return collectObstacles(touching, mover, mover.slop, NO_LIMIT, dx, dy);
  if (nearby.count === touching.count) return 1;
  // No more can be touched from here. So what the step only grazes, such as the floor ahead, does not matter.
  const isThin = missingThickness(mover.shape, mover) > 0;
  return addAndCastAmong(touching, mover, nearby, dx, dy, (isThin ? SEARCH_SLOPS : -1) * mover.slop);
}

/** Whether a list has all that the mover can meet on a step from where it now is. */
function staysWithin(nearby: NearbyPieces, mover: Mover, dx: f64, dy: f64): bool {
  if (!mover.mayOutrunNearby) return true;
  const x = mover.shape.x - nearby.startX;
  const y = mover.shape.y - nearby.startY;
  return max(lengthOf(x, y), lengthOf(x + dx, y + dy)) + SEARCH_SLOPS * mover.slop <= nearby.distance;
}

/** Whether the obstacles came from the mover's nearby pieces. Those from a search have copies of its shape. */
function isListedFrom(list: ObstacleList, mover: Mover): bool {
  return list.count === 0 || list.items[0].moving === mover.shape;
}

/**
 * The same bits as `collectObstacles`, with no search and no copies. It passes over the pieces that the list has, and
 * those that stay further than `margin` from the mover.
 */
function addAndCastAmong(list: ObstacleList, mover: Mover, nearby: NearbyPieces, dx: f64, dy: f64, margin: f64): f64 {
  const cast = alloc<QueryVolume>();
  // A circle's obstacles are drafted about as quickly as they could be ruled out.
  const path: RoundedBox | null = isPoint(mover.shape.hull) ? null : allocPathBox(nearby, mover, dx, dy, margin);
  const known = list.count;
  let length: f64 = -1;
  let clear = FAR;
  for (let i = 0; i < nearby.count; i++) {
    const piece = nearby.items[i];
    if (hasObstacleOf(list, known, piece)) continue;
    if (path !== null && areApart(boundsOfNearby(nearby)[i], path)) continue;
    const obstacle = draftObstacle(list, mover, piece, mover.shape);
    if (obstacle === null) break;
    if (obstacle.mtv.depth >= -mover.slop) {
      keepDraft(list, obstacle);
      continue;
    }
    if (length < 0) length = aimVolume(cast, dx, dy);
    if (length > -obstacle.mtv.depth) clear = min(clear, distanceToImpact(obstacle, cast, length, mover.slop));
  }
  release(cast);
  return clear < length ? clear / length : 1;
}

/** A box round all that the mover passes over on a step, widened by `margin`. */
function allocPathBox(nearby: NearbyPieces, mover: Mover, dx: f64, dy: f64, margin: f64): RoundedBox {
  const box = allocCopy<RoundedBox>(nearby);
  translate(box, mover.shape.x - nearby.startX + 0.5 * dx, mover.shape.y - nearby.startY + 0.5 * dy);
  box.halfWidth += 0.5 * Math.abs(dx);
  box.halfHeight += 0.5 * Math.abs(dy);
  box.radius += margin + SEARCH_ROUNDINGS * outlineNoise(mover.shape);
  return box;
}

function hasObstacleOf(list: ObstacleList, count: i32, piece: Piece): bool {
  for (let i = 0; i < count; i++) if (list.items[i].fixed === piece) return true;
  return false;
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
  let clear = length;
  beginList(out, mover);
  while (out.count <= most && nextPair(pairs, clear)) {
    const obstacle = draftIfInTheWay(out, mover, pairs.fixed, pairs.moving);
    if (obstacle === null) continue;
    const isPassed = obstacle.solidity === Solidity.Passed;
    if (obstacle.mtv.depth >= -(isPassed ? mover.slop : distance)) keepObstacle(out, obstacle);
    else if (!isPassed && length > 0) clear = min(clear, distanceToImpact(obstacle, volume, length, mover.slop));
    if (out.count > Limit.TouchedPieces && out.count <= most) fail(Status.TooManyPieces);
  }
  release(volume);
  if (out.count > 0 && out.count <= most && !failed()) finishList(out, mover);
  return clear < length ? clear / length : 1;
}

function finishList(list: ObstacleList, mover: Mover): void {
  sortObstacles(list);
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
