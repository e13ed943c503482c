// Collects candidate pairs in `Region.Pairs`, within the world's limits.
//
// If they outgrow the region, the search goes on counting, so that the region has to grow just once.
// It never needs much more than `maxContacts`: past that, pairs are tested as they come and only
// those that touch are kept.

import { Head, Limit, Region, Scratch, Source, Staging, Status, Stride, WorkColumn } from "../layout";
import { bitLength, greater, lesser } from "../math/scalar";
import { sortBytes, sortPairs } from "../math/sort";
import { keepTouching } from "../narrow/contacts";
import { f64At, i32At, setF64, setI32, toBit, toF64 } from "../platform/memory";
import { filterAt, filtersMeet } from "../store/columns";
import { halt, regionAt, regionSize, reserve, running } from "../store/regions";
import { workColumn } from "./work";

/** `Head.PairCount` once the pairs have outgrown their region. */
const OVERFLOWED: i32 = -1;
/** Pairs that their layers rule out take time too. This many are always allowed. */
const MOST_IGNORED_PAIRS: f64 = 536870912;

function isFiltered(): bool {
  return i32At(Head.Source) === Source.Bodies && i32At(Head.SelectiveCount) > 0;
}

function mostCandidates(): f64 {
  return toF64(i32At(Head.MaxContacts)) * toF64(Limit.CandidatesPerContact);
}

/** The limit on pairs of overlapping boxes, before their layers are looked at. */
export function mostBoxPairs(): f64 {
  return isFiltered() ? greater(mostCandidates(), MOST_IGNORED_PAIRS) : mostCandidates();
}

/** Room for every contact, and for the largest batch of staged pairs after them. */
function mostStored(): f64 {
  return toF64(i32At(Head.MaxContacts) + 2 * Staging.Pairs);
}

export function beginPairs(): void {
  setI32(Head.PairCount, 0);
  setI32(Head.TouchingCount, 0);
  setF64(Head.Candidates, 0);
  setF64(Head.BoxPairs, 0);
}

/** `flushPairs` for pairs of places among the sorted boxes. */
export function flushPlaces(stagedBytes: i32): i32 {
  const owners = workColumn(WorkColumn.Owners);
  for (let at: i32 = Scratch.Staged; at < Scratch.Staged + stagedBytes; at += 4) {
    setI32(at, i32At(owners + i32At(at) * 8));
    setI32(at + Staging.Second, i32At(owners + i32At(at + Staging.Second) * 8));
  }
  return flushPairs(stagedBytes);
}

/** Moves the staged pairs to the list, lower index first. Returns 0, the bytes that stay staged. */
export function flushPairs(stagedBytes: i32): i32 {
  const count = (isFiltered() ? dropIgnored(stagedBytes) : stagedBytes) >> 2;
  setF64(Head.Candidates, f64At(Head.Candidates) + toF64(count));
  setF64(Head.BoxPairs, f64At(Head.BoxPairs) + toF64(stagedBytes >> 2));
  if (f64At(Head.Candidates) > mostCandidates() || f64At(Head.BoxPairs) > mostBoxPairs())
    halt(Status.TooManyCandidates);
  if (i32At(Head.PairCount) === OVERFLOWED && f64At(Head.Candidates) >= mostStored())
    reserve(Region.Pairs, mostStored() * toF64(Stride.Pair));
  const before = i32At(Head.PairCount);
  if (!running() || before === OVERFLOWED) return 0;
  if (before + count > regionSize(Region.Pairs) >> 3) {
    setI32(Head.PairCount, OVERFLOWED);
    return 0;
  }

  let pair = regionAt(Region.Pairs) + before * Stride.Pair;
  for (let at: i32 = Scratch.Staged; at < Scratch.Staged + count * 4; at += 4) {
    const first = i32At(at);
    const gap = i32At(at + Staging.Second) - first;
    const drop = gap & (gap >> 31);
    setI32(pair, first + drop);
    setI32(pair + 4, first + gap - drop);
    pair += Stride.Pair;
  }
  setI32(Head.PairCount, before + count);
  if (before + count > i32At(Head.MaxContacts)) dropMisses();
  return 0;
}

function dropIgnored(stagedBytes: i32): i32 {
  let kept = 0;
  for (let at: i32 = Scratch.Staged; at < Scratch.Staged + stagedBytes; at += 4) {
    const a = i32At(at);
    const b = i32At(at + Staging.Second);
    setI32(Scratch.Staged + kept, a);
    setI32(Scratch.Staged + Staging.Second + kept, b);
    kept += toBit(filtersMeet(filterAt(a), filterAt(b))) << 2;
  }
  return kept;
}

function dropMisses(): void {
  const known = i32At(Head.TouchingCount);
  const touching = known + keepTouching(regionAt(Region.Pairs) + known * Stride.Pair, i32At(Head.PairCount) - known);
  setI32(Head.TouchingCount, touching);
  setI32(Head.PairCount, touching);
  if (touching > i32At(Head.MaxContacts)) halt(Status.TooManyContacts);
}

/** Sorts the pairs, whose indices are below `end`. Their order then owes nothing to how they were found. */
export function finishPairs(end: i32): bool {
  const count = i32At(Head.PairCount);
  if (count === OVERFLOWED) reserve(Region.Pairs, lesser(f64At(Head.Candidates), mostStored()) * toF64(Stride.Pair));
  if (!running() || !reserve(Region.Work, sortBytes(count))) return false;
  sortPairs(regionAt(Region.Pairs), count, bitLength(end), regionAt(Region.Work));
  return true;
}
