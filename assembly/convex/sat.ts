// The separating axis test, face by face. sat-batch.ts has a quicker way to the same bits for small hulls.

import { max } from "../core/arithmetic";
import { Edge, edgesOf, gapTo, Hull, PlacedHull } from "../geometry/hull";
import { Axis, dot, setAxis } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY } from "../geometry/transform";
import { FAR } from "../math/math";
import { TRANSFORM_NOISE } from "../math/tolerances";

/** One test of a batch: its two hulls, and where its answer goes. */
@unmanaged
export class SatPair {
  out: Axis;
  a: PlacedHull;
  b: PlacedHull;
}

/** A batch has at most this many tests. */
export const SAT_BATCH_SIZE: i32 = 32;

/**
 * Finds the face of either core that the other core is least deep behind. `out` gets its world normal, from a to b,
 * and that depth, which leaves out the radii. The first of equal faces wins, and those of a come first.
 * Neither core may be a point. If the hulls are apart, radii included, `out` may get any face that parts them.
 */
export function findMinPenetrationAxis(out: Axis, a: PlacedHull, b: PlacedHull): void {
  out.depth = Number.POSITIVE_INFINITY;
  keepShallowestFace(out, a, b, 1);
  if (out.depth >= -(a.radius + b.radius)) keepShallowestFace(out, b, a, -1);
}

/** Replaces `best` if `other` is less deep behind a face of `own`. The normal is that face's, times `sign`. */
function keepShallowestFace(best: Axis, own: PlacedHull, other: PlacedHull, sign: i32): void {
  // The other hull's pose in this one's frame. Its scale goes into the rotation.
  const cos = (own.cos * other.cos + own.sin * other.sin) * other.scale;
  const sin = (own.cos * other.sin - own.sin * other.cos) * other.scale;
  const x = toLocalX(own, other.x, other.y);
  const y = toLocalY(own, other.x, other.y);

  const vertices = edgesOf(other.hull);
  const faces = edgesOf(own.hull);
  const faceCount = own.hull.count;
  const scale = own.scale;
  const apart = -(own.radius + other.radius);
  const noise =
    TRANSFORM_NOISE * (other.scale * other.hull.extent + scale * own.hull.extent + Math.abs(x) + Math.abs(y));

  // The face that a point within the other core is least deep behind is a good guess.
  const innerX = 0.5 * (vertices[0].x + vertices[other.hull.count >> 1].x);
  const innerY = 0.5 * (vertices[0].y + vertices[other.hull.count >> 1].y);
  const guess = widestFace(own.hull, scale, x + cos * innerX - sin * innerY, y + sin * innerX + cos * innerY);
  const guessX = cos * guess.normalX + sin * guess.normalY;
  const guessY = cos * guess.normalY - sin * guess.normalX;
  const tipIndex = lowestVertex(other.hull, 0, guessX, guessY, noise);
  const tip = vertices[tipIndex];
  const tipX = x + cos * tip.x - sin * tip.y;
  const tipY = y + sin * tip.x + cos * tip.y;
  // The other core reaches at least as deep as that vertex, which rules out most faces at a glance.
  const leastGap = max(gapTo(guess, scale, tipX, tipY), -best.depth) - 2 * noise;

  let shallowest = best.depth;
  let chosen = -1;
  for (let i = 0; i < faceCount && shallowest >= apart; i++) {
    const face = faces[i];
    if (gapTo(face, scale, tipX, tipY) < leastGap) continue;
    const nx = face.normalX;
    const ny = face.normalY;
    const originDepth = nx * (scale * face.x - x) + ny * (scale * face.y - y);
    const otherNx = cos * nx + sin * ny;
    const otherNy = cos * ny - sin * nx;
    const lowest = dot(vertices[lowestVertex(other.hull, tipIndex, otherNx, otherNy, noise)], otherNx, otherNy);
    if (originDepth - lowest >= shallowest) continue;
    shallowest = originDepth - lowest;
    chosen = i;
  }
  if (chosen < 0) return;
  const nx = f64(sign) * faces[chosen].normalX;
  const ny = f64(sign) * faces[chosen].normalY;
  setAxis(best, rotateX(own, nx, ny), rotateY(own, nx, ny), shallowest);
}

/** The face of a scaled core that a local point is furthest in front of. */
function widestFace(hull: Hull, scale: f64, x: f64, y: f64): Edge {
  const faces = edgesOf(hull);
  let widest = faces[0];
  let widestGap = -FAR;
  for (let i = 0, count = hull.count; i < count; i++) {
    const gap = gapTo(faces[i], scale, x, y);
    if (gap <= widestGap) continue;
    widest = faces[i];
    widestGap = gap;
  }
  return widest;
}

/** The index of the vertex that is lowest along a local direction. It walks both ways, until it climbs by `noise`. */
function lowestVertex(hull: Hull, start: i32, dirX: f64, dirY: f64, noise: f64): i32 {
  const vertices = edgesOf(hull);
  const count = hull.count;
  let lowest = start;
  let least = dot(vertices[start], dirX, dirY);
  for (let step = -1; step <= 1; step += 2) {
    for (let left = count - 1, i = start + step; left > 0; left--, i += step) {
      if (i < 0 || i === count) i -= step * count;
      const height = dot(vertices[i], dirX, dirY);
      if (height > least + noise) break;
      if (height >= least) continue;
      lowest = i;
      least = height;
    }
  }
  return lowest;
}
