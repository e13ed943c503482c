import fc from "fast-check";
import { box, capsule, circle, collide, distance, ellipse, overlaps, polygon, rect, segment, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, matchOracle, near, worldOf } from "../support/checks";
import { RUNS } from "../support/mode";
import { boxFigure, depthOf, pointFigure, posed } from "../support/oracle";
import { KIND_NAMES, pick, randomBody, randoms, seededRandom } from "../support/shapes";

const corners = (x1, y1, x2, y2) => ({ shape: box(x2 - x1, y2 - y1), x: (x1 + x2) / 2, y: (y1 + y2) / 2 });
const disc = (x, y, radius) => ({ shape: circle(radius), x, y });
const triangle = { shape: polygon([1, -70, -60, 46, 60, 46]), x: 750, y: 294, angle: 2.7173982 };

// biome-ignore format: a table
const KNOWN = [
  ["boxes that overlap more than half", corners(5, 5, 55, 55), corners(20, 10, 80, 50), { depth: 35, normal: [1, 0] }],
  ["circles", disc(20, 20, 15), disc(40, 40, 20), { depth: 6.715729 }],
  ["a clockwise triangle far from a circle", triangle, disc(444, 571, 67), { distance: 307.9195 }],
  ["a polygon and a box", { shape: polygon([30, 30, 130, 40, 100, 80, 40, 60]) }, corners(50, 50, 90, 90), { push: [-8, 24] }],
  ["a box inside a box", corners(0, 0, 100, 100), corners(10, 40, 30, 60), { depth: 30, normal: [-1, 0] }],
  ["a rect inside a rect", { shape: rect(0, 0, 100, 100) }, { shape: rect(10, 40, 20, 20) }, { depth: 30, normal: [-1, 0] }],
  ["a circle centred on a corner", corners(-1, -1, 1, 1), disc(1, 1, 1), { depth: 1 }],
  ["a circle off a corner", corners(0, 0, 10, 10), disc(14, 14, 5), { distance: Math.sqrt(32) - 5 }],
  ["equal circles", disc(0, 0, 5), disc(0, 0, 5), { depth: 10 }],
  ["flush boxes", corners(0, 0, 10, 10), corners(10, 0, 20, 10), { distance: 0 }],
  ["a box of no height", corners(1000, 1000, 1020, 1000), disc(50, 50, 20), { distance: 950 * Math.SQRT2 - 20 }],
  ["collinear segments", { shape: segment(0, 0, 1, 0) }, { shape: segment(5, 0, 6, 0) }, { distance: 4 }],
  ["collinear capsules", { shape: capsule(0, 0, 4, 0, 1) }, { shape: capsule(5.5, 0, 9, 0, 1) }, { depth: 0.5, normal: [1, 0] }],
];

