// Contacts of circles and unrotated boxes, two pairs to a vector. Each kernel fills the chunk positions
// listed from `from` up to `to`, and reads one entry past an odd list. Ties go to +x.

import { Chunk, Region, Scratch, Spot, Stride } from "../layout";
import { LEAST_LENGTH } from "../math/precision";
import { regionAt } from "../store/regions";

function firstLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

function secondLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** -1 where `value` is negative, and 1 elsewhere. */
function signOf(value: v128): v128 {
  return v128.or(v128.and(f64x2.lt(value, f64x2.splat(0)), f64x2.splat(-0.0)), f64x2.splat(1));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Results {
  @inline static store(list: i32, normalX: v128, normalY: v128, depth: v128): void {
    const first = load<i32>(list) * 8;
    const second = load<i32>(list, 4) * 8;
    v128.store64_lane(first, normalX, 0, Scratch.Measured + Chunk.NormalX);
    v128.store64_lane(first, normalY, 0, Scratch.Measured + Chunk.NormalY);
    v128.store64_lane(first, depth, 0, Scratch.Measured + Chunk.Depth);
    v128.store64_lane(second, normalX, 1, Scratch.Measured + Chunk.NormalX);
    v128.store64_lane(second, normalY, 1, Scratch.Measured + Chunk.NormalY);
    v128.store64_lane(second, depth, 1, Scratch.Measured + Chunk.Depth);
  }

  /** Takes each pair's overlap on (x, y) and the offset whose sign says which way b leaves. */
  @inline static storeLesserAxis(list: i32, overlap0: v128, overlap1: v128, offset0: v128, offset1: v128): void {
    const overlapX = firstLanes(overlap0, overlap1);
    const overlapY = secondLanes(overlap0, overlap1);
    const alongY = f64x2.lt(overlapY, overlapX);
    const normalX = v128.andnot(signOf(firstLanes(offset0, offset1)), alongY);
    const normalY = v128.and(signOf(secondLanes(offset0, offset1)), alongY);
    Results.store(list, normalX, normalY, f64x2.pmin(overlapX, overlapY));
  }
}

function pairAt(pairs: i32, list: i32): i32 {
  return pairs + load<i32>(list) * Stride.Pair;
}

/** Records that start with f64 x, y, radius, and are `stride` bytes apart. */
export function measureCircles(pairs: i32, from: i32, to: i32, centres: i32, stride: i32): void {
  const radii = centres + 16;
  const leastLength = f64x2.splat(LEAST_LENGTH);
  const one = f64x2.splat(1);
  for (let list = from; list < to; list += 8) {
    const a0 = load<i32>(pairAt(pairs, list)) * stride;
    const b0 = load<i32>(pairAt(pairs, list), 4) * stride;
    const a1 = load<i32>(pairAt(pairs, list + 4)) * stride;
    const b1 = load<i32>(pairAt(pairs, list + 4), 4) * stride;
    const offset0 = f64x2.sub(v128.load(centres + b0), v128.load(centres + a0));
    const offset1 = f64x2.sub(v128.load(centres + b1), v128.load(centres + a1));
    const reach = f64x2.add(
      v128.load64_lane(radii + a1, v128.load64_zero(radii + a0), 1),
      v128.load64_lane(radii + b1, v128.load64_zero(radii + b0), 1),
    );
    const dx = firstLanes(offset0, offset1);
    const dy = secondLanes(offset0, offset1);
    const distance = f64x2.sqrt(f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy)));
    const apart = f64x2.gt(distance, leastLength);
    const normalX = v128.bitselect(f64x2.div(dx, distance), one, apart);
    Results.store(list, normalX, v128.and(f64x2.div(dy, distance), apart), f64x2.sub(reach, distance));
  }
}

