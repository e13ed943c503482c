// The occupied cells of a tile map that lie near a point. For the few cells round one body, this is quicker than a
// walk.

import { allocI32s, discard, I32Array, StructArray } from "../core/arrays";
import { release } from "../core/stack";
import { Circle } from "../geometry/primitives";
import { toLocalX, toLocalY } from "../geometry/transform";
import { clamp, positivePart } from "../math/math";
import { cellsOf, tileMapOf } from "../shapes/tile-map";
import { Piece } from "../world/piece";

/** No more cells than this are looked at. */
export const MOST_NEARBY_CELLS: i32 = 36;

/**
 * `out` gets the column and the row of each occupied cell that is within `distance` of the world point (x, y), with
 * what may stick out of it. Returns how many numbers that is, or -1 if there are too many cells to look at.
 */
export function listNearbyCells(out: I32Array, whole: Piece, x: f64, y: f64, distance: f64): i32 {
  const map = tileMapOf(whole.hull);
  const width = map.tileWidth * whole.scale;
  const height = map.tileHeight * whole.scale;
  const overhang = map.overhang * whole.scale;
  const localX = toLocalX(whole, x, y);
  const localY = toLocalY(whole, x, y);
  const firstColumn = i32(clamp((localX - distance - overhang) / width, 0, f64(map.columns - 1)));
  const lastColumn = i32(clamp((localX + distance + overhang) / width, 0, f64(map.columns - 1)));
  const firstRow = i32(clamp((localY - distance - overhang) / height, 0, f64(map.rows - 1)));
  const lastRow = i32(clamp((localY + distance + overhang) / height, 0, f64(map.rows - 1)));
  if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > MOST_NEARBY_CELLS) return -1;

  const cells = cellsOf(map);
  let listed = 0;
  for (let row = firstRow; row <= lastRow; row++) {
    const pastY = positivePart(Math.abs(localY - (f64(row) + 0.5) * height) - (0.5 * height + overhang));
    for (let column = firstColumn; column <= lastColumn; column++) {
      const pastX = positivePart(Math.abs(localX - (f64(column) + 0.5) * width) - (0.5 * width + overhang));
      const isNear = i32(pastX * pastX + pastY * pastY <= distance * distance);
      out[listed] = column;
      out[listed + 1] = row;
      listed += 2 * (isNear & i32(cells[row * map.columns + column] !== 0));
    }
  }
  return listed;
}

/** Whether there may be such a cell. */
export function isNearTile(whole: Piece, x: f64, y: f64, distance: f64): bool {
  const cells = allocI32s(2 * MOST_NEARBY_CELLS);
  const isNear = listNearbyCells(cells, whole, x, y, distance) !== 0;
  release(cells);
  return isNear;
}

/** Reads the cells above, at and below the middle of each circle, in a loop so short that its cache misses overlap. */
export function prefetchNearbyCells(whole: Piece, circles: StructArray<Circle>, count: i32): void {
  const map = tileMapOf(whole.hull);
  const cells = cellsOf(map);
  const width = map.tileWidth * whole.scale;
  const height = map.tileHeight * whole.scale;
  const firsts = allocI32s(count);
  for (let i = 0; i < count; i++) {
    const column = i32(clamp(toLocalX(whole, circles[i].x, circles[i].y) / width, 0, f64(map.columns - 1)));
    const row = i32(clamp(toLocalY(whole, circles[i].x, circles[i].y) / height - 1, 0, f64(map.rows - 3)));
    firsts[i] = row * map.columns + column;
  }
  let sum = 0;
  for (let i = 0, columns = map.columns; i < count && map.rows >= 3; i++)
    sum ^= cells[firsts[i]] ^ cells[firsts[i] + columns] ^ cells[firsts[i] + 2 * columns];
  discard(sum);
  release(firsts);
}
