import { Head, Region, Hit as Row } from "../../assembly/layout";
import { isWritable } from "../check";
import type { Heap } from "../store/heap";

/** A place on a body's surface that a ray or a moving shape has met. */
export interface Hit {
  body: number;
  /** A compound's child, a tile (`row * columns + column`), or 0 for any other shape. */
  part: number;
  x: number;
  y: number;
  /** The surface's unit normal, pointing out of it. */
  normalX: number;
  normalY: number;
  /** How far from the start, along the path. */
  distance: number;
  /** The share of the whole ray or step that came before. */
  fraction: number;
}

/** @internal */
export function hitCount(heap: Heap): number {
  return heap.int(Head.HitCount);
}

/** @internal */
export function hitAt(heap: Heap, index: number): number {
  return heap.at(Region.Hits) + index * Row.Size;
}

/** @internal `out` is refilled if it can be. */
export function readHit(heap: Heap, row: number, out?: Hit | null): Hit {
  const hit = isWritable(out)
    ? out
    : { body: 0, part: 0, x: 0.5, y: 0.5, normalX: 0.5, normalY: 0.5, distance: 0.5, fraction: 0.5 };
  hit.body = heap.int(row + Row.Body);
  hit.part = heap.int(row + Row.Part);
  hit.x = heap.number(row + Row.X);
  hit.y = heap.number(row + Row.Y);
  hit.normalX = heap.number(row + Row.NormalX);
  hit.normalY = heap.number(row + Row.NormalY);
  hit.distance = heap.number(row + Row.Distance);
  hit.fraction = heap.number(row + Row.Fraction);
  return hit;
}

/** @internal The addresses of the listed rows of one kind, ordered by i32 or f64 fields. */
export function sortedRows(heap: Heap, kind: number, compare: (a: number, b: number) => number): number[] {
  const rows: number[] = [];
  for (let i = 0; i < hitCount(heap); i++) if (heap.int(hitAt(heap, i) + Row.Kind) === kind) rows.push(hitAt(heap, i));
  return rows.sort(compare);
}

/** @internal Nearest first, then by body, part and piece. */
export function byDistance(heap: Heap): (a: number, b: number) => number {
  const gap = (a: number, b: number, field: Row): number => heap.int(a + field) - heap.int(b + field);
  return (a, b) =>
    heap.number(a + Row.Distance) - heap.number(b + Row.Distance) ||
    gap(a, b, Row.Body) ||
    gap(a, b, Row.Part) ||
    gap(a, b, Row.Mover);
}
