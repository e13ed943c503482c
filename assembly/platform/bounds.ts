// Bounds, with SIMD. They only filter, so they are f32 and rounded outward. A tree's box is minX, minY,
// maxX, maxY; the grid's boxes have the last two negated.

import { Convex, Edge, Frame, Head, Region, Route, Sketch, Spot } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { flagsOf, spotAt } from "../store/columns";
import { regionAt } from "../store/regions";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const MARGINS: usize = memory.data<f32>([2.3841858e-7, 2.3841858e-7, 2.3841858e-7, 2.3841858e-7], 16);
const UPPER_SIGNS: usize = memory.data<u32>([0, 0, 0x80000000, 0x80000000], 16);
const MAGNITUDES: usize = memory.data<u32>([0x7fffffff, 0x7fffffff, 0x7fffffff, 0x7fffffff], 16);
const NONE_OR_ALL: usize = memory.data<i32>([0, 0, 0, 0, -1, -1, -1, -1], 16);
const BOX_NORMALS: usize = memory.data<f32>([1, 0, -1, 0, 0, 1, 0, -1], 16);

function asFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

export function storeBoxExtent(extent: i32, halfWidth: f64, halfHeight: f64): void {
  const half = f64x2.add(f64x2(halfWidth, halfHeight), f64x2.splat((halfWidth + halfHeight) * F32_MARGIN));
  v128.store(extent, asFloats(half, half));
}

/** Writes the `Sketch` of a box, to match `writeBox`. */
export function sketchBox(sketch: i32, halfWidth: f64, halfHeight: f64): void {
  const half = f32x4.demote_f64x2_zero(f64x2(halfWidth, halfHeight));
  const signed = v128.shuffle<f32>(half, f32x4.neg(half), 0, 4, 1, 5);
  for (let side = 0; side < 32; side += 16) {
    v128.store(sketch + side, v128.shuffle<f32>(signed, signed, 0, 0, 1, 1), Sketch.X);
    v128.store(sketch + side, v128.shuffle<f32>(signed, signed, 3, 2, 2, 3), Sketch.Y);
    v128.store(sketch + side, v128.load(BOX_NORMALS), Sketch.NormalX);
    v128.store(sketch + side, v128.load(BOX_NORMALS, 16), Sketch.NormalY);
  }
  v128.store(sketch, v128.shuffle<f64>(half, half, 0, 0), Sketch.Offset);
  v128.store(sketch, f32x4.splat(f32.POSITIVE_INFINITY), Sketch.Offset + 16);
}

/** How far a convex record under a `Frame` reaches from the body's position. */
export function storeConvexExtent(extent: i32, convex: i32, frame: i32): void {
  const cos = f32x4.splat(<f32>load<f64>(frame, Frame.Cos));
  const sin = f32x4.splat(<f32>load<f64>(frame, Frame.Sin));
  const sketch = convex + Convex.Sketched;
  const x0 = f32x4.sub(f32x4.mul(cos, v128.load(sketch, Sketch.X)), f32x4.mul(sin, v128.load(sketch, Sketch.Y)));
  const y0 = f32x4.add(f32x4.mul(sin, v128.load(sketch, Sketch.X)), f32x4.mul(cos, v128.load(sketch, Sketch.Y)));
  const x1 = f32x4.sub(
    f32x4.mul(cos, v128.load(sketch, Sketch.X + 16)),
    f32x4.mul(sin, v128.load(sketch, Sketch.Y + 16)),
  );
  const y1 = f32x4.add(
    f32x4.mul(sin, v128.load(sketch, Sketch.X + 16)),
    f32x4.mul(cos, v128.load(sketch, Sketch.Y + 16)),
  );
  // Both are x, y, x, y.
  let low = foldLeast(f32x4.pmin(x0, x1), f32x4.pmin(y0, y1));
  let high = foldGreatest(f32x4.pmax(x0, x1), f32x4.pmax(y0, y1));

  const end = convex + Convex.Edges + load<i32>(convex, Convex.Count) * Edge.Size;
  for (let edge = convex + Convex.Edges + Sketch.Edges * Edge.Size; edge < end; edge += 2 * Edge.Size) {
    const two = asFloats(v128.load(edge), v128.load(edge, Edge.Size));
    const across = f32x4.mul(
      v128.shuffle<f32>(f32x4.neg(sin), sin, 0, 4, 1, 5),
      v128.shuffle<f32>(two, two, 1, 0, 3, 2),
    );
    const turned = f32x4.add(f32x4.mul(cos, two), across);
    low = f32x4.pmin(low, turned);
    high = f32x4.pmax(high, turned);
  }
  low = f32x4.neg(low);
  const reach = f32x4.pmax(v128.shuffle<f64>(low, high, 0, 2), v128.shuffle<f64>(low, high, 1, 3));
  const rim = load<f64>(convex, Convex.Radius) + 4 * F32_MARGIN * load<f64>(convex, Convex.Reach);
  v128.store(
    extent,
    f32x4.mul(f32x4.add(reach, f32x4.splat(<f32>rim)), f32x4.splat(<f32>load<f64>(frame, Frame.Scale))),
  );
}

