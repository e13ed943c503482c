import fc from "fast-check";
import { circle, polygon, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll } from "../support/checks";
import { boxFigure, pointFigure, posed } from "../support/oracle";
import { pick, randoms, seededRandom } from "../support/shapes";
import { addMovers, matchWalls } from "../support/wall-oracle";

const block = (x, y, width, height) => ({
  shape: rect(x, y, width, height),
  figure: boxFigure(x, y, x + width, y + height),
});
// biome-ignore format: one row
const SLOPE = { shape: polygon([0, 0, 16, 0, 16, 16]), figure: { points: [[0, 0], [16, 0], [16, 16]], radius: 0 } };
const BUSH = { shape: circle(7), figure: pointFigure(0, 0, 7) };

/** Each level is a list of maps. The value of a tile is its place in `kinds`, from 1. */
const LEVELS = {
  "layers with decoration and water": [
    { kinds: [{}, {}, SLOPE] },
    { kinds: [null, { layer: 4 }], share: 0.6 },
    { kinds: [{ sensor: true, layer: 2 }, BUSH] },
  ],
  "chunks side by side": [0, 1, 2, 3].map((i) => ({ kinds: [{}, SLOPE], side: 64, x: 64 * (i & 1), y: 32 * (i & 2) })),
  "maps of other cells over each other": [{ kinds: [{}] }, { kinds: [{}], cell: 6, side: 60, x: 21, angle: 0.4 }],
  "shapes that stick out of their cells and of the map": [
    { kinds: [{}, block(-20, -30, 26, 40), block(4, 4, 8, 28), BUSH], share: 0.1 },
  ],
  "fine tiles": [{ kinds: [{}], cell: 1, side: 70, share: 0.004, clump: 7 }],
  "a shape that covers a thousand cells": [{ kinds: [{}, block(-40, -9, 70, 34)], cell: 1, side: 90, share: 0.0006 }],
  "twenty layers of solids and sensors": [
    { kinds: Array.from({ length: 20 }, (_, i) => ({ layer: 1 << i, sensor: i % 3 === 2 })), share: 0.5 },
  ],
  "a map that is turned and scaled": [{ kinds: [{}, {}, SLOPE], x: 30, y: -10, angle: 0.3, scale: 1.25 }],
};

function addMap(world, random, { kinds, cell = 16, side = 128, share = 0.15, clump = 1, ...pose }) {
  const columns = side / cell;
  const tiles = Array(columns ** 2).fill(0);
  const randomValue = () => 1 + Math.floor(random(0, 1) * kinds.length);
  for (let i = 0; i < share * tiles.length; i++) {
    const [first, value] = [Math.floor(random(0, 1) * tiles.length), randomValue()];
    for (let j = 0; j < clump ** 2; j++)
      tiles[(first + (j % clump) + columns * Math.floor(j / clump)) % tiles.length] = value;
  }
  const shapes = Object.fromEntries(
    kinds.map((kind, i) => [i + 1, kind && { shape: kind.shape, layer: kind.layer, sensor: kind.sensor }]),
  );
  const body = world.addTiles({ columns, tileWidth: cell, tileHeight: cell, tiles, shapes }, pose);
  const wallOf = (part, kind) => {
    const corner = { x: cell * (part % columns), y: cell * Math.floor(part / columns) };
    const figure = posed(posed(kind.figure ?? boxFigure(0, 0, cell, cell), corner), pose);
    return { body, part, figure, layer: kind.layer ?? 1, sensor: kind.sensor };
  };
  return {
    side: side + (pose.x ?? 0),
    walls: () => tiles.flatMap((value, part) => (kinds[value - 1] ? [wallOf(part, kinds[value - 1])] : [])),
    setTile(value) {
      // Emptying picks a cell that has a tile.
      const part =
        pick(
          random,
          [...tiles.keys()].filter((i) => value || tiles[i]),
        ) ?? 0;
      tiles[part] = value && randomValue();
      world.setTile(body, part % columns, Math.floor(part / columns), tiles[part]);
    },
  };
}

describe.each(BACKENDS)("the bulk calls among tiles, on %s", (backend) => {
  test.each(Object.keys(LEVELS))("meet %s, while tiles come and go", (name) => {
    let stopped = 0;
    fc.assert(
      fc.property(randoms, (random) => {
        const world = new World({ backend });
        const movers = addMovers(world, random, 40, [3, 3, 3, 1, -1, 0x2aaaa]);
        const maps = LEVELS[name].map((map) => addMap(world, random, map));
        const area = [-20, Math.max(...maps.map(({ side }) => side)) + 20];
        for (let frame = 0; frame < 3; frame++) {
          const walls = maps.flatMap((map) => map.walls());
          stopped += matchWalls(world, movers, walls, random, area);
          for (const value of [1, 0, 1, 0]) pick(random, maps).setTile(value);
        }
      }),
      fewerRuns(50),
    );
    expect(stopped).toBeGreaterThan(1);
  });

  test("see the tiles that a rollback brings back", () => {
    const [world, random] = [new World({ backend }), seededRandom(3)];
    const movers = addMovers(world, random, 100);
    const map = addMap(world, random, { kinds: [{}, SLOPE, BUSH, { sensor: true, layer: 2 }], share: 0.3 });
    const [point, walls] = [world.checkpoint(), map.walls()];
    for (let i = 0; i < 30; i++) map.setTile(i % 2);
    matchWalls(world, movers, map.walls(), random, [0, 128]);
    world.rollback(point);
    expect(matchWalls(world, movers, walls, random, [0, 128])).toBeGreaterThan(3);
  });

  test("a large circle that is buried in fine tiles has a contact, and leaves by the nearest side", () => {
    const world = new World({ backend });
    const id = world.add(circle(24), { x: 30, y: 64 });
    const map = world.addTiles({ columns: 128, tileWidth: 1, tileHeight: 1, tiles: new Uint8Array(128 ** 2).fill(1) });
    expect(new Set(world.detect().b)).toEqual(new Set([map]));
    nearAll(world.move(id, 0, 0), { x: -24, y: 64 }, 1e-5);
  });

  test("nearest finds a rare layer across a map of others, and follows setTile", () => {
    const world = new World({ backend });
    const tiles = new Uint8Array(300 ** 2).fill(1).fill(2, 0, 1);
    const map = world.addTiles({ columns: 300, tileWidth: 16, tileHeight: 16, tiles, shapes: { 2: { layer: 2 } } });
    const nearest = () => world.nearest(3016, 4016, Number.POSITIVE_INFINITY, { mask: 2 });
    near(nearest().distance, 5000);
    world.setTile(map, 299, 251, 2);
    nearAll(nearest(), { part: 251 * 300 + 299, distance: 299 * 16 - 3016 });
    world.setTile(map, 299, 251, 1);
    world.setTile(map, 0, 0, 1);
    expect(nearest()).toBeNull();
  });
});
