// The record of an outline, a chain or a compound: convex pieces, with a BVH of their own.
//
//   the hull of its bounds | Mesh | for each patch: its Outline, if it has one, and its pieces | the BVH of the pieces

import { max, min } from "../core/arithmetic";
import { copyStructs, I32Array, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { edgesOf, Hull, hullBytes, ShapeKind } from "../geometry/hull";
import { coreSupport } from "../geometry/measure";
import { setVec2, Vec2 } from "../geometry/primitives";
import { buildBvh, bvhBytes } from "../spatial/bvh/build";
import { Aabb32, Bvh, BvhEntry, roundOutward, setPlainItem } from "../spatial/bvh/bvh";

@unmanaged
export class Mesh {
  /** The offset of its BVH, whose items are the offsets of its pieces. */
  tree: i32;
  partCount: i32;
}

/** Its hull follows it. */
@unmanaged
export class MeshPiece {
  /** A compound's child, or 0. */
  part: i32;
  /** A number that it shares with the pieces that it forms one surface with, or 0. */
  surface: i32;
  /** The offset of the outline that it was cut from, or 0. */
  outline: i32;
  padding: i32;
}

/** The true edges of a concave polygon. They follow it, and then a BVH of their indices. */
@unmanaged
export class Outline {
  count: i32;
  padding: i32;
}

/** An edge of an outline, with the solid on its left. */
@unmanaged
export class Segment {
  x1: f64;
  y1: f64;
  x2: f64;
  y2: f64;
}

/** Where the first patch goes. Like all of a mesh's offsets, this counts from the start of its record. */
export function meshHeadBytes(): i32 {
  return hullBytes(4) + 16;
}

export function outlineBytes(edges: i32): i32 {
  return offsetof<Outline>() + edges * offsetof<Segment>() + bvhBytes(edges);
}

function meshOf(record: Hull): Mesh {
  return partAt<Hull, Mesh>(record, hullBytes(4));
}

export function pieceTreeOf(record: Hull): Bvh {
  assert(record.kind === ShapeKind.Mesh, "a record is a mesh");
  return partAt<Hull, Bvh>(record, meshOf(record).tree);
}

export function partCountOf(record: Hull): i32 {
  return meshOf(record).partCount;
}

export function meshPieceAt(record: Hull, offset: i32): MeshPiece {
  return partAt<Hull, MeshPiece>(record, offset);
}

export function hullOfPiece(piece: MeshPiece): Hull {
  return partAt<MeshPiece, Hull>(piece, offsetof<MeshPiece>());
}

export function outlineAt(record: Hull, offset: i32): Outline {
  return partAt<Hull, Outline>(record, offset);
}

export function segmentsOf(outline: Outline): StructArray<Segment> {
  return partAt<Outline, StructArray<Segment>>(outline, offsetof<Outline>());
}

export function segmentTreeOf(outline: Outline): Bvh {
  return partAt<Outline, Bvh>(outline, offsetof<Outline>() + outline.count * offsetof<Segment>());
}

/** Writes an outline into a record that has its bounds. `entries` is room for one per segment. */
export function writeOutline(
  record: Hull,
  offset: i32,
  segments: StructArray<Segment>,
  count: i32,
  entries: StructArray<BvhEntry>,
): void {
  const outline = outlineAt(record, offset);
  const origin = allocMiddleOf(record);
  outline.count = count;
  copyStructs<Segment>(segmentsOf(outline), segments, count);
  for (let i = 0; i < count; i++) {
    const x1 = segments[i].x1 - origin.x;
    const y1 = segments[i].y1 - origin.y;
    const x2 = segments[i].x2 - origin.x;
    const y2 = segments[i].y2 - origin.y;
    roundOutward(entries[i], min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2));
    setPlainItem(entries[i], i);
  }
  buildBvh(segmentTreeOf(outline), entries, count, origin);
  release(origin);
}

/**
 * Completes a record with the BVH of the pieces at `offsets`, which are in order. `entries` is room for one per piece.
 */
export function writePieceTree(
  record: Hull,
  offset: i32,
  offsets: I32Array,
  count: i32,
  entries: StructArray<BvhEntry>,
): void {
  const origin = allocMiddleOf(record);
  meshOf(record).tree = offset;
  meshOf(record).partCount = meshPieceAt(record, offsets[count - 1]).part + 1;
  for (let i = 0; i < count; i++) {
    boundPiece(entries[i], hullOfPiece(meshPieceAt(record, offsets[i])), origin);
    setPlainItem(entries[i], offsets[i]);
  }
  buildBvh(pieceTreeOf(record), entries, count, origin);
  release(origin);
}

function allocMiddleOf(bounds: Hull): Vec2 {
  const middle = alloc<Vec2>();
  const corners = edgesOf(bounds);
  setVec2(middle, 0.5 * (corners[0].x + corners[2].x), 0.5 * (corners[0].y + corners[2].y));
  return middle;
}

function boundPiece(out: Aabb32, hull: Hull, origin: Vec2): void {
  const minX = -coreSupport(hull, -1, 0) - origin.x - hull.radius;
  const minY = -coreSupport(hull, 0, -1) - origin.y - hull.radius;
  const maxX = coreSupport(hull, 1, 0) - origin.x + hull.radius;
  const maxY = coreSupport(hull, 0, 1) - origin.y + hull.radius;
  roundOutward(out, minX, minY, maxX, maxY);
}
