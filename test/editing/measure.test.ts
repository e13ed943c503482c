import fc from "fast-check";
import { box, capsule, chain, circle, compound, measure, point, polygon, rect, segment, transformed } from "graze2d";
import { expect, test } from "vitest";
import { fewerRuns, near, nearAll, refuses } from "../support/checks";
import { hullOf, signedDistance } from "../support/oracle";
import { L_SHAPE, randomOutline } from "../support/outlines";
import { KINDS, pick, randoms } from "../support/shapes";

const { PI } = Math;

/** Counts the points of a lattice that are inside, in a square that reaches `reach` from the origin. */
function sampled(isInside, reach) {
  const count = 10_000;
  const inside = Array.from({ length: count }, (_, i) => [(i + 0.5) / count, (i * 0.6180339887498949) % 1])
    .map((at) => at.map((share) => reach * (2 * share - 1)))
    .filter(isInside);
  const [x, y] = [0, 1].map((axis) => inside.reduce((sum, at) => sum + at[axis], 0) / inside.length);
  return { area: (inside.length * 4 * reach ** 2) / count, x, y };
}

test("compounds of any convex shapes, and outlines with holes and a radius, agree with counting points", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const kinds = ["circle", "box", "roundedBox", "capsule", "roundedPolygon", "transformed"];
      const parts = Array.from({ length: pick(random, [1, 3]) }, () => KINDS[pick(random, kinds)](random, 1));
      const hulls = parts.map(({ figure }) => [hullOf(figure.points)]);
      const isInParts = (at) => parts.some(({ figure }, i) => signedDistance(at, hulls[i]) < figure.radius);
      const found = measure(compound(parts.map(({ shape }) => shape)));
      const { area, ...centroid } = sampled(isInParts, 14);
      near(found.area, area, 1.5);
      nearAll(found, centroid, 15 / area);

      const [{ rings, outline }, radius] = [randomOutline(random), pick(random, [0, 4])];
      const whole = measure(polygon(rings[0], { holes: rings.slice(1), radius }));
      const counted = sampled((at) => signedDistance(at, outline) < radius, 70);
      near(whole.area, counted.area, 60);
      nearAll(whole, { x: counted.x, y: counted.y }, 1);
    }),
    fewerRuns(10),
  );
});

test("circles, capsules and rounded polygons are exact, also as parts and far from their origin", () => {
  expect(measure(circle(2))).toEqual({ area: 4 * PI, x: 0, y: 0 });
  expect(measure(rect(1, 2, 4, 6))).toEqual({ area: 24, x: 3, y: 5 });
  nearAll(measure(capsule(0, 0, 3, 4, 2)), { area: 20 + 4 * PI, x: 1.5, y: 2 }, 1e-12);
  nearAll(measure(box(6, 4, { radius: 1 })), { area: 20 + PI, x: 0, y: 0 }, 1e-12);
  nearAll(measure(polygon([0, 0, 3, 0, 0, 4], { radius: 1 })), { area: 18 + PI }, 1e-12);
  nearAll(measure(compound([circle(1), rect(9, -1, 2, 2)])), { area: 4 + PI, x: 40 / (4 + PI), y: 0 }, 1e-10);
  const far = measure(transformed(polygon(L_SHAPE), { x: 1e8, y: -1e8 }));
  nearAll(far, { area: 3600, x: 1e8 + 290 / 9, y: -1e8 + 290 / 9 }, 1e-7);
});

test("very many round parts that lie apart are exact", () => {
  for (const count of [500, 1000]) {
    const balls = Array.from({ length: count }, (_, i) => transformed(circle(1), { x: 3 * i }));
    nearAll(measure(compound(balls)), { area: count * PI, x: 1.5 * (count - 1), y: 0 }, 1e-6);
  }
});

test("an overlap counts once", () => {
  nearAll(measure(compound([rect(0, 0, 4, 4), rect(2, 2, 4, 4)])), { area: 28, x: 3, y: 3 }, 1e-12);
  near(measure(compound([circle(1), circle(1), circle(0.5)])).area, PI, 1e-9);
  for (const count of [20, 500]) {
    const balls = Array(count).fill(circle(9));
    near(measure(compound([box(20, 20), ...balls])).area, 400, 1e-9);
    near(measure(compound(balls)).area, 81 * PI, 1e-9);
  }
  const lens = 2 * Math.acos(0.35) - 0.7 * Math.sqrt(1 - 0.35 ** 2);
  near(measure(compound([circle(1), transformed(circle(1), { x: 0.7 })])).area, 2 * PI - lens, 2e-5 * PI);
  near(measure(polygon(L_SHAPE, { radius: 2 })).area, 3600 + 800 - 4 + 5 * PI, 1e-9);
});

test("a shape with no area has the middle of its lines, or of its points", () => {
  expect(measure(segment(0, 0, 4, 2))).toEqual({ area: 0, x: 2, y: 1 });
  expect(measure(compound([chain([0, 0, 6, 0]), segment(0, 0, 0, 2), point()]))).toEqual({ area: 0, x: 2.25, y: 0.25 });
  expect(measure(compound([point(), transformed(point(), { x: 4 })]))).toEqual({ area: 0, x: 2, y: 0 });
  expect(measure(compound([box(2, 2), segment(5, 5, 9, 9)]))).toEqual({ area: 4, x: 0, y: 0 });
  refuses(() => measure({ radius: 2 }), "INVALID_SHAPE", /measure: shape must be a shape/);
});
