// The scalar twin of sat.ts. It must give the same bits.

import { Axis, Convex, Edge, Placed } from "../layout";
import { f64At, i32At, setF64 } from "./memory";

export function findShallowestFace(a: i32, b: i32, axis: i32): void {
  const cosA = f64At(a + Placed.Cos);
  const sinA = f64At(a + Placed.Sin);
  const cosB = f64At(b + Placed.Cos);
  const sinB = f64At(b + Placed.Sin);
  const dx = f64At(b + Placed.X) - f64At(a + Placed.X);
  const dy = f64At(b + Placed.Y) - f64At(a + Placed.Y);
  const offsetX = cosA * dx + sinA * dy;
  const offsetY = cosA * dy - sinA * dx;
  const cos = (cosA * cosB + sinA * sinB) * f64At(b + Placed.Scale);
  const sin = (cosA * sinB - sinA * cosB) * f64At(b + Placed.Scale);
  const scale = f64At(a + Placed.Scale);

  const faces = i32At(a + Placed.Core) + Convex.Edges;
  const facesEnd = faces + i32At(faces - Convex.Edges + Convex.Count) * Edge.Size;
  const vertices = i32At(b + Placed.Core) + Convex.Edges;
  const verticesEnd = vertices + i32At(vertices - Convex.Edges + Convex.Count) * Edge.Size;
  let widest: f64 = Number.NEGATIVE_INFINITY;
  let best = faces;
  for (let face = faces; face < facesEnd; face += Edge.Size) {
    const nx = f64At(face + Edge.NormalX);
    const ny = f64At(face + Edge.NormalY);
    const mx = cos * nx + sin * ny;
    const my = cos * ny - sin * nx;
    let low: f64 = Number.POSITIVE_INFINITY;
    for (let vertex = vertices; vertex < verticesEnd; vertex += Edge.Size) {
      const height = mx * f64At(vertex + Edge.X) + my * f64At(vertex + Edge.Y);
      if (height < low) low = height;
    }
    const gap = low + (nx * (offsetX - scale * f64At(face + Edge.X)) + ny * (offsetY - scale * f64At(face + Edge.Y)));
    if (gap > widest) {
      widest = gap;
      best = face;
    }
  }
  setF64(axis + Axis.X, cosA * f64At(best + Edge.NormalX) - sinA * f64At(best + Edge.NormalY));
  setF64(axis + Axis.Y, sinA * f64At(best + Edge.NormalX) + cosA * f64At(best + Edge.NormalY));
  setF64(axis + Axis.Depth, -widest);
}
