// Reading and writing convex records.

import { Convex, Edge, ShapeKind, Sketch } from "../layout";
import { greater, lengthOf } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toBit } from "../platform/memory";
import { sketchBox, sketchCore } from "../platform/sat";

export function edgeCount(convex: i32): i32 {
  return i32At(convex + Convex.Count);
}

export function firstEdge(convex: i32): i32 {
  return convex + Convex.Edges;
}

/** The address just past the last edge, padding aside. */
export function edgesEnd(convex: i32): i32 {
  return convex + Convex.Edges + edgeCount(convex) * Edge.Size;
}

export function nextEdge(convex: i32, edge: i32): i32 {
  return edge + Edge.Size === edgesEnd(convex) ? firstEdge(convex) : edge + Edge.Size;
}

export function previousEdge(convex: i32, edge: i32): i32 {
  return (edge === firstEdge(convex) ? edgesEnd(convex) : edge) - Edge.Size;
}

export function vertexX(edge: i32): f64 {
  return f64At(edge + Edge.X);
}

export function vertexY(edge: i32): f64 {
  return f64At(edge + Edge.Y);
}

export function normalX(edge: i32): f64 {
  return f64At(edge + Edge.NormalX);
}

export function normalY(edge: i32): f64 {
  return f64At(edge + Edge.NormalY);
}

export function setEdge(edge: i32, x: f64, y: f64, nx: f64, ny: f64): void {
  setF64(edge + Edge.X, x);
  setF64(edge + Edge.Y, y);
  setF64(edge + Edge.NormalX, nx);
  setF64(edge + Edge.NormalY, ny);
}

/** The size of the record for a core of `vertices` points. */
export function convexBytes(vertices: i32): i32 {
  return Convex.Edges + ((vertices + 3) & ~3) * Edge.Size;
}

export function writePoint(convex: i32, x: f64, y: f64): void {
  setI32(convex + Convex.Count, 1);
  setI32(convex + Convex.Seams, 0);
  setEdge(firstEdge(convex), x, y, 1, 0);
}

export function writeBox(convex: i32, halfWidth: f64, halfHeight: f64): void {
  const edge = firstEdge(convex);
  setI32(convex + Convex.Count, 4);
  setEdge(edge, halfWidth, -halfHeight, 1, 0);
  setEdge(edge + Edge.Size, halfWidth, halfHeight, 0, 1);
  setEdge(edge + 2 * Edge.Size, -halfWidth, halfHeight, -1, 0);
  setEdge(edge + 3 * Edge.Size, -halfWidth, -halfHeight, 0, -1);
  setI32(convex + Convex.Seams, 0);
  setF64(convex + Convex.Reach, greater(halfWidth, halfHeight));
  sketchBox(convex, halfWidth, halfHeight);
}

/** A segment is a box of no height: its two empty edges give it the axis that parts collinear segments. */
function writeSegment(convex: i32, x1: f64, y1: f64, x2: f64, y2: f64): void {
  const edge = firstEdge(convex);
  storeNormal(edge, x2 - x1, y2 - y1);
  const nx = normalX(edge);
  const ny = normalY(edge);
  setI32(convex + Convex.Count, 4);
  setI32(convex + Convex.Seams, 0b1010);
  setEdge(edge, x1, y1, nx, ny);
  setEdge(edge + Edge.Size, x2, y2, -ny, nx);
  setEdge(edge + 2 * Edge.Size, x2, y2, -nx, -ny);
  setEdge(edge + 3 * Edge.Size, x1, y1, ny, -nx);
}

/** Dividing by the larger part first keeps the squares of a very short edge from vanishing. */
function storeNormal(edge: i32, dx: f64, dy: f64): void {
  const larger = greater(Math.abs(dx), Math.abs(dy));
  const x = dx / larger;
  const y = dy / larger;
  const length = lengthOf(x, y);
  setF64(edge + Edge.NormalX, y / length);
  setF64(edge + Edge.NormalY, -x / length);
}

/** Writes the record for `count` distinct f64 points that run counter-clockwise round a convex core. */
export function writeConvex(convex: i32, points: i32, count: i32, radius: f64): void {
  if (count === 1) {
    writePoint(convex, f64At(points), f64At(points + 8));
  } else if (count === 2) {
    writeSegment(convex, f64At(points), f64At(points + 8), f64At(points + 16), f64At(points + 24));
  } else {
    setI32(convex + Convex.Count, count);
    setI32(convex + Convex.Seams, 0);
    for (let i = 0; i < count; i++) {
      const from = points + i * 16;
      const to = i + 1 === count ? points : from + 16;
      const edge = firstEdge(convex) + i * Edge.Size;
      setF64(edge + Edge.X, f64At(from));
      setF64(edge + Edge.Y, f64At(from + 8));
      storeNormal(edge, f64At(to) - f64At(from), f64At(to + 8) - f64At(from + 8));
    }
  }
  finishConvex(convex, radius);
}

/** Completes a record whose edges are written: its radius, reach, padding and sketch. */
export function finishConvex(convex: i32, radius: f64): void {
  const count = edgeCount(convex);
  const last = edgesEnd(convex) - Edge.Size;
  let reach: f64 = 0;
  for (let edge = firstEdge(convex); edge < convex + convexBytes(count); edge += Edge.Size) {
    if (edge > last) setEdge(edge, vertexX(last), vertexY(last), normalX(last), normalY(last));
    reach = greater(reach, greater(Math.abs(vertexX(edge)), Math.abs(vertexY(edge))));
  }
  setF64(convex + Convex.Reach, reach + radius);
  setF64(convex + Convex.Radius, radius);
  setI32(convex + Convex.Kind, ShapeKind.Convex);
  setI32(convex + Convex.Plain, toBit(count > 1 && count <= Sketch.Edges && radius === 0));
  sketchCore(convex);
}
