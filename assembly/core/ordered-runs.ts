// A list that tasks fill at once, and that ends up in order. Each step of the loop appends one run to a staging area,
// wherever there is room. The runs are then given their true places, and are copied there.

import { copyStructs, StructArray, structsFrom } from "./arrays";
import { Region } from "./memory-map";
import { regionAs, reserveItems } from "./regions";
import { push } from "./stack";
import { claim, pushTally, Tally } from "./tally";

@unmanaged
export class StagedRun {
  /** In the staging area. */
  first: i32;
  count: i32;
  /** In the finished list. */
  place: i32;
}

@unmanaged
export class OrderedRuns<T> {
  staged: StructArray<T>;
  /** How many items that has room for. The runs go on counting past it, so that it has to grow only once. */
  room: i32;
  length: Tally;
  /** By step, in `Region.Runs`. */
  runs: StructArray<StagedRun>;
  runCount: i32;
}

/** Without room for the table of runs, the call fails. */
export function pushOrderedRuns<T>(staged: StructArray<T>, room: i32, runCount: i32): OrderedRuns<T> {
  const list = push<OrderedRuns<T>>();
  reserveItems(Region.Runs, runCount, offsetof<StagedRun>());
  list.staged = staged;
  list.room = room;
  list.length = pushTally(0);
  list.runs = regionAs<StructArray<StagedRun>>(Region.Runs);
  list.runCount = runCount;
  return list;
}

/** Every step must stage a run, if only an empty one. */
export function stageRun<T>(list: OrderedRuns<T>, step: i32, items: StructArray<T>, count: i32): void {
  const first = claim(list.length, count);
  list.runs[step].first = first;
  list.runs[step].count = count;
  if (first + count <= list.room) copyStructs<T>(structsFrom<T>(list.staged, first), items, count);
}

/** Gives each run its place, and returns the length of the list. */
export function placeStagedRuns<T>(list: OrderedRuns<T>): i32 {
  let place = 0;
  for (let step = 0; step < list.runCount; step++) {
    list.runs[step].place = place;
    place += list.runs[step].count;
  }
  return place;
}
