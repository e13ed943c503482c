// Finds the overlapping boxes of a spatial hash, within each grid and between grids.

import { min } from "../../core/arithmetic";
import { alloc, release } from "../../core/stack";
import { fail, failed, Status } from "../../core/status";
import { partAt } from "../../core/structs";
import { maxInt, minInt } from "../../math/math";
import { forEachRange } from "../../parallel/threads";
import { endOfCells, keyOfCell, rowsStayApart, wrappedCells } from "../cell-table";
import { Grid, nearestCell, SpatialHash } from "./hash";
import { allocOwnBuffer, flushPlaces, PairBuffer } from "./pair-buffer";
import { scanNeighbors, scanRun } from "./scan";

/** A cell with this many boxes may be part of a pile. */
const PILE: i32 = 4096;

const GRAIN: i32 = 1024;

/** Looks up each box of `source` in `target`, which may be the same grid. */
@unmanaged
export class GridSearch {
  hash: SpatialHash;
  source: Grid;
  target: Grid;
  buffer: PairBuffer;
}

/** Flushes the overlapping boxes of two grids, or within one. `searchRange` must pass `flush` to `searchBoxes`. */
export function searchGrids(
  hash: SpatialHash,
  a: Grid,
  b: Grid,
  buffer: PairBuffer,
  searchRange: (search: GridSearch, first: i32, end: i32) => void,
): void {
  const search = alloc<GridSearch>();
  search.hash = hash;
  search.source = a === b || searchCost(a, b) <= searchCost(b, a) ? a : b;
  search.target = search.source === a ? b : a;
  search.buffer = buffer;
  if (a === b && hasPileOver(hash, a, buffer.mostFlushed)) fail(Status.TooManyCandidates);
  forEachRange<GridSearch>(search, search.source.count, a === b ? GRAIN : GRAIN >> 2, searchRange);
  release(search);
}

/** Searches for a range of the source's boxes. `T` is what the search's buffer really is. */
export function searchBoxes<T extends PairBuffer>(
  search: GridSearch,
  first: i32,
  end: i32,
  flush: (buffer: T) => void,
): void {
  const buffer = allocOwnBuffer<T>(partAt<PairBuffer, T>(search.buffer, 0));
  const source = search.source;
  if (source === search.target)
    searchWithin<T>(search.hash, source, source.first + first, source.first + end, buffer, flush);
  else searchBetween<T>(search, source.first + first, source.first + end, buffer, flush);
  flushPlaces<T>(search.hash, buffer, flush);
  release(buffer);
}

/**
 * Whether a sample shows a pile with more than `mostPairs`. Boxes that share a point all overlap each other, so their
 * pairs need not be counted.
 */
function hasPileOver(hash: SpatialHash, grid: Grid, mostPairs: f64): bool {
  const end = grid.first + grid.count;
  for (let place = grid.first + PILE; place < end; place += maxInt(grid.count >> 4, PILE)) {
    const cell = hash.owners[place].cell;
    if (hash.cellStarts[cell + 1] - hash.cellStarts[cell] < PILE) continue;
    const x = 0.5 * (f64(hash.sorted[place].minX) - f64(hash.sorted[place].negatedMaxX));
    const y = 0.5 * (f64(hash.sorted[place].minY) - f64(hash.sorted[place].negatedMaxY));
    let sharing: f64 = 0;
    for (let other = grid.first; other < end; other++) {
      const box = hash.sorted[other];
      if (box.minX <= x && box.minY <= y && box.negatedMaxX <= -x && box.negatedMaxY <= -y) sharing += 1;
    }
    if (0.5 * sharing * (sharing - 1) > mostPairs) return true;
  }
  return false;
}

