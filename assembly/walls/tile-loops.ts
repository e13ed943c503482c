// Rules out the bodies that are near no tile of a map.

import { bitsFrom, I32Array, StructArray } from "../core/arrays";
import { TileRange } from "../shapes/tile-bits";

/** A range of a map's cells, with the first cells of its first and last rows. */
@unmanaged
export class TileRows extends TileRange {
  first: i32;
  last: i32;
  /** Its last column less its first, and the same for its rows. */
  span: i32;
  rise: i32;
}

/** A bit for each of up to 32 ranges that has a cell of a bit set in its first or its last row. */
export function findInOuterRows(cells: I32Array, ranges: StructArray<TileRows>, count: i32): i32 {
  let found = 0;
  for (let i = count - 1; i >= 0; i--) {
    const rows = ranges[i];
    found = (found << 1) | i32((bitsFrom(cells, rows.first) | bitsFrom(cells, rows.last)) << (~rows.span & 31) !== 0);
  }
  return found;
}
