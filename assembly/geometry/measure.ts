// The sizes of a hull, and of the rounding that comes with them.

import { max, min } from "../core/arithmetic";
import { FAR } from "../math/math";
import { F32_MARGIN, LEAST_MARGIN, POSE_ROUNDING_SHARE, POSITION_NOISE, TRAVEL_NOISE } from "../math/tolerances";
import { Edge, edgesOf, gapTo, Hull, isPoint, nextEdge, PlacedHull } from "./hull";
import { Aabb, dot, setAabb } from "./primitives";
import { unrotateX, unrotateY } from "./transform";

/** `out` gets the bounds in the world, widened by `margin`. */
export function findBounds(out: Aabb, placed: PlacedHull, margin: f64): void {
  const cos = placed.cos * placed.scale;
  const sin = placed.sin * placed.scale;
  const vertices = edgesOf(placed.hull);
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let i = 0, count = placed.hull.count; i < count; i++) {
    const x = cos * vertices[i].x - sin * vertices[i].y;
    const y = sin * vertices[i].x + cos * vertices[i].y;
    minX = min(minX, x);
    minY = min(minY, y);
    maxX = max(maxX, x);
    maxY = max(maxY, y);
  }
  const rim = placed.radius + margin;
  setAabb(out, placed.x + (minX - rim), placed.y + (minY - rim), placed.x + (maxX + rim), placed.y + (maxY + rim));
}

/** The distance from the mean of the vertices to the outline: half the width of a box, 0 for a segment. */
export function thicknessOf(placed: PlacedHull): f64 {
  const edges = edgesOf(placed.hull);
  const count = placed.hull.count;
  let x: f64 = 0;
  let y: f64 = 0;
  for (let i = 0; i < count; i++) {
    x += edges[i].x;
    y += edges[i].y;
  }
  x /= f64(count);
  y /= f64(count);
  let least = FAR;
  for (let i = 0; i < count; i++) least = min(least, -gapTo(edges[i], 1, x, y));
  return max(least, 0) * placed.scale + placed.radius;
}

/** How far a core reaches from its origin, in its own units. */
export function coreRadius(hull: Hull): f64 {
  const vertices = edgesOf(hull);
  let most: f64 = 0;
  for (let i = 0; i < hull.count; i++) most = max(most, dot(vertices[i], vertices[i].x, vertices[i].y));
  return Math.sqrt(most);
}

/** How far the core reaches from the hull's position: the lever of a turn. */
export function leverOf(placed: PlacedHull): f64 {
  return coreRadius(placed.hull) * placed.scale;
}

/** The support function: how far a core reaches along a unit direction, in its own frame and units. */
export function coreSupport(hull: Hull, dirX: f64, dirY: f64): f64 {
  const vertices = edgesOf(hull);
  let most = -FAR;
  for (let i = 0; i < hull.count; i++) most = max(most, dot(vertices[i], dirX, dirY));
  return most;
}

/** How far a placed hull reaches from its position along a unit world direction. */
export function support(placed: PlacedHull, dirX: f64, dirY: f64): f64 {
  const core = coreSupport(placed.hull, unrotateX(placed, dirX, dirY), unrotateY(placed, dirX, dirY));
  return core * placed.scale + placed.radius;
}

/** The rounding of a world point that has come `travel` from (x, y). */
export function pointNoise(x: f64, y: f64, travel: f64): f64 {
  return POSITION_NOISE * (Math.abs(x) + Math.abs(y)) + TRAVEL_NOISE * travel + LEAST_MARGIN;
}

/** The rounding of a hull's outline. A point that is within this and its own rounding of the outline is on it. */
export function outlineNoise(placed: PlacedHull): f64 {
  return pointNoise(placed.x, placed.y, isPoint(placed.hull) ? placed.radius : placed.hull.extent * placed.scale);
}

/** How far a pose may have strayed in a Float32Array. That must not cost a body its ledge or its floor. */
export function poseRounding(placed: PlacedHull): f64 {
  return min(F32_MARGIN * (Math.abs(placed.x) + Math.abs(placed.y)), POSE_ROUNDING_SHARE * thicknessOf(placed));
}

export function longestEdgeOf(hull: Hull): Edge {
  const edges = edgesOf(hull);
  let longest = 0;
  let most: f64 = 0;
  for (let i = 0; i < hull.count; i++) {
    const x = edges[nextEdge(hull, i)].x - edges[i].x;
    const y = edges[nextEdge(hull, i)].y - edges[i].y;
    if (x * x + y * y <= most) continue;
    most = x * x + y * y;
    longest = i;
  }
  return edges[longest];
}
