// The first stage of a pass finds the bodies that the push reaches, and a shift for each. A body that is pushed slides
// along walls to keep pace, and pushes the next in turn.

import { projectOutside } from "../convex/projection";
import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { Axis, dot, sameDirection, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { positionOf } from "../world/columns";
import { Displaced, planeAfter } from "./displaced";
import { measureBody } from "./neighbors";
import { clearShift, depthNow, keepWithinRange, MOST_SLIDE, Pushing, setWanted, violationOf, Waiting } from "./pushing";
import { PROJECTION_SLACKS } from "./shifts";

/** A body whose pushers come in the wrong order is gone over again, so often at most. */
const MOST_VISITS: i32 = 4;
/** That is only for shifts whose angle has no more than this tangent. Those that cross are left to the other stages. */
const SAME_WAY: f64 = 0.01;

/** Lets a body wait, with the longest shift that it has been asked for. */
function askToShift(pushing: Pushing, body: Displaced, x: f64, y: f64, lead: f64): void {
  if (x * x + y * y > body.wantedX * body.wantedX + body.wantedY * body.wantedY) setWanted(body, x, y);
  if (body.isWaiting || body.visits === MOST_VISITS) return;
  body.isWaiting = true;
  body.lead = lead;
  enqueue(pushing.queue, body);
}

/**
 * With `alongNormals`, each body is pushed along the normal of its contact. Otherwise it takes the shift of its pusher,
 * less the gap between them. Where no wall is in the way, those overlap nothing, however tight the pile is.
 */
export function spreadPush(pushing: Pushing, alongNormals: bool): void {
  const origin = positionOf(pushing.pusher);
  pushing.queue.count = 0;
  for (let i = 0; i < pushing.order.count; i++) clearShift(pushing.order.items[i].body);
  for (let i = 0; i < pushing.demandCount; i++) {
    const demand = pushing.planes.items[i];
    if (demand.depth <= pushing.slack) continue;
    const slip: f64 = alongNormals ? 0 : demand.slip;
    const x = demand.depth * (demand.x - slip * demand.y);
    const y = demand.depth * (demand.y + slip * demand.x);
    askToShift(pushing, demand.body, x, y, leadOver(demand.body, origin, x, y));
  }
  // From the back to the front, so that each comes after those that push it.
  while (pushing.queue.count > 0 && !failed()) {
    const body = dequeue(pushing.queue);
    body.isWaiting = false;
    if (!measureBody(pushing, body)) return;
    body.visits++;
    keepPace(pushing, body);
    passOn(pushing, body, alongNormals);
  }
}

/** How far a body lies ahead of a point, along (x, y). */
function leadOver(body: Displaced, point: Vec2, x: f64, y: f64): f64 {
  return (x * (positionOf(body.id).x - point.x) + y * (positionOf(body.id).y - point.y)) / lengthOf(x, y);
}

/** Gives a body the nearest shift to the wanted one that keeps it out of the walls, and ahead of its pushers. */
function keepPace(pushing: Pushing, body: Displaced): void {
  setVec2(body, body.wantedX, body.wantedY);
  if (isPressed(body, pushing.slack)) {
    const planes = allocList<Axis>(Region.BodyPlanes);
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
      if (plane.other === null && plane.depth <= 0) copy<Axis>(append<Axis>(planes), plane);
    const wallCount = planes.count;
    for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
      if (depthNow(plane) > 0) setAxis(append<Axis>(planes), plane.x, plane.y, depthNow(plane));
    projectOutside<Axis>(body, planes.items, planes.count, PROJECTION_SLACKS * pushing.slack);
    if (lengthOf(body.x, body.y) > MOST_SLIDE * lengthOf(body.wantedX, body.wantedY)) {
      setVec2(body, body.wantedX, body.wantedY);
      projectOutside<Axis>(body, planes.items, wallCount, PROJECTION_SLACKS * pushing.slack);
    }
    release(planes);
  }
  keepWithinRange(body);
}

function isPressed(body: Displaced, slack: f64): bool {
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane))
    if ((plane.other === null || depthNow(plane) > 0) && violationOf(plane) > slack) return true;
  return false;
}

function passOn(pushing: Pushing, body: Displaced, alongNormals: bool): void {
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
    const other = plane.other;
    const closing = -dot(plane, body.x, body.y);
    const depth = closing + plane.depth;
    if (other === null || depth <= pushing.slack || violationOf(plane) <= pushing.slack) continue;
    if (
      other.visits > 0 &&
      (alongNormals || !sameDirection(body, other.x, other.y, SAME_WAY * dot(body, other.x, other.y)))
    )
      continue;
    // One that is met again takes it all, or each small gain would go through the pile by itself.
    const share: f64 = other.visits === 0 ? depth / closing : 1;
    const x = alongNormals ? -depth * plane.x : share * body.x;
    const y = alongNormals ? -depth * plane.y : share * body.y;
    askToShift(pushing, other, x, y, body.lead + leadOver(other, positionOf(body.id), body.x, body.y));
  }
}

// The queue is a binary heap, with the least lead first.

function enqueue(queue: List<Waiting>, body: Displaced): void {
  append<Waiting>(queue);
  if (failed()) return;
  const items = queue.items;
  let place = queue.count - 1;
  for (; place > 0 && body.lead < items[(place - 1) >> 1].body.lead; place = (place - 1) >> 1)
    items[place].body = items[(place - 1) >> 1].body;
  items[place].body = body;
}

function dequeue(queue: List<Waiting>): Displaced {
  const items = queue.items;
  const first = items[0].body;
  queue.count--;
  const last = items[queue.count].body;
  let place = 0;
  for (let child = 1; child < queue.count; child = 2 * place + 1) {
    if (child + 1 < queue.count && items[child + 1].body.lead < items[child].body.lead) child++;
    if (last.lead <= items[child].body.lead) break;
    items[place].body = items[child].body;
    place = child;
  }
  items[place].body = last;
  return first;
}
