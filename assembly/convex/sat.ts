// The separating axis test, face by face. sat-batch.ts has a quicker way to the same bits for small hulls.

import { edgesOf, PlacedHull } from "../geometry/hull";
import { Axis, setAxis } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY } from "../geometry/transform";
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

  // The other core reaches at least as deep as a point within it, which rules out most faces at a glance.
  const vertices = edgesOf(other.hull);
  const vertexCount = other.hull.count;
  const innerX = 0.5 * (vertices[0].x + vertices[vertexCount >> 1].x);
  const innerY = 0.5 * (vertices[0].y + vertices[vertexCount >> 1].y);
  const turnedX = cos * innerX - sin * innerY;
  const turnedY = sin * innerX + cos * innerY;
  const noise = TRANSFORM_NOISE * other.scale * other.hull.extent;

  const faces = edgesOf(own.hull);
  const faceCount = own.hull.count;
  const scale = own.scale;
  const apart = -(own.radius + other.radius);
  let shallowest = best.depth;
  let chosen = -1;
  for (let i = 0; i < faceCount && shallowest >= apart; i++) {
    const face = faces[i];
    const nx = face.normalX;
    const ny = face.normalY;
    const originDepth = nx * (scale * face.x - x) + ny * (scale * face.y - y);
    if (originDepth - (nx * turnedX + ny * turnedY + noise) > shallowest) continue;
    const otherNx = cos * nx + sin * ny;
    const otherNy = cos * ny - sin * nx;
    let lowest: f64 = Number.POSITIVE_INFINITY;
    for (let j = 0; j < vertexCount; j++) {
      const vertex = vertices[j];
      const height = otherNx * vertex.x + otherNy * vertex.y;
      if (height < lowest) lowest = height;
    }
    if (originDepth - lowest >= shallowest) continue;
    shallowest = originDepth - lowest;
    chosen = i;
  }
  if (chosen < 0) return;
  const nx = f64(sign) * faces[chosen].normalX;
  const ny = f64(sign) * faces[chosen].normalY;
  setAxis(best, rotateX(own, nx, ny), rotateY(own, nx, ny), shallowest);
}
