// From a map file's text to its bodies in a world, against only parsing and decompressing that text. The loaders
// also run in browsers, so they inflate in JavaScript. An isometric layer's tile map has four cells for each tile.

import { deflateSync, gunzipSync, gzipSync, inflateSync } from "node:zlib";
import { parseXml } from "@rgrove/parse-xml";
import { World } from "../../dist/index.js";
import { addLdtk, parseLdtk } from "../../dist/ldtk.js";
import { addTiled, parseTiled } from "../../dist/tiled.js";
import { type Timer, timerOf } from "../measure/timing";
import { seededRandom } from "../scenes/random";
import { withChecksum, zstd } from "../scenes/zstd";
import { compared, type Row } from "./row";

const KINDS = 64;
const CHUNK = 16;
const SLOPE = [0, 16, 16].map((x, i) => ({ x, y: i < 2 ? 16 : 0 }));
const TILESET = {
  firstgid: 1,
  tilewidth: 16,
  tileheight: 16,
  tiles: [{ id: 0, objectgroup: { objects: [{ polygon: SLOPE }] } }],
};

/** Caves with 45% rock, of 64 kinds of tile in no order. `flips` is the share of those that are mirrored. */
function caves(side: number, flips: number = 0.1): Uint32Array {
  const random = seededRandom(5);
  return new Uint32Array(side * side).map((_, i) => {
    const isRock = Math.sin((i % side) / 7) + Math.sin(i / side / 5) > 0.1;
    return isRock ? Math.floor(random(1, KINDS + 1)) + (random(0, 1) < flips ? 2 ** 31 : 0) : 0;
  });
}

function tiledJson(side: number, layer: object, fields: object = {}): string {
  const size = { width: side, height: side };
  const layers = [{ type: "tilelayer", name: "Solid", ...size, ...layer }];
  return JSON.stringify({ ...size, tilewidth: 16, tileheight: 16, tilesets: [TILESET], layers, ...fields });
}

function tiledXml(side: number, attributes: string, data: string): string {
  const tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16"/>';
  const layer = `<layer name="Solid"><data ${attributes}>${data}</data></layer>`;
  return `<map width="${side}" height="${side}" tilewidth="16" tileheight="16">${tileset}${layer}</map>`;
}

function csvRows(side: number): string[] {
  const gids = caves(side);
  return Array.from({ length: side }, (_, row) => gids.subarray(row * side, (row + 1) * side).join());
}

function inChunks(side: number): string {
  const gids = caves(side);
  const chunks: object[] = [];
  for (let y = 0; y < side; y += CHUNK) {
    for (let x = 0; x < side; x += CHUNK) {
      const data = Array.from({ length: CHUNK * CHUNK }, (_, i) => {
        const [column, row] = [x + (i % CHUNK), y + Math.floor(i / CHUNK)];
        return column < side && row < side ? gids[row * side + column] : 0;
      });
      chunks.push({ x, y, width: CHUNK, height: CHUNK, data });
    }
  }
  return tiledJson(side, { chunks }, { infinite: true });
}

function ldtkJson(side: number): string {
  const layer = { __identifier: "Walls", __type: "IntGrid", __cWid: side, __cHei: side, __gridSize: 16 };
  const layerInstances = [{ ...layer, intGridCsv: [...caves(side, 0)] }];
  return JSON.stringify({ levels: [{ identifier: "Caves", pxWid: 16 * side, pxHei: 16 * side, layerInstances }] });
}

/** An auto-layer with a tile for each cell of rock. */
function ldtkTilesJson(side: number): string {
  const autoLayerTiles = [...caves(side, 0)].flatMap((t, i) =>
    t === 0 ? [] : { px: [16 * (i % side), 16 * Math.floor(i / side)], src: [16 * t, 0], f: 0, t, d: [1, i], a: 1 },
  );
  const layer = {
    __identifier: "Rock",
    __type: "AutoLayer",
    __cWid: side,
    __cHei: side,
    __gridSize: 16,
    autoLayerTiles,
  };
  return JSON.stringify({
    levels: [{ identifier: "Caves", pxWid: 16 * side, pxHei: 16 * side, layerInstances: [layer] }],
  });
}

interface Format {
  write(side: number): string;
  /** The least that any loader must do. Base64 and zlib are Node's native ones. */
  decode(text: string): unknown;
  add?(world: World, text: string): unknown;
}

type Pack = (bytes: Uint8Array) => Uint8Array;

