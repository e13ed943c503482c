// Collects the broad phase's candidate pairs in `Region.Pairs`, within the limits.
//
// If they outgrow the region, the search goes on counting, so that the region has to grow just once.
// It never needs much more than `maxContacts`: past that, pairs are tested as they come and only
// those that touch are kept.

import { max, min } from "../core/arithmetic";
import { StructArray, structsFrom } from "../core/arrays";
import { Limit } from "../core/limits";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes, reserve } from "../core/regions";
import { push } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { Pair } from "../geometry/primitives";
import { layersMeet } from "../spatial/layer-mask";
import { Buffered, PairBuffer, pushPairColumns } from "../spatial/pair-buffer";
import { sortPairs } from "../spatial/sort-pairs";
import { groupColumn, layersOf, rowOf } from "../world/columns";
import { filtersMatterToContacts, layersMatterToContacts, world } from "../world/world";
import { keepTouching } from "./contacts";
import { SetKind, ShapeSet } from "./shape-set";

/** Pairs that their layers or groups rule out take time too. This many are always allowed. */
const MOST_IGNORED_PAIRS: f64 = 536870912;

@unmanaged
export class Candidates extends PairBuffer {
  /** How many pairs have passed their layers. */
  accepted: f64;
  shapes: ShapeSet;
  /** Each with its lower id or index first. */
  pairs: StructArray<Pair>;
  pairCount: i32;
  /** The pairs before this one are known to touch. */
  touchingCount: i32;
  hasOverflowed: bool;
  /** Whether some pairs whose boxes overlap have been left out, since they do not touch. */
  isPruned: bool;
}

export function pushCandidates(shapes: ShapeSet): Candidates {
  const candidates = push<Candidates>();
  pushPairColumns(candidates, mostFlushed(hasFilters(shapes)));
  candidates.accepted = 0;
  candidates.shapes = shapes;
  candidates.pairs = regionAs<StructArray<Pair>>(Region.Pairs);
  candidates.pairCount = 0;
  candidates.touchingCount = 0;
  candidates.hasOverflowed = false;
  candidates.isPruned = false;
  return candidates;
}

/** The `flush` of a search: moves the buffered pairs to the list. */
export function storeCandidates(candidates: Candidates): void {
  if (hasFilters(candidates.shapes)) dropIgnored(candidates);
  candidates.accepted += f64(candidates.count);
  if (candidates.accepted > mostAccepted()) fail(Status.TooManyCandidates);
  if (candidates.hasOverflowed && candidates.accepted >= mostStored()) askForRoom(candidates);
  if (candidates.pairCount + candidates.count > regionBytes(Region.Pairs) >> 3) candidates.hasOverflowed = true;
  if (failed() || candidates.hasOverflowed) return;
  appendBuffered(candidates);
  if (candidates.pairCount > world().maxContacts) dropMisses(candidates);
}

/** Ends a search. The call fails if the pairs did not all fit. */
export function reserveCandidates(candidates: Candidates): void {
  if (candidates.hasOverflowed) askForRoom(candidates);
  assert(failed() || !candidates.hasOverflowed, "no candidate is lost");
}

/** `reserveCandidates`, and sorts the pairs. Their order then owes nothing to how they were found. */
export function sortCandidates(candidates: Candidates): void {
  reserveCandidates(candidates);
  if (!failed()) sortPairs(candidates.pairs, candidates.pairCount, candidates.shapes.end);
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

function askForRoom(candidates: Candidates): void {
  reserve(Region.Pairs, min(candidates.accepted, mostStored()) * f64(offsetof<Pair>()));
}

/** Drops the buffered pairs of ids that their layers or their collision groups rule out. */
export function dropIgnored(buffer: PairBuffer): void {
  if (layersMatterToContacts()) dropByLayers(buffer);
  if (world().groupedCount > 0) dropByGroups(buffer);
}

function dropByGroups(buffer: PairBuffer): void {
  const columns = buffer.columns;
  const groups = groupColumn();
  let kept = 0;
  for (let i = 0, count = buffer.count; i < count; i++) {
    const a = columns[i];
    const b = columns[Buffered.Column + i];
    columns[kept] = a;
    columns[Buffered.Column + kept] = b;
    kept += i32(groups[rowOf(a)] === 0) | i32(groups[rowOf(a)] !== groups[rowOf(b)]);
  }
  buffer.count = kept;
}

function dropByLayers(buffer: PairBuffer): void {
  const columns = buffer.columns;
  let kept = 0;
  for (let i = 0, count = buffer.count; i < count; i++) {
    const a = columns[i];
    const b = columns[Buffered.Column + i];
    columns[kept] = a;
    columns[Buffered.Column + kept] = b;
    kept += i32(layersMeet(layersOf(a), layersOf(b)));
  }
  buffer.count = kept;
}

function appendBuffered(candidates: Candidates): void {
  const columns = candidates.columns;
  const pairs = structsFrom<Pair>(candidates.pairs, candidates.pairCount);
  for (let i = 0, count = candidates.count; i < count; i++) {
    const first = columns[i];
    const gap = columns[Buffered.Column + i] - first;
    // The lower goes first, without a branch.
    const drop = gap & (gap >> 31);
    pairs[i].a = first + drop;
    pairs[i].b = first + gap - drop;
  }
  candidates.pairCount += candidates.count;
}

function dropMisses(candidates: Candidates): void {
  const known = candidates.touchingCount;
  const untested = structsFrom<Pair>(candidates.pairs, known);
  candidates.touchingCount = known + keepTouching(candidates.shapes, untested, candidates.pairCount - known);
  candidates.pairCount = candidates.touchingCount;
  candidates.isPruned = true;
  if (candidates.touchingCount > world().maxContacts) fail(Status.TooManyContacts);
}
