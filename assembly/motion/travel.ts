// Carries a mover along a step, leg by leg. Only the mover's own shape moves, and not its body.

import { lengthOf } from "../core/math";
import { push } from "../core/stack";
import { failed } from "../core/status";
import { LEAST_LENGTH } from "../core/tolerances";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { collectAndCast } from "../penetration/collect";
import { Mover } from "../penetration/mover";
import { greatestDepth, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes, isBlocked } from "../penetration/planes";
import { keepMiddleOut, pushMiddleIfSqueezed, stepsIntoWall } from "../penetration/squeeze";
import { free } from "./free";
import { Report } from "./report";
import { Response, redirect } from "./response";
import { reportSensors } from "./sensors";

/** A step that meets more surfaces than this ends at the last. */
const MOST_LEGS: i32 = 4096;

/** Moves as far along (dx, dy) as the response allows. `outNext` gets the whole step as the surfaces redirected it. */
export function travel(outNext: Vec2, mover: Mover, dx: f64, dy: f64, response: Response, report: Report | null): void {
  followStep(outNext, mover, dx, dy, response, report, false);
}

/** `travel`, after freeing the mover from what it overlaps. */
export function freeAndTravel(
  outNext: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  response: Response,
  report: Report | null,
): void {
  followStep(outNext, mover, dx, dy, response, report, true);
}

function setUnlessTiny(out: Vec2, dx: f64, dy: f64): void {
  if (lengthOf(dx, dy) > LEAST_LENGTH) setVec2(out, dx, dy);
  else setVec2(out, 0, 0);
}

function followStep(
  next: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  response: Response,
  report: Report | null,
  frees: bool,
): void {
  const touching = pushObstacles();
  const wanted = push<Vec2>();
  setVec2(wanted, dx, dy);
  setUnlessTiny(next, dx, dy);
  let clear = collectAndCast(touching, mover, next.x, next.y);
  let middle: Vec2 | null = null;
  if (greatestDepth(touching) > mover.slop) {
    // Getting free may take it out of the reach of its list.
    mover.nearby = null;
    if (frees && free(mover, touching, report)) clear = collectAndCast(touching, mover, next.x, next.y);
    middle = pushMiddleIfSqueezed(mover, touching);
  }
  let left: f64 = 1;
  for (let leg = 0; leg < MOST_LEGS && !failed(); leg++) {
    if (middle !== null) keepMiddleOut(touching, mover, middle);
    findPlanes(touching);
    if (isBlocked(touching, next.x, next.y)) {
      redirect(next, wanted, touching, response, report, 1 - left);
      setUnlessTiny(next, next.x, next.y);
      const isSettled = (next.x === 0 && next.y === 0) || touchesAllInReach(mover, touching);
      clear = isSettled ? 1 : collectAndCast(touching, mover, next.x * left, next.y * left);
    }
    if (middle !== null && stepsIntoWall(mover, middle, next)) setVec2(next, 0, 0);
    advance(mover, next.x * left * clear, next.y * left * clear, report);
    if (middle !== null) translate(middle, next.x * left * clear, next.y * left * clear);
    if (clear === 1 || (next.x === 0 && next.y === 0)) break;
    left *= 1 - clear;
    clear = collectAndCast(touching, mover, next.x * left, next.y * left);
  }
  popObstacles(touching);
}

function touchesAllInReach(mover: Mover, touching: ObstacleList): bool {
  const nearby = mover.nearby;
  return nearby !== null && nearby.count === touching.count;
}

function advance(mover: Mover, dx: f64, dy: f64, report: Report | null): void {
  if (report !== null) {
    reportSensors(report, mover, dx, dy);
    report.travelled += lengthOf(dx, dy);
  }
  translate(mover.shape, dx, dy);
}
