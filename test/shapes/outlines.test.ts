// Outlines as they come from editors, map data and arithmetic: off by rounding, or crossing.

import fc from "fast-check";
import { circle, collide, compound, distance, point, polygon, region, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, refuses } from "../support/checks";
import { pick, randoms } from "../support/shapes";

// biome-ignore format: one row
const square = (x, y, side) => [[x, y], [x + side, y], [x + side, y + side], [x, y + side]];
const forRandoms = (check) => fc.assert(fc.property(randoms, check));
const gapTo = (shape, x, y) => distance(shape, {}, point(), { x, y }).distance;
const depthAt = (shape, x, y) => collide(shape, {}, point(), { x, y })?.depth ?? 0;
const edgesOf = (rings) => rings.flatMap((ring) => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]));

/** The angles that the edges take up as seen from a point, in whole turns. */
function windingNumber(rings, x, y) {
  const angles = edgesOf(rings).map(([[ax, ay], [bx, by]]) =>
    Math.atan2((ax - x) * (by - y) - (ay - y) * (bx - x), (ax - x) * (bx - x) + (ay - y) * (by - y)),
  );
  return Math.round(angles.reduce((sum, angle) => sum + angle, 0) / (2 * Math.PI));
}

function distanceToEdges(rings, x, y) {
  const gaps = edgesOf(rings).map(([[ax, ay], [bx, by]]) => {
    const [dx, dy] = [bx - ax, by - ay];
    const share = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    return Math.hypot(ax + share * dx - x, ay + share * dy - y);
  });
  return Math.min(...gaps);
}

