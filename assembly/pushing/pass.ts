// One pass of pushing. The pusher demands that some bodies get outside planes of its own. The pass looks at each body
// that this reaches once, and from then on works on planes and shifts alone. However little of the demands it meets, no
// overlap is deeper afterwards, and no body has gone further than the reach.
//
//   beginPass(pushing, length); addDemand(...); if (solvePass(pushing)) endPass(pushing);

import { max, min } from "../core/arithmetic";
import { append, List } from "../core/list";
import { failed } from "../core/status";
import { Axis, dot, setVec2, Vec2 } from "../geometry/primitives";
import { clamp, FAR } from "../math/math";
import { GATHERED_NOISE, PARALLEL } from "../math/tolerances";
import { grazingSlack } from "../obstacle/planes";
import { positionOf } from "../world/columns";
import { world } from "../world/world";
import { Displaced, displace, PushPlane, planeAfter, updateIndexes } from "./displaced";
import { MOST_SPLITS } from "./neighbors";
import { addPlane, depthNow, joinPass, MOST_SLIDE, Pushing, violationOf, Waiting } from "./pushing";
import { relax } from "./relax";
import { dropNeedlessShifts, holdBack, settle } from "./shifts";
import { spreadPush } from "./spread";

/** A body may go this many times as far as it is pushed in one pass, which takes it up a slope of 45°. */
const REACH_PER_PUSH: f64 = 1.5;
const MOST_RELAXATIONS: i32 = 4;
/** A reach that was too long is tried again by degrees. */
const REACH_GROWTH: f64 = 1.25;

/** Before the passes of one push of about that length. A pile that `hasJammed` before gets only one more chance. */
export function beginPush(pushing: Pushing, length: f64, hasJammed: bool): void {
  pushing.length = length;
  pushing.crowdedReach = clamp(pushing.crowdedReach * REACH_GROWTH, length / MOST_SPLITS, FAR);
  pushing.relaxationsLeft = hasJammed ? 1 : MOST_RELAXATIONS;
}

/** Returns the longest push that this pass can take. */
export function beginPass(pushing: Pushing, slop: f64): f64 {
  pushing.pass++;
  pushing.reach = min(REACH_PER_PUSH * pushing.length, pushing.crowdedReach);
  pushing.slack = max(grazingSlack(pushing.reach, 0, slop), GATHERED_NOISE * pushing.reach);
  pushing.planes.count = 0;
  pushing.demandCount = 0;
  pushing.queue.count = 0;
  pushing.order.count = 0;
  pushing.isCrowded = false;
  updateIndexes();
  return pushing.reach / REACH_PER_PUSH;
}

/**
 * Demands that a body get outside a plane, whose depth may be negative. `step` is how the pusher moves there. Its
 * pieces reach `clearance` along the plane's normal.
 */
export function addDemand(pushing: Pushing, id: i32, plane: Axis, step: Vec2, clearance: f64): void {
  const body = joinPass(pushing, id);
  addPlane(pushing, body, null, plane.x, plane.y, plane.depth);
  body.clearance = clearance;
  pushing.demandCount = pushing.planes.count;
  if (failed()) return;
  // Going with the pusher suits all of its faces at once, and leads no further into the walls of a corridor.
  const closing = dot(plane, step.x, step.y);
  const demand = body.planes as PushPlane;
  demand.slip = 0;
  if (plane.depth <= 0 || closing < (1 - PARALLEL) * plane.depth) return;
  const mostSlip = Math.sqrt(max(pushing.reach * pushing.reach - plane.depth * plane.depth, 0)) / plane.depth;
  demand.slip = clamp(dot(plane, step.y, -step.x) / closing, -mostSlip, mostSlip);
}

/**
 * Finds safe shifts that meet as much of the demands as it can. False if the pass is to be made again, or has failed.
 */
export function solvePass(pushing: Pushing): bool {
  if (!failed()) spreadPush(pushing, false);
  holdBack(pushing);
  if (pushing.isCrowded || failed()) return false;
  const shortfall = shortfallOf(pushing);
  const order = pushing.order;
  if (shortfall > 0) pinRows(pushing);
  if (shortfall > 0 ? pushing.relaxationsLeft === 0 : order.count <= 1) return !failed();
  // Other shifts are tried: more natural ones if these will do, and otherwise any that get further.
  for (let i = 0; i < order.count; i++) {
    order.items[i].body.keptX = order.items[i].body.x;
    order.items[i].body.keptY = order.items[i].body.y;
  }
  if (shortfall > 0) relax(pushing);
  else spreadPush(pushing, true);
  holdBack(pushing);
  if (pushing.isCrowded || failed()) return false;
  pushing.relaxationsLeft -= i32(shortfall > 0);
  const left = shortfallOf(pushing);
  const isBetter = left === 0 || isProgress(pushing, shortfall - left, shortfall);
  for (let i = 0; i < order.count; i++) {
    const body = order.items[i].body;
    if (isBetter) body.isPinned = false;
    else setVec2(body, body.keptX, body.keptY);
  }
  return true;
}

/** Whether it is worth a pass to have met `gain` of a demand. It is no less than what the narrowest wedge allows. */
export function isProgress(pushing: Pushing, gain: f64, demand: f64): bool {
  return gain > 0 && gain >= min(pushing.reach / MOST_SLIDE, 0.5 * demand);
}

function shortfallOf(pushing: Pushing): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < pushing.demandCount; i++) sum += shortfallAt(pushing, pushing.planes.items[i]);
  return sum;
}

/** How much of a demand is not met. */
export function shortfallAt(pushing: Pushing, demand: PushPlane): f64 {
  const violation = violationOf(demand);
  return violation > 2 * pushing.slack ? violation : 0;
}

/** Pins each body that falls short of a demand, and each that a pinned one has been held back against. */
function pinRows(pushing: Pushing): void {
  const queue = pushing.queue;
  const margin = world().tolerance + 2 * pushing.slack;
  queue.count = 0;
  for (let i = 0; i < pushing.demandCount; i++)
    if (shortfallAt(pushing, pushing.planes.items[i]) > 0) pin(queue, pushing.planes.items[i].body);
  for (let i = 0; i < queue.count && !failed(); i++) {
    const body = queue.items[i].body;
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
      const other = plane.other;
      if (other === null || violationOf(plane) < -margin || !other.isMeasured) continue;
      const isHeld = other.x !== other.wantedX || other.y !== other.wantedY || isAgainstWall(other, plane, margin);
      if (isHeld && depthNow(plane) - dot(plane, body.wantedX, body.wantedY) > pushing.slack) pin(queue, other);
    }
  }
}

/** Whether a body lies against a wall that faces the one which has this plane of it. */
function isAgainstWall(body: Displaced, pressing: PushPlane, margin: f64): bool {
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
    if (plane.other === null && violationOf(plane) >= -margin && dot(plane, pressing.x, pressing.y) > 0) return true;
  return false;
}

function pin(queue: List<Waiting>, body: Displaced): void {
  if (!body.isPinned) append<Waiting>(queue).body = body;
  body.isPinned = true;
}

/** Moves the bodies, by the least that keeps what has been met of the demands. */
export function endPass(pushing: Pushing): void {
  settle(pushing);
  dropNeedlessShifts(pushing);
  for (let i = 0; i < pushing.order.count; i++) {
    const body = pushing.order.items[i].body;
    displace(body, positionOf(body.id).x + body.x, positionOf(body.id).y + body.y);
  }
}
