// The Minkowski difference of two placed cores: every shift of the mover at which it overlaps the other.
// Any question about the pair is then one about a point and a convex shape, in O(n + m).

import { Convex, Edge } from "../layout";
import { setF64, setI32 } from "../platform/memory";
import { edgeCount, edgesEnd, firstEdge, nextEdge, normalX, normalY, setEdge, vertexX, vertexY } from "../shape/convex";
import { convexOf, placedX, placedY, radiusOf, rotatedX, rotatedY, scaleOf } from "../shape/placed";

export function differenceBytes(fixed: i32, mover: i32): i32 {
  return Convex.Edges + (edgeCount(convexOf(fixed)) + edgeCount(convexOf(mover))) * Edge.Size;
}

/** Whether a direction's angle is in [0, π). */
function inUpperHalf(x: f64, y: f64): bool {
  return y > 0 || (y === 0 && x > 0);
}

/** The edge whose world normal, times `sign`, has the least angle. */
function leastEdge(placed: i32, sign: f64): i32 {
  const convex = convexOf(placed);
  let wasUpper = normalIsUpper(placed, edgesEnd(convex) - Edge.Size, sign);
  let least = firstEdge(convex);
  let leastX: f64 = -2;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    const upper = normalIsUpper(placed, edge, sign);
    // Rounding can make nearly equal normals cross the axis twice. The true start points along +x.
    const x = sign * rotatedX(placed, normalX(edge), normalY(edge));
    if (upper && !wasUpper && x > leastX) {
      least = edge;
      leastX = x;
    }
    wasUpper = upper;
  }
  return least;
}

function normalIsUpper(placed: i32, edge: i32, sign: f64): bool {
  const nx = normalX(edge);
  const ny = normalY(edge);
  return inUpperHalf(sign * rotatedX(placed, nx, ny), sign * rotatedY(placed, nx, ny));
}

/** A point has no edges to merge. */
function edgesToMerge(convex: i32): i32 {
  return edgeCount(convex) === 1 ? 0 : edgeCount(convex);
}

/** Writes the difference at `out` as an unpadded convex record in world axes, merging the edges by angle. */
export function writeDifference(out: i32, fixed: i32, mover: i32): void {
  const offsetX = placedX(fixed) - placedX(mover);
  const offsetY = placedY(fixed) - placedY(mover);
  let leftA = edgesToMerge(convexOf(fixed));
  let leftB = edgesToMerge(convexOf(mover));
  let a = leastEdge(fixed, 1);
  let b = leastEdge(mover, -1);
  let edge = firstEdge(out);
  let count = 0;
  do {
    const ax = rotatedX(fixed, normalX(a), normalY(a));
    const ay = rotatedY(fixed, normalX(a), normalY(a));
    const bx = -rotatedX(mover, normalX(b), normalY(b));
    const by = -rotatedY(mover, normalX(b), normalY(b));
    const x = offsetX + (worldOffsetX(fixed, a) - worldOffsetX(mover, b));
    const y = offsetY + (worldOffsetY(fixed, a) - worldOffsetY(mover, b));
    const upperA = inUpperHalf(ax, ay);
    const aFirst = upperA === inUpperHalf(bx, by) ? ax * by - ay * bx >= 0 : upperA;
    if (leftB === 0 || (leftA > 0 && aFirst)) {
      setEdge(edge, x, y, ax, ay);
      a = nextEdge(convexOf(fixed), a);
      leftA--;
    } else {
      setEdge(edge, x, y, bx, by);
      b = nextEdge(convexOf(mover), b);
      leftB--;
    }
    edge += Edge.Size;
    count++;
  } while (leftA + leftB > 0);
  setI32(out + Convex.Count, count);
  setI32(out + Convex.Seams, 0);
  setF64(out + Convex.Radius, radiusOf(fixed) + radiusOf(mover));
}

/** An edge's vertex relative to its body's position, in world axes. */
export function worldOffsetX(placed: i32, edge: i32): f64 {
  return scaleOf(placed) * rotatedX(placed, vertexX(edge), vertexY(edge));
}

export function worldOffsetY(placed: i32, edge: i32): f64 {
  return scaleOf(placed) * rotatedY(placed, vertexX(edge), vertexY(edge));
}
