// The scalar twin of cells.ts.

import { cellKey, cellSide } from "../broad/cell";
import { workColumn } from "../broad/work";
import { Grid, WorkColumn } from "../layout";
import { i32At, setF64, setI32 } from "./memory";

export function measureMainGrid(grid: i32, count: i32, largest: f64, group: i32): i32 {
  const boxes = workColumn(WorkColumn.Boxes);
  const groups = workColumn(WorkColumn.Keys);
  const others = workColumn(WorkColumn.Others);
  let listed = 0;
  let cellWidth: f64 = 0;
  let cellHeight: f64 = 0;
  for (let i = 0; i < count; i++) {
    const width = cellSide(boxes + i * 16);
    const height = cellSide(boxes + i * 16 + 4);
    if (width > largest || height > largest || (group >= 0 && i32At(groups + i * 4) !== group)) {
      setI32(others + listed++ * 4, i);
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
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const cells = i32At(grid + Grid.Cells);
  for (let i = 0; i < count; i++) setI32(keys + i * 4, cells + cellKey(grid, boxes + i * 16) * 4);
}

export function sumCells(cells: i32, end: i32): void {
  let total = 0;
  for (let at = cells; at < end; at += 4) {
    total += i32At(at);
    setI32(at, total);
  }
}

export function orderByCell(count: i32, ids: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const sorted = workColumn(WorkColumn.Sorted);
  const owners = workColumn(WorkColumn.Owners);
  for (let i = 0; i < count; i++) {
    const cell = i32At(keys + i * 4);
    const place = i32At(cell) - 1;
    setI32(cell, place);
    setI32(sorted + place * 16, i32At(boxes + i * 16));
    setI32(sorted + place * 16 + 4, i32At(boxes + i * 16 + 4));
    setI32(sorted + place * 16 + 8, i32At(boxes + i * 16 + 8));
    setI32(sorted + place * 16 + 12, i32At(boxes + i * 16 + 12));
    setI32(owners + place * 8, ids === 0 ? i : i32At(ids + i * 4));
    setI32(owners + place * 8 + 4, cell);
  }
}
