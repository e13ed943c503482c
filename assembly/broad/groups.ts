// Sets apart the common layer and mask combinations that ignore themselves or each other, so that
// a cloud of bullets is never searched against itself. Grouping changes only the speed.

import { Group, Head, Scratch, Stride, WorkColumn } from "../layout";
import { scatteredIndex } from "../math/scalar";
import { i32At, setI32 } from "../platform/memory";
import { filterAt, filtersMeet } from "../store/columns";
import { workColumn } from "./work";

const SAMPLES: i32 = 32;
/** A combination is common when this many of the samples have it. */
const COMMON: i32 = 3;

export function groupAt(group: i32): i32 {
  return Scratch.Groups + group * Group.Size;
}

function setFilter(filter: i32, layer: i32, mask: i32): void {
  setI32(filter + Group.Layer, layer);
  setI32(filter + Group.Mask, mask);
}

function sameFilter(a: i32, b: i32): bool {
  return i32At(a) === i32At(b) && i32At(a + 4) === i32At(b + 4);
}

export function useOneGroup(): void {
  setI32(Head.GroupCount, 1);
  setFilter(groupAt(0), -1, -1);
}

/** Chooses groups for the bodies listed at `ids`. If there are several, notes each body's group. */
export function chooseGroups(ids: i32, count: i32): void {
  useOneGroup();
  if (i32At(Head.SelectiveCount) === 0 || count === 0) return;
  for (let i = 0; i < SAMPLES; i++) {
    const filter = filterAt(i32At(ids + scatteredIndex(i, count) * 4));
    setFilter(Scratch.Samples + i * Stride.Filter, i32At(filter), i32At(filter + 4));
  }
  let groups = 1;
  for (let i = 0; i < SAMPLES && groups < Group.Max; i++) {
    const sample = Scratch.Samples + i * Stride.Filter;
    if (groupOf(sample, groups) === 0 && deservesGroup(sample)) {
      setFilter(groupAt(groups++), i32At(sample), i32At(sample + 4));
    }
  }
  if (groups === 1) return;

  const keys = workColumn(WorkColumn.Keys);
  let otherLayers = 0;
  let otherMasks = 0;
  for (let i = 0; i < count; i++) {
    const filter = filterAt(i32At(ids + i * 4));
    const group = groupOf(filter, groups);
    if (group === 0) {
      otherLayers |= i32At(filter);
      otherMasks |= i32At(filter + 4);
    }
    setI32(keys + i * 4, group);
  }
  setFilter(groupAt(0), otherLayers, otherMasks);
  setI32(Head.GroupCount, groups);
  setI32(Head.MainGroup, commonestGroup(groups));
}

function commonestGroup(groups: i32): i32 {
  let commonest = 0;
  let most = 0;
  for (let group = 0; group < groups; group++) {
    let members = 0;
    for (let i = 0; i < SAMPLES; i++) if (groupOf(Scratch.Samples + i * Stride.Filter, groups) === group) members++;
    if (members > most) {
      most = members;
      commonest = group;
    }
  }
  return commonest;
}

function groupOf(filter: i32, groups: i32): i32 {
  for (let group = 1; group < groups; group++) {
    if (sameFilter(filter, groupAt(group))) return group;
  }
  return 0;
}

/** Whether a sample is common, and ignores a good share of the others. */
function deservesGroup(sample: i32): bool {
  let same = 0;
  let ignored = 0;
  for (let other: i32 = Scratch.Samples; other < Scratch.Samples + SAMPLES * Stride.Filter; other += Stride.Filter) {
    if (sameFilter(sample, other)) same++;
    if (!filtersMeet(sample, other)) ignored++;
  }
  return same >= COMMON && ignored >= SAMPLES >> 2;
}
