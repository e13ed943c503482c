// Finds the boxes of one grid that meet a band, by following the band through the grid's rows.

import { min } from "../../core/arithmetic";
import { allocI32s, allocStructs, I32Array, StructArray } from "../../core/arrays";
import { Range } from "../../core/indices";
import { alloc, release } from "../../core/stack";
import { Band } from "../../geometry/band";
import { centerX } from "../../geometry/primitives";
import { clamp, minInt } from "../../math/math";
import { PARALLEL } from "../../math/tolerances";
import { endOfCells, keyOfCell, wrappedCells } from "../cell-table";
import { Grid, meetsBox, nearestCell } from "./hash";
import { addIdPair, Flush, PairBuffer } from "./pair-buffer";
import { Strip, setStrip } from "./strip";
import { appendInStrip } from "./strip-scan";

/** Entering a row costs about as much as this many box tests. */
const ROW_COST: f64 = 12;
/** In cells: how far from a cell's number a coordinate in it may be. That is a half, and `cellAlong`'s rounding. */
const CELL_REACH: f64 = 0.65;
/** Places are tested in runs of at most this many, and handed on once there are as many hits. */
const BATCH: i32 = 128;
/** Rows are looked up in a loop of their own, so that its cache misses overlap. */
const ROWS_AT_ONCE: i32 = 128;

/** The places that have met a band's strip, and are still to be paired with its id. */
@unmanaged
class BandScan extends Strip {
  band: Band;
  id: i32;
  hits: I32Array;
  hitCount: i32;
}

/** Roughly the box tests that a scan takes, of a band that is `height` high and covers `width` of each row. */
export function bandScanCost(grid: Grid, width: f64, height: f64): f64 {
  return min((height * grid.perHeight + 2) * (ROW_COST + width * grid.perWidth), f64(grid.count));
}

/**
 * Pairs `id` with the id of each box that a band meets, unless an earlier band of that id has met it too. The buffer
 * holds ids, and the band is relative to the hash's origin.
 */
export function scanBand<T extends PairBuffer>(buffer: T, grid: Grid, band: Band, id: i32, flush: Flush<T>): void {
  const scan = alloc<BandScan>();
  setStrip(scan, band, grid.width + grid.height);
  scan.band = band;
  scan.id = id;
  scan.hits = allocI32s(2 * BATCH + 4);
  scan.hitCount = 0;
  if (bandScanCost(grid, min(widthInRow(band, grid), band.maxX - band.minX), band.maxY - band.minY) < f64(grid.count))
    scanRows<T>(scan, grid, buffer, flush);
  else scanPlaces<T>(scan, grid.first, grid.first + grid.count, buffer, flush);
  pairHits<T>(scan, buffer, flush);
  release(scan);
}

function isLevel(band: Band): bool {
  return Math.abs(band.normalX) < PARALLEL;
}

/** How wide a band's strip is, over all the heights that the boxes of one row can cover. */
function widthInRow(band: Band, grid: Grid): f64 {
  if (isLevel(band)) return band.maxX - band.minX;
  const rowHeight = (2 * CELL_REACH + 1) * grid.height;
  return (band.high - band.low + Math.abs(band.normalY) * rowHeight) / Math.abs(band.normalX);
}

function scanRows<T extends PairBuffer>(scan: BandScan, grid: Grid, buffer: T, flush: Flush<T>): void {
  const sorted = buffer.hash.sorted;
  const hits = scan.hits;
  const runs = allocStructs<Range>(2 * ROWS_AT_ONCE);
  // A box reaches into the row after its own.
  const firstRow = nearestCell(scan.band.minY, grid.height, grid.perHeight) - 1;
  const endRow = nearestCell(scan.band.maxY, grid.height, grid.perHeight) + 1;
  for (let row = firstRow; row < endRow; row += ROWS_AT_ONCE) {
    const count = listRuns(runs, grid, scan.band, row, minInt(row + ROWS_AT_ONCE, endRow));
    for (let i = 0; i < count; i++) {
      const from = runs[i].first;
      const to = runs[i].end;
      // Most runs are short, and need no call.
      if (to - from + scan.hitCount <= BATCH)
        scan.hitCount = appendInStrip(hits, scan.hitCount, sorted, from, to, scan);
      else scanPlaces<T>(scan, from, to, buffer, flush);
    }
  }
  release(runs);
}

/** `out` gets the runs of places that a band may meet in some rows, and their count is returned. None is empty. */
function listRuns(out: StructArray<Range>, grid: Grid, band: Band, firstRow: i32, endRow: i32): i32 {
  // Columns count from here, so that truncating one rounds it down. A box reaches into the column after its own.
  const leftmost = nearestCell(band.minX, grid.width, grid.perWidth) - 1;
  const rightmost = f64(nearestCell(band.maxX, grid.width, grid.perWidth) - leftmost);
  // The strip's middle is in column `middle` + `slope` × row, halfway up what that row's boxes can cover.
  const middleX = isLevel(band)
    ? centerX(band)
    : (0.5 * (band.low + band.high - band.normalY * grid.height)) / band.normalX;
  const middle = middleX * grid.perWidth - f64(leftmost);
  const slope: f64 = isLevel(band) ? 0 : (-band.normalY * grid.perWidth) / (band.normalX * grid.perHeight);
  const reach = 0.5 * widthInRow(band, grid) * grid.perWidth + CELL_REACH;
  let count = 0;
  for (let row = firstRow; row < endRow; row++) {
    const column = middle + slope * f64(row);
    const first = i32(clamp(column - reach, 0, rightmost));
    const last = i32(clamp(column + reach, 0, rightmost));
    const key = keyOfCell(grid, leftmost + first, row);
    const cells = minInt(last - first, grid.cellMask) + 1;
    const wrapped = wrappedCells(grid, key, cells);
    count += setRun(out[count], grid.starts[key], endOfCells(grid, key, cells));
    if (wrapped > 0) count += setRun(out[count], grid.first, grid.starts[wrapped]);
  }
  return count;
}

/** Returns 1, or 0 for an empty run. */
function setRun(out: Range, from: i32, to: i32): i32 {
  out.first = from;
  out.end = to;
  return i32(to > from);
}

function scanPlaces<T extends PairBuffer>(scan: BandScan, from: i32, to: i32, buffer: T, flush: Flush<T>): void {
  for (let first = from; first < to; first += BATCH) {
    scan.hitCount = appendInStrip(scan.hits, scan.hitCount, buffer.hash.sorted, first, minInt(first + BATCH, to), scan);
    if (scan.hitCount >= BATCH) pairHits<T>(scan, buffer, flush);
  }
}

function pairHits<T extends PairBuffer>(scan: BandScan, buffer: T, flush: Flush<T>): void {
  const hash = buffer.hash;
  const band = scan.band;
  for (let i = 0; i < scan.hitCount; i++) {
    const place = scan.hits[i];
    // Two rows can share a key, and two bands of one body a box.
    if (hash.lastMetBy[place] === ~scan.id) continue;
    if (!meetsBox(hash.sorted[place], band.minX, band.minY, band.maxX, band.maxY)) continue;
    hash.lastMetBy[place] = ~scan.id;
    addIdPair<T>(buffer, scan.id, hash.owners[place].id, flush);
  }
  scan.hitCount = 0;
}
