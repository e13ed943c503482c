// Puts impacts in order of their fractions, and then of a, b and their parts. A counting sort leaves about one impact
// to a key.

import { I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair, Range, setPair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { minInt } from "../math/math";
import { forEachRange } from "../parallel/threads";
import { CountingSort, countingSort, endOfKey, openCountingSort, sortBucket } from "../sort/counting-sort";
import { sortStructs } from "../sort/short-lists";
import { world } from "../world/world";
import { Impact } from "./impact";

const GRAIN: i32 = 4096;

@unmanaged
class ImpactSort extends CountingSort {
  out: StructArray<Impact>;
  impacts: StructArray<Impact>;
  count: i32;
}

/** `out` gets the impacts in order. It works in `Region.Work`, and fails without room there. */
export function sortImpacts(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32): void {
  const keyCount = (2 * count + 3) & ~3;
  const itemBytes = 2 * count * offsetof<Pair>();
  if (!reserve(Region.Work, f64(itemBytes) + 4 * f64(keyCount + 1))) return;
  const sort = alloc<ImpactSort>();
  const items = regionAs<StructArray<Pair>>(Region.Work);
  openCountingSort(sort, items, structsFrom<Pair>(items, count), regionAt<I32Array>(Region.Work, itemBytes), keyCount);
  sort.out = out;
  sort.impacts = impacts;
  sort.count = count;
  forEachRange<ImpactSort>(sort, count, GRAIN, findKeys);
  countingSort<ImpactSort>(sort, count, sortBucketsOfImpacts);
  release(sort);
}

function findKeys(sort: ImpactSort, first: i32, end: i32): void {
  for (let i = first; i < end; i++) setPair(sort.items[i], keyOf(sort.impacts[i], sort.count), i);
}

/** The first `count` keys are for the pairs that start in overlap, by a. As many more are for the rest, by time. */
function keyOf(impact: Impact, count: i32): i32 {
  if (impact.fraction === 0) return i32((f64(impact.a) * f64(count)) / f64(world().idEnd));
  return count + minInt(i32(impact.fraction * f64(count)), count - 1);
}

function sortBucketsOfImpacts(sort: ImpactSort, firstBucket: i32, endBucket: i32): void {
  const out = sort.out;
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    sortBucket(places, sort, bucket);
    for (let i = places.first; i < places.end; i++) copy<Impact>(out[i], sort.impacts[sort.sorted[i].b]);
    for (let first = places.first, end = 0; first < places.end; first = end) {
      end = endOfKey(sort, first, places.end);
      if (end - first > 1) sortStructs<Impact>(structsFrom<Impact>(out, first), end - first, isEarlier);
    }
  }
  release(places);
}

function isEarlier(one: Impact, other: Impact): bool {
  if (one.fraction !== other.fraction) return one.fraction < other.fraction;
  if (one.a !== other.a) return one.a < other.a;
  if (one.b !== other.b) return one.b < other.b;
  return one.partA !== other.partA ? one.partA < other.partA : one.partB < other.partB;
}
