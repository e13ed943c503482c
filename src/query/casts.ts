// Queries about what lies along a path.

import { HitKind, Region, Hit as Row, Scratch, Status } from "../../assembly/layout";
import { copyNumbers, countRecords, explainCoordinates } from "../batch/input";
import { checkCoordinate, checkOut, checkOutList, invalid, isCoordinate } from "../check";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import { copyOut, resized } from "../store/table";
import type { Pose } from "../types";
import type { WorldState } from "../world/state";
import { type Filter, useFilter } from "./filter";
import { byDistance, type Hit, readHit, sortedRows } from "./hit";
import { probeOf } from "./overlaps";

/** The first hit of each ray, as columns. A miss has body -1, fraction 1 and a normal of 0. */
export interface RayHits {
  readonly count: number;
  readonly body: Int32Array;
  readonly part: Int32Array;
  readonly fraction: Float64Array;
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
}

class RayColumns implements RayHits {
  count = 0;
  body: Int32Array = new Int32Array(0);
  part: Int32Array = new Int32Array(0);
  fraction: Float64Array = new Float64Array(0);
  normalX: Float64Array = new Float64Array(0);
  normalY: Float64Array = new Float64Array(0);
}

function checkRay(x: number, y: number, dx: number, dy: number, call: string): void {
  if (isCoordinate(x) && isCoordinate(y) && isCoordinate(dx) && isCoordinate(dy)) return;
  for (const [name, value] of Object.entries({ x, y, dx, dy })) checkCoordinate(value, `${call}: ${name}`);
}

function readFirst(heap: Heap, out: Hit | null | undefined): Hit | null {
  return heap.int(Scratch.Result + Row.Body) < 0 ? null : readHit(heap, Scratch.Result, out);
}

/** @internal */
export function raycast(
  { heap }: WorldState,
  x: number,
  y: number,
  dx: number,
  dy: number,
  filter?: Filter,
  out?: Hit | null,
): Hit | null {
  checkRay(x, y, dx, dy, "raycast");
  if (out != null) checkOut(out, "raycast: out");
  useFilter(heap, filter);
  do heap.kernel.raycast(x, y, dx, dy);
  while (heap.mustRetry("raycast"));
  return readFirst(heap, out);
}

/** @internal */
export function raycastAll(
  { heap }: WorldState,
  x: number,
  y: number,
  dx: number,
  dy: number,
  filter?: Filter,
  out?: Hit[],
): Hit[] {
  checkRay(x, y, dx, dy, "raycastAll");
  const hits = checkOutList(out, "raycastAll: out");
  useFilter(heap, filter);
  do heap.kernel.raycastAll(x, y, dx, dy);
  while (heap.mustRetry("raycastAll"));

  const seen = new Set<number>();
  for (const row of sortedRows(heap, HitKind.Surface, byDistance(heap))) {
    const part = heap.int(row + Row.Body) * 2 ** 26 + heap.int(row + Row.Part);
    if (seen.has(part)) continue;
    hits[seen.size] = readHit(heap, row, hits[seen.size]);
    seen.add(part);
  }
  hits.length = seen.size;
  return hits;
}

/** @internal */
export function raycastMany({ heap }: WorldState, rays: ArrayLike<number>, filter?: Filter, out?: RayHits): RayHits {
  const count = countRecords(rays, 4, "raycastMany: rays");
  const result = out ?? new RayColumns();
  if (!(result instanceof RayColumns)) throw invalid("raycastMany: out", "an earlier result of raycastMany", out);
  copyNumbers(heap, heap.ensure(Region.Input, count * 64), rays);
  useFilter(heap, filter);
  do {
    heap.kernel.raycastMany(heap.at(Region.Input), count);
    if (heap.endedWith(Status.BadNumber)) explainCoordinates(rays, 0, count * 4, "raycastMany: rays");
  } while (heap.mustRetry("raycastMany"));

  const columns = [result.fraction, result.normalX, result.normalY, result.body, result.part].map((column) =>
    resized(column, count),
  );
  let address = heap.at(Region.Input) + count * 32;
  for (const column of columns) {
    copyOut(heap, address, column);
    address += column.byteLength;
  }
  const [fraction, normalX, normalY, body, part] = columns;
  return Object.assign(result, { count, fraction, normalX, normalY, body, part });
}

/** @internal */
export function sweep(
  state: WorldState,
  shape: Shape,
  pose: Partial<Pose> | undefined,
  dx: number,
  dy: number,
  filter?: Filter,
  out?: Hit | null,
): Hit | null {
  checkRay(0, 0, dx, dy, "sweep");
  if (out != null) checkOut(out, "sweep: out");
  const place = probeOf(state, shape, pose, "sweep");
  const { heap } = state;
  useFilter(heap, filter);
  do {
    place();
    heap.kernel.sweep(dx, dy);
  } while (heap.mustRetry("sweep"));
  return readFirst(heap, out);
}
