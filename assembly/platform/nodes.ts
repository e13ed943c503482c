// Tests against the eight boxes of a tree node, four to a vector.

import { TreeNode, Walk } from "../layout";
import { F32_MARGIN } from "../math/precision";

/** A box that is large enough meets even an empty lane. */
function usedLanes(node: i32): i32 {
  return (1 << load<i32>(node, TreeNode.Count)) - 1;
}

function overlappingHalf(half: i32, box: i32): i32 {
  const inX = v128.and(
    f32x4.le(v128.load(half, TreeNode.MinX), v128.load32_splat(box, 8)),
    f32x4.ge(v128.load(half, TreeNode.MaxX), v128.load32_splat(box)),
  );
  const inY = v128.and(
    f32x4.le(v128.load(half, TreeNode.MinY), v128.load32_splat(box, 12)),
    f32x4.ge(v128.load(half, TreeNode.MaxY), v128.load32_splat(box, 4)),
  );
  return i32x4.bitmask(v128.and(inX, inY));
}

/** A bit for each lane whose box meets `box`. */
export function overlappingLanes(node: i32, box: i32): i32 {
  return (overlappingHalf(node, box) | (overlappingHalf(node + 16, box) << 4)) & usedLanes(node);
}

function leastOfEight(at: i32): f32 {
  const four = f32x4.pmin(v128.load(at), v128.load(at, 16));
  const two = f32x4.pmin(four, v128.shuffle<f32>(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2)), 0);
}

function greatestOfEight(at: i32): f32 {
  const four = f32x4.pmax(v128.load(at), v128.load(at, 16));
  const two = f32x4.pmax(four, v128.shuffle<f32>(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2)), 0);
}

function replace(at: i32, value: f32): i32 {
  const changed = load<f32>(at) !== value;
  store<f32>(at, value);
  return changed ? 1 : 0;
}

/** Writes the union of a node's boxes to `lane` (another node's address plus 4 per lane). True if it changed. */
export function storeNodeBounds(lane: i32, node: i32): bool {
  return (
    (replace(lane + TreeNode.MinX, leastOfEight(node + TreeNode.MinX)) |
      replace(lane + TreeNode.MinY, leastOfEight(node + TreeNode.MinY)) |
      replace(lane + TreeNode.MaxX, greatestOfEight(node + TreeNode.MaxX)) |
      replace(lane + TreeNode.MaxY, greatestOfEight(node + TreeNode.MaxY))) !==
    0
  );
}

/** Growth in half perimeter, with a little of the size itself so that the smaller box wins a tie. */
function growthOfHalf(half: i32, box: i32): v128 {
  const minX = v128.load(half, TreeNode.MinX);
  const minY = v128.load(half, TreeNode.MinY);
  const maxX = v128.load(half, TreeNode.MaxX);
  const maxY = v128.load(half, TreeNode.MaxY);
  const before = f32x4.add(f32x4.sub(maxX, minX), f32x4.sub(maxY, minY));
  const width = f32x4.sub(f32x4.pmax(maxX, v128.load32_splat(box, 8)), f32x4.pmin(minX, v128.load32_splat(box)));
  const height = f32x4.sub(f32x4.pmax(maxY, v128.load32_splat(box, 12)), f32x4.pmin(minY, v128.load32_splat(box, 4)));
  return f32x4.sub(f32x4.add(width, height), f32x4.mul(before, f32x4.splat(0.99)));
}

/** The lane that grows least by taking in `box`. An empty lane's negative size rules it out. */
export function leastGrownLane(node: i32, box: i32): i32 {
  const low = growthOfHalf(node, box);
  const high = growthOfHalf(node + 16, box);
  const four = f32x4.pmin(low, high);
  const two = f32x4.pmin(four, v128.shuffle<f32>(four, four, 2, 3, 0, 1));
  const least = f32x4.pmin(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2));
  return ctz<i32>(i32x4.bitmask(f32x4.eq(low, least)) | (i32x4.bitmask(f32x4.eq(high, least)) << 4));
}

/** A bit for each lane that the walk's box meets on its way to `limit`. Notes how far it goes to each. */
export function crossedLanes(node: i32, walk: i32, limit: f64): i32 {
  const limits = f32x4.splat(<f32>limit);
  const perX = v128.load32_splat(walk, Walk.PerX);
  const perY = v128.load32_splat(walk, Walk.PerY);
  let lanes = 0;
  for (let lane = 0; lane < TreeNode.Lanes; lane += 4) {
    const half = node + lane * 4;
    const lowX = f32x4.mul(f32x4.sub(v128.load(half, TreeNode.MinX), v128.load32_splat(walk, Walk.Box + 8)), perX);
    const highX = f32x4.mul(f32x4.sub(v128.load(half, TreeNode.MaxX), v128.load32_splat(walk, Walk.Box)), perX);
    const lowY = f32x4.mul(f32x4.sub(v128.load(half, TreeNode.MinY), v128.load32_splat(walk, Walk.Box + 12)), perY);
    const highY = f32x4.mul(f32x4.sub(v128.load(half, TreeNode.MaxY), v128.load32_splat(walk, Walk.Box + 4)), perY);
    const latest = f32x4.pmax(f32x4.pmax(f32x4.pmin(lowX, highX), f32x4.pmin(lowY, highY)), f32x4.splat(0));
    const enter = f32x4.mul(latest, f32x4.splat(<f32>(1 - 4 * F32_MARGIN)));
    const exit = f32x4.pmin(f32x4.pmin(f32x4.pmax(lowX, highX), f32x4.pmax(lowY, highY)), limits);
    v128.store(walk + lane * 4, enter, Walk.Distances);
    lanes |= i32x4.bitmask(f32x4.le(enter, exit)) << lane;
  }
  return lanes & usedLanes(node);
}
