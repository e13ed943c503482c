// The scalar twin of bounds.ts.

import { Convex, Edge, Frame, Head, Region, Route, Spot } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { flagsOf, spotAt } from "../store/columns";
import { regionAt } from "../store/regions";
import { f32At, f64At, i32At, setF32, u8At } from "./memory";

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
  let minX: f64 = Number.POSITIVE_INFINITY;
  let minY = minX;
  let maxX = -minX;
  let maxY = maxX;
  for (let edge = convex + Convex.Edges; edge < end; edge += Edge.Size) {
    const x = cos * f64At(edge + Edge.X) - sin * f64At(edge + Edge.Y);
    const y = sin * f64At(edge + Edge.X) + cos * f64At(edge + Edge.Y);
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
  }
  const margin = (f64At(convex + Convex.Radius) + 2 * F32_MARGIN * f64At(convex + Convex.Reach)) * scale;
  setF32(extent, margin - minX);
  setF32(extent + 4, margin - minY);
  setF32(extent + 8, maxX + margin);
  setF32(extent + 12, maxY + margin);
}

function storeSpotBox(box: i32, spot: i32, flags: i32, origin: i32): void {
  const x = f64At(spot + Spot.X) - f64At(origin);
  const y = f64At(spot + Spot.Y) - f64At(origin + 8);
  const marginX = Math.abs(x) * F32_MARGIN;
  const marginY = Math.abs(y) * F32_MARGIN;
  if ((flags & Route.Convex) !== 0) {
    setF32(box, x - f32At(spot + Spot.Extent) - marginX);
    setF32(box + 4, y - f32At(spot + Spot.Extent + 4) - marginY);
    setF32(box + 8, -x - f32At(spot + Spot.Extent + 8) - marginX);
    setF32(box + 12, -y - f32At(spot + Spot.Extent + 12) - marginY);
  } else {
    const halfWidth = f64At(spot + Spot.HalfWidth) * (1 + F32_MARGIN) + marginX;
    const halfHeight = f64At(spot + Spot.HalfHeight) * (1 + F32_MARGIN) + marginY;
    setF32(box, x - halfWidth);
    setF32(box + 4, y - halfHeight);
    setF32(box + 8, -x - halfWidth);
    setF32(box + 12, -y - halfHeight);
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
  for (let at = values; at < values + count * 8; at += 8) {
    if (!(Math.abs(f64At(at)) <= limit)) return false;
  }
  return true;
}
