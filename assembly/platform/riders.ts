// Finds the bodies that stand on a platform, and those that stand on them.

import { Character } from "../character/character";
import { findFloorStoodOn } from "../character/floor";
import { floorPlaneOf } from "../character/ground";
import { max } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { poseRounding } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { TOUCH_SLOPS } from "../math/tolerances";
import { depthOfPair } from "../narrow-phase/one-pair";
import { collectWithin } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes } from "../obstacle/planes";
import { findTouchPoint } from "../obstacle/touch";
import { allocDisplacedMover, appendWithRoom, Displaced, Fate, recordOf, updateIndexes } from "../pushing/displaced";
import { allocMoveFilter, BodyFilter, Include } from "../search/filter";
import { sortStructs } from "../sort/short-lists";
import { layersOf, positionOf } from "../world/columns";
import { setFloor } from "../world/footings";
import { boundingRadiusOf } from "../world/piece";
import { editFooting, findBodiesNear, findStepOfPoint, Substep } from "./substep";

/** A body rests on another that it overlaps by no more than this share of its radius, as `separate` leaves a stack. */
const RESTING_SHARE: f64 = 0.125;

/** A dynamic body near a rider, and how deep the two were in each other when the substep began. */
@unmanaged
class Neighbor {
  depth: f64;
  id: i32;
  padding: i32;
}

/** Its (x, y) is the step of the platform's point that it rides on, or that the bottom of its stack does. */
@unmanaged
export class Rider extends Vec2 {
  /** How far ahead of the others it is, along that step. */
  lead: f64;
  body: Displaced;
  /** The rider that it stands on, or null for the platform. */
  carrier: Displaced | null;
  /** Its run of `neighbors`, which are in the order of their ids. */
  firstNeighbor: i32;
  endNeighbor: i32;
}

@unmanaged
export class Riders {
  list: List<Rider>;
  neighbors: List<Neighbor>;
}

export function allocRiders(): Riders {
  const riders = alloc<Riders>();
  riders.list = allocList<Rider>(Region.Riders);
  riders.neighbors = allocList<Neighbor>(Region.RiderNeighbors);
  return riders;
}

/**
 * Lists the riders, before the platform makes a substep. Only in the first can a body become one: what the platform
 * scoops up on its way is just pushed.
 */
export function findRiders(riders: Riders, substep: Substep, up: Character): void {
  const bodies = substep.pushing.bodies;
  const list = riders.list;
  const found = substep.found;
  list.count = 0;
  riders.neighbors.count = 0;
  for (let i = 0; i < bodies.count; i++) bodies.items[i].fate &= ~Fate.Riding;
  found.count = 0;
  findBodiesNear(substep, substep.filter, substep.platform, 0, 0, 0);
  for (let i = 0, count = found.count; i < count && !failed(); i++)
    addIfRiding(riders, found.items[i].id, null, substep, up);
  for (let i = 0; i < list.count && !failed(); i++) {
    const carrier = list.items[i];
    for (let at = carrier.firstNeighbor; at < carrier.endNeighbor && !failed(); at++)
      addIfRiding(riders, riders.neighbors.items[at].id, carrier, substep, up);
  }
  if (!failed()) sortStructs<Rider>(list.items, list.count, isAhead);
}

function isAhead(a: Rider, b: Rider): bool {
  return a.lead !== b.lead ? a.lead > b.lead : a.body.id < b.body.id;
}

