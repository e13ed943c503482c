// The MTVs of circles and unrotated boxes, two pairs to a vector. Ties go to +x.
//
// Each function takes the `count` pairs whose indices are in `picked`, and writes the MTV of `pairs[i]` to `out[i]`.
// It reads one entry past an odd count, which must be valid.

import { F64Array, I32Array, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { addressOf, highHalves, lowHalves } from "../core/simd";
import { Aabb, Axis, CenteredBox, Circle } from "../geometry/primitives";
import { LEAST_LENGTH } from "../math/tolerances";

const HALF_SIZE: i32 = offsetof<CenteredBox>("halfWidth");
const RADIUS: i32 = offsetof<Circle>("radius");
const MAX_CORNER: i32 = offsetof<Aabb>("maxX");

/** -1 where `value` is negative, and 1 elsewhere. */
function signOf(value: v128): v128 {
  return v128.or(v128.and(f64x2.lt(value, f64x2.splat(0)), f64x2.splat(-0.0)), f64x2.splat(1));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Results {
  @inline static store(first: Axis, second: Axis, normalX: v128, normalY: v128, depth: v128): void {
    v128.store(addressOf(first), lowHalves(normalX, normalY));
    v128.store64_lane(addressOf(first), depth, 0, offsetof<Axis>("depth"));
    v128.store(addressOf(second), highHalves(normalX, normalY));
    v128.store64_lane(addressOf(second), depth, 1, offsetof<Axis>("depth"));
  }

  /** Takes each pair's overlap on (x, y), and the offset whose sign says which way b leaves. */
  @inline static storeShallower(
    first: Axis,
    second: Axis,
    overlap0: v128,
    overlap1: v128,
    offset0: v128,
    offset1: v128,
  ): void {
    const overlapX = lowHalves(overlap0, overlap1);
    const overlapY = highHalves(overlap0, overlap1);
    const alongY = f64x2.lt(overlapY, overlapX);
    const normalX = v128.andnot(signOf(lowHalves(offset0, offset1)), alongY);
    const normalY = v128.and(signOf(highHalves(offset0, offset1)), alongY);
    Results.store(first, second, normalX, normalY, f64x2.pmin(overlapX, overlapY));
  }
}

/** Each shape is `stride` numbers of `circles`, which start as a `Circle`. */
export function collideCircles<T extends Axis>(
  out: StructArray<T>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  circles: F64Array,
  stride: i32,
): void {
  const base = addressOf(circles);
  const bytes = stride * 8;
  const leastLength = f64x2.splat(LEAST_LENGTH);
  const one = f64x2.splat(1);
  for (let i = 0; i < count; i += 2) {
    const first = picked[i];
    const second = picked[i + 1];
    const a0 = base + pairs[first].a * bytes;
    const b0 = base + pairs[first].b * bytes;
    const a1 = base + pairs[second].a * bytes;
    const b1 = base + pairs[second].b * bytes;
    const offset0 = f64x2.sub(v128.load(b0), v128.load(a0));
    const offset1 = f64x2.sub(v128.load(b1), v128.load(a1));
    const radii = f64x2.add(
      v128.load64_lane(a1, v128.load64_zero(a0, RADIUS), 1, RADIUS),
      v128.load64_lane(b1, v128.load64_zero(b0, RADIUS), 1, RADIUS),
    );
    const dx = lowHalves(offset0, offset1);
    const dy = highHalves(offset0, offset1);
    const distance = f64x2.sqrt(f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy)));
    const apart = f64x2.gt(distance, leastLength);
    const normalX = v128.bitselect(f64x2.div(dx, distance), one, apart);
    const normalY = v128.and(f64x2.div(dy, distance), apart);
    Results.store(out[first], out[second], normalX, normalY, f64x2.sub(radii, distance));
  }
}

