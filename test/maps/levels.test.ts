// What a level does to its world: it comes whole or not at all, and leaves only with its own bodies.

import { circle, rect, World } from "graze2d";
import { addLdtk, parseLdtk } from "graze2d/ldtk";
import { addTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";
import { ldtkProject } from "../support/ldtk";
import { EVERYTHING, objectLayer, tiledMap, tileLayer } from "../support/tiled";

const crate = (id, x) => ({ id, x, width: 8, height: 8 });
const withCrates = (...crates) => parseTiled(tiledMap([tileLayer("Solid", [[1]]), objectLayer("Crates", crates)]));
const MAP = withCrates(crate(1, 20), crate(2, 40));

describe.each(BACKENDS)("on %s", (backend) => {
  function worldWithHero() {
    const world = new World({ backend });
    world.add(circle(1), { y: -50 });
    return world;
  }

  test("a callback's solidTo reaches its tiles and objects, and its misnamed options are refused", () => {
    const world = new World({ backend });
    const map = parseTiled(tiledMap([tileLayer("Solid", [[1, 2]]), objectLayer("Crates", [crate(1, 60)])]));
    addTiled(world, map, { tiles: ({ id }) => ({ solidTo: 2 << id }), objects: () => ({ solidTo: 8 }) });
    expect([4, 20, 64].map((x) => world.get(world.queryPoint(x, 4)[0]).solidTo)).toEqual([2, 4, 8]);
    for (const callback of ["tiles", "objects"]) {
      const options = { [callback]: () => ({ isSensor: true }) };
      refuses(() => addTiled(world, map, options), "INVALID_ARGUMENT", /answer has isSensor, .* called sensor/);
    }
    for (const answer of [{ static: false }, { isStatic: false }])
      refuses(() => addTiled(world, map, { tiles: () => answer }), "INVALID_ARGUMENT", /tiles are always static/);
    expect(world.size).toBe(3);
  });

  test("a map can be added twice, and each level knows and removes only its own bodies", () => {
    const world = worldWithHero();
    const [first, second] = [0, 100].map((y) => addTiled(world, MAP, { ...EVERYTHING, y }));
    expect([first.bodies.join(), second.bodies.join()]).toEqual(["1,2,3", "4,5,6"]);
    expect([first.source(0), first.source(5), first.source(-1), second.source(5).object.y]).toEqual([
      null,
      null,
      null,
      100,
    ]);
    first.remove();
    expect([...world.ids()]).toEqual([0, 4, 5, 6]);
  });

  test("a body that has taken the id of a removed one is not the level's", () => {
    const world = worldWithHero();
    const level = addTiled(world, MAP, EVERYTHING);
    world.remove(2);
    expect([world.add(circle(3)), level.source(2)]).toEqual([2, null]);
    level.remove();
    const next = addTiled(world, MAP, EVERYTHING);
    level.remove();
    expect([...world.ids()]).toEqual([0, 2, ...next.bodies].sort());
  });

  test.each([
    ["rollback", (world) => world.rollback.bind(world, world.checkpoint())],
    ["restore", (world) => world.restore.bind(world, world.save())],
  ])("a level still knows its bodies after %s", (_, mark) => {
    const world = worldWithHero();
    const level = addTiled(world, MAP, EVERYTHING);
    const goBack = mark(world);
    world.remove(3);
    goBack();
    expect([level.source(1, 0).tile.gid, level.source(3).object.id]).toEqual([1, 2]);
    level.remove();
    expect([...world.ids()]).toEqual([0]);
  });

  test("nor is one that only looks like it, after all the level's bodies have gone", () => {
    const world = new World({ backend });
    const level = addTiled(world, MAP, EVERYTHING);
    world.clear();
    world.addTiles({ columns: 1, tileWidth: 16, tileHeight: 16, tiles: [2] });
    world.add(rect(0, 0, 8, 8), { x: 900, static: true });
    expect([level.source(0), level.source(1)]).toEqual([null, null]);
    level.remove();
    expect(world.size).toBe(2);
  });

  test("after a restore, a removed level does not take the bodies of the next, even those that have moved", () => {
    const world = new World({ backend });
    const first = addTiled(world, MAP, EVERYTHING);
    first.remove();
    const next = addTiled(world, MAP, EVERYTHING);
    world.setPose(1, 50, 50);
    world.restore(world.save());
    first.remove();
    expect([first.source(0), world.size, next.source(1).object.id]).toEqual([null, 3, 1]);
    next.remove();
    expect(world.size).toBe(0);
  });

  test("an automatic id never takes one that a later object asks for", () => {
    const { objects } = addTiled(worldWithHero(), MAP, { objects: ({ id }) => ({ id }) });
    expect(objects.map(({ body }) => body)).toEqual([1, 2]);
  });

  test.each([
    [
      "a shape past the limits",
      withCrates(crate(1, 20), crate(2, 1e9)),
      { ...EVERYTHING, scale: 2 },
      "BAD_MAP",
      /object 2/,
    ],
    ["an id in use", MAP, { objects: ({ id }) => ({ id: 2 - id }) }, "ID_IN_USE", /0/],
    [
      "a bad option",
      MAP,
      { objects: ({ id }) => id === 1 || { layer: "walls" } },
      "INVALID_ARGUMENT",
      /objects: layer/,
    ],
    ["a bad mass", MAP, { objects: ({ id }) => ({ mass: 2 - id }) }, "INVALID_ARGUMENT", /mass/],
    ["an async callback", MAP, { tiles: async () => false }, "INVALID_ARGUMENT", /no Promise/],
    ["a bad scale", MAP, { scale: 0 }, "INVALID_ARGUMENT", /addTiled: scale/],
    ["a map that was not awaited", Promise.resolve(MAP), {}, "INVALID_ARGUMENT", /await loadTiled/],
    ["an LDtk project", parseLdtk(ldtkProject([])), {}, "INVALID_ARGUMENT", /addTiled: map/],
  ])("%s leaves the world as it was", (_, map, options, code, message) => {
    const world = worldWithHero();
    const before = world.save();
    refuses(() => addTiled(world, map, options), code, message);
    expect([world.save(), world.add(circle(1))]).toEqual([before, 1]);
  });
});

test("arguments in the wrong order are named", () => {
  refuses(() => addTiled(MAP, new World()), "INVALID_ARGUMENT", /addTiled: world must be a World/);
  refuses(() => addLdtk(new World(), MAP), "INVALID_ARGUMENT", /addLdtk: project/);
  refuses(() => parseTiled(Buffer.from("{}")), "INVALID_ARGUMENT", /parseTiled: content must be a file's text/);
});
