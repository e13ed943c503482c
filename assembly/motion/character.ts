// The character controller: a move that steps up kerbs, keeps to the ground, and reports the floor.
// It keeps no state: whether the character was on the floor is read from where it starts.

import { max } from "../core/arithmetic";
import { lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { PARALLEL, SAME_SURFACE } from "../core/tolerances";
import { poseRounding } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Mover } from "../penetration/mover";
import { Obstacle } from "../penetration/obstacle";
import { popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { HitKind } from "../query/hit";
import { reportLastHit, reportWallBeside, sidesHit } from "./character-hits";
import { freeMover } from "./free";
import { floorPlaneOf } from "./ground";
import { pushPath, pushPathFrom } from "./path";
import { Pushes } from "./pushes";
import { Report, reportTouch } from "./report";
import { ResponseKind } from "./response";
import { reportSensors } from "./sensors";
import { stepUp } from "./step-up";
import { Character, isFloorNormal, keepOnlyRun, riseOf, runOf, Side, setRunAndRise } from "./up";
import { dropToFloor, floorHere, followAsCharacter, riseSince, updateTouching, Walker } from "./walker";

/** A step that is pressed onto a slope falls this many times as fast as the slope does, so that it clearly meets it. */
const PRESSING: f64 = 1.0625;

/**
 * `freeAndTravel` for a character. Returns the `Side` bits of the floor that it ends on, and of the walls and ceilings
 * that it ran into. A detailed report gets one hit more for each of the three.
 */
export function moveCharacter(
  outNext: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  character: Character,
  pushes: Pushes | null,
  report: Report,
): i32 {
  const touching = pushObstacles();
  const walker = push<Walker>();
  walker.mover = mover;
  walker.character = character;
  walker.pushes = pushes;
  walker.touching = touching;

  const startFloor = findWalkedFloor(walker, dx, dy, report);
  let floor: Obstacle | null = null;
  if (character.kind === ResponseKind.Slide) {
    floor = walk(outNext, walker, startFloor, dx, dy, report);
  } else {
    const path = pushPath(outNext, mover, dx, dy, report, false);
    followAsCharacter(path, character, pushes);
    popObstacles(path.touching);
    floor = floorHere(walker);
  }
  const sides = (sidesHit(character, report) & ~Side.Floor) | (floor !== null ? Side.Floor : 0);
  if (report.isDetailed) reportSides(report, walker, floor, sides, runOf(character, dx, dy));
  popObstacles(touching);
  return sides;
}

/** The move of a character that slides, from the floor that it walks on, if any. Returns the floor that it ends on. */
function walk(
  outNext: Vec2,
  walker: Walker,
  startFloor: Obstacle | null,
  dx: f64,
  dy: f64,
  report: Report,
): Obstacle | null {
  const character = walker.character;
  const walks = startFloor !== null;
  const run = runOf(character, dx, dy);
  const start = pushCopy<Vec2>(walker.mover.shape);
  const step = push<Vec2>();
  setVec2(step, dx, dy);
  const isPressed = walks && character.hasConstantSpeed && pressOntoSlope(step, walker, startFloor as Obstacle);
  updateTouching(walker);
  followAsCharacter(pushPathFrom(outNext, walker.mover, walker.touching, step, report), character, walker.pushes);
  // At a constant speed, any slope leaves it short of its run.
  const hasMetOnlyFloors = character.hasConstantSpeed && (sidesHit(character, report) & ~Side.Floor) === 0;
  if (walks && character.stepHeight > 0 && !hasMetOnlyFloors) stepUp(outNext, walker, start, run, report);

  let floor = floorHere(walker);
  const hitFloor = (sidesHit(character, report) & Side.Floor) !== 0;
  if (floor === null) {
    // Leaving a crest along its tangent, the body gives back the height that the floor gave it.
    const lift = hitFloor ? riseSince(walker, start) - riseOf(character, dx, dy) : 0;
    const drop = max(lift, 0) + (walks ? character.snap : 0);
    if (drop > 0) floor = snapToFloor(walker, drop, report);
    if (floor !== null) keepOnlyRun(outNext, character);
  }
  // The same goes for a step that ends right on the crest. Its rise would be taken for a jump off the level beyond.
  if (floor !== null && (walks || hitFloor)) {
    const plane = floorPlaneOf(character, walker.touching, floor);
    if (leavesFloor(character, plane, outNext.x, outNext.y)) keepOnlyRun(outNext, character);
  }
  // A next step that lay along the slope would lose speed on it again in every frame.
  if (hasMetOnlyFloors && hitFloor && floor !== null) setRunAndRise(outNext, character, run, 0);
  else if (hasMetOnlyFloors && isPressed) setVec2(outNext, dx, dy);
  pop(start);
  return floor;
}

/** `dropToFloor` at the end of a step, with the sensors on the way down. */
function snapToFloor(walker: Walker, drop: f64, report: Report): Obstacle | null {
  const shape = walker.mover.shape;
  const fromX = shape.x;
  const fromY = shape.y;
  const floor = dropToFloor(walker, drop);
  if (floor === null) return null;
  const x = shape.x;
  const y = shape.y;
  setVec2(shape, fromX, fromY);
  reportSensors(report, walker.mover, x - fromX, y - fromY, 1, 1);
  setVec2(shape, x, y);
  return floor;
}

/** Steepens a step that would leave a downhill floor only to be snapped back, so that the floor sets its speed. */
function pressOntoSlope(step: Vec2, walker: Walker, floor: Obstacle): bool {
  const character = walker.character;
  const plane = floorPlaneOf(character, walker.touching, floor);
  const run = runOf(character, step.x, step.y);
  const rise = riseOf(character, step.x, step.y);
  const descent = run * runOf(character, plane.x, plane.y);
  const pressed = (-PRESSING * descent) / riseOf(character, plane.x, plane.y);
  const isSlope = isFloorNormal(character, plane.x, plane.y) && descent > SAME_SURFACE * Math.abs(run);
  if (!isSlope || rise <= pressed || descent + rise > character.snap) return false;
  setRunAndRise(step, character, run, pressed);
  return true;
}

function reportSides(report: Report, walker: Walker, floor: Obstacle | null, sides: i32, run: f64): void {
  const character = walker.character;
  const touching = walker.touching;
  if (floor !== null) reportTouch(report, floor, floorPlaneOf(character, touching, floor), 1, HitKind.Floor);
  if ((sides & Side.Ceiling) !== 0) reportLastHit(report, character, Side.Ceiling, HitKind.Ceiling);
  if ((sides & Side.Wall) !== 0) {
    reportLastHit(report, character, Side.Wall, HitKind.Wall);
    return;
  }
  updateTouching(walker);
  const aheadX = run < 0 ? -character.upY : character.upY;
  const aheadY = run < 0 ? character.upX : -character.upX;
  if (!reportWallBeside(report, character, touching, floor, aheadX, aheadY))
    reportWallBeside(report, character, touching, floor, -aheadX, -aheadY);
}

/** Frees the character. Returns the floor that it stands on, unless the step (dx, dy) jumps off that. */
function findWalkedFloor(walker: Walker, dx: f64, dy: f64, report: Report): Obstacle | null {
  const character = walker.character;
  // Under a slanted up, rounding gives a level step some rise.
  const rises = riseOf(character, dx, dy) > PARALLEL * (Math.abs(dx) + Math.abs(dy));
  let floor = floorHere(walker);
  if (freeMover(walker.mover, walker.touching, report)) floor = floorHere(walker);
  if (floor === null && !rises && character.snap + character.stepHeight > 0)
    floor = dropToFloor(walker, poseRounding(walker.mover.shape));
  if (floor === null || !rises) return floor;
  // A rising step is no jump if it only follows the floor. Off a kerb's corner, any rise is a jump.
  const plane = floorPlaneOf(character, walker.touching, floor);
  return isFloorNormal(character, plane.x, plane.y) && !leavesFloor(character, plane, dx, dy) ? floor : null;
}

/** Whether a step rises off a floor's plane. */
function leavesFloor(character: Character, plane: Vec2, dx: f64, dy: f64): bool {
  const rise = riseOf(character, dx, dy);
  return rise > 0 && dot(plane, dx, dy) > PARALLEL * rise;
}

/**
 * Stands for the length of a character's step. With nothing within this, it is in the air throughout. Slopes and nudges
 * can take it further.
 */
export function usualReachOf(character: Character, mover: Mover, length: f64): f64 {
  return lengthOf(length, max(character.snap, character.stepHeight)) + poseRounding(mover.shape);
}
