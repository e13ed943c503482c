// Pushes overlapping bodies apart, in rounds. Each round finds the contacts and sums their pushes. Each body then
// slides by its sum against the static bodies, so no pressure gets it through a wall. Last, the round commits its
// moves.

import { ContactTable } from "../contact/contacts";
import { detectContacts } from "../contact/detect";
import { BoolArray, StructArray } from "../core/arrays";
import { isWithinLimit } from "../core/limits";
import { lengthOf } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { setVec2, Vec2 } from "../geometry/primitives";
import { collectTouching } from "../penetration/collect";
import { Mover, pushMover } from "../penetration/mover";
import { popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes } from "../penetration/planes";
import { Include } from "../query/filter";
import { BodyList } from "../world/bodies";
import { layersOf, positionOf } from "../world/columns";
import { pushWholeBody } from "../world/piece";
import { setPosition } from "../world/poses";
import { beginReading, endReading } from "../world/read-only";
import { world } from "../world/world";
import { markBodiesInWalls, Push, sumPushes, Velocities } from "./crowd-pushes";
import { checkArrival, pushMoveFilter } from "./move";
import { bounce, pushResponse, ResponseKind } from "./response";
import { freeAndTravel } from "./travel";

/** Where a round puts a body. */
@unmanaged
class Destination extends Vec2 {
  id: i32;
  padding: i32;
}

/** The arrays lie in `Region.Crowd`. */
@unmanaged
class Crowd {
  bodies: BodyList;
  velocities: Velocities | null;
  /** By id. */
  pushes: StructArray<Push>;
  isInWall: BoolArray;
  /** In the order of `bodies`: where each was before the first round. */
  starts: StructArray<Vec2>;
  destinations: StructArray<Destination>;
  destinationCount: i32;
}

/** The static index must be up to date. If a round fails, the positions are restored, but not the velocities. */
export function separateBodies(dynamics: BodyList, rounds: i32, velocities: Velocities | null): void {
  const crowd = pushCrowd(dynamics, velocities);
  if (!failed()) {
    for (let i = 0; i < dynamics.count; i++) copy<Vec2>(crowd.starts[i], positionOf(dynamics.ids[i]));
    let anyMoved: bool = true;
    for (let round = 0; round < rounds && anyMoved && !failed(); round++) {
      beginReading();
      anyMoved = planRound(crowd, round === 0);
      endReading();
      if (!failed()) commitRound(crowd);
    }
    if (failed())
      for (let i = 0; i < dynamics.count; i++) setPosition(dynamics.ids[i], crowd.starts[i].x, crowd.starts[i].y);
  }
  pop(crowd);
}

function pushCrowd(bodies: BodyList, velocities: Velocities | null): Crowd {
  const crowd = push<Crowd>();
  const starts = bodies.idEnd * offsetof<Push>();
  const destinations = starts + bodies.count * offsetof<Vec2>();
  const isInWall = destinations + bodies.count * offsetof<Destination>();
  if (!reserve(Region.Crowd, f64(isInWall + bodies.idEnd))) return crowd;
  crowd.bodies = bodies;
  crowd.velocities = velocities;
  crowd.pushes = regionAs<StructArray<Push>>(Region.Crowd);
  crowd.starts = regionAt<StructArray<Vec2>>(Region.Crowd, starts);
  crowd.destinations = regionAt<StructArray<Destination>>(Region.Crowd, destinations);
  crowd.isInWall = regionAt<BoolArray>(Region.Crowd, isInWall);
  return crowd;
}

/** Lists the destinations, and returns whether any body moves. Momentum is exchanged only in the first round. */
function planRound(crowd: Crowd, isFirst: bool): bool {
  const contacts = push<ContactTable>();
  const bodies = crowd.bodies;
  let anyMoves = false;
  crowd.destinationCount = 0;
  detectContacts(contacts, bodies);
  if (!failed()) {
    clearPushes(crowd);
    sumPushes(crowd.pushes, contacts, isFirst ? crowd.velocities : null);
    if (world().staticCount > 0) markBodiesInWalls(crowd.isInWall, contacts);
    for (let i = 0; i < bodies.count && !failed(); i++) if (planPush(crowd, bodies.ids[i])) anyMoves = true;
  }
  pop(contacts);
  return anyMoves;
}

function clearPushes(crowd: Crowd): void {
  const ids = crowd.bodies.ids;
  for (let i = 0, count = crowd.bodies.count; i < count; i++) {
    const sum = crowd.pushes[ids[i]];
    setVec2(sum, 0, 0);
    sum.summedDepth = 0;
    sum.greatestDepth = 0;
    crowd.isInWall[ids[i]] = false;
  }
}

/** Lists a body's destination, if anything pushes it. Returns whether it moves. */
function planPush(crowd: Crowd, id: i32): bool {
  const sum = crowd.pushes[id];
  if (sum.x === 0 && sum.y === 0 && !crowd.isInWall[id]) return false;
  const from = positionOf(id);
  const to = crowd.destinations[crowd.destinationCount];
  crowd.destinationCount++;
  to.id = id;
  setVec2(to, from.x + sum.x, from.y + sum.y);
  if (world().staticCount === 0 && isWithinLimit(to.x) && isWithinLimit(to.y)) return true;
  slideAgainstWalls(to, id, sum, crowd.velocities);
  return to.x !== from.x || to.y !== from.y;
}

/** `out` gets where a body ends after `step`. Its velocity rebounds from the walls that it then touches. */
function slideAgainstWalls(out: Vec2, id: i32, step: Vec2, velocities: Velocities | null): void {
  const next = push<Vec2>();
  const filter = pushMoveFilter(id, layersOf(id).mask, Include.Statics);
  const mover = pushMover(pushWholeBody(id), filter, lengthOf(step.x, step.y));
  mover.passesOneWays = true;
  freeAndTravel(next, mover, step.x, step.y, pushResponse(ResponseKind.Slide, 0), null);
  if (velocities !== null) rebound(velocities, mover);
  checkArrival(mover.shape);
  setVec2(out, mover.shape.x, mover.shape.y);
  pop(next);
}

function rebound(velocities: Velocities, mover: Mover): void {
  const touching = pushObstacles();
  const velocity = push<Vec2>();
  const id = mover.shape.body;
  collectTouching(touching, mover);
  findPlanes(touching);
  setVec2(velocity, velocities.xs[id], velocities.ys[id]);
  bounce(velocity, touching, pushResponse(ResponseKind.Bounce, velocities.restitution), null, 0);
  velocities.xs[id] = velocity.x;
  velocities.ys[id] = velocity.y;
  popObstacles(touching);
}

function commitRound(crowd: Crowd): void {
  const destinations = crowd.destinations;
  for (let i = 0, count = crowd.destinationCount; i < count; i++)
    setPosition(destinations[i].id, destinations[i].x, destinations[i].y);
}
