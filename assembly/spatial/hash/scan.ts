// The box test: one box against a run of the sorted boxes, four at a time. Boxes are named by their places.

import { allocI32s, I32Array } from "../../core/arrays";
import { addressOf, swapHalves } from "../../core/simd";
import { release } from "../../core/stack";
import { failed } from "../../core/status";
import { minInt } from "../../math/math";
import { GridBox } from "./hash";
import { Buffered, Flush, flushPlaces, PairBuffer } from "./pair-buffer";

/** For each mask of four lanes, the numbers of those lanes packed to the front. */
// biome-ignore format: four masks to a row
export const PACKED_LANES: usize = memory.data<i32>([
  0, 0, 0, 0,  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,
  2, 0, 0, 0,  0, 2, 0, 0,  1, 2, 0, 0,  0, 1, 2, 0,
  3, 0, 0, 0,  0, 3, 0, 0,  1, 3, 0, 0,  0, 1, 3, 0,
  2, 3, 0, 0,  0, 2, 3, 0,  1, 2, 3, 0,  0, 1, 2, 3,
], 16);
export const FIRST_LANES: usize = memory.data<u8>([0, 1, 3, 7, 15]);
/** So few boxes that their hits, up to eight each, always fit in the buffer's slack. */
const BATCH: i32 = Buffered.Slack >> 3;

/** maxX, maxY, -minX, -minY: another box misses this one if any of its lanes is greater. */
function limitsOf(box: GridBox): v128 {
  return f32x4.neg(swapHalves(v128.load(addressOf(box))));
}

/** The address in the first column at which the next pair goes. */
function cursorOf(buffer: PairBuffer): i32 {
  return addressOf(buffer.columns) + buffer.count * 4;
}

function setCursor(buffer: PairBuffer, cursor: i32): void {
  buffer.count = (cursor - addressOf(buffer.columns)) >> 2;
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** A bit for each of the four boxes at `run` that is within `limits`. */
  @inline static hits(run: i32, limits: v128): i32 {
    const misses = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(f32x4.gt(v128.load(run), limits), f32x4.gt(v128.load(run, 16), limits)),
      i16x8.narrow_i32x4_s(f32x4.gt(v128.load(run, 32), limits), f32x4.gt(v128.load(run, 48), limits)),
    );
    return i32x4.bitmask(i32x4.eq(misses, i32x4.splat(0)));
  }

  /** Buffers the hits among `count` (at most 4) boxes from place `first` on, without a branch. Returns the cursor. */
  @inline static test(place: v128, limits: v128, sorted: i32, first: i32, count: i32, cursor: i32): i32 {
    const hits = Inlined.hits(sorted + first * 16, limits) & load<u8>(count, FIRST_LANES);
    v128.store(cursor, place);
    v128.store(cursor, i32x4.add(i32x4.splat(first), v128.load(hits << 4, PACKED_LANES)), Buffered.Column * 4);
    return cursor + (popcnt(hits) << 2);
  }
}

/** Buffers the overlaps of box `place` with the boxes from `from` up to `to`. */
export function scanRun<T extends PairBuffer>(buffer: T, place: i32, from: i32, to: i32, flush: Flush<T>): void {
  const sorted = addressOf(buffer.hash.sorted);
  const limits = limitsOf(buffer.hash.sorted[place]);
  const full = addressOf(buffer.columns) + Buffered.Pairs * 4;
  let cursor = cursorOf(buffer);
  let first = from;
  do {
    cursor = Inlined.test(i32x4.splat(place), limits, sorted, first, minInt(to - first, 4), cursor);
    if (cursor >= full) {
      setCursor(buffer, cursor);
      flushPlaces<T>(buffer, flush);
      cursor = cursorOf(buffer);
    }
    first += 4;
  } while (first < to);
  setCursor(buffer, cursor);
}

/**
 * Tests the boxes of one grid from `from` up to `to` against the rest of their row, and the row after. None of their
 * runs may wrap round the table. `nextRow` is the number of cells from one to the one before the cell above it.
 */
export function scanNeighbors<T extends PairBuffer>(
  buffer: T,
  from: i32,
  to: i32,
  nextRow: i32,
  flush: Flush<T>,
): void {
  const hash = buffer.hash;
  const crowded = allocI32s(BATCH + 1);
  for (let first = from; first < to && !failed(); first += BATCH) {
    const crowdedCount = scanFirstFours(crowded, first, minInt(first + BATCH, to), nextRow, buffer);
    if (buffer.count >= Buffered.Pairs) flushPlaces<T>(buffer, flush);
    for (let i = 0; i < crowdedCount; i++) {
      const place = crowded[i];
      const cell = hash.owners[place].cell;
      const rowEnd = hash.cellStarts[cell + 2];
      if (rowEnd > place + 5) scanRun<T>(buffer, place, place + 5, rowEnd, flush);
      const rest = hash.cellStarts[cell + nextRow] + 4;
      const aboveEnd = hash.cellStarts[cell + nextRow + 3];
      if (aboveEnd > rest) scanRun<T>(buffer, place, rest, aboveEnd, flush);
    }
  }
  release(crowded);
}

/**
 * Tests each box against the first four of both its runs. The loop makes no calls, so its values stay in registers.
 * `outCrowded` gets the few boxes that have a longer run, and their count is returned.
 */
function scanFirstFours(outCrowded: I32Array, from: i32, to: i32, nextRow: i32, buffer: PairBuffer): i32 {
  const sorted = buffer.hash.sorted;
  const owners = buffer.hash.owners;
  const inRowStarts = addressOf(buffer.hash.cellStarts);
  const aboveStarts = inRowStarts + nextRow * 4;
  let cursor = cursorOf(buffer);
  let crowded = addressOf(outCrowded);
  let place = from;
  do {
    const cell = owners[place].cell * 4;
    const inRow = load<i32>(inRowStarts + cell, 8) - place - 1;
    const above = load<i32>(aboveStarts + cell);
    const inAbove = load<i32>(aboveStarts + cell, 12) - above;
    store<i32>(crowded, place);
    crowded += (((4 - inRow) | (4 - inAbove)) >>> 31) << 2;
    const limits = limitsOf(sorted[place]);
    const places = i32x4.splat(place);
    cursor = Inlined.test(places, limits, addressOf(sorted), ++place, minInt(inRow, 4), cursor);
    cursor = Inlined.test(places, limits, addressOf(sorted), above, minInt(inAbove, 4), cursor);
  } while (place < to);
  setCursor(buffer, cursor);
  return (crowded - addressOf(outCrowded)) >> 2;
}
