// The record of a tile map. Its cells hold only their values. tile-bits.ts and tile-blocks.ts keep track of where they
// are occupied.
//
//   the hull of its bounds | TileMapHeader | TileKind ... | the kinds' hulls | the BVH of the blocks | TileBlock ... |
//   the bit sets | an i32 for each cell, row by row

import { lowestBit } from "../core/arithmetic";
import { I32Array, StructArray } from "../core/arrays";
import { partAt } from "../core/structs";
import { Hull, hullBytes, ShapeKind } from "../geometry/hull";
import { quotient } from "../math/math";

/** Its offsets, and those of its kinds, count from here. */
@unmanaged
export class TileMapHeader {
  tileWidth: f64;
  tileHeight: f64;
  /** How far the shape of any tile that it has had sticks out of its cell. */
  overhang: f64;
  columns: i32;
  rows: i32;
  /** The first kind is the full cell, for every value that is not listed. The rest are in order of their values. */
  kindCount: i32;
  /** The offsets of the cells, of their bits, and of the BVH of their blocks. */
  cells: i32;
  bits: i32;
  blockTree: i32;
  /** The body's own layer, and the union of the layers that kinds have in its place. */
  layer: i32;
  tileLayers: i32;
  /** How many classes its kinds fall in, and a bit for each class that it has had a tile of. */
  classCount: i32;
  usedClasses: i32;
  /** A bit for each class that has had a shape too large to keep track of. Any cell may be covered by that. */
  vastClasses: i32;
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
  Full = 8,
}

/** The kinds that have the same layer, and are all solid or all sensors, are a class. */
export const enum TileClass {
  /** Any further ones share this, which every search takes. */
  Last = 15,
}

/** What a tile value stands for. */
@unmanaged
export class TileKind {
  /** In the map's frame, or 0. */
  oneWayX: f64;
  oneWayY: f64;
  /** The bounds of its shape, from its cell's least corner. */
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
  value: i32;
  /** The offsets of its first hull, and past its last. A hull's origin is its cell's least corner. */
  firstHull: i32;
  hullsEnd: i32;
  /** As in `Piece`. */
  surface: i32;
  /** Only if it `hasLayer`. */
  layer: i32;
  tileClass: i32;
  /** The kind at index n also has the index of a kind of class n, if there is such a class. */
  kindOfClass: i32;
  hasLayer: bool;
  isSensor: bool;
  /** Whether it is just its whole cell, solid from all sides, and not of the last class. */
  isFull: bool;
  padding: bool;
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

/** Null if the cell has no shape, or is off the map. */
export function tileKindAt(map: TileMapHeader, column: i32, row: i32): TileKind | null {
  if (column < 0 || row < 0 || column >= map.columns || row >= map.rows) return null;
  const value = cellsOf(map)[row * map.columns + column];
  if (value === 0) return null;
  let low = 1;
  let high = map.kindCount;
  while (low < high) {
    const middle = (low + high) >> 1;
    const kind = kindsOf(map)[middle];
    if (kind.value === value) return kind.firstHull !== kind.hullsEnd ? kind : null;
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

/**
 * Whether a search takes a kind of tile, given that it takes the map. The tile needs a layer of `mask`, and one of
 * `solidTo`. `skippedRoles` are `TileRole` bits.
 */
export function takesTile(map: TileMapHeader, kind: TileKind, mask: i32, solidTo: i32, skippedRoles: i32): bool {
  if (kind.isFull && (skippedRoles & TileRole.Full) !== 0) return false;
  if (!map.isMixed) return true;
  const isOneWay = kind.oneWayX !== 0 || kind.oneWayY !== 0;
  return !(isOneWay && (skippedRoles & TileRole.OneWay) !== 0) && isTakenClass(map, kind, mask, solidTo, skippedRoles);
}

/** A bit for each class in use of which such a search may take tiles. */
export function takenClasses(map: TileMapHeader, mask: i32, solidTo: i32, skippedRoles: i32): i32 {
  if (!map.isMixed) return map.usedClasses;
  let classes = 1 << TileClass.Last;
  for (let i = 0; i < map.classCount; i++) {
    const kind = kindsOf(map)[kindsOf(map)[i].kindOfClass];
    classes |= i32(isTakenClass(map, kind, mask, solidTo, skippedRoles)) << i;
  }
  return classes & map.usedClasses;
}

/** The union of the layers of the classes in use, without those that have one of `skippedRoles`. */
export function usedLayers(map: TileMapHeader, skippedRoles: i32): i32 {
  let layers = 0;
  for (let left = takenClasses(map, -1, -1, skippedRoles); left !== 0; left &= left - 1) {
    const kind = kindsOf(map)[kindsOf(map)[lowestBit(left)].kindOfClass];
    if (lowestBit(left) === TileClass.Last) layers |= map.layer | map.tileLayers;
    else if (isTakenClass(map, kind, -1, -1, skippedRoles)) layers |= layerOfTile(map, kind);
  }
  return layers;
}

function isTakenClass(map: TileMapHeader, kind: TileKind, mask: i32, solidTo: i32, skippedRoles: i32): bool {
  const role: i32 = map.isSensor || kind.isSensor ? TileRole.Sensor : TileRole.Solid;
  const layer = layerOfTile(map, kind);
  return (role & skippedRoles) === 0 && (layer & mask) !== 0 && (layer & solidTo) !== 0;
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
