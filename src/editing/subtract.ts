import { F64_NOISE } from "../../assembly/abi";
import { checkPose } from "../check";
import { CollisionError } from "../errors";
import { type Edges, type Paths, perimeterOf } from "../geometry/edges";
import { boundaryOf, fillSolid, integerScale, isPositive, MOST_ROUNDS, toGrid } from "../geometry/fill";
import { boundsOfPoints, largestCoordinate, reversed } from "../geometry/points";
import { rotationOf } from "../geometry/rotation";
import { isSolid, type SweptSolid, sweepOutline } from "../geometry/sweep";
import { roundingOf } from "../geometry/weld";
import type { Window } from "../geometry/winding";
import { checkShape, type Geometry } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import { mapPoints } from "../shapes/transformed";
import type { Optional, Pose } from "../types";
import { islandsOf } from "./islands";
import { measureOutline } from "./measure";
import { type Faceting, hasArea, leavesOf, outlineOf, pathsOf, shapeOfSolid } from "./outlines";

/** As an `ellipse` has them. */
const FACETING: Faceting = { sides: 32, keepsArea: false };

/**
 * What is left of a shape without a cutter, which is at `pose` in the shape's frame. There is one shape for each
 * island, the largest first, and none if nothing is left. Round outlines become polygons.
 */
export function subtract(shape: Shape, cutter: Shape, pose?: Optional<Pose>): Shape[] {
  const geometry = checkShape(shape, "subtract: shape");
  const cutterGeometry = checkShape(cutter, "subtract: cutter");
  const placed = checkPose(pose, cutterGeometry, "subtract: pose");
  const cutterPaths = pathsOf(leavesWithArea(cutterGeometry, "subtract: cutter"), FACETING, "subtract: cutter");
  const edges = outlineOf(leavesWithArea(geometry, "subtract: shape"), FACETING, "subtract: shape");
  if (edges.length === 0) return [];
  const bounds = boundsOfPoints([edges]);
  const { x: cos, y: sin } = rotationOf(placed.angle);
  const affine = { x: placed.x, y: placed.y, cos, sin, scaleX: placed.scale, scaleY: placed.scale };
  // The other way round, the cutter winds as a hole does.
  const holes = cutterPaths
    .map((path) => reversed(mapPoints(path, affine)))
    .filter((path) => meet(bounds, boundsOfPoints([path])));

  const cutterBounds = boundsOfPoints(holes.length > 0 ? holes : [bounds.slice(0, 2)]);
  const rounding = roundingOf(bounds) + F64_NOISE * largestCoordinate(cutterBounds);
  const scale = integerScale(largestCoordinate(bounds.concat(cutterBounds)));
  const margin = rounding * 2 ** MOST_ROUNDS;
  const window = cutterBounds.map((value, i) => (i < 2 ? value - margin : value + margin));
  // Rounding may, very rarely, bend an edge across one that lies far from the cutter.
  const solid =
    cutWithin(window, edges, holes, rounding, scale) ??
    fillSolid([...pathsOfEdges(edges), ...holes], isPositive, rounding, "subtract");

  return islandsOf(solid)
    .map((island) => ({ island, area: measureOutline(island.edges).area }))
    .filter(({ island, area }) => 2 * area > rounding * perimeterOf(island.edges))
    .sort((a, b) => b.area - a.area)
    .map(({ island }) => shapeOfSolid(island, "subtract"));
}

function leavesWithArea(geometry: Geometry, what: string): Geometry[] {
  const leaves = leavesOf(geometry);
  if (leaves.every(hasArea)) return leaves;
  const subject = leaves.length > 1 ? `${what} has a part that` : what;
  throw new CollisionError(
    "INVALID_SHAPE",
    `${subject} is a point, a segment or a chain, which has no area; capsule() makes a line with a width`,
  );
}

function meet(a: readonly number[], b: readonly number[]): boolean {
  return a[0] <= b[2] && a[1] <= b[3] && b[0] <= a[2] && b[1] <= a[3];
}

function pathsOfEdges(edges: Edges): number[][] {
  return Array.from({ length: edges.length / 4 }, (_, i) => edges.slice(4 * i, 4 * i + 4));
}

/** Whether an edge may lie in a window or straight below it, or with `axis` 1, straight to its left. */
function isBeside(edges: Edges, at: number, window: Window, axis: number): boolean {
  const [from, to] = [edges[at + axis], edges[at + 2 + axis]];
  if ((from < window[axis] && to < window[axis]) || (from > window[2 + axis] && to > window[2 + axis])) return false;
  return edges[at + 1 - axis] <= window[3 - axis] || edges[at + 3 - axis] <= window[3 - axis];
}

/**
 * Looks for crossings only among the edges in a window that holds the cutter, and those between it and the outside. Of
 * the ways out downward and to the left, it takes the one with fewer edges. Undefined if the result is no solid.
 */
function cutWithin(
  window: Window,
  edges: Edges,
  holes: Paths,
  rounding: number,
  scale: number,
): SweptSolid | undefined {
  let excess = 0;
  for (let at = 0; at < edges.length; at += 4)
    excess += Number(isBeside(edges, at, window, 0)) - Number(isBeside(edges, at, window, 1));
  const axis = excess > 0 ? 1 : 0;
  // To reverse a list of points swaps x with y, and keeps the solid on the left.
  const turned = (points: number[]): number[] => (axis === 1 ? points.reverse() : points);
  const onGrid = (points: readonly number[]): number[] => turned(points.map((value) => toGrid(value, scale)));
  const unit = 1 / scale;
  const near: number[][] = [];
  const far: number[] = edges.slice();
  let length = 0;
  for (let at = 0; at < edges.length; at += 4) {
    if (isBeside(edges, at, window, axis)) near.push(onGrid(edges.slice(at, at + 4)));
    else for (let i = at; i < at + 4; i++) far[length++] = toGrid(edges[i], scale) * unit;
  }
  far.length = length;
  const gridWindow = [...onGrid(window.slice(0, 2)), ...onGrid(window.slice(2))];
  const boundary = boundaryOf([...near, ...holes.map(onGrid)], isPositive, rounding * scale, gridWindow);
  if (!boundary) return undefined;
  const solid = sweepOutline(far.concat(turned(boundary).map((value) => value * unit)));
  return isSolid(solid) ? solid : undefined;
}
