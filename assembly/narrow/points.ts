// Where two placed shapes meet, given the normal between them.

import { Edge, Face, Scratch } from "../layout";
import { PARALLEL } from "../math/precision";
import { clamp, greater, lesser } from "../math/scalar";
import { f64At, setF64 } from "../platform/memory";
import { edgesEnd, firstEdge, nextEdge, normalX, normalY, previousEdge, vertexX, vertexY } from "../shape/convex";
import { convexOf, placedX, placedY, radiusOf, scaleOf, unrotatedX, unrotatedY } from "../shape/placed";

// A face is measured from the position of a: heights along the normal, runs along the normal turned left.

const FACE_A: i32 = Scratch.Faces;
const FACE_B: i32 = Scratch.Faces + Face.Size;

/** Writes the edge of a core that faces most nearly along `sign` × normal, among those at its furthest vertex. */
function findFace(face: i32, placed: i32, origin: i32, nx: f64, ny: f64, sign: f64): void {
  const convex = convexOf(placed);
  const x = unrotatedX(placed, nx, ny);
  const y = unrotatedY(placed, nx, ny);
  let edge = firstEdge(convex);
  for (let other = edge + Edge.Size; other < edgesEnd(convex); other += Edge.Size) {
    if (sign * (normalX(other) * x + normalY(other) * y) > sign * (normalX(edge) * x + normalY(edge) * y)) edge = other;
  }
  // Among nearly parallel edges the cross product tells them apart, where the dot product can't.
  const turn = sign * (normalX(edge) * y - normalY(edge) * x);
  const neighbour = turn > 0 ? nextEdge(convex, edge) : previousEdge(convex, edge);
  const faces = sign * (normalX(neighbour) * x + normalY(neighbour) * y) > 0;
  if (faces && Math.abs(normalX(neighbour) * y - normalY(neighbour) * x) < Math.abs(turn)) edge = neighbour;

  const offsetX = placedX(placed) - placedX(origin);
  const offsetY = placedY(placed) - placedY(origin);
  const run = nx * offsetY - ny * offsetX;
  const height = nx * offsetX + ny * offsetY + sign * radiusOf(placed);
  const low = sign > 0 ? edge : nextEdge(convex, edge);
  const high = sign > 0 ? nextEdge(convex, edge) : edge;
  const scale = scaleOf(placed);
  setF64(face + Face.LowRun, run + scale * (x * vertexY(low) - y * vertexX(low)));
  setF64(face + Face.HighRun, run + scale * (x * vertexY(high) - y * vertexX(high)));
  setF64(face + Face.LowHeight, height + scale * (x * vertexX(low) + y * vertexY(low)));
  setF64(face + Face.HighHeight, height + scale * (x * vertexX(high) + y * vertexY(high)));
}

/** At a face with no run, its furthest end along `sign`. */
function heightAt(face: i32, run: f64, sign: f64): f64 {
  const low = f64At(face + Face.LowHeight);
  const high = f64At(face + Face.HighHeight);
  const span = f64At(face + Face.HighRun) - f64At(face + Face.LowRun);
  if (span <= PARALLEL * Math.abs(high - low)) return sign * greater(sign * low, sign * high);
  return low + (high - low) * clamp((run - f64At(face + Face.LowRun)) / span, 0, 1);
}

function overlapAt(run: f64): f64 {
  return heightAt(FACE_A, run, 1) - heightAt(FACE_B, run, -1);
}

function sharedLow(): f64 {
  return greater(f64At(FACE_A + Face.LowRun), f64At(FACE_B + Face.LowRun));
}

function sharedHigh(): f64 {
  return lesser(f64At(FACE_A + Face.HighRun), f64At(FACE_B + Face.HighRun));
}

function findFaces(a: i32, b: i32, nx: f64, ny: f64): void {
  findFace(FACE_A, a, a, nx, ny, 1);
  findFace(FACE_B, b, a, nx, ny, -1);
}

function storePoint(out: i32, a: i32, nx: f64, ny: f64, run: f64, height: f64): void {
  setF64(out, placedX(a) + (nx * height - ny * run));
  setF64(out + 8, placedY(a) + (ny * height + nx * run));
}

/** Clips the two faces to each other, and writes up to two points half way between them. Returns how many. */
export function storeContactPoints(out: i32, a: i32, b: i32, nx: f64, ny: f64): i32 {
  findFaces(a, b, nx, ny);
  const low = sharedLow();
  const high = sharedHigh();
  const deeper = overlapAt(high) > overlapAt(low) ? high : low;
  const other = deeper === low ? high : low;
  const both = high - low > PARALLEL * (Math.abs(low) + Math.abs(high)) && overlapAt(other) > 0;
  const first = both ? low : deeper;
  storePoint(out, a, nx, ny, first, 0.5 * (heightAt(FACE_A, first, 1) + heightAt(FACE_B, first, -1)));
  if (!both) return 1;
  storePoint(out + 16, a, nx, ny, high, 0.5 * (heightAt(FACE_A, high, 1) + heightAt(FACE_B, high, -1)));
  return 2;
}

/** Writes the point of a's outline that reaches furthest toward b: the middle one, where two faces lie flat. */
export function storeWitness(out: i32, a: i32, b: i32, nx: f64, ny: f64): void {
  findFaces(a, b, nx, ny);
  const low = sharedLow();
  const high = sharedHigh();
  const tilt = overlapAt(high) - overlapAt(low);
  let run = 0.5 * (low + high);
  if (Math.abs(tilt) > PARALLEL * (high - low)) run = tilt > 0 ? high : low;
  // The faces may share no run at all.
  run = clamp(run, f64At(FACE_A + Face.LowRun), f64At(FACE_A + Face.HighRun));
  storePoint(out, a, nx, ny, run, heightAt(FACE_A, run, 1));
}
