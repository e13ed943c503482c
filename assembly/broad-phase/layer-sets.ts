// Sets apart the layer and mask combinations that ignore themselves or each other, if they are common or lie in a
// pile, so that a cloud or a pool of bullets is never searched against itself. That changes only the speed.

import {
  allocI32s,
  allocPointers,
  allocStructs,
  I32Array,
  i32sFrom,
  PointerArray,
  StructArray,
  zeroStructs,
} from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { quotient, scatteredIndex } from "../math/math";
import { forEachRange } from "../parallel/threads";
import { boxesOverlap, HashLimit, SpatialHash } from "../spatial/hash/hash";
import { LayerMask, layersMeet, setLayerMask } from "../spatial/layer-mask";
import { layersOf } from "../world/columns";
import { layersMatterToContacts, world } from "../world/world";

const SAMPLES: i32 = 32;
/** A combination is common when this many of the samples have it. */
const COMMON: i32 = 3;
/** It is set apart when it ignores this many of them. With fewer, searching between the sets costs more than it saves. */
const IGNORED: i32 = 14;
/** A pile of fewer bodies costs too little to look for. */
const SMALLEST_PILE: i32 = 64;
/** A sample lies in a pile when it overlaps this many others that it ignores. */
const PILED: i32 = 2;
const GRAIN: i32 = 4096;

/** Gives a hash of bodies, which has their ids and boxes, its layer sets. */
export function chooseLayerSets(hash: SpatialHash): void {
  if (failed() || !layersMatterToContacts() || hash.count === 0) return;
  const samples = allocPointers<LayerMask>(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) samples[i] = layersOf(hash.ids[scatteredIndex(i, hash.count)]);
  // The last layer set is kept for a pile.
  for (let i = 0; i < SAMPLES && hash.layerSetCount < HashLimit.LayerSets - 1; i++) {
    if (layerSetOf(hash, samples[i]) !== 0 || !deservesLayerSet(samples, samples[i])) continue;
    copy<LayerMask>(hash.layerSets[hash.layerSetCount], samples[i]);
    hash.layerSetCount++;
  }
  if (world().selfIgnoringCount >= SMALLEST_PILE) setPilesApart(hash);
  if (hash.layerSetCount > 1) {
    assignLayerSets(hash);
    hash.mainLayerSet = commonestLayerSet(hash, samples);
  }
  release(samples);
}

/**
 * The pairs in a pile outnumber the n bodies once it has about √n of them. So the sample has to be of that size too.
 */
function setPilesApart(hash: SpatialHash): void {
  const most = i32(Math.sqrt(f64(hash.count)));
  const suspects = allocI32s(most);
  let count = 0;
  hash.firstPileSet = hash.layerSetCount;
  for (let i = 0; i < 2 * most && count < most; i++) {
    const index = scatteredIndex(i, hash.count);
    const layers = layersOf(hash.ids[index]);
    if (ignoresItself(layers) && layerSetOf(hash, layers) === 0) suspects[count++] = index;
  }
  for (let i = 0; i < count && hash.layerSetCount < HashLimit.LayerSets; i++) {
    if (layerSetOf(hash, layersOf(hash.ids[suspects[i]])) !== 0) continue;
    if (findPile(hash.layerSets[hash.layerSetCount], hash, i32sFrom(suspects, i), count - i)) hash.layerSetCount++;
  }
  release(suspects);
}

/** Whether the first of `count` boxes lies in a pile of the others. `out` gets a layer set that ignores itself for it. */
function findPile(out: LayerMask, hash: SpatialHash, indices: I32Array, count: i32): bool {
  const box = hash.boxes[indices[0]];
  let neighbors = 0;
  copy<LayerMask>(out, layersOf(hash.ids[indices[0]]));
  for (let i = 1; i < count; i++) {
    if (!boxesOverlap(box, hash.boxes[indices[i]])) continue;
    const layers = layersOf(hash.ids[indices[i]]);
    if (((out.layer | layers.layer) & (out.mask | layers.mask)) !== 0) continue;
    setLayerMask(out, out.layer | layers.layer, out.mask | layers.mask);
    neighbors++;
  }
  // The pile may have layers that the sample missed.
  out.layer = ~out.mask;
  return neighbors >= PILED;
}

@unmanaged
class Assignment {
  hash: SpatialHash;
  /** For each range, by its first box over `GRAIN`: the union of the layers and of the masks that layer set 0 took. */
  unions: StructArray<LayerMask>;
}

/** Layer set 0 gets the union of its bodies' layers, and of their masks. */
function assignLayerSets(hash: SpatialHash): void {
  const assignment = alloc<Assignment>();
  const rangeCount = quotient(hash.count, GRAIN) + 1;
  assignment.hash = hash;
  assignment.unions = allocStructs<LayerMask>(rangeCount);
  zeroStructs<LayerMask>(assignment.unions, rangeCount);
  forEachRange<Assignment>(assignment, hash.count, GRAIN, assignRange);
  const others = hash.layerSets[0];
  setLayerMask(others, 0, 0);
  for (let i = 0; i < rangeCount; i++)
    setLayerMask(others, others.layer | assignment.unions[i].layer, others.mask | assignment.unions[i].mask);
  release(assignment);
}

function assignRange(assignment: Assignment, first: i32, end: i32): void {
  const hash = assignment.hash;
  let otherLayers = 0;
  let otherMasks = 0;
  for (let i = first; i < end; i++) {
    const layers = layersOf(hash.ids[i]);
    const layerSet = layerSetOf(hash, layers);
    if (layerSet === 0) {
      otherLayers |= layers.layer;
      otherMasks |= layers.mask;
    }
    hash.boxLayerSets[i] = layerSet;
  }
  setLayerMask(assignment.unions[quotient(first, GRAIN)], otherLayers, otherMasks);
}

function commonestLayerSet(hash: SpatialHash, samples: PointerArray<LayerMask>): i32 {
  let commonest = 0;
  let most = 0;
  for (let layerSet = 0; layerSet < hash.layerSetCount; layerSet++) {
    let members = 0;
    for (let i = 0; i < SAMPLES; i++) if (layerSetOf(hash, samples[i]) === layerSet) members++;
    if (members > most) {
      most = members;
      commonest = layerSet;
    }
  }
  return commonest;
}

function sameLayers(a: LayerMask, b: LayerMask): bool {
  return a.layer === b.layer && a.mask === b.mask;
}

function ignoresItself(layers: LayerMask): bool {
  return (layers.layer & layers.mask) === 0;
}

function liesWithin(layers: LayerMask, layerSet: LayerMask): bool {
  return ((layers.layer & ~layerSet.layer) | (layers.mask & ~layerSet.mask)) === 0;
}

function layerSetOf(hash: SpatialHash, layers: LayerMask): i32 {
  for (let i = 1; i < hash.layerSetCount; i++) if (sameLayers(layers, hash.layerSets[i])) return i;
  for (let i = hash.firstPileSet; i < hash.layerSetCount; i++) if (liesWithin(layers, hash.layerSets[i])) return i;
  return 0;
}

/** Whether a sample is common, and ignores a good share of the others. */
function deservesLayerSet(samples: PointerArray<LayerMask>, sample: LayerMask): bool {
  let same = 0;
  let ignored = 0;
  for (let i = 0; i < SAMPLES; i++) {
    if (sameLayers(sample, samples[i])) same++;
    if (!layersMeet(sample, samples[i])) ignored++;
  }
  return same >= COMMON && ignored >= IGNORED;
}
