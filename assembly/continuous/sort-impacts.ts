// Puts impacts in order of their fractions, and then of a and b, by a bucket sort with about one impact to a bucket.

import { I32Array, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { partitionPays } from "../core/partition";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { sortStructs } from "../core/sort";
import { pop, push } from "../core/stack";
import { copy } from "../core/structs";
import { forEachRange } from "../core/threads";
import { CellSort, pushCellSort, sortByCell } from "../spatial/cell-sort";
import { Owner } from "../spatial/hash";
import { prefixSum } from "../spatial/hash-passes";
import { world } from "../world/world";
import { Impact } from "./impact";

const GRAIN: i32 = 2048;

/** It works in `Region.Work`, and fails without room there. */
export function sortImpacts(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32): void {
  // Two buckets for each impact and the end of the last one, in whole vectors.
  const tableLength = (2 * count + 4) & ~3;
  if (partitionPays(count)) sortInParts(out, impacts, count, tableLength);
  else sortAtOnce(out, impacts, count, tableLength);
}

function sortAtOnce(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32, tableLength: i32): void {
  if (!reserveItems(Region.Work, tableLength, 4)) return;
  const starts = regionAs<I32Array>(Region.Work);
  zeroI32s(starts, tableLength);
  for (let i = 0; i < count; i++) {
    const bucket = bucketOf(impacts[i], count);
    starts[bucket] = starts[bucket] + 1;
  }
  prefixSum(starts, tableLength);
  for (let i = count - 1; i >= 0; i--) {
    const bucket = bucketOf(impacts[i], count);
    const place = starts[bucket] - 1;
    starts[bucket] = place;
    copy<Impact>(out[place], impacts[i]);
  }
  sortWithinBuckets(out, starts, 0, 2 * count);
}

@unmanaged
class ImpactSort {
  out: StructArray<Impact>;
  impacts: StructArray<Impact>;
  count: i32;
  /** Its cells are the buckets. */
  order: CellSort;
}

function sortInParts(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32, tableLength: i32): void {
  const ownerBytes = count * offsetof<Owner>();
  if (!reserve(Region.Work, f64(2 * ownerBytes) + f64(4 * tableLength))) return;
  const sort = push<ImpactSort>();
  sort.out = out;
  sort.impacts = impacts;
  sort.count = count;
  sort.order = pushCellSort(
    regionAs<I32Array>(Region.Work),
    regionAt<I32Array>(Region.Work, 2 * ownerBytes),
    tableLength,
  );
  sort.order.owners = regionAs<StructArray<Owner>>(Region.Work);
  sort.order.spareOwners = regionAt<StructArray<Owner>>(Region.Work, ownerBytes);
  forEachRange<ImpactSort>(sort, count, 2 * GRAIN, findBuckets);
  sortByCell(sort.order, count);
  forEachRange<ImpactSort>(sort, 2 * count, GRAIN, fillBuckets);
  pop(sort);
}

function findBuckets(sort: ImpactSort, first: i32, end: i32): void {
  const buckets = sort.order.cells;
  for (let i = first; i < end; i++) buckets[i] = bucketOf(sort.impacts[i], sort.count);
}

function fillBuckets(sort: ImpactSort, first: i32, end: i32): void {
  const out = sort.out;
  const impacts = sort.impacts;
  const owners = sort.order.owners;
  const starts = sort.order.cellStarts;
  for (let place = starts[first], last = starts[end]; place < last; place++)
    copy<Impact>(out[place], impacts[owners[place].id]);
  sortWithinBuckets(out, starts, first, end);
}

function sortWithinBuckets(out: StructArray<Impact>, starts: I32Array, first: i32, end: i32): void {
  for (let bucket = first; bucket < end; bucket++) {
    const size = starts[bucket + 1] - starts[bucket];
    if (size > 1) sortStructs<Impact>(structsFrom<Impact>(out, starts[bucket]), size, isEarlier);
  }
}

/** The first `count` buckets are for the pairs that start in overlap, by a. As many more are for the rest, by time. */
function bucketOf(impact: Impact, count: i32): i32 {
  if (impact.fraction === 0) return i32((f64(impact.a) * f64(count)) / f64(world().idEnd));
  return count + minInt(i32(impact.fraction * f64(count)), count - 1);
}

function isEarlier(one: Impact, other: Impact): bool {
  if (one.fraction !== other.fraction) return one.fraction < other.fraction;
  return one.a !== other.a ? one.a < other.a : one.b < other.b;
}
