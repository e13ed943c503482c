// A cheap stand-in for a hull, which shows at a glance that most other hulls are too far off to matter.

import { max, min } from "../core/arithmetic";
import { FAR } from "../math/math";
import { edgesOf, gapTo, PlacedHull } from "./hull";
import { CenteredBox, setVec2 } from "./primitives";
import { toLocalX, toLocalY } from "./transform";

/** An unrotated box, inflated by a radius. It fits a circle, an unrotated box or an upright capsule exactly. */
@unmanaged
export class RoundedBox extends CenteredBox {
  radius: f64;
}

/** `out` gets the bounds of a hull's core in the world, and its radius. */
export function findRoundedBox(out: RoundedBox, placed: PlacedHull): void {
  const cos = placed.cos * placed.scale;
  const sin = placed.sin * placed.scale;
  const vertices = edgesOf(placed.hull);
  let minX = cos * vertices[0].x - sin * vertices[0].y;
  let minY = sin * vertices[0].x + cos * vertices[0].y;
  let maxX = minX;
  let maxY = minY;
  for (let i = 1, count = placed.hull.count; i < count; i++) {
    const x = cos * vertices[i].x - sin * vertices[i].y;
    const y = sin * vertices[i].x + cos * vertices[i].y;
    minX = min(minX, x);
    minY = min(minY, y);
    maxX = max(maxX, x);
    maxY = max(maxY, y);
  }
  setVec2(out, placed.x + 0.5 * (minX + maxX), placed.y + 0.5 * (minY + maxY));
  out.halfWidth = 0.5 * (maxX - minX);
  out.halfHeight = 0.5 * (maxY - minY);
  out.radius = placed.radius;
}

/**
 * The widest gap between a face of a hull and a box. They are at least that far apart, and no deeper than minus that.
 */
export function widestGap(placed: PlacedHull, box: RoundedBox): f64 {
  const x = toLocalX(placed, box.x, box.y);
  const y = toLocalY(placed, box.x, box.y);
  const cos = placed.cos;
  const sin = placed.sin;
  const faces = edgesOf(placed.hull);
  let widest = -FAR;
  for (let i = 0, count = placed.hull.count; i < count; i++) {
    const face = faces[i];
    const reachX = Math.abs(cos * face.normalX - sin * face.normalY) * box.halfWidth;
    const reachY = Math.abs(sin * face.normalX + cos * face.normalY) * box.halfHeight;
    widest = max(widest, gapTo(face, placed.scale, x, y) - (reachX + reachY));
  }
  return widest - (placed.radius + box.radius);
}

/** Whether two boxes are apart, rims included. Either radius may be negative. */
export function areApart(a: RoundedBox, b: RoundedBox): bool {
  const gapX = Math.abs(a.x - b.x) - (a.halfWidth + b.halfWidth);
  const gapY = Math.abs(a.y - b.y) - (a.halfHeight + b.halfHeight);
  const reach = a.radius + b.radius;
  return max(gapX, gapY) > reach || (min(gapX, gapY) > 0 && gapX * gapX + gapY * gapY > reach * reach);
}
