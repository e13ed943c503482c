// What a renderer needs to know of a shape. This is all that draw/ sees of how shapes are made.

import type { Vector } from "../types";
import { geometryOf } from "./geometry";
import { fullCellPatch, type Patch, patchesOf } from "./pieces";
import type { Shape } from "./shape";

/** Paths of x, y, ... in a shape's own frame. */
export interface Contour {
  /** Counter-clockwise convex cores, which fill the shape once they are inflated by `radius`. */
  readonly cores: readonly (readonly number[])[];
  readonly radius: number;
  /** x1, y1, x2, y2, ...: the true edges, where the cores were cut from an outline. */
  readonly edges?: readonly number[];
}

export interface TileGrid {
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** How far any tile sticks out of its cell. */
  readonly overhang: number;
  /** What a cell with this value holds, about its least corner. */
  contoursOf(value: number): readonly Contour[];
  /** The normal of its only solid side, if it is a one-way tile. */
  oneWayOf(value: number): Vector | undefined;
  isSensor(value: number): boolean;
}

function contourOf({ pieces, radius, edges }: Patch): Contour {
  return { cores: edges ? pieces.map((piece) => piece.filter((_, i) => i % 4 < 2)) : pieces, radius, edges };
}

/** None for a tile map. */
export function contoursOf(shape: Shape): Contour[] {
  return patchesOf(geometryOf(shape, "shape")).map(contourOf);
}

/** Undefined unless this is the shape of a tile map. */
export function tileGridOf(shape: Shape): TileGrid | undefined {
  const map = geometryOf(shape, "shape");
  if (map.kind !== "tiles") return undefined;
  const { columns, rows, tileWidth, tileHeight, overhang } = map;
  const full = [contourOf(fullCellPatch(tileWidth, tileHeight))];
  const listed = new Map(map.kinds.map(({ value, geometry }) => [value, geometry ? contoursOf(geometry) : []]));
  const kinds = new Map(map.kinds.map((kind) => [kind.value, kind]));
  return {
    columns,
    rows,
    tileWidth,
    tileHeight,
    overhang,
    contoursOf: (value) => (value > 0 ? (listed.get(value) ?? full) : []),
    oneWayOf: (value) => kinds.get(value)?.oneWay,
    isSensor: (value) => kinds.get(value)?.sensor ?? false,
  };
}
