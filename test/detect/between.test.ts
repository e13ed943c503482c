import fc from "fast-check";
import { box, circle } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, matchOracle, refuses, worldOf } from "../support/checks";
import { addWalls, randomCrowd } from "../support/levels";
import { pointFigure } from "../support/oracle";
import { pick, randoms, seededRandom } from "../support/shapes";

describe.each(BACKENDS)("detectBetween on %s", (backend) => {
  test("gives what detect().between does, with the same points", () => {
    let found = 0;
    const property = fc.property(randoms, (random) => {
      const [offset, share] = [pick(random, [0, 1e7]), pick(random, [0.02, 0.5])];
      const crowd = randomCrowd(random, 400, { offset }).map((body) => ({
        ...body,
        layer: random(0, 1) < share ? pick(random, [8, 8, 9, 24, 0]) : pick(random, [1, 1, 1, 16]),
        mask: pick(random, [-1, -1, -1, 11]),
        group: pick(random, [0, 0, 0, 5]),
        sensor: random(0, 1) < 0.1,
      }));
      const world = worldOf(crowd, { backend });
      addWalls(world, random, offset);
      const shapes = { 2: { layer: 8 }, 3: { layer: 34, sensor: true } };
      const tiles = Array.from({ length: 64 }, () => pick(random, [0, 0, 1, 2, 3]));
      world.addTiles({ columns: 8, tileWidth: 9, tileHeight: 9, tiles, shapes }, { x: offset, y: offset, layer: 2 });
      const all = world.detect();
      let contacts;
      for (let i = 0; i < 8; i++) {
        const sets = [0, 1].map(() => pick(random, [1, 1, 8, 8, 2, 4, 9, 32, 64, -1, 0]));
        contacts = world.detectBetween(...sets, contacts);
        const expected = [...all.between(...sets)];
        expect([[...contacts], [...contacts.a]]).toEqual([expected, expected.map(({ a }) => a)]);
        found += contacts.count;
        if (contacts.count === 0) continue;
        const [{ a, b, partA, partB }] = expected;
        const index = [...all].findIndex((each) =>
          a < b
            ? each.a === a && each.b === b && each.partA === partA && each.partB === partB
            : each.a === b && each.b === a && each.partA === partB && each.partB === partA,
        );
        expect(contacts.points(0)).toEqual(all.points(index));
      }
    });
    fc.assert(property, fewerRuns(10));
    expect(found).toBeGreaterThan(1000);
  });

  test("finds the few shots that hit, and never pairs a heap with itself", () => {
    const random = seededRandom(1);
    const bodyAt = (radius, layer, mask) => {
      const [x, y] = [random(0, 400), random(0, 400)];
      return { shape: circle(radius), figure: pointFigure(0, 0, radius), x, y, layer, mask };
    };
    const bodies = Array.from({ length: 600 }, (_, i) => (i % 20 ? bodyAt(i % 99 ? 5 : 40, 1, 2) : bodyAt(2, 2, 1)));
    const world = worldOf(bodies, { backend, maxContacts: 200 });
    for (let i = 0; i < 500; i++) world.add(circle(5), { x: -99 });
    refuses(() => world.detect(), "LIMIT_EXCEEDED");
    matchOracle(world.detectBetween(2, 1), bodies);
  });

  test("has no events, and leaves those of detect() alone", () => {
    const world = worldOf([{ shape: box(2, 2) }, { shape: box(2, 2), x: 9, layer: 2 }], { backend, events: true });
    const before = world.detect();
    world.setPose(1, 1, 0);
    const contacts = world.detectBetween(2, 1);
    expect([before.count, ...contacts]).toMatchObject([0, { a: 1, b: 0, normalX: -1, depth: 1 }]);
    expect([...world.detect().began]).toEqual([{ a: 0, b: 1 }]);
    refuses(() => contacts.began, "INVALID_ARGUMENT", /events/);
    refuses(() => world.detectBetween(1, 2, before), "INVALID_ARGUMENT", /detectBetween: out/);
    refuses(() => world.detectBetween(1), "INVALID_ARGUMENT", /detectBetween: layersB/);
    world.remove(0);
    expect([[...contacts], contacts.points(0)]).toEqual([[], []]);
  });
});
