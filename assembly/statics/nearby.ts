// Lists the few static pieces near one body of a bulk call, from the static grid if there is one.

import { signedDistance } from "../convex/collide";
import { allocI32s, allocPointers, allocStructs, PointerArray, StructArray } from "../core/arrays";
import { allocRecord, release } from "../core/stack";
import { copy, partAt } from "../core/structs";
import { Hull, hullBytes, isPoint, setHull } from "../geometry/hull";
import { outlineNoise } from "../geometry/measure";
import { isWithinDistance } from "../geometry/oriented-box";
import { setAabb } from "../geometry/primitives";
import { findRoundedBox, RoundedBox, widestGap } from "../geometry/rounded-box";
import { lengthOf, positivePart } from "../math/math";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { accepts, allocFilteredBody, BodyFilter, Include, includes } from "../search/filter";
import { allocPieceWalk, beginPieces, nextPiece, placeOnTile } from "../search/piece-walk";
import { allocSearch, nextCandidate } from "../search/search";
import { TileKind, takesTile, tileHullAt, tileKindAt, tileMapOf } from "../shapes/tile-map";
import { keyAt } from "../spatial/cell-table";
import { allocVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { hasInlineShape } from "../world/columns";
import { hasPieces, Piece, placeBody } from "../world/piece";
import { listNearbyCells, MOST_NEARBY_CELLS } from "./nearby-tiles";
import { GridPiece, StaticGrid, staticGrid } from "./static-grid";

/** A list is sure to be complete if no more pieces than this are within its distance. */
export const MOST_NEARBY: i32 = 16;
/** Only this many are listed on a mere look at their faces. Any others are measured first. */
const MOST_UNMEASURED: i32 = 8;
const CAPACITY: i32 = MOST_UNMEASURED + MOST_NEARBY;
/** The BVH is quicker than a cell with more pieces than this. */
const MOST_IN_CELL: i32 = 32;
const PIECE_BYTES: i32 = 96;

/** Its box is round the shape. Room follows it for a copy of each piece and its hull, since a walk reuses its own. */
@unmanaged
export class NearbyPieces extends RoundedBox {
  /** How near to the shape a piece must be, with the rounding of its outline. */
  distance: f64;
  /** Where the shape was when the list was made. */
  startX: f64;
  startY: f64;
  shape: Piece;
  /** In no fixed order. Some may be further off than the distance. */
  items: PointerArray<Piece>;
  /** A box round each item and its rounding. They are worked out only when `boundsOfNearby` asks. */
  bounds: StructArray<RoundedBox>;
  hasBounds: bool;
  /** Above its capacity, the list is not complete. */
  count: i32;
}

export function allocNearbyPieces(): NearbyPieces {
  assert(i32(offsetof<NearbyPieces>()) <= PIECE_BYTES && i32(offsetof<Piece>()) <= PIECE_BYTES, "both have room");
  const nearby = allocRecord<NearbyPieces>(PIECE_BYTES + (CAPACITY + 1) * (PIECE_BYTES + hullBytes(4)));
  nearby.items = allocPointers<Piece>(CAPACITY);
  nearby.bounds = allocStructs<RoundedBox>(CAPACITY);
  return nearby;
}

/**
 * `out` gets the static pieces that pass a filter and are within `distance` of a shape, or of its bounds if it has
 * pieces. A negative distance is a depth. False if there are too many. The static index must be up to date.
 */
export function findNearbyPieces(out: NearbyPieces, filter: BodyFilter, shape: Piece, distance: f64): bool {
  assert(!includes(filter, Include.Dynamics), "the filter takes only static bodies");
  const noise = SEARCH_ROUNDINGS * outlineNoise(shape);
  findRoundedBox(out, shape);
  out.distance = distance + noise;
  out.startX = shape.x;
  out.startY = shape.y;
  out.shape = shape;
  out.count = 0;
  out.hasBounds = false;
  if (!includes(filter, Include.Statics)) return true;

  const grid = staticGrid();
  if (grid === null || !addFromGrid(out, grid, filter)) addFromTree(out, filter);
  return out.count <= CAPACITY;
}

export function boundsOfNearby(nearby: NearbyPieces): StructArray<RoundedBox> {
  for (let i = 0; i < nearby.count && !nearby.hasBounds; i++) {
    findRoundedBox(nearby.bounds[i], nearby.items[i]);
    nearby.bounds[i].radius += SEARCH_ROUNDINGS * outlineNoise(nearby.items[i]);
  }
  nearby.hasBounds = true;
  return nearby.bounds;
}

/** How far to search beyond the core's box. With twice the rounding, any index finds all that is measured as near. */
function rimOf(nearby: NearbyPieces): f64 {
  return nearby.radius + positivePart(nearby.distance) + SEARCH_ROUNDINGS * outlineNoise(nearby.shape);
}

function allocVolumeOf(nearby: NearbyPieces): QueryVolume {
  const volume = allocVolume(VolumeKind.Overlap);
  const halfWidth = nearby.halfWidth + rimOf(nearby);
  const halfHeight = nearby.halfHeight + rimOf(nearby);
  setAabb(volume, nearby.x - halfWidth, nearby.y - halfHeight, nearby.x + halfWidth, nearby.y + halfHeight);
  return volume;
}

/** False, with nothing added, if the grid does not suit the shape. */
function addFromGrid(nearby: NearbyPieces, grid: StaticGrid, filter: BodyFilter): bool {
  const isRound = isPoint(nearby.shape.hull);
  const radius = rimOf(nearby) + (isRound ? 0 : lengthOf(nearby.halfWidth, nearby.halfHeight));
  const key = keyAt(grid, nearby.x, nearby.y);
  const first = grid.starts[key];
  const inCell = grid.starts[key + 1] - first;
  if (radius > grid.reach || inCell > MOST_IN_CELL) return false;

  let previous: GridPiece | null = null;
  for (let i = -grid.largeCount; i < inCell; i++) {
    const listed = i < 0 ? grid.large[~i] : grid.entries[first + i];
    // Two cells of one piece can share a key.
    if (listed === previous || !isWithinDistance(listed, nearby.x, nearby.y, radius)) continue;
    previous = listed;
    const piece = listed.piece;
    if (!accepts(filter, piece.body)) continue;
    if (listed.isTileMap) addTilesOf(nearby, piece, filter, radius + listed.radius);
    else if (hasPieces(piece)) addPiecesOf(nearby, piece);
    else if (isRound ? hasRoomFor(nearby, piece) : isNear(nearby, piece)) addPiece(nearby, piece);
  }
  return true;
}

/** `radius` is that of a circle about the list's centre that holds all that is wanted. */
function addTilesOf(nearby: NearbyPieces, listedMap: Piece, filter: BodyFilter, radius: f64): void {
  const map = tileMapOf(listedMap.hull);
  const cells = allocI32s(2 * MOST_NEARBY_CELLS);
  const whole = map.isMixed ? allocFilteredBody(listedMap.body, filter) : listedMap;
  const listed = listNearbyCells(cells, whole, nearby.x, nearby.y, radius);
  if (listed < 0) addPiecesOf(nearby, whole);
  for (let i = 0; i < listed; i += 2) {
    const kind = tileKindAt(map, cells[i], cells[i + 1]) as TileKind;
    if (!takesTile(map, kind, whole.tileMask, whole.skippedTiles)) continue;
    for (let offset = kind.firstHull; offset < kind.hullsEnd && nearby.count <= CAPACITY; ) {
      const piece = nextCopyIn(nearby);
      const hull = tileHullAt(map, offset);
      copy<Piece>(piece, whole);
      placeOnTile(piece, whole, cells[i], cells[i + 1], kind);
      setHull(piece, hull, whole.scale);
      piece.key = offset;
      offset += hullBytes(hull.count);
      if (isPoint(nearby.shape.hull) ? hasRoomFor(nearby, piece) : isNear(nearby, piece)) addPiece(nearby, piece);
    }
  }
  release(cells);
}

function addPiecesOf(nearby: NearbyPieces, whole: Piece): void {
  const pieces = allocPieceWalk();
  beginPieces(pieces, whole, allocVolumeOf(nearby), 0);
  for (let piece = nextPiece(pieces, 0); piece !== null && nearby.count <= CAPACITY; piece = nextPiece(pieces, 0))
    if (isNear(nearby, piece)) addCopyOf(nearby, piece);
  release(pieces);
}

function addFromTree(nearby: NearbyPieces, filter: BodyFilter): void {
  const volume = allocVolumeOf(nearby);
  const search = allocSearch(filter, volume);
  let piece = nextCandidate(search, 0);
  for (; piece !== null && nearby.count <= CAPACITY; piece = nextCandidate(search, 0))
    if (isNear(nearby, piece)) addCopyOf(nearby, piece);
  release(volume);
}

function isNear(nearby: NearbyPieces, piece: Piece): bool {
  const distance = nearby.distance + SEARCH_ROUNDINGS * outlineNoise(piece);
  return widestGap(piece, nearby) <= distance && hasRoomFor(nearby, piece);
}

function hasRoomFor(nearby: NearbyPieces, piece: Piece): bool {
  return nearby.count < MOST_UNMEASURED || isTrulyNear(nearby, piece);
}

/** Whether a piece is within the list's distance by an exact measure, give or take rounding. */
export function isTrulyNear(nearby: NearbyPieces, piece: Piece): bool {
  return signedDistance(piece, nearby.shape) <= nearby.distance + SEARCH_ROUNDINGS * outlineNoise(piece);
}

function addPiece(nearby: NearbyPieces, piece: Piece): void {
  if (nearby.count < CAPACITY) nearby.items[nearby.count] = piece;
  nearby.count++;
}

/** Room for a copy of the next piece, and after that for its hull. */
function nextCopyIn(nearby: NearbyPieces): Piece {
  return partAt<NearbyPieces, Piece>(nearby, PIECE_BYTES + nearby.count * (PIECE_BYTES + hullBytes(4)));
}

function addCopyOf(nearby: NearbyPieces, piece: Piece): void {
  const kept = nextCopyIn(nearby);
  copy<Piece>(kept, piece);
  if (hasInlineShape(piece.body)) placeBody(kept, partAt<Piece, Hull>(kept, PIECE_BYTES), piece.body);
  addPiece(nearby, kept);
}
