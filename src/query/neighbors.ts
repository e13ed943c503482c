import { resized } from "../allocate";
import type { WorldState } from "../bodies/state";
import { checkSize, invalid } from "../check";
import { copyOut } from "../store/table";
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

class NeighborColumns implements Neighbors {
  count = 0;
  a: Int32Array = new Int32Array(0);
  b: Int32Array = new Int32Array(0);
  dx: Float64Array = new Float64Array(0);
  dy: Float64Array = new Float64Array(0);

  *[Symbol.iterator](): Iterator<NeighborPair> {
    for (let i = 0; i < this.count; i++) yield { a: this.a[i], b: this.b[i], dx: this.dx[i], dy: this.dy[i] };
  }
}

/** @internal */
export function neighbors({ heap }: WorldState, radius: number, given?: Filter, out?: Neighbors): Neighbors {
  checkSize(radius, "neighbors: radius");
  const result = out ?? new NeighborColumns();
  if (!(result instanceof NeighborColumns) || !Object.isExtensible(result))
    throw invalid("neighbors: out", "an earlier result of neighbors", out);
  const filter = writeFilter(heap, given);
  heap.runShared("neighbors", (kernel, slots) => kernel.neighbors(slots.neighbors, filter, radius));
  const table = heap.slots.neighbors;
  const count = heap.view(table).count;
  const [a, b, dx, dy] = [result.a, result.b, result.dx, result.dy].map((column) => resized(column, count));
  copyOut(heap, heap.view(table).idAs, a);
  copyOut(heap, heap.view(table).idBs, b);
  copyOut(heap, heap.view(table).dxs, dx);
  copyOut(heap, heap.view(table).dys, dy);
  return Object.assign(result, { count, a, b, dx, dy });
}
