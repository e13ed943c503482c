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

/** Nearest and earliest first, then by body, part, piece and place. */
function compareHits(heap: Heap, a: HitRecord, b: HitRecord): number {
  return (
    heap.view(a).distance - heap.view(b).distance ||
    heap.view(a).fraction - heap.view(b).fraction ||
    heap.view(a).body - heap.view(b).body ||
    heap.view(a).part - heap.view(b).part ||
    heap.view(a).key - heap.view(b).key ||
    heap.view(a).x - heap.view(b).x ||
    heap.view(a).y - heap.view(b).y
  );
}

/** Up to this many hits, plain loops are several times as quick as the engine's sort and a set. */
const FEW_HITS = 16;

/** The listed hits of one kind, in order. */
function sortedHits(heap: Heap, kind: HitKind): HitRecord[] {
  const hits: HitRecord[] = [];
  const count = hitCount(heap);
  for (let i = 0; i < count; i++) {
    const hit = hitAt(heap, i);
    if (heap.view(hit).kind !== kind) continue;
    let place = hits.length;
    for (; count <= FEW_HITS && place > 0 && compareHits(heap, hit, hits[place - 1]) < 0; place--)
      hits[place] = hits[place - 1];
    hits[place] = hit;
  }
  return count <= FEW_HITS ? hits : hits.sort((a, b) => compareHits(heap, a, b));
}

function hasPart(hits: readonly Hit[], count: number, body: number, part: number): boolean {
  for (let i = 0; i < count; i++) if (hits[i].body === body && hits[i].part === part) return true;
  return false;
}

/** @internal Refills `hits` with the first listed hit of one kind on each part, nearest first. */
export function readFirstHitOfEachPart(heap: Heap, kind: HitKind, hits: Hit[]): Hit[] {
  const rows = sortedHits(heap, kind);
  const seen = rows.length > FEW_HITS ? new Set<number>() : undefined;
  let count = 0;
  for (const row of rows) {
    const [body, part] = [heap.view(row).body, heap.view(row).part];
    if (seen ? seen.add(body * MAX_TILES + part).size === count : hasPart(hits, count, body, part)) continue;
    hits[count] = readHit(heap, row, hits[count]);
    count++;
  }
  if (hits.length !== count) hits.length = count;
  return hits;
}
