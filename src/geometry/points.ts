// Reads lists of points in any of the forms that users have.

import { checkCoordinate, checkList, invalid, isCoordinate, NO_BODY, overLimit } from "../check";
import { MAX_VERTICES } from "../limits";
import { side } from "./side";

/** Points as a flat list (x, y, ...), as `[x, y]` pairs, or as `{ x, y }` objects. */
export type Points =
  ArrayLike<number> | ArrayLike<ArrayLike<number>> | ArrayLike<{ readonly x: number; readonly y: number }>;

/** Closed paths of x, y, ... */
export type Rings = readonly (readonly number[])[];

export function checkVertexCount(count: number, what: string): void {
  if (count > MAX_VERTICES) throw overLimit(`${what}: the vertex count`, "100,000", count);
}

/** Returns x, y, ... */
export function readPoints(points: Points, what: string): number[] {
  const { length } = checkList<ArrayLike<unknown>>(points, what, "INVALID_SHAPE");
  const isFlat = typeof points[0] !== "object";
  if (isFlat && length % 2 !== 0) throw invalid(`${what}.length`, "even (x, y, ...)", length, NO_BODY, "INVALID_SHAPE");
  const count = isFlat ? length / 2 : length;
  if (count > MAX_VERTICES + 1) checkVertexCount(count, what);

  const flat: number[] = [];
  for (let i = 0; i < count; i++) {
    const item = points[i] as { x?: unknown; y?: unknown; 0?: unknown; 1?: unknown } | null | undefined;
    const x = isFlat ? points[2 * i] : (item?.x ?? item?.[0]);
    const y = isFlat ? points[2 * i + 1] : (item?.y ?? item?.[1]);
    if (!isCoordinate(x) || !isCoordinate(y)) {
      checkCoordinate(x, `${what}: x of point ${i}`, NO_BODY, "INVALID_SHAPE");
      checkCoordinate(y, `${what}: y of point ${i}`, NO_BODY, "INVALID_SHAPE");
    }
    flat.push((x as number) + 0, (y as number) + 0);
  }
  checkVertexCount(countVertices(flat), what);
  return flat;
}

function endsAt(points: readonly number[], x: number, y: number): boolean {
  return points.length > 0 && points[points.length - 2] === x && points[points.length - 1] === y;
}

/** A repeated closing point does not count. */
export function countVertices(ring: readonly number[]): number {
  return ring.length / 2 - (ring.length > 2 && endsAt(ring, ring[0], ring[1]) ? 1 : 0);
}

/** Twice the signed area of a ring: positive if it runs counter-clockwise. */
export function doubleArea(ring: readonly number[]): number {
  let sum = 0;
  for (let i = 4; i < ring.length; i += 2) {
    sum += (ring[i - 2] - ring[0]) * (ring[i + 1] - ring[1]) - (ring[i - 1] - ring[1]) * (ring[i] - ring[0]);
  }
  return sum;
}

export function reversed(ring: readonly number[]): number[] {
  return ring.map((_, i) => ring[ring.length - 2 - (i & ~1) + (i & 1)]);
}

export function largestCoordinate(points: readonly number[]): number {
  let most = 0;
  for (let i = 0; i < points.length; i++) most = Math.max(most, Math.abs(points[i]));
  return most;
}

/** minX, minY, maxX, maxY of some lists of x, y, ... The first is not empty. */
export function boundsOfPoints(lists: Rings): number[] {
  let [minX, minY] = lists[0];
  let [maxX, maxY] = lists[0];
  for (const points of lists) {
    for (let at = 0; at < points.length; at += 2) {
      if (points[at] < minX) minX = points[at];
      if (points[at] > maxX) maxX = points[at];
      if (points[at + 1] < minY) minY = points[at + 1];
      if (points[at + 1] > maxY) maxY = points[at + 1];
    }
  }
  return [minX, minY, maxX, maxY];
}

/** How far points reach from the first, along either axis. */
export function spanOf(points: readonly number[]): number {
  return points.reduce((most, value, i) => Math.max(most, Math.abs(value - points[i & 1])), 0);
}

/** Drops each point that repeats the last, or lies exactly on the line between its neighbours. */
export function withoutStraightPoints(ring: readonly number[]): number[] {
  const kept: number[] = [];
  const isStraight = (a: number, b: number, x: number, y: number): boolean =>
    side(kept[a], kept[a + 1], kept[b], kept[b + 1], x, y) === 0;
  for (let i = 0; i < ring.length; i += 2) {
    while (kept.length >= 4 && isStraight(kept.length - 4, kept.length - 2, ring[i], ring[i + 1])) kept.length -= 2;
    if (!endsAt(kept, ring[i], ring[i + 1])) kept.push(ring[i], ring[i + 1]);
  }
  let start = 0;
  while (kept.length - start >= 6) {
    if (isStraight(kept.length - 4, kept.length - 2, kept[start], kept[start + 1])) kept.length -= 2;
    else if (isStraight(kept.length - 2, start, kept[start + 2], kept[start + 3])) start += 2;
    else break;
  }
  return kept.slice(start);
}
