import { F64_NOISE } from "../../assembly/abi";
import { checkList, checkOptions, checkSize } from "../check";
import { CollisionError } from "../errors";
import { asShape, ConvexGeometry, largestCoordinate, OutlineGeometry } from "./geometry";
import { convexHull } from "./hull";
import { checkVertexCount, countVertices, doubleArea, type Points, readPoints, reversed } from "./points";
import type { Shape } from "./shape";
import { side } from "./side";
import { sweepOutline } from "./sweep";

/** A dent is rounding, of f64 or of a printed number, if it is within this share of the size and this depth. */
const DENT_SHARE = 1e-8;
const DEEPEST_DENT = 1e-7;

/** Options of `polygon`. */
export interface PolygonOptions {
  /** Inflates the outline, and so rounds its outer corners. */
  radius?: number;
  /** Rings inside the outline, in either winding. They may touch it and each other, but not cross. */
  holes?: ArrayLike<Points>;
}

/**
 * A polygon, convex or concave, in either winding. A repeated closing point, duplicates and collinear points
 * make no difference. Edges that cross are refused, with their place.
 */
export function polygon(points: Points, options?: PolygonOptions): Shape {
  const ring = readPoints(points, "polygon: points");
  const { radius = 0, holes = [] } = checkOptions(options, "polygon: options", "INVALID_SHAPE");
  checkSize(radius, "polygon: radius", "INVALID_SHAPE");
  const inner = readHoles(holes, countVertices(ring));

  const corners = ring.length < 6 ? [] : convexHull(ring);
  const size = spanOf(corners);
  if (doubleArea(corners) <= F64_NOISE * size * (size + largestCoordinate(corners))) throw noArea();
  const outline = doubleArea(ring) < 0 ? reversed(ring) : ring;
  const dent = Math.min(DENT_SHARE * size, DEEPEST_DENT) + F64_NOISE * largestCoordinate(corners);
  if (inner.length === 0 && followsHull(outline, corners, dent))
    return asShape(new ConvexGeometry(corners, radius + 0), "polygon");

  const { pieces, edges } = sweepOutline([outline, ...inner].map(withoutStraightPoints));
  if (pieces.length === 0) throw noArea();
  return asShape(new OutlineGeometry(pieces, edges, radius + 0), "polygon");
}

/** Returns them clockwise. */
function readHoles(holes: ArrayLike<Points>, verticesBefore: number): number[][] {
  const rings: number[][] = [];
  let vertices = verticesBefore;
  for (let i = 0; i < checkList(holes, "polygon: holes", "INVALID_SHAPE").length; i++) {
    const hole = readPoints(holes[i], `polygon: holes[${i}]`);
    vertices += Math.max(countVertices(hole), 1);
    checkVertexCount(vertices, "polygon");
    rings.push(doubleArea(hole) > 0 ? reversed(hole) : hole);
  }
  return rings;
}

/** Drops each point that repeats the last, or lies exactly on the line between its neighbours. */
function withoutStraightPoints(ring: readonly number[]): number[] {
  const kept: number[] = [];
  const isStraight = (a: number, b: number, x: number, y: number): boolean =>
    side(kept[a], kept[a + 1], kept[b], kept[b + 1], x, y) === 0;
  for (let i = 0; i < ring.length; i += 2) {
    while (kept.length >= 4 && isStraight(kept.length - 4, kept.length - 2, ring[i], ring[i + 1])) kept.length -= 2;
    if (kept.at(-2) !== ring[i] || kept.at(-1) !== ring[i + 1]) kept.push(ring[i], ring[i + 1]);
  }
  let start = 0;
  while (kept.length - start >= 6) {
    if (isStraight(kept.length - 4, kept.length - 2, kept[start], kept[start + 1])) kept.length -= 2;
    else if (isStraight(kept.length - 2, start, kept[start + 2], kept[start + 3])) start += 2;
    else break;
  }
  return kept.slice(start);
}

function noArea(): CollisionError {
  return new CollisionError("INVALID_SHAPE", "polygon: the points enclose no area; segment() makes a line");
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
