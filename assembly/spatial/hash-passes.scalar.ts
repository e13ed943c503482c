// The scalar twin of hash-passes.ts.

import { wrappingProduct } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { setVec2, Vec2 } from "../geometry/primitives";
import { cellAlong, cellSideFor, GridBox, SpatialHash } from "./hash";

export function measureBoxes(
  outCell: Vec2,
  others: I32Array,
  hash: SpatialHash,
  largest: f64,
  from: i32,
  to: i32,
): i32 {
  const boxes = hash.boxes;
  const hasGroups = hash.groupCount > 1;
  let listed = 0;
  let cellWidth: f64 = 0;
  let cellHeight: f64 = 0;
  for (let i = from; i < to; i++) {
    const box = boxes[i];
    const width = cellSideFor(box.minX, box.negatedMaxX);
    const height = cellSideFor(box.minY, box.negatedMaxY);
    if (width > largest || height > largest || (hasGroups && hash.boxGroups[i] !== hash.mainGroup)) {
      others[listed++] = i;
    } else {
      if (width > cellWidth) cellWidth = width;
      if (height > cellHeight) cellHeight = height;
    }
  }
  setVec2(outCell, cellWidth, cellHeight);
  return listed;
}

export function findCells(hash: SpatialHash, from: i32, to: i32): void {
  const grid = hash.grids[0];
  const boxes = hash.boxes;
  const cells = hash.boxCells;
  const step = grid.rowStep;
  const mask = grid.cellMask;
  const perWidth = grid.perWidth;
  const perHeight = grid.perHeight;
  for (let i = from; i < to; i++) {
    const box = boxes[i];
    cells[i] = (wrappingProduct(cellAlong(box.minY, perHeight), step) + cellAlong(box.minX, perWidth)) & mask;
  }
}

export function prefixSum(counts: I32Array, length: i32): void {
  let total = 0;
  for (let i = 0; i < length; i++) {
    total = i32(total + counts[i]);
    counts[i] = total;
  }
}

export function orderByCell(hash: SpatialHash, ids: I32Array | null): void {
  const boxes = hash.boxes;
  const boxCells = hash.boxCells;
  const cellStarts = hash.cellStarts;
  const sorted = hash.sorted;
  const owners = hash.owners;
  for (let i = 0, count = hash.count; i < count; i++) {
    const cell = boxCells[i];
    const place = cellStarts[cell] - 1;
    cellStarts[cell] = place;
    copyBox(sorted[place], boxes[i]);
    owners[place].id = ids !== null ? ids[i] : i;
    owners[place].cell = cell;
  }
}

export function copyBox(to: GridBox, from: GridBox): void {
  to.minX = from.minX;
  to.minY = from.minY;
  to.negatedMaxX = from.negatedMaxX;
  to.negatedMaxY = from.negatedMaxY;
}
