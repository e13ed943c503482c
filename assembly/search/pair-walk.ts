// Walks the pairs of a piece of one shape, the moving one, and a piece of a fixed body that it may come near.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { ShapeKind } from "../geometry/hull";
import { findBounds } from "../geometry/measure";
import { QueryVolume, setVolumeKind } from "../spatial/query-volume";
import { layersOf, solidToOf } from "../world/columns";
import { hasPieces, Piece } from "../world/piece";
import { allocBodyWalk, BodyWalk, nextBody } from "./body-walk";
import { BodyFilter, Include, includes } from "./filter";
import { allocPieceWalk, beginPieces, endPieces, isWalking, nextPiece, PieceWalk } from "./piece-walk";

@unmanaged
export class PairWalk {
  /** How near counts. */
  margin: f64;
  /** The whole moving shape, and its volume. */
  shape: Piece;
  volume: QueryVolume;
  /** Where the fixed bodies come from, unless there is only one. */
  bodies: BodyWalk | null;
  onlyBody: Piece | null;
  /** The whole fixed body in hand. */
  body: Piece;
  fixedPieces: PieceWalk;
  /** Null if the shape is convex. */
  movingPieces: PieceWalk | null;
  /** The pair last given. */
  fixed: Piece;
  moving: Piece;
}

function allocPairWalk(shape: Piece, volume: QueryVolume, margin: f64): PairWalk {
  const walk = alloc<PairWalk>();
  findBounds(volume, shape, margin);
  walk.margin = margin;
  walk.shape = shape;
  walk.volume = volume;
  walk.bodies = null;
  walk.onlyBody = null;
  walk.fixedPieces = allocPieceWalk();
  walk.movingPieces = hasPieces(shape) ? allocPieceWalk() : null;
  return walk;
}

/** `volume` has the kind and direction of the search, and gets the shape's bounds. */
export function allocPairsWithWorld(shape: Piece, filter: BodyFilter, volume: QueryVolume, margin: f64): PairWalk {
  const walk = allocPairWalk(shape, volume, margin);
  walk.bodies = allocBodyWalk(filter, volume);
  return walk;
}

export function allocPairsWithBody(shape: Piece, body: Piece, volume: QueryVolume, margin: f64): PairWalk {
  const walk = allocPairWalk(shape, volume, margin);
  walk.onlyBody = body;
  return walk;
}

/** Steps `walk.fixed` and `walk.moving` to the next pair within `range`. False at the end. */
export function nextPair(walk: PairWalk, range: f64): bool {
  while (!failed()) {
    const fixed = isWalking(walk.fixedPieces) ? nextPiece(walk.fixedPieces, range) : null;
    if (fixed !== null) {
      walk.fixed = fixed;
      return true;
    }
    if (!beginNextMovingPiece(walk, range) && !beginNextBody(walk, range)) break;
  }
  return false;
}

/** Passes over the other pairs with the last fixed piece's body. */
export function skipOtherPairsOfBody(walk: PairWalk): void {
  const movingPieces = walk.movingPieces;
  endPieces(walk.fixedPieces);
  if (movingPieces !== null) endPieces(movingPieces);
}

function beginNextMovingPiece(walk: PairWalk, range: f64): bool {
  const movingPieces = walk.movingPieces;
  if (movingPieces === null) return false;
  const moving = nextPiece(movingPieces, range);
  if (moving === null) return false;
  walk.moving = moving;
  beginPiecesNear(walk.fixedPieces, walk.body, moving, walk, 1, range);
  return true;
}

function beginNextBody(walk: PairWalk, range: f64): bool {
  const bodies = walk.bodies;
  const body = bodies !== null ? nextBody(bodies, range) : walk.onlyBody;
  if (body === null) return false;
  walk.onlyBody = null;
  walk.body = body;
  const movingPieces = walk.movingPieces;
  if (movingPieces !== null) {
    // As the shape sees it, the body comes the other way.
    beginPiecesNear(movingPieces, walk.shape, body, walk, -1, range);
    // A tile map that moves meets each body only with the tiles that this has in its mask.
    if (bodies !== null && walk.shape.hull.kind === ShapeKind.TileMap) {
      movingPieces.piece.tileMask = layersOf(body.body).mask;
      if (includes(bodies.filter, Include.OnlyBlocking)) movingPieces.piece.tileSolidTo = solidToOf(body.body);
    }
  } else {
    walk.moving = walk.shape;
    beginPieces(walk.fixedPieces, body, walk.volume, range);
  }
  return true;
}

/** Starts on the pieces of `whole` that `other` comes near, as it goes in the walk's direction times `sign`. */
function beginPiecesNear(pieces: PieceWalk, whole: Piece, other: Piece, walk: PairWalk, sign: i32, range: f64): void {
  const volume = alloc<QueryVolume>();
  findBounds(volume, other, walk.margin);
  setVolumeKind(volume, walk.volume.kind, f64(sign) * walk.volume.dirX, f64(sign) * walk.volume.dirY);
  beginPieces(pieces, whole, volume, range);
  release(volume);
}
