// Lists the pairs of pieces in which a mover touches its only body, for their contacts.

import { release } from "../core/stack";
import { fail, Status } from "../core/status";
import { ShapeKind } from "../geometry/hull";
import { findBounds } from "../geometry/measure";
import { Aabb, setAabb } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { Limit } from "../math/limits";
import { quotient } from "../math/math";
import { SEARCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { beginList, draftObstacle, keepObstacle, ObstacleList, sortObstacles } from "../obstacle/obstacle-list";
import { allocPairsWithBody, nextPair, PairWalk } from "../search/pair-walk";
import { allocPieceWalk, beginPieces, nextPiece } from "../search/piece-walk";
import { tileMapOf } from "../shapes/tile-map";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { hasOnePart, Piece } from "../world/piece";
import { world } from "../world/world";

/**
 * Two outlines that lie deep in each other overlap in a number of pairs that grows with the square of their size. Past
 * this many, more pairs of the same two parts tell nothing new.
 */
const MOST_OVERLAPS: i32 = 24;

/** `out` gets the obstacles, in order. Returns false if some were left out, from parts that are known to overlap. */
export function collectPiecePairs(out: ObstacleList, mover: Mover): bool {
  beginList(out, mover);
  const overlapCount = addPairs(out, mover, mover.onlyBody as Piece, -1, 0);
  sortObstacles(out);
  return overlapCount < MOST_OVERLAPS;
}

/** `collectPiecePairs` for one part of the body and one of the mover. It costs little more than those two do. */
export function collectPiecePairsOfParts(out: ObstacleList, mover: Mover, fixedPart: i32, movingPart: i32): void {
  const body = mover.onlyBody as Piece;
  const volume = allocVolume(VolumeKind.Overlap);
  const pieces = allocPieceWalk();
  if (body.hull.kind === ShapeKind.TileMap) boundTile(volume, body, fixedPart);
  else findBounds(volume, mover.shape, SEARCH_SLOPS * mover.slop);
  beginList(out, mover);
  beginPieces(pieces, body, volume, 0);
  let overlapCount = 0;
  for (let piece = nextPiece(pieces, 0); piece !== null && overlapCount < MOST_OVERLAPS; piece = nextPiece(pieces, 0))
    if (piece.part === fixedPart) overlapCount = addPairs(out, mover, piece, movingPart, overlapCount);
  release(volume);
  sortObstacles(out);
}

/** `out` gets the middle of a tile's cell, where a walk is sure to find it. */
function boundTile(out: Aabb, body: Piece, part: i32): void {
  const map = tileMapOf(body.hull);
  const row = quotient(part, map.columns);
  const localX = (f64(part - row * map.columns) + 0.5) * map.tileWidth * body.scale;
  const localY = (f64(row) + 0.5) * map.tileHeight * body.scale;
  const x = body.x + rotateX(body, localX, localY);
  const y = body.y + rotateY(body, localX, localY);
  setAabb(out, x, y, x, y);
}

/**
 * Adds the pairs of `fixed`, a whole body or a piece, with a part of the mover, or all of it for -1. Returns
 * `countBefore` plus the overlaps of one outline or chain with another.
 */
function addPairs(out: ObstacleList, mover: Mover, fixed: Piece, movingPart: i32, countBefore: i32): i32 {
  const volume = allocVolume(VolumeKind.Overlap);
  const pairs = allocPairsWithBody(mover.shape, fixed, volume, (1 + SEARCH_SLOPS) * mover.slop);
  const isOnePair = (movingPart >= 0 || hasOnePart(mover.shape)) && hasOnePart(fixed);
  let count = countBefore;
  while (!(isOnePair && count >= MOST_OVERLAPS) && nextPair(pairs, 0)) {
    if (movingPart >= 0 && pairs.moving.part !== movingPart) continue;
    const areSurfaces = pairs.fixed.surface > 0 && pairs.moving.surface > 0;
    if (areSurfaces && count >= MOST_OVERLAPS && hasOverlapOfParts(out, pairs)) continue;
    const obstacle = draftObstacle(out, mover, pairs.fixed, pairs.moving);
    if (obstacle === null || obstacle.mtv.depth < -mover.slop) continue;
    keepObstacle(out, obstacle);
    if (areSurfaces && obstacle.mtv.depth > world().tolerance) count++;
    if (out.count > Limit.TouchedPieces) fail(Status.TooManyPieces);
  }
  release(volume);
  return count;
}

function hasOverlapOfParts(list: ObstacleList, pairs: PairWalk): bool {
  for (let i = list.count - 1; i >= 0; i--) {
    const obstacle = list.items[i];
    const isSame = obstacle.fixed.part === pairs.fixed.part && obstacle.moving.part === pairs.moving.part;
    if (isSame && obstacle.mtv.depth > world().tolerance) return true;
  }
  return false;
}
