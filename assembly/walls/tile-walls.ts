// The walls of a tile map, from its bits. Full tiles are merged into boxes: along a row, and across rows that are
// alike.

import { leadingZeros, lowestBit, roundedLowBits } from "../core/arithmetic";
import { bitsFrom, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { Aabb, Circle } from "../geometry/primitives";
import { setTransform } from "../geometry/transform";
import { clamp, minInt } from "../math/math";
import { allocFilteredBody, skippedTilesOf } from "../search/filter";
import { coveredCells, fullCells, TileRange } from "../shapes/tile-bits";
import { TileRole, takenClasses, tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { findTileRows, meetsWallBox } from "./circle-tests";
import { TileRows } from "./tile-loops";
import { setWallBox, Wall, WallKind } from "./wall";
import { addPieces, isComplete, MOST_WALLS, WallList } from "./wall-list";

/** A circle that covers more squares of 32 × 32 cells than this gets no complete list. */
const MOST_SQUARES: f64 = 64;

/** `findTileRows` for one circle. */
export function findTileRange(out: TileRows, circle: Circle, whole: Wall): void {
  findTileRows(
    partAt<TileRows, StructArray<TileRows>>(out, 0),
    partAt<Circle, StructArray<Circle>>(circle, 0),
    1,
    whole,
  );
}

/** Adds the tiles that a list's circle meets. `whole` is the wall of a whole map. */
export function addTiles(list: WallList, whole: Wall): void {
  const range = alloc<TileRows>();
  findTileRange(range, list.circle, whole);
  addTilesIn(list, whole, range);
  release(range);
}

/** The same, where the cells that it covers are known. */
export function addTilesIn(list: WallList, whole: Wall, range: TileRange): void {
  const map = tileMapOf(storedHull(whole.shape));
  const classes = takenClasses(map, list.filter.mask, list.filter.solidTo, skippedTilesOf(list.filter));
  let shaped = map.vastClasses & classes;
  if (((range.right - range.left) | (range.high - range.low)) < 32) {
    for (let left = classes; left !== 0; left &= left - 1) shaped |= addSquare(list, whole, lowestBit(left), range);
  } else {
    shaped |= addSquares(list, whole, classes, range);
  }
  if (shaped !== 0) {
    const others = allocFilteredBody(whole.body, list.filter);
    others.skippedTiles |= TileRole.Full;
    addPieces(list, others);
    release(others);
  }
}

function addSquares(list: WallList, whole: Wall, classes: i32, range: TileRange): i32 {
  if (f64(((range.right - range.left) >> 5) + 1) * f64(((range.high - range.low) >> 5) + 1) > MOST_SQUARES)
    list.count = MOST_WALLS + 1;
  const square = alloc<TileRange>();
  let shaped = 0;
  for (square.low = range.low; square.low <= range.high && isComplete(list); square.low += 32) {
    for (square.left = range.left; square.left <= range.right; square.left += 32) {
      square.right = minInt(square.left + 31, range.right);
      square.high = minInt(square.low + 31, range.high);
      for (let left = classes; left !== 0; left &= left - 1) shaped |= addSquare(list, whole, lowestBit(left), square);
    }
  }
  release(square);
  return shaped;
}

/**
 * Adds the full tiles of one class in a range of at most 32 × 32. Returns bits, if other shapes may reach into that.
 */
function addSquare(list: WallList, whole: Wall, tileClass: i32, range: TileRange): i32 {
  const map = tileMapOf(storedHull(whole.shape));
  const covered = coveredCells(map, tileClass);
  const full = fullCells(map, tileClass);
  const columns = map.columns;
  const first = range.low * columns + range.left;
  const last = range.high - range.low;
  const wanted = -1 >>> (31 - (range.right - range.left));
  let shaped = 0;
  // A bit for each row that differs from the one before, and for each that has tiles.
  let changes = 0;
  let occupied = 0;
  let before = 0;
  // A single row is read twice, so that the branch is foreseen for most bodies.
  for (let i = 0; i <= (last | i32(last === 0)); i++) {
    const cell = first + (i - i32(i > last)) * columns;
    const own = bitsFrom(full, cell) & wanted;
    // What sticks out into a full tile of its own class is hidden in that.
    shaped |= bitsFrom(covered, cell) & ~own;
    changes |= i32(own !== before) << i;
    occupied |= i32(own !== 0) << i;
    before = own;
  }
  for (let starts = changes & occupied; starts !== 0; starts &= starts - 1) {
    const low = lowestBit(starts);
    const end = low + 1 + lowestBit(((changes >>> low) >>> 1) | (1 << (last - low)));
    addRuns(list, whole, bitsFrom(full, first + low * columns) & wanted, range.left, range.low + low, range.low + end);
  }
  return shaped & wanted;
}

/** Adds a box for each run of bits, which stand for the columns from `first` on in the rows from `low` up to `end`. */
function addRuns(list: WallList, whole: Wall, runs: i32, first: i32, low: i32, end: i32): void {
  const map = tileMapOf(storedHull(whole.shape));
  const width = map.tileWidth * whole.scale;
  const height = map.tileHeight * whole.scale;
  for (let left = runs; left !== 0 && isComplete(list); ) {
    // Adding the lowest bit of a run carries it past the end of that run.
    const carried = (left + (left & -left)) | 0;
    const column = first + lowestBit(left);
    const after = first + 32 - leadingZeros(left & ~carried);
    const wall = list.spares[list.count];
    setTransform(wall, whole.x, whole.y, whole.cos, whole.sin);
    setWallBox(wall, f64(column) * width, f64(low) * height, f64(after) * width, f64(end) * height);
    wall.rim = whole.rim;
    wall.radius = 0;
    wall.body = whole.body;
    wall.part = low * map.columns + column;
    wall.key = 0;
    wall.kind = WallKind.Tiles;
    wall.scale = whole.scale;
    wall.shape = whole.shape;
    wall.isOneWay = whole.isOneWay;
    list.items[list.count] = wall;
    list.count += meetsWallBox(list.circle, wall);
    left &= carried;
  }
}

/**
 * The tile of a box of full ones that is nearest to a point, in the frame of their map. `wall` is theirs or the map's.
 */
export function tileAt(wall: Wall, box: Aabb, x: f64, y: f64): i32 {
  const map = tileMapOf(storedHull(wall.shape));
  const width = map.tileWidth * wall.scale;
  const height = map.tileHeight * wall.scale;
  const column = Math.floor(clamp(x, box.minX + 0.5 * width, box.maxX - 0.5 * width) / width);
  const row = Math.floor(clamp(y, box.minY + 0.5 * height, box.maxY - 0.5 * height) / height);
  return roundedLowBits(row * f64(map.columns) + column);
}
