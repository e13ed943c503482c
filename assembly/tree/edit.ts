// Inserts and removes single bodies, as in an R-tree. Each edit touches one path from leaf to root.

import { Entry, Scratch, Tree, TreeNode } from "../layout";
import { f32At, i32At, setI32 } from "../platform/memory";
import { leastGrownLane, storeNodeBounds } from "../platform/nodes";
import { slotAt } from "../store/columns";
import { addTo } from "../store/regions";
import { partition } from "./build";
import {
  adopt,
  childAt,
  childCount,
  clearLane,
  clearNode,
  freeNode,
  heightOf,
  newNode,
  readLane,
  rootOf,
  setLaneBox,
} from "./node";

const LANE_BITS: i32 = TreeNode.Lanes - 1;
/** The last of `Scratch.SpareNode`'s nine entries: the one being placed. */
const NEWCOMER: i32 = Scratch.SpareNode + TreeNode.Lanes * Entry.Size;

/** Inserts or moves a body. The tree has room for a new node at every height, and a new root. */
export function placeInTree(tree: i32, id: i32, box: i32): void {
  const slot = i32At(slotAt(id));
  if (slot !== 0) {
    const leaf = tree + (slot & ~LANE_BITS);
    if (leafHolds(tree, leaf, box)) {
      setLaneBox(leaf, slot & LANE_BITS, box);
      return;
    }
    removeFromTree(tree, id);
  }
  let node = rootOf(tree);
  while (heightOf(node) > 0) node = tree + childAt(node, leastGrownLane(node, box));
  for (let field = 0; field < 16; field += 4) setI32(NEWCOMER + field, i32At(box + field));
  setI32(NEWCOMER + Entry.Item, ~id);
  insertNewcomer(tree, node);
  addTo(tree + Tree.Items, 1);
}

export function removeFromTree(tree: i32, id: i32): void {
  let slot = i32At(slotAt(id));
  setI32(slotAt(id), 0);
  addTo(tree + Tree.Items, -1);
  let node = tree + (slot & ~LANE_BITS);
  while (childCount(node) === 1 && node !== rootOf(tree)) {
    slot = i32At(node + TreeNode.Parent);
    freeNode(tree, node);
    node = tree + (slot & ~LANE_BITS);
  }
  const last = childCount(node) - 1;
  if ((slot & LANE_BITS) !== last) {
    readLane(NEWCOMER, node, last);
    writeLane(tree, node, slot & LANE_BITS, NEWCOMER);
  }
  clearLane(node, last);
  setI32(node + TreeNode.Count, last);
  refitAncestors(tree, node);

  for (let root = rootOf(tree); heightOf(root) > 0 && childCount(root) === 1; root = rootOf(tree)) {
    setI32(tree + Tree.Root, childAt(root, 0));
    setI32(rootOf(tree) + TreeNode.Parent, 0);
    freeNode(tree, root);
  }
}

/** Whether `box` lies within the bounds that the leaf's parent has for it. */
function leafHolds(tree: i32, leaf: i32, box: i32): bool {
  const parent = i32At(leaf + TreeNode.Parent);
  if (parent === 0) return true;
  const lane = laneAddress(tree, parent);
  return (
    f32At(lane + TreeNode.MinX) <= f32At(box) &&
    f32At(lane + TreeNode.MinY) <= f32At(box + 4) &&
    f32At(lane + TreeNode.MaxX) >= f32At(box + 8) &&
    f32At(lane + TreeNode.MaxY) >= f32At(box + 12)
  );
}

function laneAddress(tree: i32, slot: i32): i32 {
  return tree + (slot & ~LANE_BITS) + (slot & LANE_BITS) * 4;
}

/** Fills a lane from an `Entry`, and tells the child where it now sits. */
function writeLane(tree: i32, node: i32, lane: i32, entry: i32): void {
  const child = i32At(entry + Entry.Item);
  setLaneBox(node, lane, entry);
  setI32(node + TreeNode.Child + lane * 4, child);
  setI32(child < 0 ? slotAt(~child) : tree + child + TreeNode.Parent, node - tree + lane);
}

function append(tree: i32, node: i32, entry: i32): void {
  writeLane(tree, node, childCount(node), entry);
  addTo(node + TreeNode.Count, 1);
}

function insertNewcomer(tree: i32, target: i32): void {
  if (childCount(target) < TreeNode.Lanes) {
    append(tree, target, NEWCOMER);
    refitAncestors(tree, target);
    return;
  }
  const sibling = split(tree, target);
  const parent = i32At(target + TreeNode.Parent);
  if (parent === 0) {
    const root = newNode(tree, heightOf(target) + 1);
    adopt(tree, root, target);
    adopt(tree, root, sibling);
    setI32(tree + Tree.Root, root - tree);
    return;
  }
  storeNodeBounds(laneAddress(tree, parent), target);
  storeNodeBounds(Scratch.SpareLanes, sibling);
  readLane(NEWCOMER, Scratch.SpareLanes, 0);
  setI32(NEWCOMER + Entry.Item, sibling - tree);
  insertNewcomer(tree, tree + (parent & ~LANE_BITS));
}

/** Shares a full node's children and the newcomer with a new sibling, which it returns. */
function split(tree: i32, node: i32): i32 {
  const kept = TreeNode.Lanes >> 1;
  for (let lane = 0; lane < TreeNode.Lanes; lane++) readLane(Scratch.SpareNode + lane * Entry.Size, node, lane);
  partition(Scratch.SpareNode, TreeNode.Lanes + 1, kept);
  const sibling = newNode(tree, heightOf(node));
  clearNode(node);
  for (let i = 0; i <= TreeNode.Lanes; i++) append(tree, i < kept ? node : sibling, Scratch.SpareNode + i * Entry.Size);
  return sibling;
}

function refitAncestors(tree: i32, changed: i32): void {
  let node = changed;
  for (let slot = i32At(node + TreeNode.Parent); slot !== 0; slot = i32At(node + TreeNode.Parent)) {
    if (!storeNodeBounds(laneAddress(tree, slot), node)) return;
    node = tree + (slot & ~LANE_BITS);
  }
}
