import { Region } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { rememberSelf, unproxied } from "../proxy";
import { copyIndices } from "../store/input";
import { copyOut, resized } from "../store/table";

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
    rememberSelf(this);
  }

  *[Symbol.iterator](): Iterator<{ a: number; b: number }> {
    for (const i of unproxied(this).#rows(this)) yield { a: this.a[i], b: this.b[i] };
  }
}

/**
 * @internal Compares the contacts that the kernels have just found with the last ones.
 * All that can fail happens here. The call that it returns takes the events.
 */
export function prepareEvents({ heap, ids }: WorldState, began: PairColumns, ended: PairColumns): () => void {
  const { contacts, events } = heap.slots;
  const { removedIds } = ids;
  heap.ensure(Region.Input, 4 * removedIds.length);
  copyIndices(heap, heap.at(Region.Input), removedIds);
  heap.run("detect", (kernel) => kernel.findEvents(events, contacts, heap.at(Region.Input), removedIds.length));

  const counts = [heap.view(events).beganCount, heap.view(events).endedCount];
  const columns = [began.a, began.b, ended.a, ended.b].map((column, i) => resized(column, counts[i >> 1]));
  return () => {
    copyOut(heap, heap.view(events).beganAs, columns[0]);
    copyOut(heap, heap.view(events).beganBs, columns[1]);
    copyOut(heap, heap.view(events).endedAs, columns[2]);
    copyOut(heap, heap.view(events).endedBs, columns[3]);
    [began.count, ended.count] = counts;
    [began.a, began.b, ended.a, ended.b] = columns;
    heap.kernel.commitEvents(events);
  };
}
