// Finds the boxes of a spatial hash that meet one other box.

import { min, wrappingProduct } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { minInt } from "../core/math";
import { Aabb } from "../geometry/primitives";
import { cellAlong, cellStart, Grid, meetsBox, nearestCell, SpatialHash } from "./hash";

/** Entering a row costs about as much as this many box tests. */
const ROW_COST: f64 = 4;

/** The places that a lookup has found. */
@unmanaged
export class Lookup extends Aabb {
  places: I32Array;
  count: i32;
  /** How many more boxes it may test, at most the room that is left in `places`. Negative once it has given up. */
  budget: i32;
}

/** Appends the places of one grid's boxes that meet the lookup's box, which is relative to the hash's origin. */
export function lookUpBox(lookup: Lookup, hash: SpatialHash, grid: Grid): void {
  // A box reaches into the row and the column after its own.
  const firstColumn = nearestCell(lookup.minX, grid.width, grid.perWidth) - 1;
  const columns = nearestCell(lookup.maxX, grid.width, grid.perWidth) - firstColumn + 1;
  const firstRow = nearestCell(lookup.minY, grid.height, grid.perHeight) - 1;
  const lastRow = nearestCell(lookup.maxY, grid.height, grid.perHeight);
  if (f64(lastRow - firstRow + 1) * (ROW_COST + f64(columns)) >= min(f64(grid.count), f64(lookup.budget))) {
    testPlaces(lookup, hash, grid.first, grid.first + grid.count);
    return;
  }
  const cells = grid.cellMask + 1;
  for (let row = firstRow; row <= lastRow; row++) {
    const key = (wrappingProduct(row, grid.rowStep) + firstColumn) & grid.cellMask;
    const first = lookup.count;
    testPlaces(lookup, hash, cellStart(hash, grid, key), cellStart(hash, grid, minInt(key + columns, cells)));
    if (key + columns > cells) testPlaces(lookup, hash, grid.first, cellStart(hash, grid, key + columns - cells));
    keepRow(lookup, hash, grid, first, row);
  }
}

function testPlaces(lookup: Lookup, hash: SpatialHash, from: i32, to: i32): void {
  lookup.budget -= to - from;
  if (lookup.budget < 0) return;
  let count = lookup.count;
  for (let place = from; place < to; place++) {
    lookup.places[count] = place;
    count += i32(meetsBox(hash.sorted[place], lookup.minX, lookup.minY, lookup.maxX, lookup.maxY));
  }
  lookup.count = count;
}

/** Two rows can share a key, and would then find a box twice. */
function keepRow(lookup: Lookup, hash: SpatialHash, grid: Grid, first: i32, row: i32): void {
  let kept = first;
  for (let i = first; i < lookup.count; i++) {
    const place = lookup.places[i];
    lookup.places[kept] = place;
    kept += i32(cellAlong(hash.sorted[place].minY, grid.perHeight) === row);
  }
  lookup.count = kept;
}
