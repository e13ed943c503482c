// Carries the bodies that stand on a platform, and those that stand on them.

import { Character, isFloorNormal, runOf } from "../character/character";
import { findFloor, floorPlaneOf } from "../character/ground";
import { max } from "../core/arithmetic";
import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { pointNoise, poseRounding, support } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { FAR, lengthOf } from "../math/math";
import { SEARCH_ROUNDINGS, TOUCH_SLOPS } from "../math/tolerances";
import { allocResponse, ResponseKind } from "../mover/response";
import { travel } from "../mover/travel";
import { collectWithin } from "../obstacle/collect";
import { Obstacle } from "../obstacle/obstacle";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { blocks, findPlanes } from "../obstacle/planes";
import { findTouchPoint } from "../obstacle/touch";
import { Displaced, displace, Fate, findDisplaced, recordOf } from "../pushing/displaced";
import { allocDisplacedMover, goUntilBlocked } from "../pushing/push";
import { findCentroidOfWhole } from "../query/whole-shape";
import { allocMoveFilter, Include } from "../search/filter";
import { sortStructs } from "../sort/short-lists";
import { layersOf, positionOf } from "../world/columns";
import { boundingRadiusOf, Piece } from "../world/piece";
import { findBodiesNear, findStepOfPoint, Substep } from "./substep";

/** Riders block each other until those ahead have moved, so they are gone over until none gets further. */
const MOST_PASSES: i32 = 16;

/** Its (x, y) is the step of the platform's point that it rides on, or that the bottom of its stack does. */
@unmanaged
export class Rider extends Vec2 {
  /** How far ahead of the others it is, along that step. */
  lead: f64;
  body: Displaced;
  /** The rider that it stands on, or null for the platform. */
  carrier: Displaced | null;
}

/**
 * `out` gets the riders, before the platform makes a substep. Only in the first can a body become one: what the
 * platform scoops up on its way is just pushed.
 */
export function findRiders(out: List<Rider>, substep: Substep, up: Character, isFirst: bool): void {
  const bodies = substep.pushing.bodies;
  out.count = 0;
  for (let i = 0; i < bodies.count; i++) bodies.items[i].fate &= ~Fate.Riding;
  addRidersOf(out, null, substep, up, isFirst);
  for (let i = 0; i < out.count && !failed(); i++) addRidersOf(out, out.items[i], substep, up, isFirst);
  if (!failed()) sortStructs<Rider>(out.items, out.count, isAhead);
}

function isAhead(a: Rider, b: Rider): bool {
  return a.lead !== b.lead ? a.lead > b.lead : a.body.id < b.body.id;
}

function addRidersOf(out: List<Rider>, carrier: Rider | null, substep: Substep, up: Character, isFirst: bool): void {
  const bodies = substep.pushing.bodies;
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
    const known = findDisplaced(bodies, id);
    const fate = known !== null ? known.fate : 0;
    if ((fate & Fate.Riding) !== 0 || !(isFirst || (fate & Fate.Carried) !== 0)) continue;
    if (!standsOn(point, id, below, up)) continue;
    const rider = append<Rider>(out);
    if (carrier !== null) setVec2(rider, carrier.x, carrier.y);
    else findStepOfPoint(rider, substep, point.x, point.y);
    rider.lead = dot(rider, positionOf(id).x - substep.x, positionOf(id).y - substep.y);
    rider.carrier = null;
    if (carrier !== null) rider.carrier = carrier.body;
    const body = recordOf(bodies, id);
    body.fate |= Fate.Carried | Fate.Riding;
    if (!failed()) rider.body = body;
  }
  release(point);
}

/**
 * Whether a body stands on `below`, and on nothing that is nearer to lying under its middle. `outPoint` gets the point
 * that it stands on.
 */
