// Bounds, with SIMD. A box is four f32: minX, minY, maxX, maxY. It only filters, so it is rounded outward.

import { Convex, Edge, Frame, Head, Region, Stride } from "../layout";
import { F32_MARGIN, LEAST_MARGIN } from "../math/precision";
import { regionAt } from "../store/regions";

function asBox(low: v128, high: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 1, 4, 5);
}

/** Widens each side of `box` by a share of the matching lane of `magnitude`. */
function widened(box: v128, magnitude: v128): v128 {
  const outward = f32x4(-(<f32>F32_MARGIN), -(<f32>F32_MARGIN), <f32>F32_MARGIN, <f32>F32_MARGIN);
  return f32x4.add(box, f32x4.mul(magnitude, outward));
}

/** Rotation mixes the axes, so every side takes the margin of the largest. */
function storeExtent(extent: i32, low: v128, high: v128): void {
  const box = asBox(low, high);
  const sides = f32x4.abs(box);
  const axes = f32x4.pmax(sides, v128.shuffle<f32>(sides, sides, 2, 3, 0, 1));
  const largest = f32x4.pmax(axes, v128.shuffle<f32>(axes, axes, 1, 0, 3, 2));
  v128.store(extent, widened(box, f32x4.add(largest, f32x4.splat(<f32>(LEAST_MARGIN / F32_MARGIN)))));
}

export function storeBoxExtent(extent: i32, halfWidth: f64, halfHeight: f64): void {
  const high = f64x2(halfWidth, halfHeight);
  storeExtent(extent, f64x2.neg(high), high);
}

function rotatedVertex(edge: i32, xAxis: v128, yAxis: v128): v128 {
  return f64x2.add(
    f64x2.mul(v128.load64_splat(edge, Edge.X), xAxis),
    f64x2.mul(v128.load64_splat(edge, Edge.Y), yAxis),
  );
}

/** The bounds of a convex record under a `Frame`, about the body's position. */
export function storeConvexExtent(extent: i32, convex: i32, frame: i32): void {
  const xAxis = v128.load(frame, Frame.Cos);
  const yAxis = f64x2(-load<f64>(frame, Frame.Sin), load<f64>(frame, Frame.Cos));
  let edge = convex + Convex.Edges;
  const end = edge + load<i32>(convex, Convex.Count) * Edge.Size;
  let low = f64x2.splat(Number.POSITIVE_INFINITY);
  let high = f64x2.neg(low);
  do {
    const a = rotatedVertex(edge, xAxis, yAxis);
    const b = rotatedVertex(edge + Edge.Size, xAxis, yAxis);
    const c = rotatedVertex(edge + 2 * Edge.Size, xAxis, yAxis);
    const d = rotatedVertex(edge + 3 * Edge.Size, xAxis, yAxis);
    low = f64x2.pmin(low, f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)));
    high = f64x2.pmax(high, f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d)));
    edge += 4 * Edge.Size;
  } while (edge < end);
  const radius = v128.load64_splat(convex, Convex.Radius);
  const scale = v128.load64_splat(frame, Frame.Scale);
  storeExtent(extent, f64x2.mul(f64x2.sub(low, radius), scale), f64x2.mul(f64x2.add(high, radius), scale));
}

/** The boxes of the `count` bodies listed at `ids`, about the broad phase's origin. */
export function storeBodyBoxes(boxes: i32, ids: i32, count: i32): void {
  const origin = v128.load(Head.OriginX);
  const positions = regionAt(Region.Positions);
  const extents = regionAt(Region.Extents);
  for (let i = 0; i < count; i++) {
    const id = load<i32>(ids + i * 4);
    const offset = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(positions + id * Stride.Position), origin));
    const centre = v128.shuffle<f32>(offset, offset, 0, 1, 0, 1);
    const box = f32x4.add(centre, v128.load(extents + id * Stride.Extent));
    v128.store(boxes + i * 16, widened(box, f32x4.abs(centre)));
  }
}

function storeLooseBox(box: i32, low: v128, high: v128): void {
  const rounded = asBox(low, high);
  v128.store(box, widened(rounded, f32x4.add(f32x4.abs(rounded), f32x4.splat(<f32>(LEAST_MARGIN / F32_MARGIN)))));
}

/** The boxes of f64 records minX, minY, maxX, maxY, about the broad phase's origin. */
export function storeAabbBoxes(boxes: i32, aabbs: i32, count: i32): void {
  const origin = v128.load(Head.OriginX);
  for (let i = 0; i < count; i++) {
    const aabb = aabbs + i * 32;
    storeLooseBox(boxes + i * 16, f64x2.sub(v128.load(aabb), origin), f64x2.sub(v128.load(aabb, 16), origin));
  }
}

/** The boxes of f64 records x, y, radius, about the broad phase's origin. */
export function storeCircleBoxes(boxes: i32, circles: i32, count: i32): void {
  const origin = v128.load(Head.OriginX);
  for (let i = 0; i < count; i++) {
    const centre = f64x2.sub(v128.load(circles + i * 24), origin);
    const radius = v128.load64_splat(circles + i * 24, 16);
    storeLooseBox(boxes + i * 16, f64x2.sub(centre, radius), f64x2.add(centre, radius));
  }
}

/** Whether none of `count` f64 is NaN or larger in size than `limit`. */
export function allWithin(values: i32, count: i32, limit: f64): bool {
  const limits = f64x2.splat(limit);
  let within = f64x2.le(limits, limits);
  const end = values + count * 8;
  let at = values;
  for (; at + 32 <= end; at += 32) {
    const first = f64x2.le(f64x2.abs(v128.load(at)), limits);
    within = v128.and(within, v128.and(first, f64x2.le(f64x2.abs(v128.load(at, 16)), limits)));
  }
  for (; at < end; at += 8) within = v128.and(within, f64x2.le(f64x2.abs(v128.load64_splat(at)), limits));
  return i64x2.all_true(within);
}
