// Rules out, in bulk, the bodies that are near no static one. Each is taken as a circle.

import { min } from "../core/arithmetic";
import { I32Array, pushI32s, StructArray } from "../core/arrays";
import { clamp, FAR, maxInt, minInt, positivePart } from "../core/math";
import { pop } from "../core/stack";
import { SCREEN_SLACK } from "../core/tolerances";
import { isWithinDistance } from "../geometry/oriented-box";
import { Circle } from "../geometry/primitives";
import { toLocalX, toLocalY } from "../geometry/transform";
import { GridPiece, keyOfCell, StaticGrid, staticGrid } from "../world/static-grid";
import { cellsOf, tileMapOf } from "../world/tile-map";
import { world } from "../world/world";

/** Circles are screened in runs of at most this many, which fit on the stack. */
export const SCREENED_AT_ONCE: i32 = 256;
/** A circle that covers more tiles than this is taken to be near one. */
const MOST_TILES: i32 = 36;

/** `out` gets the indices of those of `count` circles that may meet a static body, in order. Their count is returned. */
export function listCirclesNearStatics(out: I32Array, circles: StructArray<Circle>, count: i32): i32 {
  assert(count <= SCREENED_AT_ONCE, "a run is within its size");
  const grid = staticGrid();
  if (world().staticCount === 0) return 0;
  if (grid === null) {
    for (let i = 0; i < count; i++) out[i] = i;
    return count;
  }
  const keys = pushI32s(count);
  const listed = listInOccupiedCells(out, keys, grid, circles, count);
  let kept = 0;
  for (let i = 0; i < listed; i++) {
    const index = out[i];
    out[kept] = index;
    kept += isNearListedPiece(grid, keys[i], circles[index]);
  }
  pop(keys);
  return kept;
}

/** The loop has no branch, and reads only a table of bits. */
function listInOccupiedCells(
  out: I32Array,
  outKeys: I32Array,
  grid: StaticGrid,
  circles: StructArray<Circle>,
  count: i32,
): i32 {
  const cellsPerUnit = grid.cellsPerUnit;
  const rowStep = grid.rowStep;
  const cellMask = grid.cellMask;
  const occupied = grid.occupied;
  const reach: f64 = grid.largeCount > 0 ? -1 : grid.reach;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const circle = circles[i];
    const key = keyOfCell(circle.x * cellsPerUnit, circle.y * cellsPerUnit, rowStep, cellMask);
    out[listed] = i;
    outKeys[listed] = key;
    listed += ((occupied[key >> 5] >> (key & 31)) & 1) | i32(circle.radius > reach);
  }
  return listed;
}

/** 1 or 0. */
function isNearListedPiece(grid: StaticGrid, key: i32, circle: Circle): i32 {
  const entries = grid.entries;
  const x = circle.x;
  const y = circle.y;
  const distance = circle.radius * SCREEN_SLACK;
  let isNear = i32(circle.radius > grid.reach);
  for (let i = 0; i < grid.largeCount; i++) isNear |= isNearPiece(entries[i], x, y, distance);
  for (let i = grid.cellStarts[key], end = grid.cellStarts[key + 1]; i < end; i++)
    isNear |= isNearPiece(entries[i], x, y, distance);
  return isNear;
}

function isNearPiece(listed: GridPiece, x: f64, y: f64, distance: f64): i32 {
  if (!listed.isTileMap) return i32(isWithinDistance(listed, x, y, distance));
  return i32(isWithinDistance(listed, x, y, distance) && isNearTile(listed, x, y, distance + listed.radius));
}

/** Whether a point is within a distance of an occupied cell of a tile map, or of what may stick out of one. */
function isNearTile(listed: GridPiece, x: f64, y: f64, distance: f64): bool {
  const whole = listed.piece;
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
  if (f64(lastColumn - firstColumn + 1) * f64(lastRow - firstRow + 1) > f64(MOST_TILES)) return true;

  // Always taking two cells on each axis is quicker than loops whose ends can't be predicted.
  const cells = cellsOf(map);
  let least = FAR;
  for (let j = firstRow, endRow = maxInt(lastRow, firstRow + 1); j <= endRow; j++) {
    const row = minInt(j, lastRow);
    const pastY = positivePart(Math.abs(localY - (f64(row) + 0.5) * height) - (0.5 * height + overhang));
    for (let i = firstColumn, endColumn = maxInt(lastColumn, firstColumn + 1); i <= endColumn; i++) {
      const column = minInt(i, lastColumn);
      const pastX = positivePart(Math.abs(localX - (f64(column) + 0.5) * width) - (0.5 * width + overhang));
      least = min(least, pastX * pastX + pastY * pastY + FAR * f64(i32(cells[row * map.columns + column] === 0)));
    }
  }
  return least <= distance * distance;
}
