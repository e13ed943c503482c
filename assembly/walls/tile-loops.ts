// Rules out the bodies that are near no tile of a map.

import { lowestBit } from "../core/arithmetic";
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
  /** Not 0 if it has more than 32 columns, and is then taken to have a tile. */
  excess: i32;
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

/** Completes up to 32 ranges, in a map of so many columns. Returns a bit for each that has more than two rows. */
export function findTileRows(ranges: StructArray<TileRows>, count: i32, columns: i32): i32 {
  let tall = 0;
  for (let i = count - 1; i >= 0; i--) {
    const range = ranges[i];
    const left = range.left;
    const span = range.right - left;
    const low = range.low;
    const high = range.high;
    range.first = low * columns + left;
    range.last = high * columns + left;
    range.columns = -1 >>> (~span & 31);
    range.excess = span >> 5;
    tall = (tall << 1) | i32(high - low > 1);
  }
  return tall;
}

/** A bit for each of up to 32 ranges that has a cell of a bit set in its first or its last row. */
export function findInOuterRows(cells: I32Array, ranges: StructArray<TileRows>, count: i32): i32 {
  let found = 0;
  for (let i = count - 1; i >= 0; i--) {
    const rows = ranges[i];
    found =
      (found << 1) |
      i32((((bitsFrom(cells, rows.first) | bitsFrom(cells, rows.last)) & rows.columns) | rows.excess) !== 0);
  }
  return found;
}

/** The same for the rows between those, of the ranges that `tall` has a bit for. */
export function findInInnerRows(cells: I32Array, ranges: StructArray<TileRows>, tall: i32, columns: i32): i32 {
  let found = 0;
  for (let left = tall; left !== 0; left &= left - 1) {
    const rows = ranges[lowestBit(left)];
    let bits = 0;
    for (let cell = rows.first + columns; cell < rows.last && rows.excess === 0; cell += columns)
      bits |= bitsFrom(cells, cell);
    found |= left & -left & -i32((bits & rows.columns) !== 0);
  }
  return found;
}
