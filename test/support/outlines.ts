// Generated concave outlines, as rings of [x, y].

import { signedDistance } from "./oracle";
import { pick } from "./shapes";

// biome-ignore format: one row
export const L_SHAPE = [[0, 0], [100, 0], [100, 20], [20, 20], [20, 100], [0, 100]];

function star(random, count, low, high, x = 0) {
  return Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * (i + 0.5 * random(0, 1))) / count, random(low, high)];
    return [x + radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** Columns of whole heights, so that many corners line up and many points are collinear. */
function skyline(random) {
  const heights = Array.from({ length: 12 }, () => 10 * Math.round(random(-2, 5)));
  return [
    [
      [60, -40],
      ...heights.flatMap((y, i) => [
        [60 - 10 * i, y],
        [50 - 10 * i, y],
      ]),
      [-60, -40],
    ],
  ];
}

function spiral() {
  const arm = (radius) =>
    Array.from({ length: 50 }, (_, i) => [(radius + i) * Math.cos(i / 3.5), (radius + i) * Math.sin(i / 3.5)]);
  return [[...arm(14), ...arm(4).reverse()]];
}

/** Diamonds that touch each other and the outer ring, a hole that shares an edge with it, and a spike of no width. */
function touchingHoles() {
  const diamond = (x, y) => [
    [x - 10, y],
    [x, y - 10],
    [x + 10, y],
    [x, y + 10],
  ];
  const outer = [
    [-50, -40],
    [50, -40],
    [50, 0],
    [70, 0],
    [50, 0],
    [50, 40],
    [-50, 40],
  ];
  return [
    outer,
    diamond(-40, 0),
    diamond(-20, 0),
    diamond(-20, 20),
    [
      [0, -40],
      [20, -40],
      [20, -20],
      [0, -20],
    ],
  ];
}

/** The rings to build from, and the true outline that they come to. */
export function randomOutline(random) {
  const make = pick(random, [
    () => [star(random, 30, 15, 60)],
    () => [star(random, 20, 40, 60), star(random, 7, 4, 12, -14), star(random, 5, 4, 12, 14)],
    () => skyline(random),
    spiral,
    touchingHoles,
  ]);
  const rings = make();
  // biome-ignore format: one row
  const notched = [[-50, -40], [0, -40], [0, -20], [20, -20], [20, -40], [50, -40], [50, 40], [-50, 40]];
  return {
    rings: rings.map((ring) => pick(random, [ring, ring.toReversed(), [...ring, ring[0]]])),
    outline: make === touchingHoles ? [notched, ...rings.slice(1, 4)] : rings,
  };
}

export const edgesOf = (rings) =>
  rings.flatMap((ring) => ring.map((from, i) => ({ points: [from, ring[(i + 1) % ring.length]], radius: 0 })));

/** How deep a path of points gets into an outline, judged at its points and between its crossings. 0 if it stays out. */
export function cutsInto(outline, path) {
  let depth = Math.max(0, ...path.map((point) => -signedDistance(point, outline)));
  path.slice(1).forEach((to, i) => {
    const [x, y] = path[i];
    const [dx, dy] = [to[0] - x, to[1] - y];
    const crossings = edgesOf(outline).map(({ points: [a, b] }) => {
      const [ex, ey] = [b[0] - a[0], b[1] - a[1]];
      return ((a[0] - x) * ey - (a[1] - y) * ex) / (dx * ey - dy * ex);
    });
    const shares = [0, ...crossings.filter((share) => share > 0 && share < 1).sort((a, b) => a - b), 1];
    shares.slice(1).forEach((share, k) => {
      const middle = (share + shares[k]) / 2;
      depth = Math.max(depth, -signedDistance([x + middle * dx, y + middle * dy], outline));
    });
  });
  return depth;
}
