// How the present call is going. These are module variables, which in wasm belong to one instance, and so to one
// thread.

import { Region } from "./memory-map";

export const enum Status {
  Done,
  /** Grow `wantedRegion()` to `wantedBytes()`, then call again. The world is as it was. */
  Grow,
  TooManyContacts,
  TooManyCandidates,
  TooManyPieces,
  TooManyOccluders,
  // For the rest, `culprit()` has the id or index at fault.
  BadNumber,
  NotConvex,
  /** The body would end past the limit on coordinates. */
  OutOfBounds,
}

let status: Status = Status.Done;
let blamed: i32 = 0;
let regionToGrow: Region = Region.Shapes;
let bytesToGrowTo: f64 = 0;

export function clearStatus(): void {
  status = Status.Done;
}

export function callStatus(): Status {
  return status;
}

/** Once a call has failed, its results mean nothing, and the kernels unwind without a commit. */
export function failed(): bool {
  return status !== Status.Done;
}

/** The first failure of a call is the one that counts. */
export function fail(reason: Status): void {
  if (!failed()) status = reason;
}

export function failBecauseOf(reason: Status, id: i32): void {
  if (!failed()) blamed = id;
  fail(reason);
}

export function failForRoom(region: Region, bytes: f64): void {
  if (failed()) return;
  regionToGrow = region;
  bytesToGrowTo = bytes;
  fail(Status.Grow);
}

export function culprit(): i32 {
  return blamed;
}

export function wantedRegion(): Region {
  return regionToGrow;
}

export function wantedBytes(): f64 {
  return bytesToGrowTo;
}
