// A character on the move, and the small moves that its controller is made of.

import { pop, push } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { collectAndCast } from "../penetration/collect";
import { Mover } from "../penetration/mover";
import { Obstacle } from "../penetration/obstacle";
import { ObstacleList } from "../penetration/obstacle-list";
import { findPlanes } from "../penetration/planes";
import { findFloor } from "./ground";
import { pushResponse, Response, ResponseKind } from "./response";
import { travel } from "./travel";
import { Character, riseOf, runOf, setRunAndRise } from "./up";

@unmanaged
export class Walker {
  /** Where it last looked for a floor. */
  touchedAtX: f64;
  touchedAtY: f64;
  mover: Mover;
  character: Character;
  response: Response;
  /** What it touched there. */
  touching: ObstacleList;
}

export function floorHere(walker: Walker): Obstacle | null {
  walker.touchedAtX = walker.mover.shape.x;
  walker.touchedAtY = walker.mover.shape.y;
  collectAndCast(walker.touching, walker.mover, 0, 0);
  findPlanes(walker.touching);
  return findFloor(walker.character, walker.touching);
}

/** Lists what it touches again, if it has moved since. A drop that finds no floor leaves the list of another place. */
export function updateTouching(walker: Walker): void {
  const shape = walker.mover.shape;
  if (walker.touchedAtX !== shape.x || walker.touchedAtY !== shape.y) floorHere(walker);
}

export function riseSince(walker: Walker, start: Vec2): f64 {
  return riseOf(walker.character, walker.mover.shape.x - start.x, walker.mover.shape.y - start.y);
}

export function runSince(walker: Walker, start: Vec2): f64 {
  return runOf(walker.character, walker.mover.shape.x - start.x, walker.mover.shape.y - start.y);
}

/** Goes straight up by `rise`, or down, until something stops it. */
export function travelUpright(walker: Walker, rise: f64): void {
  const step = push<Vec2>();
  setRunAndRise(step, walker.character, 0, rise);
  travel(step, walker.mover, step.x, step.y, pushResponse(ResponseKind.Stop, 0), null);
  pop(step);
}

/** Drops to a floor within `drop`, and returns it. Without one, the body stays. */
export function dropToFloor(walker: Walker, drop: f64): Obstacle | null {
  const shape = walker.mover.shape;
  const x = shape.x;
  const y = shape.y;
  travelUpright(walker, -drop - walker.mover.slop);
  const floor = floorHere(walker);
  if (floor === null) setVec2(shape, x, y);
  return floor;
}
