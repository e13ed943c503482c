// The box test: one box against a run of the sorted boxes, four at a time. Boxes are named by their
// place in that order. Each function takes and returns how many bytes of each staging column are used.

import { flushPlaces } from "../broad/pairs";
import { workColumn } from "../broad/work";
import { Scratch, Staging, WorkColumn } from "../layout";
import { running } from "../store/regions";

/** For each mask of four lanes, the numbers of those lanes packed to the front. */
// biome-ignore format: four masks to a row
const PACKED_LANES: usize = memory.data<i32>([
  0, 0, 0, 0,  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,
  2, 0, 0, 0,  0, 2, 0, 0,  1, 2, 0, 0,  0, 1, 2, 0,
  3, 0, 0, 0,  0, 3, 0, 0,  1, 3, 0, 0,  0, 1, 3, 0,
  2, 3, 0, 0,  0, 2, 3, 0,  1, 2, 3, 0,  0, 1, 2, 3,
], 16);
const FIRST_LANES: usize = memory.data<u8>([0, 1, 3, 7, 15]);

/** maxX, maxY, -minX, -minY: another box misses this one if any of its lanes is greater. */
function limitsOf(box: i32): v128 {
  return f32x4.neg(v128.shuffle<f64>(v128.load(box), v128.load(box), 1, 0));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Lanes {
  /** Stages the hits among `count` (at most 4) boxes from place `first` on, without a branch. */
  @inline static stage(place: v128, limits: v128, sorted: i32, first: i32, count: i32, staged: i32): i32 {
    const run = sorted + first * 16;
    const misses = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(f32x4.gt(v128.load(run), limits), f32x4.gt(v128.load(run, 16), limits)),
      i16x8.narrow_i32x4_s(f32x4.gt(v128.load(run, 32), limits), f32x4.gt(v128.load(run, 48), limits)),
    );
    const hits = i32x4.bitmask(i32x4.eq(misses, i32x4.splat(0))) & load<u8>(count, FIRST_LANES);
    v128.store(staged, place, Scratch.Staged);
    v128.store(
      staged,
      i32x4.add(i32x4.splat(first), v128.load(hits << 4, PACKED_LANES)),
      Scratch.Staged + Staging.Second,
    );
    return staged + (popcnt(hits) << 2);
  }
}

/** Stages the overlaps of box `place` with the boxes from `from` up to `to`. */
export function scanRun(place: i32, from: i32, to: i32, stagedBefore: i32): i32 {
  const sorted = workColumn(WorkColumn.Sorted);
  const limits = limitsOf(sorted + place * 16);
  let staged = stagedBefore;
  let first = from;
  do {
    staged = Lanes.stage(i32x4.splat(place), limits, sorted, first, min(to - first, 4), staged);
    if (staged >= Staging.Pairs * 4) staged = flushPlaces(staged);
    first += 4;
  } while (first < to);
  return staged;
}

/**
 * Tests boxes of one grid against the rest of their row and the row after, from `from` up to `to`.
 * None of their runs may wrap round the table. `nextRow` is the distance in bytes from a cell to
 * the one before the cell above it.
 */
export function scanNeighbours(from: i32, to: i32, nextRow: i32, stagedBefore: i32): i32 {
  const sorted = workColumn(WorkColumn.Sorted);
  const cellsOf = workColumn(WorkColumn.Owners) + 4;
  let staged = stagedBefore;
  let place = from;
  while (place < to && running()) {
    // A stretch is short enough that its hits always fit. Its loop makes no calls, so its values stay
    // in registers; it only lists the few boxes that have more than four neighbours in a row.
    const stretchEnd = min(to, place + (Staging.Slack >> 3));
    let crowded: i32 = Scratch.Crowded;
    do {
      const cell = load<i32>(cellsOf + place * 8);
      const inRow = load<i32>(cell, 8) - place - 1;
      const above = load<i32>(cell + nextRow);
      const inAbove = load<i32>(cell + nextRow, 12) - above;
      store<i32>(crowded, place);
      crowded += (((4 - inRow) | (4 - inAbove)) >>> 31) << 2;
      const limits = limitsOf(sorted + place * 16);
      const places = i32x4.splat(place);
      staged = Lanes.stage(places, limits, sorted, ++place, min(inRow, 4), staged);
      staged = Lanes.stage(places, limits, sorted, above, min(inAbove, 4), staged);
    } while (place < stretchEnd);
    if (staged >= Staging.Pairs * 4) staged = flushPlaces(staged);

    for (let at: i32 = Scratch.Crowded; at < crowded; at += 4) {
      const box = load<i32>(at);
      const cell = load<i32>(cellsOf + box * 8);
      if (load<i32>(cell, 8) > box + 5) staged = scanRun(box, box + 5, load<i32>(cell, 8), staged);
      const rest = load<i32>(cell + nextRow) + 4;
      if (load<i32>(cell + nextRow, 12) > rest) staged = scanRun(box, rest, load<i32>(cell + nextRow, 12), staged);
    }
  }
  return staged;
}
