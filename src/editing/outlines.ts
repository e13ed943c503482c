// Any shape that has an area, as straight edges with the solid on their left, and back.

import { closed, type Edges, edgesOfPaths, type Paths, ringsOfEdges } from "../geometry/edges";
import { fillSolid, isPositive } from "../geometry/fill";
import { convexHull } from "../geometry/hull";
import { checkVertexCount } from "../geometry/points";
import { angleBetween, rotationOf } from "../geometry/rotation";
import { side } from "../geometry/side";
import type { Solid } from "../geometry/sweep";
import { roundingOf } from "../geometry/weld";
import { asShape, boxCorners, ConvexGeometry, type Geometry, OutlineGeometry } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Vector } from "../types";
import { unit } from "../vector";

/** How a round outline becomes a polygon. */
export interface Faceting {
  /** The least number of arcs to a whole circle. Their ends are corners. */
  readonly sides: number;
  /** Whether each arc also gets a corner just outside its middle, which gives the polygon the same area. */
  readonly keepsArea: boolean;
}

/** The shapes that a compound comes down to, or else the shape itself. */
export function leavesOf(geometry: Geometry): Geometry[] {
  return geometry.kind === "compound" ? geometry.children.flatMap(leavesOf) : [geometry];
}

export function radiusOf(leaf: Geometry): number {
  return "radius" in leaf ? leaf.radius : 0;
}

export function hasArea(leaf: Geometry): boolean {
  if (leaf.kind === "box") return leaf.halfWidth > 0 && leaf.halfHeight > 0;
  return radiusOf(leaf) > 0 || leaf.kind === "outline" || (leaf.kind === "convex" && leaf.vertices > 2);
}

/** The rings of a leaf without its radius, or the points of a chain. */
export function coreOf(leaf: Geometry): Paths {
  if (leaf.kind === "box") return [boxCorners(leaf.halfWidth, leaf.halfHeight)];
  if (leaf.kind === "outline") return ringsOfEdges(leaf.edges);
  return ["points" in leaf ? leaf.points : [0, 0]];
}

/** Closed paths that wind round just the points of some leaves, once or more. */
export function pathsOf(leaves: readonly Geometry[], faceting: Faceting, what: string): number[][] {
  let vertices = 0;
  return leaves.flatMap((leaf) =>
    coreOf(leaf).map((ring) => {
      const path = closed(radiusOf(leaf) > 0 ? inflated(ring, radiusOf(leaf), faceting) : ring);
      vertices += path.length / 2 - 1;
      checkVertexCount(vertices, `${what}, as a polygon`);
      return path;
    }),
  );
}

/** The outline of the union of some leaves. */
export function outlineOf(leaves: readonly Geometry[], faceting: Faceting, what: string): Edges {
  const [first] = leaves;
  if (leaves.length === 1 && first.kind === "outline" && first.radius === 0) return first.edges;
  const paths = pathsOf(leaves, faceting, what);
  if (leaves.length === 1 && first.kind !== "outline") return edgesOfPaths(paths);
  return fillSolid(paths, isPositive, roundingOf(paths.flat()), what).edges;
}

/** A solid of one piece is stored as the convex shape that it is. */
export function shapeOfSolid({ pieces, edges }: Solid, call: string): Shape {
  checkVertexCount(edges.length / 4, `${call}: the result`);
  const isConvex = pieces.length === 1;
  return asShape(isConvex ? new ConvexGeometry(convexHull(edges), 0) : new OutlineGeometry(pieces, edges, 0), call);
}

/** Each edge is moved out, and an outward corner gets an arc. An inward one gets a loop, which lies in the solid. */
function inflated(ring: readonly number[], radius: number, { sides, keepsArea }: Faceting): number[] {
  // Rounding must not halve the arcs once more.
  const leastCos = rotationOf((2.01 * Math.PI) / sides).x;
  const path: number[] = [];
  const { length } = ring;
  for (let at = 0; at < length; at += 2) {
    const [before, after] = [(at + length - 2) % length, (at + 2) % length];
    const [x, y] = [ring[at], ring[at + 1]];
    const add = (normal: Vector): void => void path.push(x + radius * normal.x, y + radius * normal.y);
    /** Adds the points after `from`, up to `to`. An arc is halved until it is short enough. */
    const addArc = (from: Vector, to: Vector): void => {
      if (from.x * to.x + from.y * to.y >= leastCos) {
        if (keepsArea) add(bulgeBetween(from, to));
        add(to);
        return;
      }
      const middle = unit(to.y - from.y, from.x - to.x);
      addArc(from, middle);
      addArc(middle, to);
    };
    const from = length > 2 ? unit(y - ring[before + 1], ring[before] - x) : { x: 1, y: 0 };
    const to = length > 2 ? unit(ring[after + 1] - y, x - ring[after]) : { x: -1, y: 0 };
    add(from);
    if (side(ring[before], ring[before + 1], x, y, ring[after], ring[after + 1]) < 0) {
      path.push(x, y);
      add(to);
    } else {
      addArc(from, to);
    }
    if (length === 2) addArc(to, from);
  }
  return path;
}

/** The point at which two triangles from the origin have the area of the sector between two near unit vectors. */
function bulgeBetween(from: Vector, to: Vector): Vector {
  const sin = from.x * to.y - from.y * to.x;
  const share = sin > 1e-8 ? angleBetween(from, to) / (2 * sin) : 0.5;
  return { x: share * (from.x + to.x), y: share * (from.y + to.y) };
}
