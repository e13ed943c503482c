// Every convex shape is a hull: a counter-clockwise core of vertices, inflated by a radius. A circle's core is a point.

import { StructArray } from "../core/arrays";
import { allocRecord } from "../core/stack";
import { partAt } from "../core/structs";
import { Vec2 } from "./primitives";
import { rotateX, rotateY, Transform } from "./transform";

/** What a record stands for. A mesh or a tile map starts with the hull of its bounds. */
export const enum ShapeKind {
  Convex,
  Mesh,
  TileMap,
}

/** Its `Quantized` columns follow it, and then its edges, in its own frame and units. */
@unmanaged
export class Hull {
  /** Of edges. A point has one, whose normal means nothing. */
  count: i32;
  kind: ShapeKind;
  /** The largest |x| or |y| of a vertex, plus the radius. */
  extent: f64;
  radius: f64;
  /** A bit for each edge that may be no true surface: the end of a segment, or a cut between pieces. */
  seams: i32;
  /** Whether it has no radius, and 2 to `Quantized.Edges` edges. A batch of SAT tests settles two such hulls. */
  isSmallPolygon: bool;
  /** A box from `makeBox` gets its `Quantized` columns only once a SAT test needs them. Rays and moves never do. */
  isUnquantizedBox: bool;
  /** Whether its core is a box or a segment that lies along its axes. */
  hasBoxCore: bool;
}

/** An edge's first vertex (x, y), and its outward unit normal. */
@unmanaged
export class Edge extends Vec2 {
  normalX: f64;
  normalY: f64;
}

/**
 * The byte offsets, from a hull, of its first eight edges in low precision. They lie in columns, for the SIMD loops.
 * The last edge fills up a column. Vertices are in units of the hull's extent.
 */
export const enum Quantized {
  Edges = 8,
  /** f32, in the hull's own units. */
  Xs = 32,
  Ys = Quantized.Xs + 32,
  /** Pairs of i16. */
  Vertices = Quantized.Ys + 32,
  Normals = Quantized.Vertices + 32,
  /** The normals turned clockwise. */
  Tangents = Quantized.Normals + 32,
  /** normal · vertex / 2, and a penalty that rules out a filler. */
  Offsets = Quantized.Tangents + 32,
  End = Quantized.Offsets + 32,
}

/** A hull in the world: scaled, then rotated, then moved. */
@unmanaged
export class PlacedHull extends Transform {
  scale: f64;
  /** In world units. */
  radius: f64;
  hull: Hull;
}

export function edgesOf(hull: Hull): StructArray<Edge> {
  return partAt<Hull, StructArray<Edge>>(hull, Quantized.End);
}

/** The size of the record for a core of `vertices` points. The last edge pads it to a multiple of four. */
export function hullBytes(vertices: i32): i32 {
  return Quantized.End + ((vertices + 3) & ~3) * offsetof<Edge>();
}

/** Room for the hull of a circle or a box. */
export function allocBoxHull(): Hull {
  return allocRecord<Hull>(hullBytes(4));
}

export function isPoint(hull: Hull): bool {
  return hull.count === 1;
}

/** Whether its core is a box or a segment, at any angle. */
export function hasRightAngles(hull: Hull): bool {
  const edges = edgesOf(hull);
  for (let i = 0; i < 4 && hull.count === 4; i++) {
    const next = edges[(i + 1) & 3];
    if (next.normalX !== -edges[i].normalY || next.normalY !== edges[i].normalX) return false;
  }
  return hull.count === 4;
}

/** `seams` is as in `Hull`. */
export function isSeam(seams: i32, index: i32): bool {
  return index < 32 && ((seams >> index) & 1) !== 0;
}

export function nextEdge(hull: Hull, index: i32): i32 {
  return index + 1 === hull.count ? 0 : index + 1;
}

export function previousEdge(hull: Hull, index: i32): i32 {
  return (index === 0 ? hull.count : index) - 1;
}

export function setEdge(out: Edge, x: f64, y: f64, normalX: f64, normalY: f64): void {
  out.x = x;
  out.y = y;
  out.normalX = normalX;
  out.normalY = normalY;
}

/** How far (x, y) is in front of an edge of a scaled core. */
export function gapTo(edge: Edge, scale: f64, x: f64, y: f64): f64 {
  return edge.normalX * (x - scale * edge.x) + edge.normalY * (y - scale * edge.y);
}

export function setHull(out: PlacedHull, hull: Hull, scale: f64): void {
  out.hull = hull;
  out.scale = scale;
  out.radius = hull.radius * scale;
}

/** A vertex relative to its hull's position, in world axes and units. */
export function vertexOffsetX(placed: PlacedHull, vertex: Vec2): f64 {
  return placed.scale * rotateX(placed, vertex.x, vertex.y);
}

export function vertexOffsetY(placed: PlacedHull, vertex: Vec2): f64 {
  return placed.scale * rotateY(placed, vertex.x, vertex.y);
}
