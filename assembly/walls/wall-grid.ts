// The index of the walls for bulk calls: a hashed grid, in which a cell lists each wall within the grid's margin of it.
// So one lookup serves a small circle.
//
// The grid has levels, which share one table. A wall that would cover too many cells goes to a level with larger ones.
// Each size of cell has three levels, so that a call can pass over whole levels that its bodies don't meet: for the
// solids that most bodies meet, for such sensors, and for all else.

import { max, min, roundedLowBits } from "../core/arithmetic";
import { I32Array, StructArray, U16Array, zeroI32s, zeroStructs } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { Circle, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY } from "../geometry/transform";
import { clamp, FAR, lengthOf, maxInt, positivePart } from "../math/math";
import { CELL_SLACK } from "../math/tolerances";
import { CellTable, keyOfCell, sizeCellTable } from "../spatial/cell-table";
import { Piece } from "../world/piece";
import { firstWalls } from "../world/wall-edits";
import { meetsWallBox } from "./circle-tests";
import { describeWall, layerBitsOf, Wall } from "./wall";

const SIZE_RATIO: f64 = 8;
const LEVELS_PER_SIZE: i32 = 3;
/** Enough to go from the smallest cell past the limit on coordinates. */
const MOST_LEVELS: i32 = 30 * LEVELS_PER_SIZE;
/** In place of a level. */
export const IN_NO_CELL: i32 = -1;
const MOST_CELLS_OF_WALL: f64 = 512;
/** Cells are at least this share of a wall's coordinates, so that rounding can't put a point in the wrong one. */
const LEAST_CELL_SHARE: f64 = 1e-9;
/** An axis runs across the rows if it has less than this of their direction. */
const LEAST_COS: f64 = 1e-6;

/** The nearness of a wall that reaches into a quarter of a cell. It falls to 0 at the margin. */
export const NEAREST: i32 = 15;

/** Its arrays follow it in `Region.WallCells`. Walls and entries are named by their offsets in their regions. */
@unmanaged
export class WallGrid extends CellTable {
  /** One more than the highest level that has had a wall. */
  levelEnd: i32;
  /** Of the smallest cells. */
  cellSide: f64;
  margin: f64;
  /** The area of the largest tile map when the grid was built. */
  mapArea: f64;
  /** The offsets past the last wall and the last entry, and those of the first that were freed, or 0. */
  wallsEnd: i32;
  entriesEnd: i32;
  freeWall: i32;
  freeEntry: i32;
  /**
   * The layers of a level are maps with the same cells, and nearly every body is on them. So they are in no cell, but
   * in a list that starts here, or is 0, and they share the work of finding a body's tiles.
   */
  firstMap: i32;
  /** The layers that most dynamic bodies met when the grid was built. */
  usualMask: i32;
  /** Whether a map of that size lay beside it, as the chunks of a level do. None is then taken for a layer. */
  hasChunks: bool;
  /** How often an empty cell has got a wall. */
  usedCells: i32;
}

@unmanaged
export class WallCell {
  /** Its first entry, or 0. */
  first: i32;
  /** The union of those of its walls. */
  layerBits: i32;
}

@unmanaged
export class WallEntry {
  wall: i32;
  next: i32;
}

export function wallGrid(): WallGrid {
  return regionAs<WallGrid>(Region.WallCells);
}

function headBytes(): i32 {
  return offsetof<WallGrid>() + 4 * MOST_LEVELS;
}

/** By level: the union of the layer bits of the walls that it has had. */
export function levelLayerBits(): I32Array {
  return regionAt<I32Array>(Region.WallCells, offsetof<WallGrid>());
}

export function wallCells(): StructArray<WallCell> {
  return regionAt<StructArray<WallCell>>(Region.WallCells, headBytes());
}

/**
 * By key: four bits for each quarter of a cell, which say how near its walls come. This small table rules out most
 * bodies.
 */
export function cellNearness(): U16Array {
  return regionAt<U16Array>(Region.WallCells, headBytes() + (wallGrid().cellMask + 1) * offsetof<WallCell>());
}

export function wallAt(offset: i32): Wall {
  return regionAt<Wall>(Region.Walls, offset);
}

export function entryAt(offset: i32): WallEntry {
  return regionAt<WallEntry>(Region.WallEntries, offset);
}

