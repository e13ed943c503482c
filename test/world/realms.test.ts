// Values that come from another copy of the library, or from another realm.

import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import * as graze from "graze2d";
import { expect, test } from "vitest";

test("the CJS build has the same exports, and takes the ESM build's shapes", () => {
  const required = createRequire(import.meta.url)("graze2d");
  expect(Object.keys(required).sort()).toEqual(Object.keys(graze).sort());
  expect(required.overlaps(graze.circle(1), {}, graze.rect(0, 0, 1, 1), {})).toBe(true);
  expect(graze.distance(required.region([[0, 0, 4, 4, 4, 0, 0, 4]]), {}, graze.point(), { x: 7 }).distance).toBe(3);
});

test("a Float32Array from another realm gets the same allowance for rounding", () => {
  const Foreign = runInNewContext("Float32Array");
  // Rounding to f32 puts the second vertex inside the edge.
  const vertices = [0, 0, 2, 2 / 3, 3, 1, 0, 1, 0, 0.5, 1, 0.5, 0, 2].map((value) => value + 10000.5);
  const countOf = (list) => graze.batch.polygons(list, [0, 4, 7]).count;
  expect(() => countOf(vertices.map(Math.fround))).toThrow(/not convex/);
  expect(countOf(new Foreign(vertices))).toBe(1);
});
