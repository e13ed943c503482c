// Bounds, with SIMD. They only filter, so they are f32 and rounded outward: minX, minY, -maxX, -maxY.

import { Convex, Edge, Head, Region, Route, Scratch, Sketch, Spot, Traits } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { bodyScale, bodyShapeAt, spotAt, traitsAt } from "../store/columns";
import { regionAt } from "../store/regions";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const MARGINS: usize = memory.data<f32>([2.3841858e-7, 2.3841858e-7, 2.3841858e-7, 2.3841858e-7], 16);
const UPPER_SIGNS: usize = memory.data<u32>([0, 0, 0x80000000, 0x80000000], 16);
const MAGNITUDES: usize = memory.data<u32>([0x7fffffff, 0x7fffffff, 0x7fffffff, 0x7fffffff], 16);

function asFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

/** Two f64 as f32, twice over. */
function twice(pair: v128): v128 {
  const floats = f32x4.demote_f64x2_zero(pair);
  return v128.shuffle<f64>(floats, floats, 0, 0);
}

function evens(xs: v128, ys: v128): v128 {
  return v128.shuffle<f32>(xs, ys, 0, 4, 1, 5);
}

function odds(xs: v128, ys: v128): v128 {
  return v128.shuffle<f32>(xs, ys, 2, 6, 3, 7);
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Bounds {
  /** `reach` is how far the body extends to -x, -y, +x and +y. */
  @inline static around(spot: i32, reach: v128, origin: v128): v128 {
    const centre = twice(f64x2.sub(v128.load(spot, Spot.X), origin));
    const sizes = f32x4.add(v128.and(centre, v128.load(MAGNITUDES)), v128.and(reach, v128.load(MAGNITUDES)));
    return f32x4.sub(v128.xor(centre, v128.load(UPPER_SIGNS)), f32x4.add(reach, f32x4.mul(sizes, v128.load(MARGINS))));
  }

  /** The reach of a convex record that is turned as a spot says. */
  @inline static ofRecord(convex: i32, spot: i32): v128 {
    const turn = twice(v128.load(spot, Spot.Cos));
    const cos = v128.shuffle<f32>(turn, turn, 0, 0, 0, 0);
    const sin = v128.shuffle<f32>(turn, turn, 1, 1, 1, 1);
    const xs0 = v128.load(convex, Convex.Sketched + Sketch.X);
    const ys0 = v128.load(convex, Convex.Sketched + Sketch.Y);
    const xs1 = v128.load(convex, Convex.Sketched + Sketch.X + 16);
    const ys1 = v128.load(convex, Convex.Sketched + Sketch.Y + 16);
    const x0 = f32x4.sub(f32x4.mul(cos, xs0), f32x4.mul(sin, ys0));
    const y0 = f32x4.add(f32x4.mul(sin, xs0), f32x4.mul(cos, ys0));
    const x1 = f32x4.sub(f32x4.mul(cos, xs1), f32x4.mul(sin, ys1));
    const y1 = f32x4.add(f32x4.mul(sin, xs1), f32x4.mul(cos, ys1));
    // Both are x, y, x, y.
    let low = f32x4.pmin(evens(f32x4.pmin(x0, x1), f32x4.pmin(y0, y1)), odds(f32x4.pmin(x0, x1), f32x4.pmin(y0, y1)));
    let high = f32x4.pmax(evens(f32x4.pmax(x0, x1), f32x4.pmax(y0, y1)), odds(f32x4.pmax(x0, x1), f32x4.pmax(y0, y1)));
    for (let i: i32 = Sketch.Edges; i < load<i32>(convex, Convex.Count); i += 2) {
      const edge = convex + Convex.Edges + i * Edge.Size;
      const two = asFloats(v128.load(edge), v128.load(edge, Edge.Size));
      const across = f32x4.mul(evens(f32x4.neg(sin), sin), v128.shuffle<f32>(two, two, 1, 0, 3, 2));
      const turned = f32x4.add(f32x4.mul(cos, two), across);
      low = f32x4.pmin(low, turned);
      high = f32x4.pmax(high, turned);
    }
    low = f32x4.neg(low);
    const reach = f32x4.pmax(v128.shuffle<f64>(low, high, 0, 2), v128.shuffle<f64>(low, high, 1, 3));
    const rim = load<f64>(convex, Convex.Radius) + 4 * F32_MARGIN * load<f64>(convex, Convex.Reach);
    return f32x4.add(reach, f32x4.splat(<f32>rim));
  }

  @inline static ofTurnedBox(traits: i32, spot: i32): v128 {
    const half = v128.load(traits, Traits.HalfWidth);
    const along = f64x2.mul(half, f64x2.abs(v128.load64_splat(spot, Spot.Cos)));
    const across = f64x2.mul(v128.shuffle<f64>(half, half, 1, 0), f64x2.abs(v128.load64_splat(spot, Spot.Sin)));
    return twice(f64x2.add(along, across));
  }
}

/** The boxes of up to a chunk of bodies, about the f64 point at `originAt`. */
export function storeBoxes(boxes: i32, ids: i32, count: i32, originAt: i32): void {
  const origin = v128.load(originAt);
  const spots = regionAt(Region.Spots);
  const flags = regionAt(Region.Flags);
  // All pass for circles at first, and those that are turned get listed: a mixed crowd would mispredict a branch.
  let listed = 0;
  for (let at = 0; at < count * 4; at += 4) {
    const id = load<i32>(ids + at);
    const spot = spots + id * Spot.Size;
    v128.store(boxes + at * 4, Bounds.around(spot, twice(v128.load(spot, Spot.HalfWidth)), origin));
    store<i32>(listed, at, Scratch.RouteLists);
    listed += (load<u8>(flags + id) & Route.Convex) << 1;
  }
  for (let next = 0; next < listed; next += 4) {
    const at = load<i32>(next, Scratch.RouteLists);
    const id = load<i32>(ids + at);
    const spot = spotAt(id);
    const shape = load<i32>(bodyShapeAt(id));
    const reach =
      shape >= 0 ? Bounds.ofRecord(regionAt(Region.Shapes) + shape, spot) : Bounds.ofTurnedBox(traitsAt(id), spot);
    v128.store(boxes + at * 4, Bounds.around(spot, f32x4.mul(reach, f32x4.splat(<f32>bodyScale(id))), origin));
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
