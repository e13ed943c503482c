// Sorts a spatial hash's boxes into its grids. A sample picks the main grid, whose boxes go through the vector
// passes. The other boxes are classed one by one.

import { max, wrappingProduct } from "../core/arithmetic";
import {
  I32Array,
  prefetch,
  pushF64s,
  pushStructs,
  StructArray,
  structsFrom,
  zeroI32s,
  zeroStructs,
} from "../core/arrays";
import { bitLength, f32Exponent, maxInt, minInt, scatteredIndex } from "../core/math";
import { Region } from "../core/memory-map";
import { reserve } from "../core/regions";
import { sortNumbers } from "../core/sort";
import { pop } from "../core/stack";
import { CELL_SLACK, LEAST_MARGIN } from "../core/tolerances";
import {
  cellAlong,
  cellSideFor,
  FEWEST_CELLS,
  Grid,
  GridBox,
  HashLimit,
  Owner,
  rowStepFor,
  SpatialHash,
  TABLE_TAIL,
} from "./hash";
import { findCells, measureMainGrid, orderByCell, prefixSum } from "./hash-passes";

const SIZE_SAMPLES: i32 = 24;
/** A grid spans at most this many size classes. */
const CLASSES_PER_GRID: i32 = 3;
/** Larger boxes join a grid only if they are this share of it: a few must not coarsen it. */
const JOINING_SHARE: i32 = 6;
/** The smallest size class starts at 2 to this power. */
const LEAST_EXPONENT: i32 = -31;

@unmanaged
class SizeClass {
  /** Of its largest boxes. */
  width: f32;
  height: f32;
  count: i32;
  grid: Grid;
}

/** Fills the sorted boxes and the cell tables. `ids` names the boxes; without it, their indices do. */
export function sortIntoGrids(hash: SpatialHash, ids: I32Array | null): void {
  if (hash.count === 0) return;
  const main = newGrid(hash, hash.mainGroup);
  const others = measureMainGrid(main, hash, largestMainBox(hash));
  main.count = hash.count - others;
  main.height *= f64(hash.mainRowScale);
  const classes = pushStructs<SizeClass>(hash.groupCount * HashLimit.ClassesPerGroup);
  if (others > 0) planOtherGrids(hash, classes, others);

  const cellCount = placeTables(hash);
  if (reserve(Region.Work, f64(hash.columnBytes) + 4 * f64(cellCount))) {
    findCells(hash, main);
    findOtherCells(hash, classes, others);
    zeroI32s(hash.cellStarts, cellCount);
    countCells(hash.cellStarts, hash.boxCells, hash.count);
    prefixSum(hash.cellStarts, cellCount);
    prefetch<Owner>(hash.owners, hash.count);
    orderByCell(hash, ids);
  }
  pop(classes);
}

function countCells(counts: I32Array, cells: I32Array, boxCount: i32): void {
  for (let i = 0; i < boxCount; i++) {
    const cell = cells[i];
    counts[cell] = counts[cell] + 1;
  }
}

function newGrid(hash: SpatialHash, group: i32): Grid {
  const grid = hash.grids[hash.gridCount];
  hash.gridCount++;
  grid.width = 0;
  grid.height = 0;
  grid.count = 0;
  grid.group = group;
  return grid;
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

/** Puts each of the other boxes in a size class, and each class in a grid. */
function planOtherGrids(hash: SpatialHash, classes: StructArray<SizeClass>, others: i32): void {
  zeroStructs<SizeClass>(classes, hash.groupCount * HashLimit.ClassesPerGroup);
  for (let i = 0; i < others; i++) {
    const box = hash.boxes[hash.others[i]];
    const group = hash.groupCount > 1 ? hash.boxGroups[hash.others[i]] : 0;
    const width = cellSideFor(box.minX, box.negatedMaxX);
    const height = cellSideFor(box.minY, box.negatedMaxY);
    const power = minInt(maxInt(f32Exponent(max(width, height)) - LEAST_EXPONENT, 0), HashLimit.ClassesPerGroup - 1);
    const index = group * HashLimit.ClassesPerGroup + power;
    const sizeClass = classes[index];
    hash.otherClasses[i] = index;
    sizeClass.count++;
    if (width > f64(sizeClass.width)) sizeClass.width = f32(width);
    if (height > f64(sizeClass.height)) sizeClass.height = f32(height);
  }
  for (let group = 0; group < hash.groupCount; group++)
    joinClasses(hash, structsFrom<SizeClass>(classes, group * HashLimit.ClassesPerGroup), group);
}

function joinClasses(hash: SpatialHash, classes: StructArray<SizeClass>, group: i32): void {
  let grid = hash.grids[0];
  let firstPower = -CLASSES_PER_GRID;
  for (let power = 0; power < HashLimit.ClassesPerGroup; power++) {
    const sizeClass = classes[power];
    if (sizeClass.count === 0) continue;
    if (power - firstPower >= CLASSES_PER_GRID || sizeClass.count * JOINING_SHARE < grid.count) {
      grid = newGrid(hash, group);
      firstPower = power;
    }
    sizeClass.grid = grid;
    grid.count += sizeClass.count;
    grid.width = max(grid.width, sizeClass.width);
    grid.height = max(grid.height, sizeClass.height);
  }
}

function findOtherCells(hash: SpatialHash, classes: StructArray<SizeClass>, others: i32): void {
  for (let i = 0; i < others; i++) {
    const box = hash.boxes[hash.others[i]];
    const grid = classes[hash.otherClasses[i]].grid;
    const key = wrappingProduct(cellAlong(box.minY, grid.perHeight), grid.rowStep) + cellAlong(box.minX, grid.perWidth);
    hash.boxCells[hash.others[i]] = grid.firstCell + (key & grid.cellMask);
  }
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