function searchWithin<T extends PairBuffer>(
  hash: SpatialHash,
  grid: Grid,
  from: i32,
  to: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  const cells = grid.cellMask + 1;
  const nextRow = grid.rowStep - 1;
  // The row above runs off the table's end from key `wrap - 1`, and is back in one piece from `wrap + 1`.
  const wrap = cells - grid.rowStep;
  const runsOff = minInt(maxInt(grid.starts[wrap - 1], from), to);
  const isBack = minInt(maxInt(grid.starts[wrap + 1], from), to);
  const lastCell = minInt(maxInt(grid.starts[cells - 1], from), to);
  scanNeighbors<T>(hash, from, runsOff, nextRow, buffer, flush);
  searchWrapping<T>(hash, grid, runsOff, isBack, buffer, flush);
  scanNeighbors<T>(hash, isBack, lastCell, nextRow - cells, buffer, flush);
  searchWrapping<T>(hash, grid, lastCell, to, buffer, flush);
}

/** `scanNeighbors` for boxes whose runs may wrap round the table. */
function searchWrapping<T extends PairBuffer>(
  hash: SpatialHash,
  grid: Grid,
  from: i32,
  to: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  for (let place = from; place < to && !failed(); place++) {
    const key = hash.owners[place].cell - grid.firstCell;
    scanRun<T>(hash, place, place + 1, grid.starts[key + 1], buffer, flush);
    scanCells<T>(hash, place, grid, keyOfCell(grid, key + 1, 0), 1, buffer, flush);
    scanCells<T>(hash, place, grid, keyOfCell(grid, key - 1, 1), 3, buffer, flush);
  }
}

/** Tests a box against `count` cells in a row, which may wrap round the table once. */
function scanCells<T extends PairBuffer>(
  hash: SpatialHash,
  place: i32,
  grid: Grid,
  key: i32,
  count: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  const wrapped = wrappedCells(grid, key, count);
  scanRun<T>(hash, place, grid.starts[key], endOfCells(grid, key, count), buffer, flush);
  if (wrapped > 0) scanRun<T>(hash, place, grid.first, grid.starts[wrapped], buffer, flush);
}

/** How many cells of size `targetSide` a box can need along one axis, if it fits in a cell of `sourceSide`. */
function cellsSpanned(sourceSide: f64, targetSide: f64): f64 {
  return Math.floor(sourceSide / targetSide) + 4;
}

/** Roughly the vector tests needed to look up one box of `source` in the cells of `target`. */
function lookupCost(source: Grid, target: Grid): f64 {
  return (cellsSpanned(source.height, target.height) - 2) * (3 + cellsSpanned(source.width, target.width) / 8);
}

function fullScanCost(target: Grid): f64 {
  return 2 + f64(target.count) / 4;
}

function searchCost(source: Grid, target: Grid): f64 {
  return f64(source.count) * min(lookupCost(source, target), fullScanCost(target));
}

function searchBetween<T extends PairBuffer>(
  search: GridSearch,
  from: i32,
  to: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  const hash = search.hash;
  const source = search.source;
  const target = search.target;
  const usesCells =
    lookupCost(source, target) < fullScanCost(target) &&
    rowsStayApart(
      target,
      i32(cellsSpanned(source.height, target.height)),
      i32(cellsSpanned(source.width, target.width)),
    );
  for (let place = from; place < to && !failed(); place++) {
    if (!usesCells) {
      scanRun<T>(hash, place, target.first, target.first + target.count, buffer, flush);
      continue;
    }
    const box = hash.sorted[place];
    const firstColumn = nearestCell(box.minX, target.width, target.perWidth) - 1;
    const columns = nearestCell(-box.negatedMaxX, target.width, target.perWidth) - firstColumn + 1;
    const lastRow = nearestCell(-box.negatedMaxY, target.height, target.perHeight);
    for (let row = nearestCell(box.minY, target.height, target.perHeight) - 1; row <= lastRow; row++)
      scanCells<T>(hash, place, target, keyOfCell(target, firstColumn, row), columns, buffer, flush);
  }
}
