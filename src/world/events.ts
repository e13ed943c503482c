import { Flag, Head, Region } from "../../assembly/layout";
import { copyOut, resized } from "../store/table";
import type { WorldState } from "./state";

/** Pairs of bodies, sorted, with `a < b`. */
export interface PairEvents extends Iterable<{ a: number; b: number }> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
}

/** @internal */
export class PairColumns implements PairEvents {
  count = 0;
  a: Int32Array = new Int32Array(0);
  b: Int32Array = new Int32Array(0);
  readonly #rows: (pairs: PairColumns) => Iterable<number>;

  constructor(rows: (pairs: PairColumns) => Iterable<number>) {
    this.#rows = rows;
  }

  *[Symbol.iterator](): Iterator<{ a: number; b: number }> {
    for (const i of this.#rows(this)) yield { a: this.a[i], b: this.b[i] };
  }
}

/**
 * @internal Compares the contacts that the kernels have just found with the last ones.
 * All that can fail happens here. The call that it returns takes the events.
 */
export function prepareEvents({ heap, ids }: WorldState, began: PairColumns, ended: PairColumns): () => void {
  do {
    const flags = heap.at(Region.Flags);
    for (const id of ids.removedIds) heap.u8[flags + id] |= Flag.Removed;
    heap.kernel.findEvents(ids.removedIds.length > 0);
    for (const id of ids.removedIds) heap.u8[flags + id] &= ~Flag.Removed;
  } while (heap.mustRetry("detect"));

  const counts = [heap.int(Head.BeganCount), heap.int(Head.EndedCount)];
  const columns = [began.a, began.b, ended.a, ended.b].map((column, i) => resized(column, counts[i >> 1]));
  return () => {
    for (let i = 0; i < 4; i++)
      copyOut(heap, heap.at(Region.Events) + i * heap.int(Head.EventCapacity) * 4, columns[i]);
    [began.count, ended.count] = counts;
    [began.a, began.b, ended.a, ended.b] = columns;
    heap.kernel.commitEvents();
  };
}
