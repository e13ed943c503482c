// The table of a grid that has no bounds: where the items of each cell start, in a list that is sorted by cell.
//
// Cell (column, row) has the key (row × step + column) mod cells, with step near cells / golden ratio. Neighbours in a
// row stay adjacent, and rows spread evenly over the table whatever shape the crowd has. So empty space costs nothing.

import { roundedLowBits, wrappingProduct } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { bitLength, maxInt, minInt } from "../math/math";

const GOLDEN_SHARE: f64 = 0.6180339887498949;
/** With fewer cells, the neighbours of a cell would not all have different keys. */
const FEWEST_CELLS: i32 = 32;

@unmanaged
export class CellTable {
  /** By key: the place of a cell's first item. The end of the last cell follows. */
  starts: I32Array;
  /** One less than its number of cells, a power of two. */
  cellMask: i32;
  rowStep: i32;
}

/** A table of square cells, with the world's origin in the middle of one. */
@unmanaged
export class SquareGrid extends CellTable {
  cellsPerUnit: f64;
}

export function cellCountFor(items: i32): i32 {
  return maxInt(1 << bitLength(items), FEWEST_CELLS);
}

export function openCellTable(table: CellTable, starts: I32Array, cellCount: i32): void {
  table.starts = starts;
  sizeCellTable(table, cellCount);
}

export function sizeCellTable(table: CellTable, cellCount: i32): void {
  table.cellMask = cellCount - 1;
  table.rowStep = i32(f64(cellCount) * GOLDEN_SHARE) | 1;
}

export function keyOfCell(table: CellTable, column: i32, row: i32): i32 {
  return (wrappingProduct(row, table.rowStep) + column) & table.cellMask;
}

export function keyAt(grid: SquareGrid, x: f64, y: f64): i32 {
  return keyOfCell(grid, roundedLowBits(x * grid.cellsPerUnit), roundedLowBits(y * grid.cellsPerUnit));
}

/** The place at which `count` cells of a row end, from `key` on. Those past the table's end are left out. */
export function endOfCells(table: CellTable, key: i32, count: i32): i32 {
  return table.starts[minInt(key + count, table.cellMask + 1)];
}

/** How many cells `endOfCells` leaves out, if above 0. They wrap round to the table's start. */
export function wrappedCells(table: CellTable, key: i32, count: i32): i32 {
  return key + count - table.cellMask - 1;
}

/** Whether a block of cells all have different keys, so that no item in it is found twice. */
export function rowsStayApart(table: CellTable, rows: i32, columns: i32): bool {
  for (let row = 1; row < rows; row++) {
    const gap = keyOfCell(table, 0, row);
    if (gap < columns || table.cellMask + 1 - gap < columns) return false;
  }
  return true;
}
