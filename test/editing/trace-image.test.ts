import fc from "fast-check";
import { box, measure, shapeFromData, shapeToData, subtract, traceImage, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, refuses } from "../support/checks";
import { signedDistance } from "../support/oracle";
import { pick, randoms } from "../support/shapes";

const imageOf = (width, height, isSolid) => ({
  width,
  height,
  data: Uint8Array.from({ length: width * height }, (_, i) => (isSolid(i % width, Math.floor(i / width)) ? 255 : 0)),
});

function ringsOf(shape) {
  const { rings, points } = shapeToData(shape);
  return (rings ?? [points]).map((ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => ring.slice(2 * i, 2 * i + 2)),
  );
}

const vertexCount = (shape) => ringsOf(shape).flat().length;
const islandCount = (shape) => subtract(shape, box(1, 1), { x: -9 }).length;

/** How many groups of pixels of one kind share sides. */
function groupCount({ data, width, height }, value) {
  const left = new Set([...data.keys()].filter((i) => data[i] === value));
  let count = 0;
  for (const seed of left) {
    const group = [seed];
    left.delete(seed);
    for (const i of group)
      for (const next of [i % width > 0 && i - 1, i % width < width - 1 && i + 1, i - width, i + width])
        if (left.delete(next)) group.push(next);
    count += Number(
      value > 0 || group.every((i) => i % width > 0 && i % width < width - 1 && i > width && i < width * (height - 1)),
    );
  }
  return count;
}

function randomImage(random) {
  const [density, phase, wave] = [random(0, 1), random(0, 6), 0.1 + 0.9 * random(0, 1)];
  const blob = (x, y) => Math.sin(x * wave + phase) + Math.sin(y * wave * 1.3) + Math.sin((x + y) * 0.21);
  return imageOf(
    Math.round(random(1, 28)),
    Math.round(random(1, 28)),
    pick(random, [
      () => random(0, 1) < density,
      (x, y) => blob(x, y) > 0,
      (x, y) => Math.abs(blob(x, y)) < 0.4,
      (x, y) => blob(x, y) > 0 !== random(0, 1) < 0.05,
      (x, y) => (x + y) % 2 === 0 || blob(x, y) > 1,
    ]),
  );
}

describe.each(BACKENDS)("on %s", (backend) => {
  test("any image gives a valid shape within the tolerance, with all its islands and holes", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const [image, tolerance] = [randomImage(random), pick(random, [0, 0.4, 1, 1, 2.5, 1e9])];
        const [exact, shape] = [0, tolerance].map((tolerance) => traceImage(image, { tolerance }));
        const solid = image.data.filter(Boolean).length;
        expect(shape === null).toBe(solid === 0);
        if (solid === 0) return;
        expect(measure(exact).area).toBe(solid);
        expect(shapeToData(shapeFromData(shapeToData(shape))).type).toBe(shapeToData(shape).type);
        const [exactRings, rings] = [exact, shape].map(ringsOf);
        for (const corner of exactRings.flat()) near(signedDistance(corner, rings), 0, tolerance + 1e-9);
        expect(islandCount(shape)).toBe(groupCount(image, 255));
        expect(subtract(box(99, 99), shape).length).toBe(1 + groupCount(image, 0));

        const world = new World({ backend });
        const offset = pick(random, [0, 1e7]);
        world.add(shape, { x: offset, y: offset });
        image.data.forEach((value, i) => {
          const centre = [(i % image.width) + 0.5, Math.floor(i / image.width) + 0.5];
          if (world.queryPoint(offset + centre[0], offset + centre[1]).length !== Number(value > 0))
            near(signedDistance(centre, exactRings), 0, tolerance);
        });
        world.dispose();
      }),
    );
  });
});

test("a pixel, a box, a line and a checkerboard are exact", () => {
  const pixel = traceImage(imageOf(3, 3, (x, y) => x === 2 && y === 1));
  expect(shapeToData(pixel)).toEqual({ type: "hull", points: [2, 1, 3, 1, 3, 2, 2, 2], radius: 0 });
  expect(measure(traceImage(imageOf(40, 9, () => true)))).toEqual({ area: 360, x: 20, y: 4.5 });
  expect(measure(traceImage(imageOf(40, 9, (_, y) => y === 3))).area).toBe(40);
  expect(measure(traceImage(imageOf(100, 100, (x, y) => (x + y) % 2 === 0))).area).toBe(5000);
  expect([traceImage(imageOf(4, 4, () => false)), traceImage(imageOf(0, 0, () => true))]).toEqual([null, null]);
});

test("a round sprite needs a tenth of its pixels' corners", () => {
  const disc = imageOf(128, 128, (x, y) => Math.hypot(x - 63.5, y - 63.5) < 58);
  expect(vertexCount(traceImage(disc, { tolerance: 0 }))).toBeGreaterThan(260);
  expect(vertexCount(traceImage(disc))).toBeLessThanOrEqual(25);
  near(measure(traceImage(disc)).area / (Math.PI * 58 ** 2), 1, 0.015);
});

test("of four values for each pixel, the last counts, from the threshold up", () => {
  const image = { width: 3, height: 1, data: new Uint8ClampedArray([255, 255, 255, 127, 0, 0, 0, 128, 0, 0, 0, 255]) };
  expect([undefined, 1, 255].map((threshold) => measure(traceImage(image, { threshold })).area)).toEqual([2, 3, 1]);
  expect(measure(traceImage({ width: 2, height: 2, data: [0, 0.7, 0.2, 0] }, { threshold: 0.5 })).x).toBe(1.5);
});

test("a long comb neither overflows the stack nor loses a tooth", () => {
  const comb = traceImage(imageOf(40_000, 6, (x, y) => y === 0 || x % 2 === 0));
  expect(subtract(comb, box(1e5, 4)).length).toBe(20_000);
});

test("bad input is refused by name", () => {
  const good = imageOf(2, 2, () => true);
  for (const [given, message, code = "INVALID_ARGUMENT"] of [
    [[null], /traceImage: image must be an object/],
    [[{ width: 2, height: 2 }], /image.data must be an array/],
    [[{ ...good, width: 1.5 }], /image.width must be an integer/],
    [[{ ...good, data: new Uint8Array(12) }], /data.length must be 4 or 16, for 2 × 2 pixels, got 12/],
    [[{ ...good, data: [0, 0, Number.NaN, 0] }], /image.data\[2\] must be a finite number/],
    [[good, { threshold: "half" }], /threshold/],
    [[good, { tolerance: -1 }], /tolerance must be zero or more/],
    [[{ ...good, width: 1e5, height: 1e5 }], /2\^26/, "LIMIT_EXCEEDED"],
    [[imageOf(300, 300, (x, y) => (x + y) % 2)], /islands and holes.*100,000/, "LIMIT_EXCEEDED"],
    [[imageOf(1000, 1000, (x, y) => (x + y) % 2)], /corners.*1,000,000/, "LIMIT_EXCEEDED"],
  ])
    refuses(() => traceImage(...given), code, message);
});
