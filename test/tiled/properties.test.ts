// Lists in each of Tiled's formats, and the defaults that the classes of a project give.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { World } from "graze2d";
import { addTiled, loadTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";
import { folderOf, rejects, serveMaps, urlOf } from "../support/map-files";
import { FORMATS, groupLayer, objectLayer, propertyList, tiledMap, tileLayer, tileset } from "../support/tiled";

serveMaps();

const plain = (value) => JSON.parse(JSON.stringify(value));
const classOf = (name, values, fields) => ({ type: "class", name, members: propertyList(values), ...fields });
const projectOf = (...propertyTypes) => ({ folders: ["."], propertyTypes });
const xmlMap = (properties) =>
  `<map width="1" height="1" tilewidth="8" tileheight="8"><properties>${properties}</properties></map>`;

describe("a class that holds lists and classes", () => {
  const item = (type, value, propertytype) => ({ type, value, propertytype });
  const XML = xmlMap(`
    <property name="patrol" type="class" propertytype="Patrol"><properties>
      <property name="stops" type="list">
        <item type="int" value="3"/>
        <item type="list"><item type="bool" value="true"/><item value="door"/></item>
        <item type="class" propertytype="Pace"><properties><property name="rest" type="int" value="9"/></properties></item>
      </property>
      <property name="pace" type="class" propertytype="Pace">
        <properties><property name="speed" type="float" value="0.5"/></properties>
      </property>
    </properties></property>
    <property name="none" type="list"/>`);
  const stops = [
    item("int", 3),
    item("list", [item("bool", true), item("string", "door")]),
    item("class", { rest: 9 }, "Pace"),
  ];
  const TYPED = tiledMap([], {
    properties: [
      { name: "patrol", ...item("class", { stops, pace: { speed: 0.5 } }, "Patrol") },
      { name: "none", ...item("list", []) },
    ],
  });
  const VALUES = { patrol: { stops: [3, [true, "door"], { rest: 9 }], pace: { speed: 0.5 } }, none: [] };
  const KEYED = tiledMap([], { properties: VALUES, propertytypes: { patrol: "class", none: "list" } });

  test.each([
    ["XML", XML],
    ["JSON", TYPED],
    ["the JSON of Tiled 1.1", KEYED],
  ])("reads the same from %s", (_, content) => expect(plain(parseTiled(content).properties)).toEqual(VALUES));

  test("a script may write the items of a list with no types", () => {
    const value = { loot: [3, { name: "gold", value: 5 }] };
    expect(plain(parseTiled(tiledMap([], { properties: [{ name: "c", type: "class", value }] })).properties.c)).toEqual(
      value,
    );
  });

  test("in the JSON of Tiled 1.1, an item that looks typed is a class like any other", () => {
    const loot = [{ type: "gold", value: 5 }];
    const map = tiledMap([], { properties: { loot }, propertytypes: { loot: "list" } });
    expect(plain(parseTiled(map).properties)).toEqual({ loot });
  });

  test.each([
    ["XML", XML],
    ["JSON", TYPED],
  ])("gets the defaults of its members at every depth, from %s", (_, content) => {
    const members = [
      { name: "pace", type: "class", propertyType: "Pace", value: {} },
      { name: "back", type: "class", propertyType: "Pace", value: { rest: 4 } },
      { name: "stops", type: "list", value: [] },
      { name: "keys", type: "list", value: [item("int", 1)] },
      { name: "mood", type: "string", propertyType: "Mood", value: "calm" },
    ];
    const mood = { type: "enum", name: "Mood", values: ["calm"] };
    const project = projectOf({ type: "class", name: "Patrol", members }, classOf("Pace", { speed: 1, rest: 2 }), mood);
    expect(plain(parseTiled(content, { project }).properties.patrol)).toEqual({
      stops: [3, [true, "door"], { speed: 1, rest: 9 }],
      pace: { speed: 0.5, rest: 2 },
      back: { speed: 1, rest: 4 },
      keys: [1],
      mood: "calm",
    });
  });
});

const PROJECT = projectOf(
  classOf("Wall", { solid: true }),
  classOf("Ghost", { collidable: false }),
  classOf("Crate", { solid: true }, { useAs: ["object"] }),
);
const BOX = { width: 16, height: 16 };
const WALLS = tiledMap([tileLayer("Ground", [[1, 2, 3, 4, 5]])], {
  tilesets: [
    tileset({
      tiles: [
        { id: 0, type: "Wall" },
        { id: 1, class: "Wall", properties: propertyList({ Solid: false }) },
        { id: 2, type: "Crate" },
        { id: 3, objectgroup: { objects: [{ ...BOX, type: "Ghost" }] } },
        { id: 4, type: "Unknown", properties: propertyList({ Collidable: true }) },
      ],
    }),
  ],
});

function solidsOf(map, backend) {
  const world = new World({ backend });
  addTiled(world, map);
  return [0, 1, 2, 3, 4].map((column) => world.queryPoint(16 * column + 8, 8).length).join("");
}

describe.each(Object.entries(FORMATS))("in %s", (_, write) => {
  test.each(BACKENDS)("the classes of a project make tiles, shapes, objects and layers solid, on %s", (backend) => {
    const solids = (map, project) => solidsOf(parseTiled(write(map), { project }), backend);
    expect([solids(WALLS), solids(WALLS, PROJECT), solids(WALLS, `\ufeff${JSON.stringify(PROJECT)}`)]).toEqual([
      "00011",
      "10001",
      "10001",
    ]);
    const layers = [
      objectLayer("Things", [{ ...BOX, type: "Crate" }]),
      tileLayer("Ground", [[0, 1]], { class: "Wall" }),
      groupLayer("House", [tileLayer("Ground", [[0, 0, 1]])], { class: "Wall" }),
      tileLayer("Collision", [[0, 0, 0, 1]], { class: "Ghost" }),
      objectLayer("Things", [{ ...BOX, x: 64 }], { properties: propertyList({ collidable: true }) }),
    ];
    expect([solids(tiledMap(layers)), solids(tiledMap(layers), PROJECT)]).toEqual(["00011", "11101"]);
  });

  test("the nearest of an object, its template, its tile and their classes decides", () => {
    const SOURCES = ["object", "template", "tile", "objectClass", "tileset", "tilesetClass"];
    // Each source sets its own name, and those of the nearer ones.
    const valuesOf = (source) =>
      Object.fromEntries(SOURCES.slice(0, SOURCES.indexOf(source) + 1).map((name) => [name, source]));
    const setBy = (source) => ({ properties: propertyList(valuesOf(source)) });
    const project = projectOf(...["objectClass", "tilesetClass"].map((name) => classOf(name, valuesOf(name))));
    project.propertyTypes.push(classOf("tileClass", { tileset: "tileClass", solid: true }));
    const tiles = [{ id: 0, type: "tileClass", ...setBy("tile") }];
    const map = tiledMap([objectLayer("Things", [{ gid: 1, template: "gem.tx", ...setBy("object") }])], {
      class: "objectClass",
      tilesets: [tileset({ class: "tilesetClass", tiles, ...setBy("tileset") })],
    });
    const read = () => write({ type: "template", object: { type: "objectClass", ...setBy("template") } });
    const parsed = parseTiled(write(map), { project, read });
    const [{ properties }] = addTiled(new World(), parsed).objects;
    expect(plain(properties)).toEqual(Object.fromEntries(SOURCES.map((name) => [name, name])));
    expect(parsed.properties.OBJECTCLASS).toBe("objectClass");
    // Only an object with no class of its own has that of its tile.
    const classless = parseTiled(write({ ...map, layers: [objectLayer("Things", [{ gid: 1 }])] }), { project });
    const [{ properties: ofTile, body }] = addTiled(new World(), classless).objects;
    expect([ofTile.tile, ofTile.tileset, body]).toEqual(["tile", "tileClass", 0]);
  });
});

test("loadTiled reads the project as it does the map", async () => {
  const files = { "maps/cave.tmj": WALLS, "game.tiled-project": PROJECT };
  const folder = folderOf(files);
  const [map, project] = Object.keys(files).map((name) => join(folder, name));
  for (const locate of [String, pathToFileURL, urlOf]) {
    expect(solidsOf(await loadTiled(locate(map), { project: locate(project), root: locate(folder) }))).toBe("10001");
  }
  const read = (path) => files[path];
  expect(solidsOf(await loadTiled("maps/cave.tmj", { project: "game.tiled-project", read }))).toBe("10001");
  await rejects(loadTiled(map, { project, root: join(folder, "maps") }), /game\.tiled-project: .*outside the root/);
  await rejects(loadTiled(map, { project: `${project}2` }), /game\.tiled-project2: .*ENOENT/);
  await expect(loadTiled(map, { project: PROJECT })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("a project that can't give its defaults says why", () => {
  const parse = (project) => () => parseTiled(WALLS, { project });
  refuses(parse(5), "INVALID_ARGUMENT", /parseTiled: project must be a file's text/);
  refuses(parse("game.tiled-project"), "BAD_MAP", /^the project: the JSON is .* at line 1, column 1/);
  refuses(parse(WALLS), "BAD_MAP", /^the project: this is no Tiled project/);
  const holdsItself = { type: "class", name: "Wall", members: [{ name: "a", type: "class", propertyType: "Wall" }] };
  refuses(parse(projectOf(holdsItself)), "BAD_MAP", /values nest deeper/);
  const { warnings } = addTiled(new World(), parse({ folders: [], objectTypesFile: "objecttypes.xml" })());
  expect(warnings).toEqual([expect.stringMatching(/its file of object types is skipped/)]);
});

test("defaults count toward the limits each time that they are used", () => {
  const project = projectOf(classOf("Big", Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`p${i}`, i]))));
  const map = tiledMap([objectLayer("Things", Array(1000).fill({ type: "Big" }))]);
  refuses(() => parseTiled(map, { project }), "BAD_MAP", /limit of 2\^22/);
});
