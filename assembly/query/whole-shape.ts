// Measures of a whole shape, over all its pieces. A tile map has too many, and is measured by its bounds.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { findCentroid } from "../geometry/centroid";
import { distanceToPoint } from "../geometry/closest-point";
import { ShapeKind } from "../geometry/hull";
import { findBounds, outlineNoise, support } from "../geometry/measure";
import { Aabb, includeAabb, setAabb, setVec2, translate, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { allocAllPieces, nextPiece } from "../search/piece-walk";
import { Piece } from "../world/piece";

/** `support` for the shape itself, rather than its bounds. */
export function supportOfWhole(whole: Piece, dirX: f64, dirY: f64): f64 {
  if (whole.hull.kind !== ShapeKind.Mesh) return support(whole, dirX, dirY);
  const pieces = allocAllPieces(whole);
  let most = -FAR;
  for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0))
    most = max(most, support(piece, dirX, dirY));
  release(pieces);
  return most;
}

/** `findBounds` for the shape itself, rather than its bounds. */
export function findBoundsOfWhole(out: Aabb, whole: Piece): void {
  findBounds(out, whole, 0);
  if (whole.hull.kind !== ShapeKind.Mesh) return;
  const pieces = allocAllPieces(whole);
  const own = alloc<Aabb>();
  setAabb(out, FAR, FAR, -FAR, -FAR);
  for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0)) {
    findBounds(own, piece, 0);
    includeAabb(out, own);
  }
  release(pieces);
}

/** `out` gets the centroid, in the world. */
export function findCentroidOfWhole(out: Vec2, whole: Piece): void {
  if (whole.hull.kind === ShapeKind.Mesh) {
    const pieces = allocAllPieces(whole);
    const own = alloc<Vec2>();
    let total: f64 = 0;
    setVec2(out, 0, 0);
    for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0)) {
      const weight = findCentroid(own, piece);
      total += weight;
      translate(out, ((own.x - out.x) * weight) / total, ((own.y - out.y) * weight) / total);
    }
    release(pieces);
  } else {
    findCentroid(out, whole);
  }
  translate(out, whole.x, whole.y);
}

/** `out` gets a world point of the shape: `point` itself if that is one, or else the nearest centroid of a piece. */
export function findPointWithin(out: Vec2, whole: Piece, point: Vec2): void {
  const pieces = allocAllPieces(whole);
  const own = alloc<Vec2>();
  let least = FAR;
  setVec2(out, point.x, point.y);
  for (let piece = nextPiece(pieces, 0); piece !== null && least > 0; piece = nextPiece(pieces, 0)) {
    findCentroid(own, piece);
    translate(own, whole.x, whole.y);
    if (distanceToPoint(piece, point.x, point.y) <= outlineNoise(piece)) setVec2(own, point.x, point.y);
    const distance = lengthOf(own.x - point.x, own.y - point.y);
    if (distance >= least) continue;
    least = distance;
    setVec2(out, own.x, own.y);
  }
  release(pieces);
}
