// Two bit sets of a tile map's cells for each class of tile, so that one word answers for 32 cells of a row.

import { lowestBit, max, min, roundedLowBits } from "../core/arithmetic";
import { bitsFrom, I32Array, zeroI32s } from "../core/arrays";
import { partAt } from "../core/structs";
import { addBit, removeBit, wordsFor } from "../math/bit-set";
import { clamp, minInt } from "../math/math";
import { TileKind, TileMapHeader } from "./tile-map";

/** A shape that covers more cells than this is not kept track of. */
const MOST_COVERED_CELLS: f64 = 1024;

/** A block of a map's cells, with both ends. */
@unmanaged
export class TileRange {
  left: i32;
  low: i32;
  right: i32;
  high: i32;
}

function bytesOfSet(cellCount: i32): i32 {
  return 4 * (wordsFor(cellCount) + 2);
}

export function tileBitBytes(cellCount: i32, classCount: i32): i32 {
  return 2 * classCount * bytesOfSet(cellCount);
}

/** The cells that the bounds of a tile of a class may cover. The nearest cell stands for a place off the map. */
export function coveredCells(map: TileMapHeader, tileClass: i32): I32Array {
  return partAt<TileMapHeader, I32Array>(map, map.bits + tileBitBytes(map.columns * map.rows, tileClass));
}

/** The cells that have a full tile of a class. */
export function fullCells(map: TileMapHeader, tileClass: i32): I32Array {
  return partAt<I32Array, I32Array>(coveredCells(map, tileClass), bytesOfSet(map.columns * map.rows));
}

/** 1 if a range may have a tile of any of some classes, and otherwise 0. */
export function mayHaveTiles(map: TileMapHeader, classes: i32, range: TileRange): i32 {
  const span = range.right - range.left;
  const first = range.low * map.columns + range.left;
  const last = range.high * map.columns + range.left;
  let bits = 0;
  for (let left = classes; left !== 0; left &= left - 1) {
    const covered = coveredCells(map, lowestBit(left));
    bits |= bitsFrom(covered, first) | bitsFrom(covered, last);
    for (let cell = first + map.columns; cell < last && span < 32; cell += map.columns) bits |= bitsFrom(covered, cell);
  }
  return i32(((bits << (~span & 31)) | (span >> 5) | (map.vastClasses & classes)) !== 0);
}

/**
 * How many cells of a row, from one with that kind of tile on, are full and have full ones of their class on all four
 * sides. It counts up to 30.
 */
export function countEnclosed(map: TileMapHeader, kind: TileKind, column: i32, row: i32): i32 {
  if (!kind.isFull || column === 0 || row === 0 || row === map.rows - 1) return 0;
  const full = fullCells(map, kind.tileClass);
  const cell = row * map.columns + column;
  const own = bitsFrom(full, cell - 1);
  const across = bitsFrom(full, cell - map.columns) & bitsFrom(full, cell + map.columns);
  return minInt(lowestBit(~(own & (own >>> 1) & (own >>> 2) & across)), map.columns - 1 - column);
}

/** The nearest of `count` cells to a coordinate that is given in cells. */
export function nearestTile(coordinate: f64, count: i32): i32 {
  return roundedLowBits(Math.floor(clamp(coordinate, 0, f64(count - 1))));
}

export function clearTileBits(map: TileMapHeader): void {
  map.overhang = 0;
  map.usedClasses = 0;
  map.vastClasses = 0;
  zeroI32s(partAt<TileMapHeader, I32Array>(map, map.bits), tileBitBytes(map.columns * map.rows, map.classCount) >> 2);
}

/** Notes that a cell has got a tile. */
export function markTile(map: TileMapHeader, column: i32, row: i32, kind: TileKind): void {
  const cell = row * map.columns + column;
  map.usedClasses |= 1 << kind.tileClass;
  if (kind.isFull) {
    addBit(coveredCells(map, kind.tileClass), cell);
    addBit(fullCells(map, kind.tileClass), cell);
  } else {
    markCoveredCells(map, column, row, kind);
  }
}

function markCoveredCells(map: TileMapHeader, column: i32, row: i32, kind: TileKind): void {
  const before = -min(kind.minX, kind.minY);
  map.overhang = max(map.overhang, max(before, max(kind.maxX - map.tileWidth, kind.maxY - map.tileHeight)));
  // The tile's own cell is always among them.
  const left = nearestTile(f64(column) + min(kind.minX / map.tileWidth, 0), map.columns);
  const right = nearestTile(f64(column) + max(Math.ceil(kind.maxX / map.tileWidth) - 1, 0), map.columns);
  const low = nearestTile(f64(row) + min(kind.minY / map.tileHeight, 0), map.rows);
  const high = nearestTile(f64(row) + max(Math.ceil(kind.maxY / map.tileHeight) - 1, 0), map.rows);
  if (f64(right - left + 1) * f64(high - low + 1) > MOST_COVERED_CELLS) {
    map.vastClasses |= 1 << kind.tileClass;
    return;
  }
  for (let y = low; y <= high; y++) {
    for (let cell = y * map.columns + left; cell <= y * map.columns + right; cell++)
      addBit(coveredCells(map, kind.tileClass), cell);
  }
}

/**
 * Notes that a cell has lost a tile. Where shapes stick out, another may cover the same cells, so their bits stay. That
 * costs a search only a closer look.
 */
export function unmarkTile(map: TileMapHeader, cell: i32, kind: TileKind): void {
  removeBit(fullCells(map, kind.tileClass), cell);
  if (map.overhang === 0) removeBit(coveredCells(map, kind.tileClass), cell);
}
