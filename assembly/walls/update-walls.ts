// Brings the wall grid up to date, before a bulk call reads it.

import { max, min } from "../core/arithmetic";
import { allocF64s, I32Array, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { ShapeKind } from "../geometry/hull";
import { quotient, scatteredIndex } from "../math/math";
import { allocAllPieces, nextPiece } from "../search/piece-walk";
import { pieceTreeOf } from "../shapes/mesh";
import { TileRole, tileMapOf, usedLayers } from "../shapes/tile-map";
import { median } from "../sort/short-lists";
import { meanItemSize } from "../spatial/bvh/bvh";
import { cellCountFor } from "../spatial/cell-table";
import { BodyList, listDynamicBodies, tileMapOfBody } from "../world/bodies";
import {
  Flag,
  Form,
  flagsOf,
  formOf,
  hasFlag,
  layersOf,
  positionOf,
  scaleOf,
  shapeOf,
  storedHull,
} from "../world/columns";
import { listMembers } from "../world/id-set";
import { allocWholeBody, boundingRadiusOf, Piece } from "../world/piece";
import { firstWalls, IS_EDITED, wallCountOf } from "../world/wall-edits";
import { world } from "../world/world";
import { layerBitsOf, Wall } from "./wall";
import { listWall, openWallGrid, unlistWalls, WallEntry, wallAt, wallGrid } from "./wall-grid";

const SAMPLES: i32 = 31;
/** Cells start no smaller than this many radii of a dynamic body, which would otherwise look up several. */
const RADII_PER_CELL: f64 = 6;
/** Cells are halved while they have more walls than this on average, down to half of that size. */
const CROWDED: i32 = 6;
/** In cells much smaller than this share of it, a usual wall would go to a higher level. */
const MOST_REFINEMENT: f64 = 64;
/** Halving also stops once there are more entries than the walls usually have, and this many for each dynamic body. */
const ENTRIES_PER_BODY: f64 = 2;
/** The smallest cell to start from. The levels above it reach past the limit on coordinates. */
const LEAST_CELL_SIDE: f64 = 1e-13;
/** About how many entries a wall has. The table starts with twice as many cells, so that few share a key. */
const ENTRIES_PER_WALL: i32 = 10;
/** Meshes are listed piece by piece for as long as the grid then has no more walls than this. */
const MOST_PIECES: i32 = 131072;
/** Searching the BVH for one body costs about this share of listing one wall. */
const WALLS_PER_SEARCH: f64 = 0.2;

/**
 * Returns with the grid out of date while edits have lately cost it more than it would save the calls, of which this
 * has `bodyCount` bodies. So a few bodies among many moving walls search for theirs. The call fails without room.
 */
export function updateWallGrid(bodyCount: i32): void {
  const state = world();
  if (failed() || state.staticCount === 0) return;
  // The balance stays within the size of the grid, so that it soon follows a change, and a new level is listed at once.
  const most = f64(state.wallCount);
  state.wallDebt = max(min(state.wallDebt, most) - WALLS_PER_SEARCH * f64(bodyCount), -most);
  if (state.wallDebt > 0) return;
  if (state.hasWallGrid) applyEdits();
  if (!state.hasWallGrid) rebuild();
  if (state.hasWallGrid) state.wallCount = listedWallCount();
}

function applyEdits(): void {
  const state = world();
  const edits = regionAs<I32Array>(Region.WallEdits);
  // A map that has gone has no record left to compare another with.
  for (let i = 0; i < state.wallEditCount; i++) {
    firstWalls()[edits[i]] &= ~IS_EDITED;
    unlistWalls(edits[i]);
  }
  for (; state.wallEditCount > 0; state.wallEditCount--) {
    const id = edits[state.wallEditCount - 1];
    // After a call that failed here, a body can be in the list twice.
    unlistWalls(id);
    if ((flagsOf(id) & (Flag.Alive | Flag.Static | Flag.Disabled)) === (Flag.Alive | Flag.Static)) listBody(id);
    if (failed()) return;
  }
  if (entryCount() > wallGrid().cellMask + 1) state.hasWallGrid = false;
}

function listedWallCount(): i32 {
  return quotient(wallGrid().wallsEnd, i32(offsetof<Wall>()));
}

function entryCount(): i32 {
  return quotient(wallGrid().entriesEnd, i32(offsetof<WallEntry>()));
}

function rebuild(): void {
  const count = world().staticCount;
  if (!reserveItems(Region.Work, count, 4) || !reserveItems(Region.WallEdits, 64 + (count >> 2), 4)) return;
  const ids = regionAs<I32Array>(Region.Work);
  listMembers(ids, Region.StaticIdSet, count);
  let wallCount = 0;
  for (let i = 0; i < count; i++) wallCount += listedPieces(ids[i], wallCount);
  if (!reserveItems(Region.Walls, wallCount + 2, offsetof<Wall>())) return;
  if (!reserveItems(Region.WallEntries, ENTRIES_PER_WALL * wallCount, offsetof<WallEntry>())) return;
  const dynamics = alloc<BodyList>();
  listDynamicBodies(dynamics);
  const radius = usualRadius(dynamics);
  let cellSide = max(usualPieceSize(ids, count), RADII_PER_CELL * radius);
  const leastSide = max(cellSide / MOST_REFINEMENT, 0.5 * RADII_PER_CELL * radius);
  const affordable = f64(ENTRIES_PER_WALL * wallCount) + ENTRIES_PER_BODY * f64(dynamics.count);
  for (let cellCount = cellCountFor(2 * ENTRIES_PER_WALL * wallCount); !failed(); ) {
    openWallGrid(cellSide, cellCount, usualMask(dynamics));
    if (failed()) break;
    if (!listBodies(ids, count, cellSide >= 2 * leastSide ? affordable : 0)) cellSide *= 0.5;
    else if (entryCount() > cellCount) cellCount = cellCountFor(2 * entryCount());
    else break;
  }
  release(dynamics);
  if (failed()) return;
  world().wallEditCount = 0;
  world().hasWallGrid = true;
}

/** Fills an empty grid. It stops and returns false if the cells are crowded, and have fewer entries than `affordable`. */
function listBodies(ids: I32Array, count: i32, affordable: f64): bool {
  findLargestMap(ids, count);
  zeroI32s(firstWalls(), world().idEnd);
  for (let listed = 1; listed <= count && !failed(); listed++) {
    listBody(ids[listed - 1]);
    const grid = wallGrid();
    // In a table that is too small, cells would seem crowded because they share keys.
    const isCrowded = entryCount() > CROWDED * grid.usedCells && entryCount() <= grid.cellMask;
    if (isCrowded && 4 * listed >= count && f64(entryCount()) * f64(count) < affordable * f64(listed)) return false;
  }
  return true;
}

/** How many walls a body is listed as, after `wallCount` others. */
function listedPieces(id: i32, wallCount: i32): i32 {
  const count = wallCountOf(id);
  return wallCount + count <= MOST_PIECES ? count : 1;
}

function listBody(id: i32): void {
  const layerBits = layerBitsOfBody(id);
  if (layerBits === 0) return;
  const whole = allocWholeBody(id);
  if (listedPieces(id, listedWallCount()) === 1) {
    listWall(whole, layerBits, isLayer(whole));
  } else {
    const pieces = allocAllPieces(whole);
    for (let piece = nextPiece(pieces, 0); piece !== null && !failed(); piece = nextPiece(pieces, 0))
      listWall(piece, layerBits, false);
  }
  release(whole);
}

/** 0 for any other body than a tile map. */
function mapAreaOf(id: i32): f64 {
  const map = tileMapOfBody(id);
  return map !== null ? f64(map.columns * map.rows) * map.tileWidth * map.tileHeight * scaleOf(id) * scaleOf(id) : 0;
}

function findLargestMap(ids: I32Array, count: i32): void {
  const grid = wallGrid();
  let largest = ids[0];
  for (let i = 1; i < count; i++) if (mapAreaOf(ids[i]) > mapAreaOf(largest)) largest = ids[i];
  grid.mapArea = mapAreaOf(largest);
  grid.hasChunks = false;
  for (let i = 0; i < count && grid.mapArea > 0; i++) {
    const isBeside = positionOf(ids[i]).x !== positionOf(largest).x || positionOf(ids[i]).y !== positionOf(largest).y;
    if (isBeside && mapAreaOf(ids[i]) === grid.mapArea) grid.hasChunks = true;
  }
}

/** Whether a body is a map that belongs in the list of layers. */
function isLayer(whole: Piece): bool {
  const grid = wallGrid();
  if (whole.hull.kind !== ShapeKind.TileMap || grid.hasChunks || mapAreaOf(whole.body) < grid.mapArea) return false;
  if (grid.firstMap === 0) return true;
  const first = wallAt(grid.firstMap);
  const a = tileMapOf(whole.hull);
  const b = tileMapOf(storedHull(first.shape));
  const isSamePose = whole.x === first.x && whole.y === first.y && whole.cos === first.cos && whole.sin === first.sin;
  const isSameSize = whole.scale === first.scale && a.tileWidth === b.tileWidth && a.tileHeight === b.tileHeight;
  return isSamePose && isSameSize && a.columns === b.columns && a.rows === b.rows;
}

function layerBitsOfBody(id: i32): i32 {
  const map = tileMapOfBody(id);
  if (layersOf(id).mask === 0) return 0;
  if (map !== null) return layerBitsOf(usedLayers(map, TileRole.Sensor), usedLayers(map, TileRole.Solid));
  return hasFlag(id, Flag.Sensor) ? layerBitsOf(0, layersOf(id).layer) : layerBitsOf(layersOf(id).layer, 0);
}

/** The layers that at least two of a sample of three bodies meet. It affects only speed. */
function usualMask(dynamics: BodyList): i32 {
  if (dynamics.count === 0) return -1;
  const a = layersOf(dynamics.ids[scatteredIndex(1, dynamics.count)]).mask;
  const b = layersOf(dynamics.ids[scatteredIndex(2, dynamics.count)]).mask;
  const c = layersOf(dynamics.ids[scatteredIndex(3, dynamics.count)]).mask;
  return (a & b) | (b & c) | (a & c);
}

// These two affect only speed.

function usualPieceSize(staticIds: I32Array, count: i32): f64 {
  const sizes = allocF64s(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) sizes[i] = pieceSizeOf(staticIds[scatteredIndex(i, count)]);
  const size = median(sizes, SAMPLES);
  release(sizes);
  return max(size, LEAST_CELL_SIDE);
}

function usualRadius(dynamics: BodyList): f64 {
  if (dynamics.count === 0) return 0;
  const radii = allocF64s(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) radii[i] = boundingRadiusOf(dynamics.ids[scatteredIndex(i, dynamics.count)]);
  const radius = median(radii, SAMPLES);
  release(radii);
  return radius;
}

function pieceSizeOf(id: i32): f64 {
  if (formOf(id) !== Form.Pieces) return boundingRadiusOf(id);
  const map = tileMapOfBody(id);
  return (
    scaleOf(id) * (map !== null ? map.tileWidth + map.tileHeight : meanItemSize(pieceTreeOf(storedHull(shapeOf(id)))))
  );
}
