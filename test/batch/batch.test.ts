import fc from "fast-check";
import { batch } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, matchOracle, refuses } from "../support/checks";
import { boxFigure, hullOf, pointFigure, posed } from "../support/oracle";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";

/** Each makes `count` figures, and the call that runs a batch on them. */
const BATCHES = {
  circles(random, count, at) {
    const rows = Array.from({ length: count }, () => [at(), at(), random(0, 6)]);
    return [
      rows.map((row) => pointFigure(...row)),
      (...rest) => batch.circles(Float64Array.from(rows.flat()), ...rest),
    ];
  },
  aabbs(random, count, at) {
    const rows = Array.from({ length: count }, () => [at(), at()]).map(([x, y]) => [
      x,
      y,
      x + random(0, 9),
      y + random(0, 9),
    ]);
    return [rows.map((row) => boxFigure(...row)), (...rest) => batch.aabbs(rows.flat(), ...rest)];
  },
  polygons(random, count, at) {
    const rings = Array.from({ length: count }, () => {
      const body = randomBody(random, {
        kind: pick(random, ["polygon", "polygon", "hull", "rect", "segment", "point"]),
      });
      const ring = posed({ points: hullOf(body.figure.points), radius: 0 }, { ...body, x: at(), y: at() }).points;
      return pick(random, [ring, ring.toReversed(), [...ring, ring[0]], [ring[0], ...ring]]);
    });
    const starts = [0];
    for (const ring of rings) starts.push(starts.at(-1) + ring.length);
    return [
      rings.map((points) => ({ points, radius: 0 })),
      (...rest) => batch.polygons(rings.flat(2), starts, ...rest),
    ];
  },
};

describe.each(Object.keys(BATCHES))("batch.%s", (name) => {
  test("finds every pair, with the same bits on both back ends", () => {
    fc.assert(
      fc.property(randoms, fc.nat(40), (random, count) => {
        const offset = pick(random, [0, 1e7]);
        const [figures, run] = BATCHES[name](random, count, () => offset + random(-15, 15));
        matchOracle(
          run({ backend: "wasm" }),
          figures.map((figure, id) => ({ id, figure })),
        );
        expect([...run({ backend: "ts" })]).toEqual([...run({ backend: "wasm" })]);
      }),
    );
  });

  test.each(BACKENDS)("tests just the listed pairs, in their order and orientation, on %s", (backend) => {
    const random = seededRandom(2);
    const [, run] = BATCHES[name](random, 30, () => random(-8, 8));
    const all = new Map([...run({ backend })].map((hit) => [hit.a * 30 + hit.b, hit]));
    expect(all.size).toBeGreaterThan(30);
    let out;
    for (const count of [0, 1, 2, 3, 4, 5, 255, 256, 257, 600, 7]) {
      const pairs = Array.from({ length: count }, () => Math.floor(random(0, 30))).map((a) => [
        a,
        (a + Math.floor(random(1, 30))) % 30,
      ]);
      const expected = pairs.flatMap(([a, b]) => {
        const hit = all.get(Math.min(a, b) * 30 + Math.max(a, b));
        const close = (value) => expect.closeTo(a < b ? value : -value, 9);
        return hit
          ? [{ a, b, normalX: close(hit.normalX), normalY: close(hit.normalY), depth: expect.closeTo(hit.depth, 9) }]
          : [];
      });
      const result = run({ backend, pairs: count % 2 ? pairs.flat() : Uint32Array.from(pairs.flat()) }, out);
      expect(result).toBe(out ?? result);
      expect([[...result], result.count, result.depth.length]).toEqual([expected, expected.length, expected.length]);
      out = result;
    }
  });
});

test.each(BACKENDS)("a repeated vertex changes no bit of a polygon's overlaps, on %s", (backend) => {
  fc.assert(
    fc.property(randoms, (random) => {
      const offset = pick(random, [0, 1e7]);
      const rings = Array.from({ length: 30 }, () => {
        const size = pick(random, [1, 1, 1, 1e-3, 1e4]);
        const body = randomBody(random, { kind: pick(random, ["polygon", "box"]), size, spread: 9 / size, offset });
        const { points } = posed(body.figure, body);
        return pick(random, [points, points.toReversed()]);
      });
      const overlapsOf = (all) => {
        const starts = [0];
        for (const ring of all) starts.push(starts.at(-1) + ring.length);
        return [...batch.polygons(all.flat(2), starts, { backend })];
      };
      expect(overlapsOf(rings)).toEqual(overlapsOf(rings.map((ring) => [ring[0], ...ring])));
    }),
  );
});

test("a result is the caller's to keep", () => {
  const first = batch.circles([0, 0, 1, 1, 0, 1]);
  batch.circles(new Float32Array(3000).fill(1));
  expect([...first]).toEqual([{ a: 0, b: 1, normalX: 1, normalY: 0, depth: 1 }]);
});

test("a convex polygon stays acceptable after rounding to f32", () => {
  const ring = [
    [0, 0],
    [1, 0],
    [2, 0],
    [3, 0],
    [3, 3],
    [0, 3],
  ];
  const vertices = Float32Array.from(
    [0.3, 0.7, 1.1].flatMap((angle) => posed({ points: ring, radius: 0 }, { x: 5000, angle }).points.flat()),
  );
  expect(batch.polygons(vertices, [0, 6, 12, 18]).count).toBe(3);
});

