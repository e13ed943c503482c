// A character on the move, and the small moves that its controller is made of.

import { pop, push } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { collectAndCast } from "../penetration/collect";
import { Mover } from "../penetration/mover";
import { Obstacle } from "../penetration/obstacle";
import { ObstacleList } from "../penetration/obstacle-list";
import { findPlanes } from "../penetration/planes";
import { nudgePastCorner } from "./corner-nudge";
import { findFloor, meetsCeiling, projectOnGround } from "./ground";
import { advanceUntilBlocked, deflectPath, Path, retryPath } from "./path";
import { makeRoom } from "./pusher";
import { Pushes } from "./pushes";
import { pushResponse, ResponseKind } from "./response";
import { travel } from "./travel";
import { Character, isFloorNormal, keepOnlyRun, riseOf, runOf, setRunAndRise } from "./up";

@unmanaged
export class Walker {
  /** Where it last looked for a floor. */
  touchedAtX: f64;
  touchedAtY: f64;
  mover: Mover;
  character: Character;
  /** Set if it pushes other bodies out of its way. */
  pushes: Pushes | null;
  /** What it touched where it last looked. */
  touching: ObstacleList;
}

/** Takes a character along a path. At each contact it pushes if it can, or else slips past a corner, or else turns. */
export function followAsCharacter(path: Path, character: Character, pushes: Pushes | null): void {
  let mayNudge: bool = character.cornerNudge > 0 && path.middle === null;
  while (advanceUntilBlocked(path)) {
    if (pushes !== null && makeRoom<Character>(path, pushes, character, projectOnGround, isFloorNormal)) {
      retryPath(path);
    } else if (mayNudge && nudgePastCorner(path, character)) {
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
