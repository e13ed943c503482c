// The pairs of dynamic bodies whose positions are within a radius of each other. Each body lists its own neighbours of
// a higher id, so no sort of all the pairs is needed. The bodies take their turns in cell order, which suits the cache,
// and their lists are then copied out in order of their ids.

import { max } from "../core/arithmetic";
import { F64Array, f64sFrom, I32Array, i32sFrom, StructArray } from "../core/arrays";
import { Limit } from "../core/limits";
import { minInt, withoutNegativeZero } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { sortIntegers } from "../core/sort";
import { pop, push } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { setVec2 } from "../geometry/primitives";
import { keyOfPoint, PointGrid, pushPointGrid, sortPoints } from "../spatial/point-grid";
import { appendLaterNeighbors, copyRun, sortByCounting } from "../spatial/point-scan";
import { BodyList } from "../world/bodies";
import { positionOf } from "../world/columns";
import { world } from "../world/world";
import { accepts, BodyFilter } from "./filter";

/** Up to this many neighbours are put in order by counting, which takes no branch but the square of their number. */
const MOST_COUNTED: i32 = 256;
/** Points that prove too far apart take time too. This many tests are always allowed. */
const MOST_TESTS: f64 = 536870912;
/** The loops over lists may read and write this many items past their ends. */
const PADDING: i32 = 8;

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
class Run {
  first: i32;
  count: i32;
}

/** A body's index is its rank among those that pass the filter. */
@unmanaged
class NeighborSearch {
  grid: PointGrid;
  /** By index. These three lie in `Region.Marks`. */
  runs: StructArray<Run>;
  ids: I32Array;
  /** The neighbours of the body in hand, in no order. */
  found: I32Array;
  /** The indices of all neighbours, run after run, in `Region.Pairs`. */
  listed: I32Array;
  count: i32;
}

export function findNeighbors(out: NeighborTable, dynamics: BodyList, filter: BodyFilter, radius: f64): void {
  const most = dynamics.count;
  const search = push<NeighborSearch>();
  search.grid = pushPointGrid(most, radius);
  if (!failed() && reserveItems(Region.Marks, most + PADDING, offsetof<Run>() + 8)) {
    search.runs = regionAs<StructArray<Run>>(Region.Marks);
    search.ids = regionAt<I32Array>(Region.Marks, most * offsetof<Run>());
    search.found = i32sFrom(search.ids, most);
    listPoints(search, dynamics, filter);
    sortPoints(search.grid);
    listRuns(search);
  }
  const room = search.count + PADDING;
  if (!failed() && reserveItems(Region.Pairs, room, 4) && reserveItems(Region.Output, room, 24)) fillTable(out, search);
  pop(search);
}

function listPoints(search: NeighborSearch, dynamics: BodyList, filter: BodyFilter): void {
  const points = search.grid.points;
  let count = 0;
  for (let i = 0; i < dynamics.count; i++) {
    const id = dynamics.ids[i];
    search.ids[count] = id;
    setVec2(points[count], positionOf(id).x, positionOf(id).y);
    count += i32(accepts(filter, id));
  }
  search.grid.count = count;
}

/** If the runs don't fit, it goes on counting, so that their region has to grow only once. */
function listRuns(search: NeighborSearch): void {
  const grid = search.grid;
  const found = search.found;
  const room = (regionBytes(Region.Pairs) >> 2) - PADDING;
  const starts = grid.cellStarts;
  const cells = grid.cellMask + 1;
  let testsLeft = max(f64(world().maxContacts) * f64(Limit.CandidatesPerContact), MOST_TESTS);
  let total = 0;
  search.listed = regionAs<I32Array>(Region.Pairs);
  for (let place = 0; place < grid.count && !failed(); place++) {
    const before = keyOfPoint(grid, grid.xs[place], grid.ys[place]) - 1;
    let count = 0;
    for (let row = -1; row <= 1; row++) {
      const key = (before + row * grid.rowStep) & grid.cellMask;
      const end = starts[minInt(key + 3, cells)];
      count = appendLaterNeighbors(found, count, grid, place, starts[key], end);
      if (key + 3 > cells) count = appendLaterNeighbors(found, count, grid, place, 0, starts[key + 3 - cells]);
      testsLeft -= f64(end - starts[key]);
    }
    const run = search.runs[grid.indices[place]];
    run.first = total;
    run.count = count;
    if (total + count <= room) sortInto(i32sFrom(search.listed, total), found, count);
    total += count;
    if (total > world().maxContacts) fail(Status.TooManyContacts);
    if (testsLeft < 0) fail(Status.TooManyCandidates);
  }
  search.count = total;
}

function sortInto(out: I32Array, values: I32Array, count: i32): void {
  if (count <= MOST_COUNTED) {
    sortByCounting(out, values, count);
    return;
  }
  for (let i = 0; i < count; i++) out[i] = values[i];
  sortIntegers(out, count);
}

/** Each loop is so short that its cache misses overlap. */
function fillTable(out: NeighborTable, search: NeighborSearch): void {
  const room = search.count + PADDING;
  const dxs = regionAs<F64Array>(Region.Output);
  const dys = f64sFrom(dxs, room);
  const firsts = regionAt<I32Array>(Region.Output, 16 * room);
  const seconds = i32sFrom(firsts, room);
  const runs = search.runs;
  const listed = search.listed;
  for (let index = 0, row = 0, end = search.grid.count; index < end; row += runs[index++].count)
    copyRun(
      i32sFrom(firsts, row),
      i32sFrom(seconds, row),
      index,
      i32sFrom(listed, runs[index].first),
      runs[index].count,
    );

  const points = search.grid.points;
  for (let row = 0, end = search.count; row < end; row++) {
    const from = points[firsts[row]];
    const to = points[seconds[row]];
    dxs[row] = withoutNegativeZero(to.x - from.x);
    dys[row] = withoutNegativeZero(to.y - from.y);
  }
  // Where the bodies are 0 to count - 1, their indices are their ids.
  const ids = search.ids;
  if (search.count > 0 && ids[search.grid.count - 1] !== search.grid.count - 1) {
    for (let row = 0, end = search.count; row < end; row++) {
      firsts[row] = ids[firsts[row]];
      seconds[row] = ids[seconds[row]];
    }
  }
  out.count = search.count;
  out.dxs = dxs;
  out.dys = dys;
  out.idAs = firsts;
  out.idBs = seconds;
}
