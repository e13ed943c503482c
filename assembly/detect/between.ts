// The contacts between two sets of layers. Only the bodies that could have one go through the broad phase.

import { allocCandidates, Candidates, candidateCount, isBetween, sortCandidates } from "../broad-phase/candidates";
import { findDynamicPairs } from "../broad-phase/dynamic-pairs";
import { chooseLayerSets } from "../broad-phase/layer-sets";
import { keepNearFew } from "../broad-phase/near-few";
import { findStaticPairs, hasStaticOf } from "../broad-phase/static-pairs";
import { allocStructs, copyI32s, I32Array, i32sFrom, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { ContactTable, findContacts } from "../narrow-phase/contacts";
import { allocShapeSet, SetKind } from "../narrow-phase/shape-set";
import { sortIntoGrids } from "../spatial/hash/build";
import { SpatialHash } from "../spatial/hash/hash";
import { setLayerMask } from "../spatial/layer-mask";
import { allocCollidingBodies, BodyList, layerOfPart } from "../world/bodies";
import { layersOf } from "../world/columns";
import { allocHashOfBodies } from "../world/hash-boxes";
import { world } from "../world/world";

/** The sets that a body is in. Each is also the number of a layer set of the hash. */
const enum Side {
  Both,
  OnlyA,
  OnlyB,
  Count,
}

/** `out` gets them in the order of `detectContacts`, each turned so that a is in `layersA`. */
export function detectContactsBetween(out: ContactTable, dynamics: BodyList, layersA: i32, layersB: i32): void {
  const colliding = allocCollidingBodies(dynamics);
  if (reserveItems(Region.Marks, (Side.Count + 1) * (colliding.count + 1), 4)) {
    const sides = allocSides(colliding, layersA, layersB);
    const shapes = allocShapeSet(SetKind.Bodies, world().idEnd);
    const candidates = allocCandidates(shapes, allocHashOfSides(sides, colliding.count));
    candidates.layersA = layersA;
    candidates.layersB = layersB;
    if (!failed()) findDynamicPairs(candidates);
    pairWithStatics(candidates, sides[Side.Both], layersA | layersB);
    pairWithStatics(candidates, sides[Side.OnlyA], layersB);
    pairWithStatics(candidates, sides[Side.OnlyB], layersA);
    sortCandidates(candidates);
    if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
    if (!failed()) turnToFirstSet(out, candidates);
  }
  release(colliding);
}

/** The list at an index in `Region.Marks`, where each has room for `count` ids. */
function idList(index: i32, count: i32): I32Array {
  return i32sFrom(regionAs<I32Array>(Region.Marks), index * (count + 1));
}

/** The bodies of each `Side`. */
function allocSides(bodies: BodyList, layersA: i32, layersB: i32): StructArray<BodyList> {
  const sides = allocStructs<BodyList>(Side.Count);
  const ids = bodies.ids;
  for (let side = 0; side < Side.Count; side++) {
    sides[side].ids = idList(side, bodies.count);
    sides[side].count = 0;
  }
  // Bodies of one kind mostly come in runs, which are copied whole.
  for (let first = 0, end = 0, count = bodies.count; first < count; first = end) {
    const layer = layersOf(ids[first]).layer;
    do end++;
    while (end < count && layersOf(ids[end]).layer === layer);
    if ((layer & (layersA | layersB)) === 0) continue;
    const side = sides[(layer & layersB) === 0 ? Side.OnlyA : (layer & layersA) === 0 ? Side.OnlyB : Side.Both];
    const out = i32sFrom(side.ids, side.count);
    for (let i = first; i < end; i++) out[i - first] = ids[i];
    side.count += end - first;
  }
  return sides;
}

/** A sorted hash of the bodies that may meet one of the other set. Bodies of one set alone are never paired. */
function allocHashOfSides(sides: StructArray<BodyList>, room: i32): SpatialHash {
  const bodies = alloc<BodyList>();
  const few: Side = sides[Side.OnlyA].count < sides[Side.OnlyB].count ? Side.OnlyA : Side.OnlyB;
  const many: Side = Side.OnlyA + Side.OnlyB - few;
  const bothCount = sides[Side.Both].count;
  const fewEnd = bothCount + sides[few].count;
  bodies.ids = idList(Side.Count, room);
  copyI32s(bodies.ids, sides[Side.Both].ids, bothCount);
  copyI32s(i32sFrom(bodies.ids, bothCount), sides[few].ids, sides[few].count);
  bodies.count = fewEnd + keepNearFew(i32sFrom(bodies.ids, fewEnd), sides[many], bodies.ids, fewEnd);
  // They are not in order, so their ids are not their indices.
  bodies.idEnd = -1;
  const hash = allocHashOfBodies(bodies);
  if (2 * bothCount > bodies.count) {
    chooseLayerSets(hash);
  } else if (!failed()) {
    setLayerMask(hash.layerSets[Side.OnlyA], 1, 2);
    setLayerMask(hash.layerSets[Side.OnlyB], 2, 1);
    hash.layerSetCount = Side.Count;
    hash.mainLayerSet = bodies.count > 2 * fewEnd ? many : few;
    for (let i = 0; i < bodies.count; i++) hash.boxLayerSets[i] = i < bothCount ? Side.Both : i < fewEnd ? few : many;
  }
  sortIntoGrids(hash);
  return hash;
}

function pairWithStatics(out: Candidates, bodies: BodyList, layers: i32): void {
  if (bodies.count > 0 && !failed() && hasStaticOf(layers)) findStaticPairs(out, bodies.ids, bodies.count, layers);
}

/** Drops the rows whose parts are not between the sets, as a map's other tiles, and turns the rest. */
function turnToFirstSet(table: ContactTable, sets: Candidates): void {
  let kept = 0;
  for (let i = 0; i < table.count; i++) {
    const a = table.idAs[i];
    const b = table.idBs[i];
    const partA = table.hasParts ? table.partAs[i] : 0;
    const partB = table.hasParts ? table.partBs[i] : 0;
    const layerA = layerOfPart(a, partA);
    const layerB = layerOfPart(b, partB);
    const isTurned = !isBetween(layerA, layerB, sets);
    if (isTurned && !isBetween(layerB, layerA, sets)) continue;
    table.idAs[kept] = isTurned ? b : a;
    table.idBs[kept] = isTurned ? a : b;
    table.partAs[kept] = isTurned ? partB : partA;
    table.partBs[kept] = isTurned ? partA : partB;
    table.normalXs[kept] = isTurned ? 0 - table.normalXs[i] : table.normalXs[i];
    table.normalYs[kept] = isTurned ? 0 - table.normalYs[i] : table.normalYs[i];
    table.depths[kept++] = table.depths[i];
  }
  table.count = kept;
}
