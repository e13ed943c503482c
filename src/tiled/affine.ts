// Affine maps of the plane, with y down.

import { point, shapeToData, transformed, type Vector } from "../index";

/** As in a canvas: x' = a·x + c·y + e, and y' = b·x + d·y + f. */
export type Affine = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

export function translation(x: number, y: number): Affine {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y: number): Affine {
  return [x, 0, 0, y, 0, 0];
}

export function radiansOf(degrees: number): number {
  return (degrees / 180) * Math.PI;
}

/** Clockwise on the screen. Unlike `Math.cos`, `transformed` gives the same bits in every engine. */
export function rotation(degrees: number): Affine {
  if (degrees === 0) return IDENTITY;
  const turned = shapeToData(transformed(transformed(point(), { x: 1 }), { angle: radiansOf(degrees) }));
  const [cos, sin] = (turned as { points: number[] }).points;
  return [cos, sin, -sin, cos, 0, 0];
}

/** The map that applies each in turn, from the first to the last. */
export function inTurn(...steps: Affine[]): Affine {
  return steps.reduce(([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
    g * a + i * b,
    h * a + j * b,
    g * c + i * d,
    h * c + j * d,
    g * e + i * f + k,
    h * e + j * f + l,
  ]);
}

export function mapPoint([a, b, c, d, e, f]: Affine, x: number, y: number): Vector {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** Points are x, y, ... */
export function mapPoints([a, b, c, d, e, f]: Affine, points: readonly number[]): number[] {
  return points.map((value, i) =>
    i % 2 === 0 ? a * value + c * points[i + 1] + e : b * points[i - 1] + d * value + f,
  );
}

export function withoutTranslation([a, b, c, d]: Affine): Affine {
  return [a, b, c, d, 0, 0];
}
