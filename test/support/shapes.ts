// Seeded shapes of every convex kind, each with the oracle's own description of it.

import fc from "fast-check";
import { box, capsule, circle, ellipse, hull, point, polygon, rect, segment, transformed } from "graze2d";
import { seededRandom } from "../../bench/scenes/random";
import { boxFigure, pointFigure } from "./oracle";

export { seededRandom };

/** A random source. One in three gives whole numbers often, so that shapes align, touch and coincide. */
export const randoms = fc.noShrink(fc.integer()).map((seed) => {
  const random = seededRandom(seed);
  const coarse = (low, high) =>
    high - low < 2 ? random(low, high) : Math.min(Math.max(Math.round(random(low, high)), low), high);
  return Object.assign(seed % 3 === 0 ? coarse : random, { [fc.toStringMethod]: () => `seed ${seed}` });
});

export const pick = (random, items) => items[Math.floor(random(0, 1) * items.length)];

function ring(random, sides, size) {
  const [rx, ry, cx, cy] = [random(1, 5), random(1, 5), random(-2, 2), random(-2, 2)];
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * (i + random(0, 0.7))) / sides;
    return [(cx + rx * Math.cos(angle)) * size, (cy + ry * Math.sin(angle)) * size];
  });
}

const spot = (random, size) => [random(-4, 4) * size, random(-4, 4) * size];
const made = (shape, points, radius = 0) => ({ shape, figure: { points, radius } });

/** Each kind makes a shape about 10 × `size` across. */
export const KINDS = {
  circle(random, size) {
    const radius = random(1, 5) * size;
    return { shape: circle(radius), figure: pointFigure(0, 0, radius) };
  },
  point: () => ({ shape: point(), figure: pointFigure(0, 0) }),
  box(random, size) {
    const [x, y] = [random(1, 5) * size, random(1, 5) * size];
    return { shape: box(2 * x, 2 * y), figure: boxFigure(-x, -y, x, y) };
  },
  roundedBox(random, size) {
    const [x, y, radius] = [random(0, 3) * size, random(0, 3) * size, random(1, 3) * size];
    return made(box(2 * (x + radius), 2 * (y + radius), { radius }), boxFigure(-x, -y, x, y).points, radius);
  },
  rect(random, size) {
    const [[x, y], width, height] = [spot(random, size), random(0, 6) * size, random(0, 6) * size];
    return { shape: rect(x, y, width, height), figure: boxFigure(x, y, x + width, y + height) };
  },
  segment(random, size) {
    const ends = [spot(random, size), spot(random, size)];
    return made(segment(...ends.flat()), ends);
  },
  capsule(random, size) {
    const [ends, radius] = [[spot(random, size), spot(random, size)], random(1, 3) * size];
    return made(capsule(...ends.flat(), radius), ends, radius);
  },
  polygon(random, size) {
    const points = ring(random, Math.round(random(3, 12)), size);
    return made(polygon(random(0, 1) < 0.5 ? points : points.toReversed()), points);
  },
  roundedPolygon(random, size) {
    const [points, radius] = [ring(random, Math.round(random(3, 9)), size), random(1, 3) * size];
    return made(polygon(points, { radius }), points, radius);
  },
  largePolygon(random, size) {
    const points = ring(random, Math.round(random(33, 48)), size);
    return made(polygon(points.flat()), points);
  },
  hull(random, size) {
    const points = Array.from({ length: 9 }, () => spot(random, size));
    return made(hull(points.map(([x, y]) => ({ x, y }))), points);
  },
  ellipse(random, size) {
    const [rx, ry] = [random(1, 5) * size, random(1, 5) * size];
    const points = Array.from({ length: 12 }, (_, i) => [
      rx * Math.cos((i * Math.PI) / 6),
      ry * Math.sin((i * Math.PI) / 6),
    ]);
    return made(ellipse(rx, ry, { sides: 12 }), points);
  },
  transformed(random, size) {
    const { shape, figure } = pick(random, [KINDS.circle, KINDS.box, KINDS.capsule, KINDS.polygon])(random, size);
    const [[x, y], angle, scaleX] = [spot(random, size / 2), random(-3, 3), pick(random, [-1.5, 0.5, 1])];
    const scaleY = figure.radius > 0 ? -scaleX : pick(random, [-1, 0.25, 1.5]);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const points = figure.points.map(([px, py]) => [
      x + cos * px * scaleX - sin * py * scaleY,
      y + sin * px * scaleX + cos * py * scaleY,
    ]);
    return made(transformed(shape, { x, y, angle, scaleX, scaleY }), points, figure.radius * Math.abs(scaleX));
  },
};

export const KIND_NAMES = Object.keys(KINDS);

/** A shape with a pose, within `spread` of (offset, offset). */
export function randomBody(random, { kind = pick(random, KIND_NAMES), size = 1, spread = 5, offset = 0 } = {}) {
  return {
    ...KINDS[kind](random, size),
    x: offset + random(-spread, spread) * size,
    y: offset + random(-spread, spread) * size,
    angle: pick(random, [0, 0, Math.PI / 2, Math.PI, random(-7, 7), random(-7, 7), random(-7, 7)]),
    scale: pick(random, [1, 1, 2, random(0.5, 1.5)]),
  };
}
