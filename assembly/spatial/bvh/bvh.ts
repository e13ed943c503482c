// A bounding volume hierarchy (BVH) with eight children to a node. Leaves all lie at height 0.
//
// Nodes follow the head, and are named by their offset from it. A slot is such an offset plus a lane.

import { F32Array, I32Array } from "../../core/arrays";
import { offsetIn, partAt } from "../../core/structs";
import { Vec2 } from "../../geometry/primitives";
import { FAR, scatteredIndex } from "../../math/math";
import { F32_MARGIN } from "../../math/tolerances";

const SIZE_SAMPLES: i32 = 8;

/** Its boxes are stored relative to its (x, y), so that f32 is enough far from (0, 0). */
@unmanaged
export class Bvh extends Vec2 {
  root: i32;
  /** The offset past the last node. */
  end: i32;
  /** The first of the nodes that were freed, or 0. The first child of each is the next. */
  firstFree: i32;
  itemCount: i32;
}

/** The sides of its children's boxes follow it, then the children, and then the layers that each child has. */
@unmanaged
export class BvhNode {
  count: i32;
  /** The slot that holds this node, or 0 for the root. */
  parent: i32;
  height: i32;
  /** A bit for each lane that holds a solid item. */
  solidLanes: i32;
}

/** A box that only filters, and so is in low precision and rounded outward. */
@unmanaged
export class Aabb32 {
  minX: f32;
  minY: f32;
  maxX: f32;
  maxY: f32;
}

/** One lane of a node. */
@unmanaged
export class BvhEntry extends Aabb32 {
  /** A node's offset, or `~item`. */
  child: i32;
  /** The union of its items' layers, and 1 if any of them is solid, or else 0. A walk can skip lanes by these. */
  layers: i32;
  solidBit: i32;
}

export const enum Lanes {
  Count = 8,
  /** The bits of a slot that hold its lane. */
  Mask = Lanes.Count - 1,
  // Where each side's column starts in `sidesOf`.
  MinX = 0,
  MinY = Lanes.Count,
  MaxX = 2 * Lanes.Count,
  MaxY = 3 * Lanes.Count,
  /** A node's size: its struct, four columns of sides, one of children and one of layers. */
  NodeBytes = 16 + 6 * 4 * Lanes.Count,
}

export function sidesOf(node: BvhNode): F32Array {
  return partAt<BvhNode, F32Array>(node, offsetof<BvhNode>());
}

export function childrenOf(node: BvhNode): I32Array {
  return partAt<BvhNode, I32Array>(node, offsetof<BvhNode>() + 4 * 4 * Lanes.Count);
}

/** By lane: the union of the layers below it, or 0 for an empty one. */
export function laneLayersOf(node: BvhNode): I32Array {
  return partAt<BvhNode, I32Array>(node, offsetof<BvhNode>() + 5 * 4 * Lanes.Count);
}

/** A bit for each lane in use. Tests are masked by it, since a box that is large enough meets even an empty lane. */
export function usedLanes(node: BvhNode): i32 {
  return (1 << node.count) - 1;
}

export function nodeAt(tree: Bvh, offset: i32): BvhNode {
  assert(offset > 0 && offset < tree.end, "a node lies within its tree");
  return partAt<Bvh, BvhNode>(tree, offset);
}

export function nodeOfSlot(tree: Bvh, slot: i32): BvhNode {
  return nodeAt(tree, slot & ~Lanes.Mask);
}

export function offsetOfNode(tree: Bvh, node: BvhNode): i32 {
  return offsetIn<Bvh, BvhNode>(tree, node);
}

export function rootOf(tree: Bvh): BvhNode {
  return nodeAt(tree, tree.root);
}

/** The mean of the width and the height of an item's box, from a sample. The tree must have items. */
export function meanItemSize(tree: Bvh): f64 {
  let sum: f64 = 0;
  let step = 0;
  for (let i = 0; i < SIZE_SAMPLES; i++) {
    let node = rootOf(tree);
    while (node.height > 0) node = nodeAt(tree, childrenOf(node)[scatteredIndex(step++, node.count)]);
    const sides = sidesOf(node);
    const lane = scatteredIndex(step++, node.count);
    sum += f64(sides[Lanes.MaxX + lane]) - f64(sides[Lanes.MinX + lane]);
    sum += f64(sides[Lanes.MaxY + lane]) - f64(sides[Lanes.MinY + lane]);
  }
  return sum / f64(2 * SIZE_SAMPLES);
}

