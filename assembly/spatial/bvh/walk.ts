// Searches a BVH one item at a time, so that callers are plain loops and searches can nest.

import { lowestBit, min } from "../../core/arithmetic";
import { F32Array, StructArray } from "../../core/arrays";
import { allocRecord } from "../../core/stack";
import { partAt } from "../../core/structs";
import { clamp, FAR } from "../../math/math";
import { QueryVolume, VolumeKind } from "../query-volume";
import { Aabb32, Bvh, BvhNode, childrenOf, nodeAt, roundOutward, usedLanes } from "./bvh";
import { crossedLanes, lanesInLayers, nearLanes, overlappingLanes } from "./lanes";

/**
 * Its box is the volume's, relative to the tree's origin. The distances to a node's lanes follow it, then its
 * stack.
 */
@unmanaged
export class BvhWalk extends Aabb32 {
  /** World units to one of the tree's. */
  scale: f64;
  /** For a cast: 1 over each part of its direction. */
  perX: f32;
  perY: f32;
  tree: Bvh;
  kind: VolumeKind;
  pendingCount: i32;
  /** If it is restricted, it passes over the lanes with no layer in `mask`, and maybe over those with no solid. */
  mask: i32;
  isRestricted: bool;
  takesSolidsOnly: bool;
}

/** A child that is still to be visited. */
@unmanaged
class Pending {
  child: i32;
  distance: f32;
}

const enum WalkLayout {
  Distances = 64,
  Stack = WalkLayout.Distances + 32,
  /** Seven siblings wait at each height, and no tree comes near 36 heights. */
  MostPending = 256,
}

function distancesOf(walk: BvhWalk): F32Array {
  return partAt<BvhWalk, F32Array>(walk, WalkLayout.Distances);
}

function pendingOf(walk: BvhWalk): StructArray<Pending> {
  return partAt<BvhWalk, StructArray<Pending>>(walk, WalkLayout.Stack);
}

export function allocBvhWalk(): BvhWalk {
  assert(i32(offsetof<BvhWalk>()) <= WalkLayout.Distances, "a walk's arrays follow its fields");
  return allocRecord<BvhWalk>(WalkLayout.Stack + WalkLayout.MostPending * offsetof<Pending>());
}

/** Starts on the items whose boxes a volume meets. The volume is in the tree's units, each `scale` of the world's. */
export function beginBvhWalk(walk: BvhWalk, tree: Bvh, volume: QueryVolume, scale: f64): void {
  roundOutward(walk, volume.minX - tree.x, volume.minY - tree.y, volume.maxX - tree.x, volume.maxY - tree.y);
  if (volume.kind === VolumeKind.Cast) {
    walk.perX = f32(clamp(1 / volume.dirX, -FAR, FAR));
    walk.perY = f32(clamp(1 / volume.dirY, -FAR, FAR));
  }
  walk.scale = scale;
  walk.kind = volume.kind;
  walk.tree = tree;
  pendingOf(walk)[0].child = tree.root;
  pendingOf(walk)[0].distance = 0;
  walk.pendingCount = 1;
  walk.isRestricted = false;
}

/** Lets a walk that has just begun pass over the items that have no layer in `mask`, and maybe those not solid. */
export function restrictBvhWalk(walk: BvhWalk, mask: i32, solidsOnly: bool): void {
  walk.mask = mask;
  walk.takesSolidsOnly = solidsOnly;
  walk.isRestricted = mask !== -1 || solidsOnly;
}

/** A bit for each lane that a restricted walk may enter. */
function allowedLanes(walk: BvhWalk, node: BvhNode): i32 {
  const lanes = walk.takesSolidsOnly ? node.solidLanes : usedLanes(node);
  return walk.mask === -1 ? lanes : lanes & lanesInLayers(node, walk.mask);
}

/** The next item, or -1. `range` is in world units. */
export function nextItem(walk: BvhWalk, range: f64): i32 {
  return walk.kind === VolumeKind.Overlap ? nextOverlapping(walk) : nextNearest(walk, range);
}

/** `nextItem` for a walk that is known to be of `VolumeKind.Overlap`. It is small enough to inline. */
export function nextOverlapping(walk: BvhWalk): i32 {
  const pending = pendingOf(walk);
  let count = walk.pendingCount;
  while (count > 0) {
    const child = pending[--count].child;
    if (child < 0) {
      walk.pendingCount = count;
      return ~child;
    }
    const node = nodeAt(walk.tree, child);
    let lanes = overlappingLanes(node, walk);
    if (walk.isRestricted) lanes &= allowedLanes(walk, node);
    for (; lanes !== 0; lanes &= lanes - 1) pending[count++].child = childrenOf(node)[lowestBit(lanes)];
    assert(count <= WalkLayout.MostPending, "a walk's stack has room");
  }
  walk.pendingCount = 0;
  return -1;
}

function nextNearest(walk: BvhWalk, worldRange: f64): i32 {
  const range = min(walk.scale === 1 ? worldRange : worldRange / walk.scale, FAR);
  const pending = pendingOf(walk);
  const distances = distancesOf(walk);
  let count = walk.pendingCount;
  while (count > 0) {
    const next = pending[--count];
    if (f64(next.distance) > range) continue;
    if (next.child < 0) {
      walk.pendingCount = count;
      return ~next.child;
    }
    const node = nodeAt(walk.tree, next.child);
    let lanes =
      walk.kind === VolumeKind.Cast
        ? crossedLanes(distances, node, walk, walk.perX, walk.perY, range)
        : nearLanes(distances, node, walk, range);
    if (walk.isRestricted) lanes &= allowedLanes(walk, node);
    count = addNearestLast(pending, count, node, lanes, distances);
    assert(count <= WalkLayout.MostPending, "a walk's stack has room");
  }
  walk.pendingCount = 0;
  return -1;
}

/** Appends the children in some lanes to `before` pending ones, the nearest last, and returns the new count. */
function addNearestLast(
  pending: StructArray<Pending>,
  before: i32,
  node: BvhNode,
  allLanes: i32,
  distances: F32Array,
): i32 {
  let count = before;
  for (let lanes = allLanes; lanes !== 0; lanes &= lanes - 1) {
    const lane = lowestBit(lanes);
    const distance = distances[lane];
    let place = count++;
    for (; place > before && pending[place - 1].distance < distance; place--) {
      pending[place].child = pending[place - 1].child;
      pending[place].distance = pending[place - 1].distance;
    }
    pending[place].child = childrenOf(node)[lane];
    pending[place].distance = distance;
  }
  return count;
}
