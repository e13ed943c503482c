// The state of one search for neighbours, which its two steps share.

import { allocI32s, F64Array, I32Array, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserveItems } from "../core/regions";
import { alloc } from "../core/stack";
import { quotient } from "../math/math";
import { allocTally, Tally } from "../parallel/tally";
import { forEachRange, isShared } from "../parallel/threads";
import { BodyFilter } from "../search/filter";
import { BodyList } from "../world/bodies";
import { allocPointGrid, PointGrid } from "./point-grid";

/** The loops over lists may read and write this many items past their ends. */
export const PADDING: i32 = 8;
export const GRAIN: i32 = 4096;

/** The columns lie in `Region.Output`. */
@unmanaged
export class NeighborTable {
  count: i32;
  dxs: F64Array;
  dys: F64Array;
  idAs: I32Array;
  idBs: I32Array;
}

/** Where the neighbours of one body are listed. */
@unmanaged
export class NeighborRun {
  first: i32;
  count: i32;
}

/** A body's index is its rank among those that pass the filter. */
@unmanaged
export class NeighborSearch {
  out: NeighborTable;
  dynamics: BodyList;
  filter: BodyFilter;
  grid: PointGrid;
  /** By index. Both lie in `Region.Marks`. */
  runs: StructArray<NeighborRun>;
  ids: I32Array;
  /** The indices of all neighbours, in runs with gaps between them, in `Region.Pairs`. */
  listed: I32Array;
  listedEnd: Tally;
  pairCount: Tally;
  testCount: Tally;
  furthest: Tally;
  /** For a loop that threads share: by a body's index over `GRAIN`, how many results those before it have. */
  before: I32Array;
}

export function allocNeighborSearch(
  out: NeighborTable,
  dynamics: BodyList,
  filter: BodyFilter,
  radius: f64,
): NeighborSearch {
  const most = dynamics.count;
  const search = alloc<NeighborSearch>();
  search.out = out;
  search.dynamics = dynamics;
  search.filter = filter;
  search.grid = allocPointGrid(most, radius);
  search.listed = regionAs<I32Array>(Region.Pairs);
  search.listedEnd = allocTally(0);
  search.pairCount = allocTally(0);
  search.testCount = allocTally(0);
  search.furthest = allocTally(0);
  search.before = allocI32s(quotient(most, GRAIN) + 2);
  search.before[0] = 0;
  if (!reserveItems(Region.Marks, most, offsetof<NeighborRun>() + 4)) return search;
  search.runs = regionAs<StructArray<NeighborRun>>(Region.Marks);
  search.ids = regionAt<I32Array>(Region.Marks, most * offsetof<NeighborRun>());
  return search;
}

/** Fills `before`, unless one range takes all. `countRange` writes the results of each `GRAIN` bodies, one entry on. */
export function countBefore(
  search: NeighborSearch,
  count: i32,
  countRange: (search: NeighborSearch, first: i32, end: i32) => void,
): void {
  if (!isShared(count, GRAIN)) return;
  forEachRange<NeighborSearch>(search, count, GRAIN, countRange);
  for (let i = 0; i * GRAIN < count; i++) search.before[i + 1] = search.before[i + 1] + search.before[i];
}
