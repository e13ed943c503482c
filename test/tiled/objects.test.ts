// Tiled's objects, templates and properties. The oracles go backward, from a point of the world to the object's own frame.

import fc from "fast-check";
import { World } from "graze2d";
import { addTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { signedDistance } from "../support/oracle";
import {
  EVERYTHING,
  FLIP_X,
  FLIP_Y,
  groupLayer,
  HOOK,
  LOADERS,
  matchSolids,
  objectLayer,
  pointList,
  propertyList,
  shapedTile,
  tiledMap,
  tileset,
  toXml,
  turnedBack,
} from "../support/tiled";

const BOW_TIE = [0, 40, 40, 0].map((x, i) => [x, i % 2 ? 24 : 0]);
const withObjects = (objects, fields) => tiledMap([objectLayer("Things", objects)], fields);
const inBox = (u, v, width, height) => Math.max(-u, u - width, -v, v - height);

/** The fields of an object of 40 × 24, and its distance from a point of its own frame. */
const FIGURES = {
  rectangle: [{ width: 40, height: 24 }, (u, v) => inBox(u, v, 40, 24)],
  ellipse: [{ width: 40, height: 24, ellipse: true }, (u, v) => 12 * (Math.hypot(u / 20 - 1, v / 12 - 1) - 1)],
  circle: [{ width: 24, height: 24, ellipse: true }, (u, v) => Math.hypot(u - 12, v - 12) - 12],
  capsule: [
    { width: 40, height: 24, capsule: true },
    (u, v) => Math.hypot(Math.max(Math.abs(u - 20) - 8, 0), v - 12) - 12,
  ],
  "concave polygon": [{ polygon: pointList(HOOK) }, (u, v) => signedDistance([u, v], [HOOK])],
  "polygon that crosses itself": [{ polygon: pointList(BOW_TIE) }, (u, v) => signedDistance([u, v], [BOW_TIE])],
};
/** A 32-gon falls short of its ellipse by less than this. */
const CURVE = 0.15;

const ALIGNMENTS = {
  unspecified: [0, 1],
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
};

describe.each(LOADERS)("%s", (_, load) => {
  describe.each(Object.entries(FIGURES))("a %s", (_, [fields, distanceAt]) => {
    test.each([0, 90, -37])("turns by %i° about its position", (rotation) => {
      const { world } = load(withObjects([{ ...fields, x: 50, y: 70, rotation }]), EVERYTHING);
      matchSolids(world, [0, 20, 100, 120], (x, y) => distanceAt(...turnedBack(x - 50, y - 70, rotation)), CURVE);
    });

    test("is projected on an isometric map, and then turned", () => {
      const grid = { orientation: "isometric", height: 3, tilewidth: 32 };
      const { world } = load(withObjects([{ ...fields, x: 30, y: 10, rotation: 20 }], grid), EVERYTHING);
      const unprojected = (across, down) => distanceAt(down + across / 2, down - across / 2);
      matchSolids(world, [18, -30, 118, 70], (x, y) => unprojected(...turnedBack(x - 68, y - 20, 20)), CURVE);
    });

    test("is the collision shape of a tile object, however that is stretched, flipped, turned and aligned", () => {
      const [size, flag] = [fc.integer({ min: 30, max: 90 }), fc.boolean()];
      const alignments = fc.constantFrom(...Object.keys(ALIGNMENTS));
      const cases = fc.tuple(size, size, flag, flag, fc.integer({ min: -180, max: 180 }), alignments);
      const check = ([width, height, flipX, flipY, rotation, objectalignment]) => {
        const tiles = [shapedTile(0, { ...fields, x: 4, y: 2, rotation: 10 })];
        const set = tileset({ tilewidth: 48, tileheight: 32, objectalignment, tileoffset: { x: 3, y: -2 }, tiles });
        const gid = 1 + (flipX ? FLIP_X : 0) + (flipY ? FLIP_Y : 0);
        const { world } = load(withObjects([{ gid, x: 7, y: 9, width, height, rotation }], { tilesets: [set] }));
        const [anchorX, anchorY] = ALIGNMENTS[objectalignment];
        const inImage = (x, y) => {
          const [across, down] = turnedBack(x - 7, y - 9, rotation);
          const [u, v] = [48 * (across / width + anchorX) - 3, 32 * (down / height + anchorY) + 2];
          return distanceAt(...turnedBack((flipX ? 48 - u : u) - 4, (flipY ? 32 - v : v) - 2, 10));
        };
        matchSolids(world, [-100, -100, 110, 110], inImage, CURVE);
      };
      fc.assert(fc.property(cases, check), { numRuns: 12 });
    });
  });

  test("a circle stays exact, and a polyline stays open", () => {
    const polyline = pointList(BOW_TIE.slice(0, 3));
    const { world, level } = load(withObjects([FIGURES.circle[0], { x: 100, polyline }]), EVERYTHING);
    near(world.nearest(12 + 21, 12 + 28).distance, 35 - 12, 1e-9);
    near(world.raycast(120, -9, 0, 50).y, 12);
    expect(level.objects[1].points).toEqual([100, 0, 140, 24, 140, 0]);
  });

  test("a tile object with no shapes is its image's box, which on an isometric map stands on its bottom centre", () => {
    const grid = { orientation: "isometric", height: 3, tilewidth: 32 };
    const { world, level } = load(withObjects([{ gid: 1, x: 30, y: 10 }], grid), EVERYTHING);
    expect(world.bounds(0)).toEqual({ minX: 60, minY: 4, maxX: 76, maxY: 20 });
    expect(level.objects[0]).toMatchObject({ x: 68, y: 20, width: 16, height: 16, center: { x: 68, y: 12 } });
  });

  test("every object is listed in world units, with a body or without", () => {
    const objects = [
      { id: 1, name: "Start", type: "spawn", point: true, x: 8, y: 4, properties: propertyList({ Lives: 3 }) },
      { id: 2, class: "crate", x: 20, y: 0, width: 10, height: 6, rotation: 90, visible: false },
      { id: 3, text: { text: "<b> & more" }, width: 5, height: 5 },
    ];
    const map = tiledMap([groupLayer("All", [objectLayer("Things", objects, { offsetx: 1 })], { offsety: 2 })]);
    const choose = (object) => object.class === "crate" && { static: false, mass: 5, id: 9 };
    const { world, level } = load(map, { x: 100, scale: 2, objects: choose });
    const [start, crate, sign] = level.objects;
    expect(start).toMatchObject({ name: "Start", class: "spawn", shape: "point", x: 118, y: 12, body: null });
    expect([start.properties.lives, start.properties.absent, { ...start.properties }]).toEqual([
      3,
      undefined,
      { Lives: 3 },
    ]);
    expect(crate).toMatchObject({ x: 142, y: 4, width: 20, height: 12, angle: Math.PI / 2, visible: false, body: 9 });
    nearAll(crate.center, { x: 136, y: 14 });
    nearAll(world.bounds(9), { minX: 130, minY: 4, maxX: 142, maxY: 24 });
    expect(world.get(9)).toMatchObject({ static: false, mass: 5 });
    expect(level.source(9)).toEqual({ object: crate, layer: expect.objectContaining({ groups: ["All"] }) });
    expect([sign.text, level.warnings]).toEqual(["<b> & more", []]);
  });

  test("by default, objects are solid by a property, their layer's name or their tile's shapes", () => {
    const square = (name, values = {}) => ({ name, width: 4, height: 4, properties: propertyList(values) });
    const layers = [
      objectLayer("Things", [square("zone"), square("door", { Collides: true }), { name: "rock", gid: 1 }]),
      objectLayer("Collision", [square("wall"), square("fog", { collides: "false" })]),
    ];
    const { level } = load(tiledMap(layers, { tilesets: [tileset({ tiles: [shapedTile(0, square(""))] })] }));
    expect(level.objects.filter(({ body }) => body !== null).map(({ name }) => name)).toEqual(["door", "rock", "wall"]);
  });

  test("an instance overrides its template field by field, and a template counts gids in its own tileset", () => {
    const coin = { id: 2, type: "coin", properties: propertyList({ worth: 1, sound: "ding", spins: true }) };
    const files = {
      "sets/items": tileset({
        type: "tileset",
        name: "items",
        tiles: [coin],
        properties: propertyList({ art: "old" }),
      }),
      "maps/kinds/gem": {
        type: "template",
        tileset: { firstgid: 1, source: "../../sets/items" },
        object: { name: "Gem", gid: 3, width: 8, height: 8, properties: propertyList({ worth: 5, sound: "chime" }) },
      },
    };
    const objects = [
      { template: "kinds/gem", x: 20, y: 30, properties: propertyList({ Worth: 9 }) },
      { template: "kinds/gem", name: "Pebble", gid: 3, width: 4 },
    ];
    const { world, level } = load(withObjects(objects), EVERYTHING, files);
    const [gem, pebble] = level.objects;
    expect(gem).toMatchObject({ name: "Gem", class: "coin", tile: { tileset: "items", id: 2 } });
    expect({ ...gem.properties }).toEqual({ art: "old", spins: true, sound: "chime", Worth: 9 });
    expect(world.bounds(gem.body)).toEqual({ minX: 20, minY: 22, maxX: 28, maxY: 30 });
    expect(pebble).toMatchObject({ name: "Pebble", class: "", width: 4, height: 8, tile: { tileset: "rock" } });
  });

  test("a tile's collision shape may be a template, relative to its tileset", () => {
    const files = {
      "sets/rock": tileset({ type: "tileset", tiles: [shapedTile(0, { template: "hook", x: 1 })] }),
      "sets/hook": { type: "template", object: { polygon: pointList(HOOK) } },
    };
    const map = withObjects([{ gid: 1, y: 16 }], { tilesets: [{ firstgid: 1, source: "../sets/rock" }] });
    matchSolids(load(map, {}, files).world, [0, 0, 16, 16], (x, y) => signedDistance([x - 1, y], [HOOK]));
  });
});

test("values may nest or be lists, alike in both formats", () => {
  const loot = { name: "loot", type: "list", value: [{ type: "int", value: 4 }] };
  const json = tiledMap([], { properties: [{ name: "stats", type: "class", value: { Speed: 2.5 } }, loot] });
  const xml = toXml(tiledMap([])).replace(
    "<tileset",
    `<properties>
      <property name="stats" type="class"><properties><property name="Speed" type="float" value="2.5"/></properties></property>
      <property name="loot" type="list"><item type="int" value="4"/></property>
    </properties><tileset`,
  );
  for (const { properties } of [parseTiled(json), parseTiled(xml)]) {
    expect([structuredClone(properties), properties.STATS.speed]).toEqual([{ stats: { Speed: 2.5 }, loot: [4] }, 2.5]);
  }
});

test("a property named __proto__ is only a property", () => {
  const map = withObjects([
    { width: 4, height: 4, properties: [{ name: "__proto__", type: "class", value: { solid: true } }] },
  ]);
  expect(addTiled(new World(), parseTiled(map)).bodies).toEqual([]);
});
