// The test of a run of sorted boxes against a strip, four at a time and without a branch.

import { I32Array, StructArray } from "../../core/arrays";
import { addressOf, highHalves, interleaveHigh, interleaveLow, lowHalves } from "../../core/simd";
import { minInt } from "../../math/math";
import { GridBox } from "./hash";
import { FIRST_LANES, PACKED_LANES } from "./scan";
import { Strip } from "./strip";

/**
 * Appends to `count` places those from `from` up to `to` whose boxes meet a strip, and returns the new count.
 * `out` needs room for four more than all of them.
 */
export function appendInStrip(
  out: I32Array,
  count: i32,
  sorted: StructArray<GridBox>,
  from: i32,
  to: i32,
  strip: Strip,
): i32 {
  const normalX = f32x4.splat(strip.normalX);
  const normalY = f32x4.splat(strip.normalY);
  const middle = f32x4.splat(strip.middle);
  const halfWidth = f32x4.splat(strip.halfWidth);
  let listed = count;
  let first = from;
  do {
    const run = addressOf(sorted) + first * 16;
    const lows01 = interleaveLow(v128.load(run), v128.load(run, 16));
    const lows23 = interleaveLow(v128.load(run, 32), v128.load(run, 48));
    const highs01 = interleaveHigh(v128.load(run), v128.load(run, 16));
    const highs23 = interleaveHigh(v128.load(run, 32), v128.load(run, 48));
    // Each side of the four boxes, times its part of the normal.
    const minX = f32x4.mul(lowHalves(lows01, lows23), normalX);
    const minY = f32x4.mul(highHalves(lows01, lows23), normalY);
    const negatedMaxX = f32x4.mul(lowHalves(highs01, highs23), normalX);
    const negatedMaxY = f32x4.mul(highHalves(highs01, highs23), normalY);
    const offset = f32x4.sub(f32x4.add(f32x4.sub(minX, negatedMaxX), f32x4.sub(minY, negatedMaxY)), middle);
    const reach = f32x4.add(f32x4.abs(f32x4.add(minX, negatedMaxX)), f32x4.abs(f32x4.add(minY, negatedMaxY)));
    const meets = f32x4.le(f32x4.abs(offset), f32x4.add(halfWidth, reach));
    const hits = i32x4.bitmask(meets) & load<u8>(minInt(to - first, 4), FIRST_LANES);
    v128.store(addressOf(out) + listed * 4, i32x4.add(i32x4.splat(first), v128.load(hits << 4, PACKED_LANES)));
    listed += popcnt(hits);
    first += 4;
  } while (first < to);
  return listed;
}
