import fc from "fast-check";
import { box, chain, circle, compound, polygon, rect, segment, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, refuses, worldOf } from "../support/checks";
import { depthOf, pointFigure, posed, signedDistance } from "../support/oracle";
import { randomOutline } from "../support/outlines";
import { pick, randomBody, randoms } from "../support/shapes";

const { PI } = Math;

/** The vertices as [x, y], relative to the eye. */
const ringOf = ({ count, vertices }, x = 0, y = 0) =>
  Array.from({ length: count }, (_, i) => [vertices[2 * i] - x, vertices[2 * i + 1] - y]);

const areaOf = (ring) =>
  ring.reduce((sum, [x, y], i) => sum + x * ring[(i + 1) % ring.length][1] - y * ring[(i + 1) % ring.length][0], 0) / 2;

/** Expects the polygon to hold just the points that a ray reaches, but for those within `margin` of its outline. */
function matchRays(world, random, [x, y, radius], options, margin) {
  const { angle = 0, spread = 2 * PI, sides = 64 } = options;
  const seen = world.visibility(x, y, radius, options);
  const ring = ringOf(seen, x, y);
  // From an outline, rounding decides what a ray does that grazes it. A hit just after the start then tells nothing.
  const reach = (dx, dy) => {
    const distance = world.raycast(x, y, dx, dy, options)?.distance ?? Number.POSITIVE_INFINITY;
    return distance > 0 && distance < 1e-5 ? undefined : distance;
  };
  const inner = radius * Math.cos(PI / sides);
  for (let i = 0; i < 150; i++) {
    const [bearing, distance] = [PI * (2 * random(0, 1) - 1), 1.05 * radius * random(0, 1) ** 2];
    const to = [distance * Math.cos(angle + bearing), distance * Math.sin(angle + bearing)];
    const depth = -signedDistance(to, [ring]);
    if (Math.abs(depth) <= margin || distance <= margin || (distance > inner && distance < radius)) continue;
    const isSeen = distance < radius && Math.abs(bearing) < spread / 2 && reach(...to) > distance;
    if (reach(...to) !== undefined && isSeen !== depth > 0)
      expect.fail(`${to} is ${isSeen ? "" : "not "}reached by a ray, at a depth of ${depth}`);
  }

  // No vertex lies behind anything, however narrow the gap that leads to it, and the fan never turns back.
  let turned = 0;
  ring.forEach(([vx, vy], i) => {
    const [[nx, ny], length] = [ring[(i + 1) % ring.length], Math.hypot(vx, vy)];
    const cross = vx * ny - vy * nx;
    expect(cross).toBeGreaterThan(-1e-5 * radius);
    if (length > 1e-5 && Math.hypot(nx, ny) > 1e-5) turned += Math.atan2(Math.abs(cross), vx * nx + vy * ny);
    const reaches = [1e-6, -1e-6].map((side) => reach(vx - side * vy, vy + side * vx) ?? length);
    expect(Math.max(...reaches)).toBeGreaterThan(length - 100 * margin - 0.02);
  });
  expect(turned).toBeLessThan(spread + 1e-4);
  if (spread < 2 * PI && seen.count > 0) expect(ring[0]).toEqual([0, 0]);
  return seen;
}

function randomView(random) {
  const spread = pick(random, [2 * PI, 2 * PI, PI, PI / 2, 6.2 * random(0, 1)]);
  return { angle: pick(random, [0, PI, -PI, PI / 4, PI / 2, 20 * random(0, 1) - 10]), spread };
}

