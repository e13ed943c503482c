// A character on the move, and the small moves that its controller is made of.

import { alloc, release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { advanceUntilBlocked, deflectPath, Path, retryPath } from "../mover/path";
import { allocResponse, ResponseKind } from "../mover/response";
import { travel } from "../mover/travel";
import { collectAndCast } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { allocObstacles, ObstacleList } from "../obstacle/obstacle-list";
import { findPlanes } from "../obstacle/planes";
import { pushAhead } from "../pushing/pusher";
import { Pushing } from "../pushing/pushing";
import { Character, isFloorNormal, keepOnlyRun, riseOf, runOf, setRunAndRise } from "./character";
import { nudgePastCorner } from "./corner-nudge";
import { findFloor, meetsCeiling, projectOnGround } from "./ground";

@unmanaged
export class Controller {
  /** Where it last looked for a floor. */
  touchedAtX: f64;
  touchedAtY: f64;
  mover: Mover;
  character: Character;
  /** Set if it pushes other bodies out of its way. */
  pushing: Pushing | null;
  /** What it touched where it last looked. */
  touching: ObstacleList;
}

/** Release it with its list, `touching`. */
export function allocController(mover: Mover, character: Character, pushing: Pushing | null): Controller {
  const touching = allocObstacles();
  const controller = alloc<Controller>();
  controller.mover = mover;
  controller.character = character;
  controller.pushing = pushing;
  controller.touching = touching;
  return controller;
}

/** Takes a character along a path. At each contact it pushes if it can, or else slips past a corner, or else turns. */
export function followAsCharacter(path: Path, character: Character, pushing: Pushing | null): void {
  let mayNudge: bool = character.cornerNudge > 0 && path.middle === null;
  while (advanceUntilBlocked(path)) {
    if (pushing !== null && pushAhead<Character>(path, pushing, character, projectOnGround, isFloorNormal)) continue;
    if (mayNudge && nudgePastCorner(path, character)) {
      mayNudge = false;
      retryPath(path);
    } else {
      if (losesRise(path, character)) keepOnlyRun(path.wanted, character);
      deflectPath<Character>(path, character, projectOnGround);
    }
  }
}

/** Whether a ceiling ends the rise of a blocked path. */
function losesRise(path: Path, character: Character): bool {
  if (character.slidesOnCeiling || character.kind === ResponseKind.Bounce) return false;
  const isRising = riseOf(character, path.wanted.x, path.wanted.y) > 0;
  return isRising && meetsCeiling(character, path.touching, path.step.x, path.step.y);
}

export function floorHere(controller: Controller): Obstacle | null {
  controller.touchedAtX = controller.mover.shape.x;
  controller.touchedAtY = controller.mover.shape.y;
  collectAndCast(controller.touching, controller.mover, 0, 0);
  findPlanes(controller.touching);
  return findFloor(controller.character, controller.touching);
}

/** Lists what it touches again, if it has moved since. A drop that finds no floor leaves the list of another place. */
export function updateTouching(controller: Controller): void {
  const shape = controller.mover.shape;
  if (controller.touchedAtX !== shape.x || controller.touchedAtY !== shape.y) floorHere(controller);
}

export function riseSince(controller: Controller, start: Vec2): f64 {
  return riseOf(controller.character, controller.mover.shape.x - start.x, controller.mover.shape.y - start.y);
}

export function runSince(controller: Controller, start: Vec2): f64 {
  return runOf(controller.character, controller.mover.shape.x - start.x, controller.mover.shape.y - start.y);
}

/** Goes straight up by `rise`, or down, until something stops it. */
export function travelUpright(controller: Controller, rise: f64): void {
  const step = alloc<Vec2>();
  setRunAndRise(step, controller.character, 0, rise);
  travel(step, controller.mover, step.x, step.y, allocResponse(ResponseKind.Stop, 0), null);
  release(step);
}

/** Drops to a floor within `drop`, and returns it. Without one, the body stays. */
export function dropToFloor(controller: Controller, drop: f64): Obstacle | null {
  const shape = controller.mover.shape;
  const x = shape.x;
  const y = shape.y;
  travelUpright(controller, -drop - controller.mover.slop);
  const floor = floorHere(controller);
  if (floor === null) setVec2(shape, x, y);
  return floor;
}
