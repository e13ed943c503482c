// The scalar twin of lanes.ts.

import { max, min } from "../../core/arithmetic";
import { F32Array } from "../../core/arrays";
import { FAR, lengthOf } from "../../math/math";
import { SLAB_SHARE } from "../../math/tolerances";
import { Aabb32, BvhNode, Lanes, laneLayersOf, sidesOf } from "./bvh";

export function overlappingLanes(node: BvhNode, box: Aabb32): i32 {
  const sides = sidesOf(node);
  const minX = f64(box.minX);
  const minY = f64(box.minY);
  const maxX = f64(box.maxX);
  const maxY = f64(box.maxY);
  let lanes = 0;
  for (let lane = 0, count = node.count; lane < count; lane++) {
    if (sides[Lanes.MinX + lane] > maxX || sides[Lanes.MaxX + lane] < minX) continue;
    if (sides[Lanes.MinY + lane] <= maxY && sides[Lanes.MaxY + lane] >= minY) lanes |= 1 << lane;
  }
  return lanes;
}

export function lanesInLayers(node: BvhNode, mask: i32): i32 {
  const layers = laneLayersOf(node);
  let lanes = 0;
  for (let lane = 0, count = node.count; lane < count; lane++) lanes |= i32((layers[lane] & mask) !== 0) << lane;
  return lanes;
}

export function fitLane(parent: BvhNode, lane: i32, child: BvhNode): bool {
  const to = sidesOf(parent);
  const from = sidesOf(child);
  let changed = false;
  for (let column: i32 = Lanes.MinX; column <= Lanes.MinY; column += Lanes.Count) {
    let low = FAR;
    let high = -FAR;
    for (let i = column; i < column + child.count; i++) {
      low = min(low, from[i]);
      high = max(high, from[i + Lanes.MaxX]);
    }
    if (to[column + lane] !== low || to[column + lane + Lanes.MaxX] !== high) changed = true;
    to[column + lane] = f32(low);
    to[column + lane + Lanes.MaxX] = f32(high);
  }
  return changed;
}

export function leastGrownLane(node: BvhNode, box: Aabb32): i32 {
  const sides = sidesOf(node);
  let best = 0;
  let least = FAR;
  for (let lane = 0; lane < node.count; lane++) {
    const minX = sides[Lanes.MinX + lane];
    const minY = sides[Lanes.MinY + lane];
    const maxX = sides[Lanes.MaxX + lane];
    const maxY = sides[Lanes.MaxY + lane];
    const width = max(maxX, box.maxX) - min(minX, box.minX);
    const height = max(maxY, box.maxY) - min(minY, box.minY);
    const growth = width + height - 0.99 * (maxX - minX + maxY - minY);
    if (growth < least) {
      least = growth;
      best = lane;
    }
  }
  return best;
}

export function crossedLanes(
  outDistances: F32Array,
  node: BvhNode,
  box: Aabb32,
  perX: f32,
  perY: f32,
  range: f64,
): i32 {
  const sides = sidesOf(node);
  let lanes = 0;
  for (let lane = 0, count = node.count; lane < count; lane++) {
    const lowX = (sides[Lanes.MinX + lane] - box.maxX) * perX;
    const highX = (sides[Lanes.MaxX + lane] - box.minX) * perX;
    const lowY = (sides[Lanes.MinY + lane] - box.maxY) * perY;
    const highY = (sides[Lanes.MaxY + lane] - box.minY) * perY;
    const enter = max(max(min(lowX, highX), min(lowY, highY)), 0) * SLAB_SHARE;
    if (enter > range || enter > max(lowX, highX) || enter > max(lowY, highY)) continue;
    outDistances[lane] = f32(enter);
    lanes |= 1 << lane;
  }
  return lanes;
}

export function nearLanes(outDistances: F32Array, node: BvhNode, box: Aabb32, range: f64): i32 {
  const sides = sidesOf(node);
  let lanes = 0;
  for (let lane = 0, count = node.count; lane < count; lane++) {
    const gapX = max(sides[Lanes.MinX + lane] - box.maxX, box.minX - sides[Lanes.MaxX + lane]);
    const gapY = max(sides[Lanes.MinY + lane] - box.maxY, box.minY - sides[Lanes.MaxY + lane]);
    const distance = lengthOf(max(gapX, 0), max(gapY, 0)) * SLAB_SHARE;
    outDistances[lane] = f32(distance);
    lanes |= i32(distance <= range) << lane;
  }
  return lanes;
}
