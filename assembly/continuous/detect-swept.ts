// Continuous collision detection: the first contact of every pair of bodies during one step of them all.

import { I32Array, StructArray, structsFrom } from "../core/arrays";
import { List, openList } from "../core/list";
import { minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { sortStructs } from "../core/sort";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { forEachRange } from "../core/threads";
import { CellSort, pushCellSort, sortByCell } from "../spatial/cell-sort";
import { Owner } from "../spatial/hash";
import { BodyList, pushCollidingBodies } from "../world/bodies";
import { world } from "../world/world";
import { Impact } from "./impact";
import { Steps } from "./steps";
import { findSweptDynamicPairs } from "./swept-dynamics";
import { pushSweptPairs } from "./swept-pairs";
import { findSweptStaticPairs } from "./swept-statics";

/** `out` gets the impacts, in order of their fractions, and then of a and b. The static index must be up to date. */
export function detectImpacts(out: List<Impact>, dynamics: BodyList, steps: Steps): void {
  const pairs = pushSweptPairs(steps);
  const colliding = pushCollidingBodies(dynamics);
  findSweptDynamicPairs(pairs, colliding);
  if (world().staticCount > 0) findSweptStaticPairs(pairs, colliding);
  const count = i32(pairs.impactCount.value);
  if (
    !failed() &&
    reserveItems(Region.Pairs, count, offsetof<Impact>()) &&
    reserveItems(Region.Output, count, offsetof<Impact>())
  ) {
    openList<Impact>(out, Region.Output);
    out.count = count;
    if (count > 0) sortImpacts(out.items, pairs.impacts, count);
  }
  pop(pairs);
}

const GRAIN: i32 = 2048;

@unmanaged
class ImpactSort {
  out: StructArray<Impact>;
  impacts: StructArray<Impact>;
  count: i32;
  /** Its cells are the buckets. */
  order: CellSort;
}

/** A bucket sort, which leaves about one impact to a bucket. It works in `Region.Work`. */
function sortImpacts(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32): void {
  const ownerBytes = count * offsetof<Owner>();
  const tableLength = (2 * count + 4) & ~3;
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
