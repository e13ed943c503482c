// A search gathers pairs in a buffer, and hands them to a `flush` function whenever it has enough. That function is
// given the buffer, which may be part of a larger struct of the caller's.

import { allocI32s, I32Array } from "../../core/arrays";
import { fail, failed, Status } from "../../core/status";
import { allocCopy } from "../../core/structs";
import { addToTally, allocTally, Tally } from "../../parallel/tally";
import { Grid, SpatialHash } from "./hash";

export const enum Buffered {
  /** The buffer is flushed once it has this many. */
  Pairs = 1024,
  /** Room for the hits that come before the next check. */
  Slack = 512,
  /** The length of each of its two columns. */
  Column = Buffered.Pairs + Buffered.Slack + 4,
}

@unmanaged
export class PairBuffer {
  mostFlushed: f64;
  /** What is searched. The boxes of `source` are looked up, in `target` if they are paired with other boxes. */
  hash: SpatialHash;
  source: Grid;
  target: Grid;
  /** How many pairs have been flushed. The search fails if that passes `mostFlushed`. */
  flushed: Tally;
  /** The first of each pair. The second is `Buffered.Column` further on. */
  columns: I32Array;
  count: i32;
  /** Whether `flush` gets places in the hash, and not ids. */
  keepsPlaces: bool;
}

export type Flush<T> = (buffer: T) => void;

/** Makes a buffer empty, with columns of its own. */
export function allocPairColumns(buffer: PairBuffer, hash: SpatialHash, mostFlushed: f64): void {
  buffer.hash = hash;
  buffer.keepsPlaces = false;
  buffer.flushed = allocTally(0);
  buffer.mostFlushed = mostFlushed;
  buffer.columns = allocI32s(2 * Buffered.Column);
  buffer.count = 0;
}

/** An empty buffer for one range of a search. All else that a buffer changes must be a tally, which the two share. */
export function allocOwnBuffer<T extends PairBuffer>(buffer: T): T {
  const own = allocCopy<T>(buffer);
  own.columns = allocI32s(2 * Buffered.Column);
  own.count = 0;
  return own;
}

/** Hands on a buffer of ids, and empties it. */
export function flushIds<T extends PairBuffer>(buffer: T, flush: Flush<T>): void {
  assert(buffer.count <= Buffered.Pairs + Buffered.Slack, "the pair buffer had room");
  if (buffer.count === 0) return;
  if (addToTally(buffer.flushed, f64(buffer.count)) > buffer.mostFlushed) fail(Status.TooManyCandidates);
  if (!failed()) flush(buffer);
  buffer.count = 0;
}

/** Appends to a buffer of ids, and flushes it if it is full. */
export function addIdPair<T extends PairBuffer>(buffer: T, a: i32, b: i32, flush: Flush<T>): void {
  buffer.columns[buffer.count] = a;
  buffer.columns[Buffered.Column + buffer.count] = b;
  buffer.count++;
  if (buffer.count >= Buffered.Pairs) flushIds<T>(buffer, flush);
}

/** `flushIds` for a buffer of places in its hash. */
export function flushPlaces<T extends PairBuffer>(buffer: T, flush: Flush<T>): void {
  const owners = buffer.hash.owners;
  const columns = buffer.columns;
  for (let i = 0, count = buffer.keepsPlaces ? 0 : buffer.count; i < count; i++) {
    columns[i] = owners[columns[i]].id;
    columns[Buffered.Column + i] = owners[columns[Buffered.Column + i]].id;
  }
  flushIds<T>(buffer, flush);
}
