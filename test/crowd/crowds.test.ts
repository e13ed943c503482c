// The bulk calls have quick ways for crowds among walls. Each is held to a slower call, or to brute force.

import fc from "fast-check";
import { box, capsule, circle, polygon, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses, worldOf } from "../support/checks";
import { addWalls, positionsOf, randomCrowd } from "../support/levels";
import { depthFunction, posed } from "../support/oracle";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const FEW = fewerRuns(25);
const COUNT = 300;

/** Two or more equal worlds, each with a crowd whose ids start at 0, and then its walls. */
function levels(random, optionsOfEach) {
  const offset = pick(random, [0, 0, 1e7]);
  const crowd = randomCrowd(random, COUNT, { offset });
  const seed = Math.floor(random(0, 1e9));
  const worlds = optionsOfEach.map((options) => worldOf(crowd, options));
  const [walls] = worlds.map((world) => addWalls(world, seededRandom(seed), offset));
  return { worlds, walls, crowd, offset };
}

/** Changes the level in one of the ways that a cached index must notice. */
function editWalls(worlds, walls, random, offset) {
  const id = pick(random, walls.slice(0, -1));
  const [x, y] = [offset + random(-99, 99), offset + random(-99, 99)];
  const [column, row] = [Math.floor(random(0, 11)), Math.floor(random(0, 11))];
  const edit = pick(random, [
    (world) => world.has(id) && world.setPose(id, x, y),
    (world) => world.has(id) && world.setPoses({ x: { length: id + 1, [id]: x } }, [id]),
    (world) => world.has(id) && world.configure(id, { shape: circle(15), sensor: false }),
    (world) => world.has(id) && world.remove(id),
    (world) => world.add(box(30, 30), { x, y, static: true, layer: 2 }),
    (world) => world.setTile(walls.at(-1), column, row, 1),
    (world) => world.add(polygon([0, 0, 9, 0, 0, 9]), { x: offset + 1e4, static: true, layer: 2 }),
  ]);
  for (const world of worlds) edit(world);
}

