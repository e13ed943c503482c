// The distance from a point to a convex core.

import { Edge, Nearest, Scratch } from "../layout";
import { F64_NOISE, LEAST_LENGTH } from "../math/precision";
import { greater, lengthOf } from "../math/scalar";
import { f64At, setF64, toBit } from "../platform/memory";
import {
  edgeCount,
  edgesEnd,
  firstEdge,
  nextEdge,
  normalX,
  normalY,
  previousEdge,
  vertexX,
  vertexY,
} from "../shape/convex";

export function nearestX(): f64 {
  return f64At(Scratch.Nearest + Nearest.NormalX);
}

export function nearestY(): f64 {
  return f64At(Scratch.Nearest + Nearest.NormalY);
}

export function nearestDistance(): f64 {
  return f64At(Scratch.Nearest + Nearest.Distance);
}

export function setNearest(nx: f64, ny: f64, distance: f64): void {
  setF64(Scratch.Nearest + Nearest.NormalX, nx);
  setF64(Scratch.Nearest + Nearest.NormalY, ny);
  setF64(Scratch.Nearest + Nearest.Distance, distance);
}

/** How far (x, y) is in front of an edge. */
export function gapTo(edge: i32, scale: f64, x: f64, y: f64): f64 {
  return normalX(edge) * (x - scale * vertexX(edge)) + normalY(edge) * (y - scale * vertexY(edge));
}

/** How far (x, y) is past the vertex of `corner`, in the direction of `edge`. */
function runAlong(edge: i32, corner: i32, scale: f64, x: f64, y: f64): f64 {
  return normalX(edge) * (y - scale * vertexY(corner)) - normalY(edge) * (x - scale * vertexX(corner));
}

/**
 * Leaves in `Scratch.Nearest` the signed distance of (x, y) from a scaled core, and the outward
 * normal at the nearest point of its outline.
 */
export function findNearest(convex: i32, scale: f64, x: f64, y: f64): void {
  let edge = firstEdge(convex);
  if (edgeCount(convex) === 1) {
    nearestAtCorner(edge, edge, scale, x, y);
    return;
  }
  let widest = gapTo(edge, scale, x, y);
  const end = edgesEnd(convex);
  for (let other = edge + Edge.Size; other < end; other += Edge.Size) {
    const gap = gapTo(other, scale, x, y);
    // Without a branch, which would often be mispredicted.
    edge += (other - edge) & -toBit(gap > widest);
    widest = greater(widest, gap);
  }
  if (widest <= 0) setNearest(normalX(edge), normalY(edge), widest);
  else nearestOutside(convex, edge, scale, x, y);
}

/**
 * The nearest point is on the edge with the widest gap. But rounding can't tell collinear edges
 * apart, so this walks on for as long as the point lies further along.
 */
function nearestOutside(convex: i32, widest: i32, scale: f64, x: f64, y: f64): void {
  let edge = widest;
  for (let steps = edgeCount(convex); steps > 0; steps--) {
    const next = nextEdge(convex, edge);
    if (runAlong(edge, edge, scale, x, y) < 0) {
      const previous = previousEdge(convex, edge);
      if (runAlong(previous, edge, scale, x, y) >= 0) {
        nearestAtCorner(edge, edge, scale, x, y);
        return;
      }
      edge = previous;
    } else if (runAlong(edge, next, scale, x, y) > 0) {
      if (runAlong(next, next, scale, x, y) <= 0) {
        nearestAtCorner(edge, next, scale, x, y);
        return;
      }
      edge = next;
    } else {
      break;
    }
  }
  setNearest(normalX(edge), normalY(edge), gapTo(edge, scale, x, y));
}

/** So close to the corner that the direction is mere rounding, the edge's normal stands in. */
function nearestAtCorner(edge: i32, corner: i32, scale: f64, x: f64, y: f64): void {
  const dx = x - scale * vertexX(corner);
  const dy = y - scale * vertexY(corner);
  const distance = lengthOf(dx, dy);
  if (distance > LEAST_LENGTH + F64_NOISE * (Math.abs(x) + Math.abs(y)))
    setNearest(dx / distance, dy / distance, distance);
  else setNearest(normalX(edge), normalY(edge), distance);
}
