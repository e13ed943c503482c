// Rotates a mover in small steps, and shifts it off whatever each step makes it overlap.

import { max, min, signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { leverOf, thicknessOf } from "../geometry/measure";
import { dot, setVec2, translate, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, setRotation, Transform, toLocalX, toLocalY } from "../geometry/transform";
import { Limit } from "../math/limits";
import { clamp, lengthOf } from "../math/math";
import { JAM_SLOPS, SAME_SURFACE, TOUCH_SLOPS, TURN_SQUEEZES } from "../math/tolerances";
import { TURN } from "../math/trigonometry";
import { freeMover } from "../mover/free";
import { Report, reportSurface } from "../mover/report";
import { allocResponse, ResponseKind } from "../mover/response";
import { allocLeg, reportSensors, reportSensorsOfTurn } from "../mover/sensors";
import { travel } from "../mover/travel";
import { collectTouching, collectWithin } from "../obstacle/collect";
import { allocWallFilter, findMiddle, isBuried } from "../obstacle/middle";
import { Mover } from "../obstacle/mover";
import {
  allocObstacles,
  deepestObstacle,
  endOfBody,
  greatestDepth,
  ObstacleList,
  releaseObstacles,
} from "../obstacle/obstacle-list";
import { findPlanes, surfaceOf } from "../obstacle/planes";
import { allocMiddleRule, allowsPath, ShiftRules } from "../penetration/shift-rules";
import { findWayOut } from "../penetration/way-out";
import { angleOf } from "../world/columns";
import { hasPieces } from "../world/piece";
import { MovePlan, setPlan } from "./move";

/** A turn shifts a body at most this many times as far as its furthest point swings, so it never leaps. */
const SHIFT_PER_SWING: f64 = 4;
/** One step may shift by this many times its own swing, as it must where it pries the body out of a wedge. */
const SHIFT_PER_STEP_SWING: f64 = 4 * SHIFT_PER_SWING;
/** In radians. A body swings by about half its thickness in a step, within these bounds. */
const THIN_BODY_STEP: f64 = 1.0 / 64.0;
const THICK_BODY_STEP: f64 = 0.25;
/** A step that does not fit is tried again at this share, and each next one grows by the other. */
const STEP_SHRINK: f64 = 0.4;
const STEP_GROWTH: f64 = 1.25;
/** Several times what two whole turns of a thin body need. */
const MOST_TRIES: i32 = 4096;
/** A slide back toward the start may leave the surface that turned it aside, and is then taken up again. */
const MOST_RETURNS: i32 = 8;

/** What stays the same from one step of a turn to the next. Its (x, y) is the mover's middle, in the mover's frame. */
@unmanaged
class Swing extends Vec2 {
  /** What the mover touched when it began. It may stay as deep in each of those bodies. */
  initial: ObstacleList;
  /** Its `turnedFrom` is the pose before the step. */
  mover: Mover;
  touching: ObstacleList;
  rules: ShiftRules;
}

/** Works out where a turn by `change` leaves a body. `mover` has that body's shape. */
export function planTurn(out: MovePlan, mover: Mover, change: f64, report: Report): void {
  const touching = allocObstacles();
  const shape = mover.shape;
  collectTouching(touching, mover);
  if (freeMover(mover, touching, report)) collectTouching(touching, mover);
  const home = allocCopy<Vec2>(shape);
  const start = angleOf(shape.body);
  // After one whole turn, more of them shift no further.
  const arc = Math.abs(change) > 2 * TURN ? TURN + (Math.abs(change) % TURN) : Math.abs(change);
  const sign = signOf(change);
  const turned = leverOf(shape) > 0 ? swingBy(mover, touching, start, sign, arc, report) : arc;
  const angle = turned === arc ? start + change : start + sign * turned;
  setRotation(shape, angle);

  slideBackTo(home, mover);
  const share: f64 = arc > 0 ? turned / arc : 0;
  reportSensors(report, mover, 0, 0, share, share);
  reportSurfacesMet(report, mover, shape.x - home.x, shape.y - home.y, turned < arc, share);
  setPlan(out, mover, report, angle, 0, 0);
  releaseObstacles(touching);
}

/** Release it with its list, `touching`. */
function allocSwing(mover: Mover, initial: ObstacleList): Swing {
  const touching = allocObstacles();
  const swing = alloc<Swing>();
  const middle = alloc<Vec2>();
  const shape = mover.shape;
  findMiddle(middle, mover);
  setVec2(swing, toLocalX(shape, middle.x, middle.y), toLocalY(shape, middle.x, middle.y));
  swing.initial = initial;
  swing.mover = allocCopy<Mover>(mover);
  swing.mover.turnedFrom = alloc<Transform>();
  swing.touching = touching;
  const walls = allocWallFilter(mover);
  // A buried mover has no side to keep.
  if (isBuried(initial, walls, middle)) walls.includes = 0;
  swing.rules = allocMiddleRule(walls, middle);
  swing.rules.middleFrom = alloc<Vec2>();
  return swing;
}

/** Whether the mover is deeper in any body than it began, or than the slop. */
function hasSunk(touching: ObstacleList, initial: ObstacleList): bool {
  // Both lists are in order of their bodies.
  for (let i = 0, j = 0; i < touching.count; ) {
    const body = touching.items[i].fixed.body;
    let allowed = touching.slop;
    for (; j < initial.count && initial.items[j].fixed.body <= body; j++)
      if (initial.items[j].fixed.body === body) allowed = max(allowed, initial.items[j].mtv.depth);
    for (const end = endOfBody(touching, i); i < end; i++) if (touching.items[i].mtv.depth > allowed) return true;
  }
  return false;
}

/** Turns from the angle `start` by as much of `arc` as fits, and returns that. The mover touches `initial`. */
function swingBy(original: Mover, initial: ObstacleList, start: f64, sign: f64, arc: f64, report: Report): f64 {
  const swing = allocSwing(original, initial);
  const mover = swing.mover;
  const shape = mover.shape;
  const before = mover.turnedFrom as Transform;
  const lever = leverOf(shape);
  const thickness: f64 = hasPieces(shape) ? 0 : thicknessOf(shape);
  const longestStep = clamp((0.5 * thickness) / lever, THIN_BODY_STEP, THICK_BODY_STEP);
  // A longer shift could hop out of a corridor's mouth, where the body is in truth jammed.
  const longestShift: f64 = mover.mayBeFreed ? 2 * lever * longestStep : 0;

  let step = longestStep;
  let shiftLeft = SHIFT_PER_SWING * lever * arc + mover.slop;
  let turned: f64 = 0;
  for (let tries = 0; turned < arc && tries < MOST_TRIES && !failed(); tries++) {
    // Past a pinch, the steps must grow again.
    step = min(STEP_GROWTH * step, longestStep);
    const next = min(turned + step, arc);
    const swung = lever * (next - turned);
    setVec2(before, shape.x, shape.y);
    setRotation(before, start + sign * turned);
    setRotation(shape, start + sign * next);
    if (fitStep(swing, swung, min(min(shiftLeft, longestShift), SHIFT_PER_STEP_SWING * swung))) {
      const shifted = lengthOf(shape.x - before.x, shape.y - before.y);
      const leg = allocLeg(swung + shifted, turned / arc, next / arc);
      reportSensorsOfTurn(report, mover, before, leg);
      release(leg);
      report.travelled += swung + shifted;
      shiftLeft -= shifted;
      turned = next;
    } else {
      step = STEP_SHRINK * (next - turned);
      if (lever * step < TOUCH_SLOPS * mover.slop) break;
    }
  }
  releaseObstacles(swing.touching);
  return turned;
}

/**
 * Whether the mover, whose furthest point has just swung by `swung`, fits there or within `maxShift`. It is shifted.
 */
function fitStep(swing: Swing, swung: f64, maxShift: f64): bool {
  const mover = swing.mover;
  const touching = swing.touching;
  const rules = swing.rules;
  placeMiddle(rules.middleFrom, swing, mover.turnedFrom as Transform);
  placeMiddle(rules.middle, swing, mover.shape);
  collectTouching(touching, mover);
  if (!hasSunk(touching, swing.initial)) return allowsPath(rules, touching, 0, 0);

  // The body was free before this step, so a true way out of each obstacle is no deeper than the swing.
  const deepest = deepestObstacle(touching);
  rules.maxPlaneDepth = swung + TURN_SQUEEZES * max(greatestDepth(swing.initial), mover.slop);
  rules.maxPathDepth = thicknessOf(deepest.moving) + deepest.inflation;
  const shift = alloc<Vec2>();
  const fits = maxShift > 0 && findWayOut(shift, mover, touching, maxShift, rules);
  if (fits) translate(mover.shape, shift.x, shift.y);
  release(shift);
  return fits;
}

function placeMiddle(out: Vec2, local: Vec2, pose: Transform): void {
  setVec2(out, pose.x + rotateX(pose, local.x, local.y), pose.y + rotateY(pose, local.x, local.y));
}

/**
 * Slides a mover back toward where its turn began, so that it keeps only the shift that it needs at the end. A corner
 * may have swung into a wall and out again.
 */
function slideBackTo(home: Vec2, mover: Mover): void {
  const next = alloc<Vec2>();
  const response = allocResponse(ResponseKind.Slide, 0);
  const shape = mover.shape;
  for (let i = 0; i < MOST_RETURNS && (shape.x !== home.x || shape.y !== home.y); i++) {
    const x = shape.x;
    const y = shape.y;
    travel(next, mover, home.x - x, home.y - y, response, null);
    if (lengthOf(shape.x - x, shape.y - y) <= mover.slop) break;
  }
  // A slide leaves a round surface by its tangent.
  response.kind = ResponseKind.Stop;
  if (shape.x !== home.x || shape.y !== home.y) travel(next, mover, home.x - shape.x, home.y - shape.y, response, null);
  release(next);
}

/** Reports the surfaces that shifted the body, or all that it touches if it is jammed. */
function reportSurfacesMet(
  report: Report,
  mover: Mover,
  shiftX: f64,
  shiftY: f64,
  isJammed: bool,
  fraction: f64,
): void {
  const shifted = lengthOf(shiftX, shiftY);
  if (shifted === 0 && !isJammed) return;
  report.travelled = shifted;
  const obstacles = allocObstacles();
  if (collectWithin(obstacles, mover, isJammed ? JAM_SLOPS * mover.slop : mover.slop, Limit.TouchedPieces)) {
    findPlanes(obstacles);
    for (let i = 0; i < obstacles.count; i++) {
      const plane = surfaceOf(obstacles, obstacles.items[i], 0, 0);
      if (isJammed || dot(plane, shiftX, shiftY) > SAME_SURFACE * shifted)
        reportSurface(report, obstacles.items[i], plane, fraction);
    }
  }
  releaseObstacles(obstacles);
}
