// Shapes as lists of convex pieces, the form in which they are stored and drawn.

import { convexHull } from "../geometry/hull";
import { boundsOfPoints } from "../geometry/points";
import { boxCorners, type Geometry } from "./geometry";

/** Convex pieces of one radius: a convex shape, an outline or a chain. */
export interface Patch {
  readonly radius: number;
  /** Each is x, y, ...; or with `edges`, x, y, normalX, normalY, ... */
  readonly pieces: readonly (readonly number[])[];
  /** Whether the pieces hide each other's faces. */
  readonly isSurface: boolean;
  /** An outline's true edges: x1, y1, x2, y2, ... */
  readonly edges?: readonly number[];
}

export function patchesOf(geometry: Geometry): Patch[] {
  switch (geometry.kind) {
    case "circle":
      return [{ radius: geometry.radius, pieces: [[0, 0]], isSurface: false }];
    case "box":
      return [
        { radius: 0, pieces: [convexHull(boxCorners(geometry.halfWidth, geometry.halfHeight))], isSurface: false },
      ];
    case "convex":
      return [{ radius: geometry.radius, pieces: [geometry.points], isSurface: false }];
    case "outline":
      return [{ radius: geometry.radius, pieces: geometry.pieces, edges: geometry.edges, isSurface: true }];
    case "chain": {
      const { points } = geometry;
      const pieces = Array.from({ length: points.length / 2 - 1 }, (_, i) => points.slice(2 * i, 2 * i + 4));
      return [{ radius: 0, pieces, isSurface: true }];
    }
    case "compound":
      return geometry.children.flatMap(patchesOf);
    case "tiles":
      return [];
  }
}

/** A tile that fills its cell. Its edges run bottom, right, top, left. */
export function fullCellPatch(width: number, height: number): Patch {
  return { radius: 0, pieces: [[0, 0, width, 0, width, height, 0, height]], isSurface: false };
}

/** minX, minY, maxX, maxY. */
export function boundsOf(patches: readonly Patch[]): number[] {
  const bounds = [1, 1, -1, -1].map((sign) => sign * Number.POSITIVE_INFINITY);
  for (const { pieces, edges, radius } of patches) {
    const own = boundsOfPoints(edges ? [edges] : pieces);
    for (let axis = 0; axis < 2; axis++) {
      bounds[axis] = Math.min(bounds[axis], own[axis] - radius);
      bounds[2 + axis] = Math.max(bounds[2 + axis], own[2 + axis] + radius);
    }
  }
  return bounds;
}
