import { checkCoordinate, checkFinite, checkOptions, invalid, NO_BODY } from "../check";
import { CollisionError } from "../errors";
import { convexHull } from "../geometry/hull";
import { reversed } from "../geometry/points";
import { rotationOf } from "../geometry/rotation";
import { fieldsOf, misnamed } from "../misnamed";
import { unit } from "../vector";
import { chainThrough } from "./composite";
import {
  asShape,
  BoxGeometry,
  boxCorners,
  CircleGeometry,
  CompoundGeometry,
  ConvexGeometry,
  checkShape,
  type Geometry,
  OutlineGeometry,
} from "./geometry";
import type { Shape } from "./shape";

/** The steps of `transformed`, taken in the order scale, rotate, shift. */
export interface Transform {
  x?: number | undefined;
  y?: number | undefined;
  angle?: number | undefined;
  /** Not 0. A negative scale mirrors. */
  scaleX?: number | undefined;
  scaleY?: number | undefined;
}

interface Affine {
  readonly x: number;
  readonly y: number;
  readonly cos: number;
  readonly sin: number;
  readonly scaleX: number;
  readonly scaleY: number;
}

function checkFactor(value: number, what: string): number {
  if (Math.abs(checkCoordinate(value, what, NO_BODY, "INVALID_SHAPE")) >= 1e-100) return value;
  throw invalid(what, "other than 0, and at least 1e-100 in size", value, NO_BODY, "INVALID_SHAPE");
}

/** A copy of a shape that is offset, rotated, stretched or mirrored. A shape with a radius can't be stretched. */
export function transformed(shape: Shape, transform: Transform): Shape {
  const geometry = checkShape(shape, "transformed: shape");
  const {
    x = 0,
    y = 0,
    angle = 0,
    scaleX = 1,
    scaleY = 1,
  } = checkOptions(transform, "transformed: transform", "INVALID_SHAPE");
  const { scale = 1, rotation: turn } = fieldsOf(transform ?? {});
  if (typeof scale === "number" && scale !== 1 && scaleX === 1 && scaleY === 1)
    throw misnamed("transformed: transform", "scale", "scaleX and scaleY", "INVALID_SHAPE");
  if (turn && angle === 0) throw misnamed("transformed: transform", "rotation", "angle", "INVALID_SHAPE");
  const rotation = rotationOf(checkFinite(angle, "transformed: angle", NO_BODY, "INVALID_SHAPE"));
  const affine: Affine = {
    x: checkCoordinate(x, "transformed: x", NO_BODY, "INVALID_SHAPE"),
    y: checkCoordinate(y, "transformed: y", NO_BODY, "INVALID_SHAPE"),
    cos: rotation.x,
    sin: rotation.y,
    scaleX: checkFactor(scaleX, "transformed: scaleX"),
    scaleY: checkFactor(scaleY, "transformed: scaleY"),
  };
  return asShape(mapGeometry(geometry, affine), "transformed");
}

/** @internal */
export function mapPoints(points: readonly number[], { x, y, cos, sin, scaleX, scaleY }: Affine): number[] {
  const mapped: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const scaledX = points[i] * scaleX;
    const scaledY = points[i + 1] * scaleY;
    mapped.push(cos * scaledX - sin * scaledY + x, sin * scaledX + cos * scaledY + y);
  }
  return mapped;
}

function mapRadius(radius: number, { scaleX, scaleY }: Affine): number {
  if (radius === 0 || Math.abs(scaleX) === Math.abs(scaleY)) return radius * Math.abs(scaleX);
  throw new CollisionError(
    "INVALID_SHAPE",
    `transformed: a shape with a radius (${radius}) can't be stretched by scaleX ${scaleX} and scaleY ${scaleY}; use ellipse()`,
  );
}

function mapGeometry(geometry: Geometry, affine: Affine): Geometry {
  const staysCentred = affine.x === 0 && affine.y === 0;
  switch (geometry.kind) {
    case "circle": {
      const radius = mapRadius(geometry.radius, affine);
      return staysCentred ? new CircleGeometry(radius) : new ConvexGeometry([affine.x, affine.y], radius);
    }
    case "box": {
      const corners = mapPoints(boxCorners(geometry.halfWidth, geometry.halfHeight), affine);
      if (staysCentred && affine.cos * affine.sin === 0)
        return new BoxGeometry(Math.abs(corners[0]), Math.abs(corners[1]));
      return new ConvexGeometry(convexHull(corners), 0);
    }
    case "convex":
      return new ConvexGeometry(convexHull(mapPoints(geometry.points, affine)), mapRadius(geometry.radius, affine));
    case "outline": {
      const pieces = geometry.pieces.map((piece) => mapPiece(piece, affine));
      const edges = mapPoints(geometry.edges, affine);
      return new OutlineGeometry(pieces, mirrors(affine) ? reversed(edges) : edges, mapRadius(geometry.radius, affine));
    }
    case "chain":
      return chainThrough(mapPoints(geometry.points, affine));
    case "compound":
      return new CompoundGeometry(geometry.children.map((child) => mapGeometry(child, affine)));
    case "tiles":
      return geometry;
  }
}

function mirrors({ scaleX, scaleY }: Affine): boolean {
  return scaleX < 0 !== scaleY < 0;
}

/**
 * Maps the pieces rather than cutting the outline up anew: rounding could make rings that touch cross.
 * A mirror reverses the edges, keeping the last one last.
 */
function mapPiece(piece: readonly number[], affine: Affine): number[] {
  const count = piece.length / 4;
  const larger = Math.max(Math.abs(affine.scaleX), Math.abs(affine.scaleY)) * (mirrors(affine) ? -1 : 1);
  const ofNormals = { ...affine, x: 0, y: 0, scaleX: affine.scaleY / larger, scaleY: affine.scaleX / larger };
  const mapped: number[] = [];
  for (let i = 0; i < count; i++) {
    const edge = mirrors(affine) ? (2 * count - 2 - i) % count : i;
    const vertex = mirrors(affine) ? (edge + 1) % count : i;
    const [x, y] = mapPoints(piece.slice(edge * 4 + 2, edge * 4 + 4), ofNormals);
    const normal = unit(x, y);
    mapped.push(...mapPoints(piece.slice(vertex * 4, vertex * 4 + 2), affine), normal.x, normal.y);
  }
  return mapped;
}
