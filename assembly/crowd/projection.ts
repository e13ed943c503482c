// What the wall planes of a member allow, and which of them have blocked it.

import { lowestBit } from "../core/arithmetic";
import { StructArray } from "../core/arrays";
import { dot, Vec2 } from "../geometry/primitives";
import { GRAZING_SLOPS } from "../math/tolerances";
import { world } from "../world/world";
import { WallPlane } from "./crowd";

/** How far behind a wall's plane a displacement may stay, as between walls that are parallel but for rounding. */
export function wallSlack(): f64 {
  return GRAZING_SLOPS * 0.5 * world().tolerance;
}

/** Whether a step would meet the walls of all the planes that `blockers` has a bit for, and not pass a corner. */
export function areSurfaces(planes: StructArray<WallPlane>, blockers: i32, step: Vec2): bool {
  let are = 1;
  for (let left = blockers; left !== 0; left &= left - 1) {
    const plane = planes[lowestBit(left)];
    are &= i32(Math.abs(dot(plane, step.y, -step.x)) < plane.inset);
  }
  return are !== 0;
}

/** Marks the planes that `blockers` has a bit for as having blocked. */
export function markBlockers(planes: StructArray<WallPlane>, blockers: i32): void {
  for (let left = blockers; left !== 0; left &= left - 1) planes[lowestBit(left)].hasBlocked = 1;
}
