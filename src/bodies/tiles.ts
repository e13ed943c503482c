import { type Hull, Region } from "../../assembly/abi";
import {
  checkBits,
  checkBoolean,
  checkCoordinate,
  checkDirection,
  checkInteger,
  checkList,
  checkObject,
  checkOptions,
  checkSize,
  invalid,
  overLimit,
} from "../check";
import { checkVertexCount } from "../geometry/points";
import { rotationOf } from "../geometry/rotation";
import { MAX_TILES } from "../limits";
import { fieldsOf, misnamed, refuseFields, unsupported } from "../misnamed";
import { rect } from "../shapes/convex";
import { checkReach, checkShape, type TileKindGeometry, TilesGeometry } from "../shapes/geometry";
import { boundsOf, patchesOf } from "../shapes/pieces";
import type { Shape } from "../shapes/shape";
import { cellsAt } from "../store/records";
import type { Vector } from "../types";
import { addBody } from "./edit";
import type { BodyOptions } from "./options";
import type { WorldState } from "./state";

/** What a tile value stands for, in place of a full cell. A shape's origin is its cell's least corner. */
export type TileShape = Shape | TileOptions | null;

/** What a tile is besides its shape. */
interface TileOptions {
  /** By default, the full cell. */
  readonly shape?: Shape | undefined;
  /** The normal of its only solid side. */
  readonly oneWay?: Vector | null | undefined;
  /** True makes it a sensor. In a map that is a sensor, every tile is one. */
  readonly sensor?: boolean | undefined;
  /** In place of the map's. */
  readonly layer?: number | undefined;
}

const TILE_OPTIONS = ["shape", "oneWay", "sensor", "layer"] as const;

/** One cell of a tile map. */
export interface Tile {
  column: number;
  row: number;
  /** `row * columns + column`, as results name it. */
  part: number;
  /** 0 if the cell is empty. */
  value: number;
}

/** A grid of tiles, with the least corner of cell (0, 0) at the body's position. */
export interface TileMap {
  columns: number;
  tileWidth: number;
  tileHeight: number;
  /** Row by row: integers below 2^32. 0 and small negative ones are empty, and any other fills its cell. */
  tiles: ArrayLike<number>;
  /** By value: a shape, `{ shape, oneWay, sensor, layer }`, or `null` for an empty one. */
  shapes?: { readonly [value: number]: TileShape | undefined } | undefined;
}

function isTileValue(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) < 2 ** 32;
}

/** An int32 below this is no marker of an empty cell, such as -1, but a value whose top bit is set. */
const LEAST_EMPTY = -(2 ** 27);

/** What a cell holds for a tile value. */
function cellOf(value: number): number {
  return value < LEAST_EMPTY && value > -(2 ** 31) ? value >>> 0 : Math.max(value, 0);
}

function checkTileSize(value: number, what: string): number {
  if (checkSize(value, what) > 0) return value;
  throw invalid(what, "more than zero", value);
}

function readKinds(shapes: NonNullable<TileMap["shapes"]>, width: number, height: number): TileKindGeometry[] {
  if (!Array.isArray(shapes) && (typeof shapes !== "object" || shapes === null || Symbol.iterator in shapes)) {
    throw invalid("addTiles: shapes", "an array or an object, indexed by tile value", shapes);
  }
  return Object.entries(shapes).flatMap(([key, entry]): TileKindGeometry[] => {
    const given = Number(key);
    const value = cellOf(given);
    const what = `addTiles: shapes[${key}]`;
    if (!isTileValue(given) || String(given) !== key)
      throw invalid("addTiles: each key of shapes", "a tile value", key);
    if (entry === undefined || value <= 0) return [];
    if (entry === null) return [{ value, geometry: undefined, oneWay: undefined, sensor: false, layer: undefined }];
    const isWrapped = typeof entry === "object" && TILE_OPTIONS.some((name) => name in entry);
    const options = (isWrapped ? entry : { shape: entry }) as TileOptions;
    for (const name of ["isSensor", "isTrigger"])
      if (fieldsOf(options)[name] && options.sensor === undefined) throw misnamed(what, name, "sensor");
    refuseFields(options, ["mask", "solidTo", "group"], what, "only the whole map has that");
    const { shape = rect(0, 0, width, height), oneWay = null, sensor = false, layer } = options;
    return [
      {
        value,
        geometry: checkShape(shape, what),
        oneWay: oneWay === null ? undefined : checkDirection(oneWay, `${what}.oneWay`),
        sensor: checkBoolean(sensor, `${what}.sensor`),
        layer: layer === undefined ? undefined : checkBits(layer, `${what}.layer`),
      },
    ];
  });
}

/** @internal */
export function tilesGeometry(
  columns: number,
  rows: number,
  width: number,
  height: number,
  kinds: TileKindGeometry[],
): TilesGeometry {
  const shapes = kinds.flatMap(({ geometry }) => geometry ?? []);
  checkVertexCount(
    shapes.reduce((count, shape) => count + shape.vertices, 0),
    "addTiles: shapes",
  );
  const [minX, minY, maxX, maxY] = boundsOf(shapes.flatMap(patchesOf));
  const geometry = new TilesGeometry(columns, rows, width, height, kinds, [
    Math.max(0, -minX),
    Math.max(0, -minY),
    Math.max(0, maxX - width),
    Math.max(0, maxY - height),
  ]);
  checkReach(geometry, "addTiles");
  return Object.freeze(geometry);
}

/** @internal A view of a map's cells. It holds only until memory grows. */
export function cellsOf({ heap, bodies }: WorldState, map: TilesGeometry): Uint32Array {
  return cellsAt(heap, bodies.shapes.offsetOf(map), map.columns * map.rows);
}

