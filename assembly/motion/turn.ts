// Rotates a mover in small steps, and pushes it off whatever each step makes it overlap.

import { max, min } from "../core/arithmetic";
import { Limit } from "../core/limits";
import { clamp, lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { pushCopy } from "../core/structs";
import { JAM_SLOPS, SAME_SURFACE, TOUCH_SLOPS, TURN_SQUEEZES } from "../core/tolerances";
import { TURN } from "../core/trigonometry";
import { leverOf, thicknessOf } from "../geometry/measure";
import { dot, translate, Vec2 } from "../geometry/primitives";
import { setRotation, Transform } from "../geometry/transform";
import { collectTouching, collectWithin } from "../penetration/collect";
import { depenetrate, findNearbyWayOut } from "../penetration/depenetrate";
import { Mover } from "../penetration/mover";
import { greatestDepth, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes, surfaceOf } from "../penetration/planes";
import { angleOf } from "../world/columns";
import { hasPieces } from "../world/piece";
import { MovePlan, setPlan } from "./move";
import { Report, reportSensors, reportSurface } from "./report";
import { pushResponse, ResponseKind } from "./response";
import { freeAndTravel } from "./travel";

/** A turn pushes a body at most this many times as far as its furthest point swings, so it never leaps. */
const PUSH_PER_SWING: f64 = 4;
/** One step may push by this many times its own swing, as it must where it pries the body out of a wedge. */
const PUSH_PER_STEP_SWING: f64 = 4 * PUSH_PER_SWING;
/** In radians. A body swings by about half its thickness in a step, within these bounds. */
const THIN_BODY_STEP: f64 = 1.0 / 64.0;
const THICK_BODY_STEP: f64 = 0.25;
/** A step that does not fit is tried again at this share, and each next one grows by the other. */
const STEP_SHRINK: f64 = 0.4;
const STEP_GROWTH: f64 = 1.25;
/** Several times what two whole turns of a thin body need. */
const MOST_TRIES: i32 = 4096;

/** Works out where a turn by `change` leaves a body. `mover` has that body's shape. */
export function planTurn(out: MovePlan, mover: Mover, change: f64, report: Report): void {
  const touching = pushObstacles();
  const shape = mover.shape;
  collectTouching(touching, mover);
  if (depenetrate(mover, touching)) collectTouching(touching, mover);
  const x = shape.x;
  const y = shape.y;
  const start = angleOf(shape.body);
  // After one whole turn, more of them push no further.
  const arc = Math.abs(change) > 2 * TURN ? TURN + (Math.abs(change) % TURN) : Math.abs(change);
  const sign: f64 = change < 0 ? -1 : 1;
  const turned = swing(mover, touching, start, sign, arc);
  const angle = turned === arc ? start + change : start + sign * turned;
  setRotation(shape, angle);

  // A corner may have swung past a wall and back. The body keeps only the push that it needs at the end.
  if (shape.x !== x || shape.y !== y)
    freeAndTravel(push<Vec2>(), mover, x - shape.x, y - shape.y, pushResponse(ResponseKind.Slide, 0), null);
  reportPushers(report, mover, shape.x - x, shape.y - y, turned < arc, arc > 0 ? turned / arc : 0);
  reportSensors(report, mover, 0, 0);
  setPlan(out, shape, angle, 0, 0);
  popObstacles(touching);
}

/** Turns from the angle `start` by as much of `arc` as fits, and returns that. `touching` is refilled on the way. */
function swing(mover: Mover, touching: ObstacleList, start: f64, sign: f64, arc: f64): f64 {
  const shape = mover.shape;
  const lever = leverOf(shape);
  if (lever === 0) return arc;
  const squeeze = max(greatestDepth(touching), mover.slop);
  const thickness: f64 = hasPieces(shape) ? 0 : thicknessOf(shape);
  const longestStep = clamp((0.5 * thickness) / lever, THIN_BODY_STEP, THICK_BODY_STEP);
  // A longer push could hop out of a corridor's mouth, where the body is in truth jammed.
  const longestPush = 2 * lever * longestStep;
  const shift = push<Vec2>();
  const before = push<Transform>();
  const turning = pushCopy<Mover>(mover);
  turning.turnedFrom = before;

  let step = longestStep;
  let pushLeft = PUSH_PER_SWING * lever * arc + mover.slop;
  let turned: f64 = 0;
  for (let tries = 0; turned < arc && tries < MOST_TRIES && !failed(); tries++) {
    // Past a pinch, the steps must grow again.
    step = min(STEP_GROWTH * step, longestStep);
    const next = min(turned + step, arc);
    const swung = lever * (next - turned);
    const maxPush = min(min(pushLeft, longestPush), PUSH_PER_STEP_SWING * swung);
    setRotation(before, start + sign * turned);
    setRotation(shape, start + sign * next);
    collectTouching(touching, turning);
    // The body was free before this step, so a true way out of each obstacle is no deeper than the swing.
    if (greatestDepth(touching) <= squeeze) {
      turned = next;
    } else if (findNearbyWayOut(shift, turning, touching, maxPush, swung + TURN_SQUEEZES * squeeze)) {
      translate(shape, shift.x, shift.y);
      pushLeft -= lengthOf(shift.x, shift.y);
      turned = next;
    } else {
      step = STEP_SHRINK * (next - turned);
      if (lever * step < TOUCH_SLOPS * mover.slop) break;
    }
  }
  pop(shift);
  return turned;
}

/** Reports the surfaces that pushed the body, or all that it touches if it is jammed. */
function reportPushers(report: Report, mover: Mover, pushX: f64, pushY: f64, isJammed: bool, fraction: f64): void {
  const pushed = lengthOf(pushX, pushY);
  if (pushed === 0 && !isJammed) return;
  report.travelled = pushed;
  const nearby = pushObstacles();
  if (collectWithin(nearby, mover, isJammed ? JAM_SLOPS * mover.slop : mover.slop, Limit.TouchedPieces)) {
    findPlanes(nearby);
    for (let i = 0; i < nearby.count; i++) {
      const plane = surfaceOf(nearby, nearby.items[i], 0, 0);
      if (isJammed || dot(plane, pushX, pushY) > SAME_SURFACE * pushed)
        reportSurface(report, nearby.items[i], plane, fraction);
    }
  }
  popObstacles(nearby);
}
