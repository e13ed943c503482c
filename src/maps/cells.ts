// The cells of a layer, and the loops that take them from the file's chunks to a tile map's grid.

import type { Vector } from "../index";
import type { Block, Cluster } from "./clusters";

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

/** A part of a chunk, with its extent on the grid. */
interface ChunkBlock extends Block {
  readonly chunk: Chunk;
  /** The first column and row within the chunk, and those past the last. */
  readonly range: readonly [number, number, number, number];
}

const BLOCK_SIDE = 64;
const CACHE_BITS = 11;

/** Remembers recent answers about values other than 0. Asking a Set about every cell would double a map's load time. */
class CachedTest {
  readonly #values = new Int32Array(1 << CACHE_BITS);
  readonly #answers = new Uint8Array(1 << CACHE_BITS);

  constructor(private readonly test: (value: number) => boolean) {}

  /** `bits` is a value as a signed integer, which engines need not box. */
  passes(bits: number): boolean {
    const slot = Math.imul(bits, 0x9e3779b1) >>> (32 - CACHE_BITS);
    if (this.#values[slot] !== bits) {
      this.#values[slot] = bits;
      this.#answers[slot] = Number(this.test(bits >>> 0));
    }
    return this.#answers[slot] === 1;
  }
}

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

export function blocksOf(chunk: Chunk, lattice: Lattice): ChunkBlock[] {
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
export function valuesIn(blocks: readonly ChunkBlock[]): Set<number> {
  const distinct = new Set<number>();
  const noted = new CachedTest((value) => {
    distinct.add(value);
    return true;
  });
  for (const { chunk, range } of blocks) {
    const { columns, values } = chunk;
    const [left, top, right, bottom] = range;
    for (let row = top; row < bottom; row++) {
      for (let at = row * columns + left, end = row * columns + right; at < end; at++) {
        if (values[at] !== 0) noted.passes(values[at] | 0);
      }
    }
  }
  return distinct;
}

/** A cluster's grid, row by row, with only the wanted values. */
export function cellsOf(
  { blocks, min, max }: Cluster<ChunkBlock>,
  { gridColumn, gridRow }: Lattice,
  isWanted: (value: number) => boolean,
): Uint32Array {
  const [leastColumn, leastRow] = min;
  const width = max[0] - leastColumn;
  const cells = new Uint32Array(width * (max[1] - leastRow));
  const wanted = new CachedTest(isWanted);
  for (const { chunk, range } of blocks) {
    const { columns, values } = chunk;
    const [left, top, right, bottom] = range;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const bits = values[y * columns + x] | 0;
        if (bits === 0 || !wanted.passes(bits)) continue;
        const column = chunk.column + x;
        const row = chunk.row + y;
        cells[(gridRow(column, row) - leastRow) * width + gridColumn(column, row) - leastColumn] = bits;
      }
    }
  }
  return cells;
}
