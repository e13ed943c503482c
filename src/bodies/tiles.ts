import { type Hull, Region } from "../../assembly/abi";
import {
  checkDirection,
  checkInteger,
  checkList,
  checkObject,
  checkOptions,
  checkSize,
  invalid,
  overLimit,
} from "../check";
import { MAX_TILES } from "../limits";
import { rect } from "../shapes/convex";
import { checkReach, checkShape, type TileKindGeometry, TilesGeometry } from "../shapes/geometry";
import { boundsOf, patchesOf } from "../shapes/pieces";
import { checkVertexCount } from "../shapes/points";
import type { Shape } from "../shapes/shape";
import { cellsAt } from "../store/records";
import type { Vector } from "../types";
import { addBody } from "./edit";
import type { BodyOptions } from "./options";
import type { WorldState } from "./state";

/** What a tile value stands for, in place of a full cell. A shape's origin is its cell's least corner. */
export type TileShape =
  Shape | { readonly shape?: Shape | undefined; readonly oneWay?: Vector | null | undefined } | null;

/** A grid of tiles, with the least corner of cell (0, 0) at the body's position. */
export interface TileMap {
  columns: number;
  tileWidth: number;
  tileHeight: number;
  /** Row by row: integers below 2^32. 0 or less is empty, and any other fills its cell. */
  tiles: ArrayLike<number>;
  /** By value: a shape, a one-way tile (a full cell if it has no shape), or `null` for an empty one. */
  shapes?: { readonly [value: number]: TileShape | undefined } | undefined;
}

function isTileValue(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) < 2 ** 32;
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
    const value = Number(key);
    const what = `addTiles: shapes[${key}]`;
    if (!isTileValue(value) || String(value) !== key)
      throw invalid("addTiles: each key of shapes", "a tile value", key);
    if (entry === undefined || value <= 0) return [];
    if (entry === null) return [{ value, geometry: undefined, oneWay: undefined }];
    const isWrapped = typeof entry === "object" && ("shape" in entry || "oneWay" in entry);
    const { shape = rect(0, 0, width, height), oneWay = null } = isWrapped ? entry : { shape: entry };
    return [
      {
        value,
        geometry: checkShape(shape, what),
        oneWay: oneWay === null ? undefined : checkDirection(oneWay, `${what}.oneWay`),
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
  const geometry = new TilesGeometry(
    columns,
    rows,
    width,
    height,
    kinds,
    Math.max(0, -minX, -minY, maxX - width, maxY - height),
  );
  checkReach(geometry, "addTiles");
  return Object.freeze(geometry);
}

/** @internal A view of a map's cells. It holds only until memory grows. */
export function cellsOf({ heap, bodies }: WorldState, map: TilesGeometry): Uint32Array {
  return cellsAt(heap, bodies.shapes.offsetOf(map), map.columns * map.rows);
}

function recordOf({ heap, bodies }: WorldState, map: TilesGeometry): Hull {
  return heap.at(Region.Shapes, bodies.shapes.offsetOf(map));
}

/** @internal Gives a map that has just been added its tiles, which are already checked. */
export function fillCells(state: WorldState, map: TilesGeometry, tiles: ArrayLike<number>): void {
  const cells = cellsOf(state, map);
  if (tiles instanceof Uint32Array) cells.set(tiles);
  else for (let i = 0; i < cells.length; i++) cells[i] = Math.max(tiles[i], 0);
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
  for (let i = 0; i < length; i++) {
    if (!isTileValue(tiles[i])) throw invalid(`addTiles: tiles[${i}]`, "an integer below 2^32", tiles[i]);
  }
  const options = checkOptions(given, "addTiles: options");
  const id = addBody(state, geometry, { ...options, static: options.static ?? true }, "addTiles");
  fillCells(state, geometry, tiles);
  return id;
}

/** The map of a body. Throws unless it has one, with that cell. */
function checkCell(state: WorldState, id: number, column: number, row: number, call: string): TilesGeometry {
  const map = state.checkBody(id, call);
  if (map.kind !== "tiles") throw invalid(`${call}: id`, "that of a tile map", id);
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
  state.heap.kernel.setTile(recordOf(state, map), column, row, Math.max(value, 0) | 0);
}
