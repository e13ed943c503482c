import { resized } from "../allocate";
import type { Heap } from "../store/heap";
import { copyOut } from "../store/table";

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

/** @internal */
export class OverlapColumns {
  count = 0;
  a: Int32Array = new Int32Array(0);
  b: Int32Array = new Int32Array(0);
  normalX: Float64Array = new Float64Array(0);
  normalY: Float64Array = new Float64Array(0);
  depth: Float64Array = new Float64Array(0);

  /** Takes the contacts that the kernels last found. If memory runs out, the old ones stay. */
  read(heap: Heap): void {
    const table = heap.slots.contacts;
    const count = heap.view(table).count;
    const a = resized(this.a, count);
    const b = resized(this.b, count);
    const normalX = resized(this.normalX, count);
    const normalY = resized(this.normalY, count);
    this.depth = resized(this.depth, count);
    this.a = a;
    this.b = b;
    this.normalX = normalX;
    this.normalY = normalY;
    this.count = count;
    copyOut(heap, heap.view(table).idAs, a);
    copyOut(heap, heap.view(table).idBs, b);
    copyOut(heap, heap.view(table).normalXs, normalX);
    copyOut(heap, heap.view(table).normalYs, normalY);
    copyOut(heap, heap.view(table).depths, this.depth);
  }
}

/** @internal */
export class BatchOverlaps extends OverlapColumns implements Overlaps {
  *[Symbol.iterator](): Iterator<Overlap> {
    for (let i = 0; i < this.count; i++) {
      yield { a: this.a[i], b: this.b[i], normalX: this.normalX[i], normalY: this.normalY[i], depth: this.depth[i] };
    }
  }
}