describe.each(BACKENDS.flatMap((backend) => [0, 1e7].map((offset) => [backend, offset])))(
  "on %s, %d from the origin",
  (backend, offset) => {
    test("among convex bodies that cross, it agrees with rays, and each edge lies on its body", () => {
      fc.assert(
        fc.property(randoms, (random) => {
          const bodies = Array.from({ length: 25 }, () => ({
            ...randomBody(random, { spread: 45, offset }),
            static: random(0, 1) < 0.5,
            oneWay: random(0, 1) < 0.2 ? { x: 0.3, y: 1 } : undefined,
            sensor: random(0, 1) < 0.1,
            layer: pick(random, [1, 1, 2]),
          }));
          const world = worldOf(bodies, { backend });
          const eye = { x: offset + random(-20, 20), y: offset + random(-20, 20) };
          const filter = pick(random, [{}, { mask: 1 }, { sensors: true }, { oneWays: false }, { ignore: [0, 1, 2] }]);
          const options = { ...randomView(random), ...filter, sides: 2048 };
          // A round one-way body's solid side ends at a vertex of its polygon.
          const hasRoundOneWay = bodies.some(({ oneWay, figure }) => oneWay && figure.radius > 0);
          const seen = matchRays(world, random, [eye.x, eye.y, 50], options, hasRoundOneWay ? 0.5 : 1e-4);
          const ring = ringOf(seen, eye.x, eye.y);
          for (let i = 0; i < ring.length; i += 1 + (ring.length >> 6)) {
            if (seen.body[i] < 0) continue;
            const middle = [0, 1].map((axis) => (ring[i][axis] + ring[(i + 1) % ring.length][axis]) / 2);
            const body = bodies[seen.body[i]];
            near(depthOf(posed(body.figure, body, eye), pointFigure(...middle)), 0, 2e-5);
          }
          world.dispose();
        }),
        fewerRuns(3),
      );
    });

    test("among tiles, from their grid lines and corners too", () => {
      const shapes = {
        2: polygon([0, 0, 8, 0, 8, 8]),
        3: { shape: rect(0, 0, 8, 8), oneWay: { x: 0, y: 1 } },
        4: { shape: rect(2, 0, 4, 3), oneWay: { x: 0, y: 1 } },
        5: { sensor: true },
        6: { layer: 2 },
        7: rect(-3, 2, 15, 2),
      };
      fc.assert(
        fc.property(randoms, (random) => {
          const world = new World({ backend });
          const values = pick(random, [[1], [1, 1, 1, 2, 5, 6, 7], [1, 1, 1, 2, 3, 3, 4, 5, 6, 7], [3, 4]]);
          const density = pick(random, [0.1, 0.3, 0.6, 0.9]);
          const tiles = Array.from({ length: 40 * 12 }, () => (random(0, 1) < density ? pick(random, values) : 0));
          const place = {
            x: offset,
            y: offset,
            angle: pick(random, [0, 0, PI / 2, 0.7]),
            scale: pick(random, [1, 1.1]),
          };
          world.addTiles({ columns: 40, tileWidth: 8, tileHeight: 8, tiles, shapes }, place);
          const shifts = [0, 0, 4, 2.7];
          const local = [40, 12].map((size) => 8 * Math.round(size * random(0, 1)) + pick(random, shifts));
          const [eye] = posed(pointFigure(...local), place).points;
          const options = { ...randomView(random), ...pick(random, [{}, { mask: 1 }, { sensors: true }]) };
          const seen = matchRays(world, random, [...eye, pick(random, [30, 200])], options, 1e-5);
          for (let i = 0; i < seen.count; i++) {
            const middle = [0, 1].map(
              (axis) => (seen.vertices[2 * i + axis] + seen.vertices[(2 * i + 2 + axis) % (2 * seen.count)]) / 2,
            );
            const parts = world.queryParts(circle(1e-4), { x: middle[0], y: middle[1] }, options);
            if (seen.body[i] >= 0) expect(parts).toContainEqual({ body: 0, part: seen.part[i] });
          }
          world.dispose();
        }),
      );
    });

    test("among outlines, chains and compounds, from their corners too", () => {
      fc.assert(
        fc.property(randoms, (random) => {
          const world = new World({ backend });
          const { rings, outline } = randomOutline(random);
          const radius = pick(random, [0, 0, 2]);
          const solid = polygon(rings[0], { holes: rings.slice(1), radius });
          const shape = pick(random, [solid, solid, chain(outline[0]), compound([solid, rect(-70, 0, 140, 3)])]);
          const oneWay = radius === 0 ? pick(random, [undefined, undefined, { x: 1, y: 0.2 }]) : undefined;
          const place = { x: offset, y: offset, angle: pick(random, [0, random(-3, 3)]), oneWay };
          world.add(shape, place);
          const spot = pick(random, [[random(-70, 70), random(-70, 70)], pick(random, outline[0])]);
          const [eye] = posed(pointFigure(...spot), place).points;
          matchRays(world, random, [...eye, 100], { ...randomView(random), sides: 512 }, radius > 0 ? 1e-3 : 1e-5);
          world.dispose();
        }),
      );
    });

    test("no light leaves a room of walls that only touch, at any angle", () => {
      const cells = [...Array(49).keys()].map((i) => [(i % 7) - 3, Math.floor(i / 7) - 3]);
      const isSquare = ([x, y]) => Math.max(Math.abs(x), Math.abs(y)) === 3;
      const isDiamond = ([x, y]) => Math.abs(x) + Math.abs(y) === 3;
      fc.assert(
        fc.property(randoms, (random) => {
          const world = new World({ backend });
          const place = {
            x: offset + 0.1,
            y: offset + 0.3,
            angle: pick(random, [0, PI / 4, 7 * random(0, 1)]),
            scale: 0.7,
          };
          const toWorld = (x, y) => posed(pointFigure(x, y), place).points[0];
          const addEach = (shape, isWall) => {
            for (const [x, y] of cells.filter(isWall).map((cell) => toWorld(...cell)))
              world.add(shape, { ...place, x, y });
          };
          const addTiles = (isWall) => {
            const [x, y] = toWorld(-3.5, -3.5);
            const tiles = cells.map((cell) => Number(isWall(cell)));
            world.addTiles({ columns: 7, tileWidth: 1, tileHeight: 1, tiles }, { ...place, x, y });
          };
          pick(random, [
            () => addEach(box(1, 1), pick(random, [isSquare, isDiamond])),
            () => addEach(circle(0.5), isSquare),
            () => addTiles(pick(random, [isSquare, isDiamond])),
          ])();
          const eye = toWorld(...[0, 1].map(() => pick(random, [0, 0.5, -0.5, random(0, 1)])));
          const ring = ringOf(world.visibility(...eye, 50, randomView(random)), place.x, place.y);
          expect(ring.length).toBeGreaterThan(2);
          expect(Math.max(...ring.map((vertex) => Math.hypot(...vertex)))).toBeLessThan(0.7 * 4.3);
          world.dispose();
        }),
      );
    });
  },
);

