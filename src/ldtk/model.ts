// An LDtk project once it is read: plain data, in pixels.

import type { Vector } from "../index";
import type { Chunk } from "../maps/cells";
import type { Fields } from "../maps/fields";
import type { LdtkCell, LdtkEntity, LdtkLevelInfo, LdtkProject } from "./types";

/** Where a thing stands in its file, for errors and for warnings. */
type Described = Pick<Fields, "place" | "title">;

/** Its position is that of its pivot, in its layer. */
export interface Entity extends Omit<LdtkEntity, "center" | "body" | "layer">, Described {
  /** The share of its width and height that lies before its position. */
  readonly pivot: Vector;
}

export interface ProjectLayer extends Described {
  readonly name: string;
  readonly visible: boolean;
  readonly offset: Vector;
  readonly gridSize: number;
  readonly hasParallax: boolean;
  /** One for an IntGrid layer, and none for any other. */
  readonly chunks: readonly Chunk[];
  /** The values that its definition names. */
  readonly cells: ReadonlyMap<number, LdtkCell>;
  readonly entities: readonly Entity[];
}

export interface ProjectLevel extends LdtkLevelInfo {
  readonly layers: readonly ProjectLayer[];
  /** The names of the layers that hold only art. */
  readonly skipped: readonly string[];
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
