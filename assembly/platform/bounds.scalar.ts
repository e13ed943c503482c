// The scalar twin of bounds.ts.

import { Convex, Edge, Frame, Head, Region, Route, Spot } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { flagsOf, spotAt } from "../store/columns";
import { regionAt } from "../store/regions";
import { f32At, f32Cells, f64At, f64Cells, i32At, setF32, u8At } from "./memory";

export function storeBoxExtent(extent: i32, halfWidth: f64, halfHeight: f64): void {
  const margin = (halfWidth + halfHeight) * F32_MARGIN;
  setF32(extent, halfWidth + margin);
  setF32(extent + 4, halfHeight + margin);
  setF32(extent + 8, halfWidth + margin);
  setF32(extent + 12, halfHeight + margin);
}

/** Only the vector kernels read a sketch. */
export function sketchBox(_sketch: i32, _halfWidth: f64, _halfHeight: f64): void {}

export function storeConvexExtent(extent: i32, convex: i32, frame: i32): void {
  const scale = f64At(frame + Frame.Scale);
  const cos = f64At(frame + Frame.Cos) * scale;
  const sin = f64At(frame + Frame.Sin) * scale;
  const end = convex + Convex.Edges + i32At(convex + Convex.Count) * Edge.Size;
  let minX = 2 * scale * f64At(convex + Convex.Reach);
  let minY = minX;
  let maxX = -minX;
  let maxY = maxX;
  const doubles = f64Cells();
  for (let at = (convex + Convex.Edges) >> 3; at < end >> 3; at += Edge.Size >> 3) {
    const x = cos * doubles[at] - sin * doubles[at + 1];
    const y = sin * doubles[at] + cos * doubles[at + 1];
    // Half the sum less half the gap is the lesser, without a branch. The margin covers its rounding.
    minX = 0.5 * (minX + x - Math.abs(minX - x));
    maxX = 0.5 * (maxX + x + Math.abs(maxX - x));
    minY = 0.5 * (minY + y - Math.abs(minY - y));
    maxY = 0.5 * (maxY + y + Math.abs(maxY - y));
  }
  const margin = (f64At(convex + Convex.Radius) + 2 * F32_MARGIN * f64At(convex + Convex.Reach)) * scale;
  setF32(extent, margin - minX);
  setF32(extent + 4, margin - minY);
  setF32(extent + 8, maxX + margin);
  setF32(extent + 12, maxY + margin);
}

function storeSpotBox(box: i32, spot: i32, flags: i32, origin: i32): void {
  const doubles = f64Cells();
  const floats = f32Cells();
  const x = doubles[spot >> 3] - doubles[origin >> 3];
  const y = doubles[(spot >> 3) + 1] - doubles[(origin >> 3) + 1];
  const marginX = Math.abs(x) * F32_MARGIN;
  const marginY = Math.abs(y) * F32_MARGIN;
  const to = box >> 2;
  if ((flags & Route.Convex) !== 0) {
    const extent = (spot + Spot.Extent) >> 2;
    floats[to] = x - floats[extent] - marginX;
    floats[to + 1] = y - floats[extent + 1] - marginY;
    floats[to + 2] = -x - floats[extent + 2] - marginX;
    floats[to + 3] = -y - floats[extent + 3] - marginY;
  } else {
    const halfWidth = doubles[(spot + Spot.HalfWidth) >> 3] * (1 + F32_MARGIN) + marginX;
    const halfHeight = doubles[(spot + Spot.HalfHeight) >> 3] * (1 + F32_MARGIN) + marginY;
    floats[to] = x - halfWidth;
    floats[to + 1] = y - halfHeight;
    floats[to + 2] = -x - halfWidth;
    floats[to + 3] = -y - halfHeight;
  }
}

export function storeBodyBox(box: i32, id: i32, origin: i32): void {
  storeSpotBox(box, spotAt(id), flagsOf(id), origin);
  setF32(box + 8, -f32At(box + 8));
  setF32(box + 12, -f32At(box + 12));
}

export function storeBodyBoxes(boxes: i32, ids: i32, count: i32): void {
  const spots = regionAt(Region.Spots);
  const flags = regionAt(Region.Flags);
  for (let i = 0; i < count; i++) {
    const id = i32At(ids + i * 4);
    storeSpotBox(boxes + i * 16, spots + id * Spot.Size, u8At(flags + id), Head.OriginX);
  }
}

function storeLooseSpan(box: i32, low: f64, high: f64): void {
  setF32(box, low - Math.abs(low) * F32_MARGIN);
  setF32(box + 8, -high - Math.abs(high) * F32_MARGIN);
}

export function storeAabbBoxes(boxes: i32, aabbs: i32, count: i32): void {
  const originX = f64At(Head.OriginX);
  const originY = f64At(Head.OriginY);
  for (let i = 0; i < count; i++) {
    const aabb = aabbs + i * 32;
    storeLooseSpan(boxes + i * 16, f64At(aabb) - originX, f64At(aabb + 16) - originX);
    storeLooseSpan(boxes + i * 16 + 4, f64At(aabb + 8) - originY, f64At(aabb + 24) - originY);
  }
}

export function storeCircleBoxes(boxes: i32, circles: i32, count: i32): void {
  for (let i = 0; i < count; i++) {
    const x = f64At(circles + i * 24) - f64At(Head.OriginX);
    const y = f64At(circles + i * 24 + 8) - f64At(Head.OriginY);
    const radius = f64At(circles + i * 24 + 16);
    storeLooseSpan(boxes + i * 16, x - radius, x + radius);
    storeLooseSpan(boxes + i * 16 + 4, y - radius, y + radius);
  }
}

export function allWithin(values: i32, count: i32, limit: f64): bool {
  const doubles = f64Cells();
  for (let at = values >> 3, end = at + count; at < end; at++) {
    if (!(Math.abs(doubles[at]) <= limit)) return false;
  }
  return true;
}
