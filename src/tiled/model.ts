// A Tiled map once it is read: plain data, with its tilesets and templates resolved.

import type { Vector } from "../index";
import type { Chunk } from "../maps/cells";
import type { Properties } from "../maps/properties";
import type { TiledLayer, TiledMap, TiledShape } from "./types";

/** An object in the pixels of its layer or its tile, before any projection. */
export interface MapObject {
  readonly place: string;
  readonly id: number;
  readonly name: string;
  readonly class: string;
  readonly shape: TiledShape;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Degrees, clockwise about (x, y). */
  readonly rotation: number;
  readonly visible: boolean;
  /** Of a polygon or a polyline: x, y, ... from its position. */
  readonly points: readonly number[];
  readonly text: string | undefined;
  readonly tile: TileUse | undefined;
  /** With those of its template, but not yet those of its class and its tile, which an instance may replace. */
  readonly properties: Properties;
  /** Those of its class and its tile. */
  readonly defaults: Properties;
}

export interface TileInfo {
  readonly class: string;
  /** Of its image. */
  readonly width: number;
  readonly height: number;
  /** With those of its class and its tileset. */
  readonly properties: Properties;
  /** Without them. */
  readonly ownProperties: Properties;
  /** Its collision shapes, from the top left of its image. */
  readonly shapes: readonly MapObject[];
  /** How many properties, shapes and points each use of it adds to the map. */
  readonly items: number;
}

export interface Tileset {
  readonly name: string;
  /** Those that the file says something of. */
  readonly tiles: ReadonlyMap<number, TileInfo>;
  /** Any other. */
  readonly plainTile: TileInfo;
  /** How many tiles its one image holds, if the file says. 0 for a collection, which has only those in `tiles`. */
  readonly count: number | undefined;
  readonly offset: Vector;
  /** The share of a tile object's width and height that lies before its position. Undefined leaves it to the map. */
  readonly alignment: Vector | undefined;
  /** The size of its grid, if that is isometric. Its collision shapes are then projected. */
  readonly isometricGrid: Vector | undefined;
  /** Whether tiles are drawn at the size of the map's cells. */
  readonly fitsGrid: boolean;
  readonly keepsAspect: boolean;
}

/** The tilesets of a map or a template, by ascending `firstGid`. */
export type Tilesets = readonly { readonly firstGid: number; readonly tileset: Tileset }[];

/** A tile as a gid names it. */
export interface TileUse {
  /** With its flags. */
  readonly gid: number;
  readonly id: number;
  readonly tileset: Tileset;
  readonly info: TileInfo;
}

export interface MapLayer {
  readonly place: string;
  readonly layer: TiledLayer;
  /** With those of its groups. */
  readonly offset: Vector;
  readonly hasParallax: boolean;
  readonly chunks: readonly Chunk[];
  readonly objects: readonly MapObject[];
}

/** What decides where a map's cells lie, besides what `TiledMap` shows. */
export interface GridSettings {
  readonly staggersColumns: boolean;
  readonly staggersEven: boolean;
  readonly hexSide: number;
  /** Of an oblique map: how far each row is shifted along x, and each column along y. */
  readonly skew: Vector;
}

export interface MapModel extends TiledMap, GridSettings {
  readonly tilesets: Tilesets;
  /** The tile and object layers, from the bottom up, out of their groups. */
  readonly layers: readonly MapLayer[];
  readonly warnings: readonly string[];
}