/** Bodies that are unrotated boxes. */
export function measureBoxes(pairs: i32, from: i32, to: i32): void {
  const centres = regionAt(Region.Spots);
  const sizes = centres + Spot.HalfWidth;
  for (let list = from; list < to; list += 8) {
    const a0 = load<i32>(pairAt(pairs, list)) * Spot.Size;
    const b0 = load<i32>(pairAt(pairs, list), 4) * Spot.Size;
    const a1 = load<i32>(pairAt(pairs, list + 4)) * Spot.Size;
    const b1 = load<i32>(pairAt(pairs, list + 4), 4) * Spot.Size;
    const offset0 = f64x2.sub(v128.load(centres + b0), v128.load(centres + a0));
    const offset1 = f64x2.sub(v128.load(centres + b1), v128.load(centres + a1));
    const overlap0 = f64x2.sub(f64x2.add(v128.load(sizes + a0), v128.load(sizes + b0)), f64x2.abs(offset0));
    const overlap1 = f64x2.sub(f64x2.add(v128.load(sizes + a1), v128.load(sizes + b1)), f64x2.abs(offset1));
    Results.storeLesserAxis(list, overlap0, overlap1, offset0, offset1);
  }
}

/** Records of f64 minX, minY, maxX, maxY. */
export function measureAabbs(pairs: i32, from: i32, to: i32, aabbs: i32): void {
  for (let list = from; list < to; list += 8) {
    const a0 = aabbs + load<i32>(pairAt(pairs, list)) * 32;
    const b0 = aabbs + load<i32>(pairAt(pairs, list), 4) * 32;
    const a1 = aabbs + load<i32>(pairAt(pairs, list + 4)) * 32;
    const b1 = aabbs + load<i32>(pairAt(pairs, list + 4), 4) * 32;
    const forward0 = f64x2.sub(v128.load(a0, 16), v128.load(b0));
    const back0 = f64x2.sub(v128.load(b0, 16), v128.load(a0));
    const forward1 = f64x2.sub(v128.load(a1, 16), v128.load(b1));
    const back1 = f64x2.sub(v128.load(b1, 16), v128.load(a1));
    const overlap0 = f64x2.pmin(forward0, back0);
    const overlap1 = f64x2.pmin(forward1, back1);
    Results.storeLesserAxis(list, overlap0, overlap1, f64x2.sub(back0, forward0), f64x2.sub(back1, forward1));
  }
}

/** A circle and an unrotated box. `circleSide` is 0 where the circle is a, and 4 where it is b. */
export function measureCircleBoxes(pairs: i32, from: i32, to: i32, circleSide: i32): void {
  const centres = regionAt(Region.Spots);
  const sizes = centres + Spot.HalfWidth;
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let list = from; list < to; list += 8) {
    const pair0 = pairAt(pairs, list);
    const pair1 = pairAt(pairs, list + 4);
    const offset0 = f64x2.sub(
      v128.load(centres + load<i32>(pair0, 4) * Spot.Size),
      v128.load(centres + load<i32>(pair0) * Spot.Size),
    );
    const offset1 = f64x2.sub(
      v128.load(centres + load<i32>(pair1, 4) * Spot.Size),
      v128.load(centres + load<i32>(pair1) * Spot.Size),
    );
    const gap0 = f64x2.sub(f64x2.abs(offset0), v128.load(sizes + load<i32>(pair0 + 4 - circleSide) * Spot.Size));
    const gap1 = f64x2.sub(f64x2.abs(offset1), v128.load(sizes + load<i32>(pair1 + 4 - circleSide) * Spot.Size));
    const radius = firstLanes(
      v128.load(sizes + load<i32>(pair0 + circleSide) * Spot.Size),
      v128.load(sizes + load<i32>(pair1 + circleSide) * Spot.Size),
    );
    const gapX = firstLanes(gap0, gap1);
    const gapY = secondLanes(gap0, gap1);
    const outX = f64x2.pmax(gapX, zero);
    const outY = f64x2.pmax(gapY, zero);
    const distance = f64x2.sqrt(f64x2.add(f64x2.mul(outX, outX), f64x2.mul(outY, outY)));
    const outside = f64x2.gt(distance, f64x2.splat(LEAST_LENGTH));
    const alongY = f64x2.lt(gapX, gapY);
    const shareX = v128.bitselect(f64x2.div(outX, distance), v128.andnot(one, alongY), outside);
    const shareY = v128.bitselect(f64x2.div(outY, distance), v128.and(one, alongY), outside);
    Results.store(
      list,
      f64x2.mul(shareX, signOf(firstLanes(offset0, offset1))),
      f64x2.mul(shareY, signOf(secondLanes(offset0, offset1))),
      f64x2.sub(radius, v128.bitselect(distance, f64x2.pmax(gapX, gapY), outside)),
    );
  }
}
