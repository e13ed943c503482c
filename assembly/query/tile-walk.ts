// Walks the occupied cells of a tile map that lie in a volume, strip by strip. Strips are rows, or columns for a cast
// that runs more along x, and come nearest first. Everything here is in the map's frame and units.

import { max, min } from "../core/arithmetic";
import { pushStructs } from "../core/arrays";
import { clamp, maxInt, minInt } from "../core/math";
import { push } from "../core/stack";
import { centerY } from "../geometry/primitives";
import { QueryVolume, VolumeKind } from "../spatial/query-volume";
import { TileKind, TileMapHeader, tileKindAt } from "../world/tile-map";

/** One axis of a map, and of the volume on it. */
@unmanaged
class TileAxis {
  /** The volume's sides, widened by the map's overhang. */
  low: f64;
  high: f64;
  direction: f64;
  tileSize: f64;
  tileCount: i32;
  padding: i32;
}

@unmanaged
export class TileWalk {
  map: TileMapHeader;
  kind: VolumeKind;
  /** The axis along which strips follow each other, and the one along which cells do within a strip. */
  strips: TileAxis;
  cells: TileAxis;
  strip: i32;
  stripsLeft: i32;
  /** The rest of the strip in hand. */
  nextCell: i32;
  lastCell: i32;
  /** For a nearest search: the row that it spreads from. */
  middleRow: i32;
  /** The cell last given. */
  column: i32;
  row: i32;
  stripsAreColumns: bool;
}

export function pushTileWalk(): TileWalk {
  const walk = push<TileWalk>();
  const axes = pushStructs<TileAxis>(2);
  walk.strips = axes[0];
  walk.cells = axes[1];
  return walk;
}

export function beginTileWalk(walk: TileWalk, map: TileMapHeader, volume: QueryVolume, range: f64): void {
  const inColumns = volume.kind === VolumeKind.Cast && Math.abs(volume.dirX) > Math.abs(volume.dirY);
  const strips = walk.strips;
  const x = inColumns ? strips : walk.cells;
  const y = inColumns ? walk.cells : strips;
  setTileAxis(x, volume.minX - map.overhang, volume.maxX + map.overhang, volume.dirX, map.tileWidth, map.columns);
  setTileAxis(y, volume.minY - map.overhang, volume.maxY + map.overhang, volume.dirY, map.tileHeight, map.rows);
  walk.map = map;
  walk.kind = volume.kind;
  walk.stripsAreColumns = inColumns;
  walk.nextCell = 0;
  walk.lastCell = -1;
  if (volume.kind === VolumeKind.Nearest) {
    walk.middleRow = minInt(firstTileFrom(y, centerY(volume)), map.rows - 1);
    walk.stripsLeft = 2 * map.rows;
    return;
  }
  const step = strips.direction * range;
  const first = firstTileFrom(strips, strips.low + min(step, 0));
  const last = lastTileUpTo(strips, strips.high + max(step, 0));
  walk.strip = strips.direction < 0 ? last + 1 : first - 1;
  walk.stripsLeft = last - first + 1;
}

/** Steps to the next occupied cell, and returns its kind. Null at the end. */
export function nextTile(walk: TileWalk, range: f64): TileKind | null {
  do {
    while (walk.nextCell <= walk.lastCell) {
      walk.column = walk.stripsAreColumns ? walk.strip : walk.nextCell;
      walk.row = walk.stripsAreColumns ? walk.nextCell : walk.strip;
      walk.nextCell++;
      const kind = tileKindAt(walk.map, walk.column, walk.row);
      if (kind !== null) return kind;
    }
    walk.stripsLeft--;
    if (walk.stripsLeft < 0) return null;
  } while (walk.kind === VolumeKind.Nearest ? enterNextRowAround(walk, range) : enterNextStrip(walk, range));
  return null;
}

function setTileAxis(out: TileAxis, low: f64, high: f64, direction: f64, tileSize: f64, tileCount: i32): void {
  out.low = low;
  out.high = high;
  out.direction = direction;
  out.tileSize = tileSize;
  out.tileCount = tileCount;
}

/** From -1, before the map, to one past its end. */
function tileAt(axis: TileAxis, coordinate: f64): i32 {
  return i32(Math.floor(clamp(coordinate / axis.tileSize, -1, f64(axis.tileCount))));
}

function firstTileFrom(axis: TileAxis, coordinate: f64): i32 {
  return maxInt(tileAt(axis, coordinate), 0);
}

function lastTileUpTo(axis: TileAxis, coordinate: f64): i32 {
  return minInt(tileAt(axis, coordinate), axis.tileCount - 1);
}

function setCellRange(walk: TileWalk, low: f64, high: f64): void {
  walk.nextCell = firstTileFrom(walk.cells, low);
  walk.lastCell = lastTileUpTo(walk.cells, high);
}

/** Its range of cells may be empty. False if it is out of range. */
function enterNextStrip(walk: TileWalk, range: f64): bool {
  const strips = walk.strips;
  const cells = walk.cells;
  walk.strip += strips.direction < 0 ? -1 : 1;
  let enter: f64 = 0;
  let exit: f64 = 0;
  if (walk.kind === VolumeKind.Cast) {
    const toLow = (f64(walk.strip) * strips.tileSize - strips.high) / strips.direction;
    const toHigh = (f64(walk.strip + 1) * strips.tileSize - strips.low) / strips.direction;
    enter = max(min(toLow, toHigh), 0);
    exit = min(max(toLow, toHigh), range);
    if (enter > range) return false;
  }
  const first = enter * cells.direction;
  const last = exit * cells.direction;
  setCellRange(walk, cells.low + min(first, last), cells.high + max(first, last));
  return true;
}

/** Rows go outward from the middle one, above and below in turn. */
function enterNextRowAround(walk: TileWalk, range: f64): bool {
  const rows = walk.strips;
  const turn = 2 * rows.tileCount - 1 - walk.stripsLeft;
  const away = (turn + 1) >> 1;
  if (f64(away - 1) * rows.tileSize > range + (rows.high - rows.low)) return false;
  walk.strip = walk.middleRow + ((turn & 1) === 0 ? away : -away);
  setCellRange(walk, walk.cells.low - range, walk.cells.high + range);
  if (walk.strip < 0 || walk.strip >= rows.tileCount) walk.lastCell = -1;
  return true;
}