/** @internal */
export function recordOf({ heap, bodies }: WorldState, map: TilesGeometry): Hull {
  return heap.at(Region.Shapes, bodies.shapes.offsetOf(map));
}

function checkTileValues(tiles: ArrayLike<number>): void {
  for (let i = 0; i < tiles.length; i++) {
    if (!isTileValue(tiles[i])) throw invalid(`addTiles: tiles[${i}]`, "an integer below 2^32", tiles[i]);
  }
}

/** Gives a map that has just been added its tiles, which are already checked. */
function fillCells(state: WorldState, map: TilesGeometry, tiles: ArrayLike<number>): void {
  const cells = cellsOf(state, map);
  if (tiles instanceof Uint32Array) cells.set(tiles);
  else for (let i = 0; i < cells.length; i++) cells[i] = cellOf(tiles[i]);
  state.heap.kernel.fitTileBlocks(recordOf(state, map));
}

/** @internal */
export function addTiles(state: WorldState, map: TileMap, given: BodyOptions | undefined): number {
  const { columns, tileWidth, tileHeight, tiles, shapes = {} } = checkObject(map, "addTiles: map");
  const { length } = checkList(tiles, "addTiles: tiles");
  if (length > MAX_TILES) throw overLimit("addTiles: tiles.length", "2^26 tiles", length);
  if (length === 0 || length % checkInteger(columns, 1, "addTiles: columns") !== 0) {
    throw invalid("addTiles: tiles.length", `a positive multiple of columns (${columns})`, length);
  }
  const width = checkTileSize(tileWidth, "addTiles: tileWidth");
  const height = checkTileSize(tileHeight, "addTiles: tileHeight");
  const geometry = tilesGeometry(columns, length / columns, width, height, readKinds(shapes, width, height));
  if (!(tiles instanceof Uint32Array)) checkTileValues(tiles);
  const options = checkOptions(given, "addTiles: options");
  refuseFields(options, ["shapes"], "addTiles: options", "it belongs to the map, which is the first argument");
  for (const name of ["x", "y", "layer", "mask", "sensor", "oneWay"] as const) {
    if (fieldsOf(map)[name] && options[name] === undefined)
      throw unsupported("addTiles: map", name, "it belongs to the options, which are the second argument");
  }
  const id = addBody(state, geometry, { ...options, static: options.static ?? true }, "addTiles");
  fillCells(state, geometry, tiles);
  return id;
}

function checkMap(state: WorldState, id: number, call: string): TilesGeometry {
  const map = state.checkBody(id, call);
  if (map.kind === "tiles") return map;
  throw invalid(`${call}: id`, "that of a tile map", id);
}

/** The map of a body. Throws unless it has one, with that cell. */
function checkCell(state: WorldState, id: number, column: number, row: number, call: string): TilesGeometry {
  const map = checkMap(state, id, call);
  if (!Number.isInteger(column) || column < 0 || column >= map.columns)
    throw invalid(`${call}: column`, `an integer from 0 to ${map.columns - 1}`, column, id);
  if (!Number.isInteger(row) || row < 0 || row >= map.rows)
    throw invalid(`${call}: row`, `an integer from 0 to ${map.rows - 1}`, row, id);
  return map;
}

/** @internal */
export function getTile(state: WorldState, id: number, column: number, row: number): number {
  const map = checkCell(state, id, column, row, "getTile");
  return cellsOf(state, map)[row * map.columns + column];
}

/** @internal */
export function setTile(state: WorldState, id: number, column: number, row: number, value: number): void {
  const map = checkCell(state, id, column, row, "setTile");
  if (!isTileValue(value)) throw invalid("setTile: value", "an integer below 2^32", value, id);
  state.heap.kernel.setTile(recordOf(state, map), column, row, cellOf(value) | 0);
  state.heap.kernel.markPageChanged(id);
  state.tileEdits.note(map, row * map.columns + column);
}

function tileOfPart(state: WorldState, map: TilesGeometry, part: number): Tile {
  return { column: part % map.columns, row: Math.floor(part / map.columns), part, value: cellsOf(state, map)[part] };
}

/** @internal */
export function tileOf(state: WorldState, id: number, part: number): Tile {
  const map = checkMap(state, id, "tileOf");
  const count = map.columns * map.rows;
  if (!Number.isInteger(part) || part < 0 || part >= count)
    throw invalid("tileOf: part", `an integer from 0 to ${count - 1}`, part, id);
  return tileOfPart(state, map, part + 0);
}

/** A quotient can round across the side of a cell, so the side is worked out as a tile's position is. */
function cellAlong(offset: number, size: number, scale: number): number {
  const nearestSide = Math.round(offset / (size * scale));
  return offset >= nearestSide * size * scale ? nearestSide : nearestSide - 1;
}

/** @internal */
export function tileAt(state: WorldState, id: number, x: number, y: number): Tile | null {
  const map = checkMap(state, id, "tileAt");
  const pose = state.bodies.readPose(id, { x: 0.5, y: 0.5, angle: 0.5, scale: 0.5 });
  const dx = checkCoordinate(x, "tileAt: x", id) - pose.x;
  const dy = checkCoordinate(y, "tileAt: y", id) - pose.y;
  const { x: cos, y: sin } = rotationOf(pose.angle);
  const column = cellAlong(cos * dx + sin * dy, map.tileWidth, pose.scale);
  const row = cellAlong(cos * dy - sin * dx, map.tileHeight, pose.scale);
  const isOnMap = column >= 0 && column < map.columns && row >= 0 && row < map.rows;
  return isOnMap ? tileOfPart(state, map, row * map.columns + column + 0) : null;
}
