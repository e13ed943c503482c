// The public types of graze2d/ldtk.

import type { Choice, ObjectOptions, TileOptions } from "../maps/choice";
import type { Level, LevelObject } from "../maps/level";
import type { Placement } from "../maps/plan";
import type { Properties } from "../maps/properties";

/** One level of a project, with its top left corner and its size. */
export interface LdtkLevelInfo {
  /** Its identifier. */
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Its `worldDepth`. Levels of different depths may overlap. */
  readonly depth: number;
  /** Its fields. */
  readonly properties: Properties;
}

/** A project that has been read, with its external levels. It can be added any number of times. */
export interface LdtkProject {
  readonly format: "ldtk";
  readonly path: string;
  /** The one world of a project without several is called "World". Levels are in pixels. */
  readonly worlds: readonly { readonly name: string; readonly levels: readonly LdtkLevelInfo[] }[];
}

/** A layer of one level. */
export interface LdtkLayer {
  /** Its identifier. */
  readonly name: string;
  readonly visible: boolean;
  /** In world units. */
  readonly level: LdtkLevelInfo;
  /** The fields of its level, since a layer has none of its own. */
  readonly properties: Properties;
}

/** A value of an IntGrid layer. */
export interface LdtkCell {
  /** It is also the cell's value in its tile map. */
  readonly value: number;
  /** The identifiers of the value and of its group. Either may be empty. */
  readonly name: string;
  readonly class: string;
  /** Empty, since a value has no fields. */
  readonly properties: Properties;
}

/**
 * A tile of a tileset, as it is flipped. It has a cell's members too, so that whatever `source` gives can be read alike.
 * Its `value` is its id + 1, plus 2^31 for `flipX` and 2^30 for `flipY`, and the others are empty.
 */
export interface LdtkTile extends LdtkCell {
  /** Within its tileset. */
  readonly id: number;
  /** The values of its tileset's enum that it is tagged with. */
  readonly tags: readonly string[];
  /** Its custom data, which may be empty. */
  readonly data: string;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** The identifier of its tileset. */
  readonly tileset: string;
}

/** An entity. Its `name` and its `class` are both its identifier, and (x, y) is its pivot. */
export interface LdtkEntity extends LevelObject {
  readonly iid: string;
  readonly tags: readonly string[];
  readonly layer: LdtkLayer;
}

/** Options of `addLdtk`. */
export interface LdtkOptions extends Placement {
  /** The identifier of the one level to add. By default, all the levels of the world. */
  level?: string | undefined;
  /** The identifier of the world. By default the first, or the first that has `level`. */
  worldName?: string | undefined;
  /** Which IntGrid cells collide, and how. It is asked once about each value of each layer. By default all do. */
  cells?: ((cell: LdtkCell, layer: LdtkLayer) => Choice<TileOptions>) | undefined;
  /** Which tiles of tile layers and auto-layers collide, and how. It is asked once about each kind. By default none. */
  tiles?: ((tile: LdtkTile, layer: LdtkLayer) => Choice<TileOptions>) | undefined;
  /** Which entities get a box as their body, and with what options. By default none does. */
  entities?: ((entity: LdtkEntity, layer: LdtkLayer) => Choice<ObjectOptions>) | undefined;
}

/** What `addLdtk` has added. */
export interface LdtkLevel extends Level<LdtkLayer, LdtkCell | LdtkTile, LdtkEntity> {
  /** The levels that were added, in world units. */
  readonly levels: readonly LdtkLevelInfo[];
}
