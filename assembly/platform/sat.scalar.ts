// The scalar twin of sat.ts. Without vectors an f32 pass saves nothing, so every face is measured.

import { Convex, Edge } from "../layout";
import { considerFaces } from "../narrow/faces";
import { f64At, i32At } from "./memory";

export function findShallowestFace(a: i32, b: i32, least: f64): bool {
  return considerFaces(a, b, least);
}

export function lowestVertex(core: i32, mx: f64, my: f64): f64 {
  const end = core + Convex.Edges + i32At(core + Convex.Count) * Edge.Size;
  let lowest: f64 = Number.POSITIVE_INFINITY;
  for (let edge = core + Convex.Edges; edge < end; edge += Edge.Size) {
    const height = mx * f64At(edge + Edge.X) + my * f64At(edge + Edge.Y);
    if (height < lowest) lowest = height;
  }
  return lowest;
}
