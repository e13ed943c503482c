import fc from "fast-check";
import { box, circle, point, polygon, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses } from "../support/checks";
import { boxFigure, depthOf, pointFigure } from "../support/oracle";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";

describe.each(BACKENDS)("tiles on %s", (backend) => {
  function solidBlock(size = 10, options) {
    const world = new World({ backend, events: true });
    world.addTiles(
      { columns: 9, tileWidth: size, tileHeight: size, tiles: Array.from({ length: 81 }, (_, i) => (i < 72 ? 1 : 0)) },
      options,
    );
    return world;
  }

  test("queries find what they would among separate bodies", () => {
    const found = { rays: 0, sweeps: 0, contacts: 0 };
    const property = fc.property(randoms, (random) => {
      const [width, height] = [random(2, 9) + 0.1, random(2, 9) / 3];
      const shapes = { 2: polygon([0, 0, width, 0, width, height]), 3: null, 4000000000: circle(2) };
      const tiles = Array.from({ length: 150 }, () => pick(random, [0, 0, 0, 0, 0, -1, 1, 2, 3, 9, 4e9]));
      const pose = { x: -30, y: -10, angle: pick(random, [0, 0.5]), scale: 1.5 };
      const [map, bodies] = [new World({ backend }), new World({ backend })];
      map.addTiles({ columns: 15, tileWidth: width, tileHeight: height, tiles, shapes }, pose);
      tiles.forEach((value, id) => {
        const [x, y] = [(id % 15) * width * 1.5, Math.floor(id / 15) * height * 1.5];
        const at = {
          x: x * Math.cos(pose.angle) - y * Math.sin(pose.angle) - 30,
          y: x * Math.sin(pose.angle) + y * Math.cos(pose.angle) - 10,
        };
        if (value > 0 && value !== 3)
          bodies.add(shapes[value] ?? rect(0, 0, width, height), { ...pose, ...at, id, static: true });
      });
      for (let i = 0; i < 15; i++) {
        const probe = randomBody(random, { spread: 50, kind: pick(random, ["box", "circle", "polygon"]) });
        const ray = [probe.x + 0.01, probe.y + 0.02, random(-90, 90) + 0.1, random(-90, 90) + 0.1];
        const parts = (hits, name) => hits.map((hit) => hit[name]).sort((a, b) => a - b);
        expect(parts(map.raycastAll(...ray), "part")).toEqual(parts(bodies.raycastAll(...ray), "body"));
        near(map.raycast(...ray)?.distance ?? -1, bodies.raycast(...ray)?.distance ?? -1);
        near(
          map.sweep(probe.shape, probe, ray[2], ray[3])?.distance ?? -1,
          bodies.sweep(probe.shape, probe, ray[2], ray[3])?.distance ?? -1,
        );
        near(map.nearest(ray[0], ray[1]).distance, bodies.nearest(ray[0], ray[1]).distance);
        const id = map.add(probe.shape, probe);
        expect([...map.detect().partA]).toEqual(bodies.queryShape(probe.shape, probe));
        found.contacts += map.detect().count;
        map.remove(id);
        if (map.raycast(...ray)) found.rays++;
        if (map.sweep(probe.shape, probe, ray[2], ray[3])) found.sweeps++;
      }
    });
    fc.assert(property, fewerRuns(4));
    expect(Math.min(...Object.values(found))).toBeGreaterThan(fc.readConfigureGlobal().numRuns / 2);
  });

  test.each([0.25, 1, 3])("nearest and rays reach every cell of a sparse map at scale %d", (scale) => {
    const random = seededRandom(4);
    const tiles = Array.from({ length: 144 }, () => (random(0, 1) < 0.1 ? 1 : 0));
    const world = new World({ backend });
    world.addTiles({ columns: 12, tileWidth: 3, tileHeight: 5, tiles }, { scale });
    const cells = tiles.flatMap((value, part) => {
      const [x, y] = [(part % 12) * 3 * scale, Math.floor(part / 12) * 5 * scale];
      return value ? [{ part, figure: boxFigure(x, y, x + 3 * scale, y + 5 * scale) }] : [];
    });
    for (let i = 0; i < 100; i++) {
      const [from, to] = [0, 1].map(() => [random(-5, 41) * scale, random(-5, 65) * scale]);
      const deepest = Math.max(...cells.map(({ figure }) => depthOf(figure, pointFigure(...from))));
      near(world.nearest(...from).distance, Math.max(-deepest, 0));
      const crossed = cells.filter(({ figure }) => depthOf(figure, { points: [from, to], radius: 0 }) > 0);
      const hits = world.raycastAll(...from, to[0] - from[0], to[1] - from[1]);
      expect(hits.map(({ part }) => part).sort((a, b) => a - b)).toEqual(crossed.map(({ part }) => part));
    }
  });

  test("flush tiles are one surface for contacts", () => {
    for (const [shape, x, y, parts, depth] of [
      [box(10, 10), 35.5, 83, [66, 67], 2],
      [circle(5), 39, 83, [66, 67], 2],
      [box(0.2, 10), 40, 81, [66, 67], 4],
      [point(), 40, 77, [66, 67], 3],
      [box(4, 4), 45, 55, [49], 27],
    ]) {
      const world = solidBlock();
      world.add(shape, { x, y });
      const contacts = world.detect();
      expect([[...contacts.partA], contacts.began.count]).toEqual([parts, 1]);
      for (const contact of contacts) nearAll(contact, { normalX: 0, normalY: 1, depth }, 2e-6);
    }
  });

  test("a half-covered side is real above its neighbour, and hidden beside it", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 2, tileWidth: 10, tileHeight: 10, tiles: [1, 2], shapes: [null, rect(0, 0, 10, 5)] });
    const id = world.add(box(2, 2), { x: 9.2, y: 8 });
    expect([...world.detect()]).toMatchObject([{ partA: 1, normalX: -1, normalY: 0 }]);
    world.setPose(id, 9.2, -0.5);
    expect([...world.detect().normalY]).toEqual([-1, -1]);
  });

  test("a one-way tile does not hide the side of a solid one", () => {
    const world = new World({ backend });
    const shapes = { 2: { oneWay: { x: 0, y: 1 } } };
    world.addTiles({ columns: 2, tileWidth: 10, tileHeight: 10, tiles: [1, 2], shapes });
    world.add(box(2, 2), { x: 10.5, y: 6 });
    nearAll([...world.detect()][0], { partA: 0, normalX: 1, normalY: 0, depth: 0.5 });
  });

  test("a tile that does not fill its cell leaves its neighbour's side real for rays", () => {
    const world = new World({ backend });
    const tiles = [2, 2, 2, 2, 1, 2, 2, 2, 2];
    world.addTiles({ columns: 3, tileWidth: 10, tileHeight: 10, tiles, shapes: { 2: rect(4, 4, 2, 2) } });
    for (const [normalX, normalY] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      // From a start on a seam, the normal would be against the ray.
      const hit = world.raycast(15 + 5 * normalX, 15 + 5 * normalY, normalY - 2 * normalX, -normalX - 2 * normalY);
      nearAll(hit, { part: 4, distance: 0, normalX, normalY });
    }
  });

  test.each([10, 0.1, 1 / 3])("no ray or point slips between tiles of size %d", (size) => {
    for (const offset of [0, 1e7]) {
      const world = solidBlock(size, { x: offset });
      for (let column = 1; column < 9; column++) {
        for (const lean of [0, 1, -0.5]) {
          const ray = [offset + (column - 2 * lean) * size, 10 * size, 4 * lean * size, -4 * size];
          nearAll(world.raycast(...ray), { fraction: 0.5, normalX: 0, normalY: 1 });
          nearAll(world.sweep(point(), { x: ray[0], y: ray[1] }, ray[2], ray[3]), {
            fraction: 0.5,
            normalX: 0,
            normalY: 1,
          });
        }
        nearAll(world.raycast(offset + column * size, 4.5 * size, 3, 4), { distance: 0, normalX: -0.6, normalY: -0.8 });
      }
    }
  });

  test("an edit shows at once", () => {
    const world = solidBlock();
    world.setTile(0, 4, 7, -1);
    world.setTile(0, 2, 8, 2 ** 32 - 1);
    expect([world.getTile(0, 4, 7), world.getTile(0, 2, 8)]).toEqual([0, 2 ** 32 - 1]);
    expect(world.raycast(45, 99, 0, -99)).toMatchObject({ body: 0, part: 58, y: 70 });
    expect(world.raycast(0, 85, 99, 0)).toMatchObject({ part: 74, x: 20 });
    world.configure(0, { ...world.get(0), y: 5 });
    expect(world.raycast(45, 99, 0, -99).y).toBe(75);
  });

  test("bad maps and edits are refused", () => {
    const world = solidBlock();
    const map = { columns: 2, tileWidth: 1, tileHeight: 1, tiles: [1, 1] };
    refuses(() => world.addTiles({ ...map, tiles: [1, 1, 1] }), "INVALID_ARGUMENT", /multiple of columns/);
    refuses(() => world.addTiles({ ...map, tiles: [1, 0.5] }), "INVALID_ARGUMENT", /tiles\[1\]/);
    refuses(() => world.addTiles({ ...map, tiles: { length: 2 ** 26 + 2 } }), "LIMIT_EXCEEDED", /2\^26/);
    refuses(() => world.addTiles({ ...map, tileWidth: 0 }), "INVALID_ARGUMENT", /tileWidth/);
    refuses(() => world.addTiles({ ...map, tileWidth: 9e8 }), "LIMIT_EXCEEDED", /1e9/);
    refuses(() => world.addTiles({ ...map, shapes: { 1: "slope" } }), "INVALID_SHAPE", /shapes\[1\]/);
    refuses(() => world.addTiles({ ...map, shapes: { 1: { oneWay: { x: 0, y: 0 } } } }), "INVALID_ARGUMENT", /oneWay/);
    refuses(() => world.addTiles(map, { static: false }), "INVALID_ARGUMENT", /true for a tile map/);
    refuses(() => world.add(world.get(0).shape), "INVALID_SHAPE", /tile map/);
    refuses(() => world.setTile(0, 9, 0, 1), "INVALID_ARGUMENT", /column .* 0 to 8/);
    refuses(() => world.setTile(0, 0, 0, 2 ** 32), "INVALID_ARGUMENT", /value/);
    refuses(() => world.getTile(world.add(point()), 0, 0), "INVALID_ARGUMENT", /tile map/);
    expect([world.size, world.getTile(0, 0, 0)]).toEqual([2, 1]);
  });
});
