// Rules out the bodies that are near no wall, four at a time, by the nearness of their cells.

import { wrappingProduct } from "../core/arithmetic";
import { I32Array, StructArray } from "../core/arrays";
import { addressOf, demoteBoth, loadTwo } from "../core/simd";
import { Circle } from "../geometry/primitives";
import { F64_ROUNDERS } from "../math/simd-constants";
import { CELL_SLACK } from "../math/tolerances";
import { cellNearness, NEAREST, wallGrid } from "./wall-grid";

// Loaded from here, since the engine would rebuild a literal in every round of a loop.
const NEAREST_LANES: usize = memory.data<i32>([NEAREST, NEAREST, NEAREST, NEAREST], 16);

/** The half cells of two circles: column, row, column, row. */
function halfCellsOf(first: i32, perHalf: v128): v128 {
  const a = f64x2.floor(f64x2.mul(v128.load(first), perHalf));
  const b = f64x2.floor(f64x2.mul(v128.load(first, offsetof<Circle>()), perHalf));
  return v128.shuffle<i32>(f64x2.add(a, v128.load(F64_ROUNDERS)), f64x2.add(b, v128.load(F64_ROUNDERS)), 0, 2, 4, 6);
}

function radiiOf(first: i32): v128 {
  const radius = first + offsetof<Circle>("radius");
  return loadTwo(radius, radius + offsetof<Circle>());
}

/** Each lane of `bits` is shifted right by `count` if that of `numbers` is odd. */
function shiftIfOdd(bits: v128, count: i32, numbers: v128): v128 {
  return v128.bitselect(i32x4.shr_u(bits, count), bits, i32x4.shr_s(i32x4.shl(numbers, 31), 31));
}

/**
 * A bit for each of up to 32 circles that may reach a wall, or that reaches past the margin. `outKeys` gets their
 * cells. Both arrays have room for a whole vector.
 */
export function findCellsWithWalls(
  outKeys: I32Array,
  circles: StructArray<Circle>,
  count: i32,
  perUnit: f64,
  firstRow: i32,
): i32 {
  const table = cellNearness();
  const rowSteps = i32x4.splat(wallGrid().rowStep);
  const firstKeys = i32x4.splat(wrappingProduct(firstRow, wallGrid().rowStep));
  const cellMasks = i32x4.splat(wallGrid().cellMask);
  const perHalf = f64x2.splat(2 * perUnit);
  const perMargin = f64x2.splat((CELL_SLACK * f64(NEAREST)) / wallGrid().margin);
  let found = 0;
  for (let i = 0; i < count; i += 4) {
    const first = addressOf(circles[i]);
    const low = halfCellsOf(first, perHalf);
    const high = halfCellsOf(first + 2 * offsetof<Circle>(), perHalf);
    const columns = v128.shuffle<i32>(low, high, 0, 2, 4, 6);
    const rows = v128.shuffle<i32>(low, high, 1, 3, 5, 7);
    const rowKeys = i32x4.add(i32x4.mul(i32x4.shr_s(rows, 1), rowSteps), firstKeys);
    const keys = v128.and(i32x4.add(rowKeys, i32x4.shr_s(columns, 1)), cellMasks);
    const nearness = i32x4(
      table[i32x4.extract_lane(keys, 0)],
      table[i32x4.extract_lane(keys, 1)],
      table[i32x4.extract_lane(keys, 2)],
      table[i32x4.extract_lane(keys, 3)],
    );
    const gaps = v128.andnot(v128.load(NEAREST_LANES), shiftIfOdd(shiftIfOdd(nearness, 8, rows), 4, columns));
    const reaches = demoteBoth(
      f64x2.mul(radiiOf(first), perMargin),
      f64x2.mul(radiiOf(first + 2 * offsetof<Circle>()), perMargin),
    );
    v128.store(addressOf(outKeys) + 4 * i, keys);
    found |= i32x4.bitmask(f32x4.ge(reaches, f32x4.convert_i32x4_s(gaps))) << i;
  }
  return found & (-1 >>> (32 - count));
}