describe.each(BACKENDS)("a crowd among walls, on %s", (backend) => {
  test("moveAll gives the bits of move, while the level changes", () => {
    let hitCount = 0;
    fc.assert(
      fc.property(randoms, (random) => {
        const { worlds, walls, crowd, offset } = levels(random, [{ backend }, { backend }]);
        const [all, single] = worlds;
        const options = { response: pick(random, ["slide", "slide", "stop", "bounce"]), restitution: 0.9 };
        const longest = pick(random, [1, 4, 25]);
        const heading = crowd.map(() => [random(-longest, longest), pick(random, [0, random(-longest, longest)])]);
        for (let frame = 0; frame < 6; frame++) {
          const [dx, dy] = [0, 1].map((axis) => heading.map((step) => step[axis]));
          const moves = crowd.map(({ id, mask }) => single.move(id, dx[id], dy[id], { ...options, mask: mask & 6 }));
          const hits = [...all.moveAll({ dx, dy }, options)];
          hitCount += hits.length;
          expect(hits).toEqual(moves.flatMap((move, mover) => move.hits.map((hit) => ({ ...hit, mover }))));
          expect([dx, dy]).toEqual([moves.map((move) => move.nextDx), moves.map((move) => move.nextDy)]);
          expect(positionsOf(all, COUNT)).toEqual(positionsOf(single, COUNT));
          if (frame > 2) editWalls(worlds, walls, random, offset);
        }
      }),
      FEW,
    );
    expect(hitCount).toBeGreaterThan(100 * FEW.numRuns);
  });

  test("detect finds the contacts of each body, in walls and resting against them", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const tolerance = pick(random, [1e-6, 1e-6, 0, 0.5]);
        const { worlds, walls, crowd, offset } = levels(random, [{ backend, tolerance }]);
        const [world] = worlds;
        const steps = { dx: crowd.map(() => random(-6, 6)), dy: crowd.map(() => random(-6, 6)) };
        for (let frame = 0; frame < 4; frame++) {
          const expected = crowd.flatMap(({ id }) => world.contactsOf(id, { sensors: true }).filter(({ b }) => b > id));
          expect([...world.detect()]).toEqual(expected);
          if (frame % 2) editWalls(worlds, walls, random, offset);
          else world.moveAll(steps);
        }
      }),
      FEW,
    );
  });

  test("separate leaves less overlap with more iterations, moves only what is pushed, and keeps the centre of mass", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const half = pick(random, [110, 200]);
        const bodies = Array.from({ length: COUNT }, (_, i) => {
          const radius = i % 60 === 0 ? random(10, 20) : pick(random, [0.3, 4, 4, 4, 5]);
          const [x, y] = [random(-half, half) + i / 1000, random(-half, half)];
          return { shape: circle(radius), x: i === 9 ? 999 : x, y, mass: pick(random, [1, 1, 8]) };
        });
        const momentOf = (xs) => bodies.reduce((sum, { mass }, id) => sum + mass * xs[id], 0);
        const overlapOf = (world) => world.detect().depth.reduce((sum, depth) => sum + depth, 0);
        const overlaps = [1, 4, 16, 400].map((iterations) => {
          const world = worldOf(bodies, { backend });
          world.separate({ iterations });
          near(momentOf(positionsOf(world, COUNT).x), momentOf(bodies.map(({ x }) => x)), 1e-5);
          expect(world.getPose(9)).toMatchObject({ x: 999, y: bodies[9].y });
          return overlapOf(world);
        });
        const before = overlapOf(worldOf(bodies, { backend }));
        expect(overlaps[0]).toBeLessThan(0.7 * before);
        expect(overlaps[1]).toBeLessThan(overlaps[0]);
        expect(overlaps[2]).toBeLessThan(0.1 * before);
        expect(overlaps[3]).toBeLessThan(0.001 * before);
      }),
      FEW,
    );
  });

  test("separate parts a lone pair of any two shapes by their MTV", () => {
    const random = seededRandom(4);
    const bodies = Array.from({ length: COUNT }, (_, i) => randomBody(random, { spread: 2, offset: 99 * (i >> 1) }));
    const world = worldOf(bodies, { backend });
    world.separate({ iterations: 1 });
    for (let id = 0; id < COUNT; id += 2) {
      const [before, after] = [(i) => bodies[i], (i) => world.getPose(i)].map((poseOf) =>
        depthFunction(...[id, id + 1].map((i) => posed(bodies[i].figure, poseOf(i), bodies[id])))(0, 0),
      );
      near(after, Math.min(before, 0));
    }
  });

  test.each([0.3, 0.8, 1, 1.2])("separate frees a circle of %s tolerances from any seam of a map", (share) => {
    const world = new World({ backend, tolerance: 0.5 });
    world.addTiles({ columns: 4, tileWidth: 16, tileHeight: 16, tiles: Array(16).fill(1) });
    const ids = Array.from({ length: 81 }, (_, i) =>
      world.add(circle(0.5 * share), { x: 8 + 6 * (i % 9), y: 8 + 6 * Math.floor(i / 9), layer: 2, mask: 1 }),
    );
    for (const id of ids) expect(world.move(id, 0, 0, { free: false }).squeezed).toBe(true);
    world.separate();
    expect(world.detect().count).toBe(0);
  });

  test("the limit on candidates counts the bodies' own boxes", () => {
    const bodies = Array.from({ length: 144 }, (_, i) => ({
      shape: circle(1),
      x: 2.1 * (i % 12),
      y: 2.1 * Math.floor(i / 12),
    }));
    bodies[0].x = 0.3;
    const world = worldOf(bodies, { backend, maxContacts: 2 });
    world.separate();
    near(world.getPose(0).x, 0.2, 0.1);
    expect(Math.max(0, ...world.detect().depth)).toBeLessThan(0.02);
  });

  test("a push past the limit on coordinates names the first body, and moves none", () => {
    const bodies = Array.from({ length: 200 }, (_, i) => ({
      shape: circle(4),
      x: 1e9 - (i % 2 ? 0 : 3),
      y: 20 * (i >> 1),
    }));
    const world = worldOf(bodies, { backend });
    refuses(() => world.separate(), "LIMIT_EXCEEDED", /body 1 would end past/);
    expect([...positionsOf(world, 200).x]).toEqual(bodies.map(({ x }) => x));
    expect(world.queryPoint(1e9 - 6.5, 0)).toEqual([0]);
  });

  test("queries see where separate has put a crowd", () => {
    const random = seededRandom(6);
    const crowd = Array.from({ length: COUNT }, () => ({ shape: circle(4), x: random(0, 90), y: random(0, 90) }));
    const world = worldOf(crowd, { backend });
    for (let frame = 0; frame < 3; frame++) {
      const { x, y } = positionsOf(world, COUNT);
      for (const { id } of crowd) expect(world.queryPoint(x[id] + 3.9, y[id])).toContain(id);
      world.separate();
    }
  });
});

