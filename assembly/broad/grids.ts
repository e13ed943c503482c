// Sorts boxes into hashed grids: one for each group and band of sizes, with cells as large as its
// largest box. A box belongs to the cell of its least corner.
//
// Cell (column, row) has the key (row × step + column) mod cells, with step near cells / golden ratio.
// Neighbours in a row stay adjacent, and rows spread evenly over the table whatever shape the crowd
// has. So the world needs no bounds, and empty space costs nothing.

import { Grid, Head, Region, Scratch, SizeClass, WorkColumn } from "../layout";
import { bitLength, greater, greaterInt } from "../math/scalar";
import { classifyBoxes, countCells, gatherColumns, sumCells } from "../platform/cells";
import { f32At, f64At, i32At, setF64, setI32, toF64, toI32, zeroBytes } from "../platform/memory";
import { regionAt, reserve } from "../store/regions";
import { workColumn } from "./work";

/** A grid spans at most this many size classes. */
const CLASSES_PER_GRID: i32 = 3;
/** A larger class joins a grid only if it has this share of the grid's boxes: a few must not coarsen it. */
const JOINING_SHARE: i32 = 6;
/** Covers the f32 rounding of a box's size, so that no box reaches past the next cell. */
const CELL_SLACK: f64 = 1.000001;
/** With fewer cells, the neighbours of a cell would not all have different keys. */
const FEWEST_CELLS: i32 = 32;
/** Table entries after a grid's cells: the end of the last cell, padded to a vector. */
const TABLE_TAIL: i32 = 4;
const GOLDEN_SHARE: f64 = 0.6180339887498949;

export function gridAt(index: i32): i32 {
  return Scratch.Grids + index * Grid.Size;
}

/** Fills the sorted columns and cell tables. `ids` names the boxes, or is 0 to name them by index. */
export function sortIntoGrids(ids: i32): bool {
  const count = i32At(Head.BoxCount);
  const groups = i32At(Head.GroupCount);
  zeroBytes(Scratch.SizeClasses, groups * SizeClass.PerGroup * SizeClass.Size);
  classifyBoxes(count, groups > 1);
  setI32(Head.GridCount, 0);
  for (let group = 0; group < groups; group++) planGrids(group);

  const cells = workColumn(WorkColumn.Cells);
  const cellsEnd = placeTables(cells);
  if (!reserve(Region.Work, toF64(cellsEnd - regionAt(Region.Work)))) return false;
  zeroBytes(cells, cellsEnd - cells);
  countCells(count);
  sumCells(cells, cellsEnd);
  orderByCell(count);
  gatherColumns(count, ids);
  return true;
}

function planGrids(group: i32): void {
  let grid = 0;
  let firstClass = 0;
  for (let index = 0; index < SizeClass.PerGroup; index++) {
    const sizeClass = Scratch.SizeClasses + (group * SizeClass.PerGroup + index) * SizeClass.Size;
    const count = i32At(sizeClass + SizeClass.Count);
    if (count === 0) continue;
    if (grid === 0 || index - firstClass >= CLASSES_PER_GRID || count * JOINING_SHARE < i32At(grid + Grid.Count)) {
      grid = gridAt(i32At(Head.GridCount));
      firstClass = index;
      setI32(Head.GridCount, i32At(Head.GridCount) + 1);
      zeroBytes(grid, Grid.Size);
      setI32(grid + Grid.Group, group);
    }
    setI32(sizeClass + SizeClass.Grid, grid);
    setI32(grid + Grid.Count, i32At(grid + Grid.Count) + count);
    setF64(grid + Grid.Width, greater(f64At(grid + Grid.Width), f32At(sizeClass + SizeClass.Width) * CELL_SLACK));
    setF64(grid + Grid.Height, greater(f64At(grid + Grid.Height), f32At(sizeClass + SizeClass.Height) * CELL_SLACK));
  }
}

/** Gives each grid its table, from `cells` on. Returns where they end. */
function placeTables(cells: i32): i32 {
  let next = cells;
  let first = 0;
  for (let index = 0; index < i32At(Head.GridCount); index++) {
    const grid = gridAt(index);
    const count = i32At(grid + Grid.Count);
    const cellCount = greaterInt(1 << bitLength(count + (count >> 1)), FEWEST_CELLS);
    setF64(grid + Grid.PerWidth, 1 / f64At(grid + Grid.Width));
    setF64(grid + Grid.PerHeight, 1 / f64At(grid + Grid.Height));
    setI32(grid + Grid.Cells, next);
    setI32(grid + Grid.CellMask, cellCount - 1);
    setI32(grid + Grid.RowStep, toI32(toF64(cellCount) * GOLDEN_SHARE) | 1);
    setI32(grid + Grid.First, first);
    next += (cellCount + TABLE_TAIL) * 4;
    first += count;
  }
  return next;
}

/** The counting sort's last step, which turns each cell's end into its start. */
function orderByCell(count: i32): void {
  const keys = workColumn(WorkColumn.Keys);
  const order = workColumn(WorkColumn.Order);
  for (let index = 0; index < count; index++) {
    const cell = i32At(keys + index * 4);
    const place = i32At(cell) - 1;
    setI32(cell, place);
    setI32(order + place * 8, index);
    setI32(order + place * 8 + 4, cell);
  }
}
