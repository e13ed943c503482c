// Sorts a spatial hash's boxes into its grids. A sample picks the main grid, whose boxes go through the vector
// passes. The other boxes are classed one by one.

import { max } from "../../core/arithmetic";
import {
  allocF64s,
  allocI32s,
  copyI32s,
  I32Array,
  i32sFrom,
  StructArray,
  structsFrom,
  zeroStructs,
} from "../../core/arrays";
import { Pair, Range } from "../../core/indices";
import { Region } from "../../core/memory-map";
import { reserve } from "../../core/regions";
import { alloc, release } from "../../core/stack";
import { failed } from "../../core/status";
import { partAt } from "../../core/structs";
import { Vec2 } from "../../geometry/primitives";
import { minInt, scatteredIndex } from "../../math/math";
import { CELL_SLACK, LEAST_MARGIN } from "../../math/tolerances";
import { allocTally, claim, raiseTally, Tally } from "../../parallel/tally";
import { forEachRange } from "../../parallel/threads";
import { CountingSort, countingSort, openCountingSort, sortBucket } from "../../sort/counting-sort";
import { sortNumbers } from "../../sort/short-lists";
import { cellCountFor, openCellTable } from "../cell-table";
import { cellSideFor, GridBox, newGrid, Owner, SpatialHash } from "./hash";
import { copyBox, findCells, measureBoxes } from "./passes";
import { allocSizeClasses, findOtherCells, planOtherGrids } from "./size-classes";

const SIZE_SAMPLES: i32 = 24;
/** Empty cells after each grid's own, which a scan of its last cells reads. They are a whole vector. */
const TABLE_TAIL: i32 = 4;
/** Boxes are measured in batches of this many, whose outliers fit on the stack. */
const BATCH: i32 = 2048;
const GRAIN: i32 = 4 * BATCH;

/** What the main grid takes, and the cells that it needs. */
@unmanaged
class MainGrid {
  largestBox: f64;
  hash: SpatialHash;
  width: Tally;
  height: Tally;
  otherCount: Tally;
}

/** Fills the sorted boxes and the cell tables. */
export function sortIntoGrids(hash: SpatialHash): void {
  if (hash.count === 0 || failed()) return;
  const classes = allocSizeClasses(hash, planMainGrid(hash));
  planOtherGrids(classes);
  const cellCount = placeTables(hash);
  if (reserve(Region.Work, f64(hash.columnBytes) + 4 * f64(cellCount + 1))) {
    forEachRange<SpatialHash>(hash, hash.count, 2 * GRAIN, findCells);
    findOtherCells(classes);
    sortBoxes(hash, cellCount);
  }
  release(classes);
}

/** Lists the boxes that it does not take in `hash.others`, and returns their count. */
function planMainGrid(hash: SpatialHash): i32 {
  const main = alloc<MainGrid>();
  const grid = newGrid(hash, hash.mainLayerSet);
  main.largestBox = largestMainBox(hash);
  main.hash = hash;
  main.width = allocTally(0);
  main.height = allocTally(0);
  main.otherCount = allocTally(0);
  zeroStructs<GridBox>(structsFrom<GridBox>(hash.boxes, hash.count), 3);
  forEachRange<MainGrid>(main, hash.count, GRAIN, measureMainGrid);
  grid.count = hash.count - i32(main.otherCount.value);
  grid.width = main.width.value;
  grid.height = main.height.value * f64(hash.mainRowScale);
  release(main);
  return hash.count - grid.count;
}

function measureMainGrid(main: MainGrid, first: i32, end: i32): void {
  const cell = alloc<Vec2>();
  const others = allocI32s(BATCH);
  for (let from = first; from < end; from += BATCH) {
    const count = measureBoxes(cell, others, main.hash, main.largestBox, from, minInt(from + BATCH, end));
    raiseTally(main.width, cell.x);
    raiseTally(main.height, cell.y);
    if (count > 0) copyI32s(i32sFrom(main.hash.others, claim(main.otherCount, count)), others, count);
  }
  release(cell);
}

@unmanaged
class BoxSort extends CountingSort {
  hash: SpatialHash;
}

function sortBoxes(hash: SpatialHash, cellCount: i32): void {
  const sort = alloc<BoxSort>();
  const items = partAt<I32Array, StructArray<Pair>>(hash.boxCells, 0);
  openCountingSort(
    sort,
    items,
    partAt<StructArray<Owner>, StructArray<Pair>>(hash.owners, 0),
    hash.cellStarts,
    cellCount,
  );
  sort.hasBareKeys = true;
  sort.hash = hash;
  countingSort<BoxSort>(sort, hash.count, sortBucketsOfBoxes);
  hash.owners = partAt<StructArray<Pair>, StructArray<Owner>>(sort.sorted, 0);
  hash.lastMetBy = partAt<StructArray<Pair>, I32Array>(sort.unsorted, 0);
  release(sort);
}

/**
 * Sorts the owners, and then gathers their boxes. The processor overlaps far more missed loads than it would missed
 * stores.
 */
function sortBucketsOfBoxes(sort: BoxSort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    sortBucket(places, sort, bucket);
    const boxes = sort.hash.boxes;
    const sorted = sort.hash.sorted;
    const owners = sort.sorted;
    const ids: I32Array | null = sort.hash.areIdsIndices ? null : sort.hash.ids;
    for (let place = places.first, end = places.end; place < end; place++) {
      const index = owners[place].b;
      copyBox(sorted[place], boxes[index]);
      if (ids !== null) owners[place].b = ids[index];
    }
  }
  release(places);
}

function longerSide(box: GridBox): f64 {
  return max(cellSideFor(box.minX, box.negatedMaxX), cellSideFor(box.minY, box.negatedMaxY));
}

/** The main grid takes the smallest boxes that a sample finds, and those up to a few times their size. */
function largestMainBox(hash: SpatialHash): f64 {
  const sizes = allocF64s(SIZE_SAMPLES);
  let count = 0;
  for (let i = 0; i < minInt(SIZE_SAMPLES, 4 + (hash.count >> 4)); i++) {
    const index = scatteredIndex(i, hash.count);
    if (hash.layerSetCount === 1 || hash.boxLayerSets[index] === hash.mainLayerSet)
      sizes[count++] = longerSide(hash.boxes[index]);
  }
  sortNumbers(sizes, count);
  while (count > 0 && sizes[count - 1] > 4 * sizes[0]) count--;
  const largest: f64 = count > 0 ? 1.5 * sizes[count - 1 - (count >> 3)] : 0;
  release(sizes);
  return largest;
}

/** Gives each grid its final cell size, its table and its run of places. Returns the length of all the tables. */
function placeTables(hash: SpatialHash): i32 {
  let cells = 0;
  let places = 0;
  for (let i = 0; i < hash.gridCount; i++) {
    const grid = hash.grids[i];
    const cellCount = cellCountFor(grid.count + (grid.count >> 1));
    grid.width = max(grid.width * CELL_SLACK, LEAST_MARGIN);
    grid.height = max(grid.height * CELL_SLACK, LEAST_MARGIN);
    grid.perWidth = f64(f32(1 / grid.width));
    grid.perHeight = f64(f32(1 / grid.height));
    grid.firstCell = cells;
    openCellTable(grid, i32sFrom(hash.cellStarts, cells), cellCount);
    grid.first = places;
    cells += cellCount + TABLE_TAIL;
    places += grid.count;
  }
  assert(places === hash.count, "every box is in one grid");
  return cells;
}
