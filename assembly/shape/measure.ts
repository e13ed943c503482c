// Sizes of a placed shape.

import { Edge } from "../layout";
import { F32_MARGIN, FAR } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { gapTo } from "../narrow/nearest";
import { toF64 } from "../platform/memory";
import { setBeamBox } from "../tree/beam";
import { edgeCount, edgesEnd, firstEdge, vertexX, vertexY } from "./convex";
import { convexOf, cosOf, placedX, placedY, radiusOf, scaleOf, sinOf, unrotatedX, unrotatedY } from "./placed";

/** Sets a beam's box to the shape's bounds in the world, widened by `margin`. */
export function boundPlaced(beam: i32, placed: i32, margin: f64): void {
  const cos = cosOf(placed) * scaleOf(placed);
  const sin = sinOf(placed) * scaleOf(placed);
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let edge = firstEdge(convexOf(placed)); edge < edgesEnd(convexOf(placed)); edge += Edge.Size) {
    const x = cos * vertexX(edge) - sin * vertexY(edge);
    const y = sin * vertexX(edge) + cos * vertexY(edge);
    minX = lesser(minX, x);
    minY = lesser(minY, y);
    maxX = greater(maxX, x);
    maxY = greater(maxY, y);
  }
  const rim = radiusOf(placed) + margin;
  const x = placedX(placed);
  const y = placedY(placed);
  setBeamBox(beam, x + (minX - rim), y + (minY - rim), x + (maxX + rim), y + (maxY + rim));
}

/** The distance from the mean of the vertices to the outline: half the width of a box, 0 for a segment. */
export function thicknessOf(placed: i32): f64 {
  const convex = convexOf(placed);
  let x: f64 = 0;
  let y: f64 = 0;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    x += vertexX(edge);
    y += vertexY(edge);
  }
  x /= toF64(edgeCount(convex));
  y /= toF64(edgeCount(convex));
  let least = FAR;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size)
    least = lesser(least, -gapTo(edge, 1, x, y));
  return greater(least, 0) * scaleOf(placed) + radiusOf(placed);
}

/** How far a pose may have strayed in a Float32Array. That must not cost a body its ledge or its floor. */
export function poseRounding(placed: i32): f64 {
  return lesser(F32_MARGIN * (Math.abs(placedX(placed)) + Math.abs(placedY(placed))), 1e-3 * thicknessOf(placed));
}

/** How far the core reaches from the body's position: the lever of a turn. */
export function leverOf(placed: i32): f64 {
  let most: f64 = 0;
  for (let edge = firstEdge(convexOf(placed)); edge < edgesEnd(convexOf(placed)); edge += Edge.Size) {
    most = greater(most, vertexX(edge) * vertexX(edge) + vertexY(edge) * vertexY(edge));
  }
  return Math.sqrt(most) * scaleOf(placed);
}

/** How far a core reaches along a unit direction, in its own frame. */
export function coreReach(convex: i32, dirX: f64, dirY: f64): f64 {
  let most = -FAR;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    most = greater(most, dirX * vertexX(edge) + dirY * vertexY(edge));
  }
  return most;
}

/** How far the shape reaches from its position along a unit world direction. */
export function reachAlong(placed: i32, dirX: f64, dirY: f64): f64 {
  const reach = coreReach(convexOf(placed), unrotatedX(placed, dirX, dirY), unrotatedY(placed, dirX, dirY));
  return reach * scaleOf(placed) + radiusOf(placed);
}