describe.each(BACKENDS)("contacts on %s", (backend) => {
  test.each(KNOWN)("%s", (_, a, b, expected) => {
    const contacts = [...worldOf([{ ...a }, { ...b }], { backend }).detect()];
    if ("distance" in expected) {
      expect(contacts).toEqual([]);
      near(distance(a.shape, a, b.shape, b).distance, expected.distance, 1e-4);
      return;
    }
    const [{ normalX, normalY, depth }] = contacts;
    near(Math.hypot(normalX, normalY), 1, 1e-12);
    near(depth, expected.depth ?? Math.hypot(...expected.push));
    if (expected.normal) expect([normalX, normalY]).toEqual(expected.normal);
    if (expected.push) near(Math.hypot(normalX * depth - expected.push[0], normalY * depth - expected.push[1]), 0);
  });

  test.each([
    ["at the origin", { size: 1 }],
    ["with bodies of size 0.05", { size: 0.005 }],
    ["1e7 from the origin", { offset: 1e7 }],
    ["small and 1e7 from the origin", { size: 0.005, offset: -1e7 }],
  ])("every pair of kinds gives the least translation %s", (_, place) => {
    const world = new World({ backend });
    let found = 0;
    const property = fc.property(randoms, (random) => {
      for (const kindA of KIND_NAMES) {
        for (const kindB of KIND_NAMES) {
          const bodies = [kindA, kindB].map((kind, id) => ({
            ...randomBody(random, { kind, spread: 4, ...place }),
            id,
          }));
          world.clear();
          for (const body of bodies) world.add(body.shape, body);
          found += world.detect().count;
          matchOracle(world.detect(), bodies);
        }
      }
    });
    fc.assert(property, { numRuns: Math.ceil(RUNS / 10) });
    expect(found).toBeGreaterThan(500);
  });

  test("heaps of slivers, specks, giants and near ties give the least translation, to the bit", () => {
    const property = fc.property(randoms, (random) => {
      const bodies = Array.from({ length: 14 }, () => {
        const [width, height] = [0, 1].map(() => pick(random, [0, 1e-3, 1, 1, 1 + 1e-5, 40, 3000]));
        const [left, top] = [0, 1].map(() => pick(random, [0, 0, -0.5, 5000]));
        const sides = pick(random, [3, 7, 8]);
        const ring = Array.from({ length: sides }, (_, i) => [
          left + (width + 1) * Math.cos((2 * Math.PI * i) / sides),
          top + (height + 1e-2) * Math.sin((2 * Math.PI * i) / sides),
        ]);
        const { at, ...kind } = pick(random, [
          { at: [0, 0], shape: box(width, height), figure: boxFigure(-width / 2, -height / 2, width / 2, height / 2) },
          {
            at: [left, top],
            shape: rect(left, top, width, height),
            figure: boxFigure(left, top, left + width, top + height),
          },
          { at: [left, top], shape: polygon(ring), figure: { points: ring, radius: 0 } },
        ]);
        const pose = {
          x: 0,
          y: 0,
          angle: pick(random, [0, 1e-5, -3e-6, random(-3, 3)]),
          scale: pick(random, [1, 1, 0.01, 7]),
        };
        const [[x, y]] = posed(pointFigure(...at), pose).points;
        return { ...kind, ...pose, x: random(-0.5, 0.5) * pick(random, [1, 1e-5]) - x, y: random(-0.5, 0.5) - y };
      });
      const contacts = worldOf(bodies, { backend }).detect();
      matchOracle(contacts, bodies);
      expect([...contacts]).toEqual([...worldOf(bodies, { backend: backend === "ts" ? "wasm" : "ts" }).detect()]);
    });
    fc.assert(property);
  });

  test("an overlap no deeper than the tolerance is no contact", () => {
    for (const shape of [circle(5), box(10, 10), rect(0, 0, 10, 10), box(10, 10, { radius: 2 })]) {
      const count = (x, tolerance) => worldOf([{ shape }, { shape, x }], { backend, tolerance }).detect().count;
      expect([count(10), count(10 - 5e-7), count(10 - 2e-6)]).toEqual([0, 0, 1]);
      expect([count(9.5, 0.5), count(9.25, 0.5), count(10, 0), count(10 - 1e-9, 0)]).toEqual([0, 1, 0, 1]);
    }
  });

  test("rounded shapes whose cores lie flat on each other keep their depth at any angle", () => {
    const random = seededRandom(2);
    for (let i = 0; i < 300; i++) {
      const [angle, run] = [random(-3, 3), random(-9, 9)];
      const above = { x: run * Math.cos(angle) - 2 * Math.sin(angle), y: run * Math.sin(angle) + 2 * Math.cos(angle) };
      const bodies = [
        { shape: box(22, 4, { radius: 1 }), angle },
        { shape: box(8, 4, { radius: 1 }), angle, ...above },
      ];
      near(worldOf(bodies, { backend }).detect().depth[0], 2);
    }
  });

  test("polygons of 100,000 vertices collide like the circles that they follow", () => {
    const shape = ellipse(10, 10, { sides: 100_000 });
    const contacts = worldOf([{ shape }, { shape, x: 9, y: 12, angle: 1 }, { shape: circle(1), x: -10 }], {
      backend,
    }).detect();
    expect([...contacts.b]).toEqual([1, 2]);
    near(contacts.depth[0], 5);
    near(contacts.normalX[0], 0.6, 1e-4);
    near(contacts.depth[1], 1);
  });

  test("any angle and any scale is exact", () => {
    const random = seededRandom(1);
    for (const angle of [
      0,
      -0,
      1e-300,
      Math.PI / 4,
      1e3,
      -999_999.5,
      ...Array.from({ length: 200 }, () => random(-50, 50)),
    ]) {
      const [contact] = worldOf([{ shape: rect(-9, -9, 10, 18), angle }, { shape: circle(1) }], { backend }).detect();
      near(contact.normalX, Math.cos(angle), 1e-15);
      near(contact.normalY, Math.sin(angle), 1e-15);
    }
    for (const extreme of [{ angle: 1e300 }, { scale: 1e-300 }, { scale: 5e-324 }]) {
      const bodies = [
        { shape: rect(-10, -10, 20, 20) },
        { shape: ellipse(1e-9, 1e-9, { sides: 5 }), x: 7, ...extreme },
      ];
      near(worldOf(bodies, { backend }).detect().depth[0], 3);
    }
  });

  test("points lie on the right one of two edges that are all but parallel", () => {
    const roof = polygon([-1000, 0, 0, -500, 1000, 0, 0, 1e-6]);
    for (const x of [-500, 500]) {
      const contacts = worldOf([{ shape: roof }, { shape: box(4, 2), x, y: 0.5, angle: -x * 4e-12 }], {
        backend,
      }).detect();
      const points = contacts.points(0).sort((p, q) => p.x - q.x);
      expect(points).toEqual([-2, 2].map((run) => ({ x: expect.closeTo(x + run, 5), y: expect.closeTo(-0.25, 5) })));
    }
  });

  test("points are the ends of the shared edge, half way between the outlines", () => {
    const world = worldOf([corners(0, 0, 10, 10), corners(6, 9, 16, 19), disc(-2, 5, 3)], { backend });
    const contacts = world.detect();
    expect(contacts.points(0).sort((p, q) => p.x - q.x)).toEqual([
      { x: 6, y: 9.5 },
      { x: 10, y: 9.5 },
    ]);
    const out = contacts.points(0);
    expect(contacts.points(1, out)).toBe(out);
    expect(out).toEqual([{ x: 0.5, y: 5 }]);
    world.setPose(2, -2, 7);
    expect(contacts.points(1)).toEqual([{ x: 0.5, y: 7 }]);
    world.setPose(2, -20, 7);
    world.remove(1);
    expect([contacts.points(0), contacts.points(1)]).toEqual([[], []]);
  });
});

