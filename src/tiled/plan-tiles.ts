// Plans the bodies of Tiled's tile layers.

import { hull, type Shape, shapeToData } from "../index";
import { tileOptionsOf } from "../maps/choice";
import type { Source } from "../maps/level";
import { blamingFile, countVertices, type Plan } from "../maps/plan";
import { planTileLayer, type TileKind } from "../maps/tile-layer";
import { inTurn, mapPoint, translation } from "./affine";
import type { Grid } from "./grid";
import type { MapLayer, MapModel, TileUse } from "./model";
import { solidsIn } from "./solids";
import { withoutFlags } from "./tile-data";
import { collisionShapeOf, imageToBox } from "./tile-shapes";
import { publicTile, tileOfGid, warnIfMissing } from "./tile-use";
import type { TiledLayer, TiledObject, TiledOptions, TiledTile } from "./types";

export type TiledPlan = Plan<Source<TiledLayer, TiledTile, TiledObject>>;

type Kind = TileKind<TiledTile>;
type Form = Pick<Kind, "shape" | "vertices" | "isOversized">;

/** In cells, along either side of a tile's image. */
const LARGEST_ORDINARY_TILE = 4;

export class TilePlanner {
  /** By gid. Layers share them. */
  readonly #shapes = new Map<number, Form>();
  readonly #cell: Shape;
  readonly #cellData: string;

  constructor(
    private readonly plan: TiledPlan,
    private readonly map: MapModel,
    private readonly grid: Grid,
    private readonly choose: TiledOptions["tiles"],
  ) {
    this.#cell = blamingFile(map.path, () => hull(grid.cell));
    this.#cellData = JSON.stringify(shapeToData(this.#cell));
  }

  #shapeOf(use: TileUse): Shape {
    if (use.info.shapes.length === 0) return this.#cell;
    const { map, grid } = this;
    const [width, height] = use.tileset.fitsGrid ? [map.tileWidth, map.tileHeight] : [use.info.width, use.info.height];
    const boxToCell = translation(grid.imageCorner.x, grid.imageCorner.y - height);
    const shape = collisionShapeOf(use, inTurn(imageToBox(use, width, height, map), boxToCell), this.plan.budget);
    return JSON.stringify(shapeToData(shape)) === this.#cellData ? this.#cell : shape;
  }

  #formOf(use: TileUse, place: string): Form {
    let form = this.#shapes.get(use.gid);
    if (!form) {
      const shape = blamingFile(`${place}: gid ${use.gid}`, () => this.#shapeOf(use));
      // A tile map is quickest at the cells that it fills itself.
      const isFullCell = shape === this.#cell && this.map.orientation === "orthogonal";
      const size = Math.max(use.info.width / this.map.tileWidth, use.info.height / this.map.tileHeight);
      const isOversized = shape !== this.#cell && !use.tileset.fitsGrid && size > LARGEST_ORDINARY_TILE;
      form = { shape: isFullCell ? undefined : shape, vertices: countVertices(shape), isOversized };
      this.#shapes.set(use.gid, form);
    }
    return form;
  }

  #kindsIn({ layer, place }: MapLayer): (gid: number) => Kind | undefined {
    const { plan, choose } = this;
    const isSolid = solidsIn(layer);
    return (gid) => {
      if (withoutFlags(gid) === 0) return undefined;
      const use = tileOfGid(this.map.tilesets, gid, place);
      plan.budget.spend("items", 1 + use.info.items, place);
      const tile = publicTile(use);
      const options = tileOptionsOf(
        choose ? choose(tile, layer) : isSolid(tile.properties, tile.hasShapes),
        "addTiled: tiles",
      );
      warnIfMissing(plan, use, place);
      return options && { tile, options, ...this.#formOf(use, place) };
    };
  }

  /** For cells that lie on no lattice. */
  #planBodyPerTile(mapLayer: MapLayer): void {
    const { plan, map, grid } = this;
    const { layer, place, offset, chunks } = mapLayer;
    const kindOf = this.#kindsIn(mapLayer);
    const kinds = new Map<number, Kind | undefined>();
    for (const chunk of chunks) {
      for (const [index, gid] of chunk.values.entries()) {
        if (!kinds.has(gid)) kinds.set(gid, kindOf(gid));
        const kind = kinds.get(gid);
        if (!kind) continue;
        plan.budget.spend("obliqueTiles", 1, place);
        plan.budget.spend("vertices", kind.vertices, place);
        const [column, row] = [chunk.column + (index % chunk.columns), chunk.row + Math.floor(index / chunk.columns)];
        const { x, y } = mapPoint(grid.projection, column * map.tileWidth, row * map.tileHeight);
        const options = { ...kind.options, ...plan.at(offset.x + x, offset.y + y), scale: plan.scale, static: true };
        plan.bodies.push({
          place,
          options,
          shape: kind.shape as Shape,
          source: { layer, tile: kind.tile, column, row },
        });
      }
    }
  }

  planLayer(mapLayer: MapLayer): void {
    const { lattice } = this.grid;
    if (lattice) planTileLayer(this.plan, { ...mapLayer, lattice, kindOf: this.#kindsIn(mapLayer) });
    else this.#planBodyPerTile(mapLayer);
  }
}
