// Sets apart the common layer and mask combinations that ignore themselves or each other, so that
// a cloud of bullets is never searched against itself. Grouping changes only the speed.

import { I32Array, PointerArray, pushPointers } from "../core/arrays";
import { scatteredIndex } from "../core/math";
import { pop } from "../core/stack";
import { copy } from "../core/structs";
import { HashLimit, SpatialHash } from "../spatial/hash";
import { LayerMask, layersMeet, setLayerMask } from "../spatial/layer-mask";
import { layersOf } from "../world/columns";
import { world } from "../world/world";

const SAMPLES: i32 = 32;
/** A combination is common when this many of the samples have it. */
const COMMON: i32 = 3;

/** Gives a hash of the bodies `ids` its groups. */
export function chooseGroups(hash: SpatialHash, ids: I32Array): void {
  if (world().selectiveCount === 0 || hash.count === 0) return;
  const samples = pushPointers<LayerMask>(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) samples[i] = layersOf(ids[scatteredIndex(i, hash.count)]);
  for (let i = 0; i < SAMPLES && hash.groupCount < HashLimit.Groups; i++) {
    if (groupOf(hash, samples[i]) !== 0 || !deservesGroup(samples, samples[i])) continue;
    copy<LayerMask>(hash.groups[hash.groupCount], samples[i]);
    hash.groupCount++;
  }
  if (hash.groupCount > 1) {
    assignGroups(hash, ids);
    hash.mainGroup = commonestGroup(hash, samples);
  }
  pop(samples);
}

/** Group 0 gets the union of its bodies' layers, and of their masks. */
function assignGroups(hash: SpatialHash, ids: I32Array): void {
  let otherLayers = 0;
  let otherMasks = 0;
  for (let i = 0; i < hash.count; i++) {
    const layers = layersOf(ids[i]);
    const group = groupOf(hash, layers);
    if (group === 0) {
      otherLayers |= layers.layer;
      otherMasks |= layers.mask;
    }
    hash.boxGroups[i] = group;
  }
  setLayerMask(hash.groups[0], otherLayers, otherMasks);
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

function groupOf(hash: SpatialHash, layers: LayerMask): i32 {
  for (let group = 1; group < hash.groupCount; group++) if (sameLayers(layers, hash.groups[group])) return group;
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
