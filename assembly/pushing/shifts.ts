// The stages of a pass that make its shifts safe, and then short. Each gives one body after another the nearest shift
// to some point that its planes allow, and goes back to the neighbours that this concerns.

import { projectOutside } from "../convex/projection";
import { min } from "../core/arithmetic";
import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { Axis, dot, setAxis, setVec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { Displaced, planeAfter } from "./displaced";
import { depthNow, keepWithinRange, Pushing, setWanted, violationOf, Waiting } from "./pushing";

/** A body that is held back more often than this stays where it is, which no plane forbids. */
const MOST_HOLDS: i32 = 8;
const MOST_SETTLINGS: i32 = 8;
/** A projection uses up all the slack that it is given, and many passes must not add up to an overlap. */
export const PROJECTION_SLACKS: f64 = 1.0 / 256.0;
/** A shift of no more than this many times the slack is only rounding. */
const ROUNDING_SLACKS: f64 = 32;

/** Makes all the bodies of the pass wait. */
function queueAll(pushing: Pushing, isFrontFirst: bool): void {
  const order = pushing.order;
  pushing.queue.count = 0;
  for (let i = 0; i < order.count; i++) {
    const body = order.items[isFrontFirst ? order.count - 1 - i : i].body;
    body.visits = 0;
    body.isWaiting = false;
    queueOnce(pushing, body);
  }
}

function queueOnce(pushing: Pushing, body: Displaced): void {
  if (!body.isWaiting) append<Waiting>(pushing.queue).body = body;
  body.isWaiting = true;
}

/** Shortens and turns the shifts until no body drives into anything. Each comes to want the shift that it had. */
export function holdBack(pushing: Pushing): void {
  const queue = pushing.queue;
  const slack = pushing.slack;
  if (pushing.isCrowded || failed()) return;
  queueAll(pushing, true);
  for (let i = 0; i < queue.count; i++) {
    const body = queue.items[i].body;
    keepWithinRange(body);
    setWanted(body, body.x, body.y);
  }
  for (let i = 0; i < queue.count && !failed(); i++) {
    const body = queue.items[i].body;
    body.isWaiting = false;
    if (isClear(body, 0, 0, slack)) continue;
    setVec2(body, body.wantedX, body.wantedY);
    if (body.visits++ >= MOST_HOLDS || !takeNearest(body, 0, 0, slack)) setVec2(body, 0, 0);
    else meetDemands(body, slack);
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
      if (plane.other !== null && violationOf(plane) > slack) queueOnce(pushing, plane.other as Displaced);
  }
}

/** Turns a clear shift that falls short of the pusher's demands to one that meets them, if its planes allow any. */
function meetDemands(body: Displaced, slack: f64): void {
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
    if (plane.other !== null || violationOf(plane) <= slack) continue;
    const x = body.x;
    const y = body.y;
    const planes = allocPlanesOf(body, 0, 0);
    copy<Axis>(append<Axis>(planes), plane);
    if (!project(body, planes, slack) || !isClear(body, 0, 0, slack)) setVec2(body, x, y);
    release(planes);
  }
}

/** Takes each body back as far as it can go, so that it has moved only as the normals of its contacts demand. */
export function settle(pushing: Pushing): void {
  const queue = pushing.queue;
  const slack = pushing.slack;
  queueAll(pushing, false);
  for (let i = 0; i < queue.count && !failed(); i++) {
    const body = queue.items[i].body;
    const x = body.x;
    const y = body.y;
    body.isWaiting = false;
    if ((x === 0 && y === 0) || body.visits++ >= MOST_SETTLINGS) continue;
    setVec2(body, 0, 0);
    if (!takeNearest(body, x, y, slack)) setVec2(body, x, y);
    if (Math.abs(body.x - x) + Math.abs(body.y - y) <= slack) continue;
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
      const other = plane.other;
      if (other !== null && dot(plane, body.x - x, body.y - y) > 0 && depthNow(plane) >= dot(plane, x, y) - slack)
        queueOnce(pushing, other);
    }
  }
}

/** Whether a body is outside each plane, or no further behind it than it would be with the shift (x, y). */
function isClear(body: Displaced, x: f64, y: f64, slack: f64): bool {
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
    if (dot(plane, body.x, body.y) < min(depthNow(plane), dot(plane, x, y)) - slack) return false;
  return true;
}

/** Gives a body the nearest shift to its own for which `isClear` holds. False if rounding has spoilt that. */
function takeNearest(body: Displaced, x: f64, y: f64, slack: f64): bool {
  const planes = allocPlanesOf(body, x, y);
  const isInRange = project(body, planes, slack);
  release(planes);
  return isInRange && isClear(body, x, y, slack);
}

/** The planes that `isClear` tests. */
function allocPlanesOf(body: Displaced, x: f64, y: f64): List<Axis> {
  const planes = allocList<Axis>(Region.BodyPlanes);
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
    setAxis(append<Axis>(planes), plane.x, plane.y, min(depthNow(plane), dot(plane, x, y)));
  return planes;
}

/** Returns whether the shift is then within the body's range. */
function project(body: Displaced, planes: List<Axis>, slack: f64): bool {
  projectOutside<Axis>(body, planes.items, planes.count, PROJECTION_SLACKS * slack);
  if (Math.abs(body.x) + Math.abs(body.y) <= ROUNDING_SLACKS * slack) setVec2(body, 0, 0);
  return lengthOf(body.x, body.y) <= body.range + slack;
}

/** Leaves a shift only to the bodies that the pusher needs out of its way, and to those that are in theirs in turn. */
export function dropNeedlessShifts(pushing: Pushing): void {
  const queue = pushing.queue;
  const order = pushing.order;
  queue.count = 0;
  for (let i = 0; i < order.count; i++) order.items[i].body.isWaiting = false;
  for (let i = 0; i < pushing.demandCount; i++)
    if (pushing.planes.items[i].depth > pushing.slack) queueOnce(pushing, pushing.planes.items[i].body);
  for (let i = 0; i < queue.count && !failed(); i++) {
    const body = queue.items[i].body;
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
      if (plane.other !== null && plane.depth - dot(plane, body.x, body.y) > pushing.slack)
        queueOnce(pushing, plane.other as Displaced);
  }
  for (let i = 0; i < order.count; i++) if (!order.items[i].body.isWaiting) setVec2(order.items[i].body, 0, 0);
}
