// Builds a packed BVH from the top, by halving at the median of the longer axis. Unlike a
// space-filling curve, this needs no overall bounds, so a far-off box costs the others nothing.

import { max, min } from "../../core/arithmetic";
import { StructArray, structsFrom } from "../../core/arrays";
import { swap } from "../../core/structs";
import { setVec2, Vec2 } from "../../geometry/primitives";
import { FAR, quotient, scatteredIndex } from "../../math/math";
import { Aabb32, Bvh, BvhEntry, BvhNode, childrenOf, fitLabel, Lanes, newNode, offsetOfNode, setLane } from "./bvh";
import { fitLane } from "./lanes";

/** Room for the head and nodes of a packed tree. */
export function bvhBytes(items: i32): i32 {
  return offsetof<Bvh>() + nodesFor(items, heightFor(items)) * Lanes.NodeBytes;
}

/** Builds over `count` entries of items, which it reorders. Their boxes are relative to `origin`. */
export function buildBvh(out: Bvh, entries: StructArray<BvhEntry>, count: i32, origin: Vec2): void {
  setVec2(out, origin.x, origin.y);
  out.end = offsetof<Bvh>();
  out.firstFree = 0;
  out.itemCount = count;
  out.root = offsetOfNode(out, buildNode(out, entries, count, heightFor(count)));
  assert(out.end === bvhBytes(count), "a packed tree fills its room");
}

/** Makes `child` the next child of `node`. */
export function adopt(tree: Bvh, node: BvhNode, child: BvhNode): void {
  const lane = node.count;
  assert(lane < Lanes.Count && node.height === child.height + 1, "a node can take the child");
  node.count = lane + 1;
  childrenOf(node)[lane] = offsetOfNode(tree, child);
  child.parent = offsetOfNode(tree, node) + lane;
  fitLane(node, lane, child);
  fitLabel(node, lane, child);
}

function heightFor(items: i32): i32 {
  let height = 0;
  while (items > Lanes.Count << (3 * height)) height++;
  return height;
}

function childrenFor(items: i32, height: i32): i32 {
  return ((items - 1) >> (3 * height)) + 1;
}

/** How many nodes a packed subtree has. Children share the items as evenly as they can, so they come in two sizes. */
function nodesFor(items: i32, height: i32): i32 {
  if (height === 0) return 1;
  const children = childrenFor(items, height);
  const each = quotient(items, children);
  const larger = items - each * children;
  return 1 + (children - larger) * nodesFor(each, height - 1) + larger * nodesFor(each + 1, height - 1);
}

function buildNode(tree: Bvh, entries: StructArray<BvhEntry>, count: i32, height: i32): BvhNode {
  const node = newNode(tree, height);
  if (height > 0) {
    buildChildren(tree, node, entries, count, childrenFor(count, height));
    return node;
  }
  for (let lane = 0; lane < count; lane++) setLane(node, lane, entries[lane]);
  node.count = count;
  return node;
}

function buildChildren(tree: Bvh, node: BvhNode, entries: StructArray<BvhEntry>, count: i32, children: i32): void {
  if (children === 1) {
    adopt(tree, node, buildNode(tree, entries, count, node.height - 1));
    return;
  }
  const firstChildren = children >> 1;
  const firstCount = i32((f64(count) * f64(firstChildren)) / f64(children));
  moveLowestFirst(entries, count, firstCount);
  buildChildren(tree, node, entries, firstCount, firstChildren);
  buildChildren(tree, node, structsFrom<BvhEntry>(entries, firstCount), count - firstCount, children - firstChildren);
}

/** Twice the centre of a box, on one axis. */
function doubledCenter(box: Aabb32, alongX: bool): f64 {
  return alongX ? f64(box.minX) + f64(box.maxX) : f64(box.minY) + f64(box.maxY);
}

/** Whether the entries' centres spread further along x than y. Many entries are judged from a sample. */
function spreadMoreAlongX(entries: StructArray<BvhEntry>, count: i32): bool {
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let i = 0; i < count; i += (count >> 5) + 1) {
    minX = min(minX, doubledCenter(entries[i], true));
    maxX = max(maxX, doubledCenter(entries[i], true));
    minY = min(minY, doubledCenter(entries[i], false));
    maxY = max(maxY, doubledCenter(entries[i], false));
  }
  return maxX - minX >= maxY - minY;
}

/** Moves the `firstCount` entries that lie lowest on the longer axis to the front (quickselect). */
export function moveLowestFirst(entries: StructArray<BvhEntry>, count: i32, firstCount: i32): void {
  const alongX = spreadMoreAlongX(entries, count);
  let low = 0;
  let high = count - 1;
  for (let round = 1; low < high; round++) {
    const pivot = doubledCenter(entries[low + scatteredIndex(round, high - low + 1)], alongX);
    let left = low;
    let right = high;
    while (left <= right) {
      while (doubledCenter(entries[left], alongX) < pivot) left++;
      while (doubledCenter(entries[right], alongX) > pivot) right--;
      if (left <= right) swap<BvhEntry>(entries[left++], entries[right--]);
    }
    if (firstCount <= right) high = right;
    else if (firstCount >= left) low = left;
    else return;
  }
}
