// Takes a character over a kerb that has stopped it.

import { max, signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { TOUCH_SLOPS } from "../math/tolerances";
import { allocPath } from "../mover/path";
import { keepOnlySensors, Report } from "../mover/report";
import { reportSensors } from "../mover/sensors";
import { Obstacle } from "../obstacle/obstacle";
import { releaseObstacles } from "../obstacle/obstacle-list";
import { markPlaces } from "../pushing/displaced";
import { undoPushes } from "../pushing/pusher";
import { keepOnlyRun, setRunAndRise } from "./character";
import { Controller, dropToFloor, followAsCharacter, riseSince, runSince, travelUpright } from "./controller";
import { floorPlaneOf, touchesWithinSteps } from "./ground";

/** A stride that ends too high, on a ramp or a further stair, is tried again at half the length. */
const MOST_STRIDES: i32 = 6;

/** Goes up, along and down from `start`. Returns the floor that it ends on. */
function stride(outNext: Vec2, controller: Controller, start: Vec2, run: f64, report: Report | null): Obstacle | null {
  setVec2(controller.mover.shape, start.x, start.y);
  travelUpright(controller, controller.character.stepHeight);
  setRunAndRise(outNext, controller.character, run, 0);
  const path = allocPath(outNext, controller.mover, outNext.x, outNext.y, report, false);
  followAsCharacter(path, controller.character, controller.pushing);
  releaseObstacles(path.touching);
  keepOnlyRun(outNext, controller.character);
  return dropToFloor(controller, riseSince(controller, start));
}

/** If the move from `start` fell short of `run`, and a stride over a kerb gets further, takes that instead. */
export function stepUp(next: Vec2, controller: Controller, start: Vec2, run: f64, report: Report): void {
  const slop = controller.mover.slop;
  const sign = signOf(run);
  const progress = sign * runSince(controller, start);
  if (progress >= sign * run - slop) return;
  const end = allocCopy<Vec2>(controller.mover.shape);
  const ignored = alloc<Vec2>();
  const pushing = controller.pushing;
  let fits: bool = false;
  let tried = run;
  if (pushing !== null) markPlaces(pushing.bodies);
  for (let tries = 0; tries < MOST_STRIDES; tries++, tried = 0.5 * (tried + sign * progress)) {
    const floor = stride(ignored, controller, start, tried, null);
    const getsFurther = sign * runSince(controller, start) > progress + TOUCH_SLOPS * slop;
    fits = getsFurther && floor !== null && isWithinStepHeight(controller, start, floor);
    if (pushing !== null) undoPushes(pushing);
    if (!getsFurther) break;
    if (!fits) continue;
    const climb = allocCopy<Report>(report);
    keepOnlySensors(report);
    // The stride passes higher than the character does, so it tells only of surfaces.
    report.isDetailed = false;
    stride(next, controller, start, tried, report);
    report.isDetailed = climb.isDetailed;
    reportSensorsOfClimb(climb, controller, end, max(progress / (sign * run), 0));
    if (tries > 0) setRunAndRise(next, controller.character, run, 0);
    break;
  }
  if (!fits) setVec2(controller.mover.shape, end.x, end.y);
  release(end);
}

/**
 * Reports the sensors on a character's way up a kerb from its `foot`, where `share` of the step lay behind, and on to
 * where it is.
 */
function reportSensorsOfClimb(report: Report, controller: Controller, foot: Vec2, share: f64): void {
  const shape = controller.mover.shape;
  const end = allocCopy<Vec2>(shape);
  const lift = alloc<Vec2>();
  const rise = max(riseSince(controller, foot), 0);
  setRunAndRise(lift, controller.character, 0, rise);
  setVec2(shape, foot.x, foot.y);
  reportSensors(report, controller.mover, lift.x, lift.y, share, share);
  translate(shape, lift.x, lift.y);
  report.travelled += rise;
  reportSensors(report, controller.mover, end.x - shape.x, end.y - shape.y, share, 1);
  setVec2(shape, end.x, end.y);
  release(end);
}

/**
 * Whether the floor that a stride ended on is low enough. A round foot that is lifted by the step's height can reach a
 * corner higher than that.
 */
function isWithinStepHeight(controller: Controller, start: Vec2, floor: Obstacle): bool {
  const plane = floorPlaneOf(controller.character, controller.touching, floor);
  return touchesWithinSteps(controller.character, controller.touching, floor, plane, riseSince(controller, start));
}
