// Places the pieces of the static bodies in the static grid's region, with their boxes.
//
//   StaticGrid | GridPiece ... | the pieces, and the hulls of inline shapes

import { I32Array, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve, reserveItems } from "../core/regions";
import { release } from "../core/stack";
import { copy } from "../core/structs";
import { Hull, hullBytes, ShapeKind } from "../geometry/hull";
import { outlineNoise } from "../geometry/measure";
import { findOrientedBox } from "../geometry/oriented-box";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { allocAllPieces, nextPiece } from "../search/piece-walk";
import { pieceTreeOf } from "../shapes/mesh";
import { hasInlineShape, shapeOf, storedHull } from "../world/columns";
import { listMembers } from "../world/id-set";
import { allocWholeBody, Piece, placeWholeBody } from "../world/piece";
import { world } from "../world/world";
import { GridPiece, StaticGrid } from "./static-grid";

const enum PieceLayout {
  GridPieces = 80,
  BytesEach = 96,
}

/**
 * Gives the grid its pieces. Meshes are taken apart for as long as they add at most `spare` pieces.
 * Returns the bytes used, unless the call has failed for lack of room.
 */
export function placeStaticPieces(spare: i32): i32 {
  assert(i32(offsetof<StaticGrid>()) <= PieceLayout.GridPieces, "the grid has room");
  assert(i32(offsetof<Piece>()) <= PieceLayout.BytesEach, "a piece has room");
  const bodyCount = world().staticCount;
  if (!reserveItems(Region.Work, bodyCount, 4)) return 0;
  const ids = regionAs<I32Array>(Region.Work);
  listMembers(ids, Region.StaticIdSet, bodyCount);
  let added = 0;
  let inlineCount = 0;
  for (let i = 0; i < bodyCount; i++) {
    added += addedPieces(ids[i], spare - added);
    inlineCount += i32(hasInlineShape(ids[i]));
  }
  const room = bodyCount + added;
  let bytes = PieceLayout.GridPieces + room * offsetof<GridPiece>();
  if (!reserve(Region.StaticGrid, f64(bytes) + f64(room) * PieceLayout.BytesEach + f64(inlineCount) * hullBytes(4)))
    return 0;

  const grid = regionAs<StaticGrid>(Region.StaticGrid);
  grid.pieces = regionAt<StructArray<GridPiece>>(Region.StaticGrid, PieceLayout.GridPieces);
  grid.pieceCount = 0;
  for (let i = 0; i < bodyCount; i++) {
    const isTakenApart = addedPieces(ids[i], spare - (grid.pieceCount - i)) > 0;
    bytes = isTakenApart ? placePiecesOf(grid, ids[i], bytes) : placeWhole(grid, ids[i], bytes);
  }
  assert(grid.pieceCount === bodyCount + added, "the pieces were counted right");
  return bytes;
}

/** How many more pieces than one a body is listed as, if there may be up to `spare`. */
function addedPieces(id: i32, spare: i32): i32 {
  if (hasInlineShape(id) || storedHull(shapeOf(id)).kind !== ShapeKind.Mesh) return 0;
  const added = pieceTreeOf(storedHull(shapeOf(id))).itemCount - 1;
  return added <= spare ? added : 0;
}

// These two write at `offset` into the region, and return the offset after what they wrote.

function placeWhole(grid: StaticGrid, id: i32, offset: i32): i32 {
  const whole = regionAt<Piece>(Region.StaticGrid, offset);
  placeWholeBody(whole, regionAt<Hull>(Region.StaticGrid, offset + PieceLayout.BytesEach), id);
  listPiece(grid, whole);
  return offset + PieceLayout.BytesEach + (hasInlineShape(id) ? hullBytes(4) : 0);
}

function placePiecesOf(grid: StaticGrid, id: i32, offset: i32): i32 {
  const whole = allocWholeBody(id);
  const pieces = allocAllPieces(whole);
  let end = offset;
  for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0)) {
    const kept = regionAt<Piece>(Region.StaticGrid, end);
    copy<Piece>(kept, piece);
    listPiece(grid, kept);
    end += PieceLayout.BytesEach;
  }
  release(whole);
  return end;
}

function listPiece(grid: StaticGrid, piece: Piece): void {
  const listed = grid.pieces[grid.pieceCount];
  grid.pieceCount++;
  findOrientedBox(listed, piece);
  listed.radius += 2 * SEARCH_ROUNDINGS * outlineNoise(piece);
  listed.piece = piece;
  listed.isTileMap = piece.hull.kind === ShapeKind.TileMap;
}
