// The pairs of dynamic bodies whose positions are within a radius of each other. Each body lists its own neighbours of
// a higher id, so no sort of all the pairs is needed. The bodies take their turns in cell order, which suits the cache,
// and their lists are then copied out in order of their ids.

import { max } from "../core/arithmetic";
import { F64Array, f64sFrom, I32Array, i32sFrom, pushI32s, StructArray } from "../core/arrays";
import { Limit } from "../core/limits";
import { maxInt, minInt, quotient, withoutNegativeZero } from "../core/math";
import { Region } from "../core/memory-map";
import { isInTask, regionAs, regionAt, regionBytes, reserve, reserveItems } from "../core/regions";
import { sortIntegers } from "../core/sort";
import { pop, push } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { addToTally, claim, pushTally, raiseTally, Tally } from "../core/tally";
import { forEachRange, isShared } from "../core/threads";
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

/** A range takes room for its lists in blocks of this many. */
const BLOCK: i32 = 1024;
/** A range adds to the counts that have limits after this many tests. */
const TESTS_BETWEEN_CHECKS: i32 = 16384;
const GRAIN: i32 = 4096;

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
  out: NeighborTable;
  dynamics: BodyList;
  filter: BodyFilter;
  grid: PointGrid;
  /** By index. These three lie in `Region.Marks`. */
  runs: StructArray<Run>;
  ids: I32Array;
  /** The neighbours of the body in hand, in no order. A task has its own. */
  found: I32Array;
  /** The indices of all neighbours, in runs with gaps between them, in `Region.Pairs`. */
  listed: I32Array;
  listedEnd: Tally;
  pairCount: Tally;
  testCount: Tally;
  furthest: Tally;
  /** For a loop that threads share: by a body's index over `GRAIN`, how many results those before it have. */
  before: I32Array;
}

export function findNeighbors(out: NeighborTable, dynamics: BodyList, filter: BodyFilter, radius: f64): void {
  const search = pushNeighborSearch(out, dynamics, filter, radius);
  if (isShared(dynamics.count, GRAIN)) countBefore(search, dynamics.count, countAccepted);
  forEachRange<NeighborSearch>(search, dynamics.count, GRAIN, listPoints);
  if (!failed()) sortPoints(search.grid, search.furthest.value);
  forEachRange<NeighborSearch>(search, search.grid.count, GRAIN >> 3, listRuns);
  if (!failed() && reserve(Region.Pairs, 4 * (search.listedEnd.value + f64(PADDING)))) fillTable(search);
  pop(search);
}

function pushNeighborSearch(out: NeighborTable, dynamics: BodyList, filter: BodyFilter, radius: f64): NeighborSearch {
  const most = dynamics.count;
  const search = push<NeighborSearch>();
  search.out = out;
  search.dynamics = dynamics;
  search.filter = filter;
  search.grid = pushPointGrid(most, radius);
  search.listed = regionAs<I32Array>(Region.Pairs);
  search.listedEnd = pushTally(0);
  search.pairCount = pushTally(0);
  search.testCount = pushTally(0);
  search.furthest = pushTally(0);
  search.before = pushI32s(quotient(most, GRAIN) + 2);
  search.before[0] = 0;
  if (!reserveItems(Region.Marks, most + PADDING, offsetof<Run>() + 8)) return search;
  search.runs = regionAs<StructArray<Run>>(Region.Marks);
  search.ids = regionAt<I32Array>(Region.Marks, most * offsetof<Run>());
  search.found = i32sFrom(search.ids, most);
  return search;
}

/** `countRange` writes how many results each `GRAIN` bodies have, one entry on. */
function countBefore(
  search: NeighborSearch,
  count: i32,
  countRange: (search: NeighborSearch, first: i32, end: i32) => void,
): void {
  forEachRange<NeighborSearch>(search, count, GRAIN, countRange);
  for (let i = 0; i * GRAIN < count; i++) search.before[i + 1] = search.before[i + 1] + search.before[i];
}

function countAccepted(search: NeighborSearch, from: i32, to: i32): void {
  const ids = search.dynamics.ids;
  for (let first = from; first < to; first += GRAIN) {
    let count = 0;
    for (let i = first, end = minInt(first + GRAIN, to); i < end; i++) count += i32(accepts(search.filter, ids[i]));
    search.before[quotient(first, GRAIN) + 1] = count;
  }
}

function listPoints(search: NeighborSearch, first: i32, end: i32): void {
  const ids = search.dynamics.ids;
  const points = search.grid.points;
  const filter = search.filter;
  let count = search.before[quotient(first, GRAIN)];
  let furthest: f64 = 0;
  for (let i = first; i < end; i++) {
    if (!accepts(filter, ids[i])) continue;
    const position = positionOf(ids[i]);
    search.ids[count] = ids[i];
    setVec2(points[count++], position.x, position.y);
    furthest = max(furthest, Math.abs(position.x) + Math.abs(position.y));
  }
  raiseTally(search.furthest, furthest);
  if (end === search.dynamics.count) search.grid.count = count;
}

