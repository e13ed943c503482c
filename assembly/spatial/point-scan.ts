// The inner loops of a search for neighbours, four points at a time.

import { I32Array } from "../core/arrays";
import { minInt } from "../core/math";
import { addressOf, swapHalves } from "../core/simd";
import { FIRST_LANES, PACKED_LANES } from "./hash-scan";
import { PointGrid } from "./point-grid";

function squaredDistances(xs: i32, ys: i32, x: v128, y: v128): v128 {
  const dx = f64x2.sub(v128.load(xs), x);
  const dy = f64x2.sub(v128.load(ys), y);
  return f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
}

/**
 * Appends to `count` places those from `from` up to `to` whose points are within the radius of the one at `place`, and
 * have a higher index. Returns the new count. `out` needs room for four more.
 */
export function appendLaterNeighbors(out: I32Array, count: i32, grid: PointGrid, place: i32, from: i32, to: i32): i32 {
  const xs = addressOf(grid.xs);
  const ys = addressOf(grid.ys);
  const indices = addressOf(grid.indices);
  const x = v128.load64_splat(xs + place * 8);
  const y = v128.load64_splat(ys + place * 8);
  const own = v128.load32_splat(indices + place * 4);
  const most = f64x2.splat(grid.radius * grid.radius);
  let listed = count;
  let first = from;
  do {
    const low = f64x2.le(squaredDistances(xs + first * 8, ys + first * 8, x, y), most);
    const high = f64x2.le(squaredDistances(xs + first * 8 + 16, ys + first * 8 + 16, x, y), most);
    const isLater = i32x4.gt_s(v128.load(indices + first * 4), own);
    const wanted = v128.and(v128.shuffle<i32>(low, high, 0, 2, 4, 6), isLater);
    const hits = i32x4.bitmask(wanted) & load<u8>(minInt(to - first, 4), FIRST_LANES);
    v128.store(addressOf(out) + listed * 4, i32x4.add(i32x4.splat(first), v128.load(hits << 4, PACKED_LANES)));
    listed += popcnt(hits);
    first += 4;
  } while (first < to);
  return listed;
}

/** How many of `count` values are below `value`. The three after them must be none. */
export function countBelow(values: I32Array, count: i32, value: i32): i32 {
  const bound = i32x4.splat(value);
  let negated = i32x4.lt_s(v128.load(addressOf(values)), bound);
  for (let i = 4; i < count; i += 4)
    negated = i32x4.add(negated, i32x4.lt_s(v128.load(addressOf(values) + i * 4), bound));
  const halves = i32x4.add(negated, swapHalves(negated));
  return -(i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1));
}
