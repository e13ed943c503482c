// Writes small Tiled maps, as JSON and as XML, and judges where their bodies lie.

import { World } from "graze2d";
import { addTiled, parseTiled } from "graze2d/tiled";
import { expect } from "vitest";

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];
export const EVERYTHING = { tiles: () => true, objects: () => true };

const TYPES = { boolean: "bool", number: "float", string: "string" };
export const propertyList = (values) =>
  Object.entries(values).map(([name, value]) => ({ name, type: TYPES[typeof value], value }));

export const pointList = (pairs) => pairs.map(([x, y]) => ({ x, y }));
export const shapedTile = (id, ...objects) => ({ id, objectgroup: { objects } });
export const tileset = (fields) => ({ firstgid: 1, name: "rock", tilewidth: 16, tileheight: 16, ...fields });
export const objectLayer = (name, objects, fields) => ({ type: "objectgroup", name, objects, ...fields });
export const groupLayer = (name, layers, fields) => ({ type: "group", name, layers, ...fields });

export function tileLayer(name, rows, fields) {
  return { type: "tilelayer", name, width: rows[0].length, height: rows.length, data: rows.flat(), ...fields };
}

export function tiledMap(layers, fields) {
  const { width = 4, height = 4 } = layers.find((layer) => layer.data) ?? {};
  const grid = { orientation: "orthogonal", width, height, tilewidth: 16, tileheight: 16 };
  return { type: "map", ...grid, tilesets: [tileset()], layers, ...fields };
}

const escaped = (value) => String(value).replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const each = (list, write) => (list ?? []).map(write).join("\n");

function element(name, { properties, ...fields }, content = "") {
  const attributes = Object.entries(fields)
    .filter(([, value]) => value !== undefined && typeof value !== "object")
    .map(([key, value]) => ` ${key}="${escaped(key !== "value" && typeof value === "boolean" ? +value : value)}"`);
  const own = properties ? `<properties>${each(properties, (one) => element("property", one))}</properties>` : "";
  return `<${name}${attributes.join("")}>${own}${content}</${name}>`;
}

function objectXml({ ellipse, capsule, point, ...object }) {
  const marks = Object.entries({ ellipse, capsule, point }).map(([name, isSet]) => (isSet ? `<${name}/>` : ""));
  const lines = ["polygon", "polyline"].map((name) =>
    object[name] ? element(name, { points: object[name].map(({ x, y }) => `${x},${y}`).join(" ") }) : "",
  );
  const text = object.text ? element("text", {}, escaped(object.text.text)) : "";
  return element("object", object, [...marks, ...lines, text].join(""));
}

function tilesetXml(set) {
  const tileXml = ({ imagewidth, imageheight, ...tile }) => {
    const image = imagewidth ? element("image", { width: imagewidth, height: imageheight }) : "";
    return element("tile", tile, image + element("objectgroup", {}, each(tile.objectgroup?.objects, objectXml)));
  };
  const children = ["tileoffset", "grid"].map((name) => (set[name] ? element(name, set[name]) : ""));
  return element("tileset", set, children.join("") + each(set.tiles, tileXml));
}

function layerXml({ type, data, encoding = "csv", compression, ...layer }) {
  if (type === "group") return element(type, layer, each(layer.layers, layerXml));
  if (type !== "tilelayer") return element(type, layer, each(layer.objects, objectXml));
  const chunks = each(layer.chunks, ({ data, ...chunk }) => element("chunk", chunk, `\n${data}\n`));
  return element("layer", layer, element("data", { encoding, compression }, chunks || `\n${data ?? ""}\n`));
}

/** A map, a tileset or a template. */
export function toXml({ type, ...file }) {
  const root = {
    map: () => element(type, file, each(file.tilesets, tilesetXml) + each(file.layers, layerXml)),
    tileset: () => tilesetXml(file),
    template: () => element(type, {}, (file.tileset ? tilesetXml(file.tileset) : "") + objectXml(file.object)),
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root[type]()}\n`;
}

export const FORMATS = { JSON: (file) => JSON.stringify(file, null, 1), XML: toXml };

/** Each format on each back end, with a function that makes a world of a map and the files that it names. */
export const LOADERS = Object.entries(FORMATS).flatMap(([format, write]) =>
  ["wasm", "ts"].map((backend) => [
    `${format} on ${backend}`,
    (map, options, files = {}) => {
      const world = new World({ backend });
      const read = (path) => write(files[path]);
      return { world, level: addTiled(world, parseTiled(write(map), { path: "maps/cave", read }), options) };
    },
  ]),
);

/** Probes a grid over a box. `distanceAt` is negative in the solid. Points within `margin` of an edge are passed over. */
export function matchSolids(world, [minX, minY, maxX, maxY], distanceAt, margin = 1e-6) {
  const seen = new Set();
  for (let i = 0; i < 1600; i++) {
    const x = minX + ((maxX - minX) * ((i % 40) + 0.37)) / 40;
    const y = minY + ((maxY - minY) * (Math.floor(i / 40) + 0.61)) / 40;
    const distance = distanceAt(x, y);
    if (Math.abs(distance) < margin) continue;
    const isSolid = world.queryPoint(x, y).length > 0;
    if (isSolid !== distance < 0) expect.fail(`(${x}, ${y}) should be ${isSolid ? "empty" : "solid"}`);
    seen.add(isSolid);
  }
  expect(seen.size, "the probes meet both solid and empty points").toBe(2);
}

/** A shape that no flip or turn maps onto itself, for an image of 16 × 16 or more. */
export const HOOK = [
  [1, 1],
  [15, 2],
  [14, 6],
  [6, 6],
  [3, 13],
];

/** A point, turned anticlockwise on the screen. That undoes a rotation of Tiled. */
export function turnedBack(x, y, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos + y * sin, y * cos - x * sin];
}