/** `out` gets a box relative to a tree's origin. */
export function roundOutward(out: Aabb32, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  out.minX = f32(minX - Math.abs(minX) * F32_MARGIN);
  out.minY = f32(minY - Math.abs(minY) * F32_MARGIN);
  out.maxX = f32(maxX + Math.abs(maxX) * F32_MARGIN);
  out.maxY = f32(maxY + Math.abs(maxY) * F32_MARGIN);
}

export function setLaneBox(node: BvhNode, lane: i32, box: Aabb32): void {
  const sides = sidesOf(node);
  sides[Lanes.MinX + lane] = box.minX;
  sides[Lanes.MinY + lane] = box.minY;
  sides[Lanes.MaxX + lane] = box.maxX;
  sides[Lanes.MaxY + lane] = box.maxY;
}

/** Makes an entry that of an item which every walk takes. */
export function setPlainItem(out: BvhEntry, item: i32): void {
  out.child = ~item;
  out.layers = -1;
  out.solidBit = 1;
}

/** True if that changed the lane. */
export function labelLane(node: BvhNode, lane: i32, layers: i32, solidBit: i32): bool {
  const solidLanes = (node.solidLanes & ~(1 << lane)) | (solidBit << lane);
  const changed = laneLayersOf(node)[lane] !== layers || node.solidLanes !== solidLanes;
  laneLayersOf(node)[lane] = layers;
  node.solidLanes = solidLanes;
  return changed;
}

/** Labels a lane of `parent` with all that a child holds. True if that changed it. */
export function fitLabel(parent: BvhNode, lane: i32, child: BvhNode): bool {
  let layers = 0;
  for (let i = 0; i < Lanes.Count; i++) layers |= laneLayersOf(child)[i];
  return labelLane(parent, lane, layers, i32(child.solidLanes !== 0));
}

export function setLane(node: BvhNode, lane: i32, entry: BvhEntry): void {
  setLaneBox(node, lane, entry);
  childrenOf(node)[lane] = entry.child;
  labelLane(node, lane, entry.layers, entry.solidBit);
}

export function readLane(out: BvhEntry, node: BvhNode, lane: i32): void {
  const sides = sidesOf(node);
  out.minX = sides[Lanes.MinX + lane];
  out.minY = sides[Lanes.MinY + lane];
  out.maxX = sides[Lanes.MaxX + lane];
  out.maxY = sides[Lanes.MaxY + lane];
  out.child = childrenOf(node)[lane];
  out.layers = laneLayersOf(node)[lane];
  out.solidBit = (node.solidLanes >> lane) & 1;
}

/** An empty lane holds a box turned inside out, which no union notices. */
export function clearLane(node: BvhNode, lane: i32): void {
  const sides = sidesOf(node);
  sides[Lanes.MinX + lane] = f32(FAR);
  sides[Lanes.MinY + lane] = f32(FAR);
  sides[Lanes.MaxX + lane] = f32(-FAR);
  sides[Lanes.MaxY + lane] = f32(-FAR);
  laneLayersOf(node)[lane] = 0;
  node.solidLanes &= ~(1 << lane);
}

export function clearNode(node: BvhNode): void {
  for (let lane = 0; lane < Lanes.Count; lane++) clearLane(node, lane);
  node.count = 0;
  node.solidLanes = 0;
}

/** Takes an empty node from the tree's spare room, which the caller has reserved. */
export function newNode(tree: Bvh, height: i32): BvhNode {
  let offset = tree.firstFree;
  if (offset !== 0) {
    tree.firstFree = childrenOf(nodeAt(tree, offset))[0];
  } else {
    offset = tree.end;
    tree.end += Lanes.NodeBytes;
  }
  const node = nodeAt(tree, offset);
  clearNode(node);
  node.parent = 0;
  node.height = height;
  return node;
}

export function freeNode(tree: Bvh, node: BvhNode): void {
  node.count = 0;
  childrenOf(node)[0] = tree.firstFree;
  tree.firstFree = offsetOfNode(tree, node);
}
