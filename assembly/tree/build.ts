// Builds a packed tree from the top, by halving at the median of the longer axis. Unlike a
// space-filling curve, this needs no overall bounds, so a far-off box costs the others nothing.

import { Entry, Tree, TreeNode } from "../layout";
import { FAR } from "../math/precision";
import { greater, lesser, quotient, scatteredIndex } from "../math/scalar";
import { f32At, i32At, setI32, toF64, toI32 } from "../platform/memory";
import { adopt, newNode, setLaneBox } from "./node";

/** Room for the head and nodes of a packed tree. */
export function treeBytes(items: i32): i32 {
  return Tree.Nodes + nodesFor(items, heightFor(items)) * TreeNode.Size;
}

/** Builds over `count` entries, which it reorders. The caller sets the origin. */
export function buildTree(tree: i32, entries: i32, count: i32): void {
  setI32(tree + Tree.End, Tree.Nodes);
  setI32(tree + Tree.FreeNode, 0);
  setI32(tree + Tree.Items, count);
  setI32(tree + Tree.Root, buildNode(tree, entries, count, heightFor(count)) - tree);
}

function heightFor(items: i32): i32 {
  let height = 0;
  while (items > TreeNode.Lanes << (3 * height)) height++;
  return height;
}

function childrenFor(items: i32, height: i32): i32 {
  return ((items - 1) >> (3 * height)) + 1;
}

/** Children share the items as evenly as they can, so they come in two sizes. */
function nodesFor(items: i32, height: i32): i32 {
  if (height === 0) return 1;
  const children = childrenFor(items, height);
  const each = quotient(items, children);
  const larger = items - each * children;
  return 1 + (children - larger) * nodesFor(each, height - 1) + larger * nodesFor(each + 1, height - 1);
}

function buildNode(tree: i32, entries: i32, count: i32, height: i32): i32 {
  const node = newNode(tree, height);
  if (height > 0) {
    buildChildren(tree, node, entries, count, childrenFor(count, height), height - 1);
    return node;
  }
  for (let lane = 0; lane < count; lane++) {
    setLaneBox(node, lane, entries + lane * Entry.Size);
    setI32(node + TreeNode.Child + lane * 4, ~i32At(entries + lane * Entry.Size + Entry.Item));
  }
  setI32(node + TreeNode.Count, count);
  return node;
}

function buildChildren(tree: i32, node: i32, entries: i32, count: i32, children: i32, height: i32): void {
  if (children === 1) {
    adopt(tree, node, buildNode(tree, entries, count, height));
    return;
  }
  const firstChildren = children >> 1;
  const firstCount = toI32((toF64(count) * toF64(firstChildren)) / toF64(children));
  partition(entries, count, firstCount);
  buildChildren(tree, node, entries, firstCount, firstChildren, height);
  buildChildren(tree, node, entries + firstCount * Entry.Size, count - firstCount, children - firstChildren, height);
}

/** Twice the centre of an entry's box; `axis` is 0 for x and 4 for y. */
function centreOf(entry: i32, axis: i32): f64 {
  return f32At(entry + axis) + f32At(entry + axis + 8);
}

/** Judged from a sample, where there are many entries. */
function longerAxis(entries: i32, count: i32): i32 {
  const step = ((count >> 5) + 1) * Entry.Size;
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let entry = entries; entry < entries + count * Entry.Size; entry += step) {
    minX = lesser(minX, centreOf(entry, 0));
    maxX = greater(maxX, centreOf(entry, 0));
    minY = lesser(minY, centreOf(entry, 4));
    maxY = greater(maxY, centreOf(entry, 4));
  }
  return maxX - minX >= maxY - minY ? 0 : 4;
}

/** Moves the `firstCount` entries that lie lowest on the longer axis to the front (quickselect). */
export function partition(entries: i32, count: i32, firstCount: i32): void {
  const axis = longerAxis(entries, count);
  let low = 0;
  let high = count - 1;
  for (let round = 1; low < high; round++) {
    const pivot = centreOf(entries + (low + scatteredIndex(round, high - low + 1)) * Entry.Size, axis);
    let left = low;
    let right = high;
    while (left <= right) {
      while (centreOf(entries + left * Entry.Size, axis) < pivot) left++;
      while (centreOf(entries + right * Entry.Size, axis) > pivot) right--;
      if (left <= right) swapEntries(entries + left++ * Entry.Size, entries + right-- * Entry.Size);
    }
    if (firstCount <= right) high = right;
    else if (firstCount >= left) low = left;
    else return;
  }
}

function swapEntries(a: i32, b: i32): void {
  for (let field = 0; field < Entry.Size; field += 4) {
    const held = i32At(a + field);
    setI32(a + field, i32At(b + field));
    setI32(b + field, held);
  }
}
