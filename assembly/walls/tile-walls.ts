// The walls of a tile map, from its bits. Full tiles are merged into boxes: along a row, and across rows that are alike.

import { lowestBit } from "../core/arithmetic";
import { bitsFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { setTransform, toLocalX, toLocalY } from "../geometry/transform";
import { clamp, minInt } from "../math/math";
import { allocFilteredBody, skippedTilesOf } from "../search/filter";
import { coveredCells, fullCells, TileRange } from "../shapes/tile-bits";
import { TileRole, takenClasses, tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { findTileRange } from "./circle-tests";
import { setWallBox, Wall, WallKind } from "./wall";
import { addPieces, isComplete, MOST_WALLS, WallList } from "./wall-list";

/** A circle that covers more words of bits than this gets no complete list. */
const MOST_WORDS: f64 = 2048;

/** Adds the tiles that a list's circle meets. `whole` is the wall of a whole map. */
export function addTiles(list: WallList, whole: Wall): void {
  const map = tileMapOf(storedHull(whole.shape));
  const classes = takenClasses(map, list.filter.mask, skippedTilesOf(list.filter));
  const circle = list.circle;
  const x = toLocalX(whole, circle.x, circle.y);
  const y = toLocalY(whole, circle.x, circle.y);
  const range = alloc<TileRange>();
  findTileRange(range, circle, whole, map);
  const left = range.left;
  const right = range.right;
  const low = range.low;
  const high = range.high;
  release(range);
  if (f64(((right - left) >> 5) + 1) * f64(high - low + 1) > MOST_WORDS) {
    list.count = MOST_WALLS + 1;
    return;
  }
  let shaped = map.vastClasses & classes;
  for (let first = left; first <= right; first += 32) {
    const wanted = -1 >>> (31 - minInt(right - first, 31));
    let runs = 0;
    let runsLow = low;
    for (let row = low; row <= high; row++) {
      let full = 0;
      for (let rest = classes; rest !== 0; rest &= rest - 1) {
        const own = bitsFrom(fullCells(map, lowestBit(rest)), row * map.columns + first) & wanted;
        // What sticks out into a full tile of its own class is hidden in that.
        shaped |= bitsFrom(coveredCells(map, lowestBit(rest)), row * map.columns + first) & wanted & ~own;
        full |= own;
      }
      if (full === runs) continue;
      if (runs !== 0) addRuns(list, whole, runs, first, runsLow, row, x, y);
      runs = full;
      runsLow = row;
    }
    if (runs !== 0) addRuns(list, whole, runs, first, runsLow, high + 1, x, y);
  }
  if (shaped !== 0) {
    const others = allocFilteredBody(whole.body, list.filter);
    others.skippedTiles |= TileRole.Full;
    addPieces(list, others);
    release(others);
  }
}

/**
 * Adds a box for each run of bits, which stand for the columns from `first` on in the rows from `low` up to `end`.
 * (x, y) is the circle's centre in the map's frame.
 */
function addRuns(list: WallList, whole: Wall, runs: i32, first: i32, low: i32, end: i32, x: f64, y: f64): void {
  const map = tileMapOf(storedHull(whole.shape));
  const width = map.tileWidth * whole.scale;
  const minY = f64(low) * map.tileHeight * whole.scale;
  const maxY = f64(end) * map.tileHeight * whole.scale;
  const pastY = y - clamp(y, minY, maxY);
  const reach = list.circle.radius + whole.rim;
  for (let left = runs; left !== 0 && isComplete(list); ) {
    // Adding the lowest bit of a run carries it past the end of that run.
    const carried = (left + (left & -left)) | 0;
    const column = first + lowestBit(left);
    const minX = f64(column) * width;
    const maxX = f64(first + (carried === 0 ? 32 : lowestBit(carried))) * width;
    const pastX = x - clamp(x, minX, maxX);
    const wall = list.spares[list.count];
    setTransform(wall, whole.x, whole.y, whole.cos, whole.sin);
    setWallBox(wall, minX, minY, maxX, maxY);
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
    list.count += i32(pastX * pastX + pastY * pastY <= reach * reach);
    left &= carried;
  }
}
