// The separating axis test, face by face. `platform/sat.ts` has a quicker way to the same bits for small cores.

import { Bout, Convex, Edge, Scratch, Side } from "../layout";
import { F64_NOISE } from "../math/precision";
import { f64At, f64Cells, i32At, setF64, setI32 } from "../platform/memory";
import { edgeCount, firstEdge } from "../shape/convex";
import { depthAt, setResult } from "./chunk";

const EDGE: i32 = Edge.Size >> 3;

export function boutAt(index: i32): i32 {
  return Scratch.Bouts + index * Bout.Size;
}

export function setSide(side: i32, core: i32, cos: f64, sin: f64, scale: f64): void {
  setI32(side + Side.Core, core);
  setF64(side + Side.Cos, cos);
  setF64(side + Side.Sin, sin);
  setF64(side + Side.Scale, scale);
}

/** `a` and `b` are the addresses of f64 positions. */
export function setBout(bout: i32, position: i32, a: i32, b: i32): void {
  setF64(bout + Bout.OffsetX, f64At(b) - f64At(a));
  setF64(bout + Bout.OffsetY, f64At(b + 8) - f64At(a + 8));
  setI32(bout + Bout.Position, position);
}

/**
 * Gives a bout its result: the face of either core that the other is least behind, as its normal from a to b and
 * that depth. The first of equal faces wins. May stop at any depth below `-Bout.Radius`.
 */
export function scanFaces(bout: i32): void {
  setF64(depthAt(i32At(bout + Bout.Position)), Number.POSITIVE_INFINITY);
  if (scanSide(bout, bout + Bout.A, bout + Bout.B)) scanSide(bout, bout + Bout.B, bout + Bout.A);
}

/** Works in the axes of the side whose faces it scans. False once a face parts the pair. */
function scanSide(bout: i32, side: i32, otherSide: i32): bool {
  const doubles = f64Cells();
  const core = i32At(side + Side.Core);
  const other = i32At(otherSide + Side.Core);
  const sign: f64 = side < otherSide ? 1 : -1;
  const ownCos = doubles[(side + Side.Cos) >> 3];
  const ownSin = doubles[(side + Side.Sin) >> 3];
  const scale = doubles[(side + Side.Scale) >> 3];
  const otherCos = doubles[(otherSide + Side.Cos) >> 3];
  const otherSin = doubles[(otherSide + Side.Sin) >> 3];
  const otherScale = doubles[(otherSide + Side.Scale) >> 3];
  const cos = (ownCos * otherCos + ownSin * otherSin) * otherScale;
  const sin = (ownCos * otherSin - ownSin * otherCos) * otherScale;
  const dx = sign * doubles[bout >> 3];
  const dy = sign * doubles[(bout >> 3) + 1];
  const x = ownCos * dx + ownSin * dy;
  const y = ownCos * dy - ownSin * dx;

  const vertices = firstEdge(other) >> 3;
  const verticesEnd = vertices + edgeCount(other) * EDGE;
  // The other core reaches at least as deep as a point within it, which rules out most faces at a glance.
  const opposite = vertices + (edgeCount(other) >> 1) * EDGE;
  const innerX = 0.5 * (doubles[vertices] + doubles[opposite]);
  const innerY = 0.5 * (doubles[vertices + 1] + doubles[opposite + 1]);
  const turnedX = cos * innerX - sin * innerY;
  const turnedY = sin * innerX + cos * innerY;
  const noise = 8 * F64_NOISE * otherScale * f64At(other + Convex.Reach);

  const position = i32At(bout + Bout.Position);
  const least = -f64At(bout + Bout.Radius);
  let shallowest = f64At(depthAt(position));
  let chosen = 0;
  const end = (firstEdge(core) >> 3) + edgeCount(core) * EDGE;
  for (let face = firstEdge(core) >> 3; face < end && shallowest >= least; face += EDGE) {
    const nx = doubles[face + 2];
    const ny = doubles[face + 3];
    const behind = nx * (scale * doubles[face] - x) + ny * (scale * doubles[face + 1] - y);
    if (behind - (nx * turnedX + ny * turnedY + noise) > shallowest) continue;
    const mx = cos * nx + sin * ny;
    const my = cos * ny - sin * nx;
    let lowest: f64 = Number.POSITIVE_INFINITY;
    for (let vertex = vertices; vertex < verticesEnd; vertex += EDGE) {
      const height = mx * doubles[vertex] + my * doubles[vertex + 1];
      if (height < lowest) lowest = height;
    }
    if (behind - lowest >= shallowest) continue;
    shallowest = behind - lowest;
    chosen = face;
  }
  if (chosen === 0) return true;
  const nx = sign * doubles[chosen + 2];
  const ny = sign * doubles[chosen + 3];
  setResult(position, ownCos * nx - ownSin * ny, ownSin * nx + ownCos * ny, shallowest);
  return shallowest >= least;
}
