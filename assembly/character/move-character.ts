// The character controller: a move that steps up kerbs, keeps to the ground, and reports the floor.
// Whether the character was on the floor is read from where it starts.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { poseRounding } from "../geometry/measure";
import { setVec2, Vec2 } from "../geometry/primitives";
import { SAME_SURFACE } from "../math/tolerances";
import { freeMover } from "../mover/free";
import { allocPath, allocPathFrom } from "../mover/path";
import { Report, reportTouch } from "../mover/report";
import { ResponseKind } from "../mover/response";
import { reportSensors } from "../mover/sensors";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { releaseObstacles } from "../obstacle/obstacle-list";
import { Pushing } from "../pushing/pushing";
import { HitKind } from "../query/hit";
import {
  Character,
  isFloorNormal,
  isRisingStep,
  keepOnlyRun,
  leavesFloor,
  riseOf,
  runOf,
  Side,
  setRunAndRise,
} from "./character";
import {
  allocController,
  Controller,
  dropToFloor,
  floorHere,
  followAsCharacter,
  riseSince,
  updateTouching,
} from "./controller";
import { findFloorStoodOn } from "./floor";
import { floorPlaneOf } from "./ground";
import { reportLastHit, reportWallBeside, sidesHit } from "./sides";
import { stepUp } from "./step-up";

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
  pushing: Pushing | null,
  report: Report,
): i32 {
  const controller = allocController(mover, character, pushing);

  const startFloor = findStartFloor(controller, dx, dy, report);
  let floor: Obstacle | null = null;
  if (character.kind === ResponseKind.Slide) {
    floor = slideCharacter(outNext, controller, startFloor, dx, dy, report);
  } else {
    const path = allocPath(outNext, mover, dx, dy, report, false);
    followAsCharacter(path, character, pushing);
    releaseObstacles(path.touching);
    floor = floorHere(controller);
  }
  const sides = (sidesHit(character, report) & ~Side.Floor) | (floor !== null ? Side.Floor : 0);
  if (floor !== null) floor = reportFloor(report, controller);
  if (report.isDetailed) reportSides(report, controller, floor, sides, runOf(character, dx, dy));
  releaseObstacles(controller.touching);
  return sides;
}

/**
 * Adds what `moveCharacter` would to a report, for a mover that has come to its end in another way. If the report has
 * its floor already, that stands.
 */
export function reportSidesOfMover(report: Report, mover: Mover, character: Character, sides: i32, run: f64): void {
  const controller = allocController(mover, character, null);
  const touching = controller.touching;
  let floor = floorHere(controller);
  if (report.floorBody < 0 && floor !== null) floor = reportFloor(report, controller);
  for (let i = 0; i < touching.count && floor !== null && floor.fixed.part !== report.floorPart; i++) {
    const fixed = touching.items[i].fixed;
    if (fixed.body === report.floorBody && fixed.part === report.floorPart) floor = touching.items[i];
  }
  if (report.isDetailed) reportSides(report, controller, floor, sides, run);
  releaseObstacles(touching);
}

/** For a controller that has just found a floor. Returns the one that it stands on. */
function reportFloor(report: Report, controller: Controller): Obstacle {
  const floor = findFloorStoodOn(controller.character, controller.touching, controller.mover, -1) as Obstacle;
  report.floorBody = floor.fixed.body;
  report.floorPart = floor.fixed.part;
  return floor;
}

