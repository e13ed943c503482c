// The shapes of crowds, each about 12 across, with the oracle's convex pieces of each.

import { box, capsule, circle, compound, polygon, rect } from "graze2d";
import { boxFigure, depthOf, pointFigure, posed } from "./oracle";

const HEXAGON = Array.from({ length: 6 }, (_, i) => [
  6.5 * Math.cos((i * Math.PI) / 3),
  6.5 * Math.sin((i * Math.PI) / 3),
]);

export const CROWD_SHAPES = {
  circle: { shape: circle(6), pieces: [pointFigure(0, 0, 6)] },
  small: { shape: circle(2), pieces: [pointFigure(0, 0, 2)] },
  box: { shape: box(12, 12), pieces: [boxFigure(-6, -6, 6, 6)] },
  capsule: { shape: capsule(0, -2, 0, 2, 5), pieces: [{ ...boxFigure(0, -2, 0, 2), radius: 5 }] },
  hexagon: { shape: polygon(HEXAGON), pieces: [{ points: HEXAGON, radius: 0 }] },
  ell: {
    shape: polygon([-6, -6, 6, -6, 6, 1, 1, 1, 1, 6, -6, 6]),
    pieces: [boxFigure(-6, -6, 6, 1), boxFigure(-6, -6, 1, 6)],
  },
  hammer: {
    shape: compound([circle(4), rect(0, -1.5, 9, 3)]),
    pieces: [pointFigure(0, 0, 4), boxFigure(0, -1.5, 9, 1.5)],
  },
};

export const SHAPE_NAMES = Object.keys(CROWD_SHAPES);

/** The depth of the deepest pieces of two of these shapes at two poses, or minus their distance. */
export function depthBetween(a, poseA, b, poseB) {
  const depths = a.pieces.flatMap((one) => b.pieces.map((other) => depthOf(posed(one, poseA), posed(other, poseB))));
  return Math.max(...depths);
}

/** The `i`th place on a sunflower's spiral, on which each has `area` to itself. */
export function spiral(i, area, hole = 0) {
  const distance = Math.sqrt(hole ** 2 + (area * (i + 0.5)) / Math.PI);
  return { x: distance * Math.cos(i * 2.399963), y: distance * Math.sin(i * 2.399963) };
}

export function toward(from, x, y, speed) {
  const share = speed / (Math.hypot(x - from.x, y - from.y) || 1);
  return [(x - from.x) * share, (y - from.y) * share];
}
