// Sorts a spatial hash's boxes into its grids. A sample picks the main grid, whose boxes go through the vector
// passes. The other boxes are classed one by one.

import { max } from "../core/arithmetic";
import {
  copyI32s,
  I32Array,
  i32sFrom,
  prefetch,
  pushF64s,
  pushI32s,
  structsFrom,
  zeroI32s,
  zeroStructs,
} from "../core/arrays";
import { bitLength, maxInt, minInt, scatteredIndex } from "../core/math";
import { Region } from "../core/memory-map";
import { partitionPays } from "../core/partition";
import { reserve } from "../core/regions";
import { sortNumbers } from "../core/sort";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { claim, pushTally, raiseTally, Tally } from "../core/tally";
import { forEachRange } from "../core/threads";
import { CELL_SLACK, LEAST_MARGIN } from "../core/tolerances";
import { Vec2 } from "../geometry/primitives";
import { pushCellSort, sortByCell } from "./cell-sort";
import {
  cellSideFor,
  FEWEST_CELLS,
  GridBox,
  newGrid,
  Owner,
  rowStepFor,
  SpatialHash,
  swapColumns,
  TABLE_TAIL,
} from "./hash";
import { findCells, measureBoxes, orderByCell, prefixSum } from "./hash-passes";
import { findOtherCells, planOtherGrids, pushSizeClasses } from "./size-classes";

const SIZE_SAMPLES: i32 = 24;
/** Boxes are measured in stretches of this many, whose outliers fit on the stack. */
const STRETCH: i32 = 2048;
const GRAIN: i32 = 4 * STRETCH;

/** What the main grid takes, and the cells that it needs. */
@unmanaged
class MainGrid {
  largestBox: f64;
  hash: SpatialHash;
  width: Tally;
  height: Tally;
  otherCount: Tally;
}

/** Fills the sorted boxes and the cell tables. `ids` names the boxes; without it, their indices do. */
export function sortIntoGrids(hash: SpatialHash, ids: I32Array | null): void {
  if (hash.count === 0 || failed()) return;
  const classes = pushSizeClasses(hash, planMainGrid(hash));
  planOtherGrids(classes);
  const cellCount = placeTables(hash);
  if (reserve(Region.Work, f64(hash.columnBytes) + 4 * f64(cellCount))) {
    forEachRange<SpatialHash>(hash, hash.count, 2 * GRAIN, findCells);
    findOtherCells(classes);
    if (partitionPays(hash.count)) sortInBuckets(hash, ids, cellCount);
    else sortAtOnce(hash, ids, cellCount);
  }
  pop(classes);
}

/** Lists the boxes that it does not take in `hash.others`, and returns their count. */
function planMainGrid(hash: SpatialHash): i32 {
  const main = push<MainGrid>();
  const grid = newGrid(hash, hash.mainGroup);
  main.largestBox = largestMainBox(hash);
  main.hash = hash;
  main.width = pushTally(0);
  main.height = pushTally(0);
  main.otherCount = pushTally(0);
  zeroStructs<GridBox>(structsFrom<GridBox>(hash.boxes, hash.count), 3);
  forEachRange<MainGrid>(main, hash.count, GRAIN, measureMainGrid);
  grid.count = hash.count - i32(main.otherCount.value);
  grid.width = main.width.value;
  grid.height = main.height.value * f64(hash.mainRowScale);
  pop(main);
  return hash.count - grid.count;
}

function measureMainGrid(main: MainGrid, first: i32, end: i32): void {
  const cell = push<Vec2>();
  const others = pushI32s(STRETCH);
  for (let from = first; from < end; from += STRETCH) {
    const count = measureBoxes(cell, others, main.hash, main.largestBox, from, minInt(from + STRETCH, end));
    raiseTally(main.width, cell.x);
    raiseTally(main.height, cell.y);
    if (count > 0) copyI32s(i32sFrom(main.hash.others, claim(main.otherCount, count)), others, count);
  }
  pop(cell);
}

function sortAtOnce(hash: SpatialHash, ids: I32Array | null, cellCount: i32): void {
  zeroI32s(hash.cellStarts, cellCount);
  countCells(hash.cellStarts, hash.boxCells, hash.count);
  prefixSum(hash.cellStarts, cellCount);
  prefetch<Owner>(hash.owners, hash.count);
  orderByCell(hash, ids);
}

function sortInBuckets(hash: SpatialHash, ids: I32Array | null, cellCount: i32): void {
  const sort = pushCellSort(hash.boxCells, hash.cellStarts, cellCount);
  sort.ids = ids;
  sort.spareBoxes = hash.sorted;
  sort.spareOwners = hash.owners;
  swapColumns(hash);
  sort.boxes = hash.sorted;
  sort.owners = hash.owners;
  sortByCell(sort, hash.count);
  pop(sort);
}

function countCells(counts: I32Array, cells: I32Array, boxCount: i32): void {
  for (let i = 0; i < boxCount; i++) {
    const cell = cells[i];
    counts[cell] = counts[cell] + 1;
  }
}

function longerSide(box: GridBox): f64 {
  return max(cellSideFor(box.minX, box.negatedMaxX), cellSideFor(box.minY, box.negatedMaxY));
}

/** The main grid takes the smallest boxes that a sample finds, and those up to a few times their size. */
function largestMainBox(hash: SpatialHash): f64 {
  const sizes = pushF64s(SIZE_SAMPLES);
  let count = 0;
  for (let i = 0; i < minInt(SIZE_SAMPLES, 4 + (hash.count >> 4)); i++) {
    const index = scatteredIndex(i, hash.count);
    if (hash.groupCount === 1 || hash.boxGroups[index] === hash.mainGroup)
      sizes[count++] = longerSide(hash.boxes[index]);
  }
  sortNumbers(sizes, count);
  while (count > 0 && sizes[count - 1] > 4 * sizes[0]) count--;
  const largest: f64 = count > 0 ? 1.5 * sizes[count - 1 - (count >> 3)] : 0;
  pop(sizes);
  return largest;
}

/** Gives each grid its final cell size, its table and its run of places. Returns the length of all the tables. */
function placeTables(hash: SpatialHash): i32 {
  let cells = 0;
  let places = 0;
  for (let i = 0; i < hash.gridCount; i++) {
    const grid = hash.grids[i];
    const cellCount = maxInt(1 << bitLength(grid.count + (grid.count >> 1)), FEWEST_CELLS);
    grid.width = max(grid.width * CELL_SLACK, LEAST_MARGIN);
    grid.height = max(grid.height * CELL_SLACK, LEAST_MARGIN);
    grid.perWidth = f64(f32(1 / grid.width));
    grid.perHeight = f64(f32(1 / grid.height));
    grid.firstCell = cells;
    grid.cellMask = cellCount - 1;
    grid.rowStep = rowStepFor(cellCount);
    grid.first = places;
    cells += cellCount + TABLE_TAIL;
    places += grid.count;
  }
  assert(places === hash.count, "every box is in one grid");
  return cells;
}
