// Inserts and removes single items, as in an R-tree. Each edit touches one path from leaf to root.
// `slots` has the slot of each item, or 0 for one that is not in the tree, and is kept up to date.

import { allocStructs, I32Array } from "../../core/arrays";
import { alloc, release } from "../../core/stack";
import { copy } from "../../core/structs";
import { adopt, moveLowestFirst } from "./build";
import {
  Aabb32,
  Bvh,
  BvhEntry,
  BvhNode,
  childrenOf,
  clearLane,
  clearNode,
  fitLabel,
  freeNode,
  Lanes,
  labelLane,
  newNode,
  nodeAt,
  nodeOfSlot,
  offsetOfNode,
  readLane,
  rootOf,
  setLane,
  setLaneBox,
  sidesOf,
} from "./bvh";
import { fitLane, leastGrownLane } from "./lanes";

/** The size that a tree may have after one `placeInBvh`: a new node at every height, and a new root. */
export function bytesAfterEdit(tree: Bvh): i32 {
  return tree.end + (rootOf(tree).height + 2) * Lanes.NodeBytes;
}

/** Inserts an item, or moves it to a new box. Only `relabelInBvh` changes the label of one that is in the tree. */
export function placeInBvh(tree: Bvh, slots: I32Array, entry: BvhEntry): void {
  const slot = slots[~entry.child];
  if (slot !== 0) {
    const leaf = nodeOfSlot(tree, slot);
    if (leafHolds(tree, leaf, entry)) {
      setLaneBox(leaf, slot & Lanes.Mask, entry);
      return;
    }
    removeFromBvh(tree, slots, ~entry.child);
  }
  let node = rootOf(tree);
  while (node.height > 0) node = nodeAt(tree, childrenOf(node)[leastGrownLane(node, entry)]);
  insert(tree, slots, node, entry);
  tree.itemCount++;
}

/** Gives the item in a slot a new label, as in `BvhEntry`. */
export function relabelInBvh(tree: Bvh, slot: i32, layers: i32, solidBit: i32): void {
  const leaf = nodeOfSlot(tree, slot);
  if (labelLane(leaf, slot & Lanes.Mask, layers, solidBit)) refitAncestors(tree, leaf);
}

export function removeFromBvh(tree: Bvh, slots: I32Array, item: i32): void {
  let slot = slots[item];
  let node = nodeOfSlot(tree, slot);
  assert(childrenOf(node)[slot & Lanes.Mask] === ~item, "an item is where its slot says");
  slots[item] = 0;
  tree.itemCount--;
  while (node.count === 1 && node !== rootOf(tree)) {
    slot = node.parent;
    freeNode(tree, node);
    node = nodeOfSlot(tree, slot);
  }
  removeLane(tree, slots, node, slot & Lanes.Mask);
  refitAncestors(tree, node);

  for (let root = rootOf(tree); root.height > 0 && root.count === 1; root = rootOf(tree)) {
    tree.root = childrenOf(root)[0];
    rootOf(tree).parent = 0;
    freeNode(tree, root);
  }
}

/** Removes a lane by moving the last one into its place. */
function removeLane(tree: Bvh, slots: I32Array, node: BvhNode, lane: i32): void {
  const last = node.count - 1;
  if (lane !== last) {
    const moved = alloc<BvhEntry>();
    readLane(moved, node, last);
    writeLane(tree, slots, node, lane, moved);
    release(moved);
  }
  clearLane(node, last);
  node.count = last;
}

/** Whether `box` lies within the bounds that the leaf's parent has for it. */
function leafHolds(tree: Bvh, leaf: BvhNode, box: Aabb32): bool {
  if (leaf.parent === 0) return true;
  const sides = sidesOf(nodeOfSlot(tree, leaf.parent));
  const lane = leaf.parent & Lanes.Mask;
  return (
    sides[Lanes.MinX + lane] <= box.minX &&
    sides[Lanes.MinY + lane] <= box.minY &&
    sides[Lanes.MaxX + lane] >= box.maxX &&
    sides[Lanes.MaxY + lane] >= box.maxY
  );
}

/** Fills a lane, and tells the child where it now sits. */
function writeLane(tree: Bvh, slots: I32Array, node: BvhNode, lane: i32, entry: BvhEntry): void {
  setLane(node, lane, entry);
  if (entry.child < 0) slots[~entry.child] = offsetOfNode(tree, node) + lane;
  else nodeAt(tree, entry.child).parent = offsetOfNode(tree, node) + lane;
}

function appendLane(tree: Bvh, slots: I32Array, node: BvhNode, entry: BvhEntry): void {
  writeLane(tree, slots, node, node.count, entry);
  node.count++;
}

function insert(tree: Bvh, slots: I32Array, node: BvhNode, entry: BvhEntry): void {
  if (node.count < Lanes.Count) {
    appendLane(tree, slots, node, entry);
    refitAncestors(tree, node);
    return;
  }
  const sibling = split(tree, slots, node, entry);
  if (node.parent === 0) {
    const root = newNode(tree, node.height + 1);
    adopt(tree, root, node);
    adopt(tree, root, sibling);
    tree.root = offsetOfNode(tree, root);
    return;
  }
  const parent = nodeOfSlot(tree, node.parent);
  const lane = node.parent & Lanes.Mask;
  const siblingEntry = alloc<BvhEntry>();
  // The node's own lane serves to work out the sibling's entry first.
  fitToChild(parent, lane, sibling);
  readLane(siblingEntry, parent, lane);
  siblingEntry.child = offsetOfNode(tree, sibling);
  fitToChild(parent, lane, node);
  insert(tree, slots, parent, siblingEntry);
  release(siblingEntry);
}

/** Shares a full node's children and one more with a new sibling, which it returns. */
function split(tree: Bvh, slots: I32Array, node: BvhNode, extra: BvhEntry): BvhNode {
  const kept = Lanes.Count >> 1;
  const entries = allocStructs<BvhEntry>(Lanes.Count + 1);
  for (let lane = 0; lane < Lanes.Count; lane++) readLane(entries[lane], node, lane);
  copy<BvhEntry>(entries[Lanes.Count], extra);
  moveLowestFirst(entries, Lanes.Count + 1, kept);
  const sibling = newNode(tree, node.height);
  clearNode(node);
  for (let i = 0; i <= Lanes.Count; i++) appendLane(tree, slots, i < kept ? node : sibling, entries[i]);
  release(entries);
  return sibling;
}

/** Renews both the box and the label of a lane. True if that changed either. */
export function fitToChild(parent: BvhNode, lane: i32, child: BvhNode): bool {
  const boxChanged = fitLane(parent, lane, child);
  return fitLabel(parent, lane, child) || boxChanged;
}

/** Follows a change of a node up the tree, as far as it shows. */
export function refitAncestors(tree: Bvh, changed: BvhNode): void {
  for (let node = changed; node.parent !== 0; node = nodeOfSlot(tree, node.parent)) {
    if (!fitToChild(nodeOfSlot(tree, node.parent), node.parent & Lanes.Mask, node)) return;
  }
}
