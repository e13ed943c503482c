// Brings an index up to date. This is a step of its own before any search, so that searching writes nothing.

import { I32Array, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { maxInt } from "../math/math";
import { buildBvh, bvhBytes } from "../spatial/bvh/build";
import { Bvh, BvhEntry } from "../spatial/bvh/bvh";
import { bytesAfterEdit, placeInBvh } from "../spatial/bvh/edit";
import { GridBox } from "../spatial/hash/hash";
import { chooseOrigin } from "../spatial/origin";
import { boundBody } from "./body-bounds";
import {
  BodyIndex,
  dynamicIndex,
  IndexState,
  indexOfBody,
  solidBitOf,
  staticIndex,
  treeOf,
  treeSlots,
} from "./body-index";
import { Flag, flagsOf, hasFlag, layersOf, positionOf, setFlags } from "./columns";
import { listMembers } from "./id-set";
import { refitTree, setBodyBox } from "./refit";
import { world } from "./world";

/** A refitted tree is rebuilt once its cost has grown by this factor. */
const WORN: f64 = 1.3;

/** It is left alone while there are no static bodies, since nothing searches it then. The call fails without room. */
export function updateStaticIndex(): void {
  if (world().staticCount > 0) updateIndex(staticIndex(), -1);
}

/** The body `ignored`, which the search will pass over, may be left out of date. The call fails without room. */
export function updateDynamicIndex(ignored: i32): void {
  updateIndex(dynamicIndex(), ignored);
}

function updateIndex(index: BodyIndex, ignored: i32): void {
  if (index.state !== IndexState.Current || index.editCount > 0) catchUp(index, ignored);
}

function catchUp(index: BodyIndex, ignored: i32): void {
  if (index.state === IndexState.Moved) {
    const tree = treeOf(index);
    const isWorn = refitTree(tree) > WORN * index.builtCost * f64(tree.itemCount);
    index.state = isWorn ? IndexState.Absent : IndexState.Current;
  }
  if (index.state === IndexState.Absent) rebuild(index);
  else applyEdits(index, ignored);
}

function applyEdits(index: BodyIndex, ignored: i32): void {
  const edits = regionAs<I32Array>(index.editRegion);
  for (; index.editCount > 0; index.editCount--) {
    const id = edits[index.editCount - 1];
    // A body that moves again and again need not be filed in between.
    if (index.editCount === 1 && id === ignored) return;
    // A listed body may since have been removed, or have gone over to the other index.
    if (!hasFlag(id, Flag.Edited) || indexOfBody(id) !== index) continue;
    if (!reserve(index.treeRegion, f64(bytesAfterEdit(treeOf(index))))) return;
    fileBody(treeOf(index), id);
    setFlags(id, flagsOf(id) & ~Flag.Edited);
  }
}

function fileBody(tree: Bvh, id: i32): void {
  const entry = alloc<BvhEntry>();
  if (tree.itemCount === 0) findCenter(tree, id);
  setBodyEntry(entry, id, tree);
  placeInBvh(tree, treeSlots(), entry);
  release(entry);
}

function setBodyEntry(out: BvhEntry, id: i32, origin: Vec2): void {
  setBodyBox(out, id, origin);
  out.child = ~id;
  out.layers = layersOf(id).layer;
  out.solidBit = solidBitOf(id);
}

/** `out` gets the middle of a body's bounds, which may be far from its position. */
function findCenter(out: Vec2, id: i32): void {
  const box = alloc<GridBox>();
  const position = positionOf(id);
  boundBody(box, id, position);
  out.x = position.x + 0.5 * (f64(box.minX) - f64(box.negatedMaxX));
  out.y = position.y + 0.5 * (f64(box.minY) - f64(box.negatedMaxY));
  release(box);
}

/** `out` gets the middle of one of a list of bodies, for `chooseOrigin`. */
export function locateBody(out: Vec2, ids: I32Array, index: i32): void {
  findCenter(out, ids[index]);
}

function rebuild(index: BodyIndex): void {
  const isStatic = index === staticIndex();
  const count = isStatic ? world().staticCount : world().dynamicCount;
  if (!reserveItems(Region.Work, count + 1, offsetof<BvhEntry>() + 4)) return;
  if (!reserve(index.treeRegion, f64(bvhBytes(count))) || !reserveItems(index.editRegion, 64 + (count >> 2), 4)) return;

  const entries = regionAs<StructArray<BvhEntry>>(Region.Work);
  const ids = regionAt<I32Array>(Region.Work, count * offsetof<BvhEntry>());
  const origin = alloc<Vec2>();
  listMembers(ids, isStatic ? Region.StaticIdSet : Region.DynamicIdSet, count);
  chooseOrigin<I32Array>(origin, ids, count, locateBody);
  for (let i = 0; i < count; i++) {
    setBodyEntry(entries[i], ids[i], origin);
    setFlags(ids[i], flagsOf(ids[i]) & ~Flag.Edited);
  }
  index.editCount = 0;
  const tree = regionAs<Bvh>(index.treeRegion);
  buildBvh(tree, entries, count, origin);
  index.builtCost = refitTree(tree) / f64(maxInt(count, 1));
  // This comes last, since a refit that threads share may be cut short.
  index.state = IndexState.Current;
  release(origin);
}