function foldLeast(xs: v128, ys: v128): v128 {
  return f32x4.pmin(v128.shuffle<f32>(xs, ys, 0, 4, 1, 5), v128.shuffle<f32>(xs, ys, 2, 6, 3, 7));
}

function foldGreatest(xs: v128, ys: v128): v128 {
  return f32x4.pmax(v128.shuffle<f32>(xs, ys, 0, 4, 1, 5), v128.shuffle<f32>(xs, ys, 2, 6, 3, 7));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Bounds {
  /** Reads the spot both ways and selects, since a mixed crowd would mispredict a branch. */
  @inline static ofSpot(spot: i32, flags: i32, origin: v128, signs: v128, magnitudes: v128, margins: v128): v128 {
    const offset = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(spot, Spot.X), origin));
    const centre = v128.shuffle<f64>(offset, offset, 0, 0);
    const stored = v128.load(spot, Spot.Extent);
    const half = f32x4.demote_f64x2_zero(stored);
    const reach = v128.bitselect(
      stored,
      v128.shuffle<f64>(half, half, 0, 0),
      v128.load((flags & Route.Convex) << 3, NONE_OR_ALL),
    );
    const margin = f32x4.mul(f32x4.add(v128.and(centre, magnitudes), v128.and(reach, magnitudes)), margins);
    return f32x4.sub(v128.xor(centre, signs), f32x4.add(reach, margin));
  }
}

/** A body's box for a tree, about the f64 point at `origin`. */
export function storeBodyBox(box: i32, id: i32, origin: i32): void {
  const signs = v128.load(UPPER_SIGNS);
  const negated = Bounds.ofSpot(
    spotAt(id),
    flagsOf(id),
    v128.load(origin),
    signs,
    v128.load(MAGNITUDES),
    v128.load(MARGINS),
  );
  v128.store(box, v128.xor(negated, signs));
}

/** The grid's boxes of the `count` bodies listed at `ids`. */
export function storeBodyBoxes(boxes: i32, ids: i32, count: i32): void {
  const origin = v128.load(Head.OriginX);
  const spots = regionAt(Region.Spots);
  const flags = regionAt(Region.Flags);
  const signs = v128.load(UPPER_SIGNS);
  const magnitudes = v128.load(MAGNITUDES);
  const margins = v128.load(MARGINS);
  for (let i = 0; i < count; i++) {
    const id = load<i32>(ids + i * 4);
    v128.store(
      boxes + i * 16,
      Bounds.ofSpot(spots + id * Spot.Size, load<u8>(flags + id), origin, signs, magnitudes, margins),
    );
  }
}

function storeLooseBox(box: i32, low: v128, high: v128): void {
  const rounded = v128.xor(asFloats(low, high), v128.load(UPPER_SIGNS));
  v128.store(box, f32x4.sub(rounded, f32x4.mul(f32x4.abs(rounded), v128.load(MARGINS))));
}

/** The grid's boxes of f64 records minX, minY, maxX, maxY. */
export function storeAabbBoxes(boxes: i32, aabbs: i32, count: i32): void {
  const origin = v128.load(Head.OriginX);
  for (let i = 0; i < count; i++) {
    const aabb = aabbs + i * 32;
    storeLooseBox(boxes + i * 16, f64x2.sub(v128.load(aabb), origin), f64x2.sub(v128.load(aabb, 16), origin));
  }
}

/** The grid's boxes of f64 records x, y, radius. */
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
