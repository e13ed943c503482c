// Builds the static grid, where a bulk call is large enough to pay for that.

import { max, min } from "../core/arithmetic";
import { I32Array, i32sFrom, pushF64s, zeroI32s } from "../core/arrays";
import { bitLength, FAR, maxInt, scatteredIndex } from "../core/math";
import { Region } from "../core/memory-map";
import { blockOf, regionAs, regionAt, reserve } from "../core/regions";
import { sortNumbers } from "../core/sort";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { CELL_SLACK, LEAST_MARGIN, SEARCH_ROUNDINGS } from "../core/tolerances";
import { Quantized } from "../geometry/hull";
import { outlineNoise } from "../geometry/measure";
import { RoundedBox, setRoundedBox, widestGap } from "../geometry/rounded-box";
import { CELL_REACH, cellSideFor, GridBox, nearestCell, rowStepFor } from "../spatial/hash";
import { prefixSum } from "../spatial/hash-passes";
import { BodyList } from "../world/bodies";
import { boundBody } from "../world/body-bounds";
import { staticIndex, treeOf } from "../world/body-index";
import { keyAt, StaticGrid, staticGrid } from "../world/static-grid";
import { world } from "../world/world";
import { placeStaticPieces } from "./static-pieces";

/** A call builds the grid only if it has this many bodies, and this many for each static one. */
const FEWEST_BODIES: i32 = 64;
const BODIES_PER_STATIC: i32 = 2;
const SAMPLES: i32 = 16;
/** Cells are this much larger than is asked for, so that the calls of a frame can share them. */
const HEADROOM: f64 = 1.25;
/** A grid is rebuilt for boxes that are this many times smaller than its own. */
const TOO_COARSE: f64 = 8;
/** Cells are made larger until there are no more entries than this, for each piece and for each of the call's bodies. */
const ENTRIES_PER_PIECE: f64 = 24;
const ENTRIES_PER_BODY: f64 = 2;
/** Up to this many pieces go in no cell, if each would take this share of the entries. */
const MOST_LARGE: i32 = 8;
const LARGE_SHARE: f64 = 0.125;
/** A piece whose box covers more cells than this is listed only in those that it comes near. */
const FEW_CELLS: f64 = 25;
/** Table entries after the cells: the end of the last one, padded to a vector. */
const TABLE_TAIL: i32 = 4;

/** The cells in which a piece's box may be met. */
@unmanaged
class CellRange {
  firstColumn: i32;
  lastColumn: i32;
  firstRow: i32;
  lastRow: i32;
}

/** Whether a call for so many bodies may build the grid. A smaller one still uses a grid that it finds. */
export function paysForStaticGrid(count: i32): bool {
  const staticCount = world().staticCount;
  return staticCount > 0 && count >= maxInt(FEWEST_BODIES, BODIES_PER_STATIC * staticCount);
}

/**
 * Prepares for a call that will look up the boxes of some bodies, each widened by `marginOf` it. That is given the
 * `context`, the body's id and the longer side of its box. The static index must be up to date, and the call fails
 * without room.
 */
export function updateStaticGrid<T>(
  bodies: BodyList,
  context: T,
  marginOf: (context: T, id: i32, side: f64) => f64,
): void {
  if (failed() || !paysForStaticGrid(bodies.count)) return;
  const sides = pushF64s(SAMPLES);
  const box = push<GridBox>();
  for (let i = 0; i < SAMPLES; i++) {
    const id = bodies.ids[scatteredIndex(i, bodies.count)];
    boundBody(box, id, treeOf(staticIndex()));
    const side = max(cellSideFor(box.minX, box.negatedMaxX), cellSideFor(box.minY, box.negatedMaxY));
    sides[i] = side + 2 * marginOf(context, id, side);
  }
  sortNumbers(sides, SAMPLES);
  // The largest of the sample may be an exception.
  const wanted = max(sides[SAMPLES - 2], LEAST_MARGIN);
  pop(sides);
  const grid = staticGrid();
  if (grid === null || wanted > grid.side || TOO_COARSE * wanted < grid.wantedSide) build(wanted, bodies.count);
}

function build(wantedSide: f64, bodyCount: i32): void {
  world().staticGridStart = 0;
  const bytes = placeStaticPieces(bodyCount);
  if (failed()) return;
  const grid = regionAs<StaticGrid>(Region.StaticGrid);
  const budget = ENTRIES_PER_PIECE * f64(grid.pieceCount) + ENTRIES_PER_BODY * f64(bodyCount);
  grid.wantedSide = wantedSide;
  let entryCount = tryCells(grid, HEADROOM * wantedSide, budget);
  while (entryCount > budget) entryCount = tryCells(grid, grid.side * max(Math.sqrt(entryCount / budget), 1.5), budget);

  const cellCount = 2 << bitLength(i32(entryCount));
  // A scan reads two entries, whether or not a cell has so many.
  if (!reserve(Region.StaticGrid, f64(bytes) + 4 * (f64(cellCount + TABLE_TAIL) + entryCount + 2))) return;
  grid.cellMask = cellCount - 1;
  grid.rowStep = rowStepFor(cellCount);
  grid.cellStarts = regionAt<I32Array>(Region.StaticGrid, bytes);
  grid.entries = i32sFrom(grid.cellStarts, cellCount + TABLE_TAIL);
  zeroI32s(grid.cellStarts, cellCount + TABLE_TAIL + i32(entryCount) + 2);
  fillCells(grid, budget);
  world().staticGridStart = blockOf(Region.StaticGrid).start;
}