/** Starts an empty grid. The call fails without room. */
export function openWallGrid(cellSide: f64, cellCount: i32, usualMask: i32): void {
  if (!reserve(Region.WallCells, f64(headBytes()) + f64(cellCount) * f64(offsetof<WallCell>() + 2))) return;
  const grid = wallGrid();
  sizeCellTable(grid, cellCount);
  zeroStructs<WallCell>(wallCells(), cellCount + (cellCount >> 2));
  zeroI32s(levelLayerBits(), MOST_LEVELS);
  grid.levelEnd = 0;
  grid.usualMask = usualMask;
  grid.cellSide = cellSide;
  grid.margin = 0.5 * cellSide;
  grid.wallsEnd = offsetof<Wall>();
  grid.entriesEnd = offsetof<WallEntry>();
  grid.freeWall = 0;
  grid.freeEntry = 0;
  grid.firstMap = 0;
  grid.usedCells = 0;
}

export function cellSideAt(level: i32): f64 {
  let side = wallGrid().cellSide;
  for (let i = LEVELS_PER_SIZE; i <= level; i += LEVELS_PER_SIZE) side *= SIZE_RATIO;
  return side;
}

/** Each level starts from a row of its own. */
export function firstRowAt(level: i32): i32 {
  return level * 7919;
}

/** Lists a piece, or a whole body, with the other walls of that body. The call fails without room. */
export function listWall(piece: Piece, layerBits: i32, isLayer: bool): void {
  const grid = wallGrid();
  if (!reserve(Region.Walls, f64(grid.wallsEnd) + f64(offsetof<Wall>()))) return;
  const offset = grid.freeWall !== 0 ? grid.freeWall : grid.wallsEnd;
  const wall = wallAt(offset);
  describeWall(wall, piece);
  wall.layerBits = layerBits;
  const cells = chooseLevel(wall);
  if (!reserve(Region.WallEntries, f64(grid.entriesEnd) + cells * f64(offsetof<WallEntry>()))) return;
  if (grid.freeWall !== 0) grid.freeWall = wall.next;
  else grid.wallsEnd += offsetof<Wall>();
  wall.next = firstWalls()[piece.body];
  firstWalls()[piece.body] = offset;
  if (isLayer) {
    wall.level = IN_NO_CELL;
    wall.nextMap = grid.firstMap;
    grid.firstMap = offset;
    return;
  }
  grid.levelEnd = maxInt(grid.levelEnd, wall.level + 1);
  levelLayerBits()[wall.level] = levelLayerBits()[wall.level] | layerBits;
  forEachCell(offset, addEntry);
}

/** Takes out all the walls of a body. */
export function unlistWalls(id: i32): void {
  for (let offset = firstWalls()[id]; offset !== 0; offset = firstWalls()[id]) {
    if (wallAt(offset).level === IN_NO_CELL) removeFromLayers(offset);
    else forEachCell(offset, removeEntry);
    firstWalls()[id] = wallAt(offset).next;
    wallAt(offset).next = wallGrid().freeWall;
    wallGrid().freeWall = offset;
  }
}

function removeFromLayers(offset: i32): void {
  const grid = wallGrid();
  if (grid.firstMap === offset) grid.firstMap = wallAt(offset).nextMap;
  for (let at = grid.firstMap; at !== 0; at = wallAt(at).nextMap)
    if (wallAt(at).nextMap === offset) wallAt(at).nextMap = wallAt(offset).nextMap;
}

/** Returns the most cells that the wall then covers. */
function chooseLevel(wall: Wall): f64 {
  const rims = 2 * (wall.rim + CELL_SLACK * wallGrid().margin);
  const width = wall.maxX - wall.minX + rims;
  const height = wall.maxY - wall.minY + rims;
  const furthest = Math.abs(wall.x) + Math.abs(wall.y) + Math.abs(wall.minX) + Math.abs(wall.minY) + width + height;
  const usual = wall.layerBits & layerBitsOf(wallGrid().usualMask, wallGrid().usualMask);
  wall.level = (usual & layerBitsOf(-1, 0)) !== 0 ? 0 : usual !== 0 ? 1 : 2;
  let side = wallGrid().cellSide;
  while (cellsNear(width, height, side) > MOST_CELLS_OF_WALL || side < LEAST_CELL_SHARE * furthest) {
    side *= SIZE_RATIO;
    wall.level += LEVELS_PER_SIZE;
  }
  return cellsNear(width, height, side);
}

/** The most cells that meet a box of this size at any angle. They lie wholly within a diagonal of it. */
function cellsNear(width: f64, height: f64, side: f64): f64 {
  return (width / side + 3) * (height / side + 3);
}

