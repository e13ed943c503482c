// The scalar twin of nodes.ts.

import { TreeNode } from "../layout";
import { FAR } from "../math/precision";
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
