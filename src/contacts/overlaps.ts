import type { Heap } from "../store/heap";
import type { Pointer } from "../store/slots";

/** One overlapping pair. */
export interface Overlap {
  a: number;
  b: number;
  /** The unit normal, from `a` to `b`. */
  normalX: number;
  normalY: number;
  /** Moving `b` by normal × depth parts two convex shapes, and no shorter move does. */
  depth: number;
}

/** The overlap of one part of body `a` with one part of body `b`. */
export interface Contact extends Overlap {
  /** A compound's child, a tile (`row * columns + column`), or 0 for any other shape. */
  partA: number;
  partB: number;
}

/** Overlapping pairs, as columns of length `count`. Iterating gives a fresh object for each. */
export interface Overlaps<Row extends Overlap = Overlap> extends Iterable<Row> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
  readonly depth: Float64Array;
}

/**
 * @internal Where the columns lie of the contacts that the kernels last found: those of `Overlaps` in their order, and
 * then the parts, unless all are 0.
 */
export function contactColumnsIn(heap: Heap): Pointer[] {
  const table = heap.slots.contacts;
  const columns = [
    heap.view(table).idAs,
    heap.view(table).idBs,
    heap.view(table).normalXs,
    heap.view(table).normalYs,
    heap.view(table).depths,
  ];
  return heap.view(table).hasParts ? [...columns, heap.view(table).partAs, heap.view(table).partBs] : columns;
}
