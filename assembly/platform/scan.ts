// The box test: one box against a run of the sorted columns, four at a time. Boxes are named by their
// place in those columns. Each function takes and returns how many bytes of each staging column are used.

import { flushPairs } from "../broad/pairs";
import { workColumn } from "../broad/work";
import { Head, Scratch, Staging, WorkColumn } from "../layout";

/** For each mask of four lanes, the byte shuffle that packs those lanes to the front. */
// biome-ignore format: a row per mask
const PACK_LANES: usize = memory.data<u32>([
  0x00000000, 0x00000000, 0x00000000, 0x00000000,
  0x03020100, 0x00000000, 0x00000000, 0x00000000,
  0x07060504, 0x00000000, 0x00000000, 0x00000000,
  0x03020100, 0x07060504, 0x00000000, 0x00000000,
  0x0b0a0908, 0x00000000, 0x00000000, 0x00000000,
  0x03020100, 0x0b0a0908, 0x00000000, 0x00000000,
  0x07060504, 0x0b0a0908, 0x00000000, 0x00000000,
  0x03020100, 0x07060504, 0x0b0a0908, 0x00000000,
  0x0f0e0d0c, 0x00000000, 0x00000000, 0x00000000,
  0x03020100, 0x0f0e0d0c, 0x00000000, 0x00000000,
  0x07060504, 0x0f0e0d0c, 0x00000000, 0x00000000,
  0x03020100, 0x07060504, 0x0f0e0d0c, 0x00000000,
  0x0b0a0908, 0x0f0e0d0c, 0x00000000, 0x00000000,
  0x03020100, 0x0b0a0908, 0x0f0e0d0c, 0x00000000,
  0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x00000000,
  0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
], 16);

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Lanes {
  /** Stages the overlaps of the box at `box` with up to `count` boxes at `run`, without a branch. */
  @inline static stage(box: i32, run: i32, count: i32, column: i32, staged: i32): i32 {
    const inX = v128.and(
      f32x4.le(v128.load(run), v128.load32_splat(box + 2 * column)),
      f32x4.ge(v128.load(run + 2 * column), v128.load32_splat(box)),
    );
    const inY = v128.and(
      f32x4.le(v128.load(run + column), v128.load32_splat(box + 3 * column)),
      f32x4.ge(v128.load(run + 3 * column), v128.load32_splat(box + column)),
    );
    const hits = i32x4.bitmask(v128.and(inX, inY)) & ((1 << min(count, 4)) - 1);
    const others = i8x16.swizzle(v128.load(run + 4 * column), v128.load(hits << 4, PACK_LANES));
    v128.store(staged, v128.load32_splat(box + 4 * column), Scratch.Staged);
    v128.store(staged, others, Scratch.Staged + Staging.Second);
    return staged + (popcnt(hits) << 2);
  }
}

/** Stages the overlaps of box `place` with the boxes from `from` up to `to`. */
export function scanRun(place: i32, from: i32, to: i32, stagedBefore: i32): i32 {
  const minXs = workColumn(WorkColumn.MinX);
  const column = load<i32>(Head.ColumnSize);
  let staged = stagedBefore;
  let other = from;
  do {
    staged = Lanes.stage(minXs + place * 4, minXs + other * 4, to - other, column, staged);
    if (staged >= Staging.Pairs * 4) staged = flushPairs(staged);
    other += 4;
  } while (other < to);
  return staged;
}

/**
 * Tests boxes of one grid against the rest of their row and the row after, from `from` up to `to`.
 * None of their runs may wrap round the table. `nextRow` is the distance in bytes from a cell to
 * the one before the cell above it.
 */
export function scanNeighbours(from: i32, to: i32, nextRow: i32, stagedBefore: i32): i32 {
  const minXs = workColumn(WorkColumn.MinX);
  const order = workColumn(WorkColumn.Order);
  const column = load<i32>(Head.ColumnSize);
  let staged = stagedBefore;
  let place = from;
  while (place < to) {
    // The inner loop makes no calls, so its values stay in registers. It leaves long runs to the outer one.
    let cell = 0;
    let rowCount = 0;
    let above = 0;
    let aboveCount = 0;
    do {
      cell = load<i32>(order + place * 8, 4);
      rowCount = load<i32>(cell, 8) - place - 1;
      above = load<i32>(cell + nextRow);
      aboveCount = load<i32>(cell + nextRow, 12) - above;
      const box = minXs + place * 4;
      staged = Lanes.stage(box, box + 4, rowCount, column, staged);
      staged = Lanes.stage(box, minXs + above * 4, aboveCount, column, staged);
      place++;
    } while (max(rowCount, aboveCount) <= 4 && staged < Staging.Pairs * 4 && place < to);
    if (staged >= Staging.Pairs * 4) staged = flushPairs(staged);
    if (rowCount > 4) staged = scanRun(place - 1, place + 4, place + rowCount, staged);
    if (aboveCount > 4) staged = scanRun(place - 1, above + 4, above + aboveCount, staged);
    if (load<i32>(Head.Status) !== 0) break;
  }
  return staged;
}
