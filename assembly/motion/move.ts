// Works out where a body's move ends. The body stays where it is until the caller commits that.

import { isWithinLimit } from "../core/limits";
import { withoutNegativeZero } from "../core/math";
import { pop, push } from "../core/stack";
import { failBecauseOf, Status } from "../core/status";
import { setVec2, Vec2 } from "../geometry/primitives";
import { Mover } from "../penetration/mover";
import { BodyFilter, Include, pushFilterOfBody } from "../query/filter";
import { angleOf, Flag, hasFlag } from "../world/columns";
import { Piece } from "../world/piece";
import { moveCharacter } from "./character";
import { isSqueezed } from "./free";
import { Report } from "./report";
import { Response } from "./response";
import { freeAndTravel } from "./travel";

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
}

/** The filter of the solids in a body's way, among the `Include` bits in `kinds`. Nothing is in a sensor's way. */
export function pushMoveFilter(id: i32, mask: i32, kinds: i32): BodyFilter {
  return pushFilterOfBody(id, mask, hasFlag(id, Flag.Sensor) ? kinds : kinds | Include.Solids);
}

/** Fails the call if a body may not stay where its shape has got to. */
export function checkArrival(shape: Piece): void {
  if (!isWithinLimit(shape.x) || !isWithinLimit(shape.y)) failBecauseOf(Status.OutOfBounds, shape.body);
}

export function setPlan(out: MovePlan, mover: Mover, report: Report, angle: f64, nextDx: f64, nextDy: f64): void {
  const shape = mover.shape;
  out.isSqueezed = report.startedInOverlap && isSqueezed(mover);
  checkArrival(shape);
  setVec2(out, shape.x, shape.y);
  out.angle = angle;
  out.sides = 0;
  out.nextDx = withoutNegativeZero(nextDx);
  out.nextDy = withoutNegativeZero(nextDy);
}

/** `mover` has the shape of a body. */
export function planMove(out: MovePlan, mover: Mover, dx: f64, dy: f64, response: Response, report: Report): void {
  const next = push<Vec2>();
  const character = response.character;
  mover.mayBeFreed = response.frees;
  mover.passesOneWays = response.dropsThrough;
  let sides = 0;
  if (character !== null) sides = moveCharacter(next, mover, character, dx, dy, response, report);
  else freeAndTravel(next, mover, dx, dy, response, report);
  setPlan(out, mover, report, angleOf(mover.shape.body), next.x, next.y);
  out.sides = sides;
  pop(next);
}
