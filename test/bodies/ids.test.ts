import { chain, circle, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, matchOracle } from "../support/checks";
import { pointFigure } from "../support/oracle";
import { pick, seededRandom } from "../support/shapes";

/** Ids on both sides of the bounds of a word, a page and a word of pages, in the sets that hold them. */
const EDGES = [32, 1024, 32768, 33792, 131072];
const ascending = (ids) => [...ids].sort((a, b) => a - b);

describe.each(BACKENDS)("scattered ids on %s", (backend) => {
  test("are listed, detected and saved through any additions and removals", () => {
    const random = seededRandom(1);
    const world = new World({ backend });
    const bodies = new Map();
    for (let step = 0; step < 1500; step++) {
      const id = pick(random, EDGES.slice(0, 1 + step / 50)) + Math.floor(random(-3, 3));
      const body = { id, figure: pointFigure(0, 0, 2), x: random(0, 12), y: random(0, 12), static: random(0, 1) < 0.4 };
      if (bodies.has(id) && random(0, 1) < 0.8) {
        world.remove(id);
        bodies.delete(id);
      } else if (bodies.has(id) || random(0, 1) < (step % 500 < 250 ? 1 : 0.1)) {
        if (bodies.has(id)) world.configure(id, body);
        else world.add(circle(2), body);
        bodies.set(id, body);
      }
      expect(world.ids()).toEqual(ascending(bodies.keys()));
      if (step % 5 === 0) matchOracle(world.detect(), [...bodies.values()]);
      // A loaded world builds its indexes from the sets.
      if (step % 250 === 0) world.restore(world.save());
      if (step % 50 === 0) expect(world.queryRect(-9, -9, 30, 30)).toEqual(world.ids());
    }
  });

  test("give contacts in order, up to the highest id", () => {
    const random = seededRandom(2);
    const world = new World({ backend });
    const bodies = Array.from({ length: 300 }, (_, i) => ({
      id: 2 ** 22 - 1 - 3 * i,
      figure: pointFigure(0, 0, 1),
      x: random(0, 30),
      y: random(0, 30),
    }));
    for (const body of bodies) world.add(circle(1), body);
    const contacts = world.detect();
    matchOracle(contacts, bodies);
    const keys = [...contacts].map(({ a, b }) => a * 2 ** 22 + b);
    expect(keys).toEqual(ascending(keys));
    expect(world.ids()).toEqual(ascending(bodies.map(({ id }) => id)));
    world.dispose();
  });

  test("are free again once the latest contacts no longer name them", () => {
    const world = new World({ backend });
    for (const id of [0, 40000]) world.add(circle(1), { id });
    world.detect();
    world.remove(0);
    expect(world.add(circle(1), { x: 9 })).toBe(1);
    world.detect();
    expect(world.add(circle(1), { x: 19 })).toBe(0);
  });

  test("have part 0 in the rows before, among and after those of a tile map", () => {
    const world = new World({ backend });
    const addPairs = (y) => {
      for (let i = 0; i < 600; i++) world.add(circle(1), { x: 5 * (i >> 1) + (i & 1), y });
    };
    addPairs(-20);
    const map = world.addTiles({ columns: 2, tileWidth: 9, tileHeight: 9, tiles: [0, 1] });
    world.add(chain([30, 0, 40, 0, 40, 9]), { static: true });
    const ball = world.add(circle(1), { x: 13, y: 9.5 });
    world.add(circle(1), { x: 35 });
    addPairs(20);
    const contacts = [...world.detect()];
    expect(contacts).toHaveLength(602);
    expect(contacts.filter(({ partA, partB }) => partA || partB)).toMatchObject([{ a: map, b: ball, partA: 1 }]);
  });
});
