// Copies the lists of neighbours to the table of results, in order of the ids.

import { F64Array, f64sFrom, I32Array, i32sFrom } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserveItems } from "../core/regions";
import { minInt, quotient, withoutNegativeZero } from "../math/math";
import { forEachRange } from "../parallel/threads";
import { countBefore, GRAIN, NeighborSearch, PADDING } from "./neighbor-search";
import { copyRun } from "./point-scan";

export function fillTable(search: NeighborSearch): void {
  const out = search.out;
  out.count = i32(search.pairCount.value);
  // Even, for the same reason as the capacity of a table of contacts.
  const room = (out.count + PADDING + 1) & ~1;
  if (!reserveItems(Region.Output, room, 24)) return;
  out.dxs = regionAs<F64Array>(Region.Output);
  out.dys = f64sFrom(out.dxs, room);
  out.idAs = regionAt<I32Array>(Region.Output, 16 * room);
  out.idBs = i32sFrom(out.idAs, room);
  countBefore(search, search.grid.count, countRows);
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

/** Writes the rows of a range of the bodies. Each loop is so short that its cache misses overlap. */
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
