// A body as the closed forms see it: an unrotated box, inflated by a radius. That fits a circle, an unrotated box or an
// upright capsule exactly, and holds any other shape.

import { max, min } from "../core/arithmetic";
import { release } from "../core/stack";
import { edgesOf, isPoint, ShapeKind } from "../geometry/hull";
import { CenteredBox, setVec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { SEARCH_SLOPS } from "../math/tolerances";
import { centeredBoxOf, Flag, Form, formOf, hasFlag, positionOf } from "../world/columns";
import { allocPlacedBody } from "../world/piece";
import { slopAt } from "../world/world";

/** A body is thick, and a corner is round, from this many slops. Normals near a seam then differ by under 0.02. */
export const THICK_SLOPS: f64 = 10000;

/** Its (x, y) is the body's position. */
@unmanaged
export class UprightBody extends CenteredBox {
  radius: f64;
  /** From its position to the middle of its box. */
  offsetX: f64;
  offsetY: f64;
  /** As in `Mover`. */
  slop: f64;
  /** If not, it only holds the body, with room to spare for all that the body could touch. */
  isExact: bool;
  padding: i32;
}

/**
 * `out` gets a body that is about to go as far as `travel`. It is not exact if that is more than
 * `longestStep` times its size.
 */
export function describeBody(out: UprightBody, id: i32, travel: f64, longestStep: f64): void {
  const position = positionOf(id);
  setVec2(out, position.x, position.y);
  let fits: bool = true;
  if (hasFlag(id, Flag.HasRotation)) {
    fits = fitToHull(out, id);
  } else {
    const isBox = f64(formOf(id) - Form.Circle);
    out.halfWidth = isBox * centeredBoxOf(id).halfWidth;
    out.halfHeight = isBox * centeredBoxOf(id).halfHeight;
    out.radius = centeredBoxOf(id).halfWidth - out.halfWidth;
    out.offsetX = 0;
    out.offsetY = 0;
  }
  const size = Math.abs(out.offsetX) + Math.abs(out.offsetY) + out.halfWidth + out.halfHeight + out.radius;
  out.slop = slopAt(out, size, travel);
  const isThick = min(out.halfWidth, out.halfHeight) + out.radius > THICK_SLOPS * out.slop;
  out.isExact = travel <= longestStep * size && fits && isThick && !hasFlag(id, Flag.OneWay);
  if (!out.isExact) out.radius += 2 * SEARCH_SLOPS * out.slop;
}

/** Returns whether the box is the hull's core. */
function fitToHull(out: UprightBody, id: i32): bool {
  const placed = allocPlacedBody(id);
  const hull = placed.hull;
  const vertices = edgesOf(hull);
  const cos = placed.cos * placed.scale;
  const sin = placed.sin * placed.scale;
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
  out.halfWidth = 0.5 * (maxX - minX);
  out.halfHeight = 0.5 * (maxY - minY);
  out.radius = placed.radius;
  out.offsetX = 0.5 * (minX + maxX);
  out.offsetY = 0.5 * (minY + maxY);
  const fits = hull.kind === ShapeKind.Convex && (isPoint(hull) || (hull.hasBoxCore && sin === 0));
  release(placed);
  return fits;
}
