// The scalar twin of cells.ts.

import { workColumn } from "../broad/work";
import { Grid, Head, Scratch, SizeClass, WorkColumn } from "../layout";
import { greaterInt, lesserInt } from "../math/scalar";
import { f32At, f64At, i32At, setF32, setI32, toI32, wrappingProduct } from "./memory";

const LEAST_EXPONENT: i32 = 96;

export function classifyBoxes(count: i32, grouped: bool): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  for (let i = 0; i < count; i++) {
    const box = boxes + i * 16;
    const width = f32At(box + 8) - f32At(box);
    const height = f32At(box + 12) - f32At(box + 4);
    // Half way between the sides' sum and their difference lies the longer one, found without a branch.
    setF32(Scratch.Box, 0.5 * (width + height + Math.abs(width - height)));
    const index = lesserInt(greaterInt((i32At(Scratch.Box) >> 23) - LEAST_EXPONENT, 0), SizeClass.PerGroup - 1);
    const sizeClass = Scratch.SizeClasses + (grouped ? i32At(keys + i * 4) : 0) + index * SizeClass.Size;
    setI32(keys + i * 4, sizeClass);
    setI32(sizeClass + SizeClass.Count, i32At(sizeClass + SizeClass.Count) + 1);
    if (width > f32At(sizeClass + SizeClass.Width)) setF32(sizeClass + SizeClass.Width, width);
    if (height > f32At(sizeClass + SizeClass.Height)) setF32(sizeClass + SizeClass.Height, height);
  }
}

export function countCells(count: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  for (let i = 0; i < count; i++) {
    const grid = i32At(i32At(keys + i * 4) + SizeClass.Grid);
    const column = toI32(Math.floor(f32At(boxes + i * 16) * f64At(grid + Grid.PerWidth)));
    const row = toI32(Math.floor(f32At(boxes + i * 16 + 4) * f64At(grid + Grid.PerHeight)));
    const key = (wrappingProduct(row, i32At(grid + Grid.RowStep)) + column) & i32At(grid + Grid.CellMask);
    const cell = i32At(grid + Grid.Cells) + key * 4;
    setI32(keys + i * 4, cell);
    setI32(cell, i32At(cell) + 1);
  }
}

export function sumCells(cells: i32, end: i32): void {
  let total = 0;
  for (let at = cells; at < end; at += 4) {
    total += i32At(at);
    setI32(at, total);
  }
}

export function gatherColumns(count: i32, ids: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const order = workColumn(WorkColumn.Order);
  const minXs = workColumn(WorkColumn.MinX);
  const column = i32At(Head.ColumnSize);
  for (let i = 0; i < count; i++) {
    const index = i32At(order + i * 8);
    const box = boxes + index * 16;
    const at = minXs + i * 4;
    setI32(at, i32At(box));
    setI32(at + column, i32At(box + 4));
    setI32(at + 2 * column, i32At(box + 8));
    setI32(at + 3 * column, i32At(box + 12));
    setI32(at + 4 * column, ids === 0 ? index : i32At(ids + index * 4));
  }
}
