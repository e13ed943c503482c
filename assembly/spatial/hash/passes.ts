// Measures the boxes of a spatial hash and finds their cells, four at a time. Columns are padded to whole vectors.

import { F32Array, I32Array } from "../../core/arrays";
import { addressOf, highHalves, lowHalves, swapHalves } from "../../core/simd";
import { allocRecord, release } from "../../core/stack";
import { Vec2 } from "../../geometry/primitives";
import { F32_ROUNDER } from "../../math/math";
import { F32_MARGIN } from "../../math/tolerances";
import { Grid, GridBox, SpatialHash } from "./hash";

/** The cell size that two boxes need, as width, height, width, height. Matches `cellSideFor`. */
function cellSides(boxes: i32, margin: v128): v128 {
  const lows = lowHalves(v128.load(boxes), v128.load(boxes, 16));
  const highs = highHalves(v128.load(boxes), v128.load(boxes, 16));
  return f32x4.sub(f32x4.mul(f32x4.abs(lows), margin), f32x4.add(lows, highs));
}

/** Keeps a constant in a register: the engine would rebuild a literal vector in every round of a loop. */
function heldSplat(value: f64): v128 {
  const cell = allocRecord<F32Array>(4);
  cell[0] = f32(value);
  const splat = v128.load32_splat(addressOf(cell));
  release(cell);
  return splat;
}

/**
 * `outCell` gets the cell size that the main grid needs for a range of boxes. It takes those of the main layer set that are
 * no larger than `largest`. `others` gets the indices of the rest, and their count is returned. Padding has no size.
 */
export function measureBoxes(
  outCell: Vec2,
  others: I32Array,
  hash: SpatialHash,
  largest: f64,
  from: i32,
  to: i32,
): i32 {
  const boxes = addressOf(hash.boxes);
  const layerSets = addressOf(hash.boxLayerSets);
  const hasLayerSets = hash.layerSetCount > 1;
  const mainLayerSet = i32x4.splat(hash.mainLayerSet);
  const margin = heldSplat(F32_MARGIN);
  const limit = f32x4.splat(<f32>largest);
  let listed = 0;
  let cell = f32x4.splat(0);
  for (let i = from; i < to; i += 4) {
    const first = cellSides(boxes + i * 16, margin);
    const second = cellSides(boxes + i * 16 + 32, margin);
    const tooLarge = i16x8.narrow_i32x4_s(f32x4.gt(first, limit), f32x4.gt(second, limit));
    let fits = i32x4.eq(tooLarge, i32x4.splat(0));
    if (hasLayerSets) fits = v128.and(fits, i32x4.eq(v128.load(layerSets + i * 4), mainLayerSet));
    const firstFits = v128.and(first, v128.shuffle<i32>(fits, fits, 0, 0, 1, 1));
    cell = f32x4.pmax(cell, f32x4.pmax(firstFits, v128.and(second, v128.shuffle<i32>(fits, fits, 2, 2, 3, 3))));
    for (let lanes = i32x4.bitmask(fits) ^ 15; lanes !== 0; lanes &= lanes - 1) {
      if (i + ctz(lanes) < to) others[listed++] = i + ctz(lanes);
    }
  }
  v128.store(addressOf(outCell), f64x2.promote_low_f32x4(f32x4.pmax(cell, swapHalves(cell))));
  return listed;
}

/** Gives a range of boxes the cells that they would have in the first grid. Matches `cellAlong`. */
export function findCells(hash: SpatialHash, from: i32, to: i32): void {
  const grid = hash.grids[0];
  assert(grid.firstCell === 0, "a key is the index of a cell");
  const boxes = addressOf(hash.boxes);
  const cells = addressOf(hash.boxCells);
  const rounder = heldSplat(F32_ROUNDER);
  const scale = f32x4.demote_f64x2_zero(v128.load(addressOf(grid), offsetof<Grid>("perWidth")));
  const perUnit = lowHalves(scale, scale);
  const steps = i32x4.splat(grid.rowStep);
  const mask = i32x4.splat(grid.cellMask);
  for (let i = from; i < to; i += 4) {
    const box = boxes + i * 16;
    const first = f32x4.add(f32x4.mul(lowHalves(v128.load(box), v128.load(box, 16)), perUnit), rounder);
    const second = f32x4.add(f32x4.mul(lowHalves(v128.load(box, 32), v128.load(box, 48)), perUnit), rounder);
    const columns = i32x4.sub(v128.shuffle<i32>(first, second, 0, 2, 4, 6), rounder);
    const rows = i32x4.sub(v128.shuffle<i32>(first, second, 1, 3, 5, 7), rounder);
    v128.store(cells + i * 4, v128.and(i32x4.add(i32x4.mul(rows, steps), columns), mask));
  }
}

export function copyBox(to: GridBox, from: GridBox): void {
  v128.store(addressOf(to), v128.load(addressOf(from)));
}
