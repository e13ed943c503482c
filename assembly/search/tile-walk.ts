// Walks the occupied cells of a tile map that lie in a volume, strip by strip. Strips are rows, or columns for a cast
// that runs more along x, and come nearest first. A wide search, unless it is a cast, takes one block of cells
// after another from the map's BVH, and walks the strips of each. Everything here is in the map's frame and units.

import { max, min } from "../core/arithmetic";
import { allocStructs } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { setAabb } from "../geometry/primitives";
import { clamp, maxInt, minInt } from "../math/math";
import { countEnclosed } from "../shapes/tile-bits";
import { blockTreeOf, tileBlockAt } from "../shapes/tile-blocks";
import { TileKind, TileMapHeader, tileKindAt } from "../shapes/tile-map";
import { allocBvhWalk, BvhWalk, beginBvhWalk, nextItem, restrictBvhWalk } from "../spatial/bvh/walk";
import { allocVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";

/** A search that covers more cells than this goes by blocks. */
const WIDE_OVERLAP: f64 = 1024;
/** Lower, since blocks also bring the near cells first. */
const WIDE_NEAREST: f64 = 64;

/** One axis of a map, and of the volume on it. */
@unmanaged
class TileAxis {
  /** The volume's sides, widened by the map's overhang. */
  low: f64;
  high: f64;
  direction: f64;
  tileSize: f64;
  /** The tiles that are walked: all, or those of one block. */
  first: i32;
  last: i32;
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
  rowsEntered: i32;
  /** The cell last given. */
  column: i32;
  row: i32;
  blocks: BvhWalk;
  goesByBlocks: bool;
  stripsAreColumns: bool;
  /** Whether it passes over full tiles that have their like on all four sides. Such a walk is no cast. */
  skipsEnclosed: bool;
}

export function allocTileWalk(): TileWalk {
  const walk = alloc<TileWalk>();
  const axes = allocStructs<TileAxis>(2);
  walk.strips = axes[0];
  walk.cells = axes[1];
  walk.blocks = allocBvhWalk();
  walk.skipsEnclosed = false;
  return walk;
}

/** It may pass over the tiles that are of none of `classes`. */
export function beginTileWalk(walk: TileWalk, map: TileMapHeader, classes: i32, volume: QueryVolume, range: f64): void {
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
  walk.stripsLeft = 0;
  walk.goesByBlocks = volume.kind !== VolumeKind.Cast && isWide(walk, range);
  if (walk.goesByBlocks) beginBlocks(walk, classes);
  else if (classes !== 0) beginStrips(walk, range);
}

/** Steps to the next occupied cell, and returns its kind. Null at the end. */
export function nextTile(walk: TileWalk, range: f64): TileKind | null {
  do {
    while (walk.nextCell <= walk.lastCell) {
      walk.column = walk.stripsAreColumns ? walk.strip : walk.nextCell;
      walk.row = walk.stripsAreColumns ? walk.nextCell : walk.strip;
      walk.nextCell++;
      const kind = tileKindAt(walk.map, walk.column, walk.row);
      if (kind === null) continue;
      const enclosed = walk.skipsEnclosed ? countEnclosed(walk.map, kind, walk.column, walk.row) : 0;
      if (enclosed === 0) return kind;
      walk.nextCell += enclosed - 1;
    }
  } while (enterStrip(walk, range) || (walk.goesByBlocks && enterNextBlock(walk, range)));
  return null;
}

function isWide(walk: TileWalk, range: f64): bool {
  const isNearest = walk.kind === VolumeKind.Nearest;
  const growth: f64 = isNearest ? 2 * range : 0;
  const area = (walk.cells.high - walk.cells.low + growth) * (walk.strips.high - walk.strips.low + growth);
  return area > (isNearest ? WIDE_NEAREST : WIDE_OVERLAP) * walk.cells.tileSize * walk.strips.tileSize;
}

function beginBlocks(walk: TileWalk, classes: i32): void {
  const volume = allocVolume(walk.kind);
  setAabb(volume, walk.cells.low, walk.strips.low, walk.cells.high, walk.strips.high);
  beginBvhWalk(walk.blocks, blockTreeOf(walk.map), volume, 1);
  restrictBvhWalk(walk.blocks, classes, false);
  release(volume);
}

function enterNextBlock(walk: TileWalk, range: f64): bool {
  const index = nextItem(walk.blocks, range);
  if (index < 0) return false;
  const block = tileBlockAt(walk.map, index);
  walk.cells.first = block.firstColumn;
  walk.cells.last = block.lastColumn;
  walk.strips.first = block.firstRow;
  walk.strips.last = block.lastRow;
  beginStrips(walk, range);
  return true;
}

function beginStrips(walk: TileWalk, range: f64): void {
  const strips = walk.strips;
  if (walk.kind === VolumeKind.Nearest) {
    walk.middleRow = minInt(firstTileFrom(strips, 0.5 * (strips.low + strips.high)), strips.last);
    walk.rowsEntered = 0;
    walk.stripsLeft = 2 * maxInt(walk.middleRow - strips.first, strips.last - walk.middleRow) + 1;
    return;
  }
  const step = strips.direction * range;
  const first = firstTileFrom(strips, strips.low + min(step, 0));
  const last = lastTileUpTo(strips, strips.high + max(step, 0));
  walk.strip = strips.direction < 0 ? last + 1 : first - 1;
  walk.stripsLeft = last - first + 1;
}

/** Steps to the next strip, whose range of cells may be empty. False if none within range is left. */
function enterStrip(walk: TileWalk, range: f64): bool {
  walk.stripsLeft--;
  if (walk.stripsLeft < 0) return false;
  return walk.kind === VolumeKind.Nearest ? enterNextRowAround(walk, range) : enterNextStrip(walk, range);
}

function setTileAxis(out: TileAxis, low: f64, high: f64, direction: f64, tileSize: f64, tileCount: i32): void {
  out.low = low;
  out.high = high;
  out.direction = direction;
  out.tileSize = tileSize;
  out.first = 0;
  out.last = tileCount - 1;
}

/** The tile that has a coordinate: from -1, before the map, to one past the last. */
function tileAt(axis: TileAxis, coordinate: f64): i32 {
  return i32(Math.floor(clamp(coordinate / axis.tileSize, -1, f64(axis.last + 1))));
}

function firstTileFrom(axis: TileAxis, coordinate: f64): i32 {
  return maxInt(tileAt(axis, coordinate), axis.first);
}

function lastTileUpTo(axis: TileAxis, coordinate: f64): i32 {
  return minInt(tileAt(axis, coordinate), axis.last);
}

function setCellRange(walk: TileWalk, low: f64, high: f64): void {
  walk.nextCell = firstTileFrom(walk.cells, low);
  walk.lastCell = lastTileUpTo(walk.cells, high);
}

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
  const turn = walk.rowsEntered;
  const away = (turn + 1) >> 1;
  if (f64(away - 1) * rows.tileSize > range + (rows.high - rows.low)) return false;
  walk.rowsEntered = turn + 1;
  walk.strip = walk.middleRow + ((turn & 1) === 0 ? away : -away);
  const gap = max(max(f64(walk.strip) * rows.tileSize - rows.high, rows.low - f64(walk.strip + 1) * rows.tileSize), 0);
  if (walk.strip < rows.first || walk.strip > rows.last || gap > range) return true;
  const halfChord = Math.sqrt((range - gap) * (range + gap));
  setCellRange(walk, walk.cells.low - halfChord, walk.cells.high + halfChord);
  return true;
}
