import type { WorldState } from "../bodies/state";
import { checkSize } from "../check";
import { type Format, Table } from "../results/table";
import { type Filter, writeFilter } from "./filter";

/** Two bodies whose positions are near each other. */
export interface NeighborPair {
  a: number;
  b: number;
  /** From the position of `a` to that of `b`. */
  dx: number;
  dy: number;
}

/**
 * What `neighbors` found, as columns of length `count`. They are sorted by `a` and `b`, with `a < b`. Iterating gives a
 * fresh object for each pair.
 */
export interface Neighbors extends Iterable<NeighborPair> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly dx: Float64Array;
  readonly dy: Float64Array;
}

const COLUMNS = { a: Int32Array, b: Int32Array, dx: Float64Array, dy: Float64Array };
const NEIGHBORS: Format<typeof COLUMNS, NeighborPair> = {
  columns: COLUMNS,
  row: ({ a, b, dx, dy }, i) => ({ a: a[i], b: b[i], dx: dx[i], dy: dy[i] }),
};

/** @internal */
export function neighbors({ heap }: WorldState, radius: number, given?: Filter, out?: Neighbors): Neighbors {
  checkSize(radius, "neighbors: radius");
  const result = Table.reused(out, NEIGHBORS, "neighbors") ?? new Table(NEIGHBORS);
  const filter = writeFilter(heap, given);
  heap.runShared("neighbors", (kernel, slots) => kernel.neighbors(slots.neighbors, filter, radius));
  const table = heap.slots.neighbors;
  result.read(heap, heap.view(table).count, [
    heap.view(table).idAs,
    heap.view(table).idBs,
    heap.view(table).dxs,
    heap.view(table).dys,
  ]);
  return result;
}
