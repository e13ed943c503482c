// Reads an object, with what it inherits from its template.

import type { Fields } from "../maps/fields";
import type { Budget } from "../maps/limits";
import { countOf, inherit, type Properties } from "../maps/properties";
import type { MapObject, Tilesets, TileUse } from "./model";
import { type PropertyReader, readClass } from "./read-properties";
import { gidOf } from "./tile-data";
import { tileOfGid } from "./tile-use";

/** What the parts of one map are read with. */
export interface ReadContext {
  readonly budget: Budget;
  readonly properties: PropertyReader;
}

type Outline = Pick<MapObject, "shape" | "points" | "text">;

const RECTANGLE: Outline = { shape: "rectangle", points: [], text: undefined };

/** Undefined if the object does not say, and is therefore a rectangle or what its template is. */
function readOutline(object: Fields, budget: Budget): Outline | undefined {
  for (const shape of ["polygon", "polyline"] as const) {
    if (!object.has(shape)) continue;
    budget.spend("items", object.list(shape).length, object.place);
    const points: number[] = [];
    for (const point of object.children(shape, "point")) points.push(point.number("x"), point.number("y"));
    return { shape, points, text: undefined };
  }
  if (object.has("text")) return { shape: "text", points: [], text: object.child("text").text("text", "") };
  const shape = (["ellipse", "capsule", "point"] as const).find((name) => object.flag(name, false));
  return shape && { ...RECTANGLE, shape };
}

/** As in Tiled, an object's class takes the place of its tile's, and what the tile sets itself wins over it. */
function defaultsOf(className: string, tile: TileUse | undefined, place: string, reader: PropertyReader): Properties {
  if (!tile) return reader.defaults(className, "object", place);
  const { info, tileset } = tile;
  const ofClass = reader.defaults(className || info.class, "object", place);
  if (countOf(ofClass) === 0 && (className === "" || className === info.class)) return info.properties;
  return inherit(inherit(tileset.plainTile.properties, ofClass), info.ownProperties);
}

/** An instance overrides its template field by field. As in Tiled, an empty name or a size of 0 overrides nothing. */
export function readObject(object: Fields, tilesets: Tilesets, context: ReadContext, template?: MapObject): MapObject {
  const { place } = object;
  const { budget } = context;
  const gid = gidOf(object.raw.gid ?? 0, object);
  const tile = gid === 0 ? template?.tile : tileOfGid(tilesets, gid, place, object.isQuotable);
  const ownOutline = readOutline(object, budget);
  const { shape, points, text } = tile
    ? { ...RECTANGLE, shape: "tile" as const }
    : (ownOutline ?? template ?? RECTANGLE);
  const properties = inherit(template?.properties ?? {}, context.properties.own(object));
  const className = readClass(object) || (template?.class ?? "");
  const reused = (ownOutline ? 0 : points.length / 2) + (template ? countOf(template.properties) : 0);
  budget.spend("items", 1 + reused + (tile ? tile.info.items : 0), place);
  // Scripts write NaN as null, and such an object must not land at the origin.
  const [x, y] = ["x", "y"].map((name) => object.number(name, object.raw[name] === null ? undefined : 0));
  return {
    place,
    id: object.integer("id", 0, 0),
    name: object.text("name", "") || (template?.name ?? ""),
    class: className,
    shape,
    x,
    y,
    width: object.number("width", 0) || (template?.width ?? 0),
    height: object.number("height", 0) || (template?.height ?? 0),
    rotation: object.number("rotation", template?.rotation ?? 0),
    visible: object.flag("visible", template?.visible ?? true),
    points,
    text,
    tile,
    properties,
    defaults: defaultsOf(className, tile, place, context.properties),
  };
}
