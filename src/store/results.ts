// Copies answers out of a heap.

import { PairResult, Scratch } from "../../assembly/layout";
import { isWritable } from "../check";
import type { Vector } from "../types";
import type { Heap } from "./heap";

/** Measures the contact of two parts, or the bodies' deepest. Returns how many points it has: none if they don't overlap. */
export function collideBodies(
  heap: Heap,
  a: number,
  b: number,
  call: string,
  partA: number = -1,
  partB: number = -1,
): number {
  do heap.kernel.collideBodies(a, b, partA, partB);
  while (heap.mustRetry(call));
  return heap.number(Scratch.Result + PairResult.PointCount);
}

/** The points of the contact last measured. Reuses the objects already in `out`. */
export function readPoints(heap: Heap, count: number, out: Vector[]): Vector[] {
  for (let i = 0; i < count; i++) {
    if (!isWritable(out[i])) out[i] = { x: 0, y: 0 };
    out[i].x = heap.number(Scratch.Result + PairResult.Points + i * 16) + 0;
    out[i].y = heap.number(Scratch.Result + PairResult.Points + i * 16 + 8) + 0;
  }
  out.length = count;
  return out;
}
