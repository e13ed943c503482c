// Where two placed hulls meet, given the normal from a to b.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { edgesOf, Hull, nextEdge, PlacedHull, previousEdge } from "../geometry/hull";
import { setVec2, Vec2 } from "../geometry/primitives";
import { unrotateX, unrotateY } from "../geometry/transform";
import { clamp } from "../math/math";
import { PARALLEL } from "../math/tolerances";

/** One or two contact points in the world. */
@unmanaged
export class Manifold {
  x1: f64;
  y1: f64;
  x2: f64;
  y2: f64;
  count: i32;
}

/** An edge in the frame of a contact, from the position of a. Heights are along the normal, and runs to its left. */
@unmanaged
class Face {
  lowRun: f64;
  highRun: f64;
  lowHeight: f64;
  highHeight: f64;
}

/** Clips the two facing edges to each other. The points lie half way between them. */
export function findManifold(out: Manifold, a: PlacedHull, b: PlacedHull, normal: Vec2): void {
  const faceA = allocFace(a, a, normal, 1);
  const faceB = allocFace(b, a, normal, -1);
  const low = max(faceA.lowRun, faceB.lowRun);
  const high = min(faceA.highRun, faceB.highRun);
  const deeper = overlapAt(faceA, faceB, high) > overlapAt(faceA, faceB, low) ? high : low;
  const shallower = deeper === low ? high : low;
  const both = high - low > PARALLEL * (Math.abs(low) + Math.abs(high)) && overlapAt(faceA, faceB, shallower) > 0;
  const first = both ? low : deeper;
  const point = alloc<Vec2>();
  toWorld(point, a, normal, first, 0.5 * (heightAt(faceA, first, 1) + heightAt(faceB, first, -1)));
  out.x1 = point.x;
  out.y1 = point.y;
  if (both) toWorld(point, a, normal, high, 0.5 * (heightAt(faceA, high, 1) + heightAt(faceB, high, -1)));
  out.x2 = point.x;
  out.y2 = point.y;
  out.count = both ? 2 : 1;
  release(faceA);
}

/** `out` gets the point of a's outline that reaches furthest toward b: the middle one, where two faces lie flat. */
export function findWitnessPoint(out: Vec2, a: PlacedHull, b: PlacedHull, normal: Vec2): void {
  const faceA = allocFace(a, a, normal, 1);
  const faceB = allocFace(b, a, normal, -1);
  const low = max(faceA.lowRun, faceB.lowRun);
  const high = min(faceA.highRun, faceB.highRun);
  const tilt = overlapAt(faceA, faceB, high) - overlapAt(faceA, faceB, low);
  let run = 0.5 * (low + high);
  if (Math.abs(tilt) > PARALLEL * (high - low)) run = tilt > 0 ? high : low;
  // The faces may share no run at all.
  run = clamp(run, faceA.lowRun, faceA.highRun);
  toWorld(out, a, normal, run, heightAt(faceA, run, 1));
  release(faceA);
}

/**
 * Whether two faces lie flat on each other, within `margin`, for more than twice `inset`. `out` then gets the points of
 * a's face that are `inset` from either end of that stretch.
 */
export function findFlatStretch(
  out: Manifold,
  a: PlacedHull,
  b: PlacedHull,
  normal: Vec2,
  margin: f64,
  inset: f64,
): bool {
  const faceA = allocFace(a, a, normal, 1);
  const faceB = allocFace(b, a, normal, -1);
  const low = max(faceA.lowRun, faceB.lowRun) + inset;
  const high = min(faceA.highRun, faceB.highRun) - inset;
  const isFlat = low < high && Math.abs(overlapAt(faceA, faceB, high) - overlapAt(faceA, faceB, low)) <= margin;
  if (isFlat) {
    const point = alloc<Vec2>();
    toWorld(point, a, normal, low, heightAt(faceA, low, 1));
    out.x1 = point.x;
    out.y1 = point.y;
    toWorld(point, a, normal, high, heightAt(faceA, high, 1));
    out.x2 = point.x;
    out.y2 = point.y;
  }
  release(faceA);
  return isFlat;
}

/** The index of the edge that faces most nearly along a local direction. */
function mostFacingEdge(hull: Hull, x: f64, y: f64): i32 {
  const edges = edgesOf(hull);
  let best = 0;
  for (let i = 1; i < hull.count; i++) {
    if (edges[i].normalX * x + edges[i].normalY * y > edges[best].normalX * x + edges[best].normalY * y) best = i;
  }
  // Among nearly parallel edges the cross product tells them apart, where the dot product can't.
  const turn = edges[best].normalX * y - edges[best].normalY * x;
  const beside = turn > 0 ? nextEdge(hull, best) : previousEdge(hull, best);
  const neighbor = edges[beside];
  const faces = neighbor.normalX * x + neighbor.normalY * y > 0;
  return faces && Math.abs(neighbor.normalX * y - neighbor.normalY * x) < Math.abs(turn) ? beside : best;
}

/** The edge of a hull that faces most nearly along `sign` × normal, moved out by the radius. */
function allocFace(placed: PlacedHull, origin: Vec2, normal: Vec2, sign: i32): Face {
  const hull = placed.hull;
  const x = unrotateX(placed, normal.x, normal.y);
  const y = unrotateY(placed, normal.x, normal.y);
  const index = mostFacingEdge(hull, f64(sign) * x, f64(sign) * y);
  const low = edgesOf(hull)[sign > 0 ? index : nextEdge(hull, index)];
  const high = edgesOf(hull)[sign > 0 ? nextEdge(hull, index) : index];

  const offsetX = placed.x - origin.x;
  const offsetY = placed.y - origin.y;
  const run = normal.x * offsetY - normal.y * offsetX;
  const height = normal.x * offsetX + normal.y * offsetY + f64(sign) * placed.radius;
  const face = alloc<Face>();
  face.lowRun = run + placed.scale * (x * low.y - y * low.x);
  face.highRun = run + placed.scale * (x * high.y - y * high.x);
  face.lowHeight = height + placed.scale * (x * low.x + y * low.y);
  face.highHeight = height + placed.scale * (x * high.x + y * high.y);
  return face;
}

/**
 * The height of a face at a run. One that lies along the normal has no run, and gives its furthest end along `sign`.
 */
function heightAt(face: Face, run: f64, sign: f64): f64 {
  const low = face.lowHeight;
  const high = face.highHeight;
  const span = face.highRun - face.lowRun;
  if (span <= PARALLEL * Math.abs(high - low)) return sign * max(sign * low, sign * high);
  return low + (high - low) * clamp((run - face.lowRun) / span, 0, 1);
}

function overlapAt(faceA: Face, faceB: Face, run: f64): f64 {
  return heightAt(faceA, run, 1) - heightAt(faceB, run, -1);
}

function toWorld(out: Vec2, origin: Vec2, normal: Vec2, run: f64, height: f64): void {
  setVec2(out, origin.x + (normal.x * height - normal.y * run), origin.y + (normal.y * height + normal.x * run));
}
