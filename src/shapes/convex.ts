import { checkCoordinate, checkInteger, checkOptions, checkSize, invalid, NO_BODY } from "../check";
import { CollisionError } from "../errors";
import { convexHull } from "../geometry/hull";
import { checkVertexCount, type Points, readPoints } from "../geometry/points";
import { rotationOf } from "../geometry/rotation";
import { asShape, BoxGeometry, boxCorners, CircleGeometry, ConvexGeometry } from "./geometry";
import type { Shape } from "./shape";

function size(value: number, what: string): number {
  return checkSize(value, what, "INVALID_SHAPE") + 0;
}

function coordinate(value: number, what: string): number {
  return checkCoordinate(value, what, NO_BODY, "INVALID_SHAPE") + 0;
}

function hullShape(points: readonly number[], radius: number, call: string): Shape {
  return asShape(new ConvexGeometry(convexHull(points), radius), call);
}

function ends(call: string, x1: number, y1: number, x2: number, y2: number): number[] {
  return [
    coordinate(x1, `${call}: x1`),
    coordinate(y1, `${call}: y1`),
    coordinate(x2, `${call}: x2`),
    coordinate(y2, `${call}: y2`),
  ];
}

/** A circle about the body's position. */
export function circle(radius: number): Shape {
  return asShape(new CircleGeometry(size(radius, "circle: radius")), "circle");
}

/** A point at the body's position. */
export function point(): Shape {
  return circle(0);
}

/** A box about the body's position. `radius` rounds its corners, within that size. */
export function box(width: number, height: number, options?: { radius?: number | undefined }): Shape {
  const halfWidth = size(width, "box: width") / 2;
  const halfHeight = size(height, "box: height") / 2;
  const { radius = 0 } = checkOptions(options, "box: options", "INVALID_SHAPE");
  const most = Math.min(halfWidth, halfHeight);
  if (size(radius, "box: radius") > most) {
    throw invalid("box: radius", `at most half the shorter side, ${most}`, radius, NO_BODY, "INVALID_SHAPE");
  }
  if (radius === 0) return asShape(new BoxGeometry(halfWidth, halfHeight), "box");
  return hullShape(boxCorners(halfWidth - radius, halfHeight - radius), radius, "box");
}

/** A box by its least corner, relative to the body's position. */
export function rect(x: number, y: number, width: number, height: number): Shape {
  const minX = coordinate(x, "rect: x");
  const minY = coordinate(y, "rect: y");
  const maxX = minX + size(width, "rect: width");
  const maxY = minY + size(height, "rect: height");
  return hullShape([minX, minY, maxX, minY, maxX, maxY, minX, maxY], 0, "rect");
}

/** All points within `radius` of a segment. */
export function capsule(x1: number, y1: number, x2: number, y2: number, radius: number): Shape {
  return hullShape(ends("capsule", x1, y1, x2, y2), size(radius, "capsule: radius"), "capsule");
}

/** A line with two ends and no thickness. */
export function segment(x1: number, y1: number, x2: number, y2: number): Shape {
  return hullShape(ends("segment", x1, y1, x2, y2), 0, "segment");
}

/** The convex hull of a cloud of points. Points in a line give a segment. `radius` inflates it. */
export function hull(points: Points, options?: { radius?: number | undefined }): Shape {
  const cloud = readPoints(points, "hull: points");
  const { radius = 0 } = checkOptions(options, "hull: options", "INVALID_SHAPE");
  if (cloud.length === 0)
    throw new CollisionError("INVALID_SHAPE", "hull: points must hold at least one point, got none");
  return hullShape(cloud, size(radius, "hull: radius"), "hull");
}

/**
 * A polygon of `sides` corners (32 by default) that lie on an ellipse. Its outline falls short of the
 * ellipse by at most `1 - cos(π / sides)` of the larger radius: 0.5% by default.
 */
export function ellipse(radiusX: number, radiusY: number, options?: { sides?: number | undefined }): Shape {
  size(radiusX, "ellipse: radiusX");
  size(radiusY, "ellipse: radiusY");
  const { sides = 32 } = checkOptions(options, "ellipse: options", "INVALID_SHAPE");
  checkVertexCount(checkInteger(sides, 3, "ellipse: sides", "INVALID_SHAPE"), "ellipse");
  const points: number[] = [];
  for (let i = 0; i < sides; i++) {
    const { x, y } = rotationOf((2 * Math.PI * i) / sides);
    points.push(radiusX * x, radiusY * y);
  }
  return hullShape(points, 0, "ellipse");
}
