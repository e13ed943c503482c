// Finds the pairs of a crowd that could touch during a pass, and gives each one plane.

import { mostFlushed } from "../broad-phase/candidates";
import { bitCount, lowestBit, max, min } from "../core/arithmetic";
import { allocI32s, allocStructs, I32Array, i32sFrom, StructArray, structsFrom, zeroStructs } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import {
  Crowd,
  isImmovable,
  PairBatch,
  PairDetail,
  PairPlane,
  shareOf,
  sumsOfThread,
  thicknessAt,
} from "../crowd/crowd";
import { thinOut } from "../crowd/heaps";
import { addLoad } from "../crowd/loads";
import { takeLoads } from "../crowd/rounds";
import { dot } from "../geometry/primitives";
import { wordsFor } from "../math/bit-set";
import { FAR, lengthOf, minInt, positivePart, quotient } from "../math/math";
import { allocTally, claim, raiseTally, Tally } from "../parallel/tally";
import { currentThread } from "../parallel/thread-area";
import { allocPairColumns, Buffered, PairBuffer } from "../spatial/hash/pair-buffer";
import { searchBoxes, searchGrids } from "../spatial/hash/search";
import { layersMeet } from "../spatial/layer-mask";
import { areSolidToEachOther, layersOf, massOf, shareGroup } from "../world/columns";
import { filtersMatterToContacts, world } from "../world/world";
import { measureUprightPairs } from "./pair-loops";
import { measureShapes } from "./pair-shapes";

/** Pairs are handed over this many at a time. */
const BATCH: i32 = 256;
/** A crowd has a heap if it has more pairs than this for each member, and `FEW_PAIRS` more. */
const HEAP_PAIRS_PER_MEMBER: f64 = 24;
const FEW_PAIRS: f64 = 4096;
/** A plane, its details and its bit in `Crowd.pushed`. */
const BYTES_PER_PAIR: i32 = 65;
/** The last word of `Crowd.pushed` stands for this many pairs, so the list is padded. */
const PADDING: i32 = 32;
/** How many times the greatest depth or step a sum of corrections may come to. */
const SUM_HEADROOM: f64 = 4096;

const enum Search {
  All,
  /** Only the loads are wanted, and rough ones. */
  Counting,
  /** Overlapping pairs with high loads are left out at random. */
  Thinning,
  OnlyImmovables,
}

@unmanaged
class PairSearch extends PairBuffer {
  crowd: Crowd;
  kind: Search;
  /** How many pairs the region has room for, and how many the search may find. `length` goes on past both. */
  room: i32;
  most: i32;
  length: Tally;
  /** No depth or step in a pair is greater. */
  greatest: Tally;
}

/**
 * Fills the crowd's pairs, its rounder, and the sums for `takeLoads`. With `onlyImmovables`, the pairs are those of one
 * body that is immovable and one that is not.
 */
export function findPairPlanes(crowd: Crowd, onlyImmovables: bool): void {
  const search = alloc<PairSearch>();
  const room = quotient(regionBytes(Region.Pairs), BYTES_PER_PAIR) & -PADDING;
  const heapCount = HEAP_PAIRS_PER_MEMBER * f64(crowd.count) + FEW_PAIRS;
  const most = i32(max(heapCount, f64(world().maxContacts)));
  allocPairColumns(search, crowd.hash, mostFlushed(true));
  search.keepsPlaces = true;
  search.crowd = crowd;
  search.room = room;
  search.length = allocTally(0);
  search.greatest = allocTally(0);
  crowd.pairs = regionAs<StructArray<PairPlane>>(Region.Pairs);
  crowd.details = regionAt<StructArray<PairDetail>>(Region.Pairs, room * offsetof<PairPlane>());
  crowd.pushed = regionAt<I32Array>(Region.Pairs, room * (BYTES_PER_PAIR - 1));
  if (onlyImmovables) {
    runSearch(search, Search.OnlyImmovables, most);
  } else if (!runSearch(search, Search.All, i32(heapCount))) {
    // The first search stopped part-way, so its loads are thrown away.
    takeLoads(crowd, false);
    runSearch(search, Search.Counting, 0);
    takeLoads(crowd, false);
    runSearch(search, Search.Thinning, most);
  }
  crowd.pairCount = i32(search.length.value);
  if (crowd.pairCount > most) fail(Status.TooManyContacts);
  if (!failed() && reserveItems(Region.Pairs, crowd.pairCount + 2 * PADDING, BYTES_PER_PAIR)) padPairs(crowd);
  crowd.rounder = 1.5 * SUM_HEADROOM * powerOfTwoAbove(search.greatest.value);
  release(search);
}

