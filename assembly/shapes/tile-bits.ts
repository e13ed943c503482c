// Two bits for each cell of a tile map and each class of tile, so that one word answers for 32 cells of a row. They are
// numbered as the cells are.

import { lowestBit, max, min, roundedLowBits } from "../core/arithmetic";
import { I32Array, StructArray, zeroI32s } from "../core/arrays";
import { partAt } from "../core/structs";
import { wordsFor } from "../math/bit-set";
import { clamp } from "../math/math";
import { TileKind, TileMapHeader } from "./tile-map";

/** A shape that covers more cells than this is not kept track of. */
const MOST_COVERED_CELLS: f64 = 1024;

/** 32 cells, for one class. Those of the other classes follow. */
@unmanaged
export class TileBits {
  /** The cells that have a full tile. */
  full: i32;
  /** The cells that the bounds of any other shape may cover. The nearest cell stands for a place off the map. */
  shaped: i32;
}

/** A block of a map's cells, with both ends. */
@unmanaged
export class TileRange {
  left: i32;
  low: i32;
  right: i32;
  high: i32;
}

/** There is one word more than the cells need, since a read takes two. */
export function tileBitBytes(cellCount: i32, classCount: i32): i32 {
  return (wordsFor(cellCount) + 1) * classCount * offsetof<TileBits>();
}

function bitsAt(map: TileMapHeader, word: i32, tileClass: i32): TileBits {
  return partAt<TileMapHeader, StructArray<TileBits>>(map, map.bits)[word * map.classCount + tileClass];
}

/** `out` gets the bits of any of some classes, for the 32 cells from `cell` on. */
export function readTileBits(out: TileBits, map: TileMapHeader, classes: i32, cell: i32): void {
  const shift = cell & 31;
  let full = 0;
  let shaped = 0;
  for (let left = classes; left !== 0; left &= left - 1) {
    const low = bitsAt(map, cell >> 5, lowestBit(left));
    const high = bitsAt(map, (cell >> 5) + 1, lowestBit(left));
    full |= (low.full >>> shift) | ((high.full << 1) << (31 - shift));
    shaped |= (low.shaped >>> shift) | ((high.shaped << 1) << (31 - shift));
  }
  out.full = full;
  out.shaped = shaped;
}

/** A bit for each of up to 32 ranges that may have a tile of any of some classes. */
export function findRangesWithTiles(map: TileMapHeader, classes: i32, ranges: StructArray<TileRange>, count: i32): i32 {
  if ((map.vastClasses & classes) !== 0) return -1 >>> (32 - count);
  const stride = map.classCount * offsetof<TileBits>();
  const columns = map.columns;
  let found = 0;
  for (let left = classes; left !== 0; left &= left - 1) {
    const first = bitsAt(map, 0, lowestBit(left));
    for (let i = 0; i < count; i++) {
      const range = ranges[i];
      const span = range.right - range.left;
      const last = range.high * columns + range.left;
      let cell = range.low * columns + range.left;
      // Most ranges have one row or two, which takes no branch.
      let bits = bitsFrom(first, stride, cell) | bitsFrom(first, stride, last);
      for (cell += columns; cell < last && span < 32; cell += columns) bits |= bitsFrom(first, stride, cell);
      found |= i32(((bits << (~span & 31)) | (span >> 5)) !== 0) << i;
    }
  }
  return found;
}

function bitsFrom(first: TileBits, stride: i32, cell: i32): i32 {
  const low = partAt<TileBits, TileBits>(first, (cell >> 5) * stride);
  const high = partAt<TileBits, TileBits>(low, stride);
  return ((low.full | low.shaped) >>> (cell & 31)) | (((high.full | high.shaped) << 1) << (31 - (cell & 31)));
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
  if (kind.isFull) bitsAt(map, cell >> 5, kind.tileClass).full |= 1 << (cell & 31);
  else markCoveredCells(map, column, row, kind);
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
      bitsAt(map, cell >> 5, kind.tileClass).shaped |= 1 << (cell & 31);
  }
}

/**
 * Notes that a cell has lost a tile. Where shapes stick out, another may cover the same cells, so their bits stay. That
 * costs a search only a closer look.
 */
export function unmarkTile(map: TileMapHeader, cell: i32, kind: TileKind): void {
  const bits = bitsAt(map, cell >> 5, kind.tileClass);
  bits.full &= ~(1 << (cell & 31));
  if (map.overhang === 0) bits.shaped &= ~(1 << (cell & 31));
}
