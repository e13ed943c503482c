// Two BVHs index the bodies: one the static ones, and one the rest. A move is only noted here, and
// update-index.ts acts on it when something is about to search.

import { I32Array } from "../core/arrays";
import { Address, Region } from "../core/memory-map";
import { regionAs, regionBytes } from "../core/regions";
import { structAt } from "../core/structs";
import { Bvh } from "../spatial/bvh/bvh";
import { relabelInBvh, removeFromBvh } from "../spatial/bvh/edit";
import { markPageChanged } from "./changed-pages";
import { Flag, flagsOf, hasFlag, layersOf, setFlags } from "./columns";
import { noteWallEdit, wallCountOf } from "./wall-edits";

export const enum IndexState {
  /** The tree must be built before use. Edits are not tracked. */
  Absent,
  /** The tree is right, but for the listed edits. */
  Current,
  /** Any body may have moved. */
  Moved,
}

@unmanaged
export class BodyIndex {
  /** The summed size of the leaves per item, when the tree was last built. */
  builtCost: f64;
  treeRegion: Region;
  /** Lists the ids of the bodies that were edited. */
  editRegion: Region;
  editCount: i32;
  state: IndexState;
}

export function staticIndex(): BodyIndex {
  return structAt<BodyIndex>(Address.StaticIndex);
}

export function dynamicIndex(): BodyIndex {
  return structAt<BodyIndex>(Address.DynamicIndex);
}

export function indexOfBody(id: i32): BodyIndex {
  return hasFlag(id, Flag.Static) ? staticIndex() : dynamicIndex();
}

export function treeOf(index: BodyIndex): Bvh {
  assert(index.state !== IndexState.Absent, "an index has a tree");
  return regionAs<Bvh>(index.treeRegion);
}

/** By id: where each body sits in its tree. */
export function treeSlots(): I32Array {
  return regionAs<I32Array>(Region.TreeSlots);
}

/** Names the regions of both indexes, in a memory whose fixed part is zeroed. */
export function openIndexes(): void {
  staticIndex().treeRegion = Region.StaticTree;
  staticIndex().editRegion = Region.StaticEdits;
  dynamicIndex().treeRegion = Region.DynamicTree;
  dynamicIndex().editRegion = Region.DynamicEdits;
}

export function addToIndex(id: i32): void {
  treeSlots()[id] = 0;
  noteEdit(id);
}

export function dropFromIndex(id: i32): void {
  if (hasFlag(id, Flag.Disabled)) return;
  const index = indexOfBody(id);
  if (index === staticIndex()) noteWallEdit(id, 1);
  if (index.state !== IndexState.Absent && treeSlots()[id] !== 0) removeFromBvh(treeOf(index), treeSlots(), id);
}

/** 1 if a body is solid, as `BvhEntry` has it. One without a layer is not, since no search finds it. */
export function solidBitOf(id: i32): i32 {
  return i32(!hasFlag(id, Flag.Sensor) && layersOf(id).layer !== 0);
}

/** Follows a change of a body's layer or of its being a sensor. This can't wait, since a refit renews only boxes. */
export function relabelInIndex(id: i32): void {
  const index = indexOfBody(id);
  if (index.state === IndexState.Absent || treeSlots()[id] === 0) return;
  relabelInBvh(treeOf(index), treeSlots()[id], layersOf(id).layer, solidBitOf(id));
}

/** Records that a body has moved or changed shape. */
export function noteEdit(id: i32): void {
  if (hasFlag(id, Flag.Static | Flag.Disabled)) {
    markPageChanged(id);
    if (hasFlag(id, Flag.Disabled)) return;
    noteWallEdit(id, wallCountOf(id));
  }
  const index = indexOfBody(id);
  if (index.state === IndexState.Absent || hasFlag(id, Flag.Edited)) return;
  // The refit that is due renews every body in the tree.
  if (index.state === IndexState.Moved && treeSlots()[id] !== 0) return;
  if (index.editCount * 4 < regionBytes(index.editRegion)) {
    regionAs<I32Array>(index.editRegion)[index.editCount] = id;
    index.editCount++;
    setFlags(id, flagsOf(id) | Flag.Edited);
  } else {
    // So much has changed since the last search that one pass over everything is cheaper.
    index.state = treeSlots()[id] !== 0 ? IndexState.Moved : IndexState.Absent;
  }
}

export function noteAllDynamicMoved(): void {
  if (dynamicIndex().state === IndexState.Current) dynamicIndex().state = IndexState.Moved;
}
