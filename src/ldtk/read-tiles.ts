// Reads the tiles of tile layers and auto-layers.

import type { Fields } from "../maps/fields";
import { type Budget, messageOf } from "../maps/limits";
import type { Definitions } from "./definitions";
import { type LayerTiles, type ProjectLayer, TILE_STRIDE, TileBits } from "./model";

interface RawTile {
  readonly px?: readonly unknown[];
  readonly t?: unknown;
  readonly f?: unknown;
}

function isWhole(value: unknown, least: number, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

/** Says what is wrong with a tile. Tiles are most of a project, so the others get no `Fields`. */
function badTile(tile: Fields, definitions: Definitions): Error {
  if (!tile.has("t") && (tile.has("d") || tile.has("tileId"))) return definitions.tooOld(tile.place, "0.6");
  if (!isWhole(tile.raw.t, 0, TileBits.Number - 1)) return tile.invalid("t", "a tile's id, below 2^30 - 1");
  if (!isWhole(tile.raw.f ?? 0, 0, 3)) return tile.invalid("f", "0, 1, 2 or 3");
  return tile.invalid("px", "two integers within ±1e9");
}

function readLayerTiles(layer: Fields, definitions: Definitions, budget: Budget): LayerTiles | undefined {
  if (layer.list("autoTiles", []).length > 0) throw definitions.tooOld(layer.place, "0.6");
  const list = layer.list("gridTiles", []).concat(layer.list("autoLayerTiles", []));
  if (list.length === 0) return undefined;
  budget.spend("placedTiles", list.length, layer.place);
  const placed = new Int32Array(TILE_STRIDE * list.length);
  for (let index = 0; index < list.length; index++) {
    const { px, t: id, f } = (list[index] ?? {}) as RawTile;
    const [x, y, flips] = [px?.[0], px?.[1], f ?? 0];
    if (
      !(isWhole(x, -1e9, 1e9) && isWhole(y, -1e9, 1e9) && isWhole(id, 0, TileBits.Number - 1) && isWhole(flips, 0, 3))
    ) {
      throw badTile(layer.item(list[index], "tile", index), definitions);
    }
    const at = TILE_STRIDE * index;
    placed[at] = x;
    placed[at + 1] = y;
    placed[at + 2] = (id + 1) | (flips & 1 ? TileBits.FlipX : 0) | (flips & 2 ? TileBits.FlipY : 0);
  }
  return {
    gridSize: layer.integer("__gridSize", 1),
    columns: layer.integer("__cWid", 0, 0),
    rows: layer.integer("__cHei", 0, 0),
    tileset: definitions.tilesetOf(layer),
    placed,
  };
}

/** Tiles are art unless the `tiles` option asks about them, so a fault in them is kept until then. */
export function readTiles(layer: Fields, definitions: Definitions, budget: Budget): ProjectLayer["tiles"] {
  try {
    return readLayerTiles(layer, definitions, budget);
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
