// Reads a tileset, embedded or in a file of its own.

import type { Vector } from "../index";
import { type Fields, isRecord } from "../maps/fields";
import { countOf, inherit } from "../maps/properties";
import { hasExtent } from "./figures";
import type { MapObject, TileInfo, Tileset } from "./model";
import type { ReadContext } from "./read-object";
import { readClass } from "./read-properties";
import { declaredSolid } from "./solids";

/** What a tileset needs from the reader of its map. */
export interface TilesetContext extends ReadContext {
  readonly warnings: string[];
  /** An object, which may be an instance of a template. */
  readShape(object: Fields): MapObject;
}

/** Row by row, on a grid of three by three. */
const ALIGNMENTS = [
  ...["topleft", "top", "topright"],
  ...["left", "center", "right"],
  ...["bottomleft", "bottom", "bottomright"],
];

function readAlignment(tileset: Fields): Vector | undefined {
  const index = ALIGNMENTS.indexOf(tileset.choice("objectalignment", [...ALIGNMENTS, "unspecified"], "unspecified"));
  return index < 0 ? undefined : { x: (index % 3) / 2, y: Math.floor(index / 3) / 2 };
}

/** Old JSON keys its tiles by id, and keeps their properties apart. */
function listedTiles(tileset: Fields): Iterable<Fields> {
  if (!isRecord(tileset.raw.tiles) && !tileset.has("tileproperties")) return tileset.children("tiles", "tile", "id");
  const [tiles, properties, types] = ["tiles", "tileproperties", "tilepropertytypes"].map((name) =>
    tileset.child(name),
  );
  return [...new Set([...Object.keys(tiles.raw), ...Object.keys(properties.raw)])].map((id, index) => {
    const tileOf = (value: unknown): Fields => tileset.item(value, "tile", index, id);
    const { raw } = tileOf(tiles.raw[id] ?? {});
    return tileOf({ properties: properties.raw[id], propertytypes: types.raw[id], ...raw, id });
  });
}

function readShapes(tile: Fields, { readShape, warnings }: TilesetContext): MapObject[] {
  return [...tile.child("objectgroup").children("objects", "object", "id")].flatMap((object) => {
    const shape = readShape(object);
    if (declaredSolid(inherit(shape.defaults, shape.properties)) === false) return [];
    if (hasExtent(shape) && shape.shape !== "tile") return shape;
    warnings.push(`${object.title}: this ${shape.shape} is skipped, as it is no collision shape or has no size`);
    return [];
  });
}

function readTile(tile: Fields, plain: TileInfo, context: TilesetContext): TileInfo {
  context.budget.spend("items", 1 + plain.items, tile.place);
  const [className, ownProperties] = [readClass(tile), context.properties.own(tile)];
  const defaults = inherit(plain.properties, context.properties.defaults(className, "tile", tile.place));
  const properties = inherit(defaults, ownProperties);
  const shapes = readShapes(tile, context);
  if (tile.has("image") && !tile.has("imageheight") && !tile.has("height")) {
    context.warnings.push(`${tile.title}: the size of its image is not given, so that of the tileset is assumed`);
  }
  return {
    class: className,
    // A tile of a collection has its own image, and may show only a rectangle of that.
    width: tile.number("width", 0) || tile.number("imagewidth", 0) || plain.width,
    height: tile.number("height", 0) || tile.number("imageheight", 0) || plain.height,
    properties,
    ownProperties,
    shapes,
    items: shapes.reduce((sum, { points }) => sum + 1 + points.length / 2, countOf(properties)),
  };
}

export function readTileset(tileset: Fields, context: TilesetContext): Tileset {
  context.budget.spend("items", 1, tileset.place);
  const properties = context.properties.withDefaults(tileset, "tileset");
  const [width, height] = ["tilewidth", "tileheight"].map((name) => tileset.integer(name, 0));
  const plainTile: TileInfo = {
    class: "",
    width,
    height,
    properties,
    ownProperties: {},
    shapes: [],
    items: countOf(properties),
  };
  const tiles = new Map<number, TileInfo>();
  let count = (tileset.has("image") && tileset.integer("tilecount", 0, 0)) || undefined;
  for (const tile of listedTiles(tileset)) {
    tiles.set(tile.integer("id", 0), readTile(tile, plainTile, context));
    if (tile.has("image")) count = 0;
  }

  const [offset, grid] = [tileset.child("tileoffset"), tileset.child("grid")];
  return {
    name: tileset.text("name", ""),
    tiles,
    plainTile,
    count,
    offset: { x: offset.number("x", 0), y: offset.number("y", 0) },
    alignment: readAlignment(tileset),
    isometricGrid:
      grid.text("orientation", "") === "isometric" ? { x: grid.size("width"), y: grid.size("height") } : undefined,
    fitsGrid: tileset.choice("tilerendersize", ["tile", "grid"], "tile") === "grid",
    keepsAspect: tileset.choice("fillmode", ["stretch", "preserve-aspect-fit"], "stretch") !== "stretch",
  };
}
