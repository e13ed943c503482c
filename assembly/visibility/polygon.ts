// From an envelope to the vertices of the visibility polygon.

import { max, min } from "../core/arithmetic";
import { I32Array, i32sFrom, StructArray } from "../core/arrays";
import { List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { clamp, FAR } from "../math/math";
import { GATHERED_NOISE, LEAST_MARGIN, TRANSFORM_NOISE } from "../math/tolerances";
import { Span } from "./envelope";
import { directionX, directionY, Occluder, View } from "./view";

/** As columns in `Region.Output`. An edge leads from each vertex to the next, and lies on that body and part. */
@unmanaged
export class VisibilityPolygon {
  count: i32;
  vertices: StructArray<Vec2>;
  bodies: I32Array;
  parts: I32Array;
}

/** In bearings. However near a corner is to the eye, no wider span beside it is put down to rounding. */
const MOST_BLUR: f64 = 0.01;

/** A polygon as it is written. Its (x, y) is where the last stretch that is seen ends. */
@unmanaged
class Pen extends Vec2 {
  polygon: VisibilityPolygon;
  /** What that point lies on. For the apex of a cone, it is null. */
  occluder: Occluder | null;
}

/**
 * `out` gets the polygon in the world. A cone's starts with the eye. Any other's has the corner at the start of the
 * view last, so that none comes where one edge goes straight across that.
 */
export function writePolygon(out: VisibilityPolygon, view: View, envelope: List<Span>, isCone: bool): void {
  const most = 2 * envelope.count + 2;
  if (!reserveItems(Region.Output, most, offsetof<Vec2>() + 8)) return;
  out.vertices = regionAs<StructArray<Vec2>>(Region.Output);
  out.bodies = regionAt<I32Array>(Region.Output, most * offsetof<Vec2>());
  out.parts = i32sFrom(out.bodies, most);
  const pen = alloc<Pen>();
  setVec2(pen, 0, 0);
  pen.polygon = out;
  pen.occluder = null;
  const spans = envelope.items;
  markSlivers(envelope, view);
  let first = -1;
  for (let i = 0; i < envelope.count; i++) {
    if (spans[i].isSliver !== 0) continue;
    if (first >= 0 || isCone) addCorner(pen, spans[i].occluder, i > 0 ? spans[i - 1].high : view.low);
    if (first < 0) first = i;
    findPointOn(pen, spans[i].occluder, spans[i].high);
    pen.occluder = spans[i].occluder;
  }
  if (isCone && (pen.x !== 0 || pen.y !== 0)) addVertex(out, pen, -1, -1);
  if (!isCone && first >= 0) addCorner(pen, spans[first].occluder, first > 0 ? spans[first - 1].high : view.low);
  release(pen);
  if (out.count < 3) out.count = 0;
  for (let i = 0; i < out.count; i++) translate(out.vertices[i], view.x, view.y);
}

/**
 * Marks the spans that only rounding opens, as at a seam, or between two corners that are in line with the eye. They
 * lie within the blur of an end of an occluder, after it or before it.
 */
function markSlivers(envelope: List<Span>, view: View): void {
  const spans = envelope.items;
  let limit = view.low + TRANSFORM_NOISE;
  for (let i = 0; i < envelope.count; i++) {
    const span = spans[i];
    const occluder = span.occluder;
    span.isSliver = i32(occluder.bias < 0 || span.high <= limit);
    if (span.isSliver !== 0) continue;
    limit = span.high + TRANSFORM_NOISE;
    if (span.high === occluder.high) limit += blurAt(occluder.toX, occluder.toY, occluder);
  }
  limit = FAR;
  for (let i = envelope.count - 1; i >= 0; i--) {
    const span = spans[i];
    const occluder = span.occluder;
    const low = i > 0 ? spans[i - 1].high : view.low;
    if (low >= limit) span.isSliver = 1;
    else if (span.isSliver === 0 && low === occluder.low)
      limit = low - blurAt(occluder.fromX, occluder.fromY, occluder);
  }
}

/** The rounding of a point of an occluder, in bearings. */
function blurAt(x: f64, y: f64, occluder: Occluder): f64 {
  return min(occluder.noise / (Math.abs(x) + Math.abs(y) + LEAST_MARGIN), MOST_BLUR);
}

/** `out` gets the point of an occluder at a bearing. Its ends, and a coordinate that they share, are exact. */
function findPointOn(out: Vec2, occluder: Occluder, bearing: f64): void {
  if (bearing === occluder.high) setVec2(out, occluder.toX, occluder.toY);
  else if (bearing === occluder.low) setVec2(out, occluder.fromX, occluder.fromY);
  else {
    const x = directionX(bearing);
    const y = directionY(bearing);
    const distance = 1 / max(occluder.nearnessX * x + occluder.nearnessY * y, LEAST_MARGIN);
    setVec2(out, distance * x, distance * y);
    keepWithin(out, occluder);
  }
}

/** Moves a point that rounding has put outside an occluder's bounds into them. */
function keepWithin(point: Vec2, occluder: Occluder): void {
  point.x = clamp(point.x, min(occluder.fromX, occluder.toX), max(occluder.fromX, occluder.toX));
  point.y = clamp(point.y, min(occluder.fromY, occluder.toY), max(occluder.fromY, occluder.toY));
}

/** Leads from the pen to where `next` is first seen, at a bearing: by the edge of a shadow, or by a corner. */
function addCorner(pen: Pen, next: Occluder, bearing: f64): void {
  const before = pen.occluder;
  const start = alloc<Vec2>();
  findPointOn(start, next, bearing);
  const noise = next.noise + (before !== null ? before.noise : 0);
  const margin = noise + GATHERED_NOISE * (Math.abs(pen.x) + Math.abs(pen.y));
  const isJoined = Math.abs(start.x - pen.x) + Math.abs(start.y - pen.y) <= margin;
  if (!isJoined || before === null) {
    // From a solid that touches the eye, there is no edge to draw.
    if (!isJoined) addVertex(pen.polygon, pen, -1, -1);
    if (next.bias === 0) addVertex(pen.polygon, start, next.body, next.part);
  } else if (next.bias === 0 && !goesStraightOn(before, next)) {
    keepWithin(pen, next);
    addVertex(pen.polygon, bearing === next.low ? start : pen, next.body, next.part);
  }
  release(start);
}

/** Whether two edges that are joined lie on one line, and on one part. */
function goesStraightOn(a: Occluder, b: Occluder): bool {
  const difference = Math.abs(a.nearnessX - b.nearnessX) + Math.abs(a.nearnessY - b.nearnessY);
  const isInLine = difference <= GATHERED_NOISE * (Math.abs(a.nearnessX) + Math.abs(a.nearnessY));
  return isInLine && a.body === b.body && a.part === b.part;
}

function addVertex(out: VisibilityPolygon, point: Vec2, body: i32, part: i32): void {
  copy<Vec2>(out.vertices[out.count], point);
  out.bodies[out.count] = body;
  out.parts[out.count] = part;
  out.count++;
}
