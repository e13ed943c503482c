// The test of many boxes against the static grid, with SIMD and without a branch.

import { I32Array, pushI32s, pushStructs, StructArray } from "../core/arrays";
import { addressOf, demoteBoth, F32_ROUNDERS, swapHalves } from "../core/simd";
import { pop } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { F32_MARGINS } from "../spatial/grid-boxes";
import { GridBox } from "../spatial/hash";
import { keyAt, StaticGrid } from "./static-grid";

/** 1 if a box is within `limits`, which are maxX, maxY, -minX, -minY, and otherwise 0. */
function meets(box: GridBox, limits: v128): i32 {
  return i32(i32x4.bitmask(f32x4.gt(v128.load(addressOf(box)), limits)) === 0);
}

/**
 * `out` gets the indices of those of `count` boxes that may meet a static body, in order, and their count is returned.
 * The boxes are relative to `origin`, and few enough for the stack.
 */
export function listBoxesNearStatics(
  out: I32Array,
  grid: StaticGrid,
  boxes: StructArray<GridBox>,
  count: i32,
  origin: Vec2,
): i32 {
  const limits = pushStructs<GridBox>(count);
  // For each listed box: its cell's key, or -1 if it is near whatever that holds.
  const keys = pushI32s(count);
  const offset = f64x2.sub(v128.load(addressOf(origin)), v128.load(addressOf(grid)));
  const shift = demoteBoth(offset, f64x2.neg(offset));
  const margins = v128.load(F32_MARGINS);
  const safeShift = f32x4.sub(shift, f32x4.mul(f32x4.abs(shift), margins));
  const side = f32x4.splat(<f32>grid.side);
  const perSide = f32x4.splat(<f32>grid.perSide);
  const rounders = v128.load(F32_ROUNDERS);
  const starts = grid.cellStarts;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const given = v128.load(addressOf(boxes[i]));
    const box = f32x4.add(f32x4.sub(given, f32x4.mul(f32x4.abs(given), margins)), safeShift);
    const limit = f32x4.neg(swapHalves(box));
    const sides = f32x4.add(f32x4.sub(limit, box), f32x4.mul(f32x4.abs(box), margins));
    const cell = i32x4.sub(f32x4.add(f32x4.mul(box, perSide), rounders), rounders);
    const key = keyAt(grid, i32x4.extract_lane(cell, 0), i32x4.extract_lane(cell, 1));
    const isNear = i32(i32x4.bitmask(f32x4.gt(sides, side)) !== 0) | meets(grid.largeBounds, limit);
    v128.store(addressOf(limits[listed]), limit);
    out[listed] = i;
    keys[listed] = key | -isNear;
    listed += isNear | i32(starts[key + 1] > starts[key]);
  }

  // Most cells have one piece or two, which the box may yet miss.
  let kept = 0;
  for (let i = 0; i < listed; i++) {
    const key = keys[i] & grid.cellMask;
    const first = starts[key];
    const limit = v128.load(addressOf(limits[i]));
    const hits = meets(grid.boxes[grid.entries[first]], limit) | meets(grid.boxes[grid.entries[first + 1]], limit);
    out[kept] = out[i];
    kept += hits | i32(keys[i] < 0) | i32(starts[key + 1] - first > 2);
  }
  pop(limits);
  return kept;
}
