// Keeps two trees in step with the bodies: one of the static bodies and one of the rest.
// A tree is brought up to date only when something is about to search it.

import { Entry, Flag, Head, Region, Scratch, Tree, TreeNode, TreeState } from "../layout";
import { greaterInt, lesserInt, scatteredIndex } from "../math/scalar";
import { median } from "../math/sort";
import { f32At, f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { storeNodeBounds } from "../platform/nodes";
import { storeBodyBox } from "../store/boxes";
import { flagsOf, isStatic, setFlags, slotAt, spotAt } from "../store/columns";
import { regionAt, regionSize, reserve, reserveItems } from "../store/regions";
import { buildTree, treeBytes } from "./build";
import { placeInTree, removeFromTree } from "./edit";
import { childAt, childCount, heightOf, rootOf, setLaneBox } from "./node";

/** A refitted tree is rebuilt once its cost has grown by this factor. */
const WORN: f64 = 1.3;
const ORIGIN_SAMPLES: i32 = 7;

/** `Region.StaticTree` or `Region.MoverTree`. The region after each lists its pending edits. */
function treeRegionOf(id: i32): i32 {
  return isStatic(id) ? Region.StaticTree : Region.MoverTree;
}

/** Records that a body has appeared, moved or changed shape. */
export function noteEdit(id: i32): void {
  const region = treeRegionOf(id);
  const tree = regionAt(region);
  if (i32At(tree + Tree.State) === TreeState.Absent || (flagsOf(id) & Flag.Edited) !== 0) return;
  const edits = i32At(tree + Tree.Edits);
  if (edits * 4 < regionSize(region + 1)) {
    setI32(regionAt(region + 1) + edits * 4, id);
    setI32(tree + Tree.Edits, edits + 1);
    setFlags(id, flagsOf(id) | Flag.Edited);
  } else {
    // So much has changed since the last search that one pass over everything is cheaper.
    setI32(tree + Tree.State, i32At(slotAt(id)) !== 0 ? TreeState.Moved : TreeState.Absent);
  }
}

export function noteMoversMoved(): void {
  const state = regionAt(Region.MoverTree) + Tree.State;
  if (i32At(state) === TreeState.Current) setI32(state, TreeState.Moved);
}

export function dropFromIndex(id: i32): void {
  const tree = regionAt(treeRegionOf(id));
  if (i32At(tree + Tree.State) !== TreeState.Absent && i32At(slotAt(id)) !== 0) removeFromTree(tree, id);
}

/** Brings a tree up to date, except perhaps for the body `ignored`. False if it must grow first. */
export function syncTree(region: i32, ignored: i32): bool {
  const tree = regionAt(region);
  if (i32At(tree + Tree.State) === TreeState.Moved) {
    const worn = refit(tree, rootOf(tree)) > WORN * f64At(tree + Tree.BuiltCost) * toF64(i32At(tree + Tree.Items));
    setI32(tree + Tree.State, worn ? TreeState.Absent : TreeState.Current);
  }
  if (i32At(tree + Tree.State) === TreeState.Absent) return rebuild(region);

  for (let edits = i32At(tree + Tree.Edits); edits > 0; edits--) {
    const id = i32At(regionAt(region + 1) + (edits - 1) * 4);
    // A body that moves again and again need not be filed in between.
    if (edits === 1 && id === ignored) break;
    // A listed body may since have been removed, or have gone over to the other tree.
    if ((flagsOf(id) & Flag.Edited) !== 0 && treeRegionOf(id) === region) {
      const newNodes = heightOf(rootOf(tree)) + 2;
      if (!reserve(region, toF64(i32At(tree + Tree.End) + newNodes * TreeNode.Size))) return false;
      if (i32At(tree + Tree.Items) === 0) setOrigin(tree, centreOf(id, 0), centreOf(id, 1));
      storeBodyBox(Scratch.Box, id, tree + Tree.OriginX);
      placeInTree(tree, id, Scratch.Box);
      setFlags(id, flagsOf(id) & ~Flag.Edited);
    }
    setI32(tree + Tree.Edits, edits - 1);
  }
  return true;
}

/** The middle of a body's bounds on axis 0 or 1. */
function centreOf(id: i32, axis: i32): f64 {
  storeBodyBox(Scratch.Box, id, spotAt(id));
  return f64At(spotAt(id) + axis * 8) + 0.5 * (f32At(Scratch.Box + axis * 4) + f32At(Scratch.Box + axis * 4 + 8));
}

function setOrigin(tree: i32, x: f64, y: f64): void {
  setF64(tree + Tree.OriginX, x);
  setF64(tree + Tree.OriginY, y);
}

/** A coordinate in the midst of the bodies whose ids lie `stride` bytes apart, whatever a few outliers do. */
export function typicalCentre(ids: i32, count: i32, stride: i32, axis: i32): f64 {
  const samples = lesserInt(count, ORIGIN_SAMPLES);
  for (let i = 0; i < samples; i++) {
    setF64(Scratch.Samples + i * 8, centreOf(i32At(ids + scatteredIndex(i, count) * stride), axis));
  }
  return samples > 0 ? median(Scratch.Samples, samples) : 0;
}

function rebuild(region: i32): bool {
  const wanted = region === Region.StaticTree ? Flag.Alive | Flag.Static : Flag.Alive;
  const count = i32At(region === Region.StaticTree ? Head.StaticCount : Head.MoverCount);
  if (!reserveItems(Region.Work, count, Entry.Size) || !reserve(region, toF64(treeBytes(count)))) return false;
  if (!reserveItems(region + 1, 64 + (count >> 2), 4)) return false;

  const tree = regionAt(region);
  const entries = regionAt(Region.Work);
  let end = entries;
  for (let id = 0; id < i32At(Head.IdEnd); id++) {
    if ((flagsOf(id) & (Flag.Alive | Flag.Static)) !== wanted) continue;
    setFlags(id, flagsOf(id) & ~Flag.Edited);
    setI32(end + Entry.Item, id);
    end += Entry.Size;
  }
  const ids = entries + Entry.Item;
  setOrigin(tree, typicalCentre(ids, count, Entry.Size, 0), typicalCentre(ids, count, Entry.Size, 1));
  for (let entry = entries; entry < end; entry += Entry.Size)
    storeBodyBox(entry, i32At(entry + Entry.Item), tree + Tree.OriginX);
  buildTree(tree, entries, count);
  setF64(tree + Tree.BuiltCost, refit(tree, rootOf(tree)) / toF64(greaterInt(count, 1)));
  setI32(tree + Tree.Edits, 0);
  setI32(tree + Tree.State, TreeState.Current);
  return true;
}

/**
 * Renews the boxes and slots below `node`. Returns the size of its leaves, summed as square roots
 * so that one huge leaf can't hide the state of the rest.
 */
function refit(tree: i32, node: i32): f64 {
  let cost: f64 = 0;
  for (let lane = 0; lane < childCount(node); lane++) {
    const child = childAt(node, lane);
    if (child < 0) {
      storeBodyBox(Scratch.Box, ~child, tree + Tree.OriginX);
      setLaneBox(node, lane, Scratch.Box);
      setI32(slotAt(~child), node - tree + lane);
      continue;
    }
    cost += refit(tree, tree + child);
    const at = node + lane * 4;
    storeNodeBounds(at, tree + child);
    if (heightOf(node) === 1) {
      const width = f32At(at + TreeNode.MaxX) - f32At(at + TreeNode.MinX);
      cost += Math.sqrt(width + f32At(at + TreeNode.MaxY) - f32At(at + TreeNode.MinY));
    }
  }
  return cost;
}