const xmlText = (text: string): string => parseXml(text).text;
const packedLayer = (side: number, compression: string, pack: Pack): object => ({
  encoding: "base64",
  compression,
  data: Buffer.from(pack(new Uint8Array(caves(side).buffer))).toString("base64"),
});
const zlibLayer = (side: number): object => packedLayer(side, "zlib", deflateSync);
const inflateLayer = (text: string): unknown => inflateSync(Buffer.from(JSON.parse(text).layers[0].data, "base64"));

const FORMATS: Record<string, Format> = {
  "Tiled JSON": { write: (side) => tiledJson(side, { data: [...caves(side)] }), decode: JSON.parse },
  "Tiled JSON with zlib": { write: (side) => tiledJson(side, zlibLayer(side)), decode: inflateLayer },
  "isometric Tiled JSON with zlib": {
    write: (side) => tiledJson(side, zlibLayer(side), { orientation: "isometric" }),
    decode: inflateLayer,
  },
  "infinite Tiled JSON": { write: inChunks, decode: JSON.parse },
  "Tiled XML with CSV and CRLF": {
    write: (side) => tiledXml(side, 'encoding="csv"', csvRows(side).join(",\r\n")),
    decode: (text) => JSON.parse(`[${xmlText(text.replaceAll("\r", ""))}]`),
  },
  "Tiled XML with gzip": {
    write: (side) => tiledXml(side, 'encoding="base64" compression="gzip"', gzipSync(caves(side)).toString("base64")),
    decode: (text) => gunzipSync(Buffer.from(xmlText(text), "base64")),
  },
  LDtk: { write: ldtkJson, decode: JSON.parse, add: (world, text) => addLdtk(world, parseLdtk(text)) },
  "an auto-layer of LDtk": {
    write: ldtkTilesJson,
    decode: JSON.parse,
    add: (world, text) => addLdtk(world, parseLdtk(text), { tiles: () => true }),
  },
};

function loadMs({ add = (world, text) => addTiled(world, parseTiled(text)) }: Partial<Format>, text: string): Timer {
  return timerOf(() => {
    const world = new World();
    add(world, text);
    if (!world.raycast(-16, 0, 1e5, 1e5)) throw new Error("the map has no rock");
    world.dispose();
  });
}

export function mapLoads(): Row[] {
  return Object.entries(FORMATS).map(([name, format]) => {
    const text = format.write(1000);
    const decodeMs = timerOf(() => format.decode(text));
    return compared(
      `load 1,000 × 1,000 tiles of ${name}`,
      "ms",
      loadMs(format, text),
      "parse and decompress",
      decodeMs,
    );
  });
}

export function mapSizes(): Row[] {
  return ["infinite Tiled JSON", "Tiled XML with CSV and CRLF", "LDtk"].map((name) => {
    const [large, small] = [2000, 1000].map((side) => loadMs(FORMATS[name], FORMATS[name].write(side)));
    return compared(`load 2,000 × 2,000 tiles of ${name} (linear gives 4×)`, "ms", large, "1,000 × 1,000", small);
  });
}

/** A frame that asks for a window of 1 GiB, in raw blocks of 256 bytes. */
function zstdInSmallBlocks(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [Buffer.from("28b52ffd00a0", "hex")];
  for (let at = 0; at < bytes.length; at += 256) {
    const [header, block] = [Buffer.alloc(3), bytes.subarray(at, at + 256)];
    header.writeUIntLE(8 * block.length + Number(at + 256 >= bytes.length), 0, 3);
    pieces.push(header, block);
  }
  return Buffer.concat(pieces);
}

const COMPRESSIONS: readonly [name: string, compression: string, pack: Pack][] = [
  ["plain base64", "", (bytes) => bytes],
  ["zlib", "zlib", deflateSync],
  ["gzip", "gzip", gzipSync],
  ["zstd", "zstd", (bytes) => zstd.compress(bytes)],
  ["zstd with a checksum", "zstd", (bytes) => withChecksum(zstd.compress(bytes), bytes)],
  ["zstd with blocks of 256 bytes", "zstd", zstdInSmallBlocks],
];

export function compressionSizes(): Row[] {
  return COMPRESSIONS.map(([name, compression, pack]) => {
    const [large, small] = [2000, 632].map((side) => loadMs({}, tiledJson(side, packedLayer(side, compression, pack))));
    return compared(`load 2,000 × 2,000 tiles in ${name} (linear gives 10×)`, "ms", large, "632 × 632", small);
  });
}
