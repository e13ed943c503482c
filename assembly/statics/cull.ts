// Rules out, in bulk, the bodies that are near no static one. Each is taken as a circle.

import { allocI32s, I32Array, i32sFrom, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { release } from "../core/stack";
import { Circle } from "../geometry/primitives";
import { minInt } from "../math/math";
import { world } from "../world/world";
import { listInOccupiedCells, markNearTiles, meetsCircle } from "./cull-loops";
import { prefetchNearbyCells } from "./nearby-tiles";
import { GridPiece, StaticGrid, staticGrid } from "./static-grid";

/** Circles are culled in runs of at most this many, which fit on the stack. */
export const CULL_BATCH: i32 = 256;

/**
 * `out` gets the indices of those of `count` circles that may meet a static body, in order. Their count is returned.
 */
export function listCirclesNearStatics(out: I32Array, circles: StructArray<Circle>, count: i32): i32 {
  assert(count <= CULL_BATCH, "a run is within its size");
  const grid = staticGrid();
  if (world().staticCount === 0) return 0;
  if (grid === null) {
    for (let i = 0; i < count; i++) out[i] = i;
    return count;
  }
  // A mark is 1 for a circle that is near, and otherwise 0.
  const marks = allocI32s(count);
  zeroI32s(marks, count);
  const listed = grid.pieceCount > grid.largeCount ? markByCells(marks, out, grid, circles, count) : 0;
  for (let i = 0; i < grid.largeCount; i++) markNearPiece(marks, grid.large[i], circles, count);
  let kept = 0;
  for (let i = 0, end = grid.largeCount > 0 ? count : listed; i < end; i++) {
    const index = grid.largeCount > 0 ? i : out[i];
    out[kept] = index;
    kept += marks[index];
  }
  release(marks);
  return kept;
}

/** In place of culling, for circles that will nearly all be looked up: fetches the cells of the large tile maps. */
export function prefetchStaticsNear(circles: StructArray<Circle>, count: i32): void {
  const grid = staticGrid();
  for (let i = 0; grid !== null && i < grid.largeCount; i++)
    if (grid.large[i].isTileMap) prefetchNearbyCells(grid.large[i].piece, circles, count);
}

/** `outListed` gets the circles that may have been marked, and their count is returned. */
function markByCells(
  marks: I32Array,
  outListed: I32Array,
  grid: StaticGrid,
  circles: StructArray<Circle>,
  count: i32,
): i32 {
  const firsts = allocI32s(count);
  const ends = allocI32s(count);
  const listed = listInOccupiedCells(outListed, firsts, grid, circles, count);
  const entries = grid.entries;
  // The keys become runs of entries, in a loop so short that its cache misses overlap.
  for (let i = 0; i < listed; i++) {
    ends[i] = grid.starts[firsts[i] + 1];
    firsts[i] = grid.starts[firsts[i]];
  }
  for (let i = 0; i < listed; i++) {
    const index = outListed[i];
    const circle = circles[index];
    const first = firsts[i];
    if (circle.radius > grid.reach) {
      marks[index] = 1;
    } else if (grid.hasTileMaps || ends[i] - first > 2) {
      for (let at = first; at < ends[i]; at++)
        markNearPiece(i32sFrom(marks, index), entries[at], structsFrom<Circle>(circles, index), 1);
    } else {
      // Most cells have one piece or two. Testing one twice is quicker than a branch.
      marks[index] = meetsCircle(entries[first], circle) | meetsCircle(entries[minInt(first + 1, ends[i] - 1)], circle);
    }
  }
  release(firsts);
  return listed;
}

function markNearPiece(marks: I32Array, listed: GridPiece, circles: StructArray<Circle>, count: i32): void {
  if (listed.isTileMap) markNearTiles(marks, listed, circles, count);
  else for (let i = 0; i < count; i++) marks[i] = marks[i] | meetsCircle(listed, circles[i]);
}
