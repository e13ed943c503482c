import fc from "fast-check";
import { box, circle, point, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { populate } from "../../bench/scenes/populate";
import { makeScene, SCENE_NAMES } from "../../bench/scenes/scenes";
import { BACKENDS, matchOracle, refuses, worldOf } from "../support/checks";
import { boxFigure, pointFigure } from "../support/oracle";
import { KIND_NAMES, pick, randomBody, randoms, seededRandom } from "../support/shapes";

const SMALL_KINDS = KIND_NAMES.filter((kind) => kind !== "largePolygon");

function figureOf(figure) {
  if (figure.kind === "circle") return pointFigure(0, 0, figure.radius);
  if (figure.kind === "box")
    return boxFigure(-figure.width / 2, -figure.height / 2, figure.width / 2, figure.height / 2);
  return { points: figure.points.flatMap((x, i) => (i % 2 ? [] : [[x, figure.points[i + 1]]])), radius: 0 };
}

function randomCrowd(random) {
  const sizes = pick(random, [[1], [1], [0.01, 1], [0.1, 1, 1, 1, 8], [0.05, 0.3, 1, 5, 40]]);
  const filters = pick(random, [
    [{}],
    [
      { layer: 1, mask: 2 },
      { layer: 1, mask: 2 },
      { layer: 2, mask: 3 },
    ],
    [1, 2, 4, -(2 ** 31)].map((bit) => ({ layer: bit, mask: ~bit })),
  ]);
  const [width, height] = pick(random, [
    [60, 60],
    [5, 600],
    [600, 5],
    [15, 15],
  ]);
  const [staticShare, offset] = [pick(random, [0, 0, 0.3, 0.95]), pick(random, [0, 0, 1e7])];
  return Array.from({ length: Math.round(random(0, 130)) }, () => ({
    ...randomBody(random, { kind: pick(random, SMALL_KINDS), size: pick(random, sizes) }),
    ...pick(random, filters),
    x: offset + random(-width, width),
    y: offset + random(-height, height),
    static: random(0, 1) < staticShare,
  }));
}

describe.each(BACKENDS)("the broad phase on %s", (backend) => {
  test.each(SCENE_NAMES)("equals all pairs on the %s scene", (name) => {
    const scene = makeScene(name, 2000);
    const world = new World({ backend });
    const handOverPoses = populate(world, scene);
    world.detect();
    for (let frame = 0; frame < 9; frame++) scene.step();
    handOverPoses();
    const bodies = scene.actors.map((actor, id) => ({
      ...actor,
      ...world.getPose(id),
      id,
      figure: figureOf(actor.figure),
    }));
    expect(world.detect().count).toBeGreaterThan(10);
    matchOracle(world.detect(), bodies.toReversed(), 4e-7);
  });

  test("equals all pairs for any sizes, layers and spread", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const bodies = randomCrowd(random);
        matchOracle(worldOf(bodies, { backend }).detect(), bodies);
      }),
    );
  });

  test("finds all pairs of a heap, for counts round the lane and chunk widths", () => {
    const random = seededRandom(3);
    for (const count of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 23, 24, 33, 46, 65]) {
      for (const kind of ["circle", "box", "polygon"]) {
        const bodies = Array.from({ length: count }, () => ({
          ...randomBody(random, { kind, spread: 0.5 }),
          angle: 0,
        }));
        matchOracle(worldOf(bodies, { backend }).detect(), bodies);
      }
    }
  });

  test("a long plank among many small bodies meets each of them once", () => {
    const random = seededRandom(5);
    for (const [width, height] of [
      [100, 12],
      [200, 6],
      [300, 3],
    ]) {
      const bodies = Array.from({ length: 1000 }, () => ({
        shape: circle(0.5),
        figure: pointFigure(0, 0, 0.5),
        x: random(-width, width),
        y: random(-height, height),
      }));
      bodies.push({ shape: box(width, height), figure: boxFigure(-width / 2, -height / 2, width / 2, height / 2) });
      matchOracle(worldOf(bodies, { backend }).detect(), bodies);
    }
  });

  test("stays right through single edits of walls and movers", () => {
    const random = seededRandom(4);
    const world = new World({ backend });
    const bodies = new Map();
    for (let step = 0; step < 4000; step++) {
      const id = Math.floor(random(0, 400));
      const body = {
        ...randomBody(random, { kind: pick(random, SMALL_KINDS), spread: 120 }),
        id,
        static: random(0, 1) < 0.8,
      };
      const choice = random(0, 1);
      if (!bodies.has(id)) {
        world.add(body.shape, body);
        bodies.set(id, body);
      } else if (choice < (step % 2000 < 1200 ? 0.1 : 0.95)) {
        world.remove(id);
        bodies.delete(id);
      } else if (choice < 0.5) {
        world.configure(id, body);
        bodies.set(id, body);
      } else {
        const moved = Object.assign(bodies.get(id), { x: bodies.get(id).x + random(-9, 9) });
        world.setPose(id, moved.x, moved.y);
      }
      // Long spells without a search make the index give up tracking edits.
      if (step % 1000 < 700) world.detect();
      if (step % 100 === 99 && (step % 1000 < 700 || step % 1000 === 999))
        matchOracle(world.detect(), [...bodies.values()]);
    }
  });

  test("sorts contacts, also where one body touches thousands", () => {
    const world = new World({ backend });
    const random = seededRandom(6);
    for (let i = 0; i < 3000; i++)
      world.add(i === 40 ? box(4000, 4000) : circle(9), { x: random(-900, 900), y: random(-900, 900) });
    const { a, b } = world.detect();
    const keys = Array.from(a, (first, i) => first * 3000 + b[i]);
    expect(keys).toEqual([...new Set(keys)].sort((p, q) => p - q));
    expect(keys.filter((_, i) => a[i] === 40 || b[i] === 40)).toHaveLength(2999);
  });

  test("maxContacts is exact, however many candidates there are", () => {
    // Circles in a diagonal row: neighbours touch, and the next few only have overlapping bounds.
    const row = () => Array.from({ length: 3000 }, (_, i) => ({ shape: circle(i % 3 ? 0.1 : 2.2), x: i, y: i }));
    const { count } = worldOf(row(), { backend }).detect();
    expect(count).toBe(999 + 1999);
    expect(worldOf(row(), { backend, maxContacts: count }).detect().count).toBe(count);
    refuses(
      () => worldOf(row(), { backend, maxContacts: count - 1 }).detect(),
      "LIMIT_EXCEEDED",
      /2997 contacts.*maxContacts/,
    );
  });

  test("a heap of points is refused by its candidates, and the last contacts stay", () => {
    const world = worldOf(
      [
        { shape: circle(1), x: 50 },
        { shape: circle(1), x: 51 },
      ],
      { backend, maxContacts: 100 },
    );
    const contacts = world.detect();
    const heap = Array.from({ length: 200 }, () => world.add(point()));
    refuses(() => world.detect(), "LIMIT_EXCEEDED", /6400 candidate pairs/);
    expect([...contacts]).toMatchObject([{ a: 0, b: 1, depth: 1 }]);
    for (const id of heap.slice(100)) world.remove(id);
    expect(world.detect().count).toBe(1);
  });
});

test("the back ends give the same bits in the same order, whatever the history", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const bodies = randomCrowd(random);
      const direct = worldOf(bodies, { backend: "wasm" });
      const roundabout = new World({ backend: "ts" });
      for (const body of bodies.toReversed())
        roundabout.add(circle(1), { id: body.id, x: body.id * 3, static: !body.static });
      roundabout.detect();
      for (const body of bodies) roundabout.configure(body.id, { layer: 1, mask: -1, ...body });
      const [first, second] = [direct, roundabout].map((world) => {
        const contacts = world.detect();
        return [...contacts].map((contact, i) => ({ ...contact, points: contacts.points(i) }));
      });
      expect(second).toEqual(first);
    }),
  );
});
