// Works out where a body's move ends. The body stays where it is until the caller commits that.

import { Character, runOf } from "../character/character";
import { moveCharacter } from "../character/move-character";
import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failBecauseOf, Status } from "../core/status";
import { setVec2, Vec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { lengthOf, withoutNegativeZero } from "../math/math";
import { SAME_SURFACE } from "../math/tolerances";
import { isSqueezed } from "../mover/free";
import { Report } from "../mover/report";
import { freeAndTravel } from "../mover/travel";
import { allocMover, Mover } from "../obstacle/mover";
import { travelPushing } from "../pushing/pusher";
import { MOST_SLIDE, Pushing } from "../pushing/pushing";
import { BodyFilter } from "../search/filter";
import { angleOf } from "../world/columns";
import { Footing, readFooting, setCrusher, setFloor, writeFooting } from "../world/footings";
import { allocWholeBody } from "../world/piece";
import { setPosition } from "../world/poses";
import { world } from "../world/world";

/**
 * A slope lengthens a character's step. The closed form follows it, and what it pushes goes, this many times as far.
 */
export const CHARACTER_REACH: f64 = 1.5;

/** The options of a move. */
@unmanaged
export class MoveSettings extends Character {
  /** If not, it is only a `Response`. */
  isCharacter: bool;
  /** Whether the body is first freed from what it overlaps. */
  frees: bool;
  /** Whether it passes through one-way pieces. */
  dropsThrough: bool;
}

/** The pose that a body is to have, and the whole step as the surfaces redirected it. */
@unmanaged
export class MovePlan extends Vec2 {
  angle: f64;
  nextDx: f64;
  nextDy: f64;
  /** Whether it still overlaps something solid. Only known with a detailed report. */
  isSqueezed: bool;
  /** What `moveCharacter` returned, or 0. */
  sides: i32;
  /** What a character ends on, or -1. */
  floorBody: i32;
  floorPart: i32;
}

export function setPlan(out: MovePlan, mover: Mover, report: Report, angle: f64, nextDx: f64, nextDy: f64): void {
  const shape = mover.shape;
  out.isSqueezed = report.startedInOverlap && isSqueezed(mover);
  if (!isWithinLimit(shape.x) || !isWithinLimit(shape.y)) failBecauseOf(Status.OutOfBounds, shape.body);
  setVec2(out, shape.x, shape.y);
  out.angle = angle;
  out.sides = 0;
  out.nextDx = withoutNegativeZero(nextDx);
  out.nextDy = withoutNegativeZero(nextDy);
}

/** The mover of a body that is about to go as far as `length`. */
export function allocBodyMover(id: i32, filter: BodyFilter, length: f64, settings: MoveSettings): Mover {
  const mover = allocMover(allocWholeBody(id), filter, length);
  mover.mayBeFreed = settings.frees;
  mover.passesOneWays = settings.dropsThrough;
  return mover;
}

/**
 * How far a step (dx, dy) may take the bodies that it pushes. A character's foot on a corner must not shoot one away.
 */
export function boundOfPushes(dx: f64, dy: f64, settings: MoveSettings): f64 {
  if (!settings.isCharacter) return MOST_SLIDE * lengthOf(dx, dy);
  return max((1 + SAME_SURFACE) * lengthOf(dx, dy), CHARACTER_REACH * Math.abs(runOf(settings, dx, dy)));
}

/** Works out where a step (dx, dy) leaves a body. With `pushing`, it pushes others out of its way. */
export function planMove(
  out: MovePlan,
  mover: Mover,
  dx: f64,
  dy: f64,
  settings: MoveSettings,
  pushing: Pushing | null,
  report: Report,
): void {
  const next = alloc<Vec2>();
  let sides = 0;
  if (settings.isCharacter) sides = moveCharacter(next, mover, dx, dy, settings, pushing, report);
  else if (pushing !== null) travelPushing(next, mover, dx, dy, settings, pushing, report);
  else freeAndTravel(next, mover, dx, dy, settings, report);
  setPlan(out, mover, report, angleOf(mover.shape.body), next.x, next.y);
  out.sides = sides;
  release(next);
}

/** Moves a body to the end of its plan. A character must have room for its footing. */
export function commitMove(id: i32, plan: MovePlan, settings: MoveSettings): void {
  const isCharacter = settings.isCharacter;
  setPosition(id, plan.x, plan.y);
  if (!isCharacter && world().footingCount === 0) return;
  const footing = alloc<Footing>();
  readFooting(footing, id);
  if (isCharacter) setFloor(footing, plan.floorBody, plan.floorPart, plan);
  if (!plan.isSqueezed) setCrusher(footing, -1, 0, 0);
  writeFooting(footing);
  release(footing);
}
