import { F64_NOISE } from "../../assembly/abi";
import { checkList, checkOptions, checkSize } from "../check";
import { CollisionError } from "../errors";
import { closed, edgesOfPaths, edgesOfRings, perimeterOf } from "../geometry/edges";
import { convexHull } from "../geometry/hull";
import {
  checkVertexCount,
  countVertices,
  doubleArea,
  largestCoordinate,
  type Points,
  type Rings,
  readPoints,
  reversed,
  spanOf,
  withoutStraightPoints,
} from "../geometry/points";
import { type Fault, isSolid, type Solid, sweepOutline } from "../geometry/sweep";
import { roundingOf, singleRoundingOf, weld } from "../geometry/weld";
import { asShape, ConvexGeometry, type Geometry, OutlineGeometry } from "./geometry";
import type { Shape } from "./shape";

/** A weld that changes the perimeter by more than this many times its reach has closed a spike or a slit. */
const LEAST_SPIKE = 1000;

/** Options of `polygon`. */
export interface PolygonOptions {
  /** Inflates the outline, and so rounds its outer corners. */
  radius?: number | undefined;
  /** Rings inside the outline, in either winding. They may touch it and each other, but not cross. */
  holes?: ArrayLike<Points> | undefined;
}

/**
 * A polygon, convex or concave, in either winding. A repeated closing point, duplicates and collinear points
 * make no difference, and points that differ only by rounding are welded. Edges that cross are refused, with their
 * place; `region` takes those.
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
  const rounding = roundingOf(corners);
  if (inner.length === 0 && followsHull(outline, corners, rounding))
    return asShape(new ConvexGeometry(corners, radius + 0), "polygon");

  const rings = [outline, ...inner].map(withoutStraightPoints);
  const inputRounding = singleRoundingOf([points, ...Array.from(holes)], corners);
  return asShape(geometryWithin(rings, rounding, inputRounding, radius + 0), "polygon");
}

/** Sound rings stay as they are, unless rounding has left them a spike or a slit. Others are welded. */
function geometryWithin(rings: Rings, rounding: number, inputRounding: number, radius: number): Geometry {
  const paths = rings.map(closed);
  const given = sweepOutline(edgesOfPaths(paths));
  const reach = isSolid(given) ? rounding : rounding + inputRounding;
  const welded = weld(paths, reach) ?? paths;
  const mendedRings = welded === paths ? rings : welded.map((path) => withoutStraightPoints(path.slice(0, -2)));
  const mended = welded === paths ? given : sweepOutline(edgesOfRings(mendedRings));
  if (hasArea(given) && !(hasArea(mended) && isMuchShorter(mended, given, reach)))
    return new OutlineGeometry(given.pieces, given.edges, radius);
  if (!isSolid(mended)) throw refusal(mended, mendedRings);
  if (mended.pieces.length === 0) throw noArea();

  const corners = rings.length === 1 && convexHull(mendedRings[0]);
  if (corners && followsHull(mendedRings[0], corners, rounding)) return new ConvexGeometry(corners, radius);
  return new OutlineGeometry(mended.pieces, mended.edges, radius);
}

function hasArea(swept: Solid | Fault): swept is Solid {
  return isSolid(swept) && swept.pieces.length > 0;
}

function isMuchShorter(mended: Solid, given: Solid, reach: number): boolean {
  return mended !== given && perimeterOf(given.edges) - perimeterOf(mended.edges) > LEAST_SPIKE * reach;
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

/** A ring that crosses itself is named first, since it also makes the others seem misplaced. */
function refusal(fault: Fault, rings: Rings): CollisionError {
  const at = ({ x, y }: Fault): string => `at (${Number(x.toPrecision(9))}, ${Number(y.toPrecision(9))})`;
  const crossing = (what: string): CollisionError =>
    new CollisionError("INVALID_SHAPE", `polygon: ${what}; region() takes rings that cross`);
  for (const [index, ring] of rings.entries()) {
    const own = rings.length === 1 ? fault : sweepOutline(edgesOfRings([index === 0 ? ring : reversed(ring)]));
    if (!isSolid(own))
      return crossing(`${index === 0 ? "edges cross" : `hole ${index - 1} crosses itself`} ${at(own)}`);
  }
  let ring = 0;
  for (let edges = rings[0].length / 2; edges <= fault.edge; ) edges += rings[++ring].length / 2;
  const hole = `hole ${ring - 1}`;
  if (fault.isCrossing) return crossing(`edges cross ${at(fault)}, in ${hole}`);
  return new CollisionError(
    "INVALID_SHAPE",
    `polygon: ${hole} is outside the outline, or in another hole, ${at(fault)}; region() takes any rings`,
  );
}

function noArea(): CollisionError {
  return new CollisionError("INVALID_SHAPE", "polygon: the points enclose no area; segment() makes a line");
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
