// The scalar twin of passes.ts.

import { I32Array } from "../../core/arrays";
import { setVec2, Vec2 } from "../../geometry/primitives";
import { keyOfCell } from "../cell-table";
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
  const hasLayerSets = hash.layerSetCount > 1;
  let listed = 0;
  let cellWidth: f64 = 0;
  let cellHeight: f64 = 0;
  for (let i = from; i < to; i++) {
    const box = boxes[i];
    const width = cellSideFor(box.minX, box.negatedMaxX);
    const height = cellSideFor(box.minY, box.negatedMaxY);
    if (width > largest || height > largest || (hasLayerSets && hash.boxLayerSets[i] !== hash.mainLayerSet)) {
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
  const perWidth = grid.perWidth;
  const perHeight = grid.perHeight;
  for (let i = from; i < to; i++) {
    const box = boxes[i];
    cells[i] = keyOfCell(grid, cellAlong(box.minX, perWidth), cellAlong(box.minY, perHeight));
  }
}

export function copyBox(to: GridBox, from: GridBox): void {
  to.minX = from.minX;
  to.minY = from.minY;
  to.negatedMaxX = from.negatedMaxX;
  to.negatedMaxY = from.negatedMaxY;
}
