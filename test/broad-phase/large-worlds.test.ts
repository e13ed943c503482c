// Past 150,000 bodies or pairs, one thread sorts in parts that fit the cache.

import { box, circle, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/checks";
import { seededRandom } from "../support/shapes";

const COUNT = 160_000;
const random = seededRandom(5);
const [xs, ys] = [0, 1].map(() => Float64Array.from({ length: COUNT }, () => random(0, 900)));

/** The pairs of positions that are less than `reach` apart, as a * COUNT + b, in order. It sweeps along x. */
function pairsWithin(reach) {
  const order = Int32Array.from(xs.keys()).sort((a, b) => xs[a] - xs[b]);
  const [x, y] = [xs, ys].map((column) => Float64Array.from(order, (id) => column[id]));
  const keys = [];
  for (let i = 0; i < COUNT; i++) {
    for (let j = i + 1; j < COUNT && x[j] - x[i] < reach; j++) {
      if ((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 < reach ** 2)
        keys.push(Math.min(order[i], order[j]) * COUNT + Math.max(order[i], order[j]));
    }
  }
  return Float64Array.from(keys).sort();
}

function expectPairs({ a, b }, expected) {
  expect(a.length).toBe(expected.length);
  expect(expected.findIndex((key, i) => key !== a[i] * COUNT + b[i])).toBe(-1);
}

describe.each(BACKENDS)("on %s", (backend) => {
  test("160,000 circles in no spatial order have the pairs that a sweep along x finds", () => {
    const world = new World({ backend, tolerance: 0 });
    const ball = circle(1);
    for (let id = 0; id < COUNT; id++) world.add(ball, { x: xs[id], y: ys[id] });
    const expected = pairsWithin(2);
    expect(expected.length).toBeGreaterThan(150_000);

    const contacts = world.detect();
    const { a, b, depth } = contacts;
    const depthOf = (i) => 2 - Math.hypot(xs[a[i]] - xs[b[i]], ys[a[i]] - ys[b[i]]);
    expectPairs(contacts, expected);
    expect(depth.findIndex((value, i) => Math.abs(value - depthOf(i)) > 1e-9)).toBe(-1);
    expectPairs(world.neighbors(2), expected);
    const still = new Float64Array(COUNT);
    expectPairs(world.detectSwept({ dx: still, dy: still }), expected);
  });

  test("a world of circles notices every way in which a box comes and goes", () => {
    const world = new World({ backend });
    // The circle meets the corner of a box of this size, but not a circle.
    const [, other] = [0, 1.6].map((at) => world.add(circle(1), { x: at, y: at }));
    const round = world.checkpoint();
    const counts = [
      () => world.configure(other, { shape: box(2, 2) }),
      () => world.configure(other, { enabled: false }),
      () => world.configure(other, { enabled: true }),
      () => world.rollback(round),
      () => world.add(box(2, 2), { x: -1.6, y: -1.6, static: true }),
      () => world.restore(world.save()),
    ].map((change) => [change(), world.detect().count][1]);
    expect(counts).toEqual([1, 0, 1, 0, 1, 1]);
  });
});
