// Where a mover touches an obstacle, as a hit.

import { findWitnessPoint } from "../convex/manifold";
import { allocCopy } from "../core/structs";
import { translate, Vec2 } from "../geometry/primitives";
import { Hit, HitKind, labelHit, setHitNormal, setHitPoint } from "../query/hit";
import { Piece } from "../world/piece";
import { Obstacle } from "./obstacle";

/** `out` gets the point of the fixed piece at which the mover touches a plane with that normal. */
export function findTouchPoint(out: Vec2, obstacle: Obstacle, normal: Vec2): void {
  findWitnessPoint(out, obstacle.fixed, obstacle.moving, normal);
}

/** `out` gets the labels, the normal and the point of a mover's touch on an obstacle, with that normal. */
export function describeTouch(out: Hit, obstacle: Obstacle, normal: Vec2, kind: HitKind): void {
  labelHit(out, obstacle.fixed, obstacle.moving.body, kind);
  out.moverPart = obstacle.moving.part;
  setHitNormal(out, normal.x, normal.y);
  findTouchPoint(out, obstacle, normal);
  setHitPoint(out, out.x, out.y);
}

/** The pieces of an obstacle once the mover has gone by (dx, dy), for `describeTouch`. */
export function allocArrival(obstacle: Obstacle, dx: f64, dy: f64): Obstacle {
  const arrival = allocCopy<Obstacle>(obstacle);
  arrival.moving = allocCopy<Piece>(obstacle.moving);
  translate(arrival.moving, dx, dy);
  return arrival;
}
