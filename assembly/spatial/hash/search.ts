// Finds the overlapping boxes of a spatial hash, within each grid and between grids.

import { min } from "../../core/arithmetic";
import { release } from "../../core/stack";
import { fail, failed, Status } from "../../core/status";
import { maxInt, minInt } from "../../math/math";
import { forEachRange } from "../../parallel/threads";
import { endOfCells, keyOfCell, rowsStayApart, wrappedCells } from "../cell-table";
import { Grid, nearestCell, SpatialHash } from "./hash";
import { allocOwnBuffer, Flush, flushPlaces, PairBuffer } from "./pair-buffer";
import { scanNeighbors, scanRun } from "./scan";

/** A cell with this many boxes may be part of a pile. */
const PILE: i32 = 4096;

const GRAIN: i32 = 1024;

/** Flushes the overlapping boxes of two grids, or within one. `searchRange` must call `searchBoxes`. */
export function searchGrids<T extends PairBuffer>(
  buffer: T,
  a: Grid,
  b: Grid,
  searchRange: (buffer: T, first: i32, end: i32) => void,
): void {
  buffer.source = a === b || searchCost(a, b) <= searchCost(b, a) ? a : b;
  buffer.target = buffer.source === a ? b : a;
  if (a === b && hasPileOver(buffer.hash, a, buffer.mostFlushed)) fail(Status.TooManyCandidates);
  forEachRange<T>(buffer, buffer.source.count, a === b ? GRAIN : GRAIN >> 2, searchRange);
}

/** Searches for a range of the source's boxes. */
export function searchBoxes<T extends PairBuffer>(shared: T, first: i32, end: i32, flush: Flush<T>): void {
  const buffer = allocOwnBuffer<T>(shared);
  const source = buffer.source;
  if (source === buffer.target) searchWithin<T>(buffer, source, source.first + first, source.first + end, flush);
  else searchBetween<T>(buffer, source.first + first, source.first + end, flush);
  flushPlaces<T>(buffer, flush);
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

function searchWithin<T extends PairBuffer>(buffer: T, grid: Grid, from: i32, to: i32, flush: Flush<T>): void {
  const cells = grid.cellMask + 1;
  const nextRow = grid.rowStep - 1;
  // The row above runs off the table's end from key `wrap - 1`, and is back in one piece from `wrap + 1`.
  const wrap = cells - grid.rowStep;
  const runsOff = minInt(maxInt(grid.starts[wrap - 1], from), to);
  const isBack = minInt(maxInt(grid.starts[wrap + 1], from), to);
  const lastCell = minInt(maxInt(grid.starts[cells - 1], from), to);
  scanNeighbors<T>(buffer, from, runsOff, nextRow, flush);
  searchWrapping<T>(buffer, grid, runsOff, isBack, flush);
  scanNeighbors<T>(buffer, isBack, lastCell, nextRow - cells, flush);
  searchWrapping<T>(buffer, grid, lastCell, to, flush);
}

/** `scanNeighbors` for boxes whose runs may wrap round the table. */
function searchWrapping<T extends PairBuffer>(buffer: T, grid: Grid, from: i32, to: i32, flush: Flush<T>): void {
  for (let place = from; place < to && !failed(); place++) {
    const key = buffer.hash.owners[place].cell - grid.firstCell;
    scanRun<T>(buffer, place, place + 1, grid.starts[key + 1], flush);
    scanCells<T>(buffer, place, grid, keyOfCell(grid, key + 1, 0), 1, flush);
    scanCells<T>(buffer, place, grid, keyOfCell(grid, key - 1, 1), 3, flush);
  }
}

/** Tests a box against `count` cells in a row, which may wrap round the table once. */
function scanCells<T extends PairBuffer>(
  buffer: T,
  place: i32,
  grid: Grid,
  key: i32,
  count: i32,
  flush: Flush<T>,
): void {
  const wrapped = wrappedCells(grid, key, count);
  scanRun<T>(buffer, place, grid.starts[key], endOfCells(grid, key, count), flush);
  if (wrapped > 0) scanRun<T>(buffer, place, grid.first, grid.starts[wrapped], flush);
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

function searchBetween<T extends PairBuffer>(buffer: T, from: i32, to: i32, flush: Flush<T>): void {
  const source = buffer.source;
  const target = buffer.target;
  const usesCells =
    lookupCost(source, target) < fullScanCost(target) &&
    rowsStayApart(
      target,
      i32(cellsSpanned(source.height, target.height)),
      i32(cellsSpanned(source.width, target.width)),
    );
  for (let place = from; place < to && !failed(); place++) {
    if (!usesCells) {
      scanRun<T>(buffer, place, target.first, target.first + target.count, flush);
      continue;
    }
    const box = buffer.hash.sorted[place];
    const firstColumn = nearestCell(box.minX, target.width, target.perWidth) - 1;
    const columns = nearestCell(-box.negatedMaxX, target.width, target.perWidth) - firstColumn + 1;
    const lastRow = nearestCell(-box.negatedMaxY, target.height, target.perHeight);
    for (let row = nearestCell(box.minY, target.height, target.perHeight) - 1; row <= lastRow; row++)
      scanCells<T>(buffer, place, target, keyOfCell(target, firstColumn, row), columns, flush);
  }
}
