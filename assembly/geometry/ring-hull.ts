// Turns any ring of vertices into a hull, if it is convex but for rounding.

import { max, min } from "../core/arithmetic";
import { StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { DENT_SHARE, F64_NOISE } from "../math/tolerances";
import { edgesOf, Hull, nextEdge } from "./hull";
import { makeHull } from "./make-hull";
import { Aabb, setAabb, setVec2, Vec2 } from "./primitives";

export function boundRing(out: Aabb, ring: StructArray<Vec2>, size: i32): void {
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

/**
 * Takes either winding. The hull's origin is the first vertex. False if the ring is dented by more than its `rounding`,
 * a relative precision, explains. `points` is room for one more than its vertices.
 */
export function makeHullOfRing(
  out: Hull,
  ring: StructArray<Vec2>,
  size: i32,
  rounding: f64,
  points: StructArray<Vec2>,
): bool {
  const x0 = ring[0].x;
  const y0 = ring[0].y;
  const span = spanOf(ring, size);
  let signedArea: f64 = 0;
  let unsignedArea: f64 = 0;
  for (let i = 2; i < size; i++) {
    const slice = (ring[i - 1].x - x0) * (ring[i].y - y0) - (ring[i - 1].y - y0) * (ring[i].x - x0);
    signedArea += slice;
    unsignedArea += Math.abs(slice);
  }
  if (unsignedArea <= F64_NOISE * span * span) {
    makeHull(out, points, listEnds(points, ring, size), 0);
    return true;
  }
  makeHull(out, points, listDistinct(points, ring, size, signedArea > 0, F64_NOISE * span), 0);
  return isConvex(out, DENT_SHARE * span + (rounding + F64_NOISE) * (Math.abs(x0) + Math.abs(y0) + span));
}

/** A ring's width plus its height. */
function spanOf(ring: StructArray<Vec2>, size: i32): f64 {
  const bounds = alloc<Aabb>();
  boundRing(bounds, ring, size);
  const span = bounds.maxX - bounds.minX + (bounds.maxY - bounds.minY);
  release(bounds);
  return span;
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

/** Whether no corner turns right by more than a dent, and the normals go round just once. */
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