describe.each(BACKENDS)("on %s", (backend) => {
  const plain = ({ count, vertices, body, part }) => ({
    count,
    vertices: [...vertices],
    body: [...body],
    part: [...part],
  });

  test("a room gives its own corners, in order of rising angle", () => {
    const world = new World({ backend });
    world.add(compound([circle(0), chain([-10, -7, 20, -7, 20, 9, -10, 9], { loop: true })]), { x: 100 });
    expect(plain(world.visibility(101, 1, 99))).toEqual({
      count: 4,
      vertices: [90, -7, 120, -7, 120, 9, 90, 9],
      body: [0, 0, 0, 0],
      part: [1, 1, 1, 1],
    });
  });

  test("a cone starts at the eye, and only edges on a body name it", () => {
    const world = new World({ backend });
    const [wall, post] = [world.add(rect(-30, -99, 10, 198)), world.add(segment(-10, -1, -10, 2))];
    const seen = world.visibility(0, 0, 99, { angle: PI, spread: PI / 2 });
    [0, 0, -20, 20, -20, 4, -10, 2, -10, -1, -20, -2, -20, -20].forEach((value, i) => {
      near(seen.vertices[i], value, 1e-12);
    });
    expect([...seen.body]).toEqual([-1, wall, -1, post, -1, wall, -1]);
    expect([...seen.part]).toEqual([-1, 0, -1, 0, -1, 0, -1]);
  });

  test("with nothing in sight, it is a polygon of `sides`", () => {
    const world = new World({ backend });
    for (const sides of [3, 4, 64, 4096]) {
      for (const angle of [0, PI, 1e300]) {
        const ring = ringOf(world.visibility(0, 0, 10, { sides, angle }));
        expect(ring.length).toBe(sides);
        near(areaOf(ring), 50 * sides * Math.sin((2 * PI) / sides), 1e-8);
      }
    }
    expect(world.visibility(0, 0, 10, { spread: PI / 2 }).count).toBe(18);
    expect(world.visibility(0, 0, 10, { spread: 1e-12 }).count).toBe(3);
    near(areaOf(ringOf(world.visibility(0, 0, 10, { angle: 2, spread: 2 * PI - 1e-15 }))), 100 * PI, 1);
    expect([world.visibility(0, 0, 0).count, world.visibility(0, 0, 9, { spread: 0 }).count]).toEqual([0, 0]);
  });

  test("a circle's shadow has the true tangents", () => {
    const world = new World({ backend });
    world.add(circle(3), { x: 5 });
    const seen = world.visibility(0, 0, 99, { sides: 8 });
    const first = seen.body.indexOf(0);
    near(seen.vertices[2 * first], 3.2, 1e-12);
    near(seen.vertices[2 * first + 1], -2.4, 1e-12);
  });

  test("from inside a solid or a seam it is empty, and from a surface it is a half", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 4, tileWidth: 10, tileHeight: 10, tiles: [1, 1, 1, 1] });
    for (const x of [5, 10])
      expect(plain(world.visibility(x, 5, 9))).toEqual({ count: 0, vertices: [], body: [], part: [] });
    for (const x of [15, 20]) near(areaOf(ringOf(world.visibility(x, 10, 9, { sides: 4 }))), 81, 1e-9);
    near(areaOf(ringOf(world.visibility(0, 0, 9, { sides: 4 }))), 1.5 * 81, 1e-9);
    world.addTiles({ columns: 5, tileWidth: 1, tileHeight: 1, tiles: Array(25).fill(1) }, { y: 50 });
    for (const x of [2, 2.5]) expect(world.visibility(x, 50 + x, 9).count).toBe(0);
  });

  test("a one-way floor is seen through from below and from inside, but not by an eye on it", () => {
    const world = new World({ backend });
    world.add(rect(-99, -2, 198, 2), { oneWay: { x: 0, y: 1 } });
    const areas = [-3, -1, 0].map((y) => Math.round(areaOf(ringOf(world.visibility(0, y, 9, { sides: 4 })))));
    expect(areas).toEqual([162, 162, 81]);
    expect(world.raycast(-99, 0, 9, -1)).toMatchObject({ distance: 0, normalY: 1 });
  });

  test("corners in line with the eye leave no spike, and a vast floor is exact", () => {
    const world = new World({ backend });
    world.add(segment(0.1, 0.3, 0.1, 9));
    world.add(segment(0.7, 2.1, 9, 2.1));
    const floor = world.add(rect(-5e8, -9, 1e9, 8.9));
    const seen = world.visibility(0, 0, 1e9);
    expect(ringOf(seen).filter(([x, y]) => x > 1 && y > 2 * x && y < 4 * x)).toEqual([]);
    expect(ringOf(seen).slice(seen.body.indexOf(floor)).flat().slice(0, 4)).toEqual([-5e8, -9 + 8.9, 5e8, -9 + 8.9]);
  });

  test("the order in which bodies were indexed never shows, nor does the back end", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const bodies = Array.from({ length: 40 }, (_, id) => ({ ...randomBody(random, { spread: 50 }), id }));
        const one = worldOf(bodies, { backend });
        const other = worldOf(bodies.map((body) => ({ ...body, static: body.id % 2 === 0 })).reverse(), {
          backend: "wasm",
        });
        expect(plain(one.visibility(0, 0, 60))).toEqual(plain(other.visibility(0, 0, 60)));
        for (const world of [one, other]) world.dispose();
      }),
      fewerRuns(4),
    );
  });

  test("`out` is refilled, and stays as it was after an error", () => {
    const world = new World({ backend });
    const out = world.visibility(0, 0, 10);
    expect(world.visibility(0, 0, 5, { sides: 4 }, out)).toBe(out);
    expect([out.count, out.vertices.length, out.body.length, out.part.length]).toEqual([4, 8, 4, 4]);
    const before = plain(out);
    for (let i = 0; i < 600; i++) world.add(circle(1), { x: 20, y: i / 100 });
    refuses(() => world.visibility(0, 0, 99, { sides: 4096 }, out), "LIMIT_EXCEEDED", /visibility: .*2\^20 edges/);
    expect(plain(out)).toEqual(before);
  });

  test("bad input is refused by name", () => {
    const world = new World({ backend });
    for (const [given, message, code = "INVALID_ARGUMENT"] of [
      [[Number.NaN, 0, 1], /visibility: x/],
      [[0, 2e9, 1], /visibility: y/, "LIMIT_EXCEEDED"],
      [[0, 0], /visibility: radius/],
      [[0, 0, -1], /radius must be zero or more/],
      [[0, 0, 1, 5], /visibility: options must be an object/],
      [[0, 0, 1, { angle: "up" }], /visibility: angle/],
      [[0, 0, 1, { spread: 90 }], /spread must be from 0 to 2π radians/],
      [[0, 0, 1, { spread: -1 }], /spread/],
      [[0, 0, 1, { sides: 2 }], /sides must be an integer of 3 or more/],
      [[0, 0, 1, { sides: 5000 }], /sides.*4,096/, "LIMIT_EXCEEDED"],
      [[0, 0, 1, { fov: 1 }], /called spread/],
      [[0, 0, 1, { spread: 1, direction: 2 }], /called angle/],
      [[0, 0, 1, { mask: 0.5 }], /visibility: filter.mask/],
      [[0, 0, 1, {}, {}], /out must be an earlier result/],
    ])
      refuses(() => world.visibility(...given), code, message);
  });
});
