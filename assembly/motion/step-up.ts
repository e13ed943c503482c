// Takes a character over a kerb that has stopped it.

import { max } from "../core/arithmetic";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { TOUCH_SLOPS } from "../core/tolerances";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { Obstacle } from "../penetration/obstacle";
import { popObstacles } from "../penetration/obstacle-list";
import { floorPlaneOf, touchesWithinSteps } from "./ground";
import { pushPath } from "./path";
import { keepOnlySensors, Report } from "./report";
import { reportSensors } from "./sensors";
import { keepOnlyRun, setRunAndRise } from "./up";
import { dropToFloor, followAsCharacter, riseSince, runSince, travelUpright, Walker } from "./walker";

/** A stride that ends too high, on a ramp or a further stair, is tried again at half the length. */
const MOST_STRIDES: i32 = 6;

/** Goes up, along and down from `start`. Returns the floor that it ends on. */
function stride(outNext: Vec2, walker: Walker, start: Vec2, run: f64, report: Report | null): Obstacle | null {
  setVec2(walker.mover.shape, start.x, start.y);
  travelUpright(walker, walker.character.stepHeight);
  setRunAndRise(outNext, walker.character, run, 0);
  const path = pushPath(outNext, walker.mover, outNext.x, outNext.y, report, false);
  // A stride is only tried, and what it pushed could not be taken back.
  followAsCharacter(path, walker.character, null);
  popObstacles(path.touching);
  keepOnlyRun(outNext, walker.character);
  return dropToFloor(walker, riseSince(walker, start));
}

/** If the move from `start` fell short of `run`, and a stride over a kerb gets further, takes that instead. */
export function stepUp(next: Vec2, walker: Walker, start: Vec2, run: f64, report: Report): void {
  const slop = walker.mover.slop;
  const sign: f64 = run < 0 ? -1 : 1;
  const progress = sign * runSince(walker, start);
  if (progress >= sign * run - slop) return;
  const end = pushCopy<Vec2>(walker.mover.shape);
  const ignored = push<Vec2>();
  let fits: bool = false;
  let tried = run;
  for (let tries = 0; tries < MOST_STRIDES; tries++, tried = 0.5 * (tried + sign * progress)) {
    const floor = stride(ignored, walker, start, tried, null);
    if (sign * runSince(walker, start) <= progress + TOUCH_SLOPS * slop) break;
    fits = floor !== null && isWithinStepHeight(walker, start, floor);
    if (!fits) continue;
    const climb = pushCopy<Report>(report);
    keepOnlySensors(report);
    // The stride passes higher than the character does, so it tells only of surfaces.
    report.isDetailed = false;
    stride(next, walker, start, tried, report);
    report.isDetailed = climb.isDetailed;
    reportSensorsOfClimb(climb, walker, end, max(progress / (sign * run), 0));
    if (tries > 0) setRunAndRise(next, walker.character, run, 0);
    break;
  }
  if (!fits) setVec2(walker.mover.shape, end.x, end.y);
  pop(end);
}

/** The character has gone up a kerb from its `foot`, where `share` of the step lay behind, and on to where it is. */
function reportSensorsOfClimb(report: Report, walker: Walker, foot: Vec2, share: f64): void {
  const shape = walker.mover.shape;
  const end = pushCopy<Vec2>(shape);
  const lift = push<Vec2>();
  const rise = max(riseSince(walker, foot), 0);
  setRunAndRise(lift, walker.character, 0, rise);
  setVec2(shape, foot.x, foot.y);
  reportSensors(report, walker.mover, lift.x, lift.y, share, share);
  translate(shape, lift.x, lift.y);
  report.travelled += rise;
  reportSensors(report, walker.mover, end.x - shape.x, end.y - shape.y, share, 1);
  setVec2(shape, end.x, end.y);
  pop(end);
}

/** A round foot that is lifted by the step's height can reach a corner higher than that. */
function isWithinStepHeight(walker: Walker, start: Vec2, floor: Obstacle): bool {
  const plane = floorPlaneOf(walker.character, walker.touching, floor);
  return touchesWithinSteps(walker.character, walker.touching, floor, plane, riseSince(walker, start));
}
