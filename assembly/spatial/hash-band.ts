// Finds the boxes of one grid that meet a band, by following the band through the grid's rows.

import { max, min, wrappingProduct } from "../core/arithmetic";
import { minInt } from "../core/math";
import { PARALLEL } from "../core/tolerances";
import { Band } from "../geometry/band";
import { cellStart, Grid, GridBox, nearestCell, SpatialHash } from "./hash";
import { addIdPair, PairBuffer } from "./pair-buffer";

/** Entering a row costs about as much as this many box tests. */
const ROW_COST: f64 = 8;
/** In cells: how far from its row a box's least y may be. That is half a cell, and the rounding of `cellAlong`. */
const ROW_REACH: f64 = 0.75;

/** Roughly the box tests that a scan takes, of a band that is `height` high and covers `width` of each row. */
export function bandScanCost(grid: Grid, width: f64, height: f64): f64 {
  return min((height * grid.perHeight + 2) * (ROW_COST + width * grid.perWidth), f64(grid.count));
}

/**
 * Pairs `id` with the id of each box that a band meets, unless an earlier band of that id has met it too. The buffer
 * holds ids, and the band is relative to the hash's origin.
 */
export function scanBand<T extends PairBuffer>(
  hash: SpatialHash,
  grid: Grid,
  band: Band,
  id: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  // A level band spans all of its box in every row.
  const isLevel = Math.abs(band.normalX) < PARALLEL;
  const perNormalX: f64 = isLevel ? 0 : 1 / band.normalX;
  const rowHeight = 2 * ROW_REACH * grid.height + grid.height;
  const across = band.high - band.low + Math.abs(band.normalY) * rowHeight;
  const halfWidth = isLevel ? band.maxX - band.minX : 0.5 * across * Math.abs(perNormalX);
  if (bandScanCost(grid, min(2 * halfWidth, band.maxX - band.minX), band.maxY - band.minY) >= f64(grid.count)) {
    scanPlaces<T>(hash, grid.first, grid.first + grid.count, band, id, buffer, flush);
    return;
  }

  const cells = grid.cellMask + 1;
  const lastRow = nearestCell(band.maxY, grid.height, grid.perHeight);
  for (let row = nearestCell(band.minY, grid.height, grid.perHeight) - 1; row <= lastRow; row++) {
    // The middle of all that the row's boxes can cover, and of the band at that height.
    const y = f64(row) / grid.perHeight + 0.5 * grid.height;
    const x = isLevel ? band.minX : (0.5 * (band.low + band.high) - band.normalY * y) * perNormalX;
    const firstColumn = nearestCell(max(x - halfWidth, band.minX), grid.width, grid.perWidth) - 1;
    const lastColumn = nearestCell(min(x + halfWidth, band.maxX), grid.width, grid.perWidth);
    if (lastColumn < firstColumn) continue;
    const key = (wrappingProduct(row, grid.rowStep) + firstColumn) & grid.cellMask;
    const end = key + minInt(lastColumn - firstColumn + 1, cells);
    scanPlaces<T>(hash, cellStart(hash, grid, key), cellStart(hash, grid, minInt(end, cells)), band, id, buffer, flush);
    if (end > cells) scanPlaces<T>(hash, grid.first, cellStart(hash, grid, end - cells), band, id, buffer, flush);
  }
}

function scanPlaces<T extends PairBuffer>(
  hash: SpatialHash,
  from: i32,
  to: i32,
  band: Band,
  id: i32,
  buffer: T,
  flush: (buffer: T) => void,
): void {
  for (let place = nextInBand(hash, from, to, band); place < to; place = nextInBand(hash, place + 1, to, band)) {
    // Two rows can share a key, and two bands of one body a box.
    if (hash.lastMetBy[place] === ~id) continue;
    hash.lastMetBy[place] = ~id;
    addIdPair<T>(buffer, id, hash.owners[place].id, flush);
  }
}

/** The first place from `from` on whose box meets a band, or `to`. The loop makes no calls, so it is quick. */
function nextInBand(hash: SpatialHash, from: i32, to: i32, band: Band): i32 {
  const sorted = hash.sorted;
  const normalX = band.normalX;
  const normalY = band.normalY;
  // All of these are doubled, which spares halving each box.
  const middle = band.low + band.high;
  const width = band.high - band.low;
  for (let place = from; place < to; place++) {
    const box = sorted[place];
    const minX = f64(box.minX);
    const minY = f64(box.minY);
    const maxX = -f64(box.negatedMaxX);
    const maxY = -f64(box.negatedMaxY);
    const offset = normalX * (minX + maxX) + normalY * (minY + maxY) - middle;
    const reach = Math.abs(normalX) * (maxX - minX) + Math.abs(normalY) * (maxY - minY);
    if (Math.abs(offset) <= width + reach && meetsBoxOf(band, box)) return place;
  }
  return to;
}

function meetsBoxOf(band: Band, box: GridBox): bool {
  const inX = f64(box.minX) <= band.maxX && -f64(box.negatedMaxX) >= band.minX;
  return inX && f64(box.minY) <= band.maxY && -f64(box.negatedMaxY) >= band.minY;
}
