// From a gid to its tile.

import { bisect } from "../bisect";
import { badMap } from "../maps/limits";
import type { Plan } from "../maps/plan";
import type { Tilesets, TileUse } from "./model";
import { GidFlag, withoutFlags } from "./tile-data";
import type { TiledTile } from "./types";

export function tileOfGid(tilesets: Tilesets, gid: number, place: string, isQuotable: boolean = true): TileUse {
  const number = withoutFlags(gid);
  const entry = tilesets[bisect(tilesets, ({ firstGid }) => firstGid > number) - 1];
  if (!entry) throw badMap(place, `${isQuotable ? `gid ${number}` : "its gid"} is in no tileset`);
  const { tileset, firstGid } = entry;
  const id = number - firstGid;
  return { gid, id, tileset, info: tileset.tiles.get(id) ?? tileset.plainTile };
}

export function warnIfMissing(plan: Plan<unknown>, { id, tileset, info }: TileUse, place: string): void {
  if (id < (tileset.count ?? Infinity) || info !== tileset.plainTile) return;
  plan.warn(place, `a gid names a tile that the tileset "${tileset.name}" lacks, and counts as one with no shapes`);
}

export function publicTile({ gid, id, tileset, info }: TileUse): TiledTile {
  return {
    id,
    gid,
    tileset: tileset.name,
    class: info.class,
    properties: info.properties,
    hasShapes: info.shapes.length > 0,
    flipX: (gid & GidFlag.Horizontal) !== 0,
    flipY: (gid & GidFlag.Vertical) !== 0,
    flipDiagonal: (gid & GidFlag.Diagonal) !== 0,
  };
}
