// The least translation that parts two placed convex shapes.

import { Axis, Bout, Chunk, Head, Region, Scratch, Sketch } from "../layout";
import { f64At, setF64, toF64 } from "../platform/memory";
import { settleBouts } from "../platform/sat";
import { edgeCount, firstEdge } from "../shape/convex";
import {
  convexOf,
  cosOf,
  placedX,
  placedY,
  radiusOf,
  rotatedX,
  rotatedY,
  scaleOf,
  sinOf,
  unrotatedX,
  unrotatedY,
} from "../shape/placed";
import { regionAt, reserve } from "../store/regions";
import { differenceBytes, worldOffsetX, worldOffsetY, writeDifference } from "./difference";
import { boutAt, scanFaces, setBout, setSide } from "./faces";
import { findNearest, nearestDistance, nearestX, nearestY } from "./nearest";

/** Past this many face and vertex pairs, the linear-time difference beats the separating axis test. */
const MOST_SAT_WORK: f64 = 1024;

export function axisX(): f64 {
  return f64At(Scratch.Least + Axis.X);
}

export function axisY(): f64 {
  return f64At(Scratch.Least + Axis.Y);
}

export function axisDepth(): f64 {
  return f64At(Scratch.Least + Axis.Depth);
}

export function setAxis(x: f64, y: f64, depth: f64): void {
  setF64(Scratch.Least + Axis.X, x);
  setF64(Scratch.Least + Axis.Y, y);
  setF64(Scratch.Least + Axis.Depth, depth);
}

/** The bout to fill after this one. Once all are full, settles them and starts over. */
export function nextBout(bout: i32): i32 {
  if (bout < boutAt(Bout.Count - 1)) return bout + Bout.Size;
  settleBouts(boutAt(0), boutAt(Bout.Count));
  return boutAt(0);
}

/** Leaves the normal from a to b and the depth in `Scratch.Least`. Of a miss it says only that it is one. */
export function collideConvex(a: i32, b: i32): void {
  const countA = edgeCount(convexOf(a));
  const countB = edgeCount(convexOf(b));
  if (countA === 1 || countB === 1 || toF64(countA) * toF64(countB) > MOST_SAT_WORK) {
    measureExactly(a, b);
    return;
  }
  const bout = boutAt(Bout.Count);
  const radius = radiusOf(a) + radiusOf(b);
  setSide(bout + Bout.A, convexOf(a), cosOf(a), sinOf(a), scaleOf(a));
  setSide(bout + Bout.B, convexOf(b), cosOf(b), sinOf(b), scaleOf(b));
  setBout(bout, Chunk.Pairs, a, b);
  setF64(bout + Bout.Radius, radius);
  if (countA > Sketch.Edges || countB > Sketch.Edges) scanFaces(bout);
  else settleBouts(bout, bout + Bout.Size);

  const result = Scratch.Measured + Chunk.Pairs * 8;
  const depth = f64At(result + Chunk.Depth);
  if (depth + radius <= f64At(Head.Tolerance)) setAxis(1, 0, 0);
  // Where only the rounded rims meet, the normal may lie between two faces.
  else if (depth < 0) measureExactly(a, b);
  else setAxis(f64At(result + Chunk.NormalX), f64At(result + Chunk.NormalY), depth + radius);
}

/** Like `collideConvex`, and for shapes that are apart the depth is minus their distance. */
export function measureExactly(a: i32, b: i32): void {
  if (edgeCount(convexOf(b)) === 1) {
    measureToPoint(a, b, 1);
  } else if (edgeCount(convexOf(a)) === 1) {
    measureToPoint(b, a, -1);
  } else if (reserve(Region.Difference, toF64(differenceBytes(a, b)))) {
    writeDifference(regionAt(Region.Difference), a, b);
    findNearest(regionAt(Region.Difference), 1, 0, 0);
    setAxis(nearestX(), nearestY(), radiusOf(a) + radiusOf(b) - nearestDistance());
  } else {
    setAxis(1, 0, 0);
  }
}

/** `sign` is 1 for a normal toward the point, and -1 for one away from it. */
function measureToPoint(shape: i32, point: i32, sign: f64): void {
  const vertex = firstEdge(convexOf(point));
  const x = placedX(point) - placedX(shape) + worldOffsetX(point, vertex);
  const y = placedY(point) - placedY(shape) + worldOffsetY(point, vertex);
  findNearest(convexOf(shape), scaleOf(shape), unrotatedX(shape, x, y), unrotatedY(shape, x, y));
  setAxis(
    sign * rotatedX(shape, nearestX(), nearestY()),
    sign * rotatedY(shape, nearestX(), nearestY()),
    radiusOf(shape) + radiusOf(point) - nearestDistance(),
  );
}
