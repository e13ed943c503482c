// `neighbors`, `nearestAll`, `queryParts` and `bounds`, against brute force.

import fc from "fast-check";
import { circle, compound, point, polygon, segment, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, refuses, worldOf } from "../support/checks";
import { boxFigure, depthOf, pointFigure, posed } from "../support/oracle";
import { L_SHAPE } from "../support/outlines";
import { KIND_NAMES, KINDS, pick, randomBody, randoms, seededRandom } from "../support/shapes";

const SMALL_KINDS = KIND_NAMES.filter((kind) => kind !== "largePolygon");

const randomRoles = (random) => ({
  static: random(0, 1) < 0.2,
  sensor: random(0, 1) < 0.2,
  enabled: random(0, 1) < 0.8,
  oneWay: random(0, 1) < 0.2 ? { x: 0, y: 1 } : null,
  layer: pick(random, [0, 1, 1, 1, 2, 3]),
  mask: pick(random, [0, 1, -1]),
  group: pick(random, [0, 1]),
});

const randomFilter = (random) => ({
  mask: pick(random, [-1, -1, 1, 2]),
  sensors: random(0, 1) < 0.5,
  oneWays: random(0, 1) < 0.7,
  ignore: [3, 1, 4, 1, 5].slice(random(0, 6)),
});

const passes = (body, { mask, sensors, oneWays, ignore }) =>
  body.enabled &&
  (body.layer & mask) !== 0 &&
  (sensors || !body.sensor) &&
  (oneWays || !body.oneWay) &&
  !ignore.includes(body.id);

function pairsWithin(bodies, radius) {
  return bodies.flatMap((p, i) =>
    bodies
      .slice(i + 1)
      .map((q) => ({ a: p.id, b: q.id, dx: q.x - p.x + 0, dy: q.y - p.y + 0 }))
      .filter(({ dx, dy }) => dx * dx + dy * dy <= radius * radius),
  );
}

/** A body of one to three convex parts, each with its figure in the world. */
function bodyOfParts(random) {
  const { shape, figure, ...pose } = randomBody(random, { kind: pick(random, SMALL_KINDS), spread: 25 });
  const others = Array.from({ length: pick(random, [0, 0, 1, 2]) }, () => {
    const [child, x] = [KINDS[pick(random, SMALL_KINDS)](random, 1), random(-9, 9)];
    return { shape: transformed(child.shape, { x }), figure: posed(child.figure, { x }) };
  });
  const parts = [{ shape, figure }, ...others];
  return {
    ...pose,
    ...randomRoles(random),
    shape: others.length > 0 ? compound(parts.map((part) => part.shape)) : shape,
    figures: parts.map((part) => posed(part.figure, pose)),
  };
}

describe.each(BACKENDS)("neighbors on %s", (backend) => {
  test("are the pairs that brute force finds, to the bit and in order", () => {
    let out;
    fc.assert(
      fc.property(randoms, (random) => {
        const [size, offset] = [pick(random, [1, 1, 1e-7, 1e5]), pick(random, [0, 0, -1e7])];
        const [width, height] = [pick(random, [0, 9, 40, 900]), pick(random, [9, 40])];
        const bodies = Array.from({ length: pick(random, [0, 1, 2, 30, 150]) }, (_, i) => ({
          shape: circle(3),
          id: i * (1 + (width % 2)),
          x: offset + size * random(-width, width),
          y: i === 9 ? 1e9 : size * random(-height, height),
          ...randomRoles(random),
        }));
        const [filter, radius] = [randomFilter(random), size * pick(random, [0, 1, 5, 5, 13, 200])];
        out = worldOf(bodies, { backend }).neighbors(radius, filter, out);
        const members = bodies.filter((body) => !body.static && passes(body, filter));
        expect([...out]).toEqual(pairsWithin(members, radius));
        expect([out.a, out.b, out.dx, out.dy].map(({ length }) => length)).toEqual(new Array(4).fill(out.count));
      }),
    );
  });

  test("are in order however many one body has", () => {
    const random = seededRandom(1);
    const bodies = Array.from({ length: 420 }, () => ({ shape: point(), x: random(0, 12), y: random(0, 12) }));
    const found = worldOf(bodies, { backend }).neighbors(10);
    expect(found.a.lastIndexOf(found.a[0])).toBeGreaterThan(256);
    expect(JSON.stringify([...found])).toBe(JSON.stringify(pairsWithin(bodies, 10)));
  });

  test("of a lattice include those at exactly the radius", () => {
    const bodies = Array.from({ length: 64 * 64 }, (_, i) => ({ shape: point(), x: 4 * (i % 64), y: 4 * (i >> 6) }));
    const world = worldOf(bodies, { backend });
    expect([3.999, 4].map((radius) => world.neighbors(radius).count)).toEqual([0, 2 * 64 * 63]);
  });

  test("past maxContacts are refused, and leave an earlier result as it was", () => {
    const bodies = [0, 1, 3, 6].map((x) => ({ shape: point(), x }));
    const world = worldOf(bodies, { backend, maxContacts: 5 });
    const out = world.neighbors(1);
    refuses(() => world.neighbors(9, {}, out), "LIMIT_EXCEEDED", /^neighbors: more than 5 .* maxContacts/);
    expect([...out]).toEqual([{ a: 0, b: 1, dx: 1, dy: 0 }]);
  });
});

