// The flat list of (body, wall) for a batch of circles, from the wall grid.
//
// Each loop tests up to 32 items without a branch, and keeps the answers as bits. Its cache misses then overlap, which
// they would not if the place of each store depended on the answers before it.

import { lowestBit, min, roundedLowBits } from "../core/arithmetic";
import { allocI32s, allocStructs, I32Array, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { Circle } from "../geometry/primitives";
import { addBit, wordsFor } from "../math/bit-set";
import { minInt } from "../math/math";
import { coveredCells, mayHaveTiles } from "../shapes/tile-bits";
import { takenClasses, tileMapOf } from "../shapes/tile-map";
import { keyOfCell } from "../spatial/cell-table";
import { storedHull } from "../world/columns";
import { isWallGridCurrent } from "../world/wall-edits";
import { world } from "../world/world";
import { findCellsWithWalls } from "./cell-tests";
import { findTileRows, meetsWallBox } from "./circle-tests";
import { findInOuterRows, TileRows } from "./tile-loops";
import { findTileRange } from "./tile-walls";
import { Wall, WallKind } from "./wall";
import { cellSideAt, entryAt, firstRowAt, levelLayerBits, WallEntry, wallAt, wallCells, wallGrid } from "./wall-grid";

/** The most bodies in a batch. */
export const WALL_BATCH: i32 = 256;
const MOST_LOOKUPS: i32 = 4 * WALL_BATCH;
const MOST_PAIRS: i32 = 5 * WALL_BATCH;
/** A body that would look up more cells than this is left unlisted. */
const MOST_CELLS_OF_BODY: f64 = 36;
/** So is one in a cell with more walls than this, where a BVH is quicker. */
const MOST_WALLS_OF_CELL: i32 = 48;
export const UNLISTED: i32 = -1;

/** A wall that a body may meet. Pairs are numbered from 1, and `before` is that body's previous one, or 0. */
@unmanaged
export class WallPair {
  wall: Wall;
  before: i32;
}

/** A body, by its index in the batch, and an entry of a cell that it has still to look at. */
@unmanaged
class Lookup {
  index: i32;
  entry: i32;
}

@unmanaged
export class WallPairs {
  /** By index in the batch. */
  circles: StructArray<Circle>;
  /** By index: the cells that it covers of the maps that are in no cell of the grid. */
  layerRanges: StructArray<TileRows>;
  /** By index: its last pair, 0 or `UNLISTED`. */
  lastPairs: I32Array;
  /** A bit set of the indices for which that is not 0. */
  near: I32Array;
  pairs: StructArray<WallPair>;
  pairCount: i32;
  /**
   * What any body of the batch meets: the union of their masks, the `TileRole` bits that none does, and both in brief.
   */
  mask: i32;
  skippedTiles: i32;
  layerBits: i32;
}

export function allocPairArrays(list: WallPairs): void {
  list.circles = allocStructs<Circle>(WALL_BATCH);
  list.layerRanges = allocStructs<TileRows>(WALL_BATCH);
  list.lastPairs = allocI32s(WALL_BATCH);
  list.near = allocI32s(wordsFor(WALL_BATCH));
  list.pairs = allocStructs<WallPair>(MOST_PAIRS);
}

/** Fills a list that has its `count` circles, and what they meet. */
export function listWallPairs(list: WallPairs, count: i32): void {
  zeroI32s(list.lastPairs, count);
  zeroI32s(list.near, wordsFor(WALL_BATCH));
  list.pairCount = 1;
  if (world().staticCount === 0) return;
  if (!isWallGridCurrent()) {
    for (let i = 0; i < count; i++) leaveUnlisted(list, i);
    return;
  }
  if (wallGrid().firstMap !== 0) pairWithLayers(list, count);
  const lookups = allocStructs<Lookup>(MOST_LOOKUPS);
  for (let level = 0; level < wallGrid().levelEnd; level++) {
    if ((levelLayerBits()[level] & list.layerBits) === 0) continue;
    let left = listLookups(lookups, list, count, level);
    for (let i = 0; i < MOST_WALLS_OF_CELL && left > 0; i++) left = followLookups(list, lookups, left, level);
    for (let i = 0; i < left; i++) leaveUnlisted(list, lookups[i].index);
  }
  release(lookups);
}

function leaveUnlisted(list: WallPairs, index: i32): void {
  list.lastPairs[index] = UNLISTED;
  addBit(list.near, index);
}

function addPair(list: WallPairs, index: i32, wall: Wall): void {
  const lastPairs = list.lastPairs;
  const before = lastPairs[index];
  const pair = list.pairCount;
  const fits = before !== UNLISTED && pair < MOST_PAIRS;
  if (fits) {
    list.pairs[pair].wall = wall;
    list.pairs[pair].before = before;
    list.pairCount = pair + 1;
  }
  lastPairs[index] = fits ? pair : UNLISTED;
  addBit(list.near, index);
}

/** Pairs the bodies with the maps that are in no cell. */
function pairWithLayers(list: WallPairs, count: i32): void {
  const cells = wallAt(wallGrid().firstMap);
  for (let first = 0; first < count; first += 32) {
    const ranges = structsFrom<TileRows>(list.layerRanges, first);
    const size = minInt(count - first, 32);
    const large = findTileRows(ranges, structsFrom<Circle>(list.circles, first), size, cells);
    for (let at = wallGrid().firstMap; at !== 0; at = wallAt(at).nextMap) {
      for (let found = findRangesWithTiles(list, wallAt(at), ranges, size, large); found !== 0; found &= found - 1)
        addPair(list, first + lowestBit(found), wallAt(at));
    }
  }
}

/**
 * A bit for each of some ranges of a map that may have a tile which is met. `large` is what `findTileRows` returned.
 */
function findRangesWithTiles(list: WallPairs, whole: Wall, ranges: StructArray<TileRows>, count: i32, large: i32): i32 {
  const map = tileMapOf(storedHull(whole.shape));
  const classes = (whole.layerBits & list.layerBits) !== 0 ? takenClasses(map, list.mask, -1, list.skippedTiles) : 0;
  let found = 0;
  for (let left = classes; left !== 0; left &= left - 1)
    found |= findInOuterRows(coveredCells(map, lowestBit(left)), ranges, count);
  let unsure = (map.vastClasses & classes) !== 0 ? -1 >>> (32 - count) : large & -i32(classes !== 0);
  for (unsure &= ~found; unsure !== 0; unsure &= unsure - 1)
    found |= mayHaveTiles(map, classes, ranges[lowestBit(unsure)]) << lowestBit(unsure);
  return found;
}

/** `out` gets the cells of a level that have a wall of a layer that is met. Returns their count. */
function listLookups(out: StructArray<Lookup>, list: WallPairs, count: i32, level: i32): i32 {
  const keys = allocI32s(32);
  const cells = wallCells();
  const perUnit = 1 / cellSideAt(level);
  const firstRow = firstRowAt(level);
  let listed = 0;
  for (let first = 0; first < count; first += 32) {
    const circles = structsFrom<Circle>(list.circles, first);
    let found = findCellsWithWalls(keys, circles, minInt(count - first, 32), perUnit, firstRow);
    for (; found !== 0; found &= found - 1) {
      const i = lowestBit(found);
      if (circles[i].radius > wallGrid().margin) {
        listed = listWideLookups(out, listed, list, first + i, perUnit, firstRow);
      } else if ((cells[keys[i]].layerBits & list.layerBits) !== 0) {
        out[listed].index = first + i;
        out[listed++].entry = cells[keys[i]].first;
      }
    }
  }
  release(keys);
  return listed;
}

/** Appends to `count` lookups those of a body that reaches past the margin, and returns the new count. */
function listWideLookups(
  out: StructArray<Lookup>,
  count: i32,
  list: WallPairs,
  index: i32,
  perUnit: f64,
  firstRow: i32,
): i32 {
  const circle = list.circles[index];
  const excess = circle.radius - wallGrid().margin;
  const across = 2 * excess * perUnit + 2;
  // Each later body may need room for one.
  if (across * across > min(MOST_CELLS_OF_BODY, f64(MOST_LOOKUPS - WALL_BATCH - count))) {
    leaveUnlisted(list, index);
    return count;
  }
  const left = roundedLowBits(Math.floor((circle.x - excess) * perUnit));
  const low = roundedLowBits(Math.floor((circle.y - excess) * perUnit));
  const columns = minInt((roundedLowBits(Math.floor((circle.x + excess) * perUnit)) - left) & 7, i32(across) - 1);
  const rows = minInt((roundedLowBits(Math.floor((circle.y + excess) * perUnit)) - low) & 7, i32(across) - 1);
  let listed = count;
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const cell = wallCells()[keyOfCell(wallGrid(), left + column, low + row + firstRow)];
      out[listed].index = index;
      out[listed].entry = cell.first;
      listed += i32((cell.layerBits & list.layerBits) !== 0);
    }
  }
  return listed;
}

