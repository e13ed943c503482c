// Walks the convex pieces of one body that lie in a volume. A convex body is its own only piece.

import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Hull, hullBytes, PlacedHull, ShapeKind, setHull } from "../geometry/hull";
import { makeBox } from "../geometry/make-hull";
import { findBounds, outlineNoise } from "../geometry/measure";
import { centerX, centerY, setVec2, translate } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY, unrotateX, unrotateY } from "../geometry/transform";
import { clamp, FAR } from "../math/math";
import { F64_NOISE, SEARCH_ROUNDINGS, TILE_RANGE_SLACK } from "../math/tolerances";
import { hullOfPiece, meshPieceAt, outlineAt, pieceTreeOf } from "../shapes/mesh";
import {
  fullCellOf,
  seamsOfFullCell,
  TileKind,
  takenClasses,
  takesTile,
  tileHullAt,
  tileKindAt,
  tileMapOf,
} from "../shapes/tile-map";
import { allocBvhWalk, BvhWalk, beginBvhWalk } from "../spatial/bvh/walk";
import { allocVolume, allocVolumeAround, QueryVolume, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { hasPieces, Piece, setOneWay } from "../world/piece";
import { nextMeshPiece } from "./near-miss";
import { allocTileWalk, beginTileWalk, nextTile, TileWalk } from "./tile-walk";

@unmanaged
export class PieceWalk {
  /** Null once the walk is over. */
  whole: Piece | null;
  /** The piece last given. The next takes its place. */
  piece: Piece;
  meshWalk: BvhWalk;
  tileWalk: TileWalk;
  /** In a tile map: the offsets of the hulls that are left in the cell in hand. */
  nextHull: i32;
  hullsEnd: i32;
  isInFullCell: bool;
  /** Whether a run of full tiles in a row is given as one piece, with this hull and the key `RUN_KEY`. */
  runHull: Hull | null;
}

export const RUN_KEY: i32 = -1;

/** A walk that gives nothing until `beginPieces`. */
export function allocPieceWalk(): PieceWalk {
  const walk = alloc<PieceWalk>();
  endPieces(walk);
  walk.runHull = null;
  walk.piece = alloc<Piece>();
  walk.tileWalk = allocTileWalk();
  walk.meshWalk = allocBvhWalk();
  return walk;
}

/** The volume is in the world, and is not needed afterwards. `whole` is. */
export function beginPieces(walk: PieceWalk, whole: Piece, volume: QueryVolume, range: f64): void {
  walk.whole = whole;
  walk.isInFullCell = false;
  if (hasPieces(whole)) beginMeshOrTiles(walk, whole, volume, range);
}

/** A walk over the pieces whose bounds come within `margin` of a world point. */
export function allocPiecesAround(whole: Piece, x: f64, y: f64, margin: f64): PieceWalk {
  const walk = allocPieceWalk();
  beginPieces(walk, whole, allocVolumeAround(VolumeKind.Overlap, x, y, margin), 0);
  return walk;
}

/** A walk over every piece of a shape. */
export function allocAllPieces(whole: Piece): PieceWalk {
  const walk = allocPieceWalk();
  const volume = allocVolume(VolumeKind.Overlap);
  findBounds(volume, whole, outlineNoise(whole));
  beginPieces(walk, whole, volume, 0);
  return walk;
}

export function endPieces(walk: PieceWalk): void {
  walk.whole = null;
  walk.isInFullCell = false;
}

export function isWalking(walk: PieceWalk): bool {
  return walk.whole !== null;
}

export function nextPiece(walk: PieceWalk, range: f64): Piece | null {
  const whole = walk.whole;
  if (whole === null) return null;
  if (!hasPieces(whole)) {
    endPieces(walk);
    return whole;
  }
  const found = whole.hull.kind === ShapeKind.Mesh ? stepInMesh(walk, whole, range) : stepInTiles(walk, whole, range);
  if (found) return walk.piece;
  endPieces(walk);
  return null;
}

/** `Hull.seams` for the piece last given. Those of a full tile depend on its neighbours. */
export function seamsOf(walk: PieceWalk, piece: Piece): i32 {
  const tiles = walk.tileWalk;
  return walk.isInFullCell ? seamsOfFullCell(tiles.map, tiles.column, tiles.row) : piece.hull.seams;
}

function beginMeshOrTiles(walk: PieceWalk, whole: Piece, volume: QueryVolume, range: f64): void {
  const local = alloc<QueryVolume>();
  toLocalVolume(local, whole, volume);
  copy<Piece>(walk.piece, whole);
  if (whole.hull.kind === ShapeKind.Mesh) {
    beginBvhWalk(walk.meshWalk, pieceTreeOf(whole.hull), local, whole.scale);
  } else {
    const map = tileMapOf(whole.hull);
    const classes = takenClasses(map, whole.tileMask, whole.tileSolidTo, whole.skippedTiles);
    beginTileWalk(walk.tileWalk, map, classes, local, rangeInTiles(whole, range));
    walk.nextHull = 0;
    walk.hullsEnd = 0;
  }
  release(local);
}

function stepInMesh(walk: PieceWalk, whole: Piece, range: f64): bool {
  const offset = nextMeshPiece(walk.meshWalk, whole.hull, range);
  if (offset < 0) return false;
  const stored = meshPieceAt(whole.hull, offset);
  const piece = walk.piece;
  setHull(piece, hullOfPiece(stored), whole.scale);
  piece.part = stored.part;
  piece.key = offset;
  piece.surface = stored.surface;
  piece.outline = stored.outline === 0 ? null : outlineAt(whole.hull, stored.outline);
  return true;
}

function rangeInTiles(whole: Piece, range: f64): f64 {
  return min((TILE_RANGE_SLACK * range) / whole.scale, FAR);
}

function stepInTiles(walk: PieceWalk, whole: Piece, range: f64): bool {
  while (walk.nextHull === walk.hullsEnd) {
    const kind = nextTile(walk.tileWalk, rangeInTiles(whole, range));
    if (kind === null) return false;
    const wanted = walk.piece;
    if (!takesTile(walk.tileWalk.map, kind, wanted.tileMask, wanted.tileSolidTo, wanted.skippedTiles)) continue;
    placeOnTile(walk.piece, whole, walk.tileWalk.column, walk.tileWalk.row, kind);
    if (walk.runHull !== null && kind.isFull) return takeRun(walk, whole, kind);
    walk.nextHull = kind.firstHull;
    walk.hullsEnd = kind.hullsEnd;
    walk.isInFullCell = kind === fullCellOf(walk.tileWalk.map);
  }
  const hull = tileHullAt(walk.tileWalk.map, walk.nextHull);
  setHull(walk.piece, hull, whole.scale);
  walk.piece.key = walk.nextHull;
  walk.nextHull += hullBytes(hull.count);
  return true;
}

function takeRun(walk: PieceWalk, whole: Piece, kind: TileKind): bool {
  const tiles = walk.tileWalk;
  assert(!tiles.stripsAreColumns, "a walk that merges tiles is no cast");
  while (tiles.nextCell <= tiles.lastCell && tileKindAt(tiles.map, tiles.nextCell, tiles.row) === kind)
    tiles.nextCell++;
  const halfWidth = 0.5 * f64(tiles.nextCell - tiles.column) * tiles.map.tileWidth;
  const halfHeight = 0.5 * tiles.map.tileHeight;
  makeBox(walk.runHull as Hull, halfWidth, halfHeight);
  setHull(walk.piece, walk.runHull as Hull, whole.scale);
  translate(
    walk.piece,
    whole.scale * rotateX(whole, halfWidth, halfHeight),
    whole.scale * rotateY(whole, halfWidth, halfHeight),
  );
  walk.piece.key = RUN_KEY;
  return true;
}

/** Gives a copy of a whole tile map the position, part and solid side of one cell. */
function placeOnTile(out: Piece, whole: Piece, column: i32, row: i32, kind: TileKind): void {
  const map = tileMapOf(whole.hull);
  const x = f64(column) * map.tileWidth * whole.scale;
  const y = f64(row) * map.tileHeight * whole.scale;
  setVec2(out, whole.x + rotateX(whole, x, y), whole.y + rotateY(whole, x, y));
  out.part = row * map.columns + column;
  out.surface = kind.surface;
  out.oneWayX = whole.oneWayX;
  out.oneWayY = whole.oneWayY;
  if (kind.oneWayX !== 0 || kind.oneWayY !== 0) setOneWay(out, kind.oneWayX, kind.oneWayY);
}

/** A world length or coordinate in a hull's own units. */
export function unscaled(value: f64, placed: PlacedHull): f64 {
  return clamp(value / placed.scale, -FAR, FAR);
}

/** `out` gets the box round a world volume, in a body's own frame and units. */
export function toLocalVolume(out: QueryVolume, whole: PlacedHull, volume: QueryVolume): void {
  const x = toLocalX(whole, centerX(volume), centerY(volume));
  const y = toLocalY(whole, centerX(volume), centerY(volume));
  const halfX = 0.5 * (volume.maxX - volume.minX);
  const halfY = 0.5 * (volume.maxY - volume.minY);
  const size = Math.abs(x) + Math.abs(y) + halfX + halfY + Math.abs(whole.x) + Math.abs(whole.y);
  const noise = SEARCH_ROUNDINGS * F64_NOISE * size;
  const localHalfX = Math.abs(whole.cos) * halfX + Math.abs(whole.sin) * halfY + noise;
  const localHalfY = Math.abs(whole.sin) * halfX + Math.abs(whole.cos) * halfY + noise;
  out.minX = unscaled(x - localHalfX, whole);
  out.minY = unscaled(y - localHalfY, whole);
  out.maxX = unscaled(x + localHalfX, whole);
  out.maxY = unscaled(y + localHalfY, whole);
  setVolumeKind(
    out,
    volume.kind,
    unrotateX(whole, volume.dirX, volume.dirY),
    unrotateY(whole, volume.dirX, volume.dirY),
  );
}
