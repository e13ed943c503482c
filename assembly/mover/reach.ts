// What the movers of a bulk call can reach of the static bodies. Most reach none. A mover may slide or bounce any way,
// but its path is never longer than its step, unless it is a character.

import { SEARCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { BodyFilter } from "../search/filter";
import { findNearbyPieces, NearbyPieces } from "../statics/nearby";
import { staticGrid } from "../statics/static-grid";
import { world } from "../world/world";

/** As a multiple of a mover's extent. A cast along a longer step meets far fewer pieces than lie round it. */
const LONGEST_STEP: f64 = 16;

/** What `reachOf` adds to a step, for a circle that is culled. Culling itself covers the rest of a slop. */
export function marginOfMoves(): f64 {
  return (1 + SEARCH_SLOPS) * 0.5 * world().tolerance;
}

/**
 * `out` gets the static pieces that a mover can reach by a step of `length`. False if there are too many, or if that is
 * to be expected.
 */
export function findPiecesInReach(out: NearbyPieces, mover: Mover, length: f64): bool {
  const grid = staticGrid();
  const isShort = isShortStep(mover, length) || (grid !== null && length < grid.reach);
  return isShort && findNearbyPieces(out, mover.filter as BodyFilter, mover.shape, reachOf(mover, length));
}

export function isShortStep(mover: Mover, length: f64): bool {
  return length <= LONGEST_STEP * mover.shape.hull.extent * mover.shape.scale;
}

/** How near a piece must be to matter to a step of `length`. */
export function reachOf(mover: Mover, length: f64): f64 {
  return length + (1 + SEARCH_SLOPS) * mover.slop;
}