function standsOn(outPoint: Vec2, id: i32, below: i32, up: Character): bool {
  const touching = allocObstacles();
  const mover = allocDisplacedMover(id, -1, 0);
  const middle = alloc<Vec2>();
  collectWithin(touching, mover, mover.slop + poseRounding(mover.shape), Limit.TouchedPieces);
  findPlanes(touching);
  findCentroidOfWhole(middle, mover.shape);
  let floor: Obstacle | null = null;
  let least = FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, -up.upX, -up.upY, touching.slop)) continue;
    const plane = floorPlaneOf(up, touching, obstacle);
    const bias = obstacle.fixed.body === below ? TOUCH_SLOPS * touching.slop : 0;
    const gap = sidewaysGap(obstacle.fixed, middle, up) - bias;
    if (gap >= least || !isFloorNormal(up, plane.x, plane.y)) continue;
    floor = obstacle;
    least = gap;
  }
  if (floor === null) floor = findFloor(up, touching);
  const stands = floor !== null && floor.fixed.body === below;
  if (stands) findTouchPoint(outPoint, floor as Obstacle, floorPlaneOf(up, touching, floor as Obstacle));
  releaseObstacles(touching);
  return stands;
}

/** How far a point is from being straight above a piece. */
function sidewaysGap(piece: Piece, point: Vec2, up: Character): f64 {
  const run = runOf(up, point.x - piece.x, point.y - piece.y);
  return max(max(run - support(piece, up.upY, -up.upX), -run - support(piece, -up.upY, up.upX)), 0);
}

/** Takes the riders along with the platform, which has made its substep. Walls may scrape them off. */
export function carryRiders(riders: List<Rider>, substep: Substep): void {
  let anyMoved: bool = true;
  for (let pass = 0; pass < MOST_PASSES && anyMoved; pass++) {
    anyMoved = false;
    for (let i = 0; i < riders.count && !failed(); i++) {
      const rider = riders.items[i];
      if (slideBy(rider.body, rider.x, rider.y, substep.platform)) anyMoved = true;
    }
  }
}

/**
 * After a turn or a scrape, a rider may hang just above the platform, and a stack may have slipped. This sets each
 * down, and takes each on top of another only as far as that one got.
 */
export function settleRiders(riders: List<Rider>, substep: Substep, up: Character): void {
  for (let i = 0; i < riders.count && !failed(); i++)
    if (riders.items[i].carrier === null) setDown(riders.items[i], substep, up);
  let anyMoved: bool = true;
  for (let pass = 0; pass < MOST_PASSES && anyMoved; pass++) {
    anyMoved = false;
    for (let i = 0; i < riders.count && !failed(); i++) {
      const carrier = riders.items[i].carrier;
      if (carrier === null) continue;
      const dx = positionOf(carrier.id).x - carrier.substepX;
      const dy = positionOf(carrier.id).y - carrier.substepY;
      if (slideBy(riders.items[i].body, dx, dy, -1)) anyMoved = true;
    }
  }
}

function setDown(rider: Rider, substep: Substep, up: Character): void {
  const body = rider.body;
  const at = positionOf(body.id);
  const slipped = lengthOf(body.substepX + rider.x - at.x, body.substepY + rider.y - at.y);
  const drop = slipped + substep.angle * boundingRadiusOf(body.id);
  if (drop > SEARCH_ROUNDINGS * pointNoise(at.x, at.y, 0)) goUntilBlocked(body, -up.upX * drop, -up.upY * drop, true);
}

/** Slides a body toward the end of a step from where the substep found it. Returns whether it got any further. */
function slideBy(body: Displaced, stepX: f64, stepY: f64, ignored: i32): bool {
  const x = positionOf(body.id).x;
  const y = positionOf(body.id).y;
  const dx = body.substepX + stepX - x;
  const dy = body.substepY + stepY - y;
  if (lengthOf(dx, dy) <= SEARCH_ROUNDINGS * pointNoise(x, y, 0)) return false;
  const next = alloc<Vec2>();
  const mover = allocDisplacedMover(body.id, ignored, lengthOf(dx, dy));
  travel(next, mover, dx, dy, allocResponse(ResponseKind.Slide, 0), null);
  displace(body, mover.shape.x, mover.shape.y);
  const hasMoved = lengthOf(mover.shape.x - x, mover.shape.y - y) > mover.slop;
  release(next);
  return hasMoved;
}
