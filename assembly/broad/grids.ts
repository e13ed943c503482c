// Sorts boxes into hashed grids: one for each group and band of sizes, with cells as large as its
// largest box. A box belongs to the cell of its least corner. A sample picks the main grid, whose
// boxes go through the vector passes; the other boxes are classed one by one.
//
// Cell (column, row) has the key (row × step + column) mod cells, with step near cells / golden ratio.
// Neighbours in a row stay adjacent, and rows spread evenly over the table whatever shape the crowd
// has. So the world needs no bounds, and empty space costs nothing.

import { Grid, Head, Region, Scratch, SizeClass, WorkColumn } from "../layout";
import { LEAST_CELL } from "../math/precision";
import { bitLength, greater, greaterInt, lesserInt, scatteredIndex } from "../math/scalar";
import { sortNumbers } from "../math/sort";
import { countCells, findCells, measureMainGrid, orderByCell, sumCells } from "../platform/cells";
import { f32At, f64At, i32At, roundToF32, setF32, setF64, setI32, toF64, toI32, zeroBytes } from "../platform/memory";
import { addTo, regionAt, reserve, warm } from "../store/regions";
import { cellKey, cellSide } from "./cell";
import { workColumn } from "./work";

const SIZE_SAMPLES: i32 = 24;
/** A grid spans at most this many size classes. */
const CLASSES_PER_GRID: i32 = 3;
/** Larger boxes join a grid only if they are this share of it: a few must not coarsen it. */
const JOINING_SHARE: i32 = 6;
/** The f32 exponent field of the smallest size class, 2^-31. */
const LEAST_EXPONENT: i32 = 96;
/** Covers the f32 rounding of a box's size, so that no box reaches past the next cell. */
const CELL_SLACK: f64 = 1.000002;
/** With fewer cells, the neighbours of a cell would not all have different keys. */
const FEWEST_CELLS: i32 = 32;
/** Table entries after a grid's cells: the end of the last cell, padded to a vector. */
const TABLE_TAIL: i32 = 4;
const GOLDEN_SHARE: f64 = 0.6180339887498949;

export function gridAt(index: i32): i32 {
  return Scratch.Grids + index * Grid.Size;
}

/** Fills the sorted boxes and the cell tables. `ids` names the boxes, or is 0 to name them by index. */
export function sortIntoGrids(ids: i32): bool {
  const count = i32At(Head.BoxCount);
  setI32(Head.GridCount, 0);
  if (count === 0) return true;
  const mainGroup = i32At(Head.GroupCount) > 1 ? i32At(Head.MainGroup) : -1;
  const main = newGrid(greaterInt(mainGroup, 0));
  const others = measureMainGrid(main, count, largestMainBox(count, mainGroup), mainGroup);
  setI32(main + Grid.Count, count - others);
  if (others > 0) planOtherGrids(others);

  const cells = workColumn(WorkColumn.Cells);
  const cellsEnd = placeTables(cells);
  if (!reserve(Region.Work, toF64(cellsEnd - regionAt(Region.Work)))) return false;
  findCells(main, count);
  findOtherCells(others);
  zeroBytes(cells, cellsEnd - cells);
  countCells(workColumn(WorkColumn.Keys), count);
  sumCells(cells, cellsEnd);
  warm(workColumn(WorkColumn.Owners), count * 8);
  orderByCell(count, ids);
  return true;
}

function newGrid(group: i32): i32 {
  const grid = gridAt(i32At(Head.GridCount));
  addTo(Head.GridCount, 1);
  zeroBytes(grid, Grid.Size);
  setI32(grid + Grid.Group, group);
  return grid;
}

function longerSide(box: i32): f64 {
  return greater(cellSide(box), cellSide(box + 4));
}

