// The scalar twin of cells.ts.

import { cellOf } from "../broad/cell";
import { workColumn } from "../broad/work";
import { Grid, WorkColumn } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { f32Cells, f64At, i32At, i32Cells, setF64, wrappingProduct } from "./memory";

export function measureMainGrid(grid: i32, count: i32, largest: f64, group: i32): i32 {
  const floats = f32Cells();
  const ints = i32Cells();
  const boxes = workColumn(WorkColumn.Boxes) >> 2;
  const groups = workColumn(WorkColumn.Keys) >> 2;
  const others = workColumn(WorkColumn.Others) >> 2;
  const margin = F32_MARGIN;
  let listed = 0;
  let cellWidth: f64 = 0;
  let cellHeight: f64 = 0;
  for (let i = 0, box = boxes; i < count; i++, box += 4) {
    const width = Math.abs(floats[box]) * margin - (floats[box] + floats[box + 2]);
    const height = Math.abs(floats[box + 1]) * margin - (floats[box + 1] + floats[box + 3]);
    if (width > largest || height > largest || (group >= 0 && ints[groups + i] !== group)) {
      ints[others + listed++] = i;
    } else {
      if (width > cellWidth) cellWidth = width;
      if (height > cellHeight) cellHeight = height;
    }
  }
  setF64(grid + Grid.Width, cellWidth);
  setF64(grid + Grid.Height, cellHeight);
  return listed;
}

export function findCells(grid: i32, count: i32): void {
  const floats = f32Cells();
  const ints = i32Cells();
  const keys = workColumn(WorkColumn.Keys) >> 2;
  const cells = i32At(grid + Grid.Cells);
  const step = i32At(grid + Grid.RowStep);
  const mask = i32At(grid + Grid.CellMask);
  const perWidth = f64At(grid + Grid.PerWidth);
  const perHeight = f64At(grid + Grid.PerHeight);
  for (let i = 0, box = workColumn(WorkColumn.Boxes) >> 2; i < count; i++, box += 4) {
    const key = (wrappingProduct(cellOf(floats[box + 1], perHeight), step) + cellOf(floats[box], perWidth)) & mask;
    ints[keys + i] = cells + (key << 2);
  }
}

export function countCells(keys: i32, count: i32): void {
  const ints = i32Cells();
  for (let key = keys >> 2, end = key + count; key < end; key++) ints[ints[key] >> 2] += 1;
}

export function sumCells(cells: i32, end: i32): void {
  const ints = i32Cells();
  let total = 0;
  for (let at = cells >> 2; at < end >> 2; at++) {
    total = (total + ints[at]) | 0;
    ints[at] = total;
  }
}

export function orderByCell(count: i32, ids: i32): void {
  const ints = i32Cells();
  const keys = workColumn(WorkColumn.Keys) >> 2;
  const sorted = workColumn(WorkColumn.Sorted) >> 2;
  const owners = workColumn(WorkColumn.Owners) >> 2;
  for (let i = 0, box = workColumn(WorkColumn.Boxes) >> 2; i < count; i++, box += 4) {
    const cell = ints[keys + i];
    const place = ints[cell >> 2] - 1;
    const to = sorted + (place << 2);
    ints[cell >> 2] = place;
    ints[to] = ints[box];
    ints[to + 1] = ints[box + 1];
    ints[to + 2] = ints[box + 2];
    ints[to + 3] = ints[box + 3];
    ints[owners + (place << 1)] = ids === 0 ? i : ints[(ids >> 2) + i];
    ints[owners + (place << 1) + 1] = cell;
  }
}
