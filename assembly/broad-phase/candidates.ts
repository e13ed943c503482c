// Collects the broad phase's candidate pairs in `Region.Pairs`, within the limits.
//
// If they outgrow the region, the search goes on counting, so that the region has to grow just once.
// It never needs much more than `maxContacts`: past that, pairs are tested as they come and only
// those that touch are kept.

import { max, min } from "../core/arithmetic";
import { I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { isInTask, regionAs, regionBytes, reserve } from "../core/regions";
import { alloc } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { Limit } from "../math/limits";
import { keepTouching } from "../narrow-phase/contacts";
import { SetKind, ShapeSet } from "../narrow-phase/shape-set";
import { addToTally, allocTally, Tally } from "../parallel/tally";
import { sortPairs } from "../sort/sort-pairs";
import { SpatialHash } from "../spatial/hash/hash";
import { allocPairColumns, Buffered, PairBuffer } from "../spatial/hash/pair-buffer";
import { searchBoxes } from "../spatial/hash/search";
import { layersMeet } from "../spatial/layer-mask";
import { groupColumn, layersOf, rowOf } from "../world/columns";
import { filtersMatterToContacts, layersMatterToContacts, world } from "../world/world";

/** Pairs that their layers or groups rule out take time too. This many are always allowed. */
const MOST_IGNORED_PAIRS: f64 = 536870912;

@unmanaged
export class Candidates extends PairBuffer {
  /** How many pairs have passed their layers. */
  accepted: Tally;
  shapes: ShapeSet;
  /** Each with its lower id or index first. */
  pairs: StructArray<Pair>;
  /** It goes on past the room in the region. */
  length: Tally;
  /** How many pairs at the start of the list are known to touch. */
  touching: Tally;
  /** A pair needs a body with a layer of the one, and another with a layer of the other. */
  layersA: i32;
  layersB: i32;
}

export function allocCandidates(shapes: ShapeSet, hash: SpatialHash): Candidates {
  const candidates = alloc<Candidates>();
  allocPairColumns(candidates, hash, mostFlushed(hasFilters(shapes)));
  candidates.accepted = allocTally(0);
  candidates.shapes = shapes;
  candidates.pairs = regionAs<StructArray<Pair>>(Region.Pairs);
  candidates.length = allocTally(0);
  candidates.touching = allocTally(0);
  candidates.layersA = -1;
  candidates.layersB = -1;
  return candidates;
}

/** How many pairs a search has listed, once it has ended without failing. */
export function candidateCount(candidates: Candidates): i32 {
  return i32(candidates.length.value);
}

/** The `searchRange` that makes `searchGrids` collect candidates. */
export function searchForCandidates(candidates: Candidates, first: i32, end: i32): void {
  searchBoxes<Candidates>(candidates, first, end, storeCandidates);
}

/** The `flush` of a search: moves the buffered pairs to the list. */
export function storeCandidates(candidates: Candidates): void {
  if (hasFilters(candidates.shapes)) dropIgnored(candidates);
  if ((candidates.layersA & candidates.layersB) !== -1) keepBetweenLayers(candidates);
  const accepted = addToTally(candidates.accepted, f64(candidates.count));
  if (accepted > mostAccepted()) fail(Status.TooManyCandidates);
  const length = addToTally(candidates.length, f64(candidates.count));
  if (failed()) return;
  if (length > roomForPairs()) {
    if (accepted >= mostStored()) askForRoom(accepted);
    return;
  }
  writeBuffered(structsFrom<Pair>(candidates.pairs, i32(length) - candidates.count), candidates);
  if (length > f64(world().maxContacts)) dropMisses(candidates);
}

function roomForPairs(): f64 {
  return f64(regionBytes(Region.Pairs) >> 3);
}

/** Ends a search, and sorts the pairs, so that their order owes nothing to it. The call fails if they did not all fit. */
export function sortCandidates(candidates: Candidates): void {
  if (candidates.length.value > roomForPairs()) askForRoom(candidates.accepted.value);
  assert(failed() || candidates.length.value <= roomForPairs(), "no candidate is lost");
  if (!failed()) sortPairs(candidates.pairs, candidateCount(candidates), candidates.shapes.end);
}

function hasFilters(shapes: ShapeSet): bool {
  return shapes.kind === SetKind.Bodies && filtersMatterToContacts();
}

/** The limit on the candidate pairs that pass their layers and groups. */
export function mostAccepted(): f64 {
  return f64(world().maxContacts) * f64(Limit.CandidatesPerContact);
}

/** The limit on all candidate pairs. */
export function mostFlushed(filtersMatter: bool): f64 {
  return filtersMatter ? max(mostAccepted(), MOST_IGNORED_PAIRS) : mostAccepted();
}

/** Room for every contact, and for the largest flush after them. */
function mostStored(): f64 {
  return f64(world().maxContacts + 2 * Buffered.Pairs);
}

function askForRoom(accepted: f64): void {
  reserve(Region.Pairs, min(accepted, mostStored()) * f64(offsetof<Pair>()));
}

/** Drops the buffered pairs of ids that their layers or their collision groups rule out. */
export function dropIgnored(buffer: PairBuffer): void {
  const columns = buffer.columns;
  const hasLayers = layersMatterToContacts();
  const groups: I32Array | null = world().groupedCount > 0 ? groupColumn() : null;
  if (!hasLayers && groups === null) return;
  let kept = 0;
  for (let i = 0, count = buffer.count; i < count; i++) {
    const a = columns[i];
    const b = columns[Buffered.Column + i];
    let meet = hasLayers ? i32(layersMeet(layersOf(a), layersOf(b))) : 1;
    if (groups !== null) meet &= i32(groups[rowOf(a)] === 0) | i32(groups[rowOf(a)] !== groups[rowOf(b)]);
    columns[kept] = a;
    columns[Buffered.Column + kept] = b;
    kept += meet;
  }
  buffer.count = kept;
}

function keepBetweenLayers(candidates: Candidates): void {
  const columns = candidates.columns;
  let kept = 0;
  for (let i = 0, count = candidates.count; i < count; i++) {
    const a = layersOf(columns[i]).layer;
    const b = layersOf(columns[Buffered.Column + i]).layer;
    columns[kept] = columns[i];
    columns[Buffered.Column + kept] = columns[Buffered.Column + i];
    kept += i32(isBetween(a, b, candidates) || isBetween(b, a, candidates));
  }
  candidates.count = kept;
}

/** Whether the first layers are in the first set, and the second in the second. */
export function isBetween(layerA: i32, layerB: i32, candidates: Candidates): bool {
  return (layerA & candidates.layersA) !== 0 && (layerB & candidates.layersB) !== 0;
}

function writeBuffered(pairs: StructArray<Pair>, candidates: Candidates): void {
  const columns = candidates.columns;
  for (let i = 0, count = candidates.count; i < count; i++) {
    const first = columns[i];
    const gap = columns[Buffered.Column + i] - first;
    // The lower goes first, without a branch.
    const drop = gap & (gap >> 31);
    pairs[i].a = first + drop;
    pairs[i].b = first + gap - drop;
  }
}

/**
 * Tests the newest candidates, and keeps only those that touch. That rewrites the list, so a task fails instead, and
 * the call is made again on one thread.
 */
function dropMisses(candidates: Candidates): void {
  if (!isInTask()) {
    const known = i32(candidates.touching.value);
    const untested = structsFrom<Pair>(candidates.pairs, known);
    candidates.touching.value += f64(keepTouching(candidates.shapes, untested, candidateCount(candidates) - known));
    candidates.length.value = candidates.touching.value;
  }
  if (isInTask() || candidateCount(candidates) > world().maxContacts) fail(Status.TooManyContacts);
}