test("step and separate give the same bits on both back ends, whatever the indexes and the limits are", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const options = [{ backend: "wasm" }, { backend: "ts" }, { backend: "wasm" }, { maxContacts: 2500 }];
      const { worlds, walls, crowd, offset } = levels(random, options);
      // Static bodies that nothing meets change the cells of the wall grid.
      for (let i = 0; i < COUNT; i++) worlds[2].add(circle(1), { x: offset + 5e3, static: true, layer: 0 });
      const withVelocities = random(0, 1) < 0.3;
      const velocities = worlds.map(() => ({ x: crowd.map(({ x }) => offset - x), y: crowd.map(() => 1) }));
      for (let frame = 0; frame < 4; frame++) {
        const results = worlds.map((world, i) => {
          world.moveAll({ dx: crowd.map(({ x }) => (offset - x) / 40), dy: crowd.map(({ y }) => (offset - y) / 40) });
          world.separate(withVelocities ? { velocities: velocities[i] } : {});
          const steps = { dx: crowd.map(({ y }) => (offset - y) / 20), dy: crowd.map(({ x }) => (x - offset) / 50) };
          return [[...world.step(steps)], steps, positionsOf(world, COUNT), velocities[i]];
        });
        for (const result of results.slice(1)) expect(result).toEqual(results[0]);
        if (frame === 1) for (const world of worlds) world.setPose(walls[0], offset, offset);
      }
    }),
    FEW,
  );
});

describe.each(STAGES)("a push of separate, %s", (_name, newStage) => {
  const ROOM = ["111111111", "100000001", "101101001", "100001101", "110000001", "100120101", "111111111"];
  const SLOPE = { 2: { shape: polygon([0, 0, 16, 0, 0, 16]) } };

  test.each([
    ["a circle", circle(5), 5],
    ["a circle that just fits a corridor", circle(8), 8],
    ["a box", box(10, 10), 5],
    ["a box that just fits a corridor", box(16, 16), 8],
    ["a capsule", capsule(0, -2, 0, 2, 5), 5],
  ])("slides %s as move does, over seams and round corners", (_shape, shape, halfWidth) => {
    const stage = newStage();
    const random = seededRandom(halfWidth);
    stage.tiles(ROOM, SLOPE, { layer: 2 });
    const body = stage.add(shape, { x: 24, y: 24 });
    const pusher = stage.ball(0, 0, 20, { mass: 1e15, mask: 1 });
    let [heading, blocked] = [0, 0];
    for (let i = 0; i < 400; i++) {
      if (i % 12 === 0)
        heading = pick(random, [random(0, 6.28), random(0, 6.28), (Math.floor(random(0, 4)) * Math.PI) / 2]);
      const from = stage.pose(body);
      const distance = 20 + halfWidth - random(1, 4);
      stage.put(pusher, { x: from.x - distance * Math.cos(heading), y: from.y - distance * Math.sin(heading) });
      const [{ normalX, normalY, depth }] = stage.world.contactsOf(body, { mask: 1 });
      const start = stage.world.getPose(body);
      const move = stage.world.move(body, -normalX * depth, -normalY * depth, { mask: 2 });
      blocked += Math.min(move.hits.length, 1);
      stage.world.setPose(body, start.x, start.y);
      stage.world.separate({ iterations: 1 });
      // At a graze, a hair's breadth across the way decides the place of the touch along it.
      // Among several surfaces, a push may stop in a corner that a move finds its way out of.
      if (
        move.hits.every(
          ({ normalX, normalY }) => Math.hypot(normalX - move.hits[0].normalX, normalY - move.hits[0].normalY) < 1e-3,
        )
      )
        nearAll(stage.pose(body), stage.read(move), 5 * Math.sqrt(stage.tolerance));
      expect(stage.world.contactsOf(body, { mask: 2 })).toEqual([]);
    }
    expect(blocked).toBeGreaterThan(100);
  });
});

test("a world that gains bodies keeps its walls", () => {
  for (const backend of BACKENDS) {
    const world = new World({ backend });
    world.add(box(2, 1000), { x: 10, static: true });
    for (let count = 1; count < 3000; count *= 3) {
      while (world.size <= count) world.add(polygon([0, -1, 1 + world.size / 1e4, 0, 0, 1]), { y: world.size / 10 });
      const hits = world.moveAll({ dx: new Float64Array(count + 1).fill(12), dy: new Float64Array(count + 1) });
      expect(hits.count).toBe(count);
    }
  }
});
