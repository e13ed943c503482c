// Writing hulls. `out` has room for `hullBytes` of the vertices.

import { max } from "../core/arithmetic";
import { copyStructs, StructArray } from "../core/arrays";
import { lengthOf } from "../math/math";
import { Edge, edgesOf, Hull, hasRightAngles, Quantized, ShapeKind, setEdge } from "./hull";
import { setVec2, Vec2 } from "./primitives";
import { quantizeHull } from "./quantize";

/** A segment's second and fourth edges. */
const SEGMENT_ENDS: i32 = 0b1010;

function setHeader(out: Hull, count: i32, extent: f64, radius: f64, seams: i32): void {
  out.count = count;
  out.kind = ShapeKind.Convex;
  out.extent = extent;
  out.radius = radius;
  out.seams = seams;
  out.isSmallPolygon = count > 1 && count <= Quantized.Edges && radius === 0;
  out.isUnquantizedBox = false;
  out.hasBoxCore = false;
}

/** A circle about the origin, for one test: it is neither padded nor quantized. */
export function makeCircle(out: Hull, radius: f64): void {
  setHeader(out, 1, radius, radius, 0);
  setEdge(edgesOf(out)[0], 0, 0, 1, 0);
}

/** A box about the origin. */
export function makeBox(out: Hull, halfWidth: f64, halfHeight: f64): void {
  const edges = edgesOf(out);
  setHeader(out, 4, max(halfWidth, halfHeight), 0, 0);
  setEdge(edges[0], halfWidth, -halfHeight, 1, 0);
  setEdge(edges[1], halfWidth, halfHeight, 0, 1);
  setEdge(edges[2], -halfWidth, halfHeight, -1, 0);
  setEdge(edges[3], -halfWidth, -halfHeight, 0, -1);
  out.isUnquantizedBox = true;
  out.hasBoxCore = true;
}

/** The hull of `count` distinct points that run counter-clockwise round a convex core. */
export function makeHull(out: Hull, points: StructArray<Vec2>, count: i32, radius: f64): void {
  const edges = edgesOf(out);
  if (count === 2) {
    setSegmentEdges(edges, points[0], points[1]);
    finishHull(out, 4, radius, SEGMENT_ENDS);
    return;
  }
  if (count === 1) setEdge(edges[0], points[0].x, points[0].y, 1, 0);
  else for (let i = 0; i < count; i++) setEdgeBetween(edges[i], points[i], points[i + 1 === count ? 0 : i + 1]);
  finishHull(out, count, radius, 0);
}

/** A hull whose normals are given, as those of an outline's pieces are. */
export function makeHullOfEdges(out: Hull, edges: StructArray<Edge>, count: i32, radius: f64, seams: i32): void {
  copyStructs<Edge>(edgesOf(out), edges, count);
  finishHull(out, count, radius, seams);
}

/**
 * The hull that a mesh or a tile map starts with, so that whatever needs only its bounds can treat it as convex.
 * `extent` is that of the shape.
 */
export function makeBoundsHull(
  out: Hull,
  kind: ShapeKind,
  minX: f64,
  minY: f64,
  maxX: f64,
  maxY: f64,
  extent: f64,
): void {
  const edges = edgesOf(out);
  setEdge(edges[0], minX, minY, 0, -1);
  setEdge(edges[1], maxX, minY, 1, 0);
  setEdge(edges[2], maxX, maxY, 0, 1);
  setEdge(edges[3], minX, maxY, -1, 0);
  finishHull(out, 4, 0, 0);
  out.kind = kind;
  out.extent = extent;
}

/**
 * Gives an edge the normal for running along (dx, dy). Dividing by the larger part first keeps the squares of a very
 * short edge from vanishing.
 */
export function setEdgeAlong(edge: Edge, dx: f64, dy: f64): void {
  const larger = max(Math.abs(dx), Math.abs(dy));
  const x = dx / larger;
  const y = dy / larger;
  const length = lengthOf(x, y);
  edge.normalX = y / length;
  edge.normalY = -x / length;
}

function setEdgeBetween(out: Edge, from: Vec2, to: Vec2): void {
  setVec2(out, from.x, from.y);
  setEdgeAlong(out, to.x - from.x, to.y - from.y);
}

/** A segment is a box of no height: its two empty edges give it the axis that parts collinear segments. */
function setSegmentEdges(edges: StructArray<Edge>, from: Vec2, to: Vec2): void {
  setEdgeBetween(edges[0], from, to);
  const nx = edges[0].normalX;
  const ny = edges[0].normalY;
  setEdge(edges[1], to.x, to.y, -ny, nx);
  setEdge(edges[2], to.x, to.y, -nx, -ny);
  setEdge(edges[3], from.x, from.y, ny, -nx);
}

/** Completes a hull whose edges are written. */
function finishHull(out: Hull, count: i32, radius: f64, seams: i32): void {
  const edges = edgesOf(out);
  const last = edges[count - 1];
  let extent: f64 = 0;
  for (let i = 0; i < count; i++) extent = max(extent, max(Math.abs(edges[i].x), Math.abs(edges[i].y)));
  for (let i = count; (i & 3) !== 0; i++) setEdge(edges[i], last.x, last.y, last.normalX, last.normalY);
  setHeader(out, count, extent + radius, radius, seams);
  out.hasBoxCore = hasRightAngles(out) && (edges[0].normalX === 0 || edges[0].normalY === 0);
  quantizeHull(out);
}
