// Tests against the eight boxes of a BVH node, four to a vector. A `half` is the address of four lanes' least x.

import { F32Array } from "../core/arrays";
import { addressOf } from "../core/simd";
import { SLAB_SHARE } from "../core/tolerances";
import { Aabb32, BvhNode, Lanes, sidesOf } from "./bvh";

const MIN_Y: i32 = Lanes.MinY * 4;
const MAX_X: i32 = Lanes.MaxX * 4;
const MAX_Y: i32 = Lanes.MaxY * 4;

/** A box that is large enough meets even an empty lane. */
function usedLanes(node: BvhNode): i32 {
  return (1 << node.count) - 1;
}

function overlappingHalf(half: i32, box: Aabb32): i32 {
  const inX = v128.and(
    f32x4.le(v128.load(half), f32x4.splat(box.maxX)),
    f32x4.ge(v128.load(half, MAX_X), f32x4.splat(box.minX)),
  );
  const inY = v128.and(
    f32x4.le(v128.load(half, MIN_Y), f32x4.splat(box.maxY)),
    f32x4.ge(v128.load(half, MAX_Y), f32x4.splat(box.minY)),
  );
  return i32x4.bitmask(v128.and(inX, inY));
}

/** A bit for each lane whose box meets `box`. */
export function overlappingLanes(node: BvhNode, box: Aabb32): i32 {
  const sides = addressOf(sidesOf(node));
  return (overlappingHalf(sides, box) | (overlappingHalf(sides + 16, box) << 4)) & usedLanes(node);
}

/** In every lane. */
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
  const width = f32x4.sub(f32x4.pmax(maxX, f32x4.splat(box.maxX)), f32x4.pmin(minX, f32x4.splat(box.minX)));
  const height = f32x4.sub(f32x4.pmax(maxY, f32x4.splat(box.maxY)), f32x4.pmin(minY, f32x4.splat(box.minY)));
  return f32x4.sub(f32x4.add(width, height), f32x4.mul(before, f32x4.splat(0.99)));
}

/** The lane that grows least by taking in `box`. An empty lane's negative size rules it out. */
export function leastGrownLane(node: BvhNode, box: Aabb32): i32 {
  const low = growthOfHalf(addressOf(sidesOf(node)), box);
  const high = growthOfHalf(addressOf(sidesOf(node)) + 16, box);
  const least = leastOf(f32x4.pmin(low, high));
  return ctz<i32>(i32x4.bitmask(f32x4.eq(low, least)) | (i32x4.bitmask(f32x4.eq(high, least)) << 4));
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
  const ranges = f32x4.splat(<f32>range);
  let lanes = 0;
  for (let lane = 0; lane < Lanes.Count; lane += 4) {
    const half = addressOf(sidesOf(node)) + lane * 4;
    const lowX = f32x4.mul(f32x4.sub(v128.load(half), f32x4.splat(box.maxX)), f32x4.splat(perX));
    const highX = f32x4.mul(f32x4.sub(v128.load(half, MAX_X), f32x4.splat(box.minX)), f32x4.splat(perX));
    const lowY = f32x4.mul(f32x4.sub(v128.load(half, MIN_Y), f32x4.splat(box.maxY)), f32x4.splat(perY));
    const highY = f32x4.mul(f32x4.sub(v128.load(half, MAX_Y), f32x4.splat(box.minY)), f32x4.splat(perY));
    const latest = f32x4.pmax(f32x4.pmax(f32x4.pmin(lowX, highX), f32x4.pmin(lowY, highY)), f32x4.splat(0));
    const enter = f32x4.mul(latest, f32x4.splat(<f32>SLAB_SHARE));
    const exit = f32x4.pmin(f32x4.pmin(f32x4.pmax(lowX, highX), f32x4.pmax(lowY, highY)), ranges);
    v128.store(addressOf(outDistances) + lane * 4, enter);
    lanes |= i32x4.bitmask(f32x4.le(enter, exit)) << lane;
  }
  return lanes & usedLanes(node);
}