/** The main grid takes the smallest boxes that a sample finds, and those up to a few times their size. */
function largestMainBox(count: i32, group: i32): f64 {
  let samples = 0;
  for (let i = 0; i < lesserInt(SIZE_SAMPLES, 4 + (count >> 4)); i++) {
    const index = scatteredIndex(i, count);
    if (group >= 0 && i32At(workColumn(WorkColumn.Keys) + index * 4) !== group) continue;
    setF64(Scratch.Samples + samples++ * 8, longerSide(workColumn(WorkColumn.Boxes) + index * 16));
  }
  if (samples === 0) return 0;
  sortNumbers(Scratch.Samples, samples);
  while (f64At(Scratch.Samples + (samples - 1) * 8) > 4 * f64At(Scratch.Samples)) samples--;
  return 1.5 * f64At(Scratch.Samples + (samples - 1 - (samples >> 3)) * 8);
}

/** Leaves the address of each other box's size class in `WorkColumn.OtherClasses`. */
function planOtherGrids(others: i32): void {
  const groups = i32At(Head.GroupCount);
  zeroBytes(Scratch.SizeClasses, groups * SizeClass.PerGroup * SizeClass.Size);
  for (let i = 0; i < others; i++) {
    const index = i32At(workColumn(WorkColumn.Others) + i * 4);
    const box = workColumn(WorkColumn.Boxes) + index * 16;
    const group = groups > 1 ? i32At(workColumn(WorkColumn.Keys) + index * 4) : 0;
    setF32(Scratch.Box, longerSide(box));
    const power = lesserInt(greaterInt((i32At(Scratch.Box) >> 23) - LEAST_EXPONENT, 0), SizeClass.PerGroup - 1);
    const sizeClass = Scratch.SizeClasses + (group * SizeClass.PerGroup + power) * SizeClass.Size;
    setI32(workColumn(WorkColumn.OtherClasses) + i * 4, sizeClass);
    addTo(sizeClass + SizeClass.Count, 1);
    if (cellSide(box) > f32At(sizeClass + SizeClass.Width)) setF32(sizeClass + SizeClass.Width, cellSide(box));
    if (cellSide(box + 4) > f32At(sizeClass + SizeClass.Height))
      setF32(sizeClass + SizeClass.Height, cellSide(box + 4));
  }
  for (let group = 0; group < groups; group++) joinClasses(group);
}

function joinClasses(group: i32): void {
  let grid = 0;
  let firstPower = 0;
  for (let power = 0; power < SizeClass.PerGroup; power++) {
    const sizeClass = Scratch.SizeClasses + (group * SizeClass.PerGroup + power) * SizeClass.Size;
    const count = i32At(sizeClass + SizeClass.Count);
    if (count === 0) continue;
    if (grid === 0 || power - firstPower >= CLASSES_PER_GRID || count * JOINING_SHARE < i32At(grid + Grid.Count)) {
      grid = newGrid(group);
      firstPower = power;
    }
    setI32(sizeClass + SizeClass.Grid, grid);
    addTo(grid + Grid.Count, count);
    setF64(grid + Grid.Width, greater(f64At(grid + Grid.Width), f32At(sizeClass + SizeClass.Width)));
    setF64(grid + Grid.Height, greater(f64At(grid + Grid.Height), f32At(sizeClass + SizeClass.Height)));
  }
}

function findOtherCells(others: i32): void {
  for (let i = 0; i < others; i++) {
    const index = i32At(workColumn(WorkColumn.Others) + i * 4);
    const grid = i32At(i32At(workColumn(WorkColumn.OtherClasses) + i * 4) + SizeClass.Grid);
    const key = cellKey(grid, workColumn(WorkColumn.Boxes) + index * 16);
    setI32(workColumn(WorkColumn.Keys) + index * 4, i32At(grid + Grid.Cells) + key * 4);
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
    for (let axis = 0; axis < 16; axis += 8) {
      const side = greater(f64At(grid + Grid.Width + axis) * CELL_SLACK, LEAST_CELL);
      setF64(grid + Grid.Width + axis, side);
      setF64(grid + Grid.PerWidth + axis, roundToF32(1 / side));
    }
    setI32(grid + Grid.Cells, next);
    setI32(grid + Grid.CellMask, cellCount - 1);
    setI32(grid + Grid.RowStep, toI32(toF64(cellCount) * GOLDEN_SHARE) | 1);
    setI32(grid + Grid.First, first);
    next += (cellCount + TABLE_TAIL) * 4;
    first += count;
  }
  return next;
}
