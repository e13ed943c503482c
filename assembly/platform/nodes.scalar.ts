// The scalar twin of nodes.ts.

import { TreeNode, Walk } from "../layout";
import { F32_MARGIN, FAR } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { f32At, i32At, setF32 } from "./memory";

export function overlappingLanes(node: i32, box: i32): i32 {
  const minX = f32At(box);
  const minY = f32At(box + 4);
  const maxX = f32At(box + 8);
  const maxY = f32At(box + 12);
  const count = i32At(node + TreeNode.Count);
  let lanes = 0;
  for (let lane = 0; lane < count; lane++) {
    const at = node + lane * 4;
    if (f32At(at + TreeNode.MinX) > maxX || f32At(at + TreeNode.MaxX) < minX) continue;
    if (f32At(at + TreeNode.MinY) <= maxY && f32At(at + TreeNode.MaxY) >= minY) lanes |= 1 << lane;
  }
  return lanes;
}

export function storeNodeBounds(lane: i32, node: i32): bool {
  let changed = false;
  const bytes = i32At(node + TreeNode.Count) * 4;
  for (let axis: i32 = TreeNode.MinX; axis <= TreeNode.MinY; axis += TreeNode.MinY) {
    let low = FAR;
    let high = -FAR;
    for (let at = node + axis; at < node + axis + bytes; at += 4) {
      low = lesser(low, f32At(at));
      high = greater(high, f32At(at + TreeNode.MaxX));
    }
    if (f32At(lane + axis) !== low || f32At(lane + axis + TreeNode.MaxX) !== high) changed = true;
    setF32(lane + axis, low);
    setF32(lane + axis + TreeNode.MaxX, high);
  }
  return changed;
}

export function leastGrownLane(node: i32, box: i32): i32 {
  let best = 0;
  let least = FAR;
  for (let lane = 0; lane < i32At(node + TreeNode.Count); lane++) {
    const minX = f32At(node + lane * 4 + TreeNode.MinX);
    const minY = f32At(node + lane * 4 + TreeNode.MinY);
    const maxX = f32At(node + lane * 4 + TreeNode.MaxX);
    const maxY = f32At(node + lane * 4 + TreeNode.MaxY);
    const width = greater(maxX, f32At(box + 8)) - lesser(minX, f32At(box));
    const height = greater(maxY, f32At(box + 12)) - lesser(minY, f32At(box + 4));
    const growth = width + height - 0.99 * (maxX - minX + maxY - minY);
    if (growth < least) {
      least = growth;
      best = lane;
    }
  }
  return best;
}

export function crossedLanes(node: i32, walk: i32, limit: f64): i32 {
  const perX = f32At(walk + Walk.PerX);
  const perY = f32At(walk + Walk.PerY);
  let lanes = 0;
  for (let lane = 0; lane < i32At(node + TreeNode.Count); lane++) {
    const at = node + lane * 4;
    const lowX = (f32At(at + TreeNode.MinX) - f32At(walk + Walk.Box + 8)) * perX;
    const highX = (f32At(at + TreeNode.MaxX) - f32At(walk + Walk.Box)) * perX;
    const lowY = (f32At(at + TreeNode.MinY) - f32At(walk + Walk.Box + 12)) * perY;
    const highY = (f32At(at + TreeNode.MaxY) - f32At(walk + Walk.Box + 4)) * perY;
    const enter = greater(greater(lesser(lowX, highX), lesser(lowY, highY)), 0) * (1 - 4 * F32_MARGIN);
    if (enter > limit || enter > greater(lowX, highX) || enter > greater(lowY, highY)) continue;
    setF32(walk + Walk.Distances + lane * 4, enter);
    lanes |= 1 << lane;
  }
  return lanes;
}
