// The public types of graze2d/tiled.

import type { Choice, ObjectOptions, TileOptions } from "../maps/choice";
import type { ParseOptions as CommonParseOptions, MapContent } from "../maps/files";
import type { Level, LevelObject } from "../maps/level";
import type { LoadOptions as CommonLoadOptions, MapLocation } from "../maps/load";
import type { Placement } from "../maps/plan";
import type { Properties } from "../maps/properties";

/** Options of `loadTiled`. */
export interface LoadOptions extends CommonLoadOptions {
  /** The path or URL of the Tiled project file. Its classes give their default properties. */
  project?: MapLocation | undefined;
}

/** Options of `parseTiled`. */
export interface ParseOptions extends CommonParseOptions {
  /** The text of the Tiled project file, or its parsed JSON. Its classes give their default properties. */
  project?: MapContent | undefined;
}

/** A map that has been read, with its tilesets and templates. It can be added any number of times. */
export interface TiledMap {
  readonly format: "tiled";
  readonly path: string;
  readonly orientation: "orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique";
  /** In cells. They do not bound an infinite map. */
  readonly columns: number;
  readonly rows: number;
  /** In pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly properties: Properties;
}

/** A tile layer or an object layer. */
export interface TiledLayer {
  readonly id: number;
  readonly name: string;
  readonly class: string;
  /** The names of the groups that hold it, from the outermost in. */
  readonly groups: readonly string[];
  /** False if it or one of its groups is hidden. */
  readonly visible: boolean;
  /** With those of its groups. */
  readonly properties: Properties;
}

/** A tile of a tileset, as it is flipped. */
export interface TiledTile {
  /** Within its tileset. */
  readonly id: number;
  /** As the file has it, with its flags. It is also the tile's value in its tile map. */
  readonly gid: number;
  /** The name of its tileset. */
  readonly tileset: string;
  readonly class: string;
  /** With those of its tileset. */
  readonly properties: Properties;
  /** Whether it has collision shapes. */
  readonly hasShapes: boolean;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** On a hexagonal map, this is a turn of 60°. */
  readonly flipDiagonal: boolean;
}

/** The kinds of object. */
export type TiledShape = "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point" | "text" | "tile";

/** An object. Its class and properties include those of its template and its tile. */
export interface TiledObject extends LevelObject {
  readonly id: number;
  readonly shape: TiledShape;
  /** Radians, about (x, y). */
  readonly angle: number;
  /** The corners of a polygon or a polyline in the world, as x, y, ... Empty for other objects. */
  readonly points: readonly number[];
  /** Of a text object. */
  readonly text: string | undefined;
  /** Of a tile object. */
  readonly tile: TiledTile | undefined;
  readonly visible: boolean;
  readonly layer: TiledLayer;
}

/** Options of `addTiled`. */
export interface TiledOptions extends Placement {
  /** Which tiles collide, and how. It is asked once about each gid of each layer. */
  tiles?: ((tile: TiledTile, layer: TiledLayer) => Choice<TileOptions>) | undefined;
  /** Which objects get a body, and with what options. */
  objects?: ((object: TiledObject, layer: TiledLayer) => Choice<ObjectOptions>) | undefined;
}

/** What `addTiled` has added. */
export type TiledLevel = Level<TiledLayer, TiledTile, TiledObject>;
