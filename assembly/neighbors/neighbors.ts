// The pairs of dynamic bodies whose positions are within a radius of each other. Each body lists its own neighbours of
// a higher id, so no sort of all the pairs is needed. The bodies take their turns in cell order, which suits the cache,
// and their lists are then copied out in order of their ids.

import { max } from "../core/arithmetic";
import { I32Array, i32sFrom } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes, reserve, reserveItems } from "../core/regions";
import { release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { setVec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { maxInt, minInt, quotient } from "../math/math";
import { addToTally, claim, raiseTally } from "../parallel/tally";
import { forEachRange } from "../parallel/threads";
import { accepts, BodyFilter } from "../search/filter";
import { sortIntegers } from "../sort/short-lists";
import { endOfCells, keyAt, keyOfCell, wrappedCells } from "../spatial/cell-table";
import { BodyList } from "../world/bodies";
import { positionOf } from "../world/columns";
import { world } from "../world/world";
import { fillTable } from "./neighbor-rows";
import { allocNeighborSearch, countBefore, GRAIN, NeighborSearch, NeighborTable, PADDING } from "./neighbor-search";
import { sortPoints } from "./point-grid";
import { appendLaterNeighbors, sortByCounting } from "./point-scan";

/** Up to this many neighbours are put in order by counting, which takes no branch but the square of their number. */
const MOST_COUNTED: i32 = 256;
/** Points that prove too far apart take time too. This many tests are always allowed. */
const MOST_TESTS: f64 = 536870912;
/** A range takes room for its lists in blocks of this many. */
const BLOCK: i32 = 1024;
/** A range adds to the counts that have limits after this many tests. */
const TESTS_BETWEEN_CHECKS: i32 = 16384;

export function findNeighbors(out: NeighborTable, dynamics: BodyList, filter: BodyFilter, radius: f64): void {
  const search = allocNeighborSearch(out, dynamics, filter, radius);
  countBefore(search, dynamics.count, countAccepted);
  forEachRange<NeighborSearch>(search, dynamics.count, GRAIN, listPoints);
  if (!failed()) sortPoints(search.grid, search.furthest.value);
  forEachRange<NeighborSearch>(search, search.grid.count, GRAIN >> 3, listRuns);
  if (!failed() && reserve(Region.Pairs, 4 * (search.listedEnd.value + f64(PADDING)))) fillTable(search);
  release(search);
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
  const found = regionAs<I32Array>(Region.Output);
  const foundRoom = regionBytes(Region.Output) >> 2;
  const room = (regionBytes(Region.Pairs) >> 2) - PADDING;
  const starts = grid.starts;
  let next = 0;
  let blockEnd = 0;
  let pairs = 0;
  let tests = 0;
  for (let place = from; place < to && !failed(); place++) {
    const before = keyAt(grid, grid.xs[place], grid.ys[place]) - 1;
    let count = 0;
    for (let row = -1; row <= 1; row++) {
      const key = keyOfCell(grid, before, row);
      const end = endOfCells(grid, key, 3);
      const wrapped = wrappedCells(grid, key, 3) > 0 ? starts[wrappedCells(grid, key, 3)] : 0;
      const needed = count + end - starts[key] + wrapped + PADDING;
      if (needed > foundRoom) {
        // This fails the call, and says how much room it needs.
        reserveItems(Region.Output, needed, 4);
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
