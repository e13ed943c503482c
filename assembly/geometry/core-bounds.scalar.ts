// The scalar twin of core-bounds.ts. It must give the same bits.

import { max, min } from "../core/arithmetic";
import { FAR } from "../math/math";
import { edgesOf, Hull } from "./hull";
import { Aabb } from "./primitives";

export function boundCore(out: Aabb, hull: Hull, cos: f64, sin: f64): void {
  const vertices = edgesOf(hull);
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let i = 0; i < hull.count; i++) {
    minX = min(minX, cos * vertices[i].x - sin * vertices[i].y);
    maxX = max(maxX, cos * vertices[i].x - sin * vertices[i].y);
    minY = min(minY, sin * vertices[i].x + cos * vertices[i].y);
    maxY = max(maxY, sin * vertices[i].x + cos * vertices[i].y);
  }
  out.minX = minX;
  out.minY = minY;
  out.maxX = maxX;
  out.maxY = maxY;
}
