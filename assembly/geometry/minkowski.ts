// The Minkowski difference of two placed hulls: every shift of the moving one at which it overlaps the fixed one.
// Any question about the pair is then one about a point and a hull, in O(n + m).

import { PARALLEL } from "../math/tolerances";
import {
  Edge,
  edgesOf,
  Hull,
  isPoint,
  nextEdge,
  PlacedHull,
  Quantized,
  setEdge,
  vertexOffsetX,
  vertexOffsetY,
} from "./hull";
import { rotateX, rotateY } from "./transform";

export function differenceBytes(fixed: PlacedHull, moving: PlacedHull): i32 {
  return Quantized.End + (fixed.hull.count + moving.hull.count) * offsetof<Edge>();
}

/** Writes the difference in world axes and units, by merging the edges by angle. It has only edges and a radius. */
export function makeDifference(out: Hull, fixed: PlacedHull, moving: PlacedHull): void {
  out.radius = fixed.radius + moving.radius;
  if (isPoint(moving.hull)) subtractPoint(out, fixed, moving);
  else mergeEdges(out, fixed, moving);
}

/** `mergeEdges` where there is nothing to merge. */
function subtractPoint(out: Hull, fixed: PlacedHull, moving: PlacedHull): void {
  const offsetX = fixed.x - moving.x;
  const offsetY = fixed.y - moving.y;
  const pointX = vertexOffsetX(moving, edgesOf(moving.hull)[0]);
  const pointY = vertexOffsetY(moving, edgesOf(moving.hull)[0]);
  const count = fixed.hull.count;
  let index = firstByAngle(fixed, 1);
  for (let i = 0; i < count; i++) {
    const edge = edgesOf(fixed.hull)[index];
    const x = offsetX + (vertexOffsetX(fixed, edge) - pointX);
    const y = offsetY + (vertexOffsetY(fixed, edge) - pointY);
    setEdge(
      edgesOf(out)[i],
      x,
      y,
      rotateX(fixed, edge.normalX, edge.normalY),
      rotateY(fixed, edge.normalX, edge.normalY),
    );
    index = (index + 1) & -i32(index + 1 < count);
  }
  out.count = count;
}

function mergeEdges(out: Hull, fixed: PlacedHull, moving: PlacedHull): void {
  const offsetX = fixed.x - moving.x;
  const offsetY = fixed.y - moving.y;
  let leftA = isPoint(fixed.hull) ? 0 : fixed.hull.count;
  let leftB = moving.hull.count;
  let indexA = firstByAngle(fixed, 1);
  let indexB = firstByAngle(moving, -1);
  let count = 0;
  do {
    const a = edgesOf(fixed.hull)[indexA];
    const b = edgesOf(moving.hull)[indexB];
    const ax = rotateX(fixed, a.normalX, a.normalY);
    const ay = rotateY(fixed, a.normalX, a.normalY);
    const bx = -rotateX(moving, b.normalX, b.normalY);
    const by = -rotateY(moving, b.normalX, b.normalY);
    const x = offsetX + (vertexOffsetX(fixed, a) - vertexOffsetX(moving, b));
    const y = offsetY + (vertexOffsetY(fixed, a) - vertexOffsetY(moving, b));
    if (leftB === 0 || (leftA > 0 && comesFirst(ax, ay, bx, by))) {
      setEdge(edgesOf(out)[count], x, y, ax, ay);
      indexA = nextEdge(fixed.hull, indexA);
      leftA--;
    } else {
      setEdge(edgesOf(out)[count], x, y, bx, by);
      indexB = nextEdge(moving.hull, indexB);
      leftB--;
    }
    count++;
  } while (leftA + leftB > 0);
  out.count = count;
}

/**
 * For the next normals of the two hulls, which are at most a half turn apart. Which half of the circle each lies in is
 * asked only if they are opposite, since rounding puts normals along an axis on either side of it.
 */
function comesFirst(ax: f64, ay: f64, bx: f64, by: f64): bool {
  const turn = ax * by - ay * bx;
  if (Math.abs(turn) > PARALLEL || ax * bx + ay * by > 0) return turn >= 0;
  return inUpperHalf(ax, ay) === inUpperHalf(bx, by) ? turn >= 0 : inUpperHalf(ax, ay);
}

/** Whether a direction's angle is in [0, π). */
function inUpperHalf(x: f64, y: f64): bool {
  return y > 0 || (y === 0 && x > 0);
}

/** The index of the edge whose world normal, times `sign`, has the least angle. */
function firstByAngle(placed: PlacedHull, sign: i32): i32 {
  const edges = edgesOf(placed.hull);
  const count = placed.hull.count;
  const cos = f64(sign) * placed.cos;
  const sin = f64(sign) * placed.sin;
  const last = edges[count - 1];
  let wasUpper = inUpperHalf(cos * last.normalX - sin * last.normalY, sin * last.normalX + cos * last.normalY);
  let first = 0;
  let firstX: f64 = -2;
  for (let i = 0; i < count; i++) {
    const edge = edges[i];
    const x = cos * edge.normalX - sin * edge.normalY;
    const isUpper = inUpperHalf(x, sin * edge.normalX + cos * edge.normalY);
    // Rounding can make nearly equal normals cross the axis twice. The true start points along +x.
    if (isUpper && !wasUpper && x > firstX) {
      first = i;
      firstX = x;
    }
    wasUpper = isUpper;
  }
  return first;
}
