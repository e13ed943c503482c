import {
  box,
  capsule,
  circle,
  collide,
  distance,
  ellipse,
  hull,
  point,
  polygon,
  rect,
  segment,
  transformed,
  World,
} from "graze2d";
import { expect, test } from "vitest";
import { BACKENDS, near, refuses } from "../support/checks";

const gapTo = (shape, x, y) => distance(shape, {}, point(), { x, y }).distance;

test("a hull drops a point only if it is exactly in line, however slight the bend", () => {
  for (let i = 0; i < 12; i++) {
    for (let j = 0; j < 12; j++) {
      const start = [0.5 + i * 2 ** -53, 0.5 + j * 2 ** -53];
      const [bent, straight] = [hull([...start, 12, 12, 24, 24]), hull([...start, 24, 24])];
      expect(JSON.stringify(bent) === JSON.stringify(straight)).toBe(i === j);
    }
  }
});

test("every way of writing a polygon means the same shape", () => {
  // biome-ignore format: a table
  const forms = [
    [0, 0, 4, 0, 4, 4, 0, 4],
    new Float32Array([0, 4, 4, 4, 4, 0, 0, 0]),
    [[4, 4], [0, 4], [0, 0], [4, 0], [4, 4]],
    [{ x: 0, y: 0 }, { x: 2, y: 0 }, { x: 2, y: 0 }, { x: 4, y: 0 }, { x: 4, y: 4 }, { x: 0, y: 4 }, { x: 0, y: 1 }],
  ];
  const probe = (shape) => [0, 1, 2, 3].map((x) => collide(shape, { angle: 0.1 }, box(2, 2), { x, y: 2 }));
  for (const form of forms) expect(probe(polygon(form))).toEqual(probe(rect(0, 0, 4, 4)));
});

test("a shape is immutable, and keeps no hold on its input", () => {
  const points = [0, 0, 4, 0, 0, 4];
  const shape = polygon(points);
  points.fill(100);
  expect([Object.isFrozen(shape), gapTo(shape, -1, 1)]).toEqual([true, 1]);
});

test("a point 3e-9 off an edge is accepted", () => {
  const shape = polygon([
    -1.70082211, -1.43221712, 0.5, -0.5, 0.104992867, 0.97400856, -0.658002853, 0.926608086, -0.994554818, 0.165337861,
  ]);
  near(gapTo(shape, 1.5, -0.5), 1);
});

test("shapes with no thickness are segments and points", () => {
  expect(
    [box(4, 0), hull([-2, 0, 0, 0, 2, 0]), ellipse(2, 0), capsule(-2, 0, 2, 0, 0)].map((shape) => gapTo(shape, 5, 4)),
  ).toEqual([5, 5, 5, 5]);
  expect([box(0, 0), hull([0, 0]), segment(0, 0, 0, 0), circle(0)].map((shape) => gapTo(shape, 3, 4))).toEqual([
    5, 5, 5, 5,
  ]);
  expect(gapTo(box(4, 4, { radius: 2 }), 3, 4)).toBe(3);
});

test("an ellipse falls short by no more than its documented error", () => {
  const gaps = Array.from({ length: 500 }, (_, i) => gapTo(ellipse(100, 40), 100 * Math.cos(i), 40 * Math.sin(i)));
  expect(Math.max(...gaps)).toBeLessThanOrEqual(100 * (1 - Math.cos(Math.PI / 32)));
  expect(Math.max(...gaps)).toBeGreaterThan(0.3);
});

test.each(BACKENDS)("many shapes, large and small, can be used in any order, on %s", (backend) => {
  // A saw whose teeth reach from x = 0 to its number.
  const saw = (reach, teeth) =>
    polygon([[-1, teeth], [-1, 0], ...Array.from({ length: 2 * teeth + 1 }, (_, i) => [i % 2 ? reach : 0, i / 2])]);
  const saws = Array.from({ length: 40 }, (_, i) => saw(i + 1, [2, 9, 300][i % 3]));
  const world = new World({ backend });
  world.add(rect(100, -1, 1, 999));
  for (let step = 0; step < 400; step++) {
    const [a, b] = [(step >> 2) % 40, (step * step) % 37];
    const facing = { x: 100, y: 1, angle: Math.PI };
    near(distance(saws[a], {}, step % 5 ? saws[b] : saw(b + 1, 40), facing).distance, 98 - a - b);
    near(world.sweep(saws[b], {}, 200, 0).distance, 99 - b);
  }
});

test("transformed scales, then rotates, then shifts", () => {
  const shape = transformed(rect(0, 0, 1, 1), { scaleX: -4, angle: Math.PI / 2, x: 10 });
  expect([gapTo(shape, 9.5, -6), gapTo(shape, 9.5, 1), gapTo(shape, 7, -2)]).toEqual([2, 1, 2]);
  expect(gapTo(transformed(box(8, 2), { angle: Math.PI / 2 }), 0, 5)).toBe(1);
});

// biome-ignore format: a table
test.each([
  [() => circle(-1), "INVALID_SHAPE", /circle: radius must be zero or more, got -1/],
  [() => circle("5"), "INVALID_SHAPE", /got "5"/],
  [() => circle(2e9), "LIMIT_EXCEEDED", /1e9/],
  [() => box(1, Number.NaN), "INVALID_SHAPE", /height/],
  [() => box(10, 4, { radius: 3 }), "INVALID_SHAPE", /half the shorter side, 2/],
  [() => rect(0, 0, -1, 1), "INVALID_SHAPE", /width/],
  [() => rect(9e8, 0, 9e8, 1), "LIMIT_EXCEEDED", /1e9/],
  [() => capsule(0, 0, 1, 1), "INVALID_SHAPE", /radius/],
  [() => segment(0, 0, 1, Number.POSITIVE_INFINITY), "INVALID_SHAPE", /y2/],
  [() => hull([]), "INVALID_SHAPE", /at least one/],
  [() => ellipse(1, 1, { sides: 2 }), "INVALID_SHAPE", /sides/],
  [() => ellipse(1, 1, { sides: 1e9 }), "LIMIT_EXCEEDED", /100,000/],
  [() => polygon("abcdef"), "INVALID_SHAPE", /array/],
  [() => polygon([0, 0, 1, 0, 1]), "INVALID_SHAPE", /even/],
  [() => polygon([[0, 0], [1, 0], null]), "INVALID_SHAPE", /x of point 2/],
  [() => polygon({ length: 2e9 }), "LIMIT_EXCEEDED", /100,000/],
  [() => polygon([0, 0, 1, 1]), "INVALID_SHAPE", /no area/],
  [() => polygon([0, 0, 10, 10, 5, 5, 3, 3]), "INVALID_SHAPE", /no area/],
  [() => polygon([0.1, 0.3, 0.2, 0.6, 0.7, 2.1]), "INVALID_SHAPE", /no area/],
  [() => polygon([0, 0, 10, 10, 10, 0, 0, 10]), "INVALID_SHAPE", /edges cross at \(5, 5\)/],
  [() => polygon([0, 0, 5, 5, 10, 10, 10, 0, 5, 5, 0, 10]), "INVALID_SHAPE", /edges cross at/],
  [() => polygon([0, 10, 6, -8, -10, 3, 10, 3, -6, -8]), "INVALID_SHAPE", /edges cross/],
  [() => transformed(circle(1), { scaleX: 2 }), "INVALID_SHAPE", /can't be stretched/],
  [() => transformed(box(1, 1), { scaleY: 0 }), "INVALID_SHAPE", /scaleY/],
])("%s is refused", refuses);
