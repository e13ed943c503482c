// The tiles of LDtk's tile layers and auto-layers, which the `tiles` option makes solid.

import fc from "fast-check";
import { World } from "graze2d";
import { addLdtk, parseLdtk } from "graze2d/ldtk";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";
import { intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";

const ROCK = {
  uid: 9,
  identifier: "Rock",
  enumTags: [
    { enumValueId: "Solid", tileIds: [0, 1] },
    { enumValueId: "Icy", tileIds: [1] },
  ],
  customData: [{ tileId: 1, data: '{"grip": 0}' }],
};
const tile = (t, x, y = 0, f = 0) => ({ px: [x, y], t, f, d: [0] });
const GRID = { __gridSize: 16, __cWid: 4, __cHei: 2, __tilesetDefUid: 9 };
const artLayer = (gridTiles, fields) => ({ __identifier: "Art", __type: "Tiles", ...GRID, gridTiles, ...fields });
const projectOf = (layers, levelFields, fields) =>
  parseLdtk(ldtkProject([ldtkLevel("A", layers, levelFields)], { defs: { tilesets: [ROCK] }, ...fields }));

describe.each(BACKENDS)("on %s", (backend) => {
  function load(project, options) {
    const world = new World({ backend });
    const level = addLdtk(world, project, options);
    const sourcesAt = (x, y, filter) =>
      world.queryPoint(x, y, filter).map((body) => level.source(body, world.tileAt(body, x, y).part));
    return { world, level, sourcesAt };
  }

  test("the callback is asked once about each tile of a layer, as it is flipped", () => {
    const asked = [];
    const layer = artLayer([tile(1, 0), tile(1, 16), tile(1, 32, 0, 1), tile(5, 48, 16, 2)]);
    const { world, level } = load(projectOf([layer]), { tiles: (tile, { name }) => asked.push([name, tile]) });
    const icy = { id: 1, tags: ["Solid", "Icy"], data: '{"grip": 0}', tileset: "Rock", flipY: false };
    expect(asked).toMatchObject([
      ["Art", { ...icy, flipX: false, value: 2 }],
      ["Art", { ...icy, flipX: true, value: 2 + 2 ** 31 }],
      ["Art", { id: 5, tags: [], data: "", flipX: false, flipY: true, value: 6 + 2 ** 30 }],
    ]);
    expect([level.bodies, level.warnings, world.getTile(0, 3, 1)]).toEqual([[0], [], 6 + 2 ** 30]);
  });

  test("tile layers, auto-layers and the rules of an IntGrid layer are art without the callback", () => {
    const project = projectOf([
      artLayer([tile(0, 0)]),
      artLayer([], { __identifier: "Moss", __type: "AutoLayer", autoLayerTiles: [tile(0, 16), tile(4, 48)] }),
      intGrid([[0, 0, 0, 0]], { __tilesetDefUid: 9, autoLayerTiles: [tile(1, 32)] }),
    ]);
    const { sourcesAt } = load(project, { tiles: ({ tags }) => tags.includes("Solid") });
    const layersAt = (x) => sourcesAt(x, 8).map(({ layer }) => layer.name);
    expect([8, 24, 40, 56].map(layersAt)).toEqual([["Art"], ["Moss"], ["Walls"], []]);
    expect(load(project).world.size).toBe(0);
  });

  test("of stacked tiles with the same options the top one stays, and others keep their own", () => {
    const project = projectOf([artLayer([tile(0, 0), tile(1, 0), tile(2, 0), tile(3, 0), tile(0, 16)])]);
    const { level, sourcesAt } = load(project, { tiles: ({ id }) => [true, true, { sensor: true }, false][id] });
    const idsAt = (filter) => sourcesAt(8, 8, filter).map(({ tile }) => tile.id);
    expect([idsAt(), idsAt({ sensors: true }), level.bodies.length]).toEqual([[1], [1, 2], 2]);
  });

  test("a tile fills a cell's size where it is drawn, also off the grid and outside its level", () => {
    const at = fc.oneof(
      fc.integer({ min: -2, max: 5 }).map((cell) => 16 * cell),
      fc.integer({ min: -40, max: 90 }),
    );
    const check = (placed, worldX, offset) => {
      const layer = artLayer(
        placed.map(([id, x, y]) => tile(id, x, y)),
        { __pxTotalOffsetY: offset },
      );
      const tiles = ({ id }) => id > 0 && { layer: 1 << id };
      const { world } = load(projectOf([layer], { worldX }), { tiles, scale: 0.5, y: 3 });
      for (const [, left, top] of placed) {
        for (const [x, y] of [-0.5, 0.5, 15.5, 16.5].flatMap((d) => [
          [left + d, top + 0.5],
          [left + 15.5, top + d],
        ])) {
          const covers = ([, tileX, tileY]) => x > tileX && x < tileX + 16 && y > tileY && y < tileY + 16;
          const isFound = (id) =>
            world.queryPoint((worldX + x) / 2, 3 + (offset + y) / 2, { mask: 1 << id }).length > 0;
          expect([0, 1, 2].map(isFound)).toEqual(
            [0, 1, 2].map((id) => id > 0 && placed.some((one) => one[0] === id && covers(one))),
          );
        }
      }
      world.dispose();
    };
    fc.assert(fc.property(fc.array(fc.tuple(fc.nat(2), at, at), { maxLength: 12 }), at, at, check), { numRuns: 50 });
  });
});

test.each([
  [tile(-1, 0), /"Art": tile at index 0: t must be a tile's id/],
  [tile(0, 0, 0, 4), /f must be 0, 1, 2 or 3/],
  [tile(0, "left"), /px must be two integers/],
  [null, /tile at index 0: expected an object/],
  [{ px: [0, 0], d: [3, 4] }, /before LDtk 0\.6 \(its jsonVersion is "0\.5\.1"\)/],
])("the tile %j is refused only when tiles are asked about", (bad, cause) => {
  const project = projectOf([artLayer([bad]), intGrid([[1]])], {}, { jsonVersion: "0.5.1" });
  const world = new World();
  refuses(() => addLdtk(world, project, { tiles: () => true }), "BAD_MAP", cause);
  expect(addLdtk(world, project).bodies).toEqual([0]);
});

test("tiles must be a function, and a layer is held to the limit on cells", () => {
  const project = projectOf([artLayer([tile(0, 0)], { __cWid: 1e6, __cHei: 1e6 })]);
  refuses(() => addLdtk(new World(), project, { tiles: true }), "INVALID_ARGUMENT", /tiles must be a function/);
  refuses(() => addLdtk(new World(), project, { tiles: () => true }), "BAD_MAP", /2\^26 cells/);
  const fine = projectOf([artLayer([tile(0, 16)], { __gridSize: 1e-300 })]);
  refuses(() => addLdtk(new World(), fine, { tiles: () => true }), "BAD_MAP", /__gridSize must be an integer/);
});
