// Renews the boxes of a BVH of bodies, and keeps its shape.

import { allocF64s, allocPointers, F64Array, PointerArray } from "../core/arrays";
import { isInTask } from "../core/regions";
import { alloc, release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { maxInt, minInt, quotient } from "../math/math";
import { forEachRange } from "../parallel/threads";
import {
  Aabb32,
  Bvh,
  BvhNode,
  childrenOf,
  Lanes,
  nodeAt,
  offsetOfNode,
  rootOf,
  setLaneBox,
  sidesOf,
} from "../spatial/bvh/bvh";
import { fitLane } from "../spatial/bvh/lanes";
import { GridBox } from "../spatial/hash/hash";
import { boundBody } from "./body-bounds";
import { treeSlots } from "./body-index";

/** The parallel loop is over the subtrees this far below the root, of which there are up to 512. */
const SUBTREE_DEPTH: i32 = 3;
const MOST_SUBTREES: i32 = 512;
const GRAIN: i32 = 1024;

@unmanaged
class Subtrees {
  tree: Bvh;
  roots: PointerArray<BvhNode>;
  costs: F64Array;
  count: i32;
}

export function setBodyBox(out: Aabb32, id: i32, origin: Vec2): void {
  const box = alloc<GridBox>();
  boundBody(box, id, origin);
  out.minX = box.minX;
  out.minY = box.minY;
  out.maxX = -box.negatedMaxX;
  out.maxY = -box.negatedMaxY;
  release(box);
}

/**
 * Renews every box and slot. Returns the size of the leaves, summed as square roots so that one huge leaf can't hide
 * the state of the rest.
 */
export function refitTree(tree: Bvh): f64 {
  const root = rootOf(tree);
  const height = minInt(maxInt(root.height - SUBTREE_DEPTH, 1), root.height);
  const subtrees = alloc<Subtrees>();
  subtrees.tree = tree;
  subtrees.roots = allocPointers<BvhNode>(MOST_SUBTREES);
  subtrees.costs = allocF64s(MOST_SUBTREES);
  subtrees.count = 0;
  listSubtrees(subtrees, root, height);
  forEachRange<Subtrees>(
    subtrees,
    subtrees.count,
    quotient(GRAIN * subtrees.count, tree.itemCount + 1) + 1,
    refitSubtrees,
  );
  let cost = refitNode(tree, root, height);
  for (let i = 0; i < subtrees.count; i++) cost += subtrees.costs[i];
  release(subtrees);
  return cost;
}

function listSubtrees(out: Subtrees, node: BvhNode, height: i32): void {
  if (node.height === height) {
    out.roots[out.count] = node;
    out.count++;
    return;
  }
  for (let lane = 0; lane < node.count; lane++) listSubtrees(out, nodeAt(out.tree, childrenOf(node)[lane]), height);
}

function refitSubtrees(subtrees: Subtrees, first: i32, end: i32): void {
  for (let i = first; i < end; i++) subtrees.costs[i] = refitNode(subtrees.tree, subtrees.roots[i], -1);
}

/**
 * Refits a subtree, down to the nodes at `doneHeight`, which are done already. Returns its cost, as `refitTree` does.
 */
function refitNode(tree: Bvh, node: BvhNode, doneHeight: i32): f64 {
  if (node.height === doneHeight) return 0;
  if (node.height === 0) {
    refitLeaf(tree, node);
    return 0;
  }
  const sides = sidesOf(node);
  let cost: f64 = 0;
  for (let lane = 0; lane < node.count; lane++) {
    const child = nodeAt(tree, childrenOf(node)[lane]);
    cost += refitNode(tree, child, doneHeight);
    fitLane(node, lane, child);
    if (child.height > 0) continue;
    const width = f64(sides[Lanes.MaxX + lane]) - sides[Lanes.MinX + lane];
    cost += Math.sqrt(width + sides[Lanes.MaxY + lane] - sides[Lanes.MinY + lane]);
  }
  return cost;
}

function refitLeaf(tree: Bvh, leaf: BvhNode): void {
  const box = alloc<Aabb32>();
  for (let lane = 0; lane < leaf.count; lane++) {
    const id = ~childrenOf(leaf)[lane];
    setBodyBox(box, id, tree);
    setLaneBox(leaf, lane, box);
    // Slots seldom change, and threads would contend for their cache lines if they wrote them anyway.
    if (!isInTask() || treeSlots()[id] !== offsetOfNode(tree, leaf) + lane)
      treeSlots()[id] = offsetOfNode(tree, leaf) + lane;
  }
  release(box);
}
