// Tiled's tile layers. The oracles go backward, from a point of the world to a pixel of a tile's image.

import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { circle, World } from "graze2d";
import { addTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { signedDistance } from "../support/oracle";
import {
  EVERYTHING,
  FLIP_DIAGONAL,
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
  TURN_120,
  tiledMap,
  tileLayer,
  tileset,
  toXml,
  turnedBack,
} from "../support/tiled";

const HOOK_TILE = shapedTile(0, { polygon: pointList(HOOK) });
const flagsOf = (...pairs) => pairs.reduce((sum, [isSet, flag]) => sum + (isSet ? flag : 0), 0);
const cellsOf = (world, id, columns, rows) =>
  Array.from({ length: columns * rows }, (_, i) => world.getTile(id, i % columns, Math.floor(i / columns)));

const PATTERN = Array.from({ length: 64 * 64 }, (_, i) => Number((i * 7 + (i >> 6)) % 5 === 0));
const PATTERN_BYTES = Buffer.from(Uint32Array.from(PATTERN).buffer);
const base64 = (compression, bytes) => ({ encoding: "base64", compression, data: bytes.toString("base64") });
const ENCODINGS = {
  CSV: { data: PATTERN },
  base64: base64("", PATTERN_BYTES),
  zlib: base64("zlib", deflateSync(PATTERN_BYTES)),
  gzip: base64("gzip", gzipSync(PATTERN_BYTES)),
  // The same bytes, through `zstd -19`.
  zstd: base64(
    "zstd",
    Buffer.from(
      "KLUv/QRo/QEAEAEAHajgx9BTZQwQToRXhP9/xfgB8gXIN4B8AfIJkE+AfAPkCyDfAPkC5FOAfAE237/c/AP8AcB+F/G5c1UK1tTZ5g==",
      "base64",
    ),
  ),
};

describe.each(LOADERS)("%s", (_, load) => {
  test.each(Object.keys(ENCODINGS))("a layer in %s becomes one static tile map", (encoding) => {
    const layer = { type: "tilelayer", name: "Solid", width: 64, height: 64, ...ENCODINGS[encoding] };
    const { world, level } = load(tiledMap([layer]));
    expect([level.bodies, level.warnings, world.size, world.get(0).static]).toEqual([[0], [], 1, true]);
    expect(cellsOf(world, 0, 64, 64)).toEqual(PATTERN);
  });

  test("shapes follow their image through flips, sizes, offsets, groups and the placement", () => {
    const [size, shift, flag] = [fc.integer({ min: 16, max: 40 }), fc.integer({ min: -9, max: 9 }), fc.boolean()];
    const cases = fc.tuple(size, size, shift, shift, flag, flag, flag, flag, fc.constantFrom(1, 0.5, 3));
    const check = ([width, height, offsetX, offsetY, flipX, flipY, diagonal, isCollection, scale]) => {
      const gid = 5 + flagsOf([flipX, FLIP_X], [flipY, FLIP_Y], [diagonal, FLIP_DIAGONAL]);
      const sizes = isCollection
        ? { tiles: [{ ...HOOK_TILE, imagewidth: width, imageheight: height }] }
        : { tiles: [HOOK_TILE], tilewidth: width, tileheight: height };
      const tilesets = [tileset({ firstgid: 5, tileoffset: { x: offsetX, y: offsetY }, ...sizes }), tileset()];
      const layer = tileLayer("Rock", [[0], [gid]], { offsetx: 3, offsety: -2 });
      const map = tiledMap([groupLayer("Cave", [layer], { offsetx: 10, offsety: 20 })], { tilesets });
      const { world } = load(map, { x: 100, y: -50, scale });

      const [drawnWidth, drawnHeight] = diagonal ? [height, width] : [width, height];
      const [left, top] = [100 + scale * (13 + offsetX), -50 + scale * (18 + 32 - drawnHeight + offsetY)];
      matchSolids(world, [left - scale, top - scale, left + 44 * scale, top + 44 * scale], (x, y) => {
        let [u, v] = [(x - left) / scale, (y - top) / scale];
        if (flipY) v = drawnHeight - v;
        if (flipX) u = drawnWidth - u;
        return signedDistance(diagonal ? [v, u] : [u, v], [HOOK]);
      });
    };
    fc.assert(fc.property(cases, check), { numRuns: 40 });
  });

  test("a large tile with no shapes fills only its cell, and one drawn at the grid's size shrinks its shapes", () => {
    const large = { tilewidth: 32, tileheight: 32 };
    const plain = load(tiledMap([tileLayer("Solid", [[1]])], { tilesets: [tileset(large)] })).world;
    expect(plain.bounds(0)).toEqual({ minX: 0, minY: 0, maxX: 16, maxY: 16 });
    const tilesets = [tileset({ ...large, tilerendersize: "grid", tiles: [HOOK_TILE] })];
    const { world } = load(tiledMap([tileLayer("Rock", [[1]])], { tilesets }));
    matchSolids(world, [0, 0, 16, 16], (x, y) => signedDistance([2 * x, 2 * y], [HOOK]));
  });

  const diamond = (x, y) => [x, y - 10, x + 18, y, x, y + 10, x - 18, y];
  const pointyHexagon = (x, y) => [x, y - 10, x + 18, y - 4, x + 18, y + 4, x, y + 10, x - 18, y + 4, x - 18, y - 4];
  const flatHexagon = (x, y) => [x - 18, y, x - 4, y - 10, x + 4, y - 10, x + 18, y, x + 4, y + 10, x - 4, y + 10];
  const staggered = (orientation, outlineAt, side) =>
    ["odd", "even"].flatMap((staggerindex) => {
      const shift = (index) => (Math.abs(index % 2) === (staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);
      const places = {
        x: (column, row) => outlineAt.x(18 + (column * (36 + side)) / 2, 10 + 20 * (row + shift(column))),
        y: (column, row) => outlineAt.y(18 + 36 * (column + shift(row)), 10 + (row * (20 + side)) / 2),
      };
      return ["x", "y"].map((axis) => [
        { orientation, staggeraxis: axis, staggerindex, hexsidelength: side },
        places[axis],
      ]);
    });
  const GRIDS = [
    [{ orientation: "isometric" }, (column, row) => diamond(18 * (3 + column - row), 10 * (1 + column + row))],
    ...staggered("staggered", { x: diamond, y: diamond }, 0),
    ...staggered("hexagonal", { x: flatHexagon, y: pointyHexagon }, 8),
    [
      { orientation: "oblique", skewx: 7 },
      (column, row) => [0, 0, 36, 0, 43, 20, 7, 20].map((at, i) => at + (i % 2 ? 20 * row : 36 * column + 7 * row)),
    ],
  ];

  test.each(GRIDS)("cells lie where the editor draws them, and lead back to their place: %j", (grid, outlineOf) => {
    const chunk = { x: -2, y: -3, width: 4, height: 5, data: [..."10110110010111100101"].map(Number) };
    const fields = { ...grid, infinite: true, height: 3, tilewidth: 36, tileheight: 20 };
    const { world, level } = load(tiledMap([{ type: "tilelayer", name: "Solid", chunks: [chunk] }], fields));
    const cells = chunk.data.flatMap((gid, i) => (gid ? [{ column: (i % 4) - 2, row: Math.floor(i / 4) - 3 }] : []));
    const rings = cells.map(({ column, row }) =>
      outlineOf(column, row).flatMap((x, i, flat) => (i % 2 ? [] : [[x, flat[i + 1]]])),
    );
    const distanceAt = (x, y) => Math.min(...rings.map((ring) => signedDistance([x, y], [ring])));
    matchSolids(world, [-100, -70, 160, 70], distanceAt);
    for (const [i, ring] of rings.entries()) {
      const [x, y] = [0, 1].map((axis) => ring.reduce((sum, corner) => sum + corner[axis], 0) / ring.length);
      const [{ body, part }] = world.queryParts(circle(1), { x, y });
      expect(level.source(body, part)).toMatchObject({ ...cells[i], layer: { name: "Solid" }, tile: { gid: 1 } });
    }
  });

  test("a body slides along a row of isometric tiles without catching on their seams", () => {
    const fields = { orientation: "isometric", tilewidth: 32, tileheight: 16 };
    const { world } = load(tiledMap([tileLayer("Solid", [Array(20).fill(1)])], fields));
    // The row's upper side starts at (16, 0), and runs along (2, 1).
    const ball = world.add(circle(Math.sqrt(5)), { x: 16 + 20 + 1, y: 10 - 2 });
    for (let step = 0; step < 50; step++) world.move(ball, 0, 10);
    nearAll(world.getPose(ball), { x: 37 + 200, y: 8 + 100 }, 1e-4);
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 7])("on a hexagonal map, the flags %i turn a tile about its middle", (bits) => {
    const gid = 1 + flagsOf([bits & 1, FLIP_DIAGONAL], [bits & 2, TURN_120], [bits & 4, FLIP_X]);
    const fields = { orientation: "hexagonal", hexsidelength: 8, tilesets: [tileset({ tiles: [HOOK_TILE] })] };
    const { world } = load(tiledMap([tileLayer("Rock", [[gid]])], fields));
    matchSolids(world, [-4, -4, 20, 20], (x, y) => {
      const [u, v] = turnedBack(x - 8, y - 8, 60 * (bits & 3));
      return signedDistance([8 + (bits & 4 ? -u : u), 8 + v], [HOOK]);
    });
  });

  test("the shapes of a tileset with an isometric grid are projected", () => {
    const grid = { orientation: "isometric", width: 32, height: 16 };
    const tiles = [shapedTile(0, { x: 0, y: 0, width: 16, height: 8 })];
    const tilesets = [tileset({ tilewidth: 32, tileheight: 48, grid, tiles })];
    const { world } = load(tiledMap([tileLayer("Rock", [[1]])], { orientation: "isometric", tilewidth: 32, tilesets }));
    const halfCell = [16, 32, 24, 8].map((x, i) => [x, [0, 8, 12, 4][i]]);
    matchSolids(world, [0, -8, 32, 16], (x, y) => signedDistance([x, y], [halfCell]));
  });

  test("chunks that are far apart take no cells between them, and neighbours share a tile map", () => {
    const chunkAt = (x, y) => ({ x, y, width: 16, height: 16, data: Array(256).fill(1) });
    const chunks = [chunkAt(-16, 0), chunkAt(4_000_000, -3_000_000), chunkAt(0, 0)];
    const layers = [
      { type: "tilelayer", name: "Solid", chunks },
      { type: "tilelayer", name: "Empty", chunks: [] },
    ];
    const { world, level } = load(tiledMap(layers, { infinite: true }));
    expect(level.bodies.map((id) => world.get(id).tiles.columns * world.get(id).tiles.rows)).toEqual([512, 256]);
    const { body, part, y } = world.raycast(64_000_020, -48_000_100, 0, 500);
    near(y, -48_000_000);
    expect(level.source(body, part)).toMatchObject({ column: 4_000_001, row: -3_000_000 });
  });

  describe("what is solid", () => {
    const tiles = [
      { id: 1, properties: propertyList({ collides: true }) },
      { id: 2, properties: propertyList({ Solid: "True" }) },
      { id: 3, properties: propertyList({ collides: "false" }) },
      shapedTile(4, { width: 16, height: 12 }),
      { ...shapedTile(5, { width: 16, height: 12 }), type: "ghost", properties: propertyList({ solid: false }) },
    ];
    const withRow = (wrap) => tiledMap([wrap([[1, 2, 3, 4, 5, 6]])], { tilesets: [tileset({ tiles })] });
    const solidColumns = (world, filter) =>
      [0, 1, 2, 3, 4, 5].filter((column) => world.queryPoint(16 * column + 8, 8, filter).length > 0);

    test.each([
      ["an ordinary layer", (rows) => tileLayer("Ground", rows), [1, 2, 4]],
      [
        "a hidden layer named for collisions",
        (rows) => tileLayer("COLLISIONS", rows, { visible: false }),
        [0, 1, 2, 4],
      ],
      ["a group named so", (rows) => groupLayer("solid_stuff", [tileLayer("Ground", rows)]), [0, 1, 2, 4]],
      ["a layer named against it", (rows) => tileLayer("NoCollision", rows), [1, 2, 4]],
      ["a solid layer", (rows) => tileLayer("A", rows, { properties: propertyList({ SOLID: true }) }), [0, 1, 2, 4]],
      ["a layer that is not", (rows) => tileLayer("A", rows, { properties: propertyList({ solid: false }) }), [1, 2]],
    ])("by default, in %s", (_, wrap, columns) => expect(solidColumns(load(withRow(wrap)).world)).toEqual(columns));

    test("the callback chooses, and gives each tile its role and layer within one map", () => {
      const up = { x: 0, y: -1 };
      const answers = [false, true, { sensor: true, layer: 2 }, { oneWay: up }, undefined, { layer: 4 }];
      const asked = [];
      const choose = (tile, layer) => {
        asked.push([layer.name, tile.id, tile.class, tile.hasShapes, tile.properties.solid]);
        return answers[tile.id];
      };
      const { world, level } = load(
        withRow((rows) => tileLayer("Ground", [...rows, ...rows])),
        { tiles: choose },
      );
      expect([asked.length, asked[2][4], asked[5]]).toEqual([6, true, ["Ground", 5, "ghost", true, false]]);
      expect(level.bodies).toHaveLength(1);
      expect(solidColumns(world)).toEqual([1, 3, 5]);
      expect(solidColumns(world, { mask: 6, sensors: true })).toEqual([2, 5]);
      expect([world.raycast(56, -9, 0, 20)?.y, world.raycast(56, 50, 0, -30)]).toEqual([0, null]);
    });

    test("tiles with different masks keep them", () => {
      const map = withRow((rows) => tileLayer("Ground", rows));
      const { world } = load(map, { tiles: ({ id }) => id < 2 && { mask: 2 << id } });
      const blocked = (layer) =>
        [8, 24].map((x) => world.move(world.add(circle(1), { x, y: -9, layer }), 0, 20, { dryRun: true }).hits.length);
      expect([blocked(2), blocked(4)].join(" ")).toBe("1,0 0,1");
    });

    test("a map with nothing solid says so", () => {
      const { level } = load(tiledMap([tileLayer("Ground", [[1]])]));
      expect([level.bodies, level.warnings]).toEqual([[], [expect.stringMatching(/^maps\/cave: nothing is solid/)]]);
    });
  });

  test("whatever is skipped gets a warning", () => {
    const tilesets = [tileset({ tiles: [shapedTile(0, { id: 7, point: true })] })];
    const layers = [
      { type: "imagelayer", name: "Sky" },
      tileLayer("Far", [[1]], { parallaxx: 0.5 }),
      objectLayer("Marks", [{ id: 3 }, { id: 4, text: { text: "Hi" }, width: 9, height: 9 }]),
    ];
    expect(load(tiledMap(layers, { tilesets }), EVERYTHING).level.warnings).toEqual(
      [/tile 0.*object 7: this point/, /"Sky"/, /"Far".*parallax/, /object 3.*no body/, /object 4.*no body/].map(
        (pattern) => expect.stringMatching(pattern),
      ),
    );
  });
});

test("XML may list its tiles as elements, and JSON may hold flipped gids as negative numbers", () => {
  const map = tiledMap([tileLayer("Solid", [[0, 1 + FLIP_X]])]);
  const listed = toXml(map).replace(/<data.*<\/data>/s, `<data><tile/><tile gid="${1 + FLIP_X}"/></data>`);
  for (const content of [listed, tiledMap([tileLayer("Solid", [[0, 1 | FLIP_X]])])]) {
    const world = new World();
    const level = addTiled(world, parseTiled(content));
    expect(cellsOf(world, 0, 2, 1)).toEqual([0, 1 + FLIP_X]);
    expect([level.source(0, 0), level.source(0, 1).tile]).toMatchObject([null, { id: 0, flipX: true, flipY: false }]);
  }
});

test("old JSON keys its tiles and properties", () => {
  const old = { tiles: { 0: HOOK_TILE }, tileproperties: { 1: { collides: "true" } } };
  const world = new World();
  const map = parseTiled(tiledMap([tileLayer("A", [[1, 2, 3]])], { tilesets: [tileset(old)], properties: { g: 9 } }));
  addTiled(world, map);
  expect([map.properties.g, cellsOf(world, 0, 3, 1)]).toEqual([9, [1, 2, 0]]);
});

test("among thousands of kinds of tile, each is kept or left out on its own account", () => {
  const gids = Array.from({ length: 100 * 100 }, (_, i) => 1 + ((i * 37) % 7001) + (i % 3 ? 0 : FLIP_X));
  const world = new World();
  const layer = { type: "tilelayer", name: "A", width: 100, height: 100, data: gids };
  addTiled(world, parseTiled(tiledMap([layer])), { tiles: ({ gid }) => gid % 2 === 1 });
  expect(cellsOf(world, 0, 100, 100)).toEqual(gids.map((gid) => (gid % 2) * gid));
});

const levelOf = (map, options, world = new World()) => addTiled(world, parseTiled(map), options);

test("a layer's name makes it solid by its words", () => {
  const solid = ["Collision", "wallColliders", "SOLIDS", "collision_2", "Piano Collision", "SolidOffice"];
  const not = [
    "bgNoCollision",
    "NOCOLLISION",
    "DecorNonSolid",
    "Uncollidable",
    "no - collision",
    "Collision off",
    "SolidColorBG",
    "Consolidated",
  ];
  expect([...solid, ...not].filter((name) => levelOf(tiledMap([tileLayer(name, [[1]])])).bodies.length > 0)).toEqual(
    solid,
  );
});

test("a collision shape that says that it is not solid is left out", () => {
  const crown = { width: 16, height: 8, properties: propertyList({ solid: "0" }) };
  const tilesets = [tileset({ tiles: [shapedTile(0, crown, { y: 8, width: 16, height: 8 })] })];
  const world = new World();
  levelOf(tiledMap([tileLayer("Trees", [[1]])], { tilesets }), {}, world);
  near(world.raycast(8, -9, 0, 50).y, 8);
});

test("tiles that are far larger than a cell have a tile map of their own", () => {
  const tree = { ...HOOK_TILE, id: 1, imagewidth: 512, imageheight: 512 };
  const world = new World();
  const { bodies } = levelOf(
    tiledMap([tileLayer("Solid", [[1, 2, 1]])], { tilesets: [tileset({ tiles: [tree] })] }),
    {},
    world,
  );
  expect(bodies.map((id) => cellsOf(world, id, 3, 1).join())).toEqual(["1,0,1", "0,2,0"]);
});

test("a tile that its tileset lacks, or whose size is a guess, gets a warning", () => {
  const tilesets = [
    tileset({ image: "rock.png", tilecount: 2 }),
    tileset({ firstgid: 9, name: "props", tiles: [{ id: 1, image: "a.png" }] }),
  ];
  const layers = [tileLayer("Solid", [[2, 9, 10]]), objectLayer("Things", [{ id: 4, gid: 3 }])];
  expect(levelOf(tiledMap(layers, { tilesets })).warnings).toEqual(
    [/tile 1: the size of its image/, /"Solid": .*"props" lacks/, /object 4: .*"rock" lacks/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});