function powerOfTwoAbove(value: f64): f64 {
  let power: f64 = 1;
  while (power < value) power *= 16;
  for (let i = 0; i < 64 && power > 16 * value; i++) power *= 0.0625;
  return power;
}

/** Fills up the last word of `Crowd.pushed` with pairs that do nothing. */
function padPairs(crowd: Crowd): void {
  const count = -crowd.pairCount & (PADDING - 1);
  const planes = structsFrom<PairPlane>(crowd.pairs, crowd.pairCount);
  zeroStructs<PairPlane>(planes, count);
  zeroStructs<PairDetail>(structsFrom<PairDetail>(crowd.details, crowd.pairCount), count);
}

/** False if there are more than `most` pairs. */
function runSearch(search: PairSearch, kind: Search, most: i32): bool {
  const hash = search.hash;
  search.kind = kind;
  search.most = most;
  search.flushed.value = 0;
  search.length.value = 0;
  search.greatest.value = 0;
  for (let i = 0; i < hash.gridCount; i++) {
    for (let j = i; j < hash.gridCount && !failed(); j++) {
      if (layersMeet(hash.layerSets[hash.grids[i].layerSet], hash.layerSets[hash.grids[j].layerSet]))
        searchGrids<PairSearch>(search, hash.grids[i], hash.grids[j], searchRange);
    }
  }
  return search.length.value <= f64(most);
}

function searchRange(search: PairSearch, first: i32, end: i32): void {
  searchBoxes<PairSearch>(search, first, end, measureBuffered);
}

/** The `flush` of the search. */
function measureBuffered(search: PairSearch): void {
  if (claim(search.length, 0) > search.most) return;
  const crowd = search.crowd;
  if (filtersMatterToContacts() || world().partlySolidCount > 0 || search.kind === Search.OnlyImmovables)
    dropUnwanted(search);
  if (search.kind === Search.Thinning) thinOut(search, crowd);
  const batch = alloc<PairBatch>();
  batch.greatest = 0;
  batch.sums = sumsOfThread(crowd, currentThread());
  const planes = allocStructs<PairPlane>(BATCH + 1);
  const details = allocStructs<PairDetail>(BATCH + 1);
  const near = allocI32s(wordsFor(BATCH));
  for (let first = 0; first < search.count && !failed(); first += BATCH) {
    const count = minInt(search.count - first, BATCH);
    for (let i = 0; i < count; i += 32) {
      const as = i32sFrom(search.columns, first + i);
      batch.planes = structsFrom<PairPlane>(planes, i);
      batch.details = structsFrom<PairDetail>(details, i);
      measureUprightPairs(batch, crowd, as, i32sFrom(as, Buffered.Column), minInt(count - i, 32));
      if (!crowd.isAllCircles) clearDetails(batch, minInt(count - i, 32));
      if (batch.doubtful !== 0) measureDoubtful(batch, crowd, search.kind === Search.Counting);
      near[i >> 5] = batch.near;
    }
    if (search.kind !== Search.Counting) handOver(search, planes, details, near, wordsFor(count));
  }
  raiseTally(search.greatest, batch.greatest);
  release(batch);
}

/** With `isRough`, they keep the planes that they have. */
function measureDoubtful(batch: PairBatch, crowd: Crowd, isRough: bool): void {
  for (let left = batch.doubtful; left !== 0 && !failed(); left &= left - 1) {
    const plane = batch.planes[lowestBit(left)];
    const detail = batch.details[lowestBit(left)];
    // No way out that is found later is longer than that out of their bounds.
    batch.greatest = max(batch.greatest, plane.depth);
    const defers = !isImmovable(crowd.members[plane.a].id) && !isImmovable(crowd.members[plane.b].id);
    if (!isRough) measureShapes(plane, detail, crowd, defers);
    weigh(batch, plane, detail, crowd);
    // The partners of an immovable body are looked at again, even if their steps miss it.
    if (plane.depth === -FAR && detail.shareA * detail.shareB > 0) batch.near &= ~(left & -left);
  }
}

