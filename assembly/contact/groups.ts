// Sets apart the layer and mask combinations that ignore themselves or each other, if they are common or lie in a
// pile, so that a cloud or a pool of bullets is never searched against itself. Grouping changes only the speed.

import {
  I32Array,
  i32sFrom,
  PointerArray,
  pushI32s,
  pushPointers,
  pushStructs,
  StructArray,
  zeroStructs,
} from "../core/arrays";
import { quotient, scatteredIndex } from "../core/math";
import { pop, push } from "../core/stack";
import { copy } from "../core/structs";
import { forEachRange } from "../core/threads";
import { boxesOverlap, HashLimit, SpatialHash } from "../spatial/hash";
import { LayerMask, layersMeet, setLayerMask } from "../spatial/layer-mask";
import { layersOf } from "../world/columns";
import { layersMatterToContacts, world } from "../world/world";

const SAMPLES: i32 = 32;
/** A combination is common when this many of the samples have it. */
const COMMON: i32 = 3;
/** A pile of fewer bodies costs too little to look for. */
const SMALLEST_PILE: i32 = 64;
/** A sample lies in a pile when it overlaps this many others that it ignores. */
const PILED: i32 = 2;
const GRAIN: i32 = 4096;

/** Gives a hash of the bodies `ids` its groups. */
export function chooseGroups(hash: SpatialHash, ids: I32Array): void {
  if (!layersMatterToContacts() || hash.count === 0) return;
  const samples = pushPointers<LayerMask>(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) samples[i] = layersOf(ids[scatteredIndex(i, hash.count)]);
  // The last group is kept for a pile.
  for (let i = 0; i < SAMPLES && hash.groupCount < HashLimit.Groups - 1; i++) {
    if (groupOf(hash, samples[i]) !== 0 || !deservesGroup(samples, samples[i])) continue;
    copy<LayerMask>(hash.groups[hash.groupCount], samples[i]);
    hash.groupCount++;
  }
  if (world().selfIgnoringCount >= SMALLEST_PILE) groupPiles(hash, ids);
  if (hash.groupCount > 1) {
    assignGroups(hash, ids);
    hash.mainGroup = commonestGroup(hash, samples);
  }
  pop(samples);
}

/**
 * The pairs in a pile outnumber the n bodies once it has about √n of them. So the sample has to be of that size too.
 */
function groupPiles(hash: SpatialHash, ids: I32Array): void {
  const most = i32(Math.sqrt(f64(hash.count)));
  const suspects = pushI32s(most);
  let count = 0;
  hash.firstPileGroup = hash.groupCount;
  for (let i = 0; i < 2 * most && count < most; i++) {
    const index = scatteredIndex(i, hash.count);
    const layers = layersOf(ids[index]);
    if (ignoresItself(layers) && groupOf(hash, layers) === 0) suspects[count++] = index;
  }
  for (let i = 0; i < count && hash.groupCount < HashLimit.Groups; i++) {
    if (groupOf(hash, layersOf(ids[suspects[i]])) !== 0) continue;
    if (findPile(hash.groups[hash.groupCount], hash, ids, i32sFrom(suspects, i), count - i)) hash.groupCount++;
  }
  pop(suspects);
}

/** Whether the first of `count` boxes lies in a pile of the others. `out` gets a group that ignores itself for it. */
function findPile(out: LayerMask, hash: SpatialHash, ids: I32Array, indices: I32Array, count: i32): bool {
  const box = hash.boxes[indices[0]];
  let neighbors = 0;
  copy<LayerMask>(out, layersOf(ids[indices[0]]));
  for (let i = 1; i < count; i++) {
    if (!boxesOverlap(box, hash.boxes[indices[i]])) continue;
    const layers = layersOf(ids[indices[i]]);
    if (((out.layer | layers.layer) & (out.mask | layers.mask)) !== 0) continue;
    setLayerMask(out, out.layer | layers.layer, out.mask | layers.mask);
    neighbors++;
  }
  // The pile may have layers that the sample missed.
  out.layer = ~out.mask;
  return neighbors >= PILED;
}

@unmanaged
class Grouping {
  hash: SpatialHash;
  ids: I32Array;
  /** For each range, by its first box over `GRAIN`: the union of the layers and of the masks that group 0 took. */
  unions: StructArray<LayerMask>;
}

/** Group 0 gets the union of its bodies' layers, and of their masks. */
function assignGroups(hash: SpatialHash, ids: I32Array): void {
  const grouping = push<Grouping>();
  const rangeCount = quotient(hash.count, GRAIN) + 1;
  grouping.hash = hash;
  grouping.ids = ids;
  grouping.unions = pushStructs<LayerMask>(rangeCount);
  zeroStructs<LayerMask>(grouping.unions, rangeCount);
  forEachRange<Grouping>(grouping, hash.count, GRAIN, assignRange);
  const others = hash.groups[0];
  setLayerMask(others, 0, 0);
  for (let i = 0; i < rangeCount; i++)
    setLayerMask(others, others.layer | grouping.unions[i].layer, others.mask | grouping.unions[i].mask);
  pop(grouping);
}

function assignRange(grouping: Grouping, first: i32, end: i32): void {
  const hash = grouping.hash;
  const ids = grouping.ids;
  let otherLayers = 0;
  let otherMasks = 0;
  for (let i = first; i < end; i++) {
    const layers = layersOf(ids[i]);
    const group = groupOf(hash, layers);
    if (group === 0) {
      otherLayers |= layers.layer;
      otherMasks |= layers.mask;
    }
    hash.boxGroups[i] = group;
  }
  setLayerMask(grouping.unions[quotient(first, GRAIN)], otherLayers, otherMasks);
}

function commonestGroup(hash: SpatialHash, samples: PointerArray<LayerMask>): i32 {
  let commonest = 0;
  let most = 0;
  for (let group = 0; group < hash.groupCount; group++) {
    let members = 0;
    for (let i = 0; i < SAMPLES; i++) if (groupOf(hash, samples[i]) === group) members++;
    if (members > most) {
      most = members;
      commonest = group;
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

function liesWithin(layers: LayerMask, group: LayerMask): bool {
  return ((layers.layer & ~group.layer) | (layers.mask & ~group.mask)) === 0;
}

function groupOf(hash: SpatialHash, layers: LayerMask): i32 {
  for (let group = 1; group < hash.groupCount; group++) if (sameLayers(layers, hash.groups[group])) return group;
  for (let group = hash.firstPileGroup; group < hash.groupCount; group++)
    if (liesWithin(layers, hash.groups[group])) return group;
  return 0;
}

/** Whether a sample is common, and ignores a good share of the others. */
function deservesGroup(samples: PointerArray<LayerMask>, sample: LayerMask): bool {
  let same = 0;
  let ignored = 0;
  for (let i = 0; i < SAMPLES; i++) {
    if (sameLayers(sample, samples[i])) same++;
    if (!layersMeet(sample, samples[i])) ignored++;
  }
  return same >= COMMON && ignored >= SAMPLES >> 2;
}
