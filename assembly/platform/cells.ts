// The passes of the grid's counting sort, four boxes at a time. Columns are padded, so there are no tail loops.

import { workColumn } from "../broad/work";
import { Grid, WorkColumn } from "../layout";
import { CELL_ROUNDER, F32_MARGIN } from "../math/precision";

function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** The cell size that two boxes need, as width, height, width, height. Matches `cellSide`. */
function cellSides(boxes: i32, margin: v128): v128 {
  const lows = lowHalves(v128.load(boxes), v128.load(boxes, 16));
  const highs = highHalves(v128.load(boxes), v128.load(boxes, 16));
  return f32x4.sub(f32x4.mul(f32x4.abs(lows), margin), f32x4.add(lows, highs));
}

/** Keeps a constant in a register: the engine would rebuild a literal vector in every round of a loop. */
function heldSplat(value: f32, scratch: i32): v128 {
  store<f32>(scratch, value);
  return v128.load32_splat(scratch);
}

/**
 * Sizes the cells of the main grid, which takes the boxes of `group` that are no larger than `largest`.
 * Lists the other boxes, and counts them. `group` is -1 if there are no groups.
 */
export function measureMainGrid(grid: i32, count: i32, largest: f64, group: i32): i32 {
  const boxes = workColumn(WorkColumn.Boxes);
  const groups = workColumn(WorkColumn.Keys);
  const others = workColumn(WorkColumn.Others);
  const margin = heldSplat(<f32>F32_MARGIN, others);
  const limit = f32x4.splat(<f32>largest);
  let listed = 0;
  let cell = f32x4.splat(0);
  // A padding box has no size. It may lie in another group, and is then passed over below.
  memory.fill(boxes + count * 16, 0, 48);
  for (let i = 0; i < count; i += 4) {
    const first = cellSides(boxes + i * 16, margin);
    const second = cellSides(boxes + i * 16 + 32, margin);
    const tooLarge = i16x8.narrow_i32x4_s(f32x4.gt(first, limit), f32x4.gt(second, limit));
    let fits = i32x4.eq(tooLarge, i32x4.splat(0));
    if (group >= 0) fits = v128.and(fits, i32x4.eq(v128.load(groups + i * 4), i32x4.splat(group)));
    const firstFits = v128.and(first, v128.shuffle<i32>(fits, fits, 0, 0, 1, 1));
    cell = f32x4.pmax(cell, f32x4.pmax(firstFits, v128.and(second, v128.shuffle<i32>(fits, fits, 2, 2, 3, 3))));
    for (let lanes = i32x4.bitmask(fits) ^ 15; lanes !== 0; lanes &= lanes - 1) {
      if (i + ctz(lanes) < count) store<i32>(others + listed++ * 4, i + ctz(lanes));
    }
  }
  v128.store(grid, f64x2.promote_low_f32x4(f32x4.pmax(cell, highHalves(cell, cell))), Grid.Width);
  return listed;
}

/** Gives every box the address of its cell in `grid`. Matches `cellOf`. */
export function findCells(grid: i32, count: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const rounder = heldSplat(<f32>CELL_ROUNDER, keys);
  const scale = f32x4.demote_f64x2_zero(v128.load(grid, Grid.PerWidth));
  const perUnit = lowHalves(scale, scale);
  const steps = i32x4.splat(load<i32>(grid, Grid.RowStep));
  const mask = i32x4.splat(load<i32>(grid, Grid.CellMask));
  const cells = i32x4.splat(load<i32>(grid, Grid.Cells));
  for (let i = 0; i < count; i += 4) {
    const box = boxes + i * 16;
    const first = f32x4.add(f32x4.mul(lowHalves(v128.load(box), v128.load(box, 16)), perUnit), rounder);
    const second = f32x4.add(f32x4.mul(lowHalves(v128.load(box, 32), v128.load(box, 48)), perUnit), rounder);
    const columns = i32x4.sub(v128.shuffle<i32>(first, second, 0, 2, 4, 6), rounder);
    const rows = i32x4.sub(v128.shuffle<i32>(first, second, 1, 3, 5, 7), rounder);
    const key = v128.and(i32x4.add(i32x4.mul(rows, steps), columns), mask);
    v128.store(keys + i * 4, i32x4.add(cells, i32x4.shl(key, 2)));
  }
}

/** Adds one to the cell of each key. */
export function countCells(keys: i32, count: i32): void {
  for (let key = keys; key < keys + count * 4; key += 4) store<i32>(load<i32>(key), load<i32>(load<i32>(key)) + 1);
}

/** Replaces counts by their running total. */
export function sumCells(cells: i32, end: i32): void {
  let total = i32x4.splat(0);
  for (let at = cells; at < end; at += 16) {
    const counts = v128.load(at);
    const twos = i32x4.add(counts, i64x2.shl(counts, 32));
    const fours = i32x4.add(twos, lowHalves(i32x4.splat(0), v128.shuffle<i32>(twos, twos, 1, 1, 1, 1)));
    v128.store(at, i32x4.add(fours, total));
    total = i32x4.add(total, v128.shuffle<i32>(fours, fours, 3, 3, 3, 3));
  }
}

/** The counting sort's last step, which turns each cell's end into its start. Without `ids`, indices serve. */
export function orderByCell(count: i32, ids: i32): void {
  const boxes = workColumn(WorkColumn.Boxes);
  const keys = workColumn(WorkColumn.Keys);
  const sorted = workColumn(WorkColumn.Sorted);
  const owners = workColumn(WorkColumn.Owners);
  for (let i = 0; i < count; i++) {
    const cell = load<i32>(keys + i * 4);
    const place = load<i32>(cell) - 1;
    store<i32>(cell, place);
    store<u64>(owners + place * 8, <u64>i | ((<u64>cell) << 32));
  }
  // The boxes are gathered, not scattered: the processor overlaps far more missed loads than missed stores.
  for (let place = 0; place < count; place++) {
    const index = load<i32>(owners + place * 8);
    v128.store(sorted + place * 16, v128.load(boxes + index * 16));
    if (ids !== 0) store<i32>(owners + place * 8, load<i32>(ids + index * 4));
  }
}
