// The bodies of a level, all worked out before the world is touched.

import { checkCoordinate, checkScale } from "../check";
import { CollisionError } from "../errors";
import { type BodyOptions, type Shape, type ShapeData, shapeToData, type TileMap, type Vector } from "../index";
import { Budget, badMap } from "./limits";

/** Where a map goes. A point of the editor lands at (x, y) + scale × the point. */
export interface Placement {
  x?: number | undefined;
  y?: number | undefined;
  /** World units to a pixel. Default 1. */
  scale?: number | undefined;
}

interface Planned {
  readonly options: BodyOptions;
  /** For messages. */
  readonly place: string;
}

export interface PlannedTiles<Source> extends Planned {
  /** Makes the cells only when the body is added, so that those of one map are held at a time. */
  tileMap(): TileMap;
  sourceOf(column: number, row: number, value: number): Source | null;
}

export interface PlannedShape<Source> extends Planned {
  readonly shape: Shape;
  readonly source: Source;
  /** Is told the body's id. */
  readonly owner?: { body: number | null };
}

export type PlannedBody<Source> = PlannedTiles<Source> | PlannedShape<Source>;

function verticesIn(data: ShapeData): number {
  if (data.type === "compound") return data.shapes.reduce((sum, shape) => sum + verticesIn(shape), 0);
  if (data.type === "region") return data.rings.reduce((sum, ring) => sum + ring.length / 2, 0);
  return "points" in data ? data.points.length / 2 : 4;
}

export function countVertices(shape: Shape): number {
  return verticesIn(shapeToData(shape));
}

/** Runs a step whose shapes or places come from the file, so that a limit which they pass is the file's fault. */
export function blamingFile<T>(place: string, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    const isFileFault = cause instanceof CollisionError && ["LIMIT_EXCEEDED", "INVALID_SHAPE"].includes(cause.code);
    // The value may come from a file that the map names.
    throw isFileFault ? badMap(place, cause.message.replace(/, got .*/, "")) : cause;
  }
}

export class Plan<Source> {
  readonly bodies: PlannedBody<Source>[] = [];
  readonly warnings: Set<string>;
  readonly budget: Budget = new Budget();
  readonly scale: number;
  readonly #origin: Vector;

  constructor(call: string, { x = 0, y = 0, scale = 1 }: Placement, warnings: readonly string[]) {
    this.#origin = { x: checkCoordinate(x, `${call}: x`), y: checkCoordinate(y, `${call}: y`) };
    this.scale = checkScale(scale, 0, `${call}: scale`);
    this.warnings = new Set(warnings);
  }

  /** A point of the editor, in the world. */
  at(x: number, y: number): Vector {
    return { x: this.#origin.x + this.scale * x, y: this.#origin.y + this.scale * y };
  }

  warn(place: string, warning: string): void {
    this.warnings.add(`${place}: ${warning}`);
  }
}
