// The `GridBox` of simple shapes, with SIMD.

import { StructArray } from "../../core/arrays";
import { addressOf, demoteBoth } from "../../core/simd";
import { Aabb, Circle, Vec2 } from "../../geometry/primitives";
import { F32_MARGIN } from "../../math/tolerances";
import { GridBox } from "./hash";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
export const F32_MARGINS: usize = memory.data<f32>(
  [<f32>F32_MARGIN, <f32>F32_MARGIN, <f32>F32_MARGIN, <f32>F32_MARGIN],
  16,
);
export const UPPER_SIGNS: usize = memory.data<u32>([0, 0, 0x80000000, 0x80000000], 16);

function setGridBox(out: GridBox, low: v128, high: v128): void {
  const rounded = v128.xor(demoteBoth(low, high), v128.load(UPPER_SIGNS));
  v128.store(addressOf(out), f32x4.sub(rounded, f32x4.mul(f32x4.abs(rounded), v128.load(F32_MARGINS))));
}

export function boundAabbs(out: StructArray<GridBox>, aabbs: StructArray<Aabb>, count: i32, origin: Vec2): void {
  const from = v128.load(addressOf(origin));
  for (let i = 0; i < count; i++) {
    const aabb = addressOf(aabbs[i]);
    setGridBox(out[i], f64x2.sub(v128.load(aabb), from), f64x2.sub(v128.load(aabb, offsetof<Aabb>("maxX")), from));
  }
}

export function boundCircles(out: StructArray<GridBox>, circles: StructArray<Circle>, count: i32, origin: Vec2): void {
  const from = v128.load(addressOf(origin));
  for (let i = 0; i < count; i++) {
    const center = f64x2.sub(v128.load(addressOf(circles[i])), from);
    const radius = f64x2.splat(circles[i].radius);
    setGridBox(out[i], f64x2.sub(center, radius), f64x2.add(center, radius));
  }
}
