// The scalar twin of hash-passes.ts.

import { wrappingProduct } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { cellAlong, cellSideFor, Grid, SpatialHash } from "./hash";

export function measureMainGrid(out: Grid, hash: SpatialHash, largest: f64): i32 {
  const boxes = hash.boxes;
  const hasGroups = hash.groupCount > 1;
  let listed = 0;
  let cellWidth: f64 = 0;
  let cellHeight: f64 = 0;
  for (let i = 0, count = hash.count; i < count; i++) {
    const box = boxes[i];
    const width = cellSideFor(box.minX, box.negatedMaxX);
    const height = cellSideFor(box.minY, box.negatedMaxY);
    if (width > largest || height > largest || (hasGroups && hash.boxGroups[i] !== hash.mainGroup)) {
      hash.others[listed++] = i;
    } else {
      if (width > cellWidth) cellWidth = width;
      if (height > cellHeight) cellHeight = height;
    }
  }
  out.width = cellWidth;
  out.height = cellHeight;
  return listed;
}

export function findCells(hash: SpatialHash, grid: Grid): void {
  const boxes = hash.boxes;
  const cells = hash.boxCells;
  const step = grid.rowStep;
  const mask = grid.cellMask;
  const perWidth = grid.perWidth;
  const perHeight = grid.perHeight;
  for (let i = 0, count = hash.count; i < count; i++) {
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
    const from = boxes[i];
    const to = sorted[place];
    cellStarts[cell] = place;
    to.minX = from.minX;
    to.minY = from.minY;
    to.negatedMaxX = from.negatedMaxX;
    to.negatedMaxY = from.negatedMaxY;
    owners[place].id = ids !== null ? ids[i] : i;
    owners[place].cell = cell;
  }
}