/** Tests one wall of each lookup. Those with more to come are packed to the front, and counted. */
function followLookups(list: WallPairs, lookups: StructArray<Lookup>, count: i32, level: i32): i32 {
  const circles = list.circles;
  const entries = entryAt(0);
  const walls = wallAt(0);
  let left = 0;
  for (let first = 0; first < count; first += 32) {
    const group = structsFrom<Lookup>(lookups, first);
    let found = 0;
    let unfinished = 0;
    for (let i = minInt(count - first, 32) - 1; i >= 0; i--) {
      const entry = partAt<WallEntry, WallEntry>(entries, group[i].entry);
      found = (found << 1) | meetsWallBox(circles[group[i].index], partAt<Wall, Wall>(walls, entry.wall));
      unfinished = (unfinished << 1) | i32(entry.next !== 0);
    }
    pairWithFound(list, group, found, level);
    for (; unfinished !== 0; unfinished &= unfinished - 1) {
      const lookup = group[lowestBit(unfinished)];
      lookups[left].index = lookup.index;
      lookups[left++].entry = entryAt(lookup.entry).next;
    }
  }
  return left;
}

/**
 * Pairs the lookups that `found` has a bit for with their walls, whose boxes they meet. A map must have a tile there.
 */
function pairWithFound(list: WallPairs, lookups: StructArray<Lookup>, found: i32, level: i32): void {
  const range = alloc<TileRows>();
  let kept = 0;
  for (let left = found; left !== 0; left &= left - 1) {
    const lookup = lookups[lowestBit(left)];
    const wall = wallAt(entryAt(lookup.entry).wall);
    let isMet = i32(wall.level === level) & i32((wall.layerBits & list.layerBits) !== 0);
    if (wall.kind === WallKind.TileMap) {
      const map = tileMapOf(storedHull(wall.shape));
      findTileRange(range, list.circles[lookup.index], wall);
      isMet &= mayHaveTiles(map, takenClasses(map, list.mask, -1, list.skippedTiles), range);
    }
    kept |= left & -left & -isMet;
  }
  for (; kept !== 0; kept &= kept - 1) {
    const lookup = lookups[lowestBit(kept)];
    addPair(list, lookup.index, wallAt(entryAt(lookup.entry).wall));
  }
  release(range);
}
