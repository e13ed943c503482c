// A body as the closed forms see it: an unrotated box, inflated by a radius. That fits a circle, an unrotated box or an
// upright capsule exactly, and holds any other shape.

import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { boundCore } from "../geometry/core-bounds";
import { isPoint, ShapeKind } from "../geometry/hull";
import { Aabb, CenteredBox, setVec2 } from "../geometry/primitives";
import { SEARCH_SLOPS } from "../math/tolerances";
import {
  centeredBoxOf,
  Flag,
  Form,
  formOf,
  hasFlag,
  positionOf,
  scaleOf,
  shapeOf,
  storedHull,
  traitsOf,
  transformOf,
} from "../world/columns";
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
    fits = shapeOf(id) < 0 ? fitToBox(out, id) : fitToHull(out, id);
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

// These return whether the box is the body's core.

function fitToBox(out: UprightBody, id: i32): bool {
  const cos = Math.abs(transformOf(id).cos * scaleOf(id));
  const sin = Math.abs(transformOf(id).sin * scaleOf(id));
  const halfWidth = traitsOf(id).halfWidth;
  const halfHeight = traitsOf(id).halfHeight;
  out.halfWidth = cos * halfWidth + sin * halfHeight;
  out.halfHeight = sin * halfWidth + cos * halfHeight;
  out.radius = 0;
  out.offsetX = 0;
  out.offsetY = 0;
  return sin === 0;
}

function fitToHull(out: UprightBody, id: i32): bool {
  const hull = storedHull(shapeOf(id));
  const scale = scaleOf(id);
  const sin = transformOf(id).sin * scale;
  const bounds = alloc<Aabb>();
  boundCore(bounds, hull, transformOf(id).cos * scale, sin);
  out.halfWidth = 0.5 * (bounds.maxX - bounds.minX);
  out.halfHeight = 0.5 * (bounds.maxY - bounds.minY);
  out.radius = hull.radius * scale;
  out.offsetX = 0.5 * (bounds.minX + bounds.maxX);
  out.offsetY = 0.5 * (bounds.minY + bounds.maxY);
  release(bounds);
  return hull.kind === ShapeKind.Convex && (isPoint(hull) || (hull.hasBoxCore && sin === 0));
}
