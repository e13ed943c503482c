// What `separate` does to the user's velocities.

import { F64Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { allocResponse, bounce, projectOnPlane, Response, ResponseKind } from "../mover/response";
import { ContactTable } from "../narrow-phase/contacts";
import { collectTouching } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes } from "../obstacle/planes";
import { Flag, Form, flagsOf, formOf, massOf, positionOf } from "../world/columns";
import { shareOf } from "./correction-rules";
import { scatterDirection } from "./scatter";

/** The user's columns, by id. */
@unmanaged
export class Velocities {
  /** The share of the closing speed that a contact gives back. */
  restitution: f64;
  xs: F64Array;
  ys: F64Array;
}

/** Bodies that are closing exchange momentum, one contact after another. So the contacts must be in a fixed order. */
export function exchangeMomentum(velocities: Velocities, contacts: ContactTable): void {
  const normal = alloc<Vec2>();
  for (let i = 0; i < contacts.count; i++) {
    const a = contacts.idAs[i];
    const b = contacts.idBs[i];
    if (((flagsOf(a) | flagsOf(b)) & (Flag.Static | Flag.Sensor | Flag.OneWay)) !== 0) continue;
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

/** Reflects a body's velocity off the walls that its mover touches. */
export function rebound(velocities: Velocities, mover: Mover): void {
  const touching = allocObstacles();
  const velocity = alloc<Vec2>();
  const id = mover.shape.body;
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
