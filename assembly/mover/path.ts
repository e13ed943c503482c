// A mover's way along one step, in straight legs from contact to contact. Only its own shape moves, and not its body.
// The caller says what happens at each contact, in a plain loop:
//
//   while (advanceUntilBlocked(path)) deflectPath<Response>(path, response, projectOnPlane);

import { alloc } from "../core/stack";
import { failed } from "../core/status";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { collectAndCast } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allocObstacles, greatestDepth, ObstacleList } from "../obstacle/obstacle-list";
import { findPlanes, isBlocked } from "../obstacle/planes";
import { allocMiddleIfSqueezed, keepMiddleOut, stepsIntoWall } from "../penetration/squeeze";
import { freeMover } from "./free";
import { Report } from "./report";
import { Projection, Response, redirect } from "./response";
import { reportSensors } from "./sensors";

/** A step that meets more surfaces than this ends at the last. */
const MOST_LEGS: i32 = 4096;
/** In place of a time of impact. The cast can wait, since most steps of a character are redirected at once. */
const NOT_CAST: f64 = -1;

@unmanaged
export class Path {
  /** The share of the step that is still to go, and the share of that which the next leg can take. */
  left: f64;
  clear: f64;
  /** The whole step: as it was asked for, and as the surfaces have redirected it. */
  wanted: Vec2;
  step: Vec2;
  mover: Mover;
  /** What the mover touches where it now is. */
  touching: ObstacleList;
  report: Report | null;
  /** The middle of a squeezed mover, which must stay out of the walls. */
  middle: Vec2 | null;
  legsLeft: i32;
  /** Whether `touching` has its planes. */
  hasPlanes: bool;
}

/**
 * A path along (dx, dy), whose `step` is `outStep`. With `frees`, it starts by freeing the mover from what it overlaps.
 * Release it with its list, `touching`.
 */
export function allocPath(outStep: Vec2, mover: Mover, dx: f64, dy: f64, report: Report | null, frees: bool): Path {
  const path = allocUncastPath(outStep, mover, allocObstacles(), dx, dy, report);
  castAhead(path);
  if (greatestDepth(path.touching) > mover.slop) beginInOverlap(path, frees);
  return path;
}

/** `allocPath` for a mover whose `touching` is listed already, with its planes. That list is out of date afterwards. */
export function allocPathFrom(outStep: Vec2, mover: Mover, touching: ObstacleList, step: Vec2, report: Report): Path {
  const path = allocUncastPath(outStep, mover, touching, step.x, step.y, report);
  if (greatestDepth(touching) > mover.slop) beginInOverlap(path, false);
  else path.hasPlanes = true;
  return path;
}

function allocUncastPath(
  outStep: Vec2,
  mover: Mover,
  touching: ObstacleList,
  dx: f64,
  dy: f64,
  report: Report | null,
): Path {
  const path = alloc<Path>();
  path.left = 1;
  path.clear = NOT_CAST;
  path.wanted = alloc<Vec2>();
  path.step = outStep;
  path.mover = mover;
  path.touching = touching;
  path.report = report;
  path.middle = null;
  path.legsLeft = MOST_LEGS;
  path.hasPlanes = false;
  setVec2(path.wanted, dx, dy);
  setUnlessTiny(outStep, dx, dy);
  return path;
}

function setUnlessTiny(out: Vec2, dx: f64, dy: f64): void {
  if (lengthOf(dx, dy) > LEAST_LENGTH) setVec2(out, dx, dy);
  else setVec2(out, 0, 0);
}

function beginInOverlap(path: Path, frees: bool): void {
  const mover = path.mover;
  if (frees && freeMover(mover, path.touching, path.report)) castAhead(path);
  path.middle = allocMiddleIfSqueezed(mover, path.touching);
}

function castAhead(path: Path): void {
  path.clear = collectAndCast(path.touching, path.mover, path.step.x * path.left, path.step.y * path.left);
  path.hasPlanes = false;
}

/**
 * Takes legs until a touched obstacle blocks the step. `deflectPath` or `retryPath` must follow. False once the path
 * has ended.
 */
export function advanceUntilBlocked(path: Path): bool {
  const touching = path.touching;
  const middle = path.middle;
  while (path.legsLeft > 0 && !failed()) {
    path.legsLeft--;
    if (middle !== null) keepMiddleOut(touching, path.mover, middle);
    if (!path.hasPlanes) findPlanes(touching);
    if (isBlocked(touching, path.step.x, path.step.y)) return true;
    if (path.clear === NOT_CAST) path.clear = collectAndCast(touching, path.mover, path.step.x, path.step.y);
    takeLeg(path);
  }
  return false;
}

/** Lets the obstacles that block a path redirect its step, and takes the leg that follows. */
export function deflectPath<T extends Response>(path: Path, response: T, project: Projection<T>): void {
  const step = path.step;
  const left = path.left;
  redirect<T>(step, path.wanted, path.touching, response, project, path.report, 1 - left);
  setUnlessTiny(step, step.x, step.y);
  path.clear =
    step.x === 0 && step.y === 0 ? 1 : collectAndCast(path.touching, path.mover, step.x * left, step.y * left);
  takeLeg(path);
}

/** Takes up the step that was asked for again, once the mover or what blocked it has been moved aside. */
export function retryPath(path: Path): void {
  setVec2(path.step, path.wanted.x, path.wanted.y);
  castAhead(path);
}

/** Ends a path whose mover has been taken all the way, by a whole step of `step`. */
export function endPath(path: Path, step: Vec2): void {
  setVec2(path.step, step.x, step.y);
  path.legsLeft = 0;
}

/** Goes as far as is clear. */
function takeLeg(path: Path): void {
  const step = path.step;
  const middle = path.middle;
  const left = path.left;
  const clear = path.clear;
  if (middle !== null && stepsIntoWall(path.mover, middle, step)) setVec2(step, 0, 0);
  shiftMover(path, step.x * left * clear, step.y * left * clear, 1 - left * (1 - clear));
  if (clear === 1 || (step.x === 0 && step.y === 0)) {
    path.legsLeft = 0;
  } else {
    path.left = left * (1 - clear);
    castAhead(path);
  }
}

/** Moves the mover by (dx, dy), which must be clear. The share `done` of the step then lies behind it. */
export function shiftMover(path: Path, dx: f64, dy: f64, done: f64): void {
  const report = path.report;
  const middle = path.middle;
  if (report !== null) {
    reportSensors(report, path.mover, dx, dy, 1 - path.left, done);
    report.travelled += lengthOf(dx, dy);
  }
  translate(path.mover.shape, dx, dy);
  if (middle !== null) translate(middle, dx, dy);
}
