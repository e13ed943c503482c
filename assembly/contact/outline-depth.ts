// Depths that are read off an outline's own edges, with no search for a way out. Each is the distance of one point from
// the nearest edge, so the cost is about that of a circle's contact for each point.

import { FAR } from "../core/math";
import { pop, push } from "../core/stack";
import { findCentroid } from "../geometry/centroid";
import { findBounds, pointNoise, support } from "../geometry/measure";
import { Axis, dot, setAxis, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { Obstacle } from "../penetration/obstacle";
import { findNearestOutlineEdge } from "../query/outline";
import { toLocalVolume } from "../query/piece-walk";
import { isOnSurface } from "../query/surface";
import { beginBvhWalk, nextOverlapping, pushBvhWalk } from "../spatial/bvh-walk";
import { pushVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Outline, segmentsOf, segmentTreeOf } from "../world/mesh";
import { Piece } from "../world/piece";

/** Whether the centroid of an obstacle's moving piece is in the outline. `out` then gets the way out by the nearest edge. */
export function findDepthByCentroid(out: Axis, obstacle: Obstacle, body: Piece): bool {
  const moving = obstacle.moving;
  const centroid = push<Vec2>();
  findCentroid(centroid, moving);
  const x = moving.x + centroid.x;
  const y = moving.y + centroid.y;
  const isInside = findDepthOfPoint(out, obstacle.fixed, body, x, y);
  if (isInside) out.depth += obstacle.fixed.radius + dot(out, centroid.x, centroid.y) + support(moving, -out.x, -out.y);
  pop(centroid);
  return isInside;
}

/** For two outlines: `out` gets the way out of the corner of either that is deepest in the other, or a depth of `-FAR`. */
export function findDepthByCorners(out: Axis, obstacle: Obstacle, body: Piece, shape: Piece): void {
  setAxis(out, 1, 0, -FAR);
  keepDeepestCorner(out, obstacle.moving, obstacle.fixed, body, 1);
  keepDeepestCorner(out, obstacle.fixed, obstacle.moving, shape, -1);
  out.depth += obstacle.fixed.radius + obstacle.moving.radius;
}

/** Tries the corners of the outline of `own` in that of `other`, a piece of `otherWhole`. Normals are times `sign`. */
function keepDeepestCorner(best: Axis, own: Piece, other: Piece, otherWhole: Piece, sign: f64): void {
  const outline = own.outline as Outline;
  const bounds = pushVolume(VolumeKind.Overlap);
  const local = push<QueryVolume>();
  const walk = pushBvhWalk();
  const axis = push<Axis>();
  findBounds(bounds, otherWhole, 0);
  toLocalVolume(local, own, bounds);
  beginBvhWalk(walk, segmentTreeOf(outline), local, 1);
  for (let index = nextOverlapping(walk); index >= 0; index = nextOverlapping(walk)) {
    const segment = segmentsOf(outline)[index];
    const x = own.x + own.scale * rotateX(own, segment.x1, segment.y1);
    const y = own.y + own.scale * rotateY(own, segment.x1, segment.y1);
    if (findDepthOfPoint(axis, other, otherWhole, x, y) && axis.depth > best.depth)
      setAxis(best, sign * axis.x, sign * axis.y, axis.depth);
  }
  pop(bounds);
}

/** Whether a world point is in the core of the outline that `piece` was cut from. `out` then gets its way out of that. */
function findDepthOfPoint(out: Axis, piece: Piece, whole: Piece, x: f64, y: f64): bool {
  const isInside = isOnSurface(whole, piece.surface, x, y, pointNoise(x, y, 0) - piece.radius);
  if (isInside) findNearestOutlineEdge(out, piece, piece.outline as Outline, x, y);
  return isInside;
}
