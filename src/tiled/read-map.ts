// Reads a map, and follows its tilesets and templates.

import { describe } from "../check";
import type { Vector } from "../index";
import type { Chunk } from "../maps/cells";
import { type Fields, isRecord } from "../maps/fields";
import type { MapFiles, MapFormat } from "../maps/files";
import { type Budget, badMap, checkDepth, MAX_DEPTH } from "../maps/limits";
import { countOf, inherit } from "../maps/properties";
import { parseJson } from "../maps/syntax";
import type { GridSettings, MapLayer, MapModel, MapObject, Tileset, Tilesets } from "./model";
import { readObject } from "./read-object";
import { readClasses } from "./read-project";
import { PropertyReader } from "./read-properties";
import { readTileset, type TilesetContext } from "./read-tileset";
import { readChunks, withoutFlags } from "./tile-data";
import { tileOfGid } from "./tile-use";
import type { TiledLayer, TiledMap } from "./types";
import { jsonOfXml } from "./xml";

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;
/** For each field on the way to the tilesets and objects that may name files, the next ones. */
const HOLDERS: Readonly<Record<string, readonly string[]>> = {
  map: ["tilesets", "layers"],
  named: ["tiles", "tileset", "object"],
  tilesets: ["tiles"],
  tileset: ["tiles"],
  tiles: ["objectgroup"],
  objectgroup: ["objects"],
  layers: ["layers", "objects"],
};

function* namesUnder(value: unknown, holder: string, depth: number): Generator<string> {
  // What lies deeper is refused when the map is read.
  if (!isRecord(value) || depth > MAX_DEPTH + 2) return;
  const name = holder.startsWith("tileset") ? value.source : holder.startsWith("object") && value.template;
  if (typeof name === "string" && name !== "") yield name;
  for (const field of HOLDERS[holder] ?? []) {
    const held = value[field];
    const isList = Array.isArray(held) || (field === "tiles" && isRecord(held));
    for (const child of isList ? Object.values(held) : [held]) yield* namesUnder(child, field, depth + 1);
  }
}

export const TILED: MapFormat = {
  decode(text, path) {
    if (text[0] === "<") return jsonOfXml(text, path);
    if (text[0] === "{") return parseJson(text, path);
    throw badMap(path, "this is neither XML nor JSON");
  },
  extensions: [".tsx", ".tsj", ".tx", ".tj", ".tmx", ".tmj", ".xml", ".json"],
  namesIn: (file, isMap) => namesUnder(file.raw, isMap ? "map" : "named", 0),
};

/** Old JSON does not say what it is. */
function checkKind(file: Fields, kind: string): Fields {
  const type = file.text("type", kind);
  if (type === kind) return file;
  throw badMap(
    file.place,
    `expected a Tiled ${kind}, got ${file.isQuotable ? describe(type) : "another type of file"}`,
  );
}

/** What a group hands down to its layers. */
interface Group extends Pick<TiledLayer, "groups" | "visible" | "properties"> {
  readonly offset: Vector;
  readonly hasParallax: boolean;
}

class MapReader implements TilesetContext {
  readonly budget: Budget;
  readonly warnings: string[] = [];
  readonly properties: PropertyReader;
  readonly layers: MapLayer[] = [];
  readonly tilesets: Tilesets;
  readonly #tilesetFiles = new Map<string, Tileset>();
  readonly #templates = new Map<string, MapObject>();

  constructor(private readonly files: MapFiles) {
    this.budget = files.budget;
    this.properties = new PropertyReader(files.budget, readClasses(files.project, this.warnings));
    this.tilesets = this.#readTilesets(files.map.children("tilesets", "tileset"));
  }

  #readTilesets(entries: Iterable<Fields>): Tilesets {
    const read = (file: Fields): Tileset => readTileset(checkKind(file, "tileset"), this);
    return Array.from(entries, (entry) => {
      const source = entry.text("source", "");
      const tileset = source ? this.files.follow(source, this.#tilesetFiles, read) : readTileset(entry, this);
      return { firstGid: entry.integer("firstgid", 1), tileset };
    }).sort((a, b) => a.firstGid - b.firstGid);
  }

