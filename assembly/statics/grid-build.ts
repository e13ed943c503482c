// Builds the static grid, where a bulk call is large enough to pay for that.

import { max, min, roundedLowBits } from "../core/arithmetic";
import { allocF64s, I32Array, i32sFrom, PointerArray, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { Pair, Range, setPair } from "../core/indices";
import { Region } from "../core/memory-map";
import { blockOf, regionAs, regionAt, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { isWithinDistance } from "../geometry/oriented-box";
import { Aabb } from "../geometry/primitives";
import { addBit, wordsFor } from "../math/bit-set";
import { FAR, maxInt, scatteredIndex } from "../math/math";
import { CELL_SLACK, LEAST_MARGIN } from "../math/tolerances";
import { CountingSort, countingSort, openCountingSort, sortBucket } from "../sort/counting-sort";
import { sortNumbers } from "../sort/short-lists";
import { cellCountFor, keyOfCell, openCellTable } from "../spatial/cell-table";
import { BodyList } from "../world/bodies";
import { boundingRadiusOf } from "../world/piece";
import { world } from "../world/world";
import { placeStaticPieces } from "./grid-pieces";
import { GridPiece, StaticGrid, staticGrid } from "./static-grid";

/** A call builds the grid only if it has this many bodies, and this many for each static one. */
const FEWEST_BODIES: i32 = 64;
const BODIES_PER_STATIC: i32 = 2;
const SAMPLES: i32 = 16;
/** The reach is this much more than is asked for, so that the calls of a frame can share one grid. */
const HEADROOM: f64 = 1.25;
/** A grid is rebuilt for circles that are this many times smaller than its own. */
const TOO_COARSE: f64 = 8;
const CELL_SIDE_IN_REACHES: f64 = 1.5;
/** Cells are at least this share of the pieces' coordinates, so that rounding can't put a point in the wrong one. */
const LEAST_CELL_SHARE: f64 = 1e-9;
/**
 * The grid is coarsened until the pieces cover no more cells than this, for each of them and each of the call's bodies.
 */
const CELLS_PER_PIECE: f64 = 32;
const CELLS_PER_BODY: f64 = 2;
/** Up to this many pieces go in no cell, if each would take this share of that budget. */
const MOST_LARGE: i32 = 8;
const LARGE_SHARE: f64 = 0.125;
/** A piece runs along the rows if its normal has less than this of their direction. */
const LEVEL_COS: f64 = 1e-6;

/**
 * Prepares for a call that will look up circles round some bodies, each widened by `marginOf` it. That is given the
 * `context`, the body's id and its radius. A small call builds no grid, though it uses one that it finds. Without room,
 * the call fails.
 */
export function updateStaticGrid<T>(
  bodies: BodyList,
  context: T,
  marginOf: (context: T, id: i32, radius: f64) => f64,
): void {
  const staticCount = world().staticCount;
  if (failed() || staticCount === 0 || bodies.count < maxInt(FEWEST_BODIES, BODIES_PER_STATIC * staticCount)) return;
  const radii = allocF64s(SAMPLES);
  for (let i = 0; i < SAMPLES; i++) {
    const id = bodies.ids[scatteredIndex(i, bodies.count)];
    const radius = boundingRadiusOf(id);
    radii[i] = radius + marginOf(context, id, radius);
  }
  sortNumbers(radii, SAMPLES);
  // The largest of the sample may be an exception.
  const wanted = radii[SAMPLES - 2] + 4 * world().tolerance + LEAST_MARGIN;
  release(radii);
  const grid = staticGrid();
  if (grid === null || wanted > grid.reach || TOO_COARSE * wanted < grid.wantedReach) build(wanted, bodies.count);
}

function build(wantedReach: f64, bodyCount: i32): void {
  world().staticGridStart = 0;
  const bytes = placeStaticPieces(bodyCount);
  if (failed()) return;
  const grid = regionAs<StaticGrid>(Region.StaticGrid);
  const budget = CELLS_PER_PIECE * f64(grid.pieceCount) + CELLS_PER_BODY * f64(bodyCount);
  grid.wantedReach = wantedReach;
  let covered = tryReach(grid, max(HEADROOM * wantedReach, LEAST_CELL_SHARE * furthestCoordinate(grid)), budget);
  while (covered > budget) covered = tryReach(grid, grid.reach * max(Math.sqrt(covered / budget), 1.25), budget);

  const cellCount = cellCountFor(i32(covered));
  const words = cellCount + 1 + wordsFor(cellCount);
  if (!reserve(Region.StaticGrid, f64(bytes) + 4 * (f64(words + MOST_LARGE) + covered))) return;
  if (!reserve(Region.Work, 2 * covered * f64(offsetof<Pair>()))) return;
  openCellTable(grid, regionAt<I32Array>(Region.StaticGrid, bytes), cellCount);
  grid.occupied = i32sFrom(grid.starts, cellCount + 1);
  grid.large = regionAt<PointerArray<GridPiece>>(Region.StaticGrid, bytes + 4 * words);
  grid.entries = regionAt<PointerArray<GridPiece>>(Region.StaticGrid, bytes + 4 * (words + MOST_LARGE));
  zeroI32s(grid.occupied, wordsFor(cellCount));
  fillCells(grid, budget);
  if (!failed()) world().staticGridStart = blockOf(Region.StaticGrid).start;
}

function furthestCoordinate(grid: StaticGrid): f64 {
  let furthest: f64 = 0;
  for (let i = 0; i < grid.pieceCount; i++) {
    const box = grid.pieces[i];
    furthest = max(furthest, Math.abs(box.x) + Math.abs(box.y) + box.halfWidth + box.halfHeight + box.radius);
  }
  return furthest;
}

/** Gives the grid a reach and cells to match, and returns the most entries that it then needs. */
function tryReach(grid: StaticGrid, reach: f64, budget: f64): f64 {
  const range = alloc<Aabb>();
  grid.reach = reach;
  grid.cellsPerUnit = 1 / (CELL_SIDE_IN_REACHES * reach);
  let covered: f64 = 0;
  let largeCount = 0;
  for (let i = 0; i < grid.pieceCount; i++) {
    const cells = findCellRange(range, grid, grid.pieces[i]);
    const isLarge = isLargePiece(cells, largeCount, budget);
    largeCount += i32(isLarge);
    covered += isLarge ? 1 : cells;
  }
  release(range);
  return covered;
}

function isLargePiece(cells: f64, largeCount: i32, budget: f64): bool {
  return largeCount < MOST_LARGE && cells > LARGE_SHARE * budget;
}

/** `out` gets the first and last columns and rows that may list a piece. Returns the most cells that do. */
function findCellRange(out: Aabb, grid: StaticGrid, box: GridPiece): f64 {
  const rim = box.radius + CELL_SLACK * grid.reach;
  const halfX = Math.abs(box.cos) * box.halfWidth + Math.abs(box.sin) * box.halfHeight + rim;
  const halfY = Math.abs(box.sin) * box.halfWidth + Math.abs(box.cos) * box.halfHeight + rim;
  out.minX = Math.ceil((box.x - halfX) * grid.cellsPerUnit - 0.5);
  out.minY = Math.ceil((box.y - halfY) * grid.cellsPerUnit - 0.5);
  out.maxX = Math.floor((box.x + halfX) * grid.cellsPerUnit + 0.5);
  out.maxY = Math.floor((box.y + halfY) * grid.cellsPerUnit + 0.5);
  // The cells that list it lie within a diagonal of its reach. Those of a long slanted piece are far fewer than its
  // range.
  const border = rim * grid.cellsPerUnit + Math.SQRT2 * CELL_SLACK;
  const area = 4 * (box.halfWidth * grid.cellsPerUnit + border) * (box.halfHeight * grid.cellsPerUnit + border);
  return min((out.maxX - out.minX + 1) * (out.maxY - out.minY + 1), Math.ceil(area));
}

@unmanaged
class EntrySort extends CountingSort {
  grid: StaticGrid;
}

/** Lists each piece in its cells, or among the large ones. It works in `Region.Work`. */
function fillCells(grid: StaticGrid, budget: f64): void {
  const range = alloc<Aabb>();
  const sort = alloc<EntrySort>();
  const items = regionAs<StructArray<Pair>>(Region.Work);
  let count = 0;
  grid.largeCount = 0;
  grid.hasTileMaps = false;
  for (let i = 0; i < grid.pieceCount; i++) {
    if (isLargePiece(findCellRange(range, grid, grid.pieces[i]), grid.largeCount, budget)) {
      grid.large[grid.largeCount] = grid.pieces[i];
      grid.largeCount++;
    } else {
      count = appendCellsOfPiece(items, count, grid, i, range);
      if (grid.pieces[i].isTileMap) grid.hasTileMaps = true;
    }
  }
  openCountingSort(sort, items, structsFrom<Pair>(items, count), grid.starts, grid.cellMask + 1);
  sort.grid = grid;
  countingSort<EntrySort>(sort, count, sortBucketsOfEntries);
  release(range);
}

function sortBucketsOfEntries(sort: EntrySort, firstBucket: i32, endBucket: i32): void {
  const places = alloc<Range>();
  for (let bucket = firstBucket; bucket < endBucket; bucket++) {
    sortBucket(places, sort, bucket);
    for (let i = places.first; i < places.end; i++) sort.grid.entries[i] = sort.grid.pieces[sort.sorted[i].b];
  }
  release(places);
}

/** Appends to `count` pairs the key of each cell that lists a piece, with its index. Returns the new count. */
function appendCellsOfPiece(out: StructArray<Pair>, count: i32, grid: StaticGrid, index: i32, range: Aabb): i32 {
  const piece = grid.pieces[index];
  const side = 1 / grid.cellsPerUnit;
  const fromMiddle = CELL_SLACK * (grid.reach + Math.SQRT1_2 * side);
  let listed = count;
  // In each row, only the columns in the strip along the piece are tried.
  const isLevel = Math.abs(piece.cos) < LEVEL_COS;
  const halfRun: f64 = isLevel ? FAR : (piece.halfWidth + piece.radius + fromMiddle) / Math.abs(piece.cos);
  const slope: f64 = isLevel ? 0 : -piece.sin / piece.cos;
  for (let row = range.minY; row <= range.maxY; row += 1) {
    const middle = piece.x + slope * (row * side - piece.y);
    const last = min(Math.floor((middle + halfRun) * grid.cellsPerUnit), range.maxX);
    for (let column = max(Math.ceil((middle - halfRun) * grid.cellsPerUnit), range.minX); column <= last; column += 1) {
      if (!isWithinDistance(piece, column * side, row * side, fromMiddle)) continue;
      const key = keyOfCell(grid, roundedLowBits(column), roundedLowBits(row));
      addBit(grid.occupied, key);
      setPair(out[listed++], key, index);
    }
  }
  return listed;
}