function checkLimits(pairCount: f64, testCount: f64): void {
  const most = f64(world().maxContacts);
  if (pairCount > most) fail(Status.TooManyContacts);
  if (testCount > max(most * f64(Limit.CandidatesPerContact), MOST_TESTS)) fail(Status.TooManyCandidates);
}

/** If the runs don't fit, it goes on counting, so that their region has to grow only once. */
function listRuns(search: NeighborSearch, from: i32, to: i32): void {
  const grid = search.grid;
  const found = isInTask() ? regionAs<I32Array>(Region.Output) : search.found;
  const foundRoom = isInTask() ? (regionBytes(Region.Output) >> 2) - PADDING : 2 * grid.count;
  const room = (regionBytes(Region.Pairs) >> 2) - PADDING;
  const starts = grid.cellStarts;
  const cells = grid.cellMask + 1;
  let next = 0;
  let blockEnd = 0;
  let pairs = 0;
  let tests = 0;
  for (let place = from; place < to && !failed(); place++) {
    const before = keyOfPoint(grid, grid.xs[place], grid.ys[place]) - 1;
    let count = 0;
    for (let row = -1; row <= 1; row++) {
      const key = (before + row * grid.rowStep) & grid.cellMask;
      const end = starts[minInt(key + 3, cells)];
      const wrapped = key + 3 > cells ? starts[key + 3 - cells] : 0;
      if (count + end - starts[key] + wrapped > foundRoom) {
        fail(Status.TooManyCandidates);
        return;
      }
      count = appendLaterNeighbors(found, count, grid, place, starts[key], end);
      if (wrapped > 0) count = appendLaterNeighbors(found, count, grid, place, 0, wrapped);
      tests += end - starts[key];
    }
    if (next + count > blockEnd) {
      next = claim(search.listedEnd, maxInt(count, BLOCK));
      blockEnd = next + maxInt(count, BLOCK);
    }
    const run = search.runs[grid.indices[place]];
    run.first = next;
    run.count = count;
    if (next + count <= room) sortInto(i32sFrom(search.listed, next), found, count);
    next += count;
    pairs += count;
    if (tests < TESTS_BETWEEN_CHECKS && place + 1 < to) continue;
    checkLimits(addToTally(search.pairCount, f64(pairs)), addToTally(search.testCount, f64(tests)));
    pairs = 0;
    tests = 0;
  }
}

function sortInto(out: I32Array, values: I32Array, count: i32): void {
  if (count <= MOST_COUNTED) {
    sortByCounting(out, values, count);
    return;
  }
  for (let i = 0; i < count; i++) out[i] = values[i];
  sortIntegers(out, count);
}

function fillTable(search: NeighborSearch): void {
  const out = search.out;
  out.count = i32(search.pairCount.value);
  const room = out.count + PADDING;
  if (!reserveItems(Region.Output, room, 24)) return;
  out.dxs = regionAs<F64Array>(Region.Output);
  out.dys = f64sFrom(out.dxs, room);
  out.idAs = regionAt<I32Array>(Region.Output, 16 * room);
  out.idBs = i32sFrom(out.idAs, room);
  if (isShared(search.grid.count, GRAIN)) countBefore(search, search.grid.count, countRows);
  forEachRange<NeighborSearch>(search, search.grid.count, GRAIN, fillRows);
}

function countRows(search: NeighborSearch, from: i32, to: i32): void {
  const runs = search.runs;
  for (let first = from; first < to; first += GRAIN) {
    let count = 0;
    for (let index = first, end = minInt(first + GRAIN, to); index < end; index++) count += runs[index].count;
    search.before[quotient(first, GRAIN) + 1] = count;
  }
}

/** For a range of the bodies. Each loop is so short that its cache misses overlap. */
function fillRows(search: NeighborSearch, first: i32, end: i32): void {
  const firsts = search.out.idAs;
  const seconds = search.out.idBs;
  const dxs = search.out.dxs;
  const dys = search.out.dys;
  const runs = search.runs;
  const listed = search.listed;
  const firstRow = search.before[quotient(first, GRAIN)];
  const endRow = end === search.grid.count ? search.out.count : search.before[quotient(end, GRAIN)];
  for (let index = first, row = firstRow; index < end; row += runs[index++].count) {
    const run = i32sFrom(listed, runs[index].first);
    const count = runs[index].count;
    // The rows past the end are another thread's.
    if (row + count + PADDING <= endRow) {
      copyRun(i32sFrom(firsts, row), i32sFrom(seconds, row), index, run, count);
      continue;
    }
    for (let i = 0; i < count; i++) {
      firsts[row + i] = index;
      seconds[row + i] = run[i];
    }
  }
  const points = search.grid.points;
  for (let row = firstRow; row < endRow; row++) {
    const from = points[firsts[row]];
    const to = points[seconds[row]];
    dxs[row] = withoutNegativeZero(to.x - from.x);
    dys[row] = withoutNegativeZero(to.y - from.y);
  }
  // Where the bodies are 0 to count - 1, their indices are their ids.
  const ids = search.ids;
  if (endRow === firstRow || ids[search.grid.count - 1] === search.grid.count - 1) return;
  for (let row = firstRow; row < endRow; row++) {
    firsts[row] = ids[firsts[row]];
    seconds[row] = ids[seconds[row]];
  }
}
