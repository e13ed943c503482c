// A list that the steps of a parallel loop append to, and that ends up in the order of those steps. Each step claims
// the next run of places. Threads claim them in any order, so their runs are then copied, in order, to the room after.

import { StructArray } from "../core/arrays";
import { Range } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes, reserveItems } from "../core/regions";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { quotient } from "../math/math";
import { allocTally, claim, Tally } from "./tally";
import { forEachRange, isShared } from "./threads";

/** About as many items as one task should copy. */
const COPY_GRAIN: f64 = 2048;

/** The items of one step. */
@unmanaged
export class ClaimedRun extends Range {
  /** Where they go in the ordered list. */
  place: i32;
  /** Free for the list's owner to use. */
  tag: i32;
}

@unmanaged
export class OrderedRuns {
  region: Region;
  bytesEach: i32;
  /** How many items the region has room for. The claims go on past it, so that it has to grow only once. */
  room: i32;
  claimed: Tally;
  /** By step, in `Region.Runs`. */
  runs: StructArray<ClaimedRun>;
  /** Of the finished list. Like the room, its first place is even. */
  first: i32;
  count: i32;
}

export function openOrderedRuns(list: OrderedRuns, region: Region, bytesEach: i32): void {
  list.region = region;
  list.bytesEach = bytesEach;
  list.room = quotient(regionBytes(region), bytesEach) & ~1;
  list.first = 0;
  list.count = 0;
}

/** Returns the first of `count` places, which are to be written only if they all lie within the room. */
export function claimRun(list: OrderedRuns, step: i32, count: i32): i32 {
  const first = claim(list.claimed, count);
  list.runs[step].first = first;
  list.runs[step].end = first + count;
  list.runs[step].place = first;
  return first;
}

/**
 * Both functions take a range of steps. `fill` claims a run for each, if only an empty one, and `copyRuns` copies each
 * run to its place. Without room, the call fails.
 */
export function fillInOrder<T extends OrderedRuns>(
  list: T,
  stepCount: i32,
  grain: i32,
  fill: (list: T, firstStep: i32, endStep: i32) => void,
  copyRuns: (list: T, firstStep: i32, endStep: i32) => void,
): void {
  if (!reserveItems(Region.Runs, stepCount, offsetof<ClaimedRun>())) return;
  list.runs = regionAs<StructArray<ClaimedRun>>(Region.Runs);
  list.claimed = allocTally(0);
  forEachRange<T>(list, stepCount, grain, fill);
  list.count = i32(list.claimed.value);
  release(list.claimed);
  if (isShared(stepCount, grain)) list.first = (list.count + 1) & ~1;
  if (failed() || !reserveItems(list.region, list.first + list.count + 1, list.bytesEach) || list.first === 0) return;
  for (let step = 0, place = list.first; step < stepCount; step++) {
    list.runs[step].place = place;
    place += list.runs[step].end - list.runs[step].first;
  }
  forEachRange<T>(list, stepCount, i32((COPY_GRAIN * f64(stepCount)) / f64(list.count)) + 1, copyRuns);
}
