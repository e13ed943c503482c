// Finds the bodies that stand on a platform, and those that stand on them.

import { Character } from "../character/character";
import { findFloorStoodOn } from "../character/floor";
import { floorPlaneOf } from "../character/ground";
import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { poseRounding, thicknessOf } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { collectWithin } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allowedDepth, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, endOfBody, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes } from "../obstacle/planes";
import { findTouchPoint } from "../obstacle/touch";
import { allocDisplacedMover, appendWithRoom, Displaced, Fate, recordOf } from "../pushing/displaced";
import { BodyId } from "../query/hit";
import { allocMoveFilter, Include } from "../search/filter";
import { sortStructs } from "../sort/short-lists";
import { Flag, hasFlag, layersOf, positionOf } from "../world/columns";
import { setFloor } from "../world/footings";
import { editFooting, findBodiesNear, findStepOfPoint, Substep } from "./substep";

/** A body rests on another that it overlaps by no more than this share of its thickness, as `separate` leaves a stack. */
const RESTING_SHARE: f64 = 0.25;

/** Its (x, y) is the step of the platform's point that it rides on, or that the bottom of its stack does. */
@unmanaged
export class Rider extends Vec2 {
  /** How far ahead of the others it is, along that step. */
  lead: f64;
  body: Displaced;
  /** The rider that it stands on, or null for the platform. */
  carrier: Displaced | null;
  /** The run of `overlapped` that has the bodies which it was in when the substep began. */
  firstOverlapped: i32;
  overlappedCount: i32;
}

@unmanaged
export class Riders {
  list: List<Rider>;
  overlapped: List<BodyId>;
}

export function allocRiders(): Riders {
  const riders = alloc<Riders>();
  riders.list = allocList<Rider>(Region.Riders);
  riders.overlapped = allocList<BodyId>(Region.Overlapped);
  return riders;
}

/**
 * Lists the riders, before the platform makes a substep. Only in the first can a body become one: what the platform
 * scoops up on its way is just pushed.
 */
export function findRiders(riders: Riders, substep: Substep, up: Character): void {
  const bodies = substep.pushing.bodies;
  const list = riders.list;
  list.count = 0;
  riders.overlapped.count = 0;
  for (let i = 0; i < bodies.count; i++) bodies.items[i].fate &= ~Fate.Riding;
  addRidersOf(riders, null, substep, up);
  for (let i = 0; i < list.count && !failed(); i++) addRidersOf(riders, list.items[i], substep, up);
  if (!failed()) sortStructs<Rider>(list.items, list.count, isAhead);
}

function isAhead(a: Rider, b: Rider): bool {
  return a.lead !== b.lead ? a.lead > b.lead : a.body.id < b.body.id;
}

function addRidersOf(riders: Riders, carrier: Rider | null, substep: Substep, up: Character): void {
  const point = alloc<Vec2>();
  let below = substep.platform;
  let filter = substep.filter;
  if (carrier !== null) {
    below = carrier.body.id;
    filter = allocMoveFilter(below, layersOf(below).mask, Include.Dynamics);
    filter.ignoreToo = substep.platform;
  }
  findBodiesNear(substep, filter, below, 0, 0, 0);
  for (let i = 0; i < substep.found.count && !failed(); i++) {
    const id = substep.found.items[i].id;
    const body = recordOf(substep.pushing.bodies, id);
    if ((body.fate & Fate.Riding) !== 0 || (substep.number > 1 && (body.fate & Fate.Carried) === 0)) continue;
    if (failed() || (body.judgedIn === substep.number && floorBodyOf(body) !== below)) continue;
    const firstOverlapped = riders.overlapped.count;
    judgeFloor(point, riders.overlapped, body, substep, up);
    if (floorBodyOf(body) !== below) continue;
    const rider = appendWithRoom<Rider>(riders.list);
    if (carrier !== null) setVec2(rider, carrier.x, carrier.y);
    else findStepOfPoint(rider, substep, point.x, point.y);
    rider.lead = dot(rider, positionOf(id).x - substep.x, positionOf(id).y - substep.y);
    rider.body = body;
    rider.carrier = null;
    if (carrier !== null) rider.carrier = carrier.body;
    rider.firstOverlapped = firstOverlapped;
    rider.overlappedCount = riders.overlapped.count - firstOverlapped;
    body.fate |= Fate.Carried | Fate.Riding;
  }
  release(point);
}

function floorBodyOf(body: Displaced): i32 {
  const footing = body.footing;
  return footing !== null ? footing.floorBody : -1;
}

/**
 * Gives a body the floor that it stands on, or none. `outPoint` gets the point of that, and the bodies that it overlaps
 * are added to `outOverlapped`, ascending.
 */
function judgeFloor(
  outPoint: Vec2,
  outOverlapped: List<BodyId>,
  body: Displaced,
  substep: Substep,
  up: Character,
): void {
  const touching = allocObstacles();
  const mover = allocDisplacedMover(body, -1, 0);
  collectWithin(touching, mover, mover.slop + poseRounding(mover.shape), Limit.TouchedPieces);
  const count = failed() ? 0 : touching.count;
  touching.count = count;
  const clearCount = putOverlappedLast(outOverlapped, touching, substep.platform);
  let floor = findFloorAmong(touching, clearCount, mover, substep, up);
  if (floor === null && clearCount < count) {
    let resting = clearCount;
    for (let i = clearCount; i < count; i++)
      if (touching.items[i].mtv.depth <= RESTING_SHARE * thicknessOf(touching.items[i].moving))
        touching.items[resting++] = touching.items[i];
    floor = findFloorAmong(touching, resting, mover, substep, up);
  }
  body.judgedIn = substep.number;
  if (floor !== null) {
    findTouchPoint(outPoint, floor, floorPlaneOf(up, touching, floor));
    setFloor(editFooting(substep, body), floor.fixed.body, floor.fixed.part, mover.shape);
  } else if (floorBodyOf(body) >= 0) {
    setFloor(editFooting(substep, body), -1, -1, mover.shape);
  }
  releaseObstacles(touching);
}

/** Leaves the list only its first `count`. */
function findFloorAmong(
  touching: ObstacleList,
  count: i32,
  mover: Mover,
  substep: Substep,
  up: Character,
): Obstacle | null {
  touching.count = count;
  findPlanes(touching);
  return findFloorStoodOn(up, touching, mover, substep.platform);
}

/** Sorts the obstacles of the dynamic bodies that the mover overlaps last, and lists those. Counts the others. */
function putOverlappedLast(outIds: List<BodyId>, list: ObstacleList, platform: i32): i32 {
  let clear = 0;
  for (let first = 0; first < list.count; ) {
    const id = list.items[first].fixed.body;
    const end = endOfBody(list, first);
    let isOverlapped = false;
    for (let i = first; i < end && id !== platform && !hasFlag(id, Flag.Static); i++)
      isOverlapped = isOverlapped || list.items[i].mtv.depth > allowedDepth(list.items[i], list.slop);
    if (isOverlapped) append<BodyId>(outIds).id = id;
    for (let i = first; i < end && !isOverlapped; i++) {
      const obstacle = list.items[i];
      list.items[i] = list.items[clear];
      list.items[clear++] = obstacle;
    }
    first = end;
  }
  return clear;
}
