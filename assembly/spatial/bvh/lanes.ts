// Tests against the eight boxes of a BVH node, four to a vector. A `half` is the address of four lanes' least x.

import { F32Array } from "../../core/arrays";
import { addressOf } from "../../core/simd";
import { SLAB_SHARE } from "../../math/tolerances";
import { Aabb32, BvhNode, Lanes, laneLayersOf, sidesOf, usedLanes } from "./bvh";

const MIN_Y: i32 = Lanes.MinY * 4;
const MAX_X: i32 = Lanes.MaxX * 4;
const MAX_Y: i32 = Lanes.MaxY * 4;

// Loaded from here, since the engine would rebuild a literal vector each time.
const SLAB_SHARES: usize = memory.data<f32>([<f32>SLAB_SHARE, <f32>SLAB_SHARE, <f32>SLAB_SHARE, <f32>SLAB_SHARE], 16);

// One side of a box, in every lane.

function minXs(box: Aabb32): v128 {
  return v128.load32_splat(addressOf(box), offsetof<Aabb32>("minX"));
}

function minYs(box: Aabb32): v128 {
  return v128.load32_splat(addressOf(box), offsetof<Aabb32>("minY"));
}

function maxXs(box: Aabb32): v128 {
  return v128.load32_splat(addressOf(box), offsetof<Aabb32>("maxX"));
}

function maxYs(box: Aabb32): v128 {
  return v128.load32_splat(addressOf(box), offsetof<Aabb32>("maxY"));
}

function overlappingHalf(half: i32, box: Aabb32): i32 {
  const inX = v128.and(f32x4.le(v128.load(half), maxXs(box)), f32x4.ge(v128.load(half, MAX_X), minXs(box)));
  const inY = v128.and(f32x4.le(v128.load(half, MIN_Y), maxYs(box)), f32x4.ge(v128.load(half, MAX_Y), minYs(box)));
  return i32x4.bitmask(v128.and(inX, inY));
}

/** A bit for each lane whose box meets `box`. */
export function overlappingLanes(node: BvhNode, box: Aabb32): i32 {
  const sides = addressOf(sidesOf(node));
  return (overlappingHalf(sides, box) | (overlappingHalf(sides + 16, box) << 4)) & usedLanes(node);
}

/** A bit for each lane that has one of the layers in `mask`. */
export function lanesInLayers(node: BvhNode, mask: i32): i32 {
  const layers = addressOf(laneLayersOf(node));
  const masks = i32x4.splat(mask);
  const low = i32x4.eq(v128.and(v128.load(layers), masks), i32x4.splat(0));
  const high = i32x4.eq(v128.and(v128.load(layers, 16), masks), i32x4.splat(0));
  return (i32x4.bitmask(low) | (i32x4.bitmask(high) << 4)) ^ 0xff;
}

/** The least of a vector's lanes, in every lane. */
function leastOf(four: v128): v128 {
  const two = f32x4.pmin(four, v128.shuffle<f32>(four, four, 2, 3, 0, 1));
  return f32x4.pmin(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2));
}

function leastOfEight(column: i32): f32 {
  return f32x4.extract_lane(leastOf(f32x4.pmin(v128.load(column), v128.load(column, 16))), 0);
}

function greatestOfEight(column: i32): f32 {
  return -f32x4.extract_lane(leastOf(f32x4.neg(f32x4.pmax(v128.load(column), v128.load(column, 16)))), 0);
}

function replace(address: i32, value: f32): i32 {
  const changed = load<f32>(address) !== value;
  store<f32>(address, value);
  return i32(changed);
}

/** Gives a lane of `parent` the union of a child's boxes. True if that changed it. */
export function fitLane(parent: BvhNode, lane: i32, child: BvhNode): bool {
  const to = addressOf(sidesOf(parent)) + lane * 4;
  const from = addressOf(sidesOf(child));
  const changes =
    replace(to, leastOfEight(from)) |
    replace(to + MIN_Y, leastOfEight(from + MIN_Y)) |
    replace(to + MAX_X, greatestOfEight(from + MAX_X)) |
    replace(to + MAX_Y, greatestOfEight(from + MAX_Y));
  return changes !== 0;
}

