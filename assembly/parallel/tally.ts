import { F64Array } from "../core/arrays";
import { Region } from "../core/memory-map";
import { isInTask, regionBytes } from "../core/regions";
import { alloc } from "../core/stack";
import { partAt } from "../core/structs";
import { addAtomically, raiseAtomically } from "./atomics";

/** A count or a maximum that all the tasks of a loop contribute to. Read it once they are done. */
@unmanaged
export class Tally {
  value: f64;
}

export function allocTally(value: f64): Tally {
  const tally = alloc<Tally>();
  tally.value = value;
  return tally;
}

/** Returns the new total. The amount is whole, so that the order of the tasks can't show. */
export function addToTally(tally: Tally, amount: f64): f64 {
  if (isInTask()) return addAtomically(partAt<Tally, F64Array>(tally, 0), amount);
  tally.value += amount;
  return tally.value;
}

export function raiseTally(tally: Tally, value: f64): void {
  if (isInTask()) raiseAtomically(partAt<Tally, F64Array>(tally, 0), value);
  else if (value > tally.value) tally.value = value;
}

/** Takes `count` places in a list whose length is the tally, and returns the first. */
export function claim(length: Tally, count: i32): i32 {
  return i32(addToTally(length, f64(count))) - count;
}

/** `claim` for a list that fills a region with items of so many bytes. It gives -1 if they don't fit. */
export function claimInRegion(length: Tally, region: Region, count: i32, bytes: i32): i32 {
  const first = claim(length, count);
  return f64(first + count) * f64(bytes) > f64(regionBytes(region)) ? -1 : first;
}
