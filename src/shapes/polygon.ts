import { F64_NOISE } from "../../assembly/math/precision";
import { checkOptions, checkSize } from "../check";
import { CollisionError } from "../errors";
import { asShape, ConvexGeometry } from "./geometry";
import { convexHull } from "./hull";
import { doubleArea, type Points, readPoints, reversed } from "./points";
import type { Shape } from "./shape";
import { sweepOutline } from "./sweep";

/** A dent is rounding, of f64 or of a printed number, if it is within this share of the size and this depth. */
const DENT_SHARE = 1e-8;
const DEEPEST_DENT = 1e-7;

/**
 * A polygon, in either winding. A repeated closing point, duplicates and collinear points make no difference.
 * `radius` inflates the outline.
 */
export function polygon(points: Points, options?: { radius?: number }): Shape {
  const ring = readPoints(points, "polygon: points");
  const { radius = 0 } = checkOptions(options, "polygon: options", "INVALID_SHAPE");
  checkSize(radius, "polygon: radius", "INVALID_SHAPE");

  const corners = ring.length < 6 ? [] : convexHull(ring);
  const size = spanOf(corners);
  if (doubleArea(corners) <= F64_NOISE * size * (size + largestCoordinate(corners))) throw noArea();
  const outline = doubleArea(ring) < 0 ? reversed(ring) : ring;
  const dent = Math.min(DENT_SHARE * size, DEEPEST_DENT) + F64_NOISE * largestCoordinate(corners);
  if (followsHull(outline, corners, dent)) return asShape(new ConvexGeometry(corners, radius), "polygon");

  if (sweepOutline([outline]).pieces.length === 0) throw noArea();
  throw new CollisionError("INVALID_SHAPE", "polygon: the outline is concave; hull() makes it convex");
}

function noArea(): CollisionError {
  return new CollisionError("INVALID_SHAPE", "polygon: the points enclose no area; segment() makes a line");
}

function largestCoordinate(points: readonly number[]): number {
  return points.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

function spanOf(points: readonly number[]): number {
  return points.reduce((most, value, i) => Math.max(most, Math.abs(value - points[i & 1])), 0);
}

/** Whether a counter-clockwise ring goes once round its hull, never further than `dent` inside it. */
function followsHull(ring: readonly number[], corners: readonly number[], dent: number): boolean {
  let at = 0;
  while (ring[at] !== corners[0] || ring[at + 1] !== corners[1]) at += 2;
  let passed = 0;
  for (let left = ring.length; left > 0; left -= 2) {
    at = (at + 2) % ring.length;
    const from = passed % corners.length;
    const to = (passed + 2) % corners.length;
    if (ring[at] === corners[to] && ring[at + 1] === corners[to + 1]) {
      passed += 2;
      continue;
    }
    const dx = corners[to] - corners[from];
    const dy = corners[to + 1] - corners[from + 1];
    const inward = dx * (ring[at + 1] - corners[from + 1]) - dy * (ring[at] - corners[from]);
    if (inward > dent * Math.sqrt(dx * dx + dy * dy)) return false;
  }
  return passed === corners.length;
}
