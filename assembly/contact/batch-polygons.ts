// Turns a batch's rings of vertices into hulls. They lie in `Region.BatchPolygons`, behind a table of them.

import { max, min } from "../core/arithmetic";
import { I32Array, StructArray, structsFrom } from "../core/arrays";
import { maxInt } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { failBecauseOf, failed, Status } from "../core/status";
import { DENT_SHARE, F64_NOISE } from "../core/tolerances";
import { edgesOf, Hull, hullBytes, nextEdge } from "../geometry/hull";
import { makeHull } from "../geometry/make-hull";
import { Aabb, setAabb, setVec2, Vec2 } from "../geometry/primitives";

/** Its (x, y) is the ring's first vertex, which is the origin of its hull. */
@unmanaged
export class BatchPolygon extends Vec2 {
  hull: Hull;
  padding: i32;
}

/** Ring `i` runs from vertex `starts[i]` up to `starts[i + 1]`. */
@unmanaged
export class Rings {
  /** The relative precision of the array that the vertices came from. */
  rounding: f64;
  vertices: StructArray<Vec2>;
  starts: I32Array;
  count: i32;
}

/** Returns the table, and writes each ring's bounds to `outBounds`. The call fails on a ring that is not convex. */
export function buildPolygons(outBounds: StructArray<Aabb>, rings: Rings): StructArray<BatchPolygon> {
  const polygons = regionAs<StructArray<BatchPolygon>>(Region.BatchPolygons);
  if (!reserveFor(rings)) return polygons;
  let offset = rings.count * offsetof<BatchPolygon>();
  for (let i = 0; i < rings.count && !failed(); i++) {
    const ring = structsFrom<Vec2>(rings.vertices, rings.starts[i]);
    const size = rings.starts[i + 1] - rings.starts[i];
    const bounds = outBounds[i];
    setVec2(polygons[i], ring[0].x, ring[0].y);
    polygons[i].hull = regionAt<Hull>(Region.BatchPolygons, offset);
    offset += hullBytes(size);
    boundRing(bounds, ring, size);
    const span = bounds.maxX - bounds.minX + (bounds.maxY - bounds.minY);
    const dent = DENT_SHARE * span + (rings.rounding + F64_NOISE) * (Math.abs(ring[0].x) + Math.abs(ring[0].y) + span);
    if (!makeHullOfRing(polygons[i].hull, ring, size, span, dent)) failBecauseOf(Status.NotConvex, i);
  }
  return polygons;
}

function reserveFor(rings: Rings): bool {
  let bytes = f64(rings.count) * f64(offsetof<BatchPolygon>());
  let most = 0;
  for (let i = 0; i < rings.count; i++) {
    const size = rings.starts[i + 1] - rings.starts[i];
    bytes += f64(hullBytes(size));
    most = maxInt(most, size);
  }
  return reserve(Region.BatchPolygons, bytes) && reserveItems(Region.Work, most + 1, offsetof<Vec2>());
}

function boundRing(out: Aabb, ring: StructArray<Vec2>, size: i32): void {
  let minX = ring[0].x;
  let minY = ring[0].y;
  let maxX = minX;
  let maxY = minY;
  for (let i = 1; i < size; i++) {
    minX = min(minX, ring[i].x);
    minY = min(minY, ring[i].y);
    maxX = max(maxX, ring[i].x);
    maxY = max(maxY, ring[i].y);
  }
  setAabb(out, minX, minY, maxX, maxY);
}

function taxicabDistance(a: Vec2, b: Vec2): f64 {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** Takes either winding. `span` is the ring's width plus its height. False if it is dented by more than `dent`. */
function makeHullOfRing(out: Hull, ring: StructArray<Vec2>, size: i32, span: f64, dent: f64): bool {
  const x0 = ring[0].x;
  const y0 = ring[0].y;
  let signedArea: f64 = 0;
  let unsignedArea: f64 = 0;
  for (let i = 2; i < size; i++) {
    const slice = (ring[i - 1].x - x0) * (ring[i].y - y0) - (ring[i - 1].y - y0) * (ring[i].x - x0);
    signedArea += slice;
    unsignedArea += Math.abs(slice);
  }
  const points = regionAs<StructArray<Vec2>>(Region.Work);
  if (unsignedArea <= F64_NOISE * span * span) {
    makeHull(out, points, listEnds(points, ring, size), 0);
    return true;
  }
  makeHull(out, points, listDistinct(points, ring, size, signedArea > 0, F64_NOISE * span), 0);
  return isConvex(out, dent);
}

/**
 * Writes the vertices counter-clockwise and relative to the first, less those within `weld` of the last. Counts
 * them.
 */
function listDistinct(
  out: StructArray<Vec2>,
  ring: StructArray<Vec2>,
  size: i32,
  isCounterClockwise: bool,
  weld: f64,
): i32 {
  let count = 0;
  for (let i = 0; i < size; i++) {
    const vertex = ring[isCounterClockwise ? i : size - 1 - i];
    setVec2(out[count], vertex.x - ring[0].x, vertex.y - ring[0].y);
    if (count === 0 || taxicabDistance(out[count], out[count - 1]) > weld) count++;
  }
  return count > 1 && taxicabDistance(out[0], out[count - 1]) <= weld ? count - 1 : count;
}

/** A ring with no area is the segment between its two ends, or a point. Returns how many points that has. */
function listEnds(out: StructArray<Vec2>, ring: StructArray<Vec2>, size: i32): i32 {
  const first = furthestFrom(ring[0], ring, size);
  const second = furthestFrom(first, ring, size);
  setVec2(out[0], first.x - ring[0].x, first.y - ring[0].y);
  setVec2(out[1], second.x - ring[0].x, second.y - ring[0].y);
  return out[0].x === out[1].x && out[0].y === out[1].y ? 1 : 2;
}

function furthestFrom(point: Vec2, ring: StructArray<Vec2>, size: i32): Vec2 {
  let best = point;
  for (let i = 0; i < size; i++) if (taxicabDistance(ring[i], point) > taxicabDistance(best, point)) best = ring[i];
  return best;
}

/** No corner turns right by more than a dent, and the normals go round just once. */
function isConvex(hull: Hull, dent: f64): bool {
  const edges = edgesOf(hull);
  let halfTurns = 0;
  for (let i = 0; i < hull.count; i++) {
    const edge = edges[i];
    const next = edges[nextEdge(hull, i)];
    const turn = edge.normalX * next.normalY - edge.normalY * next.normalX;
    if (turn < 0) {
      const after = edges[nextEdge(hull, nextEdge(hull, i))];
      const doublesBack = edge.normalX * next.normalX + edge.normalY * next.normalY < 0;
      if (doublesBack || -turn * min(taxicabDistance(next, edge), taxicabDistance(after, next)) > dent) return false;
    }
    if (edge.normalY < 0 !== next.normalY < 0) halfTurns += turn < 0 ? -1 : 1;
  }
  return halfTurns <= 2;
}