/** Growth in half perimeter, with a little of the size itself so that the smaller box wins a tie. */
function growthOfHalf(half: i32, box: Aabb32): v128 {
  const minX = v128.load(half);
  const minY = v128.load(half, MIN_Y);
  const maxX = v128.load(half, MAX_X);
  const maxY = v128.load(half, MAX_Y);
  const before = f32x4.add(f32x4.sub(maxX, minX), f32x4.sub(maxY, minY));
  const width = f32x4.sub(f32x4.pmax(maxX, maxXs(box)), f32x4.pmin(minX, minXs(box)));
  const height = f32x4.sub(f32x4.pmax(maxY, maxYs(box)), f32x4.pmin(minY, minYs(box)));
  return f32x4.sub(f32x4.add(width, height), f32x4.mul(before, f32x4.splat(0.99)));
}

/** The lane that grows least by taking in `box`. An empty lane's negative size rules it out. */
export function leastGrownLane(node: BvhNode, box: Aabb32): i32 {
  const low = growthOfHalf(addressOf(sidesOf(node)), box);
  const high = growthOfHalf(addressOf(sidesOf(node)) + 16, box);
  const least = leastOf(f32x4.pmin(low, high));
  return ctz<i32>(i32x4.bitmask(f32x4.eq(low, least)) | (i32x4.bitmask(f32x4.eq(high, least)) << 4));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** The slab test. */
  @inline static crossedHalf(outDistances: i32, half: i32, box: Aabb32, perXs: v128, perYs: v128, ranges: v128): i32 {
    const lowX = f32x4.mul(f32x4.sub(v128.load(half), maxXs(box)), perXs);
    const highX = f32x4.mul(f32x4.sub(v128.load(half, MAX_X), minXs(box)), perXs);
    const lowY = f32x4.mul(f32x4.sub(v128.load(half, MIN_Y), maxYs(box)), perYs);
    const highY = f32x4.mul(f32x4.sub(v128.load(half, MAX_Y), minYs(box)), perYs);
    const latest = f32x4.pmax(f32x4.pmax(f32x4.pmin(lowX, highX), f32x4.pmin(lowY, highY)), f32x4.splat(0));
    const enter = f32x4.mul(latest, v128.load(SLAB_SHARES));
    const exit = f32x4.pmin(f32x4.pmin(f32x4.pmax(lowX, highX), f32x4.pmax(lowY, highY)), ranges);
    v128.store(outDistances, enter);
    return i32x4.bitmask(f32x4.le(enter, exit));
  }
}

/**
 * A bit for each lane that `box` meets within `range`, on its way along the direction whose inverse is (perX, perY).
 * `outDistances` gets how far it goes to each.
 */
export function crossedLanes(
  outDistances: F32Array,
  node: BvhNode,
  box: Aabb32,
  perX: f32,
  perY: f32,
  range: f64,
): i32 {
  const sides = addressOf(sidesOf(node));
  const distances = addressOf(outDistances);
  const perXs = f32x4.splat(perX);
  const perYs = f32x4.splat(perY);
  const ranges = f32x4.splat(<f32>range);
  const low = Inlined.crossedHalf(distances, sides, box, perXs, perYs, ranges);
  const high = Inlined.crossedHalf(distances + 16, sides + 16, box, perXs, perYs, ranges);
  return (low | (high << 4)) & usedLanes(node);
}

function nearHalf(outDistances: i32, half: i32, box: Aabb32, range: f64): i32 {
  const gapX = f32x4.pmax(f32x4.sub(v128.load(half), maxXs(box)), f32x4.sub(minXs(box), v128.load(half, MAX_X)));
  const gapY = f32x4.pmax(f32x4.sub(v128.load(half, MIN_Y), maxYs(box)), f32x4.sub(minYs(box), v128.load(half, MAX_Y)));
  const x = f32x4.pmax(gapX, f32x4.splat(0));
  const y = f32x4.pmax(gapY, f32x4.splat(0));
  const length = f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)));
  // The squares may overflow, or lose their precision near 0. Then the greater gap must serve.
  const greater = f32x4.pmax(x, y);
  const isSound = v128.and(f32x4.gt(greater, f32x4.splat(1e-15)), f32x4.lt(greater, f32x4.splat(1e15)));
  const distance = f32x4.mul(v128.bitselect(length, greater, isSound), v128.load(SLAB_SHARES));
  v128.store(outDistances, distance);
  return i32x4.bitmask(f32x4.le(distance, f32x4.splat(<f32>range)));
}

/** A bit for each lane that is within `range` of `box`. `outDistances` gets no more than how far each is from it. */
export function nearLanes(outDistances: F32Array, node: BvhNode, box: Aabb32, range: f64): i32 {
  const sides = addressOf(sidesOf(node));
  const distances = addressOf(outDistances);
  const low = nearHalf(distances, sides, box, range);
  return (low | (nearHalf(distances + 16, sides + 16, box, range) << 4)) & usedLanes(node);
}