describe.each(BACKENDS)("queries of parts on %s", (backend) => {
  test("nearestAll gives the nearest bodies, each as nearest would", () => {
    const out = [];
    fc.assert(
      fc.property(randoms, (random) => {
        const bodies = Array.from({ length: 25 }, () => bodyOfParts(random));
        const [world, filter] = [worldOf(bodies, { backend }), randomFilter(random)];
        const [x, y] = [random(-30, 30), random(-30, 30)];
        const count = pick(random, [0, 1, 2, 7, Number.POSITIVE_INFINITY]);
        const most = pick(random, [0.123, 12.345, undefined]);
        const distanceTo = ({ figures }) =>
          Math.min(...figures.map((f) => Math.max(-depthOf(f, pointFigure(x, y)), 0)));
        const distances = bodies.filter((body) => passes(body, filter)).map(distanceTo);
        const expected = distances.filter((distance) => !(distance > most)).sort((a, b) => a - b);

        const hits = world.nearestAll(x, y, count, most, filter, out);
        expect(hits).toHaveLength(Math.min(count, expected.length));
        hits.forEach((hit, i) => {
          near(hit.distance, expected[i]);
          const ignore = [...filter.ignore, ...hits.slice(0, i).map(({ body }) => body)];
          expect(hit).toEqual(world.nearest(x, y, most, { ...filter, ignore }));
        });
      }),
    );
  });

  test("nearestAll counts a tile map once, and from inside it finds the true surface", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 3, tileWidth: 10, tileHeight: 10, tiles: [1, 1, 1] });
    world.add(circle(1), { x: 11, y: 30 });
    const hits = world.nearestAll(11, 7, 5);
    expect(hits.map(({ body, distance }) => [body, distance])).toEqual([
      [0, 0],
      [1, 22],
    ]);
    nearAll(hits[0], { part: 1, x: 11, y: 10, normalY: 1 });
  });

  test("queryParts gives the parts that overlap, in order", () => {
    const out = [];
    fc.assert(
      fc.property(randoms, (random) => {
        const bodies = Array.from({ length: 20 }, () => bodyOfParts(random));
        const [world, filter] = [worldOf(bodies, { backend }), randomFilter(random)];
        const tiles = Array.from({ length: 36 }, () => pick(random, [0, 1]));
        const id = world.addTiles({ columns: 6, tileWidth: 7, tileHeight: 7, tiles }, { x: -20.25, y: -20.25 });
        const cellAt = (x, y) => boxFigure(x - 20.25, y - 20.25, x - 13.25, y - 13.25);
        const cells = tiles.map((value, i) => value && cellAt(7 * (i % 6), 7 * Math.floor(i / 6)));
        const probe = bodyOfParts(random);
        const parts = [...bodies, { id, enabled: true, layer: 1, figures: cells }]
          .filter((body) => passes(body, filter))
          .flatMap((body) => body.figures.map((figure, part) => ({ body: body.id, part, figure })))
          .filter(({ figure }) => figure && probe.figures.some((own) => depthOf(figure, own) > 1e-6));
        const found = world.queryParts(probe.shape, probe, filter, out);
        expect(found).toEqual(parts.map(({ body, part }) => ({ body, part })));
        expect([...new Set(found.map(({ body }) => body))]).toEqual(world.queryShape(probe.shape, probe, filter));
      }),
    );
  });

  test("queryParts finds both tiles of a seam that a thin shape lies in, and none that it only touches", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 2, tileWidth: 10, tileHeight: 10, tiles: [1, 1] });
    expect(world.queryParts(segment(10, 2, 10, 8)).map(({ part }) => part)).toEqual([0, 1]);
    expect(world.queryParts(segment(2, 10, 18, 10))).toEqual([]);
  });

  test("the bounds of a map grow only on the sides that its shapes stick out of", () => {
    const world = new World({ backend });
    const shapes = { 2: polygon([0, 16, 17, 16, 8, -30]) };
    const id = world.addTiles({ columns: 2, tileWidth: 16, tileHeight: 16, tiles: [1, 2], shapes }, { x: 5, scale: 2 });
    expect(world.bounds(id)).toEqual({ minX: 5, minY: -60, maxX: 71, maxY: 32 });
  });

  test("bounds are tight round any shape at any pose", () => {
    const out = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    fc.assert(
      fc.property(randoms, (random) => {
        const body = bodyOfParts(random);
        const ell = { ...body, shape: polygon(L_SHAPE, { radius: 2 }) };
        ell.figures = [posed({ points: L_SHAPE, radius: 2 }, ell)];
        const world = worldOf([body, ell], { backend });
        const map = world.addTiles({ columns: 2, tileWidth: 3, tileHeight: 5, tiles: [0, 1] }, { angle: body.angle });
        const grid = { id: map, figures: [posed(boxFigure(0, 0, 6, 5), { angle: body.angle })] };
        for (const { id, figures } of [body, ell, grid]) {
          const reach = (axis, sign) =>
            sign * Math.max(...figures.flatMap(({ points, radius }) => points.map((p) => sign * p[axis] + radius)));
          const expected = { minX: reach(0, -1), minY: reach(1, -1), maxX: reach(0, 1), maxY: reach(1, 1) };
          nearAll(world.bounds(id, out), expected, 1e-9);
        }
      }),
    );
  });
});
