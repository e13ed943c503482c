// Convex polygons as bare runs of world vertices, which can be tested without building a hull.

import { lowestBit, min } from "../core/arithmetic";
import { StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { Edge } from "../geometry/hull";
import { setEdgeAlong } from "../geometry/make-hull";
import { Axis, setAxis, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";

export const MOST_RING_VERTICES: i32 = 8;

/**
 * A plain ring has from 3 to 8 vertices, goes round once, and turns clearly at each corner. It has the edges that its
 * hull would have, so either gives the same bits.
 */
export const enum Winding {
  Clockwise = -1,
  NotPlain = 0,
  CounterClockwise = 1,
}

@unmanaged
export class Ring {
  vertices: StructArray<Vec2>;
  count: i32;
  winding: Winding;
}

/** A vertex of a plain ring, counting counter-clockwise, from 0 up to the count itself. */
export function vertexOf(ring: Ring, index: i32): Vec2 {
  const wrapped = index & -i32(index < ring.count);
  return ring.vertices[((ring.count - 1) & (ring.winding >> 1)) + wrapped * ring.winding];
}

/**
 * `findMinPenetrationAxis` among some faces of two plain rings, with a bit for each. Those of the second start at
 * bit 8. The arithmetic is that for their hulls, whose origins are their first vertices.
 */
export function measureRingFaces(out: Axis, two: StructArray<Ring>, faces: i32): void {
  const face = alloc<Edge>();
  out.depth = FAR;
  for (let left = faces; left !== 0; left &= left - 1) {
    const side = lowestBit(left) >> 3;
    const own = two[side];
    const origin = own.vertices[0];
    const from = vertexOf(own, lowestBit(left) & 7);
    const to = vertexOf(own, (lowestBit(left) & 7) + 1);
    face.x = from.x - origin.x;
    face.y = from.y - origin.y;
    setEdgeAlong(face, to.x - origin.x - face.x, to.y - origin.y - face.y);
    const depth = depthBehindFace(face, origin, two[1 - side]);
    if (depth < out.depth) setAxis(out, f64(1 - 2 * side) * face.normalX, f64(1 - 2 * side) * face.normalY, depth);
  }
  release(face);
}

function depthBehindFace(face: Edge, origin: Vec2, ring: Ring): f64 {
  const vertices = ring.vertices;
  const x = vertices[0].x;
  const y = vertices[0].y;
  const last = ring.count - 1;
  let lowest: f64 = 0;
  // A fixed count of rounds is quicker than an end that can't be predicted.
  for (let i = 1; i < MOST_RING_VERTICES; i++) {
    const vertex = vertices[i & ((i - last - 1) >> 31)];
    lowest = min(lowest, face.normalX * (vertex.x - x) + face.normalY * (vertex.y - y));
  }
  return face.normalX * (face.x - (x - origin.x)) + face.normalY * (face.y - (y - origin.y)) - lowest;
}