describe("pairs without a world", () => {
  const forPairs = (check) =>
    fc.assert(
      fc.property(randoms, (random) => {
        for (let i = 0; i < 20; i++) check(randomBody(random), randomBody(random));
      }),
    );

  test("collide gives two circles the bits that a world does", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const offset = pick(random, [0, 1e7]);
        const [a, b] = [0, 1].map(() => randomBody(random, { kind: "circle", spread: pick(random, [0, 5]), offset }));
        const contacts = worldOf([a, b]).detect();
        const [expected = null] = [...contacts].map(({ normalX, normalY, depth }) => ({
          normalX,
          normalY,
          depth,
          points: contacts.points(0),
        }));
        expect(collide(a.shape, a, b.shape, b)).toEqual(expected);
        expect(overlaps(a.shape, a, b.shape, b)).toBe(expected !== null);
      }),
    );
  });

  test("collide, overlaps and distance match the oracle", () => {
    forPairs((a, b) => {
      const [figureA, figureB] = [posed(a.figure, a), posed(b.figure, b)];
      const depth = depthOf(figureA, figureB);
      const collision = collide(a.shape, a, b.shape, b);
      const gap = distance(a.shape, a, b.shape, b);
      expect(overlaps(a.shape, a, b.shape, b)).toBe(depth > 1e-6);
      near(collision?.depth ?? 0, Math.max(depth, 0));
      near(gap.distance, Math.max(-depth, 0), 1e-9);
      near(Math.hypot(gap.ax - gap.bx, gap.ay - gap.by), gap.distance, 1e-9);
      if (!collision) {
        near(Math.min(0, depthOf(figureA, pointFigure(gap.ax, gap.ay))), 0);
        near(Math.min(0, depthOf(figureB, pointFigure(gap.bx, gap.by))), 0);
        return;
      }
      expect([1, 2]).toContain(collision.points.length);
      for (const { x, y } of collision.points) {
        for (const figure of [figureA, figureB])
          expect(depthOf(figure, pointFigure(x, y))).toBeGreaterThan(-depth / 2 - 1e-6);
      }
    });
  });

  test("swapping a and b flips the normal, and moving both changes nothing", () => {
    const random = seededRandom(5);
    let found = 0;
    for (let i = 0; i < 1500; i++) {
      const [a, b] = [0, 1].map(() => ({ ...randomBody(random), angle: random(-3, 3) }));
      const forward = collide(a.shape, a, b.shape, b);
      const back = collide(b.shape, b, a.shape, a);
      const moved = collide(a.shape, { ...a, x: a.x + 1e3 }, b.shape, { ...b, x: b.x + 1e3 });
      expect([!back, !moved]).toEqual([!forward, !forward]);
      if (!forward) continue;
      found++;
      near(Math.hypot(forward.normalX + back.normalX, forward.normalY + back.normalY, forward.depth - back.depth), 0);
      near(
        Math.hypot(forward.normalX - moved.normalX, forward.normalY - moved.normalY, forward.depth - moved.depth),
        0,
      );
    }
    expect(found).toBeGreaterThan(300);
  });

  test("pushing b out by normal × depth parts the pair", () => {
    forPairs((a, b) => {
      const { normalX = 0, normalY = 0, depth = 0 } = collide(a.shape, a, b.shape, b) ?? {};
      expect(overlaps(a.shape, a, b.shape, { ...b, x: b.x + normalX * depth, y: b.y + normalY * depth })).toBe(false);
    });
  });

  test("an earlier result is refilled", () => {
    const first = collide(circle(1), {}, circle(1), { x: 1 });
    expect(collide(circle(1), {}, circle(1), { y: 1.5 }, first)).toBe(first);
    expect(first).toEqual({ normalX: 0, normalY: 1, depth: 0.5, points: [{ x: 0, y: 0.75 }] });
    const gap = distance(circle(1), {}, circle(1), { x: 3 });
    expect(distance(circle(1), {}, circle(1), { y: 5 }, gap)).toBe(gap);
    expect(gap).toEqual({ distance: 3, ax: 0, ay: 1, bx: 0, by: 4 });
  });
});
