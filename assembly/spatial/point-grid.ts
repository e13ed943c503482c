// Points sorted into square cells, to find those within one radius of each other. Cells have keys as in a spatial hash.

import { max, roundedLowBits, wrappingProduct } from "../core/arithmetic";
import { F64Array, f64sFrom, I32Array, i32sFrom, StructArray, zeroI32s } from "../core/arrays";
import { bitLength, maxInt } from "../core/math";
import { Region } from "../core/memory-map";
import { partitionPays } from "../core/partition";
import { regionAs, regionAt, reserve } from "../core/regions";
import { pop, push } from "../core/stack";
import { partAt } from "../core/structs";
import { forEachRange } from "../core/threads";
import { LEAST_MARGIN, LEAST_POINT_CELL_SHARE, POINT_CELL_SLACK } from "../core/tolerances";
import { Vec2 } from "../geometry/primitives";
import { CellSort, pushCellSort, sortByCell } from "./cell-sort";
import { FEWEST_CELLS, Owner, rowStepFor, TABLE_TAIL } from "./hash";
import { prefixSum } from "./hash-passes";

const GRAIN: i32 = 4096;

/** Its columns lie in `Region.Work`, and each is padded by four items. A point's index in cell order is its place. */
@unmanaged
export class PointGrid {
  radius: f64;
  cellsPerUnit: f64;
  cellMask: i32;
  rowStep: i32;
  /** In the order given. */
  points: StructArray<Vec2>;
  count: i32;
  /** By place. `indices` leads back to the order given. */
  xs: F64Array;
  ys: F64Array;
  indices: I32Array;
  cellStarts: I32Array;
}

/** A grid with room for up to `most` points, unless the call has failed. Set its points and their count next. */
export function pushPointGrid(most: i32, radius: f64): PointGrid {
  const grid = push<PointGrid>();
  const length = (most + 5) & ~1;
  grid.radius = radius;
  grid.count = 0;
  if (!reserve(Region.Work, f64(length) * 36 + f64(cellCountFor(most) + TABLE_TAIL) * 4)) return grid;
  grid.points = regionAs<StructArray<Vec2>>(Region.Work);
  grid.xs = regionAt<F64Array>(Region.Work, length * offsetof<Vec2>());
  grid.ys = f64sFrom(grid.xs, length);
  grid.indices = regionAt<I32Array>(Region.Work, length * 32);
  grid.cellStarts = i32sFrom(grid.indices, length);
  return grid;
}

function cellCountFor(points: i32): i32 {
  return maxInt(1 << bitLength(points), FEWEST_CELLS);
}

/** The column and the row are in cells, and are rounded to whole ones. */
export function keyOfCell(column: f64, row: f64, rowStep: i32, cellMask: i32): i32 {
  return (wrappingProduct(roundedLowBits(row), rowStep) + roundedLowBits(column)) & cellMask;
}

export function keyOfPoint(grid: PointGrid, x: f64, y: f64): i32 {
  return keyOfCell(x * grid.cellsPerUnit, y * grid.cellsPerUnit, grid.rowStep, grid.cellMask);
}

/** No point's |x| + |y| is more than `furthest`. */
export function sortPoints(grid: PointGrid, furthest: f64): void {
  const cellCount = cellCountFor(grid.count);
  grid.cellsPerUnit = 1 / (POINT_CELL_SLACK * max(max(grid.radius, LEAST_POINT_CELL_SHARE * furthest), LEAST_MARGIN));
  grid.cellMask = cellCount - 1;
  grid.rowStep = rowStepFor(cellCount);
  if (partitionPays(grid.count)) sortInBuckets(grid, cellCount);
  else sortAtOnce(grid, cellCount);
  forEachRange<PointGrid>(grid, grid.count, GRAIN, gatherPoints);
}

/** A counting sort. */
function sortAtOnce(grid: PointGrid, cellCount: i32): void {
  const points = grid.points;
  const count = grid.count;
  const starts = grid.cellStarts;
  const indices = grid.indices;
  zeroI32s(starts, cellCount + TABLE_TAIL);
  for (let i = 0; i < count; i++) {
    const key = keyOfPoint(grid, points[i].x, points[i].y);
    starts[key] = starts[key] + 1;
  }
  prefixSum(starts, cellCount + 1);
  for (let i = count - 1; i >= 0; i--) {
    const key = keyOfPoint(grid, points[i].x, points[i].y);
    const place = starts[key] - 1;
    starts[key] = place;
    indices[place] = i;
  }
}

/** It works in the columns that are yet to be filled. */
function sortInBuckets(grid: PointGrid, cellCount: i32): void {
  const sort = pushCellSort(grid.indices, grid.cellStarts, cellCount + TABLE_TAIL);
  sort.owners = partAt<F64Array, StructArray<Owner>>(grid.xs, 0);
  sort.spareOwners = partAt<F64Array, StructArray<Owner>>(grid.ys, 0);
  forEachRange<PointGrid>(grid, grid.count, GRAIN, findKeys);
  sortByCell(sort, grid.count);
  forEachRange<CellSort>(sort, grid.count, 4 * GRAIN, takeIndices);
  pop(sort);
}

function findKeys(grid: PointGrid, first: i32, end: i32): void {
  const points = grid.points;
  const keys = grid.indices;
  for (let i = first; i < end; i++) keys[i] = keyOfPoint(grid, points[i].x, points[i].y);
}

/** They take the place of the keys. */
function takeIndices(sort: CellSort, first: i32, end: i32): void {
  const indices = sort.cells;
  const owners = sort.owners;
  for (let place = first; place < end; place++) indices[place] = owners[place].id;
}

function gatherPoints(grid: PointGrid, first: i32, end: i32): void {
  const points = grid.points;
  const indices = grid.indices;
  const xs = grid.xs;
  const ys = grid.ys;
  for (let place = first; place < end; place++) {
    xs[place] = points[indices[place]].x;
    ys[place] = points[indices[place]].y;
  }
}
