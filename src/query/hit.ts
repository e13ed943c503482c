import type { HitKind, HitRecord } from "../../assembly/abi";
import { unwritable } from "../call";
import { isWritable } from "../check";
import { MAX_TILES } from "../limits";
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

/** @internal Of the hits that the last kernel listed. */
export function hitCount(heap: Heap): number {
  return heap.view(heap.slots.hits).count;
}

/** @internal */
export function hitAt(heap: Heap, index: number): HitRecord {
  return heap.element(heap.view(heap.slots.hits).items, index, offsetof<HitRecord>());
}

/** @internal `out` is refilled if it can be. */
export function readHit(heap: Heap, record: HitRecord, out?: Hit | null): Hit {
  const hit = isWritable(out)
    ? out
    : { body: 0, part: 0, x: 0.5, y: 0.5, normalX: 0.5, normalY: 0.5, distance: 0.5, fraction: 0.5 };
  try {
    hit.body = heap.view(record).body;
    hit.part = heap.view(record).part;
    hit.x = heap.view(record).x;
    hit.y = heap.view(record).y;
    hit.normalX = heap.view(record).normalX;
    hit.normalY = heap.view(record).normalY;
    hit.distance = heap.view(record).distance;
    hit.fraction = heap.view(record).fraction;
  } catch (cause) {
    throw unwritable(cause);
  }
  return hit;
}

/** @internal The answer of a kernel that gives a single hit. */
export function readHitOrMiss(heap: Heap, out: Hit | null | undefined): Hit | null {
  return heap.view(heap.slots.hit).body < 0 ? null : readHit(heap, heap.slots.hit, out);
}

/** The listed hits of one kind: nearest first, then by body, part, piece and place. */
function hitsByDistance(heap: Heap, kind: HitKind): HitRecord[] {
  const hits: HitRecord[] = [];
  for (let i = 0; i < hitCount(heap); i++) {
    const hit = hitAt(heap, i);
    if (heap.view(hit).kind === kind) hits.push(hit);
  }
  return hits.sort(
    (a, b) =>
      heap.view(a).distance - heap.view(b).distance ||
      heap.view(a).body - heap.view(b).body ||
      heap.view(a).part - heap.view(b).part ||
      heap.view(a).key - heap.view(b).key ||
      heap.view(a).x - heap.view(b).x ||
      heap.view(a).y - heap.view(b).y,
  );
}

/** @internal Refills `hits` with the first listed hit of one kind on each part, nearest first. */
export function readFirstHitOfEachPart(heap: Heap, kind: HitKind, hits: Hit[]): Hit[] {
  const seen = new Set<number>();
  for (const row of hitsByDistance(heap, kind)) {
    const part = heap.view(row).body * MAX_TILES + heap.view(row).part;
    if (seen.has(part)) continue;
    hits[seen.size] = readHit(heap, row, hits[seen.size]);
    seen.add(part);
  }
  hits.length = seen.size;
  return hits;
}