/** Gives the grid cells of that size, and returns the most entries that it then needs. */
function tryCells(grid: StaticGrid, side: f64, budget: f64): f64 {
  const range = push<CellRange>();
  grid.side = f64(f32(side));
  grid.perSide = f64(f32(1 / side));
  let entryCount: f64 = 0;
  let largeCount = 0;
  for (let i = 0; i < grid.pieceCount; i++) {
    const cells = findCellRange(range, grid, i);
    const isLarge = isLargePiece(cells, largeCount, budget);
    largeCount += i32(isLarge);
    entryCount += isLarge ? 1 : cells;
  }
  pop(range);
  return entryCount;
}

function isLargePiece(cells: f64, largeCount: i32, budget: f64): bool {
  return largeCount < MOST_LARGE && cells > LARGE_SHARE * budget;
}

/** Returns how many cells that is. */
function findCellRange(out: CellRange, grid: StaticGrid, index: i32): f64 {
  const box = grid.boxes[index];
  const side = grid.side;
  out.firstColumn = nearestCell(f64(box.minX) - CELL_SLACK * side, side, grid.perSide);
  out.lastColumn = nearestCell(-f64(box.negatedMaxX), side, grid.perSide);
  out.firstRow = nearestCell(f64(box.minY) - CELL_SLACK * side, side, grid.perSide);
  out.lastRow = nearestCell(-f64(box.negatedMaxY), side, grid.perSide);
  return f64(out.lastColumn - out.firstColumn + 1) * f64(out.lastRow - out.firstRow + 1);
}

/** A counting sort. The pieces are filed last to first, since each cell fills from its end. */
function fillCells(grid: StaticGrid, budget: f64): void {
  const range = push<CellRange>();
  const bounds = grid.largeBounds;
  bounds.minX = f32(FAR);
  bounds.minY = f32(FAR);
  bounds.negatedMaxX = f32(FAR);
  bounds.negatedMaxY = f32(FAR);
  grid.largeCount = 0;
  for (let i = 0; i < grid.pieceCount; i++) {
    if (isLargePiece(findCellRange(range, grid, i), grid.largeCount, budget)) addLargePiece(grid, i);
    else visitCells(grid, i, 1);
  }
  grid.cellStarts[0] = grid.cellStarts[0] + grid.largeCount;
  prefixSum(grid.cellStarts, grid.cellMask + 2);
  for (let i = grid.pieceCount - 1, large = grid.largeCount; i >= 0; i--) {
    if (large > 0 && grid.entries[large - 1] === i) large--;
    else visitCells(grid, i, -1);
  }
  pop(range);
}

function addLargePiece(grid: StaticGrid, index: i32): void {
  const bounds = grid.largeBounds;
  const box = grid.boxes[index];
  grid.entries[grid.largeCount] = index;
  grid.largeCount++;
  bounds.minX = f32(min(bounds.minX, box.minX));
  bounds.minY = f32(min(bounds.minY, box.minY));
  bounds.negatedMaxX = f32(min(bounds.negatedMaxX, box.negatedMaxX));
  bounds.negatedMaxY = f32(min(bounds.negatedMaxY, box.negatedMaxY));
}

/** With a `change` of 1, counts a piece in each of its cells. With -1, files it there. */
function visitCells(grid: StaticGrid, index: i32, change: i32): void {
  const range = push<CellRange>();
  const piece = grid.pieces[index];
  const isTrimmed = findCellRange(range, grid, index) > FEW_CELLS && piece.hull.count <= Quantized.Edges;
  for (let row = range.firstRow; row <= range.lastRow; row++) {
    for (let column = range.firstColumn; column <= range.lastColumn; column++) {
      if (isTrimmed && missesCell(grid, index, column, row)) continue;
      const key = keyAt(grid, column, row);
      grid.cellStarts[key] = grid.cellStarts[key] + change;
      if (change < 0) grid.entries[grid.cellStarts[key]] = index;
    }
  }
  pop(range);
}

/** Whether a piece is clear of all that the boxes of one cell can cover. */
function missesCell(grid: StaticGrid, index: i32, column: i32, row: i32): bool {
  const covered = push<RoundedBox>();
  const piece = grid.pieces[index];
  const half = (CELL_REACH + 0.5) * grid.side;
  const x = grid.x + (f64(column) + 0.5) / grid.perSide;
  setRoundedBox(covered, x, grid.y + (f64(row) + 0.5) / grid.perSide, half, half, 0);
  const misses = widestGap(piece, covered) > SEARCH_ROUNDINGS * outlineNoise(piece);
  pop(covered);
  return misses;
}
