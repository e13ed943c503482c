// Turns a batch's vertex rings into convex records in `Region.BatchPolygons`, behind a table of `BatchPolygon`s.

import { BatchPolygon, Edge, Head, Region, Status } from "../layout";
import { F64_NOISE } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import {
  convexBytes,
  edgesEnd,
  firstEdge,
  nextEdge,
  normalX,
  normalY,
  vertexX,
  vertexY,
  writeConvex,
} from "../shape/convex";
import { setCore, setPlace } from "../shape/placed";
import { halt, regionAt, reserve, reserveItems } from "../store/regions";

/** A dent shallower than this share of a polygon's size is rounding, of f64 or of a printed number. */
const DENT: f64 = 1e-8;

export function recordOf(polygon: i32): i32 {
  return i32At(polygon + BatchPolygon.Convex);
}

export function placePolygon(placed: i32, polygon: i32): void {
  setPlace(placed, f64At(polygon + BatchPolygon.X), f64At(polygon + BatchPolygon.Y), 1, 0);
  setCore(placed, recordOf(polygon), 1, 0);
}

/** Reads the records of some pairs in a loop so short that their cache misses overlap. */
export function prefetchPolygons(polygons: i32, pairs: i32, count: i32): void {
  let sink = 0;
  for (let at = pairs; at < pairs + count * 8; at += 4) {
    const convex = recordOf(polygons + i32At(at) * BatchPolygon.Size);
    sink ^= i32At(convex) ^ i32At(convex + 64) ^ i32At(convex + 128) ^ i32At(convex + 192) ^ i32At(convex + 256);
  }
  setI32(Head.Sink, sink);
}

/**
 * Builds the records, and writes each polygon's f64 bounds at `aabbs`. `rounding` is the relative
 * precision of the array that the vertices came from.
 */
export function buildPolygons(vertices: i32, starts: i32, count: i32, aabbs: i32, rounding: f64): bool {
  let bytes = toF64(count) * toF64(BatchPolygon.Size);
  let most = 0;
  for (let i = 0; i < count; i++) {
    const size = i32At(starts + i * 4 + 4) - i32At(starts + i * 4);
    bytes += toF64(convexBytes(size));
    if (size > most) most = size;
  }
  if (!reserve(Region.BatchPolygons, bytes) || !reserveItems(Region.Work, most, 16)) return false;

  let convex = regionAt(Region.BatchPolygons) + count * BatchPolygon.Size;
  for (let i = 0; i < count; i++) {
    const ring = vertices + i32At(starts + i * 4) * 16;
    const size = i32At(starts + i * 4 + 4) - i32At(starts + i * 4);
    const polygon = regionAt(Region.BatchPolygons) + i * BatchPolygon.Size;
    setF64(polygon + BatchPolygon.X, f64At(ring));
    setF64(polygon + BatchPolygon.Y, f64At(ring + 8));
    setI32(polygon + BatchPolygon.Convex, convex);
    const aabb = aabbs + i * 32;
    storeBounds(aabb, ring, size);
    const extent = f64At(aabb + 16) - f64At(aabb) + (f64At(aabb + 24) - f64At(aabb + 8));
    const dent = DENT * extent + (rounding + F64_NOISE) * (Math.abs(f64At(ring)) + Math.abs(f64At(ring + 8)) + extent);
    if (!buildPolygon(convex, ring, size, extent, dent)) {
      setI32(Head.Culprit, i);
      halt(Status.NotConvex);
      return false;
    }
    convex += convexBytes(size);
  }
  return true;
}

function storeBounds(aabb: i32, ring: i32, size: i32): void {
  for (let axis = 0; axis < 16; axis += 8) {
    let low = f64At(ring + axis);
    let high = low;
    for (let at = ring + axis + 16; at < ring + size * 16; at += 16) {
      low = lesser(low, f64At(at));
      high = greater(high, f64At(at));
    }
    setF64(aabb + axis, low);
    setF64(aabb + axis + 16, high);
  }
}

/** Works relative to the first vertex, and takes either winding. False if the ring is not convex. */
function buildPolygon(convex: i32, ring: i32, size: i32, extent: f64, dent: f64): bool {
  const x0 = f64At(ring);
  const y0 = f64At(ring + 8);
  let area: f64 = 0;
  let spread: f64 = 0;
  for (let at = ring + 32; at < ring + size * 16; at += 16) {
    const slice = (f64At(at - 16) - x0) * (f64At(at + 8) - y0) - (f64At(at - 8) - y0) * (f64At(at) - x0);
    area += slice;
    spread += Math.abs(slice);
  }
  const points = regionAt(Region.Work);
  if (spread <= F64_NOISE * extent * extent) {
    writeConvex(convex, points, storeEnds(points, ring, size), 0);
    return true;
  }
  let end = points;
  for (let i = 0; i < size; i++) {
    const at = ring + (area > 0 ? i : size - 1 - i) * 16;
    const x = f64At(at) - x0;
    const y = f64At(at + 8) - y0;
    if (end > points && Math.abs(x - f64At(end - 16)) + Math.abs(y - f64At(end - 8)) <= F64_NOISE * extent) continue;
    setF64(end, x);
    setF64(end + 8, y);
    end += 16;
  }
  const closingGap = Math.abs(f64At(points) - f64At(end - 16)) + Math.abs(f64At(points + 8) - f64At(end - 8));
  if (end > points + 16 && closingGap <= F64_NOISE * extent) end -= 16;
  writeConvex(convex, points, (end - points) >> 4, 0);
  return isConvex(convex, dent);
}

/** A ring with no area is the segment between its two ends, or a point. Returns how many points it wrote. */
function storeEnds(points: i32, ring: i32, size: i32): i32 {
  const first = furthestFrom(ring, ring, size);
  const second = furthestFrom(first, ring, size);
  for (let axis = 0; axis < 16; axis += 8) {
    setF64(points + axis, f64At(first + axis) - f64At(ring + axis));
    setF64(points + 16 + axis, f64At(second + axis) - f64At(ring + axis));
  }
  return f64At(points) === f64At(points + 16) && f64At(points + 8) === f64At(points + 24) ? 1 : 2;
}

function furthestFrom(point: i32, ring: i32, size: i32): i32 {
  let best = point;
  let furthest: f64 = 0;
  for (let at = ring; at < ring + size * 16; at += 16) {
    const distance = Math.abs(f64At(at) - f64At(point)) + Math.abs(f64At(at + 8) - f64At(point + 8));
    if (distance > furthest) {
      furthest = distance;
      best = at;
    }
  }
  return best;
}

/** No corner turns right by more than a dent, and the normals go round just once. */
function isConvex(convex: i32, dent: f64): bool {
  let rounds = 0;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    const next = nextEdge(convex, edge);
    const after = nextEdge(convex, next);
    const turn = normalX(edge) * normalY(next) - normalY(edge) * normalX(next);
    if (turn < 0) {
      const before = Math.abs(vertexX(next) - vertexX(edge)) + Math.abs(vertexY(next) - vertexY(edge));
      const beyond = Math.abs(vertexX(after) - vertexX(next)) + Math.abs(vertexY(after) - vertexY(next));
      const doublesBack = normalX(edge) * normalX(next) + normalY(edge) * normalY(next) < 0;
      if (doublesBack || -turn * lesser(before, beyond) > dent) return false;
    }
    if (normalY(edge) < 0 !== normalY(next) < 0) rounds += turn < 0 ? -1 : 1;
  }
  return rounds <= 2;
}
