// An LDtk project once it is read: plain data, in pixels.

import type { Vector } from "../index";
import type { Chunk } from "../maps/cells";
import type { Fields } from "../maps/fields";
import type { Source } from "../maps/level";
import type { Plan } from "../maps/plan";
import type { LdtkCell, LdtkEntity, LdtkLayer, LdtkLevelInfo, LdtkProject, LdtkTile } from "./types";

export type LdtkPlan = Plan<Source<LdtkLayer, LdtkCell | LdtkTile, LdtkEntity>>;

/** Where a thing stands in its file, for errors and for warnings. */
type Described = Pick<Fields, "place" | "title">;

/** Its position is that of its pivot, in its layer. */
export interface Entity extends Omit<LdtkEntity, "center" | "body" | "layer">, Described {
  /** The share of its width and height that lies before its position. */
  readonly pivot: Vector;
}

/** What a tileset says of its tiles, by their ids. */
export interface Tileset {
  readonly name: string;
  readonly tags: ReadonlyMap<unknown, readonly string[]>;
  readonly data: ReadonlyMap<number, string>;
}

/** The parts of a tile's value. As in a gid of Tiled, 0 is an empty cell, so its number is its id + 1. */
export const enum TileBits {
  Number = 0x3fffffff,
  FlipY = 0x40000000,
  FlipX = 0x80000000,
}

export const TILE_STRIDE: number = 3;

export interface LayerTiles {
  readonly gridSize: number;
  readonly columns: number;
  readonly rows: number;
  readonly tileset: Tileset;
  /** The x, y and value of each tile, from the bottom up. */
  readonly placed: Int32Array;
}

export interface ProjectLayer extends Described {
  readonly name: string;
  readonly visible: boolean;
  readonly offset: Vector;
  readonly hasParallax: boolean;
  /** Whether it holds nothing but tiles. */
  readonly isArt: boolean;
  readonly intGrid: { readonly gridSize: number; readonly chunk: Chunk } | undefined;
  /** The values that its definition names. */
  readonly cells: ReadonlyMap<number, LdtkCell>;
  /** Undefined if it has none. `fault` is the message of the error that reading them gave. */
  readonly tiles: LayerTiles | { readonly fault: string } | undefined;
  readonly entities: readonly Entity[];
}

export interface ProjectLevel extends LdtkLevelInfo {
  readonly layers: readonly ProjectLayer[];
}

export interface ProjectWorld {
  readonly name: string;
  /** Its levels have no positions of their own, and are laid end to end. */
  readonly isLinear: boolean;
  readonly levels: readonly ProjectLevel[];
}

export interface ProjectModel extends LdtkProject {
  readonly worlds: readonly ProjectWorld[];
}
