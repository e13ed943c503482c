// Shapes as plain JSON, and back.

import { checkChoice, checkList, checkObject, overLimit } from "../check";
import { CollisionError } from "../errors";
import { ringsOfEdges } from "../geometry/edges";
import { checkVertexCount, countVertices } from "../geometry/points";
import { MAX_NESTING } from "../limits";
import { chain, compound } from "./composite";
import { box, circle, hull } from "./convex";
import { type CompoundGeometry, checkShape, type Geometry, geometryOf } from "./geometry";
import { regionOfBoundary } from "./region";
import type { Shape } from "./shape";

/** A shape as plain JSON. Each `type` names the function that makes it, and points are x, y, ... */
export type ShapeData =
  | { type: "circle"; radius: number }
  | { type: "box"; width: number; height: number }
  | { type: "hull"; points: number[]; radius?: number | undefined }
  | { type: "region"; rings: number[][]; radius?: number | undefined }
  | { type: "chain"; points: number[]; loop?: boolean | undefined }
  | { type: "compound"; shapes: ShapeData[] };

const TYPES: readonly ShapeData["type"][] = ["circle", "box", "hull", "region", "chain", "compound"];

/** A shape as plain JSON, for a worker, a saved game or a renderer. */
export function shapeToData(shape: Shape): ShapeData {
  return dataOf(checkShape(shape, "shapeToData: shape"));
}

/** JSON has no -0. */
function plain(points: readonly number[]): number[] {
  return points.map((value) => value + 0);
}

function dataOf(geometry: Geometry): ShapeData {
  switch (geometry.kind) {
    case "circle":
      return { type: "circle", radius: geometry.radius };
    case "box":
      return { type: "box", width: 2 * geometry.halfWidth, height: 2 * geometry.halfHeight };
    case "convex":
      return { type: "hull", points: plain(geometry.points), radius: geometry.radius };
    case "outline":
      return { type: "region", rings: ringsOfEdges(plain(geometry.edges)), radius: geometry.radius };
    case "chain": {
      const points = plain(geometry.points.slice(0, 2 * countVertices(geometry.points)));
      return { type: "chain", points, loop: points.length < geometry.points.length };
    }
    default:
      return { type: "compound", shapes: (geometry as CompoundGeometry).children.map(dataOf) };
  }
}

/** The shape that `shapeToData` described. The data is checked as the function of its `type` checks its arguments. */
export function shapeFromData(data: ShapeData): Shape {
  return shapeAt(data, "data", 1);
}

/** `path` leads to the data, which may be `depth` compounds deep. */
function shapeAt(data: ShapeData, path: string, depth: number): Shape {
  checkObject(data, `shapeFromData: ${path}`, "INVALID_SHAPE");
  checkChoice(data.type, TYPES, `shapeFromData: ${path}.type`, "INVALID_SHAPE");
  const children = data.type === "compound" ? childrenAt(data.shapes, `${path}.shapes`, depth) : [];
  try {
    return construct(data, children);
  } catch (error) {
    if (!(error instanceof CollisionError)) throw error;
    throw new CollisionError(error.code, `shapeFromData: ${path}: ${error.message}`);
  }
}

/** The limits are checked on the way down, since data may be a cycle, or name one large child many times. */
function childrenAt(list: ShapeData[], path: string, depth: number): Shape[] {
  if (depth > MAX_NESTING) throw overLimit("shapeFromData: the nesting depth", `${MAX_NESTING}`, depth);
  const children: Shape[] = [];
  let vertices = 0;
  for (let i = 0; i < checkList(list, `shapeFromData: ${path}`, "INVALID_SHAPE").length; i++) {
    children.push(shapeAt(list[i], `${path}[${i}]`, depth + 1));
    vertices += geometryOf(children[i], path).vertices;
    checkVertexCount(vertices, `shapeFromData: ${path}`);
  }
  return children;
}

function construct(data: ShapeData, children: Shape[]): Shape {
  switch (data.type) {
    case "circle":
      return circle(data.radius);
    case "box":
      return box(data.width, data.height);
    case "hull":
      return hull(data.points, { radius: data.radius });
    case "region":
      return regionOfBoundary(data.rings, data.radius);
    case "chain":
      return chain(data.points, { loop: data.loop });
    case "compound":
      return compound(children);
  }
}
