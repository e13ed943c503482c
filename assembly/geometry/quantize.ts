// Writes the `Quantized` columns of a hull.

import { addressOf } from "../core/simd";
import { F64_ROUNDER, minInt } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { edgesOf, Hull, Quantized } from "./hull";

/** 1 in 16-bit fixed point. */
export const FIXED_ONE: f64 = 32767;
/** In the upper half of an offset, this sinks a filler's gap far below that of the face it repeats. */
export const FILLER_PENALTY: i32 = 4096 << 16;

const BOX_NORMALS: usize = memory.data<i16>([32767, 0, 0, 32767, -32767, 0, 0, -32767], 16);

/** Two numbers of at most `FIXED_ONE` in size, rounded to i16. */
function packed(low: f64, high: f64): i32 {
  return (<i32>reinterpret<i64>(low + F64_ROUNDER) & 0xffff) | ((<i32>reinterpret<i64>(high + F64_ROUNDER)) << 16);
}

/** Writes the columns of a hull that has its header and edges. */
export function quantizeHull(hull: Hull): void {
  const perUnit = FIXED_ONE / (hull.extent + LEAST_LENGTH);
  for (let i = 0; i < Quantized.Edges; i++) {
    const edge = edgesOf(hull)[minInt(i, hull.count - 1)];
    const lane = addressOf(hull) + i * 4;
    const x = edge.x * perUnit;
    const y = edge.y * perUnit;
    store<f32>(lane, <f32>edge.x, Quantized.Xs);
    store<f32>(lane, <f32>edge.y, Quantized.Ys);
    store<i32>(lane, packed(x, y), Quantized.Vertices);
    store<i32>(lane, packed(FIXED_ONE * edge.normalX, FIXED_ONE * edge.normalY), Quantized.Normals);
    store<i32>(lane, packed(FIXED_ONE * edge.normalY, -FIXED_ONE * edge.normalX), Quantized.Tangents);
    const offset = packed(0.5 * (edge.normalX * x + edge.normalY * y), 0);
    store<i32>(lane, i < hull.count ? offset : offset | FILLER_PENALTY, Quantized.Offsets);
  }
}

/** `quantizeHull` for a box, less the f32 columns, which only the bounds of a stored shape need. */
export function quantizeBox(hull: Hull): void {
  const corner = edgesOf(hull)[1];
  const perUnit = FIXED_ONE / (hull.extent + LEAST_LENGTH);
  const half = i32x4.splat(packed(corner.x * perUnit, corner.y * perUnit));
  const vertices = i16x8.mul(half, i16x8(1, -1, 1, 1, -1, 1, -1, -1));
  const normals = v128.load(BOX_NORMALS);
  const offsets = i32x4.shr_u(i32x4.dot_i16x8_s(vertices, normals), 16);
  for (let side = 0; side < 2; side++) {
    const lanes = addressOf(hull) + side * 16;
    v128.store(lanes, vertices, Quantized.Vertices);
    v128.store(lanes, normals, Quantized.Normals);
    v128.store(lanes, v128.shuffle<i32>(normals, normals, 3, 0, 1, 2), Quantized.Tangents);
    v128.store(lanes, v128.or(offsets, i32x4.splat(side * FILLER_PENALTY)), Quantized.Offsets);
  }
  hull.isUnquantizedBox = false;
}
