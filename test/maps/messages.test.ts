// Errors say where a fault is, and quote nothing of a file that a map names.

import { once } from "node:events";
import { createServer } from "node:net";
import { inspect } from "node:util";
import { World } from "graze2d";
import { addLdtk, loadLdtk, parseLdtk } from "graze2d/ldtk";
import { addTiled, loadTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, onTestFinished, test } from "vitest";
import { refuses } from "../support/checks";
import { entityLayer, intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";
import { rejects, saved, serveMaps, urlOf } from "../support/map-files";
import { EVERYTHING, objectLayer, tiledMap, tileLayer, tileset } from "../support/tiled";

serveMaps();

const [WORD, NUMBER] = ["CANARY", 7654321];
const leaksOf = (error) => inspect(error, { depth: 9, showHidden: true }).match(/CANARY|7654321/gi) ?? [];

const WITH_TILESET = tiledMap([tileLayer("Solid", [[1]])], { tilesets: [{ firstgid: 1, source: "secret.json" }] });
const WITH_TEMPLATE = tiledMap([objectLayer("Solid", [{ template: "secret.json" }])]);
const WITH_LEVEL = ldtkProject([ldtkLevel("A", null, { externalRelPath: "secret.json" })]);

describe.each([
  ["Tiled", WITH_TILESET, loadTiled],
  ["LDtk", WITH_LEVEL, loadLdtk],
])("%s", (_, map, load) => {
  test.each([
    `${WORD}=${NUMBER}`,
    `{"key": ${WORD}}`,
    `{"${WORD}": ${NUMBER},}`,
    `{"type": "${WORD}"}`,
    `{"objects": [{"template": "${WORD}.json"}], "levels": [{"externalRelPath": "${WORD}.json"}]}`,
    `"${WORD}"`,
    `${NUMBER}`,
    `<${WORD}>${NUMBER}`,
    `<${WORD} />`,
    `<a ${WORD}="1" ${WORD}="2" />`,
    `<a>&${WORD};</a>`,
  ])("nothing of %s comes back", async (text) => {
    const path = saved({ "map.json": map, "secret.json": text });
    const parsing = (name) => (name === "map.json" ? map : JSON.parse(text));
    for (const [location, options] of [[path], [urlOf(path)], ["map.json", { read: parsing }]]) {
      const error = await load(location, options).catch((error) => error);
      expect([error.code, error.message, leaksOf(error)]).toEqual([
        "BAD_MAP",
        expect.stringMatching(/secret\.json/),
        [],
      ]);
    }
  });

  test("nothing of an answer that is not HTTP comes back", async () => {
    const server = createServer((socket) => socket.once("data", () => socket.end(`${WORD}\r\n`)));
    onTestFinished(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const loading = load(`http://127.0.0.1:${server.address().port}/map.json`);
    await rejects(loading, /map\.json: the file can't be read: fetch failed/);
    expect(leaksOf(await loading.catch((error) => error))).toEqual([]);
  });
});

const PROPERTIES = [
  { name: WORD, type: "int", value: NUMBER },
  { name: WORD, type: "list", value: [{ type: "bool", value: true }] },
  { name: WORD, type: "class", propertytype: WORD, value: { [WORD]: [{ type: "float", value: NUMBER }] } },
];
const OBJECT = { id: NUMBER, name: WORD, type: WORD, x: 0, width: 2, height: 2, properties: PROPERTIES };
const TILE = {
  id: NUMBER,
  type: WORD,
  objectgroup: { objects: [{ ...OBJECT, template: "", polygon: [{ x: 1, y: 2 }] }] },
};
const OLD_TILES = {
  tiles: { [NUMBER]: { objectgroup: { objects: [OBJECT] } } },
  tileproperties: { [NUMBER]: { [WORD]: 1 } },
  tilepropertytypes: { [NUMBER]: { [WORD]: "int" } },
};
const ENTITY = { __identifier: WORD, px: [1, 2], width: 1, height: 1, fieldInstances: [{ __identifier: WORD }] };
const LEVEL = ldtkLevel(WORD, [
  intGrid([[1]], { __identifier: WORD, autoLayerTiles: [{ px: [0, 0], t: NUMBER, f: 0 }] }),
  intGrid([[1]], { intGridCsv: null, intGrid: [{ coordId: 0, v: 0 }] }),
  entityLayer([ENTITY]),
]);
const PROJECT = { propertyTypes: [{ type: "class", name: WORD, useAs: ["object"], members: PROPERTIES.slice(0, 2) }] };

const tiledWith = (map) => (world, file) => addTiled(world, parseTiled(map, { read: () => file }), EVERYTHING);

test.each([
  [
    "a tileset",
    tileset({ type: "tileset", name: WORD, objectalignment: "top", tiles: [TILE] }),
    tiledWith(WITH_TILESET),
  ],
  ["an old tileset", tileset(OLD_TILES), tiledWith(WITH_TILESET)],
  ["a template", { tileset: tileset({ source: "" }), object: { ...OBJECT, gid: NUMBER } }, tiledWith(WITH_TEMPLATE)],
  ["a project", PROJECT, (_, project) => parseTiled(tiledMap([objectLayer("A", [{ type: WORD }])]), { project })],
  ["a level", LEVEL, (world, file) => addLdtk(world, parseLdtk(WITH_LEVEL, { read: () => file }), EVERYTHING)],
])("with any field of %s replaced, the error quotes none of it", (_, file, add) => {
  const pathsIn = (value) =>
    typeof value === "object" && value !== null
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const world = new World();
  add(world, file);
  const errors = pathsIn(file).flatMap((path) =>
    [undefined, WORD, `${WORD}.txt`, NUMBER, -NUMBER, NUMBER + 0.5, [WORD], { [WORD]: WORD }].flatMap((value) => {
      const copy = JSON.parse(JSON.stringify(file));
      path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
      // The location of a file that is read is named, and these would be read.
      if (["source", "template"].includes(path.at(-1)) && !`${value}`.endsWith(".txt")) return [];
      try {
        add(world, copy);
        return [];
      } catch (error) {
        return error;
      }
    }),
  );
  expect(errors.length).toBeGreaterThan(20);
  expect(errors.filter((error) => error.code !== "BAD_MAP" || leaksOf(error).length > 0)).toEqual([]);
});

test("a place that is out of range is not quoted", () => {
  const level = ldtkLevel("A", [entityLayer([{ ...ENTITY, px: [NUMBER, 0] }])]);
  const add = () =>
    addLdtk(new World(), parseLdtk(WITH_LEVEL, { read: () => level }), { x: 1e9, entities: () => true });
  refuses(add, "BAD_MAP", /entity at index 0: .*within the limit of 1e9$/);
});

test("an error counts the things of a named file, and a warning names them", () => {
  const withShape = (fields) => tileset({ tiles: [{ id: 9, objectgroup: { objects: [{ id: 4, ...fields }] } }] });
  const add = (shape) => tiledWith(WITH_TILESET)(new World(), withShape(shape));
  const place = /^secret\.json: tile at index 0: objectgroup: object at index 0: x must be a number .*, got a string$/;
  refuses(() => add({ x: "left" }), "BAD_MAP", place);
  expect(add({ point: true }).warnings).toEqual([expect.stringMatching(/tile 9: objectgroup: object 4: this point/)]);
});

test.each([
  ['{\n "a": 1,\n "b": nope }', "JSON", 3, 7],
  ['{"a": [1,\r\n2,]}', "JSON", 2, 3],
  ['{"a": 1 // why\n}', "JSON", 1, 9],
  ['\ufeff\r\n\n  {"a" 1}', "JSON", 3, 8],
  ['\ufeff{"a": [1, 2', "JSON", 1, 12],
  ["<map>\r\n <a b=1/></map>", "XML", 2, 7],
  ["\n\n <map a></map>", "XML", 3, 8],
])("the fault in %j has its line and column", (text, language, line, column) => {
  const message = new RegExp(`^the map: the ${language} is cut off or malformed at line ${line}, column ${column}$`);
  refuses(() => parseTiled(text), "BAD_MAP", message);
});

test("cut-off JSON that nests without end is a bad map", () => {
  refuses(() => parseLdtk(`{"a":${"[".repeat(1e6)}`), "BAD_MAP", /nest deeper/);
});
