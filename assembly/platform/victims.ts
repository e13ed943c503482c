// A body that a platform has crushed remembers the direction in which it was pushed. That is its only way out for as
// long as they overlap, however deep the platform goes, and wherever the body's middle then is.

import { failed } from "../core/status";
import { rotateX, rotateY } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { collectTouching } from "../obstacle/collect";
import { allocMover } from "../obstacle/mover";
import { allocObstacles, distanceOutOfAll, releaseObstacles } from "../obstacle/obstacle-list";
import { findDisplaced, recordOf } from "../pushing/displaced";
import { allocFilterOfOnly } from "../search/filter";
import { Footing, footingOf, setCrusher } from "../world/footings";
import { allocWholeBody } from "../world/piece";
import { editFooting, Substep } from "./substep";

/** What a body remembers, with the changes of this call. */
export function footingNow(substep: Substep, id: i32): Footing | null {
  const record = findDisplaced(substep.pushing.bodies, id);
  return record !== null ? record.footing : footingOf(id);
}

export function isVictim(substep: Substep, id: i32): bool {
  const footing = footingNow(substep, id);
  return footing !== null && footing.crusher === substep.platform;
}

/** How far a victim must go to leave the platform. If it has left already, that is 0, and it is a victim no more. */
export function depthOfVictim(substep: Substep, id: i32): f64 {
  const touching = allocObstacles();
  const body = recordOf(substep.pushing.bodies, id);
  const footing = body.footing as Footing;
  const mover = allocMover(allocWholeBody(id), allocFilterOfOnly(substep.platform, id), 0);
  mover.footing = footing;
  collectTouching(touching, mover);
  const depth = distanceOutOfAll(touching, footing.crushX, footing.crushY);
  releaseObstacles(touching);
  if (depth === 0) setCrusher(editFooting(substep, body), -1, 0, 0);
  return depth;
}

/** Of the bodies that were last found, some may have walked out since the platform crushed them. */
export function forgetFreedVictims(substep: Substep): void {
  for (let i = 0; i < substep.found.count && !failed(); i++)
    if (isVictim(substep, substep.found.items[i].id)) depthOfVictim(substep, substep.found.items[i].id);
}

/** Turns a victim's way out with the platform. */
export function turnCrush(substep: Substep, id: i32): void {
  if (substep.angle === 0 || !isVictim(substep, id)) return;
  const footing = editFooting(substep, recordOf(substep.pushing.bodies, id));
  const x = rotateX(substep.turn, footing.crushX, footing.crushY);
  const y = rotateY(substep.turn, footing.crushX, footing.crushY);
  setCrusher(footing, substep.platform, x / lengthOf(x, y), y / lengthOf(x, y));
}
