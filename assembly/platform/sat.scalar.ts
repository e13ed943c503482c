// The scalar twin of sat.ts. It has the arithmetic of its `considerFace`, and so the same bits. In place of
// an f32 pass, it gives up on a face as soon as one vertex shows that it is not the shallowest.

import { Axis, Convex, Edge, Head, Placed, Scratch } from "../layout";
import { finishFaces, startFaces } from "../narrow/faces";
import { f64At, f64Cells, i32At, setI32 } from "./memory";

const EDGE: i32 = Edge.Size >> 3;

function considerOwnFaces(owner: i32, other: i32): void {
  const doubles = f64Cells();
  const cos = f64At(owner + Placed.Cos);
  const sin = f64At(owner + Placed.Sin);
  const scale = f64At(owner + Placed.Scale);
  const otherCos = f64At(other + Placed.Cos);
  const otherSin = f64At(other + Placed.Sin);
  const otherScale = f64At(other + Placed.Scale);
  const dx = f64At(other + Placed.X) - f64At(owner + Placed.X);
  const dy = f64At(other + Placed.Y) - f64At(owner + Placed.Y);
  const faces = (i32At(owner + Placed.Core) + Convex.Edges) >> 3;
  const facesEnd = faces + i32At(i32At(owner + Placed.Core) + Convex.Count) * EDGE;
  const vertices = (i32At(other + Placed.Core) + Convex.Edges) >> 3;
  const verticesEnd = vertices + i32At(i32At(other + Placed.Core) + Convex.Count) * EDGE;
  let shallowest = doubles[(Scratch.Least + Axis.Depth) >> 3];
  for (let face = faces; face < facesEnd; face += EDGE) {
    const nx = cos * doubles[face + 2] - sin * doubles[face + 3];
    const ny = sin * doubles[face + 2] + cos * doubles[face + 3];
    const behind =
      scale * (doubles[face + 2] * doubles[face] + doubles[face + 3] * doubles[face + 1]) - (nx * dx + ny * dy);
    const mx = otherCos * nx + otherSin * ny;
    const my = otherCos * ny - otherSin * nx;
    let depth: f64 = Number.NEGATIVE_INFINITY;
    for (let vertex = vertices; vertex < verticesEnd && depth < shallowest; vertex += EDGE) {
      const reached = behind - (mx * doubles[vertex] + my * doubles[vertex + 1]) * otherScale;
      if (reached > depth) depth = reached;
    }
    if (depth >= shallowest) continue;
    shallowest = depth;
    doubles[(Scratch.Least + Axis.X) >> 3] = nx;
    doubles[(Scratch.Least + Axis.Y) >> 3] = ny;
    doubles[(Scratch.Least + Axis.Depth) >> 3] = depth;
    setI32(Head.FaceOwner, owner);
  }
}

export function findShallowestFace(a: i32, b: i32, least: f64): bool {
  startFaces();
  considerOwnFaces(a, b);
  if (f64At(Scratch.Least + Axis.Depth) < least) return false;
  considerOwnFaces(b, a);
  finishFaces(a);
  return true;
}
