// Where the cells and objects of each orientation lie, in the editor's pixels.

import type { Vector } from "../index";
import { type Lattice, orthogonalLattice } from "../maps/cells";
import { type Affine, IDENTITY, mapPoints } from "./affine";
import { boxCorners } from "./figures";
import type { MapModel } from "./model";

export interface Grid {
  /** From the coordinates of objects to the screen. */
  readonly projection: Affine;
  /** An oblique map has none, since its rows are shifted by any amount. */
  readonly lattice: Lattice | undefined;
  /** The outline of a cell, and the bottom left of a tile's image, from the corner of its cell on the lattice. */
  readonly cell: readonly number[];
  readonly imageCorner: Vector;
}

/** Objects measure both axes in tile heights. The top corner of cell (0, 0) is at x = rows × width / 2. */
export function isometricProjection(tileWidth: number, tileHeight: number, rows: number): Affine {
  const across = tileWidth / (2 * tileHeight);
  return [across, 0.5, -across, 0.5, (rows * tileWidth) / 2, 0];
}

/**
 * Diamonds and hexagons overlap their neighbours' boxes, so they lie on a finer lattice, and stick out of its cells.
 * `boxed` has its origin at the corner of a box. Each cell is moved to the middle of its box, to stick out the least.
 */
function centredGrid(projection: Affine, boxed: Lattice, box: Vector, outline: number[]): Grid {
  const inset = { x: (box.x - boxed.tileWidth) / 2, y: (box.y - boxed.tileHeight) / 2 };
  return {
    projection,
    lattice: { ...boxed, origin: { x: boxed.origin.x + inset.x, y: boxed.origin.y + inset.y } },
    cell: outline.map((value, i) => value - (i % 2 === 0 ? inset.x : inset.y)),
    imageCorner: { x: -inset.x, y: box.y - inset.y },
  };
}

function isometricGrid({ tileWidth: width, tileHeight: height, rows }: MapModel): Grid {
  const lattice: Lattice = {
    tileWidth: width / 2,
    tileHeight: height / 2,
    origin: { x: ((rows - 1) * width) / 2, y: 0 },
    gridColumn: (column, row) => column - row,
    gridRow: (column, row) => column + row,
    layerCell: (across, down) => ({ column: (down + across) / 2, row: (down - across) / 2 }),
  };
  const diamond = [width / 2, 0, width, height / 2, width / 2, height, 0, height / 2];
  return centredGrid(isometricProjection(width, height, rows), lattice, { x: width, y: height }, diamond);
}

/** A staggered map is a hexagonal one whose straight sides have no length. Tiled keeps both to whole pixels. */
function staggeredGrid({ tileWidth, tileHeight, staggersColumns, staggersEven, hexSide }: MapModel): Grid {
  const [sideX, sideY] = staggersColumns ? [hexSide, 0] : [0, hexSide];
  const [slantX, slantY] = [Math.floor((tileWidth - sideX) / 2), Math.floor((tileHeight - sideY) / 2)];
  const [stepX, stepY] = [slantX + sideX, slantY + sideY];
  const [width, height] = [stepX + slantX, stepY + slantY];
  const shift = (index: number): number => (index & 1) ^ Number(staggersEven);
  const lattice: Lattice = {
    tileWidth: stepX,
    tileHeight: stepY,
    origin: { x: 0, y: 0 },
    gridColumn: staggersColumns ? (column) => column : (column, row) => 2 * column + shift(row),
    gridRow: staggersColumns ? (column, row) => 2 * row + shift(column) : (_, row) => row,
    layerCell: (column, row) =>
      staggersColumns ? { column, row: Math.floor(row / 2) } : { column: Math.floor(column / 2), row },
  };
  const octagon = [
    0,
    slantY,
    slantX,
    0,
    stepX,
    0,
    width,
    slantY,
    width,
    stepY,
    stepX,
    height,
    slantX,
    height,
    0,
    stepY,
  ];
  return centredGrid(IDENTITY, lattice, { x: width, y: height }, octagon);
}

function obliqueGrid({ tileWidth, tileHeight, skew }: MapModel): Grid {
  const projection: Affine = [1, skew.y / tileWidth, skew.x / tileHeight, 1, 0, 0];
  const cell = mapPoints(projection, boxCorners(tileWidth, tileHeight));
  return { projection, lattice: undefined, cell, imageCorner: { x: skew.x, y: tileHeight } };
}

export function gridOf(map: MapModel): Grid {
  const { orientation, tileWidth, tileHeight } = map;
  if (orientation === "isometric") return isometricGrid(map);
  if (orientation === "oblique") return obliqueGrid(map);
  if (orientation !== "orthogonal") return staggeredGrid(map);
  return {
    projection: IDENTITY,
    lattice: orthogonalLattice(tileWidth, tileHeight),
    cell: boxCorners(tileWidth, tileHeight),
    imageCorner: { x: 0, y: tileHeight },
  };
}
