// The shapes of the games, as plain data for any library.

import { cornersOf, type Figure } from "../scenes/scenes";

export type Form =
  | Figure
  /** Upright, with its two centres `reach` from its middle. */
  | { readonly kind: "capsule"; readonly reach: number; readonly radius: number }
  /** An L that fills a square, with arms of this thickness. */
  | { readonly kind: "ell"; readonly side: number; readonly arm: number };

export interface Piece {
  readonly form: Form;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

/** All that lies within `radius` of a point, a segment or a counter-clockwise convex polygon. */
export interface Part {
  readonly corners: readonly { readonly x: number; readonly y: number }[];
  readonly radius: number;
}

export function rectangle(left: number, top: number, width: number, height: number): Part {
  const corners = cornersOf({ kind: "box", width, height });
  return { corners: corners.map(({ x, y }) => ({ x: x + left + width / 2, y: y + top + height / 2 })), radius: 0 };
}

/** The convex parts of a form. An L's two rectangles overlap, so that it has no seam. */
export function partsOf(form: Form): Part[] {
  if (form.kind === "circle") return [{ corners: [{ x: 0, y: 0 }], radius: form.radius }];
  if (form.kind === "capsule")
    return [{ corners: [-form.reach, form.reach].map((y) => ({ x: 0, y })), radius: form.radius }];
  if (form.kind !== "ell") return [{ corners: cornersOf(form), radius: 0 }];
  const low = -form.side / 2;
  return [rectangle(low, low, form.side, form.arm), rectangle(low, low, form.arm, form.side)];
}

export function placedParts({ form, x, y, angle }: Piece): Part[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return partsOf(form).map(({ corners, radius }) => ({
    corners: corners.map((at) => ({ x: x + cos * at.x - sin * at.y, y: y + sin * at.x + cos * at.y })),
    radius,
  }));
}

export function boundsOf({ corners, radius }: Part, margin: number = 0): [number, number, number, number] {
  const [xs, ys, reach] = [corners.map(({ x }) => x), corners.map(({ y }) => y), radius + margin];
  return [Math.min(...xs) - reach, Math.min(...ys) - reach, Math.max(...xs) + reach, Math.max(...ys) + reach];
}
