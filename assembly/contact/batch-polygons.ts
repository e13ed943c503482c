// The polygons of a batch. Plain rings are tested straight from their vertices, and only the others get a hull.
// `Region.BatchPolygons` holds a table of the polygons, and then those hulls.

import { discard, I32Array, pushI32s, pushStructs, StructArray, structsFrom } from "../core/arrays";
import { FAR, maxInt, minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { pop, push, pushRecord } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { wordOf } from "../core/structs";
import { collideHulls } from "../geometry/collide";
import { Hull, hullBytes, PlacedHull, setHull } from "../geometry/hull";
import { Aabb, Axis, Pair, Vec2 } from "../geometry/primitives";
import { MOST_RING_VERTICES, measureRingFaces, Ring, Winding } from "../geometry/ring";
import { boundRing, makeHullOfRing } from "../geometry/ring-hull";
import { screenRingFaces, windingOf } from "../geometry/ring-screen";
import { setTransform } from "../geometry/transform";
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

@unmanaged
export class BatchPolygon extends Ring {
  /** Only set if it is not plain. */
  hull: Hull;
}

/** Returns the table. The call fails on a ring that is not convex. */
export function listPolygons(rings: Rings): StructArray<BatchPolygon> {
  const polygons = regionAs<StructArray<BatchPolygon>>(Region.BatchPolygons);
  if (!reserveItems(Region.BatchPolygons, rings.count, offsetof<BatchPolygon>())) return polygons;
  let otherCount = 0;
  for (let i = 0; i < rings.count; i++) {
    const polygon = polygons[i];
    polygon.vertices = structsFrom<Vec2>(rings.vertices, rings.starts[i]);
    polygon.count = rings.starts[i + 1] - rings.starts[i];
    polygon.winding = windingOf(polygon.vertices, polygon.count);
    otherCount += i32(polygon.winding === Winding.NotPlain);
  }
  if (otherCount > 0 && reserveHulls(polygons, rings.count)) makeHulls(polygons, rings);
  return polygons;
}

function reserveHulls(polygons: StructArray<BatchPolygon>, count: i32): bool {
  let bytes = f64(count) * f64(offsetof<BatchPolygon>());
  let most = 0;
  for (let i = 0; i < count; i++) {
    if (polygons[i].winding === Winding.NotPlain) bytes += f64(hullBytes(polygons[i].count));
    most = maxInt(most, polygons[i].count);
  }
  return reserve(Region.BatchPolygons, bytes) && reserveItems(Region.Work, most + 1, offsetof<Vec2>());
}

function makeHulls(polygons: StructArray<BatchPolygon>, rings: Rings): void {
  const points = regionAs<StructArray<Vec2>>(Region.Work);
  let offset = rings.count * offsetof<BatchPolygon>();
  for (let i = 0; i < rings.count && !failed(); i++) {
    const polygon = polygons[i];
    if (polygon.winding !== Winding.NotPlain) continue;
    polygon.hull = regionAt<Hull>(Region.BatchPolygons, offset);
    offset += hullBytes(polygon.count);
    if (!makeHullOfRing(polygon.hull, polygon.vertices, polygon.count, rings.rounding, points))
      failBecauseOf(Status.NotConvex, i);
  }
}

export function boundPolygons(out: StructArray<Aabb>, polygons: StructArray<BatchPolygon>, count: i32): void {
  for (let i = 0; i < count; i++) boundRing(out[i], polygons[i].vertices, polygons[i].count);
}

/** `out` gets the MTV of each pair, or for a miss only a depth that is within the tolerance. */
export function collidePolygons(
  out: StructArray<Axis>,
  polygons: StructArray<BatchPolygon>,
  pairs: StructArray<Pair>,
  count: i32,
): void {
  const rings = pushStructs<Ring>(2 * PAIRS_AT_ONCE);
  for (let first = 0; first < count; first += PAIRS_AT_ONCE) {
    const own = structsFrom<Pair>(pairs, first);
    const size = minInt(count - first, PAIRS_AT_ONCE);
    fetchRings(rings, polygons, own, size);
    collideRun(structsFrom<Axis>(out, first), rings, polygons, own, size);
  }
  pop(rings);
}

/** Also reads a word from the cache lines of each ring. These loops are so short that their misses overlap. */
function fetchRings(
  out: StructArray<Ring>,
  polygons: StructArray<BatchPolygon>,
  pairs: StructArray<Pair>,
  count: i32,
): void {
  for (let i = 0; i < count; i++) {
    copyRing(out[2 * i], polygons[pairs[i].a]);
    copyRing(out[2 * i + 1], polygons[pairs[i].b]);
  }
  let sum = 0;
  for (let i = 0; i < 2 * count; i++) {
    const vertices = out[i].vertices;
    const last = out[i].count - 1;
    sum ^= wordOf<Vec2>(vertices[0], 0) ^ wordOf<Vec2>(vertices[last >> 1], 0) ^ wordOf<Vec2>(vertices[last], 0);
  }
  discard(sum);
}

function copyRing(out: Ring, ring: Ring): void {
  out.vertices = ring.vertices;
  out.count = ring.count;
  out.winding = ring.winding;
}

function collideRun(
  out: StructArray<Axis>,
  rings: StructArray<Ring>,
  polygons: StructArray<BatchPolygon>,
  pairs: StructArray<Pair>,
  count: i32,
): void {
  const survivors = pushI32s(count);
  const faces = pushI32s(count);
  let survivorCount = 0;
  for (let i = 0; i < count; i++) {
    const two = structsFrom<Ring>(rings, 2 * i);
    if ((two[0].winding & two[1].winding & 1) === 0) {
      collideAsHulls(out[i], polygons[pairs[i].a], polygons[pairs[i].b]);
      continue;
    }
    out[i].depth = -FAR;
    survivors[survivorCount] = i;
    faces[survivorCount] = screenRingFaces(two);
    survivorCount += i32(faces[survivorCount] !== 0);
  }
  for (let i = 0; i < survivorCount; i++)
    measureRingFaces(out[survivors[i]], structsFrom<Ring>(rings, 2 * survivors[i]), faces[i]);
  pop(survivors);
}

function collideAsHulls(out: Axis, a: BatchPolygon, b: BatchPolygon): void {
  const placedA = pushPlacedPolygon(a);
  collideHulls(out, placedA, pushPlacedPolygon(b), world().tolerance);
  pop(placedA);
}

function pushPlacedPolygon(polygon: BatchPolygon): PlacedHull {
  const placed = push<PlacedHull>();
  let hull = polygon.hull;
  if (polygon.winding !== Winding.NotPlain) {
    hull = pushRecord<Hull>(hullBytes(MOST_RING_VERTICES));
    makeHullOfRing(hull, polygon.vertices, polygon.count, 0, pushStructs<Vec2>(MOST_RING_VERTICES + 1));
  }
  setTransform(placed, polygon.vertices[0].x, polygon.vertices[0].y, 1, 0);
  setHull(placed, hull, 1);
  return placed;
}
