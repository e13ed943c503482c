// The polygons of a batch. Plain rings are tested straight from their vertices, and only the others get a hull.
// `Region.BatchPolygons` holds a table of the rings, and then those hulls.

import { collideHulls } from "../convex/collide";
import { MOST_RING_VERTICES, measureRingFaces, Ring } from "../convex/ring";
import { screenRingFaces, windingOf } from "../convex/ring-screen";
import { allocI32s, allocStructs, discard, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { alloc, allocRecord, release } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { wordOf } from "../core/structs";
import { Hull, hullBytes, PlacedHull, setHull } from "../geometry/hull";
import { Aabb, Axis, Vec2 } from "../geometry/primitives";
import { boundRing, makeHullOfRing } from "../geometry/ring-hull";
import { setTransform } from "../geometry/transform";
import { FAR, maxInt, minInt } from "../math/math";
import { world } from "../world/world";

/** Pairs are tested in runs of this many, so that their vertices stay in cache from one loop to the next. */
const PAIRS_AT_ONCE: i32 = 64;

/** Ring `i` runs from vertex `starts[i]` up to `starts[i + 1]`. */
@unmanaged
export class Rings {
  /** The relative precision of the array that the vertices came from. */
  rounding: f64;
  vertices: StructArray<Vec2>;
  starts: I32Array;
  count: i32;
}

/** For each ring: its `Winding` if it is plain, and otherwise the offset of its hull in the region, which is even. */
function tableOfRings(): I32Array {
  return regionAs<I32Array>(Region.BatchPolygons);
}

function isPlain(winding: i32): bool {
  return (winding & 1) !== 0;
}

function readRing(out: Ring, rings: Rings, index: i32): void {
  const first = rings.starts[index];
  out.vertices = structsFrom<Vec2>(rings.vertices, first);
  out.count = rings.starts[index + 1] - first;
  out.winding = tableOfRings()[index];
}

/** Fills the table. The call fails on a ring that is not convex. */
export function prepareRings(rings: Rings): void {
  const tableBytes = (4 * rings.count + 15) & ~15;
  if (!reserve(Region.BatchPolygons, f64(tableBytes))) return;
  const table = tableOfRings();
  const starts = rings.starts;
  let bytes = f64(tableBytes);
  let most = 0;
  for (let i = 0; i < rings.count; i++) {
    const count = starts[i + 1] - starts[i];
    table[i] = windingOf(structsFrom<Vec2>(rings.vertices, starts[i]), count);
    if (isPlain(table[i])) continue;
    bytes += f64(hullBytes(count));
    most = maxInt(most, count);
  }
  if (most > 0 && reserve(Region.BatchPolygons, bytes) && reserveItems(Region.Work, most + 1, offsetof<Vec2>()))
    makeHulls(rings, tableBytes);
}

function makeHulls(rings: Rings, firstOffset: i32): void {
  const points = regionAs<StructArray<Vec2>>(Region.Work);
  const ring = alloc<Ring>();
  let offset = firstOffset;
  for (let i = 0; i < rings.count && !failed(); i++) {
    readRing(ring, rings, i);
    if (isPlain(ring.winding)) continue;
    if (
      !makeHullOfRing(regionAt<Hull>(Region.BatchPolygons, offset), ring.vertices, ring.count, rings.rounding, points)
    )
      failBecauseOf(Status.NotConvex, i);
    tableOfRings()[i] = offset;
    offset += hullBytes(ring.count);
  }
  release(ring);
}

export function boundRings(out: StructArray<Aabb>, rings: Rings): void {
  const starts = rings.starts;
  for (let i = 0; i < rings.count; i++)
    boundRing(out[i], structsFrom<Vec2>(rings.vertices, starts[i]), starts[i + 1] - starts[i]);
}

/** `out` gets the MTV of each pair, or for a miss only a depth that is within the tolerance. */
export function collideRings(out: StructArray<Axis>, all: Rings, pairs: StructArray<Pair>, count: i32): void {
  const rings = allocStructs<Ring>(2 * PAIRS_AT_ONCE);
  for (let first = 0; first < count; first += PAIRS_AT_ONCE) {
    const size = minInt(count - first, PAIRS_AT_ONCE);
    fetchRings(rings, all, structsFrom<Pair>(pairs, first), size);
    collideRun(structsFrom<Axis>(out, first), rings, size);
  }
  release(rings);
}

/**
 * `out` gets the two rings of each pair, and their vertices are prefetched. The loops are so short that their cache
 * misses overlap.
 */
function fetchRings(out: StructArray<Ring>, all: Rings, pairs: StructArray<Pair>, count: i32): void {
  for (let i = 0; i < count; i++) {
    readRing(out[2 * i], all, pairs[i].a);
    readRing(out[2 * i + 1], all, pairs[i].b);
  }
  let sum = 0;
  for (let i = 0; i < 2 * count; i++) {
    const vertices = out[i].vertices;
    const last = out[i].count - 1;
    sum ^= wordOf<Vec2>(vertices[0], 0) ^ wordOf<Vec2>(vertices[last >> 1], 0) ^ wordOf<Vec2>(vertices[last], 0);
  }
  discard(sum);
}

/** `rings` has the two of each pair. */
function collideRun(out: StructArray<Axis>, rings: StructArray<Ring>, count: i32): void {
  const survivors = allocI32s(count);
  const faces = allocI32s(count);
  let survivorCount = 0;
  for (let i = 0; i < count; i++) {
    const two = structsFrom<Ring>(rings, 2 * i);
    if (!isPlain(two[0].winding & two[1].winding)) {
      collideAsHulls(out[i], two[0], two[1]);
      continue;
    }
    out[i].depth = -FAR;
    survivors[survivorCount] = i;
    faces[survivorCount] = screenRingFaces(two);
    survivorCount += i32(faces[survivorCount] !== 0);
  }
  for (let i = 0; i < survivorCount; i++)
    measureRingFaces(out[survivors[i]], structsFrom<Ring>(rings, 2 * survivors[i]), faces[i]);
  release(survivors);
}

function collideAsHulls(out: Axis, a: Ring, b: Ring): void {
  const placedA = allocPlacedRing(a);
  collideHulls(out, placedA, allocPlacedRing(b), world().tolerance);
  release(placedA);
}

function allocPlacedRing(ring: Ring): PlacedHull {
  const placed = alloc<PlacedHull>();
  setTransform(placed, ring.vertices[0].x, ring.vertices[0].y, 1, 0);
  setHull(placed, isPlain(ring.winding) ? allocHullOf(ring) : regionAt<Hull>(Region.BatchPolygons, ring.winding), 1);
  return placed;
}

function allocHullOf(plain: Ring): Hull {
  const hull = allocRecord<Hull>(hullBytes(MOST_RING_VERTICES));
  makeHullOfRing(hull, plain.vertices, plain.count, 0, allocStructs<Vec2>(MOST_RING_VERTICES + 1));
  return hull;
}
