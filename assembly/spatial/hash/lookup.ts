// Finds the boxes of a spatial hash that one of them has come to meet, by moving since it was sorted.

import { I32Array } from "../../core/arrays";
import { minInt } from "../../math/math";
import { endOfCells, keyOfCell, rowsStayApart, wrappedCells } from "../cell-table";
import { Grid, GridBox, nearestCell, SpatialHash } from "./hash";
import { appendNewlyMet } from "./scan";

/** Entering a row costs about as much as this many box tests. */
const ROW_COST: f64 = 4;

/** Its box is the one to look up, relative to the hash's origin. */
@unmanaged
export class Lookup extends GridBox {
  /** Boxes that meet this one are left out. */
  before: GridBox;
  /** What has been found. It has room for four more than the budget began with. */
  places: I32Array;
  count: i32;
  /** How many more boxes it may test. Negative once it has given up. */
  budget: i32;
}

/** Appends the places of one grid's boxes. */
export function lookUpBox(lookup: Lookup, hash: SpatialHash, grid: Grid): void {
  // A box reaches into the row and the column after its own.
  const firstColumn = nearestCell(lookup.minX, grid.width, grid.perWidth) - 1;
  const columns = nearestCell(-lookup.negatedMaxX, grid.width, grid.perWidth) - firstColumn + 1;
  const firstRow = nearestCell(lookup.minY, grid.height, grid.perHeight) - 1;
  const rows = nearestCell(-lookup.negatedMaxY, grid.height, grid.perHeight) - firstRow + 1;
  const cost = f64(rows) * (ROW_COST + f64(columns));
  if (cost >= f64(minInt(grid.count, lookup.budget)) || !rowsStayApart(grid, rows, columns)) {
    testPlaces(lookup, hash, grid.first, grid.first + grid.count);
    return;
  }
  for (let row = firstRow; row < firstRow + rows; row++) {
    const key = keyOfCell(grid, firstColumn, row);
    const wrapped = wrappedCells(grid, key, columns);
    testPlaces(lookup, hash, grid.starts[key], endOfCells(grid, key, columns));
    if (wrapped > 0) testPlaces(lookup, hash, grid.first, grid.starts[wrapped]);
  }
}

function testPlaces(lookup: Lookup, hash: SpatialHash, from: i32, to: i32): void {
  lookup.budget -= to - from;
  if (lookup.budget >= 0)
    lookup.count = appendNewlyMet(lookup.places, lookup.count, hash.sorted, from, to, lookup, lookup.before);
}
