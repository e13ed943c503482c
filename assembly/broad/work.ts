// The broad phase's columns in `Region.Work`. Each has 4 bytes for every box and a vector of padding.

import { Head, Region, WorkColumn } from "../layout";
import { i32At, setI32, toF64 } from "../platform/memory";
import { regionAt, reserve } from "../store/regions";

export function workColumn(column: i32): i32 {
  return regionAt(Region.Work) + column * i32At(Head.ColumnSize);
}

/** Makes room for `count` boxes. The cell tables are sized later, once the grids are known. */
export function beginBoxes(count: i32): bool {
  const columnSize = ((count + 7) & ~3) * 4;
  setI32(Head.BoxCount, count);
  setI32(Head.ColumnSize, columnSize);
  return reserve(Region.Work, toF64(columnSize) * toF64(WorkColumn.Cells));
}
