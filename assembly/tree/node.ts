// The nodes of a box tree. Leaves all lie at height 0. A slot is a node's address or offset plus a lane.

import { Entry, Tree, TreeNode } from "../layout";
import { FAR } from "../math/precision";
import { f32At, i32At, setF32, setI32 } from "../platform/memory";
import { storeNodeBounds } from "../platform/nodes";

export function childCount(node: i32): i32 {
  return i32At(node + TreeNode.Count);
}

export function heightOf(node: i32): i32 {
  return i32At(node + TreeNode.Height);
}

export function childAt(node: i32, lane: i32): i32 {
  return i32At(node + TreeNode.Child + lane * 4);
}

/** An empty lane holds a box turned inside out, which no union notices. */
export function clearLane(node: i32, lane: i32): void {
  const at = node + lane * 4;
  setF32(at + TreeNode.MinX, FAR);
  setF32(at + TreeNode.MinY, FAR);
  setF32(at + TreeNode.MaxX, -FAR);
  setF32(at + TreeNode.MaxY, -FAR);
}

export function clearNode(node: i32): void {
  for (let lane = 0; lane < TreeNode.Lanes; lane++) clearLane(node, lane);
  setI32(node + TreeNode.Count, 0);
}

export function setLaneBox(node: i32, lane: i32, box: i32): void {
  const at = node + lane * 4;
  setF32(at + TreeNode.MinX, f32At(box));
  setF32(at + TreeNode.MinY, f32At(box + 4));
  setF32(at + TreeNode.MaxX, f32At(box + 8));
  setF32(at + TreeNode.MaxY, f32At(box + 12));
}

/** Copies a lane's box and child to an `Entry`. */
export function readLane(entry: i32, node: i32, lane: i32): void {
  const at = node + lane * 4;
  setF32(entry, f32At(at + TreeNode.MinX));
  setF32(entry + 4, f32At(at + TreeNode.MinY));
  setF32(entry + 8, f32At(at + TreeNode.MaxX));
  setF32(entry + 12, f32At(at + TreeNode.MaxY));
  setI32(entry + Entry.Item, childAt(node, lane));
}

/** Takes an empty node from the tree's spare room, which the caller has checked. */
export function newNode(tree: i32, height: i32): i32 {
  let offset = i32At(tree + Tree.FreeNode);
  if (offset !== 0) {
    setI32(tree + Tree.FreeNode, i32At(tree + offset + TreeNode.Parent));
  } else {
    offset = i32At(tree + Tree.End);
    setI32(tree + Tree.End, offset + TreeNode.Size);
  }
  const node = tree + offset;
  clearNode(node);
  setI32(node + TreeNode.Parent, 0);
  setI32(node + TreeNode.Height, height);
  return node;
}

export function freeNode(tree: i32, node: i32): void {
  setI32(node + TreeNode.Count, 0);
  setI32(node + TreeNode.Parent, i32At(tree + Tree.FreeNode));
  setI32(tree + Tree.FreeNode, node - tree);
}

/** Makes the node `child` the next child of `node`. */
export function adopt(tree: i32, node: i32, child: i32): void {
  const lane = childCount(node);
  setI32(node + TreeNode.Count, lane + 1);
  setI32(node + TreeNode.Child + lane * 4, child - tree);
  setI32(child + TreeNode.Parent, node - tree + lane);
  storeNodeBounds(node + lane * 4, child);
}

export function rootOf(tree: i32): i32 {
  return tree + i32At(tree + Tree.Root);
}
