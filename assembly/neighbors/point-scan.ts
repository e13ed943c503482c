// The inner loops of a search for neighbours, four points at a time.

import { I32Array } from "../core/arrays";
import { addressOf } from "../core/simd";
import { minInt } from "../math/math";
import { FIRST_LANES } from "../spatial/hash/scan";
import { PointGrid } from "./point-grid";

// The bytes of each lane.
const L0: u32 = 0x03020100;
const L1: u32 = 0x07060504;
const L2: u32 = 0x0b0a0908;
const L3: u32 = 0x0f0e0d0c;
/** For each mask of four lanes, the swizzle that packs those lanes to the front. */
// biome-ignore format: four masks to a row
const PACKING_SWIZZLES: usize = memory.data<u32>([
  L0, L0, L0, L0,  L0, L0, L0, L0,  L1, L0, L0, L0,  L0, L1, L0, L0,
  L2, L0, L0, L0,  L0, L2, L0, L0,  L1, L2, L0, L0,  L0, L1, L2, L0,
  L3, L0, L0, L0,  L0, L3, L0, L0,  L1, L3, L0, L0,  L0, L1, L3, L0,
  L2, L3, L0, L0,  L0, L2, L3, L0,  L1, L2, L3, L0,  L0, L1, L2, L3,
], 16);

function squaredDistances(xs: i32, ys: i32, x: v128, y: v128): v128 {
  const dx = f64x2.sub(v128.load(xs), x);
  const dy = f64x2.sub(v128.load(ys), y);
  return f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
}

/**
 * Appends to `count` indices those of the places from `from` up to `to` that are within the radius of the one at
 * `place`, and have a higher index. Returns the new count. `out` needs room for four more.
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
    const others = v128.load(indices + first * 4);
    const wanted = v128.and(v128.shuffle<i32>(low, high, 0, 2, 4, 6), i32x4.gt_s(others, own));
    const hits = i32x4.bitmask(wanted) & load<u8>(minInt(to - first, 4), FIRST_LANES);
    v128.store(addressOf(out) + listed * 4, i8x16.swizzle(others, v128.load(hits << 4, PACKING_SWIZZLES)));
    listed += popcnt(hits);
    first += 4;
  } while (first < to);
  return listed;
}

/** `out` gets `count` different values in order. `values` needs room for eight more. */
export function sortByCounting(out: I32Array, values: I32Array, count: i32): void {
  const first = addressOf(values);
  v128.store(first + count * 4, i32x4.splat(i32.MAX_VALUE));
  v128.store(first + count * 4, i32x4.splat(i32.MAX_VALUE), 16);
  for (let i = 0; i < count; i++) {
    const value = v128.load32_splat(first + i * 4);
    let below = 0;
    let at = first;
    do {
      const lanes = i16x8.narrow_i32x4_s(i32x4.lt_s(v128.load(at), value), i32x4.lt_s(v128.load(at, 16), value));
      below += popcnt(i16x8.bitmask(lanes));
      at += 32;
    } while (at < first + count * 4);
    out[below] = values[i];
  }
}

/** Writes `count` pairs of `first` and one of `seconds`. All three arrays need room for eight more. */
export function copyRun(outFirsts: I32Array, outSeconds: I32Array, first: i32, seconds: I32Array, count: i32): void {
  let at = 0;
  do {
    v128.store(addressOf(outFirsts) + at, i32x4.splat(first));
    v128.store(addressOf(outFirsts) + at, i32x4.splat(first), 16);
    v128.store(addressOf(outSeconds) + at, v128.load(addressOf(seconds) + at));
    v128.store(addressOf(outSeconds) + at, v128.load(addressOf(seconds) + at, 16), 16);
    at += 32;
  } while (at < count * 4);
}