describe.each(BACKENDS)("odd polygons on %s", (backend) => {
  test("a ring with no area is the whole segment, wherever it starts", () => {
    const flat = [1, 0, 9, 0, -5, 0];
    const squares = [-4, 8].flatMap((x) => boxFigure(x - 1, -0.25, x + 1, 2).points.flat());
    expect([...batch.polygons([...flat, ...squares], [0, 3, 7, 11], { backend })]).toEqual(
      [1, 2].map((b) => ({ a: 0, b, normalX: 0, normalY: 1, depth: 0.25 })),
    );
  });

  test("a side of many edges, straight but for rounding, collides as one edge", () => {
    const random = seededRandom(7);
    const square = boxFigure(-5, -5, 5, 5);
    const ring = [...square.points, ...Array.from({ length: 39 }, (_, i) => [-5 + (i % 2) * 1e-14, 4.75 - i / 4])];
    for (let i = 0; i < 10; i++) {
      const other = randomBody(random, { kind: "largePolygon" });
      const figures = [square, posed(other.figure, other)];
      const { points } = figures[1];
      const starts = [0, ring.length, ring.length + points.length];
      matchOracle(
        batch.polygons([...ring, ...points].flat(), starts, { backend }),
        figures.map((figure, id) => ({ id, figure })),
      );
    }
  });
});

describe.each(BACKENDS)("bad batches on %s", (backend) => {
  const two = [0, 0, 1, 1, 0, 1];
  // biome-ignore format: a table
  test.each([
    [() => batch.circles([0, 0], { backend }), "INVALID_ARGUMENT", /multiple of 3/],
    [() => batch.circles([0, 0, 1, 0, Number.NaN, 1], { backend }), "INVALID_ARGUMENT", /circles\[4\] .* NaN/],
    [() => batch.circles([0, "1", 1], { backend }), "INVALID_ARGUMENT", /circles\[1\] .* "1"/],
    [() => batch.circles([0, 0, 1, 0, 0, -1], { backend }), "INVALID_ARGUMENT", /radius of circle 1/],
    [() => batch.circles([2e9, 0, 1], { backend }), "LIMIT_EXCEEDED", /1e9/],
    [() => batch.circles(two, { backend, pairs: [0, 2] }), "INVALID_ARGUMENT", /pairs\[1\]/],
    [() => batch.circles(two, { backend, pairs: [0.5, 1] }), "INVALID_ARGUMENT", /pairs\[0\]/],
    [() => batch.circles(two, { backend, pairs: [1, 1] }), "INVALID_ARGUMENT", /another shape/],
    [() => batch.circles(two, { backend }, {}), "INVALID_ARGUMENT", /out/],
    [() => batch.circles([...two, ...two], { backend, maxContacts: 5 }), "LIMIT_EXCEEDED", /maxContacts/],
    [() => batch.aabbs([0, 0, 1, 1, 0, 5, 1, 4], { backend }), "INVALID_ARGUMENT", /maxY of box 1/],
    [() => batch.polygons(two, [0, 4], { backend }), "INVALID_ARGUMENT", /starts\[1\]/],
    [() => batch.polygons(two, [0, 2, 1], { backend }), "INVALID_ARGUMENT", /starts\[2\]/],
    [() => batch.polygons([0, 0, 4, 0, 1, 1, 0, 4], [0, 4], { backend }), "INVALID_SHAPE", /polygon 0 is not convex/],
    [() => batch.polygons([0, 0, 10, 10, 10, 0, 0, 10], [0, 4], { backend }), "INVALID_SHAPE", /not convex/],
    [() => batch.polygons([0, 0, 4, 0, 4, 4, 2, 4, 2, 1, 2 - 1e-12, 4, 0, 4], [0, 7], { backend }), "INVALID_SHAPE", /not convex/],
    [() => batch.polygons([0, 10, 6, -8, -10, 3, 10, 3, -6, -8], [0, 5], { backend }), "INVALID_SHAPE", /not convex/],
  ])("%s is refused", (call, code, message) => {
    refuses(call, code, message);
    expect(batch.circles(two, { backend }).count).toBe(1);
  });
});

test.each(BACKENDS)("rings with many points along their sides overlap at any angle, on %s", (backend) => {
  const square = (x, y, angle) =>
    Array.from({ length: 40 }, (_, i) => {
      const along = i % 10;
      const [u, v] = [
        [along, 0],
        [10, along],
        [10 - along, 10],
        [0, 10 - along],
      ][Math.floor(i / 10)];
      return [
        (x + u) * Math.cos(angle) - (y + v) * Math.sin(angle),
        (x + u) * Math.sin(angle) + (y + v) * Math.cos(angle),
      ];
    }).flat();
  for (let eighths = -8; eighths <= 8; eighths++) {
    const vertices = [...square(0, 0, (eighths * Math.PI) / 4), ...square(7, 1, (eighths * Math.PI) / 4)];
    expect([...batch.polygons(vertices, [0, 40, 80], { backend }).depth]).toEqual([expect.closeTo(3, 9)]);
  }
});