function hasDetails(crowd: Crowd): bool {
  return world().anyWeighted || !crowd.isAllCircles;
}

function dropUnwanted(search: PairSearch): void {
  const columns = search.columns;
  const members = search.crowd.members;
  const onlyImmovables = search.kind === Search.OnlyImmovables;
  let kept = 0;
  for (let i = 0, count = search.count; i < count; i++) {
    const a = members[columns[i]].id;
    const b = members[columns[Buffered.Column + i]].id;
    const isWanted =
      !shareGroup(a, b) && areSolidToEachOther(a, b) && !(onlyImmovables && isImmovable(a) === isImmovable(b));
    columns[kept] = columns[i];
    columns[Buffered.Column + kept] = columns[Buffered.Column + i];
    kept += i32(layersMeet(layersOf(a), layersOf(b))) & i32(isWanted);
  }
  search.count = kept;
}

function clearDetails(batch: PairBatch, count: i32): void {
  const details = batch.details;
  const planes = batch.planes;
  for (let i = 0; i < count; i++) {
    details[i].partA = 0;
    details[i].partB = 0;
    planes[i].strength = 0;
  }
}

/**
 * Shares the correction of a doubtful pair out by mass, and adds its load. Two immovable bodies don't push each other,
 * so they share it as they drive into each other, or else as they move, since others may turn them. They back out of an
 * overlap at about their pace. If they kept it, what each frame's rounds leave would add up.
 */
function weigh(batch: PairBatch, plane: PairPlane, detail: PairDetail, crowd: Crowd): void {
  const a = crowd.members[plane.a];
  const b = crowd.members[plane.b];
  const steps = crowd.displacements;
  const driveA = dot(plane, steps[plane.a].x, steps[plane.a].y);
  const driveB = -dot(plane, steps[plane.b].x, steps[plane.b].y);
  const drives = positivePart(driveA) + positivePart(driveB);
  detail.shareA = shareOf(massOf(a.id), massOf(b.id));
  detail.shareB = shareOf(massOf(b.id), massOf(a.id));
  if (detail.shareA + detail.shareB === 0) {
    const lengthA = lengthOf(steps[plane.a].x, steps[plane.a].y);
    const lengthB = lengthOf(steps[plane.b].x, steps[plane.b].y);
    const blameA = drives > 0 ? positivePart(driveA) : lengthA;
    const blameB = drives > 0 ? positivePart(driveB) : lengthB;
    if (blameA > 0) detail.shareA = blameA / (blameA + blameB);
    if (blameB > 0) detail.shareB = blameB / (blameA + blameB);
    const pace = detail.shareA * lengthA + detail.shareB * lengthB;
    plane.depth = blameA + blameB > 0 ? min(plane.depth, max(drives, pace)) : -FAR;
  }
  const reach = drives + crowd.marginShare * (thicknessAt(crowd, plane.a) + thicknessAt(crowd, plane.b));
  addLoad(batch, plane, driveA, driveB, reach, detail.shareA, detail.shareB);
}

/** Appends the pairs that some words of a bit set have. */
function handOver(
  search: PairSearch,
  planes: StructArray<PairPlane>,
  details: StructArray<PairDetail>,
  near: I32Array,
  words: i32,
): void {
  const crowd = search.crowd;
  const pairs = crowd.pairs;
  const wantsDetails = hasDetails(crowd);
  let count = 0;
  for (let word = 0; word < words; word++) count += bitCount(near[word]);
  let place = claim(search.length, count);
  if (place + count > search.room) return;
  for (let word = 0; word < words; word++) {
    for (let left = near[word]; left !== 0; left &= left - 1, place++) {
      const i = 32 * word + lowestBit(left);
      copy<PairPlane>(pairs[place], planes[i]);
      if (wantsDetails) copy<PairDetail>(crowd.details[place], details[i]);
    }
  }
}
