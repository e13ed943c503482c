// Ray casts.

import { HitKind, Region, type Status } from "../../assembly/abi";
import type { Kernel } from "../backend/machine";
import type { WorldState } from "../bodies/state";
import { checkCoordinate, checkOut, checkOutList, isCoordinate } from "../check";
import { type Format, Table } from "../results/table";
import type { Heap } from "../store/heap";
import { copyNumbers, countRecords, explainCoordinates } from "../store/input";
import type { Slots } from "../store/slots";
import { type Filter, writeFilter } from "./filter";
import { type Hit, readFirstHitOfEachPart, readHitOrMiss } from "./hit";

/** The first hit of one ray of `raycastMany`. */
export interface RayHit {
  /** Its index among the rays. */
  ray: number;
  body: number;
  part: number;
  fraction: number;
  normalX: number;
  normalY: number;
}

/**
 * The first hit of each ray, as columns. A miss has body -1, fraction 1 and a normal of 0.
 * Iterating gives a fresh object for each ray, misses included.
 */
export interface RayHits extends Iterable<RayHit> {
  readonly count: number;
  readonly body: Int32Array;
  readonly part: Int32Array;
  readonly fraction: Float64Array;
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
}

const COLUMNS = {
  body: Int32Array,
  part: Int32Array,
  fraction: Float64Array,
  normalX: Float64Array,
  normalY: Float64Array,
};
const RAY_HITS: Format<typeof COLUMNS, RayHit> = {
  columns: COLUMNS,
  row: ({ body, part, fraction, normalX, normalY }, ray) => ({
    ray,
    body: body[ray],
    part: part[ray],
    fraction: fraction[ray],
    normalX: normalX[ray],
    normalY: normalY[ray],
  }),
};

/** @internal */
export function checkRay(x: number, y: number, dx: number, dy: number, call: string): void {
  if (isCoordinate(x) && isCoordinate(y) && isCoordinate(dx) && isCoordinate(dy)) return;
  for (const [name, value] of Object.entries({ x, y, dx, dy })) checkCoordinate(value, `${call}: ${name}`);
}

/** Checks a ray, and writes it for the kernels. */
function writeRay(heap: Heap, x: number, y: number, dx: number, dy: number, call: string): void {
  checkRay(x, y, dx, dy, call);
  const { ray } = heap.slots;
  heap.view(ray).x = x;
  heap.view(ray).y = y;
  heap.view(ray).dx = dx;
  heap.view(ray).dy = dy;
}

/** Not a closure, since making one for each ray would cost a twentieth of the call. */
function castWrittenRay(kernel: Kernel, { hit, filter, ray }: Slots): Status {
  return kernel.raycast(hit, filter, ray);
}

/** @internal */
export function raycast(
  { heap }: WorldState,
  x: number,
  y: number,
  dx: number,
  dy: number,
  given?: Filter,
  out?: Hit | null,
): Hit | null {
  writeRay(heap, x, y, dx, dy, "raycast");
  if (out != null) checkOut(out, "raycast: out");
  writeFilter(heap, given);
  heap.run("raycast", castWrittenRay);
  return readHitOrMiss(heap, out);
}

/** @internal */
export function raycastAll(
  { heap }: WorldState,
  x: number,
  y: number,
  dx: number,
  dy: number,
  given?: Filter,
  out?: Hit[],
): Hit[] {
  writeRay(heap, x, y, dx, dy, "raycastAll");
  const hits = checkOutList(out, "raycastAll: out");
  const filter = writeFilter(heap, given);
  heap.run("raycastAll", (kernel) => kernel.raycastAll(heap.slots.hits, filter, heap.slots.ray));
  return readFirstHitOfEachPart(heap, HitKind.Surface, hits);
}

/** @internal */
export function raycastMany({ heap }: WorldState, rays: ArrayLike<number>, given?: Filter, out?: RayHits): RayHits {
  const count = countRecords(rays, 4, "raycastMany: rays");
  const result = Table.reused(out, RAY_HITS, "raycastMany") ?? new Table(RAY_HITS);
  heap.ensure(Region.Input, count * 64);
  copyNumbers(heap, heap.at(Region.Input), rays);
  const filter = writeFilter(heap, given);
  const table = heap.slots.rayHits;
  heap.runShared(
    "raycastMany",
    (kernel) => {
      // The columns follow the rays.
      heap.view(table).fractions = heap.at(Region.Input, count * 32);
      heap.view(table).normalXs = heap.at(Region.Input, count * 40);
      heap.view(table).normalYs = heap.at(Region.Input, count * 48);
      heap.view(table).bodies = heap.at(Region.Input, count * 56);
      heap.view(table).parts = heap.at(Region.Input, count * 60);
      return kernel.raycastMany(table, filter, heap.at(Region.Input), count);
    },
    () => explainCoordinates(rays, 0, count * 4, "raycastMany: rays"),
  );

  result.read(heap, count, [
    heap.view(table).bodies,
    heap.view(table).parts,
    heap.view(table).fractions,
    heap.view(table).normalXs,
    heap.view(table).normalYs,
  ]);
  return result;
}
