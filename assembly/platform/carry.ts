// Takes riders along with a platform. Each passes over the bodies that it overlaps, so it goes as it would alone.

import { Character } from "../character/character";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { pointNoise } from "../geometry/measure";
import { Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { allocResponse, ResponseKind } from "../mover/response";
import { travel } from "../mover/travel";
import { collectAndCast } from "../obstacle/collect";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes, isBlocked } from "../obstacle/planes";
import { displace } from "../pushing/displaced";
import { positionOf } from "../world/columns";
import { boundingRadiusOf } from "../world/piece";
import { allocRidingMover, Rider, Riders } from "./riders";
import { editFooting, Substep } from "./substep";

/** Riders block each other until those ahead have moved, so they are gone over until none gets further. */
const MOST_PASSES: i32 = 16;

/** The platform has made its substep. Walls may scrape them off. */
export function carryRiders(riders: Riders, substep: Substep): void {
  const list = riders.list;
  let anyMoved: bool = true;
  for (let pass = 0; pass < MOST_PASSES && anyMoved; pass++) {
    anyMoved = false;
    for (let i = 0; i < list.count && !failed(); i++) {
      const rider = list.items[i];
      if (slideBy(riders, rider, rider.x, rider.y, substep.platform)) anyMoved = true;
    }
  }
}

/**
 * After a turn or a scrape, a rider may hang just above the platform, and a stack may have slipped. This sets each
 * down, and takes each on top of another only as far as that one got.
 */
export function settleRiders(riders: Riders, substep: Substep, up: Character): void {
  const list = riders.list;
  for (let i = 0; i < list.count && !failed(); i++)
    if (list.items[i].carrier === null) setDown(riders, list.items[i], substep, up);
  let anyMoved: bool = true;
  for (let pass = 0; pass < MOST_PASSES && anyMoved; pass++) {
    anyMoved = false;
    for (let i = 0; i < list.count && !failed(); i++) {
      const carrier = list.items[i].carrier;
      if (carrier === null) continue;
      const dx = positionOf(carrier.id).x - carrier.markX;
      const dy = positionOf(carrier.id).y - carrier.markY;
      if (slideBy(riders, list.items[i], dx, dy, -1)) anyMoved = true;
    }
  }
  // To be carried is not to have moved on one's floor.
  for (let i = 0; i < list.count && !failed(); i++)
    copy<Vec2>(editFooting(substep, list.items[i].body), positionOf(list.items[i].body.id));
}

/** Lowers a rider to its first contact, if it has one within what it may have been lifted by. */
function setDown(riders: Riders, rider: Rider, substep: Substep, up: Character): void {
  const body = rider.body;
  const at = positionOf(body.id);
  const slipped = lengthOf(body.markX + rider.x - at.x, body.markY + rider.y - at.y);
  const drop = slipped + substep.angle * boundingRadiusOf(body.id);
  if (drop <= SEARCH_ROUNDINGS * pointNoise(at.x, at.y, 0)) return;
  const touching = allocObstacles();
  const mover = allocRidingMover(riders, rider, -1, 0, drop);
  if (mover !== null) {
    const dx = -up.upX * drop;
    const dy = -up.upY * drop;
    const clear = collectAndCast(touching, mover, dx, dy);
    findPlanes(touching);
    if (clear < 1 && !isBlocked(touching, dx, dy)) displace(body, at.x + dx * clear, at.y + dy * clear);
  }
  releaseObstacles(touching);
}

/** Slides a rider toward the end of a step from where the substep found it. Returns whether it got any further. */
function slideBy(riders: Riders, rider: Rider, stepX: f64, stepY: f64, ignored: i32): bool {
  const body = rider.body;
  const x = positionOf(body.id).x;
  const y = positionOf(body.id).y;
  const dx = body.markX + stepX - x;
  const dy = body.markY + stepY - y;
  if (lengthOf(dx, dy) <= SEARCH_ROUNDINGS * pointNoise(x, y, 0)) return false;
  const next = alloc<Vec2>();
  const mover = allocRidingMover(riders, rider, ignored, 0, lengthOf(dx, dy));
  let hasMoved = false;
  if (mover !== null) {
    travel(next, mover, dx, dy, allocResponse(ResponseKind.Slide, 0), null);
    displace(body, mover.shape.x, mover.shape.y);
    hasMoved = lengthOf(mover.shape.x - x, mover.shape.y - y) > mover.slop;
  }
  release(next);
  return hasMoved;
}
