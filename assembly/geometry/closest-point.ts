// The distance from a point to a hull, and from a step to a circle.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { clamp, lengthOf } from "../math/math";
import { F64_NOISE, LEAST_LENGTH } from "../math/tolerances";
import { Edge, edgesOf, gapTo, Hull, nextEdge, PlacedHull, previousEdge } from "./hull";
import { dot, setVec2, Vec2 } from "./primitives";
import { toLocalX, toLocalY } from "./transform";

/**
 * The distance of the local point (x, y) from a scaled core, negative inside. The radius is left out.
 * `outNormal` gets the outward local normal at the closest point of the core's outline.
 */
export function distanceToCore(outNormal: Vec2, hull: Hull, scale: f64, x: f64, y: f64): f64 {
  const edges = edgesOf(hull);
  const count = hull.count;
  if (count === 1) return distanceToCorner(outNormal, edges[0], edges[0], scale, x, y);
  let widest = 0;
  let widestGap = gapTo(edges[0], scale, x, y);
  for (let i = 1; i < count; i++) {
    const gap = gapTo(edges[i], scale, x, y);
    // Without a branch, which would often be mispredicted.
    widest += (i - widest) & -i32(gap > widestGap);
    widestGap = max(widestGap, gap);
  }
  if (widestGap > 0) return distanceFromOutside(outNormal, hull, widest, scale, x, y);
  setVec2(outNormal, edges[widest].normalX, edges[widest].normalY);
  return widestGap;
}

/** The distance of a world point from a placed hull, negative inside. `outNormal` is in the hull's own axes. */
export function distanceAndNormal(outNormal: Vec2, placed: PlacedHull, x: f64, y: f64): f64 {
  const localX = toLocalX(placed, x, y);
  return distanceToCore(outNormal, placed.hull, placed.scale, localX, toLocalY(placed, x, y)) - placed.radius;
}

export function distanceToPoint(placed: PlacedHull, x: f64, y: f64): f64 {
  const normal = alloc<Vec2>();
  const distance = distanceAndNormal(normal, placed, x, y);
  release(normal);
  return distance;
}

/** How far (x, y) is past `corner`, in the direction of `edge`. */
function runPast(edge: Edge, corner: Vec2, scale: f64, x: f64, y: f64): f64 {
  return edge.normalX * (y - scale * corner.y) - edge.normalY * (x - scale * corner.x);
}

/**
 * The closest point is on the edge with the widest gap. But rounding can't tell collinear edges
 * apart, so this walks on for as long as the point lies further along.
 */
function distanceFromOutside(outNormal: Vec2, hull: Hull, widest: i32, scale: f64, x: f64, y: f64): f64 {
  const edges = edgesOf(hull);
  let index = widest;
  for (let steps = hull.count; steps > 0; steps--) {
    const edge = edges[index];
    const next = edges[nextEdge(hull, index)];
    if (runPast(edge, edge, scale, x, y) < 0) {
      index = previousEdge(hull, index);
      if (runPast(edges[index], edge, scale, x, y) >= 0) return distanceToCorner(outNormal, edge, edge, scale, x, y);
    } else if (runPast(edge, next, scale, x, y) > 0) {
      if (runPast(next, next, scale, x, y) <= 0) return distanceToCorner(outNormal, edge, next, scale, x, y);
      index = nextEdge(hull, index);
    } else {
      break;
    }
  }
  setVec2(outNormal, edges[index].normalX, edges[index].normalY);
  return gapTo(edges[index], scale, x, y);
}

/** `outNormal` gets the direction from the corner. So close that this is mere rounding, it gets the edge's normal. */
function distanceToCorner(outNormal: Vec2, edge: Edge, corner: Vec2, scale: f64, x: f64, y: f64): f64 {
  const dx = x - scale * corner.x;
  const dy = y - scale * corner.y;
  const distance = lengthOf(dx, dy);
  if (distance > LEAST_LENGTH + F64_NOISE * (Math.abs(x) + Math.abs(y)))
    setVec2(outNormal, dx / distance, dy / distance);
  else setVec2(outNormal, edge.normalX, edge.normalY);
  return distance;
}

/**
 * The share of a step, which is not zero, at which a point from (x, y) first comes within a radius of the origin. If it
 * never does, that at which it is nearest.
 */
export function shareToCircle(x: f64, y: f64, step: Vec2, radius: f64): f64 {
  const squared = dot(step, step.x, step.y);
  const aside = step.x * y - step.y * x;
  const nearest = -dot(step, x, y) / squared;
  return clamp(nearest - Math.sqrt(max(radius * radius * squared - aside * aside, 0)) / squared, 0, 1);
}
