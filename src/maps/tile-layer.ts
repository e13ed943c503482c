// Plans the tile maps of a layer of tiles or cells.

import type { Shape, TileMap, TileShape, Vector } from "../index";
import type { TileOptions } from "./choice";
import { type Block, type Cluster, clustersOf } from "./clusters";
import type { Source } from "./level";
import type { Plan } from "./plan";

/** A rectangle of a layer's cells, row by row. 0 is empty. */
export interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  readonly values: Uint32Array;
}

/** Lays a layer's cells on the rectangular grid of a tile map, each on a cell of its own. */
export interface Lattice {
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The least corner of the grid's cell (0, 0), in pixels. */
  readonly origin: Vector;
  gridColumn(column: number, row: number): number;
  gridRow(column: number, row: number): number;
  /** The inverse of those two. */
  layerCell(gridColumn: number, gridRow: number): { column: number; row: number };
}

/** A value that is wanted. */
export interface TileKind<Tile> {
  readonly tile: Tile;
  readonly options: TileOptions;
  /** From the least corner of its cell on the grid. Without one, it fills that cell. */
  readonly shape: Shape | undefined;
  readonly vertices: number;
}

export interface TileLayer<Layer, Tile> {
  readonly layer: Layer;
  readonly place: string;
  /** In pixels. */
  readonly offset: Vector;
  readonly lattice: Lattice;
  readonly chunks: readonly Chunk[];
  /** Is asked once about each value in the layer. */
  kindOf(value: number): TileKind<Tile> | undefined;
}

/** A part of a chunk, with its extent on the grid. */
interface ChunkBlock extends Block {
  readonly chunk: Chunk;
  /** The first column and row within the chunk, and those past the last. */
  readonly range: readonly [number, number, number, number];
}

/** The kinds of tile that share a body. */
interface Sheet<Tile> {
  readonly kinds: Map<number, TileKind<Tile>>;
  vertices: number;
}

const BLOCK_SIDE = 64;
/** The shapes of a tile map may have 100,000 vertices in all. */
const SHEET_VERTICES = 100_000;

export function orthogonalLattice(tileWidth: number, tileHeight: number): Lattice {
  return {
    tileWidth,
    tileHeight,
    origin: { x: 0, y: 0 },
    gridColumn: (column) => column,
    gridRow: (_, row) => row,
    layerCell: (column, row) => ({ column, row }),
  };
}

function blockOf(chunk: Chunk, range: ChunkBlock["range"], lattice: Lattice): ChunkBlock {
  const [left, top, right, bottom] = range;
  // A staggered row or column juts out, so the neighbours of each corner count too.
  const edges = (first: number, end: number): number[] => [first, Math.min(first + 1, end - 1), end - 1];
  const min: [number, number] = [Infinity, Infinity];
  const max: [number, number] = [-Infinity, -Infinity];
  for (const column of edges(chunk.column + left, chunk.column + right)) {
    for (const row of edges(chunk.row + top, chunk.row + bottom)) {
      for (const [axis, at] of [lattice.gridColumn(column, row), lattice.gridRow(column, row)].entries()) {
        min[axis] = Math.min(min[axis], at);
        max[axis] = Math.max(max[axis], at + 1);
      }
    }
  }
  return { chunk, range, min, max, cells: (right - left) * (bottom - top) };
}

function blocksOf(chunk: Chunk, lattice: Lattice): ChunkBlock[] {
  const blocks: ChunkBlock[] = [];
  for (let top = 0; top < chunk.rows && chunk.columns > 0; top += BLOCK_SIDE) {
    for (let left = 0; left < chunk.columns; left += BLOCK_SIDE) {
      const [right, bottom] = [Math.min(left + BLOCK_SIDE, chunk.columns), Math.min(top + BLOCK_SIDE, chunk.rows)];
      blocks.push(blockOf(chunk, [left, top, right, bottom], lattice));
    }
  }
  return blocks;
}

/** The distinct values, other than 0. */
function valuesIn(blocks: readonly ChunkBlock[]): Set<number> {
  const distinct = new Set<number>();
  for (const { chunk, range } of blocks) {
    const { columns, values } = chunk;
    const [left, top, right, bottom] = range;
    let last = 0;
    for (let row = top; row < bottom; row++) {
      for (let at = row * columns + left, end = row * columns + right; at < end; at++) {
        if (values[at] === last || values[at] === 0) continue;
        last = values[at];
        distinct.add(last);
      }
    }
  }
  return distinct;
}

