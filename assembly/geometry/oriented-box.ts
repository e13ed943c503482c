// An oriented bounding box (OBB). Most walls are rectangles, so it usually gives a point's true distance from one.

import { max, min } from "../core/arithmetic";
import { FAR, positivePart } from "../math/math";
import { edgesOf, PlacedHull } from "./hull";
import { longestEdgeOf } from "./measure";
import { dot } from "./primitives";
import { rotateX, rotateY, setTransform, Transform, toLocalX, toLocalY } from "./transform";

/** About its centre (x, y), and inflated by a radius. */
@unmanaged
export class OrientedBox extends Transform {
  halfWidth: f64;
  halfHeight: f64;
  radius: f64;
}

/** `out` gets the box round a hull whose x axis is the normal of the longest edge. */
export function findOrientedBox(out: OrientedBox, placed: PlacedHull): void {
  const edges = edgesOf(placed.hull);
  const face = longestEdgeOf(placed.hull);
  const nx = face.normalX;
  const ny = face.normalY;
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let i = 0; i < placed.hull.count; i++) {
    minX = min(minX, dot(edges[i], nx, ny));
    maxX = max(maxX, dot(edges[i], nx, ny));
    minY = min(minY, dot(edges[i], -ny, nx));
    maxY = max(maxY, dot(edges[i], -ny, nx));
  }
  const half = 0.5 * placed.scale;
  setTransform(out, placed.x, placed.y, rotateX(placed, nx, ny), rotateY(placed, nx, ny));
  out.x += rotateX(out, half * (minX + maxX), half * (minY + maxY));
  out.y += rotateY(out, half * (minX + maxX), half * (minY + maxY));
  out.halfWidth = half * (maxX - minX);
  out.halfHeight = half * (maxY - minY);
  out.radius = placed.radius;
}

/** Whether the world point (x, y) is within `distance` of a box. */
export function isWithinDistance(box: OrientedBox, x: f64, y: f64, distance: f64): bool {
  const pastX = positivePart(Math.abs(toLocalX(box, x, y)) - box.halfWidth);
  const pastY = positivePart(Math.abs(toLocalY(box, x, y)) - box.halfHeight);
  return pastX * pastX + pastY * pastY <= (distance + box.radius) * (distance + box.radius);
}