/** Visits the cells that list a wall. Cell (0, 0) has its least corner at the world's origin. */
function forEachCell(offset: i32, visit: (key: i32, wall: i32, middle: Vec2, side: f64) => void): void {
  const wall = wallAt(offset);
  const grid = wallGrid();
  const side = cellSideAt(wall.level);
  const around = alloc<Circle>();
  around.radius = CELL_SLACK * (grid.margin + Math.SQRT1_2 * side);
  const border = wall.rim + CELL_SLACK * (grid.margin + 0.5 * side);
  const halfWidth = 0.5 * (wall.maxX - wall.minX);
  const halfHeight = 0.5 * (wall.maxY - wall.minY);
  // From the middle of that cell.
  const x = wall.x + rotateX(wall, wall.minX + halfWidth, wall.minY + halfHeight) - 0.5 * side;
  const y = wall.y + rotateY(wall, wall.minX + halfWidth, wall.minY + halfHeight) - 0.5 * side;
  const reachX = Math.abs(wall.cos) * halfWidth + Math.abs(wall.sin) * halfHeight + border;
  const reachY = Math.abs(wall.sin) * halfWidth + Math.abs(wall.cos) * halfHeight + border;
  // In each row, only the columns in the strip along the wall are tried.
  const acrossX = halfWidth < halfHeight ? wall.cos : -wall.sin;
  const acrossY = halfWidth < halfHeight ? wall.sin : wall.cos;
  const isLevel = Math.abs(acrossX) < LEAST_COS;
  const halfRun: f64 = isLevel ? FAR : (min(halfWidth, halfHeight) + wall.rim + around.radius) / Math.abs(acrossX);
  const slope: f64 = isLevel ? 0 : -acrossY / acrossX;
  for (let row = Math.ceil((y - reachY) / side); row * side <= y + reachY; row += 1) {
    const middle = x + slope * (row * side - y);
    const right = min(middle + halfRun, x + reachX);
    for (let column = Math.ceil(max(middle - halfRun, x - reachX) / side); column * side <= right; column += 1) {
      setVec2(around, (column + 0.5) * side, (row + 0.5) * side);
      if (meetsWallBox(around, wall) === 0) continue;
      visit(
        keyOfCell(grid, roundedLowBits(column), roundedLowBits(row) + firstRowAt(wall.level)),
        offset,
        around,
        side,
      );
    }
  }
  release(around);
}

/** `nearness` with that of one more wall, for the cell about `middle`. */
function withNearnessOf(nearness: i32, wall: Wall, middle: Vec2, side: f64): i32 {
  const extent = CELL_SLACK * 0.25 * side * (Math.abs(wall.cos) + Math.abs(wall.sin));
  let joined = 0;
  for (let quarter = 0; quarter < 4; quarter++) {
    const x = middle.x + side * (0.5 * f64(quarter & 1) - 0.25);
    const y = middle.y + side * (0.5 * f64(quarter >> 1) - 0.25);
    const gapX = max(wall.minX - toLocalX(wall, x, y), toLocalX(wall, x, y) - wall.maxX) - extent;
    const gapY = max(wall.minY - toLocalY(wall, x, y), toLocalY(wall, x, y) - wall.maxY) - extent;
    const share = clamp((lengthOf(positivePart(gapX), positivePart(gapY)) - wall.rim) / wallGrid().margin, 0, 1);
    joined |= maxInt(NEAREST - i32(f64(NEAREST) * share), (nearness >> (4 * quarter)) & NEAREST) << (4 * quarter);
  }
  return joined;
}

function addEntry(key: i32, wall: i32, middle: Vec2, side: f64): void {
  const cell = wallCells()[key];
  cellNearness()[key] = withNearnessOf(cellNearness()[key], wallAt(wall), middle, side);
  // Two cells of one wall can share a key.
  if (cell.first !== 0 && entryAt(cell.first).wall === wall) return;
  const grid = wallGrid();
  const offset = grid.freeEntry !== 0 ? grid.freeEntry : grid.entriesEnd;
  const entry = entryAt(offset);
  if (grid.freeEntry !== 0) grid.freeEntry = entry.next;
  else grid.entriesEnd += offsetof<WallEntry>();
  grid.usedCells = (grid.usedCells + i32(cell.first === 0)) | 0;
  entry.wall = wall;
  entry.next = cell.first;
  cell.first = offset;
  cell.layerBits |= wallAt(wall).layerBits;
}

/**
 * The cell keeps its layer bits and its nearness until it is empty, so that a removal stops at the wall that it looks
 * for.
 */
function removeEntry(key: i32, wall: i32, _middle: Vec2, _side: f64): void {
  const cell = wallCells()[key];
  let before = 0;
  let offset = cell.first;
  for (; offset !== 0 && entryAt(offset).wall !== wall; offset = entryAt(offset).next) before = offset;
  if (offset === 0) return;
  if (before !== 0) entryAt(before).next = entryAt(offset).next;
  else cell.first = entryAt(offset).next;
  if (cell.first === 0) {
    cell.layerBits = 0;
    cellNearness()[key] = 0;
  }
  entryAt(offset).next = wallGrid().freeEntry;
  wallGrid().freeEntry = offset;
}
