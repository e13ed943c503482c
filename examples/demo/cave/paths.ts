// Canvas paths of discs, outlines and shapes.

import { type Shape, shapeToData, type Vector } from "graze2d";

export function discsAt(centers: readonly Vector[], radius: number): Path2D {
  const path = new Path2D();
  for (const { x, y } of centers) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

/** Each ring is x, y, ... */
export function pathOf(rings: readonly ArrayLike<number>[]): Path2D {
  const path = new Path2D();
  for (const ring of rings) {
    path.moveTo(ring[0], ring[1]);
    for (let i = 2; i < ring.length; i += 2) path.lineTo(ring[i], ring[i + 1]);
    path.closePath();
  }
  return path;
}

/** An island of rock is a region, or a hull if it is convex. */
export function ringsOf(island: Shape): number[][] {
  const data = shapeToData(island);
  return "rings" in data ? data.rings : "points" in data ? [data.points] : [];
}
