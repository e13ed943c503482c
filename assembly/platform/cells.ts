// The passes of the grid's counting sort, with SIMD.

import { workColumn } from "../broad/work";
import { Grid, Head, Scratch, SizeClass, WorkColumn } from "../layout";

/** The f32 exponent field of the smallest size class, 2^-31. */
const LEAST_EXPONENT: i32 = 96;
/** Adding this to a whole f64 leaves it, as an i32, in the low half of the bits. */
const TO_LOW_BITS: f64 = 6755399441055744;

/** Counts and measures each size class, and notes each box's class. With groups, the keys say where theirs start. */
export function classifyBoxes(count: i32, grouped: bool): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const groupBits = grouped ? -1 : 0;
  for (let i = 0; i < count; i++) {
    const size = f32x4.sub(v128.load64_zero(boxes + i * 16, 8), v128.load64_zero(boxes + i * 16));
    const longer = i32x4.max_s(size, v128.shuffle<i32>(size, size, 1, 0, 2, 3));
    const index = min(max((i32x4.extract_lane(longer, 0) >> 23) - LEAST_EXPONENT, 0), SizeClass.PerGroup - 1);
    const sizeClass = Scratch.SizeClasses + (load<i32>(keys + i * 4) & groupBits) + index * SizeClass.Size;
    store<i32>(keys + i * 4, sizeClass);
    store<i32>(sizeClass, load<i32>(sizeClass, SizeClass.Count) + 1, SizeClass.Count);
    const largest = v128.load64_zero(sizeClass, SizeClass.Width);
    if (v128.any_true(f32x4.gt(size, largest))) v128.store64_lane(sizeClass, f32x4.pmax(size, largest), 0);
  }
}

/** Counts the boxes of each cell, and notes each box's cell. */
export function countCells(count: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const toLowBits = f64x2.splat(TO_LOW_BITS);
  for (let i = 0; i < count; i++) {
    const grid = load<i32>(load<i32>(keys + i * 4), SizeClass.Grid);
    const corner = f64x2.promote_low_f32x4(v128.load64_zero(boxes + i * 16));
    const place = f64x2.add(f64x2.floor(f64x2.mul(corner, v128.load(grid, Grid.PerWidth))), toLowBits);
    const key = i32x4.extract_lane(place, 2) * load<i32>(grid, Grid.RowStep) + i32x4.extract_lane(place, 0);
    const cell = load<i32>(grid, Grid.Cells) + (key & load<i32>(grid, Grid.CellMask)) * 4;
    store<i32>(keys + i * 4, cell);
    store<i32>(cell, load<i32>(cell) + 1);
  }
}

/** Replaces counts by their running total. */
export function sumCells(cells: i32, end: i32): void {
  const zero = i32x4.splat(0);
  let total = zero;
  for (let at = cells; at < end; at += 16) {
    const counts = v128.load(at);
    const twos = i32x4.add(counts, i64x2.shl(counts, 32));
    const fours = i32x4.add(twos, v128.shuffle<i32>(zero, twos, 0, 1, 5, 5));
    v128.store(at, i32x4.add(fours, total));
    total = i32x4.add(total, v128.shuffle<i32>(fours, fours, 3, 3, 3, 3));
  }
}

/** Copies boxes and ids into columns in cell order, transposing four at a time. */
export function gatherColumns(count: i32, ids: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const order = workColumn(WorkColumn.Order);
  const minXs = workColumn(WorkColumn.MinX);
  const column = load<i32>(Head.ColumnSize);
  memory.fill(order + count * 8, 0, 24);
  for (let i = 0; i < count; i += 4) {
    const i0 = load<i32>(order + i * 8);
    const i1 = load<i32>(order + i * 8, 8);
    const i2 = load<i32>(order + i * 8, 16);
    const i3 = load<i32>(order + i * 8, 24);
    const box0 = v128.load(boxes + i0 * 16);
    const box1 = v128.load(boxes + i1 * 16);
    const box2 = v128.load(boxes + i2 * 16);
    const box3 = v128.load(boxes + i3 * 16);
    const lows01 = v128.shuffle<f32>(box0, box1, 0, 4, 1, 5);
    const lows23 = v128.shuffle<f32>(box2, box3, 0, 4, 1, 5);
    const highs01 = v128.shuffle<f32>(box0, box1, 2, 6, 3, 7);
    const highs23 = v128.shuffle<f32>(box2, box3, 2, 6, 3, 7);
    const at = minXs + i * 4;
    v128.store(at, v128.shuffle<f64>(lows01, lows23, 0, 2));
    v128.store(at + column, v128.shuffle<f64>(lows01, lows23, 1, 3));
    v128.store(at + 2 * column, v128.shuffle<f64>(highs01, highs23, 0, 2));
    v128.store(at + 3 * column, v128.shuffle<f64>(highs01, highs23, 1, 3));
    const names = at + 4 * column;
    store<i32>(names, ids === 0 ? i0 : load<i32>(ids + i0 * 4));
    store<i32>(names, ids === 0 ? i1 : load<i32>(ids + i1 * 4), 4);
    store<i32>(names, ids === 0 ? i2 : load<i32>(ids + i2 * 4), 8);
    store<i32>(names, ids === 0 ? i3 : load<i32>(ids + i3 * 4), 12);
  }
}
