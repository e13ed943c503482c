// What `separate` does to the user's velocities.

import { F64Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Crowd, shareOf } from "../crowd/crowd";
import { scatterDirection } from "../crowd/scatter";
import { detectContacts } from "../detect/detect";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { allocResponse, bounce, projectOnPlane, Response, ResponseKind } from "../mover/response";
import { ContactTable } from "../narrow-phase/contacts";
import { collectTouching } from "../obstacle/collect";
import { allocMover } from "../obstacle/mover";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes } from "../obstacle/planes";
import { allocMoveFilter, Include } from "../search/filter";
import { BodyList } from "../world/bodies";
import {
  areSolidToEachOther,
  Flag,
  Form,
  flagsOf,
  formOf,
  hasFlag,
  layersOf,
  massOf,
  positionOf,
} from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { touchList } from "./touches";

/** The user's columns, by id. */
@unmanaged
export class Velocities {
  /** The share of the closing speed that a contact gives back. */
  restitution: f64;
  xs: F64Array;
  ys: F64Array;
}

/** Bodies that are closing exchange momentum, one contact after another. So the contacts must be in a fixed order. */
export function exchangeMomentum(velocities: Velocities, dynamics: BodyList): void {
  const normal = alloc<Vec2>();
  const contacts = alloc<ContactTable>();
  detectContacts(contacts, dynamics);
  for (let i = 0; !failed() && i < contacts.count; i++) {
    const a = contacts.idAs[i];
    const b = contacts.idBs[i];
    if (((flagsOf(a) | flagsOf(b)) & (Flag.Static | Flag.Sensor | Flag.OneWay)) !== 0) continue;
    if (!areSolidToEachOther(a, b)) continue;
    setVec2(normal, contacts.normalXs[i], contacts.normalYs[i]);
    if (normal.y === 0 && (formOf(a) | formOf(b)) === Form.Circle && positionOf(a).x === positionOf(b).x)
      scatterDirection(normal, a, b);
    exchangeAlong(velocities, a, b, normal);
  }
  release(normal);
}

function exchangeAlong(velocities: Velocities, a: i32, b: i32, normal: Vec2): void {
  const xs = velocities.xs;
  const ys = velocities.ys;
  const closing = dot(normal, xs[a] - xs[b], ys[a] - ys[b]);
  if (closing <= 0) return;
  const change = closing * (1 + velocities.restitution);
  const changeA = shareOf(massOf(a), massOf(b)) * change;
  const changeB = shareOf(massOf(b), massOf(a)) * change;
  xs[a] = xs[a] - changeA * normal.x;
  ys[a] = ys[a] - changeA * normal.y;
  xs[b] = xs[b] + changeB * normal.x;
  ys[b] = ys[b] + changeB * normal.y;
}

/** Reflects the velocities of the bodies that walls have pushed or blocked. Those are all the crowd's touches. */
export function reboundFromWalls(velocities: Velocities, crowd: Crowd): void {
  for (let i = 0; i < i32(crowd.touchCount.value) && !failed(); i++) {
    const touch = touchList()[i];
    rebound(velocities, hasFlag(touch.a, Flag.Static) ? touch.b : touch.a);
  }
}

/** Reflects a body's velocity off the walls that it touches. */
function rebound(velocities: Velocities, id: i32): void {
  const touching = allocObstacles();
  const velocity = alloc<Vec2>();
  const mover = allocMover(allocWholeBody(id), allocMoveFilter(id, layersOf(id).mask, Include.Statics), 0);
  collectTouching(touching, mover);
  findPlanes(touching);
  setVec2(velocity, velocities.xs[id], velocities.ys[id]);
  bounce<Response>(
    velocity,
    touching,
    allocResponse(ResponseKind.Bounce, velocities.restitution),
    projectOnPlane,
    null,
    0,
  );
  velocities.xs[id] = velocity.x;
  velocities.ys[id] = velocity.y;
  releaseObstacles(touching);
}