export function collideBoxes(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  boxes: StructArray<CenteredBox>,
): void {
  for (let i = 0; i < count; i += 2) {
    const first = picked[i];
    const second = picked[i + 1];
    const a0 = addressOf(boxes[pairs[first].a]);
    const b0 = addressOf(boxes[pairs[first].b]);
    const a1 = addressOf(boxes[pairs[second].a]);
    const b1 = addressOf(boxes[pairs[second].b]);
    const offset0 = f64x2.sub(v128.load(b0), v128.load(a0));
    const offset1 = f64x2.sub(v128.load(b1), v128.load(a1));
    const overlap0 = f64x2.sub(f64x2.add(v128.load(a0, HALF_SIZE), v128.load(b0, HALF_SIZE)), f64x2.abs(offset0));
    const overlap1 = f64x2.sub(f64x2.add(v128.load(a1, HALF_SIZE), v128.load(b1, HALF_SIZE)), f64x2.abs(offset1));
    Results.storeShallower(out[first], out[second], overlap0, overlap1, offset0, offset1);
  }
}

export function collideAabbs(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  aabbs: StructArray<Aabb>,
): void {
  for (let i = 0; i < count; i += 2) {
    const first = picked[i];
    const second = picked[i + 1];
    const a0 = addressOf(aabbs[pairs[first].a]);
    const b0 = addressOf(aabbs[pairs[first].b]);
    const a1 = addressOf(aabbs[pairs[second].a]);
    const b1 = addressOf(aabbs[pairs[second].b]);
    const forward0 = f64x2.sub(v128.load(a0, MAX_CORNER), v128.load(b0));
    const back0 = f64x2.sub(v128.load(b0, MAX_CORNER), v128.load(a0));
    const forward1 = f64x2.sub(v128.load(a1, MAX_CORNER), v128.load(b1));
    const back1 = f64x2.sub(v128.load(b1, MAX_CORNER), v128.load(a1));
    const overlap0 = f64x2.pmin(forward0, back0);
    const overlap1 = f64x2.pmin(forward1, back1);
    Results.storeShallower(
      out[first],
      out[second],
      overlap0,
      overlap1,
      f64x2.sub(back0, forward0),
      f64x2.sub(back1, forward1),
    );
  }
}

/** One of each pair is a circle, whose half width is its radius. */
export function collideCirclesWithBoxes(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  shapes: StructArray<CenteredBox>,
  circleIsA: bool,
): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let i = 0; i < count; i += 2) {
    const first = picked[i];
    const second = picked[i + 1];
    const a0 = addressOf(shapes[pairs[first].a]);
    const b0 = addressOf(shapes[pairs[first].b]);
    const a1 = addressOf(shapes[pairs[second].a]);
    const b1 = addressOf(shapes[pairs[second].b]);
    const offset0 = f64x2.sub(v128.load(b0), v128.load(a0));
    const offset1 = f64x2.sub(v128.load(b1), v128.load(a1));
    const gap0 = f64x2.sub(f64x2.abs(offset0), v128.load(circleIsA ? b0 : a0, HALF_SIZE));
    const gap1 = f64x2.sub(f64x2.abs(offset1), v128.load(circleIsA ? b1 : a1, HALF_SIZE));
    const radius = lowHalves(v128.load(circleIsA ? a0 : b0, HALF_SIZE), v128.load(circleIsA ? a1 : b1, HALF_SIZE));
    const gapX = lowHalves(gap0, gap1);
    const gapY = highHalves(gap0, gap1);
    const outX = f64x2.pmax(gapX, zero);
    const outY = f64x2.pmax(gapY, zero);
    const distance = f64x2.sqrt(f64x2.add(f64x2.mul(outX, outX), f64x2.mul(outY, outY)));
    const outside = f64x2.gt(distance, f64x2.splat(LEAST_LENGTH));
    const alongY = f64x2.lt(gapX, gapY);
    const shareX = v128.bitselect(f64x2.div(outX, distance), v128.andnot(one, alongY), outside);
    const shareY = v128.bitselect(f64x2.div(outY, distance), v128.and(one, alongY), outside);
    Results.store(
      out[first],
      out[second],
      f64x2.mul(shareX, signOf(lowHalves(offset0, offset1))),
      f64x2.mul(shareY, signOf(highHalves(offset0, offset1))),
      f64x2.sub(radius, v128.bitselect(distance, f64x2.pmax(gapX, gapY), outside)),
    );
  }
}
