// A closed form for two upright hulls: boxes, rounded boxes and capsules that lie along the world's axes.

import { edgesOf, PlacedHull } from "../geometry/hull";
import { Axis, setAxis } from "../geometry/primitives";
import { lengthOf, positivePart } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";

export function areUpright(a: PlacedHull, b: PlacedHull): bool {
  return a.hull.hasBoxCore && b.hull.hasBoxCore && a.sin === 0 && b.sin === 0 && a.cos + b.cos === 2;
}

/** `findSignedSeparation` for upright hulls. */
export function separateUpright(out: Axis, a: PlacedHull, b: PlacedHull): void {
  // The first and the third vertex are opposite corners.
  const cornersA = edgesOf(a.hull);
  const cornersB = edgesOf(b.hull);
  const halfA = 0.5 * a.scale;
  const halfB = 0.5 * b.scale;
  const dx = b.x - a.x + (halfB * (cornersB[0].x + cornersB[2].x) - halfA * (cornersA[0].x + cornersA[2].x));
  const dy = b.y - a.y + (halfB * (cornersB[0].y + cornersB[2].y) - halfA * (cornersA[0].y + cornersA[2].y));
  const width = halfA * Math.abs(cornersA[0].x - cornersA[2].x) + halfB * Math.abs(cornersB[0].x - cornersB[2].x);
  const height = halfA * Math.abs(cornersA[0].y - cornersA[2].y) + halfB * Math.abs(cornersB[0].y - cornersB[2].y);
  const gapX = Math.abs(dx) - width;
  const gapY = Math.abs(dy) - height;
  const signX = f64(1 - 2 * i32(dx < 0));
  const signY = f64(1 - 2 * i32(dy < 0));
  const distance = lengthOf(positivePart(gapX), positivePart(gapY));
  const radius = a.radius + b.radius;
  if (distance > LEAST_LENGTH)
    setAxis(out, (signX * positivePart(gapX)) / distance, (signY * positivePart(gapY)) / distance, radius - distance);
  else if (gapX < gapY) setAxis(out, 0, signY, radius - gapY);
  else setAxis(out, signX, 0, radius - gapX);
}