/** A tile can have a layer and a role of its own. Its other options are those of its body. */
function sheetsOf<Tile>(kinds: Iterable<[number, TileKind<Tile>]>): Sheet<Tile>[] {
  const sheets: Sheet<Tile>[] = [];
  const open = new Map<string, Sheet<Tile>>();
  for (const [value, kind] of kinds) {
    const key = [kind.options.mask, kind.options.group, kind.options.enabled].join();
    let sheet = open.get(key);
    if (!sheet || sheet.vertices + kind.vertices > SHEET_VERTICES) {
      sheet = { kinds: new Map(), vertices: 0 };
      sheets.push(sheet);
      open.set(key, sheet);
    }
    sheet.kinds.set(value, kind);
    sheet.vertices += kind.vertices;
  }
  return sheets;
}

function cellsOf({ blocks, min, max }: Cluster<ChunkBlock>, lattice: Lattice, wanted: Set<number>): Uint32Array {
  const width = max[0] - min[0];
  const cells = new Uint32Array(width * (max[1] - min[1]));
  for (const { chunk, range } of blocks) {
    const [left, top, right, bottom] = range;
    let last = 0;
    let isWanted = false;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const value = chunk.values[y * chunk.columns + x];
        if (value === 0) continue;
        if (value !== last) isWanted = wanted.has(value);
        last = value;
        if (!isWanted) continue;
        const column = chunk.column + x;
        const row = chunk.row + y;
        cells[(lattice.gridRow(column, row) - min[1]) * width + lattice.gridColumn(column, row) - min[0]] = value;
      }
    }
  }
  return cells;
}

/** What all the kinds agree on belongs to the body. */
function splitOptions<Tile>(kinds: Sheet<Tile>["kinds"]): { shared: TileOptions; shapes: TileMap["shapes"] } {
  const all = [...kinds.values()].map(({ options }) => options);
  const sensor = all.every(({ sensor }) => sensor);
  const hasOneLayer = all.every(({ layer }) => layer === all[0].layer);
  const shapes: Record<number, TileShape> = {};
  for (const [value, { shape, options }] of kinds) {
    const own = { shape, oneWay: options.oneWay, sensor: options.sensor && !sensor };
    const layer = hasOneLayer ? undefined : options.layer;
    if (shape || own.oneWay || own.sensor || layer !== undefined) shapes[value] = { ...own, layer };
  }
  return { shared: { ...all[0], sensor, oneWay: null }, shapes };
}

export function planTileLayer<Layer, Tile, Item>(
  plan: Plan<Source<Layer, Tile, Item>>,
  { layer, place, offset, lattice, chunks, kindOf }: TileLayer<Layer, Tile>,
): void {
  const { tileWidth, tileHeight, origin, layerCell } = lattice;
  const known = new Map<number, TileKind<Tile> | undefined>();

  for (const cluster of clustersOf(chunks.flatMap((chunk) => blocksOf(chunk, lattice)))) {
    const wanted: [number, TileKind<Tile>][] = [];
    for (const value of valuesIn(cluster.blocks)) {
      if (!known.has(value)) known.set(value, kindOf(value));
      const kind = known.get(value);
      if (kind) wanted.push([value, kind]);
    }
    const [left, top] = cluster.min;
    const corner = plan.at(offset.x + origin.x + left * tileWidth, offset.y + origin.y + top * tileHeight);
    const sourceOf = (column: number, row: number, value: number): Source<Layer, Tile, Item> | null => {
      const kind = known.get(value);
      return kind ? { layer, tile: kind.tile, ...layerCell(left + column, top + row) } : null;
    };
    for (const { kinds, vertices } of sheetsOf(wanted)) {
      plan.budget.spend("vertices", vertices, place);
      plan.budget.spend(
        "cells",
        cluster.blocks.reduce((sum, { cells }) => sum + cells, 0),
        place,
      );
      const { shared, shapes } = splitOptions(kinds);
      const tileMap = (): TileMap => {
        const tiles = cellsOf(cluster, lattice, new Set(kinds.keys()));
        return { columns: cluster.max[0] - left, tileWidth, tileHeight, tiles, shapes };
      };
      plan.bodies.push({ place, options: { ...shared, ...corner, scale: plan.scale }, tileMap, sourceOf });
    }
  }
}
