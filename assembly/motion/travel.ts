// Carries a mover along a step, leg by leg. Only the mover's own shape moves, and not its body.

import { lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { LEAST_LENGTH } from "../core/tolerances";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { castAgain, collectAndCast } from "../penetration/collect";
import { Mover } from "../penetration/mover";
import { greatestDepth, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes, isBlocked } from "../penetration/planes";
import { keepMiddleOut, pushMiddleIfSqueezed, stepsIntoWall } from "../penetration/squeeze";
import { findCornerNudge } from "./corner-nudge";
import { free } from "./free";
import { Report } from "./report";
import { Response, redirect } from "./response";
import { reportSensors } from "./sensors";
import { makeRoom } from "./shove";
import { Character } from "./up";

/** A step that meets more surfaces than this ends at the last. */
const MOST_LEGS: i32 = 4096;
/** In place of a time of impact. The cast can wait, since most steps of a character are redirected at once. */
const NOT_CAST: f64 = -1;

/** Moves as far along (dx, dy) as the response allows. `outNext` gets the whole step as the surfaces redirected it. */
export function travel(outNext: Vec2, mover: Mover, dx: f64, dy: f64, response: Response, report: Report | null): void {
  const touching = pushObstacles();
  followStep(outNext, mover, touching, dx, dy, response, report, Start.Unseen);
  popObstacles(touching);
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
  const touching = pushObstacles();
  followStep(outNext, mover, touching, dx, dy, response, report, Start.ToBeFreed);
  popObstacles(touching);
}

/** `travel`, where `touching` has what the mover touches already, with its planes. It is out of date afterwards. */
export function travelOn(
  outNext: Vec2,
  mover: Mover,
  touching: ObstacleList,
  step: Vec2,
  response: Response,
  report: Report | null,
): void {
  followStep(outNext, mover, touching, step.x, step.y, response, report, Start.Listed);
}

/** What is to be done about the place where a step starts. */
const enum Start {
  Unseen,
  ToBeFreed,
  Listed,
}

function setUnlessTiny(out: Vec2, dx: f64, dy: f64): void {
  if (lengthOf(dx, dy) > LEAST_LENGTH) setVec2(out, dx, dy);
  else setVec2(out, 0, 0);
}

function followStep(
  next: Vec2,
  mover: Mover,
  touching: ObstacleList,
  dx: f64,
  dy: f64,
  response: Response,
  report: Report | null,
  start: Start,
): void {
  const wanted = push<Vec2>();
  setVec2(wanted, dx, dy);
  setUnlessTiny(next, dx, dy);
  let clear = start === Start.Listed ? NOT_CAST : collectAndCast(touching, mover, next.x, next.y);
  let middle: Vec2 | null = null;
  const startsInOverlap = greatestDepth(touching) > mover.slop;
  if (startsInOverlap) {
    // Getting free may take it out of the reach of its list.
    mover.nearby = null;
    if (start === Start.ToBeFreed && free(mover, touching, report))
      clear = collectAndCast(touching, mover, next.x, next.y);
    middle = pushMiddleIfSqueezed(mover, touching);
  }
  let left: f64 = 1;
  const character = response.character;
  let mayNudge: bool = character !== null && character.cornerNudge > 0 && middle === null;
  for (let leg = 0; leg < MOST_LEGS && !failed(); leg++) {
    if (middle !== null) keepMiddleOut(touching, mover, middle);
    if (clear !== NOT_CAST || startsInOverlap) findPlanes(touching);
    if (isBlocked(touching, next.x, next.y)) {
      const hasPushed = response.pushes !== null && makeRoom(mover, touching, wanted, left, response);
      if (hasPushed || (mayNudge && nudge(mover, character as Character, touching, wanted, report, 1 - left))) {
        mayNudge = mayNudge && hasPushed;
        setVec2(next, wanted.x, wanted.y);
        clear = collectAndCast(touching, mover, next.x * left, next.y * left);
        continue;
      }
      redirect(next, wanted, touching, response, report, 1 - left);
      setUnlessTiny(next, next.x, next.y);
      clear = next.x === 0 && next.y === 0 ? 1 : castAgain(touching, mover, next.x * left, next.y * left);
    } else if (clear === NOT_CAST) {
      clear = castAgain(touching, mover, next.x, next.y);
    }
    if (middle !== null && stepsIntoWall(mover, middle, next)) setVec2(next, 0, 0);
    advance(mover, next.x * left * clear, next.y * left * clear, report, 1 - left, 1 - left * (1 - clear));
    if (middle !== null) translate(middle, next.x * left * clear, next.y * left * clear);
    if (clear === 1 || (next.x === 0 && next.y === 0)) break;
    left *= 1 - clear;
    clear = collectAndCast(touching, mover, next.x * left, next.y * left);
  }
  pop(wanted);
}

/** False if the mover stays where it is. It takes none of the step, of which `share` lies behind. */
function nudge(
  mover: Mover,
  character: Character,
  touching: ObstacleList,
  step: Vec2,
  report: Report | null,
  share: f64,
): bool {
  const shift = push<Vec2>();
  const found = findCornerNudge(shift, character, mover, touching, step);
  if (found) advance(mover, shift.x, shift.y, report, share, share);
  pop(shift);
  return found;
}

/** `from` and `to` are as for `reportSensors`. */
function advance(mover: Mover, dx: f64, dy: f64, report: Report | null, from: f64, to: f64): void {
  if (report !== null) {
    reportSensors(report, mover, dx, dy, from, to);
    report.travelled += lengthOf(dx, dy);
  }
  translate(mover.shape, dx, dy);
}
