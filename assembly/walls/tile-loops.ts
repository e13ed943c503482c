// Rules out the bodies that are near no tile of a map.

import { bitsFrom, I32Array, StructArray } from "../core/arrays";
import { Circle } from "../geometry/primitives";
import { TileRange } from "../shapes/tile-bits";
import { tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { findTileRange } from "./circle-tests";
import { Wall } from "./wall";

/** A range of a map's cells, with the first cells of its first and last rows, and a bit for each of its columns. */
@unmanaged
export class TileRows extends TileRange {
  first: i32;
  last: i32;
  columns: i32;
  padding: i32;
}

/** `out` gets the cells of a map that each circle covers. */
export function findTileRanges(
  out: StructArray<TileRows>,
  circles: StructArray<Circle>,
  count: i32,
  whole: Wall,
): void {
  const map = tileMapOf(storedHull(whole.shape));
  for (let i = 0; i < count; i++) findTileRange(out[i], circles[i], whole, map);
}

/**
 * Completes up to 32 ranges, in a map of so many columns. Returns a bit for each that has over 2 rows or 32 columns.
 */
export function findTileRows(ranges: StructArray<TileRows>, count: i32, columns: i32): i32 {
  let large = 0;
  for (let i = count - 1; i >= 0; i--) {
    const range = ranges[i];
    const left = range.left;
    const span = range.right - left;
    const low = range.low;
    const high = range.high;
    range.first = low * columns + left;
    range.last = high * columns + left;
    range.columns = -1 >>> (~span & 31);
    large = (large << 1) | i32((((high - low) >> 1) | (span >> 5)) !== 0);
  }
  return large;
}

/** A bit for each of up to 32 ranges that has a cell of a bit set in its first or its last row. */
export function findInOuterRows(cells: I32Array, ranges: StructArray<TileRows>, count: i32): i32 {
  let found = 0;
  for (let i = count - 1; i >= 0; i--) {
    const rows = ranges[i];
    found = (found << 1) | i32(((bitsFrom(cells, rows.first) | bitsFrom(cells, rows.last)) & rows.columns) !== 0);
  }
  return found;
}
