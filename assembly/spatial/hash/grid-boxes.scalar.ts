// The scalar twin of grid-boxes.ts.

import { StructArray } from "../../core/arrays";
import { Aabb, Circle, Vec2 } from "../../geometry/primitives";
import { F32_MARGIN } from "../../math/tolerances";
import { GridBox } from "./hash";

function setGridBox(out: GridBox, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  out.minX = f32(minX - Math.abs(minX) * F32_MARGIN);
  out.minY = f32(minY - Math.abs(minY) * F32_MARGIN);
  out.negatedMaxX = f32(-maxX - Math.abs(maxX) * F32_MARGIN);
  out.negatedMaxY = f32(-maxY - Math.abs(maxY) * F32_MARGIN);
}

export function boundAabbs(out: StructArray<GridBox>, aabbs: StructArray<Aabb>, count: i32, origin: Vec2): void {
  for (let i = 0; i < count; i++) {
    const aabb = aabbs[i];
    setGridBox(out[i], aabb.minX - origin.x, aabb.minY - origin.y, aabb.maxX - origin.x, aabb.maxY - origin.y);
  }
}

export function boundCircles(out: StructArray<GridBox>, circles: StructArray<Circle>, count: i32, origin: Vec2): void {
  for (let i = 0; i < count; i++) {
    const x = circles[i].x - origin.x;
    const y = circles[i].y - origin.y;
    const radius = circles[i].radius;
    setGridBox(out[i], x - radius, y - radius, x + radius, y + radius);
  }
}