  #readTemplate(file: Fields): MapObject {
    if (!checkKind(file, "template").has("object")) throw file.invalid("object", "an object");
    return this.#readObject(
      file.child("object"),
      this.#readTilesets(file.has("tileset") ? [file.child("tileset")] : []),
    );
  }

  #readObject(object: Fields, tilesets: Tilesets): MapObject {
    const name = object.text("template", "");
    const template = name ? this.files.follow(name, this.#templates, (file) => this.#readTemplate(file)) : undefined;
    return readObject(object, tilesets, this, template);
  }

  readonly readShape = (object: Fields): MapObject => this.#readObject(object, []);

  #readChunks(layer: Fields): Chunk[] {
    const chunks = readChunks(layer, this.files.map, this.budget);
    // From gid 1 up, every gid has a tileset.
    if (this.tilesets[0]?.firstGid === 1) return chunks;
    for (const { values } of chunks) {
      for (const gid of values) if (withoutFlags(gid) !== 0) tileOfGid(this.tilesets, gid, layer.place);
    }
    return chunks;
  }

  readLayers(parent: Fields, outer: Group): void {
    for (const fields of parent.children("layers", "layer")) {
      const { place } = fields;
      checkDepth(outer.groups.length, this.files.map.place, "groups");
      this.budget.spend("items", 1 + countOf(outer.properties), place);
      const layer: TiledLayer = {
        id: fields.integer("id", 0, 0),
        name: fields.text("name", ""),
        class: fields.text("class", ""),
        groups: outer.groups,
        visible: fields.flag("visible", true) && outer.visible,
        properties: inherit(outer.properties, this.properties.withDefaults(fields, "layer")),
      };
      const offset = {
        x: outer.offset.x + fields.number("offsetx", 0),
        y: outer.offset.y + fields.number("offsety", 0),
      };
      const hasParallax = outer.hasParallax || ["parallaxx", "parallaxy"].some((name) => fields.number(name, 1) !== 1);
      const empty = { place, layer, offset, hasParallax, chunks: [], objects: [] };

      const type = fields.text("type");
      if (type === "group") {
        this.readLayers(fields, { ...layer, groups: [...outer.groups, layer.name], offset, hasParallax });
      } else if (type === "tilelayer") {
        this.layers.push({ ...empty, chunks: this.#readChunks(fields) });
      } else if (type === "objectgroup") {
        const read = (object: Fields): MapObject => this.#readObject(object, this.tilesets);
        this.layers.push({ ...empty, objects: Array.from(fields.children("objects", "object", "id"), read) });
      } else {
        this.warnings.push(`${place}: a layer of the type ${describe(type)} has no shapes, and is skipped`);
      }
    }
  }
}

function readGridSettings(map: Fields, { orientation, tileWidth, tileHeight }: TiledMap): GridSettings {
  const isStaggered = orientation === "staggered" || orientation === "hexagonal";
  const staggersColumns = isStaggered && map.choice("staggeraxis", ["x", "y"], "y") === "x";
  const hexSide = orientation === "hexagonal" ? map.integer("hexsidelength", 0, 0) : 0;
  if (hexSide > (staggersColumns ? tileWidth : tileHeight)) throw map.invalid("hexsidelength", "within a tile's size");
  if (isStaggered && Math.min(tileWidth, tileHeight) < 2) {
    throw map.invalid(tileWidth < 2 ? "tilewidth" : "tileheight", "2 or more on a staggered grid");
  }
  return {
    staggersColumns,
    staggersEven: isStaggered && map.choice("staggerindex", ["odd", "even"], "odd") === "even",
    hexSide,
    skew: { x: map.number("skewx", 0), y: map.number("skewy", 0) },
  };
}

export function readMap(files: MapFiles): MapModel {
  const map = checkKind(files.map, "map");
  if (!map.has("layers")) throw badMap(map.place, "this is no Tiled map: it has no layers");
  const reader = new MapReader(files);
  const header: TiledMap = {
    format: "tiled",
    path: files.location.text,
    orientation: map.choice("orientation", ORIENTATIONS, "orthogonal"),
    columns: map.integer("width", 0),
    rows: map.integer("height", 0),
    tileWidth: map.size("tilewidth"),
    tileHeight: map.size("tileheight"),
    properties: reader.properties.withDefaults(map, "map"),
  };
  const settings = readGridSettings(map, header);
  reader.readLayers(map, { groups: [], visible: true, properties: {}, offset: { x: 0, y: 0 }, hasParallax: false });
  const { tilesets, layers, warnings } = reader;
  return { ...header, ...settings, tilesets, layers, warnings };
}