/** Adds a body if it stands on a rider, or without one on the platform. */
function addIfRiding(riders: Riders, id: i32, carrier: Rider | null, substep: Substep, up: Character): void {
  const below = carrier !== null ? carrier.body.id : substep.platform;
  const body = recordOf(substep.pushing.bodies, id);
  if ((body.fate & Fate.Riding) !== 0 || (substep.number > 1 && (body.fate & Fate.Carried) === 0)) return;
  if (failed() || (body.judgedIn === substep.number && floorBodyOf(body) !== below)) return;
  const rider = appendWithRoom<Rider>(riders.list);
  if (failed()) return;
  rider.body = body;
  listNeighbors(riders, rider, substep);
  if (!judgeFloor(riders, rider, 0, substep, up) && rider.endNeighbor > rider.firstNeighbor)
    judgeFloor(riders, rider, RESTING_SHARE * boundingRadiusOf(id), substep, up);
  body.judgedIn = substep.number;
  if (failed() || floorBodyOf(body) !== below) {
    riders.list.count--;
    return;
  }
  rider.carrier = null;
  if (carrier !== null) {
    setVec2(rider, carrier.x, carrier.y);
    rider.carrier = carrier.body;
  } else {
    findStepOfPoint(rider, substep, rider.x, rider.y);
  }
  rider.lead = dot(rider, positionOf(id).x - substep.x, positionOf(id).y - substep.y);
  body.fate |= Fate.Carried | Fate.Riding;
}

function floorBodyOf(body: Displaced): i32 {
  const footing = body.footing;
  return footing !== null ? footing.floorBody : -1;
}

function listNeighbors(riders: Riders, rider: Rider, substep: Substep): void {
  const id = rider.body.id;
  const found = substep.found;
  const first = found.count;
  const filter = allocMoveFilter(id, layersOf(id).mask, Include.Dynamics);
  filter.ignoreToo = substep.platform;
  findBodiesNear(substep, filter, id, 0, 0, 0);
  release(filter);
  rider.firstNeighbor = riders.neighbors.count;
  for (let i = first; i < found.count && !failed(); i++) {
    const depth = depthOfPair(id, found.items[i].id);
    const neighbor = appendWithRoom<Neighbor>(riders.neighbors);
    neighbor.id = found.items[i].id;
    neighbor.depth = depth;
  }
  rider.endNeighbor = riders.neighbors.count;
  found.count = first;
}

/**
 * A mover that passes over the body `ignored`, and over the neighbours that the rider overlapped by more than
 * `maxDepth`. Null if the call has failed.
 */
export function allocRidingMover(riders: Riders, rider: Rider, ignored: i32, maxDepth: f64, travel: f64): Mover | null {
  if (!updateIndexes() || !reserveItems(Region.Ignored, rider.endNeighbor - rider.firstNeighbor, 4)) return null;
  const mover = allocDisplacedMover(rider.body, ignored, travel);
  const filter = mover.filter as BodyFilter;
  const touch = rider.endNeighbor > rider.firstNeighbor ? TOUCH_SLOPS * mover.slop + poseRounding(mover.shape) : 0;
  for (let at = rider.firstNeighbor; at < rider.endNeighbor; at++) {
    const neighbor = riders.neighbors.items[at];
    if (neighbor.depth > max(maxDepth, touch)) regionAs<I32Array>(Region.Ignored)[filter.ignoredCount++] = neighbor.id;
  }
  return mover;
}

/**
 * Gives a body the floor that it stands on, or none, and returns whether it has one. The rider's (x, y) gets the point
 * of that. `maxDepth` is as for `allocRidingMover`.
 */
function judgeFloor(riders: Riders, rider: Rider, maxDepth: f64, substep: Substep, up: Character): bool {
  const touching = allocObstacles();
  const mover = allocRidingMover(riders, rider, -1, maxDepth, 0);
  let floor: Obstacle | null = null;
  if (mover !== null && collectWithin(touching, mover, mover.slop + poseRounding(mover.shape), Limit.TouchedPieces)) {
    findPlanes(touching);
    floor = failed() ? null : findFloorStoodOn(up, touching, mover, substep.platform);
  }
  const place = positionOf(rider.body.id);
  if (floor !== null) {
    findTouchPoint(rider, floor, floorPlaneOf(up, touching, floor));
    setFloor(editFooting(substep, rider.body), floor.fixed.body, floor.fixed.part, place);
  } else if (floorBodyOf(rider.body) >= 0) {
    setFloor(editFooting(substep, rider.body), -1, -1, place);
  }
  releaseObstacles(touching);
  return floor !== null;
}
