// The contact of one pair, with its points.

import type { WorldState } from "../bodies/state";
import { unwritable } from "../call";
import { isWritable } from "../check";
import type { Geometry } from "../shapes/geometry";
import type { Heap } from "../store/heap";
import type { Vector } from "../types";
import type { Contact } from "./overlaps";

/** Measures the deepest contact of two bodies. Returns how many points it has: none if they don't overlap. */
function collideBodies(heap: Heap, a: number, b: number, call: string): number {
  const { mtv, manifold } = heap.slots;
  heap.run(call, (kernel) => kernel.collide(mtv, manifold, a, b));
  return heap.view(manifold).count;
}

function hasParts({ kind }: Geometry): boolean {
  return kind === "tiles" || kind === "compound";
}

/** `collideBodies` for the two parts of a contact that was found earlier. */
export function collideParts(state: WorldState, contact: Contact, call: string): number {
  const { heap } = state;
  const { a, b } = contact;
  if (!hasParts(state.checkBody(a, call)) && !hasParts(state.checkBody(b, call)))
    return contact.partA === 0 && contact.partB === 0 ? collideBodies(heap, a, b, call) : 0;
  const { partContact, manifold } = heap.slots;
  heap.view(partContact).partA = contact.partA;
  heap.view(partContact).partB = contact.partB;
  heap.view(partContact).x = contact.normalX;
  heap.view(partContact).y = contact.normalY;
  heap.view(partContact).depth = contact.depth;
  heap.run(call, (kernel) => kernel.pointsOfPart(manifold, a, b, partContact));
  return heap.view(manifold).count;
}

/** The points of the contact last measured. Reuses the objects already in `out`. */
export function readManifold(heap: Heap, count: number, out: Vector[]): Vector[] {
  try {
    writeManifold(heap, count, out);
  } catch (cause) {
    throw unwritable(cause);
  }
  return out;
}

/** `readManifold` for a caller that catches a failed write itself. Adding 0 turns -0 into 0. */
export function writeManifold(heap: Heap, count: number, out: Vector[]): void {
  const { manifold } = heap.slots;
  if (count > 0) writePoint(out, 0, heap.view(manifold).x1 + 0, heap.view(manifold).y1 + 0);
  if (count > 1) writePoint(out, 1, heap.view(manifold).x2 + 0, heap.view(manifold).y2 + 0);
  if (out.length !== count) out.length = count;
}

/** A frozen point is replaced. Asking first whether it is would take longer than a test of two circles. */
export function writePoint(points: Vector[], index: number, x: number, y: number): void {
  const point = points[index];
  try {
    if (point !== undefined) {
      point.x = x;
      point.y = y;
      return;
    }
  } catch (cause) {
    if (isWritable(point)) throw cause;
  }
  points[index] = { x, y };
}
