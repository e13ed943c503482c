// The state of the pushing that one call does, and which bodies give way to it.

import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionBytes, reserveItems } from "../core/regions";
import { alloc } from "../core/stack";
import { failed } from "../core/status";
import { dot, setAxis, setVec2 } from "../geometry/primitives";
import { clamp, FAR, lengthOf, quotient } from "../math/math";
import { Flag, hasFlag, layersOf, positionOf } from "../world/columns";
import { appendWithRoom, Displaced, PushPlane, recordOf } from "./displaced";

/** No body ends further from its start than this many times the pusher's own motion. In a narrower wedge it jams. */
export const MOST_SLIDE: f64 = 16;

const PLANES_PER_BODY: i32 = 6;
const VISITS_PER_BODY: i32 = 16;

/** An item of a list of bodies. */
@unmanaged
export class Waiting {
  body: Displaced;
}

@unmanaged
export class Pushing {
  /** How far from its start a body may end. */
  bound: f64;
  /** The length of the present push, and how far a body may go in one pass of it. */
  length: f64;
  reach: f64;
  /** The longest reach that has lately met few enough bodies. */
  crowdedReach: f64;
  /** How far behind a plane a body may stay, as between walls that are parallel but for rounding. */
  slack: f64;
  bodies: List<Displaced>;
  /** The first `demandCount` are the pusher's. */
  planes: List<PushPlane>;
  demandCount: i32;
  /** The bodies that wait for a stage, and those that the push has reached, from the pusher on. */
  queue: List<Waiting>;
  order: List<Waiting>;
  /** The layers that give way, and the body that pushes. */
  layers: i32;
  pusher: i32;
  pass: i32;
  /** How many more passes may try to rearrange a pile. */
  relaxationsLeft: i32;
  /** Whether the pass was given up, and is to be made again with its shorter reach. */
  isCrowded: bool;
}

export function allocPushing(bodies: List<Displaced>, layers: i32, pusher: i32, bound: f64): Pushing {
  const pushing = alloc<Pushing>();
  pushing.bound = bound;
  pushing.crowdedReach = FAR;
  pushing.bodies = bodies;
  pushing.planes = allocList<PushPlane>(Region.PushPlanes);
  pushing.queue = allocList<Waiting>(Region.PushQueue);
  pushing.order = allocList<Waiting>(Region.PushOrder);
  pushing.layers = layers;
  pushing.pusher = pusher;
  pushing.pass = 0;
  // The other lists keep in step with that of the bodies, so that a call that starts over has done little.
  const room = quotient(regionBytes(Region.Displaced), offsetof<Displaced>());
  if (!failed() && reserveItems(Region.PushOrder, room, 4) && reserveItems(Region.PushQueue, VISITS_PER_BODY * room, 4))
    reserveItems(Region.PushPlanes, PLANES_PER_BODY * room, offsetof<PushPlane>());
  return pushing;
}

export function givesWay(pushing: Pushing, id: i32): bool {
  return id !== pushing.pusher && !hasFlag(id, Flag.Static) && (layersOf(id).layer & pushing.layers) !== 0;
}

/** A body's record, ready for the present pass. */
export function joinPass(pushing: Pushing, id: i32): Displaced {
  const body = recordOf(pushing.bodies, id);
  if (body.pass === pushing.pass) return body;
  const gone = lengthOf(positionOf(id).x - body.startX, positionOf(id).y - body.startY);
  clearShift(body);
  body.range = clamp(pushing.bound - gone, 0, pushing.reach);
  body.keptX = 0;
  body.keptY = 0;
  body.planes = null;
  body.pass = pushing.pass;
  body.isMeasured = false;
  body.isPinned = false;
  return body;
}

export function clearShift(body: Displaced): void {
  setVec2(body, 0, 0);
  setWanted(body, 0, 0);
  body.visits = 0;
  body.isWaiting = false;
}

export function setWanted(body: Displaced, x: f64, y: f64): void {
  body.wantedX = x;
  body.wantedY = y;
}

export function addPlane(pushing: Pushing, body: Displaced, other: Displaced | null, x: f64, y: f64, depth: f64): void {
  const plane = appendWithRoom<PushPlane>(pushing.planes);
  if (failed()) return;
  setAxis(plane, x, y, depth);
  plane.body = body;
  plane.other = other;
  plane.next = body.planes;
  body.planes = plane;
}

/** How far along its normal a plane wants its body's shift to be, with the other body where it now is. */
export function depthNow(plane: PushPlane): f64 {
  const other = plane.other;
  return other !== null ? plane.depth + dot(plane, other.x, other.y) : plane.depth;
}

/** How far the body is behind it. */
export function violationOf(plane: PushPlane): f64 {
  return depthNow(plane) - dot(plane, plane.body.x, plane.body.y);
}

export function keepWithinRange(body: Displaced): void {
  const squared = dot(body, body.x, body.y);
  if (squared <= body.range * body.range) return;
  const share = body.range / Math.sqrt(squared);
  setVec2(body, body.x * share, body.y * share);
}
