// Getting a map's files from a disk or a server, as people save them, and refusing those that can't be read.

import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { World } from "graze2d";
import { addLdtk, loadLdtk, parseLdtk } from "graze2d/ldtk";
import { addTiled, loadTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { refuses } from "../support/checks";
import { entityLayer, intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";
import { rejects, requests, saved, serveMaps, urlOf } from "../support/map-files";
import {
  EVERYTHING,
  FORMATS,
  groupLayer,
  HOOK,
  objectLayer,
  pointList,
  propertyList,
  shapedTile,
  tiledMap,
  tileLayer,
  tileset,
  toXml,
} from "../support/tiled";

serveMaps();

function bytesOf(add, map, options) {
  const world = new World();
  add(world, map, options);
  return world.save();
}

const SOLID = propertyList({ solid: true });
const TILES = [shapedTile(0, { polygon: pointList(HOOK) }), { id: 1, properties: SOLID }];
const DOOR = { width: 4, height: 9, properties: SOLID };
const caveWith = (set, door) =>
  tiledMap([tileLayer("Rock", [[1, 2, 3]]), objectLayer("Things", [{ ...door, x: 60 }])], { tilesets: [set] });
const CAVE = caveWith(tileset({ tiles: TILES }), DOOR);
const namingTileset = (source) => toXml(caveWith({ firstgid: 1, source }, DOOR));
const ROCK = toXml(tileset({ type: "tileset", tiles: TILES }));

/** Each format names files in the other. */
const TILED_FILES = {
  "maps/cave.tmx": toXml(
    caveWith({ firstgid: 1, source: "../tile sets/rock #1 é.tsj" }, { template: "kinds/door.tx" }),
  ),
  "tile sets/rock #1 é.tsj": FORMATS.JSON(tileset({ type: "tileset", tiles: TILES })),
  "maps/kinds/door.tx": toXml({ type: "template", object: DOOR }),
};
const HALL = ldtkLevel("Hall", [
  intGrid([[1, 0, 7]]),
  entityLayer([{ __identifier: "Door", px: [4, 4], width: 2, height: 2 }]),
]);
const LDTK_FILES = {
  "game.ldtk": FORMATS.JSON(ldtkProject([ldtkLevel("Hall", null, { externalRelPath: "game/Hall.ldtkl" })])),
  "game/Hall.ldtkl": FORMATS.JSON(HALL),
};

describe.each([
  ["Tiled", TILED_FILES, loadTiled, addTiled, parseTiled(CAVE)],
  ["LDtk", LDTK_FILES, loadLdtk, addLdtk, parseLdtk(ldtkProject([HALL]))],
])("%s", (_, files, load, add, inOneFile) => {
  const names = Object.keys(files);
  const matchesCleanMap = async (loading) => expect(bytesOf(add, await loading)).toEqual(bytesOf(add, inOneFile));

  test.each([
    ["a path", (path) => path],
    ["a relative path", (path) => relative(".", path)],
    ["a file URL", pathToFileURL],
    ["a URL with a query", (path) => `${urlOf(path)}?v=2`],
  ])("loads from %s, with the files that it names", (_, locate) => matchesCleanMap(load(locate(saved(files)))));

  test("loads through a read option", () => matchesCleanMap(load(names[0], { read: async (path) => files[path] })));

  test.each([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["blank lines round it", (text) => `\n\n${text}\n\n`],
    ["backslashes", (text) => text.replace(/(\.\.|sets|kinds|game)\//g, text[0] === "<" ? "$1\\" : "$1\\\\")],
    ["true as a string", (text) => text.replace(/"bool"/g, '"string"').replace('"value": true', '"value": "true"')],
    ["names in capitals", (text) => text.replaceAll('"solid"', '"SOLID"')],
  ])("gives the same level when saved with %s", async (_, change) => {
    const changed = Object.fromEntries(names.map((name) => [name, change(files[name])]));
    await matchesCleanMap(load(saved(changed)));
    await matchesCleanMap(load(names[0], { read: (path) => changed[path] }));
  });

  test.each(names)("names %s when it is missing, cut off, empty, in UTF-16 or an HTML page", async (name) => {
    const path = saved(files);
    const own = join(path.slice(0, -names[0].length), name);
    const faults = [
      [files[name].slice(0, -20), "cut off"],
      ["", "empty"],
      [Buffer.from(`\ufeff${files[name]}`, "utf16le"), "not UTF-8"],
      ["<!DOCTYPE html><title>Game</title>", "HTML page"],
    ];
    for (const [content, cause] of faults) {
      writeFileSync(own, content);
      await rejects(load(path), new RegExp(`${name}: .*${cause}`));
    }
    rmSync(own);
    await rejects(load(path), new RegExp(`${name}: .*ENOENT`));
    await rejects(load(urlOf(path)), new RegExp(`\\.${name.split(".").at(-1)}: .*404`));
  });

  test("refuses a file past the limit on size", async () => {
    const path = saved(files);
    truncateSync(path, 2 ** 26 + 1);
    for (const location of [path, urlOf(path)]) await rejects(load(location), /limit of 64 MiB/);
  });
});

test("only relative paths are followed, unless allowAbsolute is set", async () => {
  const rock = saved({ "rock.tsx": ROCK });
  for (const source of [rock, pathToFileURL(rock).href, urlOf(rock)]) {
    const path = saved({ "cave.tmx": namingTileset(source) });
    const location = source.startsWith("http") ? urlOf(path) : path;
    requests.length = 0;
    await rejects(loadTiled(location), /cave\.tmx: .*not a relative path/);
    expect(requests.filter((url) => !url.endsWith("cave.tmx"))).toEqual([]);
    expect(bytesOf(addTiled, await loadTiled(location, { allowAbsolute: true }))).toEqual(
      bytesOf(addTiled, parseTiled(CAVE)),
    );
  }
  for (const source of ["C:\\art\\rock.tsx", "\\\\studio\\rock.tsx", "//studio/rock.tsx"]) {
    const read = (path) => (path === "cave.tmx" ? namingTileset(source) : ROCK);
    await rejects(loadTiled("cave.tmx", { read }), /not a relative path/);
  }
});

test("a file that names itself is refused, however long the way round", async () => {
  const instanceOf = (template) => toXml({ type: "template", object: { template } });
  const map = toXml(tiledMap([objectLayer("Things", [{ template: "a.tx" }])]));
  await rejects(loadTiled(saved({ "cave.tmx": namingTileset("./cave.tmx") })), /cave\.tmx: the file names itself/);
  const ring = { "cave.tmx": map, "a.tx": instanceOf("b.tx"), "b.tx": instanceOf("x/../a.tx") };
  await rejects(loadTiled(saved(ring)), /a\.tx: the file names itself, by way of .*b\.tx/);
  const endless = (path) => (path === "cave.tmx" ? map : instanceOf("deeper/a.tx"));
  await rejects(loadTiled("cave.tmx", { read: endless }), /nest deeper than the limit of 64/);
  refuses(() => parseTiled(map, { path: "cave.tmx", read: endless }), "BAD_MAP", /nest deeper than the limit of 64/);
});

describe("a bad Tiled map names its file, the place and the cause", () => {
  const withLayer = (fields) => tiledMap([tileLayer("Rock", [[1, 1]], fields)]);
  const packed = (compression, bytes) => withLayer({ encoding: "base64", compression, data: bytes.toString("base64") });
  const nested = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);
  const damaged = deflateSync(Buffer.alloc(8)).fill(7, 9);
  // A header, and blocks that each repeat a byte 131,072 times: 1 GiB in all.
  const zstdBomb = Buffer.from(`28b52ffd0058${"02001000".repeat(8191)}03001000`, "hex");
  const entities = Array.from({ length: 9 }, (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join("");
  const manyPoints = shapedTile(0, { polyline: Array.from({ length: 5000 }, (_, x) => ({ x, y: x % 2 })) });

  test.each([
    ["neither format", "PK\x03\x04", /neither XML nor JSON/],
    ["a tileset", ROCK, /expected a Tiled map, got "tileset"/],
    ["an LDtk project", ldtkProject([]), /no Tiled map/],
    ["a tileset with no read option", namingTileset("rock.tsx"), /names the file rock\.tsx.*no read option/],
    ["a tile of no size", tiledMap([], { tilewidth: 0 }), /tilewidth must be more than zero/],
    ["an unknown orientation", tiledMap([], { orientation: "round" }), /orientation must be one of/],
    ["a place that is no number", tiledMap([objectLayer("A", [{ id: 5, x: "left" }])]), /object 5: x must be a number/],
    ["a place that is null", tiledMap([objectLayer("A", [{ id: 5, y: null }])]), /object 5: y is missing/],
    ["too few tiles", withLayer({ data: [1] }), /"Rock": the data has 1 tiles, and 2 × 1 needs 2/],
    ["a gid that is no number", toXml(withLayer({ data: [1, "x"] })), /"Rock": a gid must be .* got "x"/],
    ["a gid in no tileset", { ...withLayer(), tilesets: [] }, /"Rock": gid 1 is in no tileset/],
    ["bad base64", withLayer({ encoding: "base64", data: "%%" }), /not base64/],
    ["an unknown compression", packed("lzma", Buffer.alloc(8)), /compression must be one of/],
    ["a wrong checksum", packed("zlib", damaged), /zlib tile data can't be read/],
    ["cut-off gzip", packed("gzip", gzipSync(Buffer.alloc(8)).subarray(0, 12)), /gzip tile data .* ends early/],
    ["gzip that expands too far", packed("gzip", gzipSync(Buffer.alloc(2 ** 24))), /more tiles than the layer has/],
    ["zstd that expands too far", packed("zstd", zstdBomb), /zstd tile data can't be read/],
    [
      "a second zstd frame",
      packed("zstd", Buffer.from("28b52ffd005823000000".repeat(2), "hex")),
      /after its first frame/,
    ],
    ["cut-off zstd", packed("zstd", Buffer.from("28b52ffd005822000000", "hex")), /zstd tile data .* ends early/],
    ["too many cells", withLayer({ width: 1e5, height: 1e5 }), /limit of 2\^26 cells/],
    ["entities that expand", `<!DOCTYPE map [<!ENTITY e0 "ha">${entities}]><map class="&e9;"/>`, /XML is .* malformed/],
    ["deep groups", tiledMap(nested(70, (layers) => [groupLayer("G", layers)], [])), /groups nest deeper/],
    ["deep elements", `<map>${"<a>".repeat(1e5)}${"</a>".repeat(1e5)}</map>`, /elements nest deeper/],
    ["deep values", tiledMap([], { properties: { a: nested(70, (a) => ({ a }), 1) } }), /values nest deeper/],
    [
      "a large tile that is used too often",
      tiledMap([objectLayer("A", Array(1000).fill({ gid: 1 }))], { tilesets: [tileset({ tiles: [manyPoints] })] }),
      /limit of 2\^22 layers, objects, properties and points/,
    ],
  ])("%s", (_, content, cause) => {
    refuses(() => parseTiled(content, { path: "cave.tmx" }), "BAD_MAP", new RegExp(`^cave\\.tmx: .*${cause.source}`));
  });
});

test.each([
  ["Tiled", CAVE, (world, json) => addTiled(world, parseTiled(json), EVERYTHING)],
  ["LDtk", ldtkProject([HALL]), (world, json) => addLdtk(world, parseLdtk(json), { entities: () => true })],
])("%s with any field replaced gives a level, or BAD_MAP and an untouched world", (_, json, add) => {
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const values = fc.constantFrom(undefined, null, -1, 0, 0.5, 1e-300, 1e9, 1e308, "", "x", true, [], [null], {});
  const check = (path, value) => {
    const copy = structuredClone(json);
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
    const world = new World();
    try {
      const { bodies } = add(world, copy);
      expect(bodies.flatMap((id) => Object.values(world.bounds(id))).every(Number.isFinite)).toBe(true);
    } catch (error) {
      expect([error.code ?? error, world.size]).toEqual(["BAD_MAP", 0]);
    }
    world.dispose();
  };
  fc.assert(fc.property(fc.constantFrom(...pathsIn(json)), values, check), { numRuns: 600 });
});

test("a map whose bodies would take too long to make is refused", () => {
  const oblique = tiledMap([tileLayer("Solid", Array(400).fill(Array(400).fill(1)))], { orientation: "oblique" });
  refuses(() => addTiled(new World(), parseTiled(oblique)), "BAD_MAP", /"Solid": .*100,000 solid tiles/);
  const star = Array.from({ length: 101 }, (_, i) => [
    Math.cos((i * 100 * Math.PI) / 101),
    Math.sin((i * 100 * Math.PI) / 101),
  ]);
  const stars = tiledMap([objectLayer("Solid", Array(1000).fill({ polygon: pointList(star) }))]);
  refuses(() => addTiled(new World(), parseTiled(stars)), "BAD_MAP", /100,000 vertices in polygons that cross/);
});
