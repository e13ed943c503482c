// What the movers of a bulk call can reach of the static bodies. Most reach none. A mover may slide or bounce any way,
// but its path is never longer than its step.

import { max } from "../core/arithmetic";
import { I32Array, pushStructs, StructArray } from "../core/arrays";
import { pop } from "../core/stack";
import { GATHERED_NOISE, SEARCH_SLOPS } from "../core/tolerances";
import { Vec2 } from "../geometry/primitives";
import { Mover } from "../penetration/mover";
import { BodyFilter } from "../query/filter";
import { findNearbyPieces, NearbyPieces } from "../query/nearby";
import { widenBySteps } from "../spatial/grid-boxes";
import { GridBox } from "../spatial/hash";
import { boundBodies } from "../world/body-bounds";
import { staticGrid } from "../world/static-grid";
import { listBoxesNearStatics } from "../world/static-grid-scan";
import { world } from "../world/world";

export const MOVERS_AT_ONCE: i32 = 256;
/** As a multiple of a mover's extent. A cast along a longer step meets far fewer pieces than lie round it. */
const LONGEST_STEP: f64 = 16;

/**
 * `out` gets the indices of those of `count` bodies that may reach a static one by their `steps`, in order, and their
 * count is returned. The static index must be up to date.
 */
export function listMoversNearStatics(out: I32Array, ids: I32Array, steps: StructArray<Vec2>, count: i32): i32 {
  assert(count <= MOVERS_AT_ONCE, "the movers fit on the stack");
  const grid = staticGrid();
  if (world().staticCount === 0) return 0;
  if (grid === null) {
    for (let i = 0; i < count; i++) out[i] = i;
    return count;
  }
  const boxes = pushStructs<GridBox>(count);
  // A box's own rounding covers the rest of a slop.
  const slop = max(world().tolerance, GATHERED_NOISE * (Math.abs(grid.x) + Math.abs(grid.y)));
  boundBodies(boxes, ids, count, grid);
  widenBySteps(boxes, steps, count, SEARCH_SLOPS * slop);
  const listed = listBoxesNearStatics(out, grid, boxes, count, grid);
  pop(boxes);
  return listed;
}

/**
 * `out` gets the static pieces that a mover can reach by a step of `length`. False if there are too many, or if that is
 * to be expected.
 */
export function findPiecesInReach(out: NearbyPieces, mover: Mover, length: f64): bool {
  const grid = staticGrid();
  const isShort = isShortStep(mover, length) || (grid !== null && 2 * length < grid.side);
  return isShort && findNearbyPieces(out, mover.filter as BodyFilter, mover.shape, reachOf(mover, length));
}

export function isShortStep(mover: Mover, length: f64): bool {
  return length <= LONGEST_STEP * mover.shape.hull.extent * mover.shape.scale;
}

/** How near a piece must be to matter to a step of `length`. */
export function reachOf(mover: Mover, length: f64): f64 {
  return length + (1 + SEARCH_SLOPS) * mover.slop;
}
