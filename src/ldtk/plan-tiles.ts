// Plans the tile maps of a tile layer or an auto-layer.

import { CollisionError } from "../errors";
import type { Vector } from "../index";
import { type Chunk, orthogonalLattice } from "../maps/cells";
import { tileOptionsOf } from "../maps/choice";
import { propertiesOf } from "../maps/properties";
import { planTileLayer, type TileKind } from "../maps/tile-layer";
import { type LayerTiles, type LdtkPlan, type ProjectLayer, TILE_STRIDE, TileBits, type Tileset } from "./model";
import type { LdtkLayer, LdtkOptions, LdtkTile } from "./types";

/** In cells. It is that of the chunks for tiles that lie off their layer's grid, which are few and scattered. */
const SMALL_CHUNK_SIDE = 8;

/** Tiles may be stacked, and shifted off the grid. Those with the same options and the same shift share a grid. */
interface Grid {
  /** In pixels. */
  readonly shift: Vector;
  readonly chunks: Map<string, Chunk>;
}

interface Kind extends TileKind<LdtkTile> {
  /** Equal for equal options. */
  readonly key: string;
}

function publicTile(value: number, tileset: Tileset): LdtkTile {
  const id = (value & TileBits.Number) - 1;
  return {
    id,
    tags: tileset.tags.get(id) ?? [],
    data: tileset.data.get(id) ?? "",
    flipX: (value & TileBits.FlipX) !== 0,
    flipY: (value & TileBits.FlipY) !== 0,
    tileset: tileset.name,
    value,
    name: "",
    class: "",
    properties: propertiesOf([]),
  };
}

/** The cells of the chunk that holds this one. */
function extentAround(column: number, row: number, { shift }: Grid, tiles: LayerTiles): Omit<Chunk, "values"> {
  const { columns, rows } = tiles;
  const isOnGrid = shift.x === 0 && shift.y === 0 && column >= 0 && column < columns && row >= 0 && row < rows;
  if (isOnGrid) return { column: 0, row: 0, columns, rows };
  const side = SMALL_CHUNK_SIDE;
  return { column: side * Math.floor(column / side), row: side * Math.floor(row / side), columns: side, rows: side };
}

function gridsOf(
  tiles: LayerTiles,
  kindOf: (value: number) => Kind | undefined,
  spendCells: (count: number) => void,
): Iterable<Grid> {
  const { placed, gridSize } = tiles;
  const grids = new Map<string, Grid>();
  // From the bottom up, so that of stacked tiles the top one stays.
  for (let at = 0; at < placed.length; at += TILE_STRIDE) {
    const value = placed[at + 2] >>> 0;
    const kind = kindOf(value);
    if (!kind) continue;
    const [column, row] = [Math.round(placed[at] / gridSize), Math.round(placed[at + 1] / gridSize)];
    const shift = { x: placed[at] - column * gridSize, y: placed[at + 1] - row * gridSize };
    const gridKey = `${kind.key} ${shift.x} ${shift.y}`;
    const grid = grids.get(gridKey) ?? { shift, chunks: new Map<string, Chunk>() };
    grids.set(gridKey, grid);

    const extent = extentAround(column, row, grid, tiles);
    const chunkKey = `${extent.column} ${extent.row} ${extent.columns} ${extent.rows}`;
    let chunk = grid.chunks.get(chunkKey);
    if (!chunk) {
      spendCells(extent.columns * extent.rows);
      chunk = { ...extent, values: new Uint32Array(extent.columns * extent.rows) };
      grid.chunks.set(chunkKey, chunk);
    }
    chunk.values[(row - chunk.row) * chunk.columns + column - chunk.column] = value;
  }
  return grids.values();
}

export function planTiles(
  plan: LdtkPlan,
  { place, tiles }: ProjectLayer,
  layer: LdtkLayer,
  offset: Vector,
  choose: LdtkOptions["tiles"],
): void {
  if (!choose || !tiles) return;
  if ("fault" in tiles) throw new CollisionError("BAD_MAP", tiles.fault);
  const kinds = new Map<number, Kind | undefined>();
  const kindOf = (value: number): Kind | undefined => {
    if (!kinds.has(value)) {
      plan.budget.spend("items", 1, place);
      const tile = publicTile(value, tiles.tileset);
      const options = tileOptionsOf(choose(tile, layer), "addLdtk: tiles");
      kinds.set(value, options && { tile, options, shape: undefined, vertices: 4, key: JSON.stringify(options) });
    }
    return kinds.get(value);
  };
  const lattice = orthogonalLattice(tiles.gridSize, tiles.gridSize);
  for (const { shift, chunks } of gridsOf(tiles, kindOf, (count) => plan.budget.spend("cells", count, place))) {
    const shifted = { x: offset.x + shift.x, y: offset.y + shift.y };
    planTileLayer(plan, { layer, place, offset: shifted, lattice, chunks: [...chunks.values()], kindOf });
  }
}
