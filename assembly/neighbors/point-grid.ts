// Points sorted into square cells, to find those within one radius of each other.

import { max } from "../core/arithmetic";
import { F64Array, f64sFrom, I32Array, i32sFrom, StructArray } from "../core/arrays";
import { Pair, Range } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { Vec2 } from "../geometry/primitives";
import { LEAST_MARGIN, LEAST_POINT_CELL_SHARE, POINT_CELL_SLACK } from "../math/tolerances";
import { forEachRange } from "../parallel/threads";
import { CountingSort, countingSort, openCountingSort, sortBucket } from "../sort/counting-sort";
import { cellCountFor, keyAt, openCellTable, SquareGrid } from "../spatial/cell-table";

const GRAIN: i32 = 4096;

/** Its columns lie in `Region.Work`, and each is padded by four items. A point's index in cell order is its place. */
@unmanaged
export class PointGrid extends SquareGrid {
  radius: f64;
  /** In the order given. */
  points: StructArray<Vec2>;
  count: i32;
  /** By place. `indices` leads back to the order given. */
  xs: F64Array;
  ys: F64Array;
  indices: I32Array;
}

/** A grid with room for up to `most` points, unless the call has failed. Set its points and their count next. */
export function allocPointGrid(most: i32, radius: f64): PointGrid {
  const grid = alloc<PointGrid>();
  const length = (most + 5) & ~1;
  grid.radius = radius;
  grid.count = 0;
  if (!reserve(Region.Work, f64(length) * 36 + f64(cellCountFor(most) + 1) * 4)) return grid;
  grid.points = regionAs<StructArray<Vec2>>(Region.Work);
  grid.xs = regionAt<F64Array>(Region.Work, length * offsetof<Vec2>());
  grid.ys = f64sFrom(grid.xs, length);
  grid.indices = regionAt<I32Array>(Region.Work, length * 32);
  grid.starts = i32sFrom(grid.indices, length);
  return grid;
}

@unmanaged
class PointSort extends CountingSort {
  grid: PointGrid;
}

/** Sorts the points into cells. No point's |x| + |y| may be more than `furthest`. */
export function sortPoints(grid: PointGrid, furthest: f64): void {
  const sort = alloc<PointSort>();
  const cellCount = cellCountFor(grid.count);
  grid.cellsPerUnit = 1 / (POINT_CELL_SLACK * max(max(grid.radius, LEAST_POINT_CELL_SHARE * furthest), LEAST_MARGIN));
  openCellTable(grid, grid.starts, cellCount);
  // The sort works in the columns that are yet to be filled.
  const items = partAt<F64Array, StructArray<Pair>>(grid.xs, 0);
  openCountingSort(sort, items, partAt<F64Array, StructArray<Pair>>(grid.ys, 0), grid.starts, cellCount);
  sort.hasBareKeys = true;
  sort.grid = grid;
  forEachRange<PointGrid>(grid, grid.count, GRAIN, findKeys);
  countingSort<PointSort>(sort, grid.count, sortBucketsOfPoints);
  forEachRange<PointGrid>(grid, grid.count, GRAIN, gatherPoints);
  release(sort);
}

function findKeys(grid: PointGrid, first: i32, end: i32): void {
  const points = grid.points;
  const keys = partAt<F64Array, I32Array>(grid.xs, 0);
  for (let i = first; i < end; i++) keys[i] = keyAt(grid, points[i].x, points[i].y);
}

function sortBucketsOfPoints(sort: PointSort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  const sorted = sort.sorted;
  const indices = sort.grid.indices;
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    sortBucket(places, sort, bucket);
    for (let place = places.first, end = places.end; place < end; place++) indices[place] = sorted[place].b;
  }
  release(places);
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
