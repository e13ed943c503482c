// The exact half of the separating axis test: measures faces in f64, and keeps the shallowest in `Scratch.Least`.

import { Axis, Edge, Head, Placed, Scratch } from "../layout";
import { f64At, i32At, setF64, setI32, toBit, toF64 } from "../platform/memory";
import { lowestVertex } from "../platform/sat";
import { edgesEnd, firstEdge } from "../shape/convex";
import { convexOf } from "../shape/placed";

export function startFaces(): void {
  setF64(Scratch.Least + Axis.Depth, Number.POSITIVE_INFINITY);
}

/** Measures how far the core of `other` reaches behind a face of `owner`. */
export function considerFace(owner: i32, other: i32, face: i32): void {
  const cos = f64At(owner + Placed.Cos);
  const sin = f64At(owner + Placed.Sin);
  const localX = f64At(face + Edge.NormalX);
  const localY = f64At(face + Edge.NormalY);
  const nx = cos * localX - sin * localY;
  const ny = sin * localX + cos * localY;
  const plane = f64At(owner + Placed.Scale) * (localX * f64At(face + Edge.X) + localY * f64At(face + Edge.Y));
  const offset =
    nx * (f64At(other + Placed.X) - f64At(owner + Placed.X)) + ny * (f64At(other + Placed.Y) - f64At(owner + Placed.Y));
  const otherCos = f64At(other + Placed.Cos);
  const otherSin = f64At(other + Placed.Sin);
  const lowest = lowestVertex(i32At(other + Placed.Core), otherCos * nx + otherSin * ny, otherCos * ny - otherSin * nx);
  const depth = plane - offset - lowest * f64At(other + Placed.Scale);
  if (depth < f64At(Scratch.Least + Axis.Depth)) {
    setF64(Scratch.Least + Axis.X, nx);
    setF64(Scratch.Least + Axis.Y, ny);
    setF64(Scratch.Least + Axis.Depth, depth);
    setI32(Head.FaceOwner, owner);
  }
}

/** Turns the normal to point away from `a`. */
export function finishFaces(a: i32): void {
  const sign = toF64(2 * toBit(i32At(Head.FaceOwner) === a) - 1);
  setF64(Scratch.Least + Axis.X, sign * f64At(Scratch.Least + Axis.X));
  setF64(Scratch.Least + Axis.Y, sign * f64At(Scratch.Least + Axis.Y));
}

function considerOwnFaces(owner: i32, other: i32, least: f64): bool {
  const end = edgesEnd(convexOf(owner));
  for (let face = firstEdge(convexOf(owner)); face < end; face += Edge.Size) {
    considerFace(owner, other, face);
    if (f64At(Scratch.Least + Axis.Depth) < least) return false;
  }
  return true;
}

/** Measures every face of both cores. False as soon as a depth is below `least`. */
export function considerFaces(a: i32, b: i32, least: f64): bool {
  startFaces();
  if (!considerOwnFaces(a, b, least) || !considerOwnFaces(b, a, least)) return false;
  finishFaces(a);
  return true;
}
