// Plans the tile maps of a layer of tiles or cells.

import type { Shape, TileMap, TileShape, Vector } from "../index";
import { MAX_VERTICES } from "../limits";
import { blocksOf, type Chunk, cellsOf, type Lattice, valuesIn } from "./cells";
import type { TileOptions } from "./choice";
import { clustersOf } from "./clusters";
import type { Source } from "./level";
import type { Plan } from "./plan";

/** A value that is wanted. */
export interface TileKind<Tile> {
  readonly tile: Tile;
  readonly options: TileOptions;
  /** From the least corner of its cell on the grid. Without one, it fills that cell. */
  readonly shape: Shape | undefined;
  readonly vertices: number;
  /** Each query looks as far round as a map's largest shape reaches, so these are kept apart from the rest. */
  readonly isOversized?: boolean;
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

/** The kinds of tile that share a body. The limit on the vertices of a shape holds for them together. */
interface Sheet<Tile> {
  readonly kinds: Map<number, TileKind<Tile>>;
  vertices: number;
}

/** A tile can have a layer and a role of its own. Its other options are those of its body. */
function sheetsOf<Tile>(kinds: Iterable<[number, TileKind<Tile>]>): Sheet<Tile>[] {
  const sheets: Sheet<Tile>[] = [];
  const open = new Map<string, Sheet<Tile>>();
  for (const [value, kind] of kinds) {
    const { mask, group, solidTo, enabled } = kind.options;
    const key = [mask, group, solidTo, enabled, kind.isOversized].join();
    let sheet = open.get(key);
    if (!sheet || sheet.vertices + kind.vertices > MAX_VERTICES) {
      sheet = { kinds: new Map(), vertices: 0 };
      sheets.push(sheet);
      open.set(key, sheet);
    }
    sheet.kinds.set(value, kind);
    sheet.vertices += kind.vertices;
  }
  return sheets;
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
      plan.budget.spend("cells", cluster.cells, place);
      const { shared, shapes } = splitOptions(kinds);
      const tileMap = (): TileMap => {
        const tiles = cellsOf(cluster, lattice, (value) => kinds.has(value));
        return { columns: cluster.max[0] - left, tileWidth, tileHeight, tiles, shapes };
      };
      plan.bodies.push({ place, options: { ...shared, ...corner, scale: plan.scale }, tileMap, sourceOf });
    }
  }
}
