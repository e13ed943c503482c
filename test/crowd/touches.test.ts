// The result of `step`, its options and its errors.

import fc from "fast-check";
import { box, circle, compound, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, refuses, worldOf } from "../support/checks";
import { addWalls, positionsOf, randomCrowd } from "../support/levels";
import { pick, randoms, seededRandom } from "../support/shapes";

const COUNT = 200;
const ball = circle(1);
const keyOf = ({ a, b, partA, partB }) => `${a} ${b} ${partA} ${partB}`;

function isOneWay(world, id, part) {
  const { oneWay, tiles } = world.get(id);
  return oneWay || (tiles && world.getTile(id, part % tiles.columns, Math.floor(part / tiles.columns)) === 3);
}

describe.each(BACKENDS)("the touches of step, on %s", (backend) => {
  /** Equal worlds with a crowd among walls, and a function that gives steps for them. */
  function levels(random, count) {
    const crowd = randomCrowd(random, COUNT).map((body, i) => ({ ...body, layer: i % 9 ? 1 : 9 }));
    const seed = Math.floor(random(0, 1e9));
    const worlds = Array.from({ length: count }, () => worldOf(crowd, { backend }));
    for (const world of worlds) addWalls(world, seededRandom(seed));
    const steps = { dx: crowd.map(() => random(-3, 3)), dy: crowd.map(() => random(-3, 3)) };
    return { worlds, stepsOf: () => structuredClone(steps) };
  }

  test("are in the order of contacts, and have the contacts that are left", () => {
    const seen = { overlapping: 0, apart: 0 };
    const property = fc.property(randoms, (random) => {
      const { worlds, stepsOf } = levels(random, 1);
      const [world] = worlds;
      for (let frame = 0; frame < 3; frame++) {
        const [steps, before] = [stepsOf(), positionsOf(world, COUNT)];
        const touches = [...world.step(steps, { iterations: pick(random, [1, 4, 9]) })];
        const contacts = new Map([...world.detect()].map((contact) => [keyOf(contact), contact]));
        const order = (p, q) => p.a - q.a || p.b - q.b || p.partA - q.partA || p.partB - q.partB;
        expect(touches.every((touch, i) => touch.a < touch.b && (i === 0 || order(touches[i - 1], touch) < 0))).toBe(
          true,
        );
        for (const touch of touches) {
          const contact = contacts.get(keyOf(touch));
          seen[contact ? "overlapping" : "apart"]++;
          // A body may have gone on into a one-way wall from its side.
          if (contact && !isOneWay(world, touch.b, touch.partB)) expect(touch).toEqual(contact);
          if (!contact)
            expect([touch.depth, Math.hypot(touch.normalX, touch.normalY)]).toEqual([0, expect.closeTo(1, 9)]);
        }
        // Whoever did not take its step was touched, and the columns say what it took instead.
        const [after, wanted] = [positionsOf(world, COUNT), stepsOf()];
        const touched = new Set(touches.flatMap(({ a, b }) => [a, b]));
        for (let id = 0; id < COUNT; id++) {
          expect(before.x[id] + steps.dx[id]).toBeCloseTo(after.x[id], 9);
          if (!touched.has(id)) expect(steps.dy[id]).toBeCloseTo(wanted.dy[id], 4);
        }
      }
    });
    fc.assert(property, fewerRuns(20));
    expect(Math.min(seen.overlapping, seen.apart)).toBeGreaterThan(100);
  });

  test("report keeps those with a body in its layers, and changes no move", () => {
    const property = fc.property(randoms, (random) => {
      const { worlds, stepsOf } = levels(random, 4);
      const [all, ...some] = [undefined, 8, 4, 0].map((report, i) => worlds[i].step(stepsOf(), { report }));
      [8, 4, 0].forEach((report, i) => {
        const isWanted = ({ a, b }) => ((worlds[0].get(a).layer | worlds[0].get(b).layer) & report) !== 0;
        expect([...some[i]]).toEqual([...all].filter(isWanted));
        expect(positionsOf(worlds[i + 1], COUNT)).toEqual(positionsOf(worlds[0], COUNT));
      });
      expect([...all.between(8, 1)].length).toBeGreaterThan(0);
    });
    fc.assert(property, fewerRuns(25));
  });

  test("separate is step without steps, and neither keeps anything between calls", () => {
    const property = fc.property(randoms, (random) => {
      const { worlds, stepsOf } = levels(random, 2);
      const options = { iterations: pick(random, [1, 4, 7]) };
      worlds[0].separate(options);
      worlds[1].step({ dx: new Float64Array(COUNT), dy: new Float64Array(COUNT) }, options);
      expect(positionsOf(worlds[1], COUNT)).toEqual(positionsOf(worlds[0], COUNT));
      worlds[0].step(stepsOf());
      const [first, second] = [worlds[0], World.load(worlds[0].save(), { backend })].map((world) => [
        [...world.step(stepsOf())],
        positionsOf(world, COUNT),
      ]);
      expect(second).toEqual(first);
    });
    fc.assert(property, fewerRuns(25));
  });

  test("name the tile and the part, and pass over bodies that have gone", () => {
    const world = new World({ backend });
    const hammer = world.add(compound([ball, rect(0, -0.5, 4, 1)]), { x: 3, y: 15, layer: 2 });
    const map = world.addTiles({ columns: 2, tileWidth: 10, tileHeight: 10, tiles: [0, 1, 0, 1] });
    const walker = world.add(ball, { x: 8, y: 5, layer: 2 });
    const touches = world.step({ dx: [9, 0, 9], dy: [0, 0, 0] });
    expect([...touches.between(1, 2)]).toEqual([
      { a: map, b: hammer, partA: 3, partB: 1, normalX: -1, normalY: 0, depth: 0 },
      { a: map, b: walker, partA: 1, partB: 0, normalX: -1, normalY: 0, depth: 0 },
    ]);
    world.remove(hammer);
    expect([touches.count, ...touches]).toMatchObject([2, { b: walker }]);
    expect(world.step({ dx: [0, 0, -1], dy: [0, 0, 0] }, undefined, touches)).toBe(touches);
    expect([touches.count, touches.a.length]).toEqual([0, 0]);
  });

  test("the columns of static and disabled bodies are left alone, and queries see the moves", () => {
    const world = worldOf(
      [
        { shape: ball, static: true },
        { shape: ball, enabled: false },
        { shape: ball, x: 9 },
      ],
      { backend },
    );
    world.queryPoint(0, 0);
    const steps = { dx: new Float32Array([Number.NaN, 7, -20]), dy: new Float32Array(3) };
    world.step(steps);
    expect([...steps.dx, world.getPose(1).x, ...world.queryPoint(2.5, 0)]).toEqual([Number.NaN, 7, -7, 0, 2]);
    expect(new World({ backend }).step({ dx: [], dy: [] }).count).toBe(0);
  });

  test("bad input is refused, and changes nothing", () => {
    const world = worldOf([{ shape: ball }, { shape: box(2, 2), x: 1 }, { shape: ball, x: 9e8 }], { backend });
    const before = world.save();
    const steps = { dx: [1, 1, 2e8], dy: [0, 0, 0] };
    refuses(() => world.step(steps), "LIMIT_EXCEEDED", /step: body 2 would end past/);
    refuses(() => world.step({ ...steps, dy: [0, Number.NaN, 0] }), "INVALID_ARGUMENT", /step: dy of body 1/);
    refuses(() => world.step({ ...steps, dy: [0] }), "INVALID_ARGUMENT", /step: dy/);
    refuses(() => world.step(), "INVALID_ARGUMENT", /step: steps/);
    refuses(() => world.step(steps, { iterations: 0 }), "INVALID_ARGUMENT", /step: iterations/);
    refuses(() => world.step(steps, { iterations: 1001 }), "LIMIT_EXCEEDED", /step: iterations/);
    refuses(() => world.step(steps, { report: "all" }), "INVALID_ARGUMENT", /step: report/);
    refuses(() => world.step(steps, {}, world.detectBetween(1, 1)), "INVALID_ARGUMENT", /step: out/);
    expect([world.save(), steps.dx]).toEqual([before, [1, 1, 2e8]]);
  });
});