/** Turns and shifts points, which leaves whatever was in line off by rounding. */
function randomPlacement(random) {
  const angle = pick(random, [0, 1e-15, random(0, 7)]);
  const shift = pick(random, [0, 0.1, 1e4, 1e8]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([x, y]) => [shift + cos * x - sin * y, sin * x + cos * y - shift];
}

describe("polygon", () => {
  test("welds a closing point that is off by rounding", () => {
    expect(polygon([0.3, 0, 1, 1, 0, 1, 0.1 + 0.2, 0])).toEqual(polygon([0.3, 0, 1, 1, 0, 1]));
  });

  const NOTCHED = [0, 0, 2, 0, 2, 3, 5, 3, 5, 0, 9, 0, 9, 9, 0, 9];
  // The rings as they are given, and the true outline that they come to.
  // biome-ignore format: a table
  test.each([
    ["repeated points", [[0, 0, 9, 0, 9, 0, 9, 3, 3, 3, 3, 3, 3, 3, 3, 9, 0, 9, 0, 0]], [[0, 0, 9, 0, 9, 3, 3, 3, 3, 9, 0, 9]]],
    ["a spike", [[0, 0, 9, 0, 9, 4, 12, 5, 9, 4, 9, 9, 0, 9]], [[0, 0, 9, 0, 9, 9, 0, 9]]],
    ["a spike along an edge", [[0, 0, 12, 0, 9, 0, 9, 9, 0, 9]], [[0, 0, 9, 0, 9, 9, 0, 9]]],
    ["a slit to a hole", [[0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 3, 3, 3, 0, 0]], [[0, 0, 9, 0, 9, 9, 0, 9], [3, 3, 3, 6, 6, 3]]],
    ["a hole on an edge", [[0, 0, 9, 0, 9, 9, 0, 9], [4, 0, 6, 3, 2, 3]], [[0, 0, 9, 0, 9, 9, 0, 9], [4, 0, 2, 3, 6, 3]]],
    ["a hole on a vertex", [[0, 0, 9, 0, 9, 9, 0, 9], [0, 0, 6, 3, 3, 6]], [[0, 0, 9, 0, 9, 9, 0, 9], [0, 0, 3, 6, 6, 3]]],
    ["a hole along an edge", [[0, 0, 9, 0, 9, 9, 0, 9], [2, 0, 5, 0, 5, 3, 2, 3]], [NOTCHED]],
  ])("with %s, is the same whichever way rounding falls", (_, given, outline) =>
    forRandoms((random) => {
      const place = randomPlacement(random);
      const noise = pick(random, [1e-15, 1e-12, 1e-9]);
      const ringsOf = (lists, by) =>
        lists.map((flat) =>
          Array.from({ length: flat.length / 2 }, (_, i) => place([0, 1].map((axis) => flat[2 * i + axis] + by * random(-0.5, 0.5)))),
        );
      const [[outer, ...holes], truth] = [ringsOf(given, noise), ringsOf(outline, 0)];
      const shape = polygon(outer, { holes });
      for (let i = 0; i < 20; i++) {
        const [x, y] = place([random(-2, 13), random(-2, 11)]);
        const measure = windingNumber(truth, x, y) === 0 ? gapTo : depthAt;
        near(measure(shape, x, y), distanceToEdges(truth, x, y), 2e-6);
      }
    }),
  );

  test("welds the rounding of a Float32Array", () => {
    for (let x = 1; x < 9; x++) {
      const shape = polygon(new Float32Array([0, 0, 90, 30, 0, 90]), {
        holes: [new Float32Array([x, x / 3, 20, 30, 5, 30])],
      });
      near(gapTo(shape, 12, 29), 1);
    }
  });

  test("leaves a sound outline as it is, however close two points are", () => {
    const corner = 0.1 + 0.2;
    const shape = polygon([-1, 0, 0.3, 0, corner, 1e-17, 0, 0.1, 0, 1, -1, 1]);
    expect(distance(shape, {}, point(), { x: 0.5 }).ax).toBe(corner);
  });

  const holed = (hole) => polygon(square(0, 0, 10), { holes: [square(8, 8, 1), hole] });
  // biome-ignore format: a table
  test.each([
    [() => polygon([0, 0, 1000, 0, 1000, 1000, 499.9, 1000, 500, 1000.1, 500, 999.9, 0, 1000]), /edges cross at \(500, 1000\); region\(\)/],
    [() => polygon([0, 0, 1, 0, 1, 1, 0.5, -1e-6, 0, 1]), /edges cross at \(0\.(5|49)/],
    [() => polygon([0, 0, 0, 2, 9, -7, 9, 9]), /edges cross at \(1, 1\)/],
    [() => polygon([0, 2, 0, 0, 9, 9, 9, -7]), /edges cross at \(1, 1\)/],
    [() => polygon([0, 0, 0, 2, 1, 1, 9, -6, 9, 8, 1, 1]), /edges cross at \(1, 1\)/],
    [() => holed([2, 2, 6, 6, 6, 2, 2, 6]), /hole 1 crosses itself at \(4, 4\); region\(\)/],
    [() => holed([2, 6, 6, 2, 6, 6, 2, 2]), /hole 1 crosses itself at \(4, 4\)/],
    [() => holed([2, 3, 3, 4, 6, 6, 6, 1, 3, 4, 2, 5]), /hole 1 crosses itself at \(3, 4\)/],
    [() => holed([0, 5, -3, 4, -3, 6]), /hole 1 is outside the outline/],
  ])("%s is refused", (call, message) => refuses(call, "INVALID_SHAPE", message));
});

describe("region", () => {
  const FILLS = { evenodd: (winding) => winding % 2 !== 0, nonzero: (winding) => winding !== 0 };

  test.each(BACKENDS)("fills what the winding number says, also once saved and loaded, on %s", (backend) =>
    forRandoms((random) => {
      // On a coarse grid, many edges overlap, and many meet at one point.
      const [place, steps] = [randomPlacement(random), pick(random, [3, 6, 1e9])];
      const noise = pick(random, [0, 0, 1e-15, 1e-7]);
      const coordinate = () => (10 * Math.floor(steps * random(0, 1))) / steps + random(-noise, noise);
      const tangle = () => Array.from({ length: pick(random, [3, 5, 25]) }, () => [coordinate(), coordinate()]);
      const rings = [square(-3, -3, 1), ...Array.from({ length: random(1, 4) }, tangle)].map((ring) => ring.map(place));
      const fill = pick(random, Object.keys(FILLS));
      const world = new World({ backend });
      world.add(region(rings, { fill }));
      world.restore(world.save());
      for (let i = 0; i < 40; i++) {
        const [x, y] = place([random(-1, 11), random(-1, 11)]);
        if (distanceToEdges(rings, x, y) < 1e-4) continue;
        expect(world.queryPoint(x, y).length === 1).toBe(FILLS[fill](windingNumber(rings, x, y)));
      }
      world.dispose();
    }),
  );

  test("takes a small loop in a large outline", () => {
    const shape = region([[0, 0, 1000, 0, 1000, 1000, 499.9, 1000, 500, 1000.1, 500, 999.9, 0, 1000]]);
    near(gapTo(shape, 500, 1001), 0.9);
    near(depthAt(shape, 700, 990), 10);
  });

  test("is even-odd by default, and shows no edge that lies within it", () => {
    const rings = [square(0, 0, 10), square(4, 0, 10)];
    near(gapTo(region(rings), 7, 5), 3);
    near(depthAt(region(rings, { fill: "nonzero" }), 4.5, 4.2), 4.2);
    near(depthAt(region([square(0, 0, 0.3), square(0.1 + 0.2, 0, 0.3)]), 0.29, 0.1), 0.1);
  });

  test("is one part, and can be inflated, transformed and combined", () => {
    const islands = region([square(0, 0, 2), square(4, 0, 2)], { radius: 0.5 });
    const world = new World();
    world.add(compound([circle(0.1), transformed(islands, { y: 10 })]));
    world.add(circle(1), { x: 3, y: 11 });
    expect([...world.detect()]).toMatchObject([{ partA: 1, depth: 0.5 }]);
  });

  test("takes 100,000 vertices whose edges all have overlapping bounds", () => {
    const star = Array.from({ length: 1e5 }, (_, i) =>
      [Math.cos, Math.sin].map((wave) => (i % 2 ? 5 : 1000) * wave((2 * Math.PI * i) / 1e5)),
    );
    near(gapTo(region([star]), 1001, 0), 1);
  });

  const scribble = (count) => Array.from({ length: 2 * count }, (_, i) => Math.sin(i * i));
  const stack = (count) => Array.from({ length: count }, (_, i) => square(0, 0, i + 1));
  // biome-ignore format: a table
  test.each([
    [() => region([scribble(1e5)]), "LIMIT_EXCEEDED", /region: .*100,000 crossings/],
    [() => region(stack(25000)), "LIMIT_EXCEEDED", /region: .*1,000,000 touches/],
    [() => region([scribble(800)]), "LIMIT_EXCEEDED", /region: with its crossings.*100,000/],
    [() => region([scribble(6e4), scribble(6e4)]), "LIMIT_EXCEEDED", /region: the vertex count/],
    [() => region([]), "INVALID_SHAPE", /region: .*no area/],
    [() => region([square(0, 0, 1), square(0, 0, 1)]), "INVALID_SHAPE", /no area by the evenodd rule/],
    [() => region([0, 0, 1, 0, 0, 1]), "INVALID_SHAPE", /region: rings\[0\] must be an array/],
    [() => region([[0, 0, 1, 0, 0, Number.NaN]]), "INVALID_SHAPE", /rings\[0\]: y of point 2/],
    [() => region([square(0, 0, 1)], { fill: "odd" }), "INVALID_SHAPE", /region: fill must be one of/],
    [() => region([square(0, 0, 1)], { radius: -1 }), "INVALID_SHAPE", /region: radius/],
  ])("%s is refused", refuses);
});
