// The contact of one pair, with its points.

import { unwritable } from "../call";
import { isWritable } from "../check";
import type { Heap } from "../store/heap";
import type { Vector } from "../types";

/**
 * Measures the contact of two parts, or the bodies' deepest. Returns how many points it has: none if they don't
 * overlap.
 */
export function collideBodies(
  heap: Heap,
  a: number,
  b: number,
  call: string,
  partA: number = -1,
  partB: number = -1,
): number {
  const { mtv, manifold } = heap.slots;
  heap.run(call, (kernel) => kernel.collide(mtv, manifold, a, b, partA, partB));
  return heap.view(manifold).count;
}

/** The points of the contact last measured. Reuses the objects already in `out`. Adding 0 turns -0 into 0. */
export function readManifold(heap: Heap, count: number, out: Vector[]): Vector[] {
  const { manifold } = heap.slots;
  try {
    for (let i = 0; i < count; i++) {
      if (!isWritable(out[i])) out[i] = { x: 0, y: 0 };
      out[i].x = (i === 0 ? heap.view(manifold).x1 : heap.view(manifold).x2) + 0;
      out[i].y = (i === 0 ? heap.view(manifold).y1 : heap.view(manifold).y2) + 0;
    }
    out.length = count;
  } catch (cause) {
    throw unwritable(cause);
  }
  return out;
}
