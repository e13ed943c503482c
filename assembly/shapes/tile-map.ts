// The record of a tile map. Its cells hold only their values, and tile-blocks.ts keeps track of where they are empty.
//
//   the hull of its bounds | TileMapHeader | TileKind ... | the kinds' hulls | the BVH of the blocks | TileBlock ... |
//   an i32 for each cell, row by row

import { I32Array, StructArray } from "../core/arrays";
import { partAt } from "../core/structs";
import { Hull, hullBytes, ShapeKind } from "../geometry/hull";
import { quotient } from "../math/math";

/** Its offsets, and those of its kinds, count from here. */
@unmanaged
export class TileMapHeader {
  tileWidth: f64;
  tileHeight: f64;
  /** How far any tile's shape sticks out of its cell. */
  overhang: f64;
  columns: i32;
  rows: i32;
  /** The first kind is the full cell, for every value that is not listed. The rest are in order of their values. */
  kindCount: i32;
  /** The offsets of the cells, and of the BVH of their blocks. */
  cells: i32;
  blockTree: i32;
  /** The body's own layer, and the union of the layers that kinds have in its place. */
  layer: i32;
  tileLayers: i32;
  /** Whether the body is a sensor, and so all its tiles. */
  isSensor: bool;
  hasSensorTiles: bool;
  hasLayeredTiles: bool;
  /** Whether a search may want only some of its tiles: any kind is a sensor, is one-way or has a layer. */
  isMixed: bool;
}

/** What a search can pass over tiles by, besides their layers. */
export const enum TileRole {
  Solid = 1,
  Sensor = 2,
  OneWay = 4,
}

/** What a tile value stands for. */
@unmanaged
export class TileKind {
  /** In the map's frame, or 0. */
  oneWayX: f64;
  oneWayY: f64;
  value: i32;
  /** The offsets of its first hull, and past its last. A hull's origin is its cell's least corner. */
  firstHull: i32;
  hullsEnd: i32;
  /** As in `Piece`. */
  surface: i32;
  /** Only if it `hasLayer`. */
  layer: i32;
  hasLayer: bool;
  isSensor: bool;
  padding: u16;
}

export function tileMapOf(record: Hull): TileMapHeader {
  assert(record.kind === ShapeKind.TileMap, "a record is a tile map");
  return partAt<Hull, TileMapHeader>(record, hullBytes(4));
}

export function tileHullAt(map: TileMapHeader, offset: i32): Hull {
  return partAt<TileMapHeader, Hull>(map, offset);
}

function kindsOf(map: TileMapHeader): StructArray<TileKind> {
  return partAt<TileMapHeader, StructArray<TileKind>>(map, offsetof<TileMapHeader>());
}

export function fullCellOf(map: TileMapHeader): TileKind {
  return kindsOf(map)[0];
}

export function cellsOf(map: TileMapHeader): I32Array {
  return partAt<TileMapHeader, I32Array>(map, map.cells);
}

/** Null if the cell is empty, or off the map. */
export function tileKindAt(map: TileMapHeader, column: i32, row: i32): TileKind | null {
  if (column < 0 || row < 0 || column >= map.columns || row >= map.rows) return null;
  const value = cellsOf(map)[row * map.columns + column];
  if (value === 0) return null;
  let low = 1;
  let high = map.kindCount;
  while (low < high) {
    const middle = (low + high) >> 1;
    const kind = kindsOf(map)[middle];
    if (kind.value === value) return kind;
    if (kind.value < value) low = middle + 1;
    else high = middle;
  }
  return fullCellOf(map);
}

export function tileKindOfPart(map: TileMapHeader, part: i32): TileKind | null {
  const row = quotient(part, map.columns);
  return tileKindAt(map, part - row * map.columns, row);
}

export function layerOfTile(map: TileMapHeader, kind: TileKind): i32 {
  return kind.hasLayer ? kind.layer : map.layer;
}

/** Whether a search takes a kind of tile, given that it takes the map. `skippedRoles` are `TileRole` bits. */
export function takesTile(map: TileMapHeader, kind: TileKind, mask: i32, skippedRoles: i32): bool {
  if (!map.isMixed) return true;
  let roles: i32 = map.isSensor || kind.isSensor ? TileRole.Sensor : TileRole.Solid;
  if (kind.oneWayX !== 0 || kind.oneWayY !== 0) roles |= TileRole.OneWay;
  return (roles & skippedRoles) === 0 && (layerOfTile(map, kind) & mask) !== 0;
}

/** `Hull.seams` for a full cell: its sides that are against another. Its edges run bottom, right, top, left. */
export function seamsOfFullCell(map: TileMapHeader, column: i32, row: i32): i32 {
  const full = fullCellOf(map);
  return (
    i32(tileKindAt(map, column, row - 1) === full) |
    (i32(tileKindAt(map, column + 1, row) === full) << 1) |
    (i32(tileKindAt(map, column, row + 1) === full) << 2) |
    (i32(tileKindAt(map, column - 1, row) === full) << 3)
  );
}