/** The move of a character that slides, from the floor that it walks on, if any. Returns the floor that it ends on. */
function slideCharacter(
  outNext: Vec2,
  controller: Controller,
  startFloor: Obstacle | null,
  dx: f64,
  dy: f64,
  report: Report,
): Obstacle | null {
  const character = controller.character;
  const isOnFloor = startFloor !== null;
  const run = runOf(character, dx, dy);
  const start = allocCopy<Vec2>(controller.mover.shape);
  const step = alloc<Vec2>();
  setVec2(step, dx, dy);
  const isPressed = isOnFloor && character.hasConstantSpeed && pressOntoSlope(step, controller, startFloor as Obstacle);
  updateTouching(controller);
  followAsCharacter(
    allocPathFrom(outNext, controller.mover, controller.touching, step, report),
    character,
    controller.pushing,
  );
  // At a constant speed, a slope leaves it short of its run, which must not be taken for a kerb.
  const hasMetOnlyFloors = character.hasConstantSpeed && (sidesHit(character, report) & ~Side.Floor) === 0;
  if (isOnFloor && character.stepHeight > 0 && !hasMetOnlyFloors) stepUp(outNext, controller, start, run, report);

  let floor = floorHere(controller);
  const hitFloor = (sidesHit(character, report) & Side.Floor) !== 0;
  if (floor === null) {
    // Leaving a crest along its tangent, the body gives back the height that the floor gave it.
    const lift = hitFloor ? riseSince(controller, start) - riseOf(character, dx, dy) : 0;
    const drop = max(lift, 0) + (isOnFloor ? character.snap : 0);
    if (drop > 0) floor = snapToFloor(controller, drop, report);
    if (floor !== null) keepOnlyRun(outNext, character);
  }
  // The same goes for a step that ends right on the crest. Its rise would be taken for a jump off the level beyond.
  if (floor !== null && (isOnFloor || hitFloor)) {
    const plane = floorPlaneOf(character, controller.touching, floor);
    if (leavesFloor(character, plane, outNext.x, outNext.y)) keepOnlyRun(outNext, character);
  }
  // A next step that lay along the slope would lose speed on it again in every frame.
  if (hasMetOnlyFloors && hitFloor && floor !== null) setRunAndRise(outNext, character, run, 0);
  else if (hasMetOnlyFloors && isPressed) setVec2(outNext, dx, dy);
  release(start);
  return floor;
}

/** `dropToFloor` at the end of a step, with the sensors on the way down. */
function snapToFloor(controller: Controller, drop: f64, report: Report): Obstacle | null {
  const shape = controller.mover.shape;
  const fromX = shape.x;
  const fromY = shape.y;
  const floor = dropToFloor(controller, drop);
  if (floor === null) return null;
  const x = shape.x;
  const y = shape.y;
  setVec2(shape, fromX, fromY);
  reportSensors(report, controller.mover, x - fromX, y - fromY, 1, 1);
  setVec2(shape, x, y);
  return floor;
}

/** Steepens a step that would leave a downhill floor only to be snapped back, so that the floor sets its speed. */
function pressOntoSlope(step: Vec2, controller: Controller, floor: Obstacle): bool {
  const character = controller.character;
  const plane = floorPlaneOf(character, controller.touching, floor);
  const run = runOf(character, step.x, step.y);
  const rise = riseOf(character, step.x, step.y);
  const descent = run * runOf(character, plane.x, plane.y);
  const pressed = (-PRESSING * descent) / riseOf(character, plane.x, plane.y);
  const isSlope = isFloorNormal(character, plane.x, plane.y) && descent > SAME_SURFACE * Math.abs(run);
  if (!isSlope || rise <= pressed || descent + rise > character.snap) return false;
  setRunAndRise(step, character, run, pressed);
  return true;
}

function reportSides(report: Report, controller: Controller, floor: Obstacle | null, sides: i32, run: f64): void {
  const character = controller.character;
  const touching = controller.touching;
  if (floor !== null) reportTouch(report, floor, floorPlaneOf(character, touching, floor), 1, HitKind.Floor);
  if ((sides & Side.Ceiling) !== 0) reportLastHit(report, character, Side.Ceiling, HitKind.Ceiling);
  if ((sides & Side.Wall) !== 0) {
    reportLastHit(report, character, Side.Wall, HitKind.Wall);
    return;
  }
  updateTouching(controller);
  const aheadX = run < 0 ? -character.upY : character.upY;
  const aheadY = run < 0 ? character.upX : -character.upX;
  if (!reportWallBeside(report, character, touching, floor, aheadX, aheadY))
    reportWallBeside(report, character, touching, floor, -aheadX, -aheadY);
}

/** Frees the character. Returns the floor that it stands on, unless the step (dx, dy) jumps off that. */
function findStartFloor(controller: Controller, dx: f64, dy: f64, report: Report): Obstacle | null {
  const character = controller.character;
  const rises = isRisingStep(character, dx, dy);
  let floor = floorHere(controller);
  if (freeMover(controller.mover, controller.touching, report)) floor = floorHere(controller);
  if (floor === null && !rises && character.snap + character.stepHeight > 0)
    floor = dropToFloor(controller, poseRounding(controller.mover.shape));
  if (floor === null || !rises) return floor;
  // A rising step is no jump if it only follows the floor. Off a kerb's corner, any rise is a jump.
  const plane = floorPlaneOf(character, controller.touching, floor);
  return isFloorNormal(character, plane.x, plane.y) && !leavesFloor(character, plane, dx, dy) ? floor : null;
}
