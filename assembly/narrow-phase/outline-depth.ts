// Depths that are read off an outline's own edges, with no search for a way out.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { findCentroid } from "../geometry/centroid";
import { findBounds, pointNoise, support } from "../geometry/measure";
import { Axis, dot, Line, setAxis, setLine, setVec2, translate, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { FAR, lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { Obstacle } from "../obstacle/obstacle";
import { distanceOutOfOutline, findNearestOutlineEdge } from "../query/outline";
import { isOnSurface } from "../query/surface";
import { toLocalVolume } from "../search/piece-walk";
import { Outline, segmentsOf, segmentTreeOf } from "../shapes/mesh";
import { allocBvhWalk, BvhWalk, beginBvhWalk, nextOverlapping } from "../spatial/bvh/walk";
import { allocVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Piece } from "../world/piece";

/**
 * Whether the centroid of an obstacle's moving piece is in the outline. `out` then gets the way out by the nearest
 * edge.
 */
export function findDepthByCentroid(out: Axis, obstacle: Obstacle, body: Piece): bool {
  const fixed = obstacle.fixed;
  const moving = obstacle.moving;
  const centroid = alloc<Vec2>();
  findCentroid(centroid, moving);
  const x = moving.x + centroid.x;
  const y = moving.y + centroid.y;
  const isInside = holdsPoint(fixed, body, x, y);
  if (isInside) {
    findNearestOutlineEdge(out, fixed, fixed.outline as Outline, x, y);
    out.depth += fixed.radius + dot(out, centroid.x, centroid.y) + support(moving, -out.x, -out.y);
  }
  release(centroid);
  return isInside;
}

/**
 * For two outlines, of `body` and `shape`. `out` gets the direction in which their overlap shrinks fastest, and the
 * furthest that a corner of either must go that way to leave the other. Where one lies within the other, no direction
 * shrinks it, and each corner takes its nearest edge. Without a corner inside, the depth is `-FAR`.
 */
export function findDepthByCorners(out: Axis, obstacle: Obstacle, body: Piece, shape: Piece): void {
  const ofFixed = alloc<Vec2>();
  const ofMoving = alloc<Vec2>();
  const crossed =
    sumCoveredEdges(ofFixed, obstacle.fixed, obstacle.moving, shape) *
      sumCoveredEdges(ofMoving, obstacle.moving, obstacle.fixed, body) >
    0;
  const length = lengthOf(ofFixed.x - ofMoving.x, ofFixed.y - ofMoving.y);
  const isAimed = crossed && length > LEAST_LENGTH;
  if (isAimed) setAxis(out, (ofFixed.x - ofMoving.x) / length, (ofFixed.y - ofMoving.y) / length, -FAR);
  else setAxis(out, 1, 0, -FAR);
  keepDeepestCorner(out, isAimed, obstacle.moving, obstacle.fixed, body, 1);
  keepDeepestCorner(out, isAimed, obstacle.fixed, obstacle.moving, shape, -1);
  out.depth += obstacle.fixed.radius + obstacle.moving.radius;
  release(ofFixed);
}

/** A walk over the indices of the edges of the outline of `own` that may be in `other`. */
function allocEdgesNear(own: Piece, other: Piece): BvhWalk {
  const walk = allocBvhWalk();
  const bounds = allocVolume(VolumeKind.Overlap);
  const local = alloc<QueryVolume>();
  findBounds(bounds, other, 0);
  toLocalVolume(local, own, bounds);
  beginBvhWalk(walk, segmentTreeOf(own.outline as Outline), local, 1);
  release(bounds);
  return walk;
}

/**
 * `out` gets the sum of the outward normals, each times its edge's length, of the edges of the outline of `own` whose
 * middles are in that of `other`. That is how fast the area of the overlap grows as `own` moves. Returns their number.
 */
function sumCoveredEdges(out: Vec2, own: Piece, other: Piece, otherWhole: Piece): f64 {
  const walk = allocEdgesNear(own, otherWhole);
  let count: f64 = 0;
  setVec2(out, 0, 0);
  for (let index = nextOverlapping(walk); index >= 0; index = nextOverlapping(walk)) {
    const edge = segmentsOf(own.outline as Outline)[index];
    const x = 0.5 * own.scale * (edge.x1 + edge.x2);
    const y = 0.5 * own.scale * (edge.y1 + edge.y2);
    if (!holdsPoint(other, otherWhole, own.x + rotateX(own, x, y), own.y + rotateY(own, x, y))) continue;
    translate(out, own.scale * (edge.y2 - edge.y1), own.scale * (edge.x1 - edge.x2));
    count += 1;
  }
  setVec2(out, rotateX(own, out.x, out.y), rotateY(own, out.x, out.y));
  release(walk);
  return count;
}

/** Tries the corners of the outline of `own` in that of `other`. They leave along `sign` times the normal of `best`. */
function keepDeepestCorner(best: Axis, isAimed: bool, own: Piece, other: Piece, otherWhole: Piece, sign: f64): void {
  const walk = allocEdgesNear(own, otherWhole);
  const outline = other.outline as Outline;
  const ray = alloc<Line>();
  const nearest = alloc<Axis>();
  for (let index = nextOverlapping(walk); index >= 0; index = nextOverlapping(walk)) {
    const edge = segmentsOf(own.outline as Outline)[index];
    const x = own.x + own.scale * rotateX(own, edge.x1, edge.y1);
    const y = own.y + own.scale * rotateY(own, edge.x1, edge.y1);
    if (!holdsPoint(other, otherWhole, x, y)) continue;
    if (isAimed) {
      setLine(ray, x, y, sign * best.x, sign * best.y);
      best.depth = max(best.depth, distanceOutOfOutline(ray, other, outline));
    } else {
      findNearestOutlineEdge(nearest, other, outline, x, y);
      if (nearest.depth > best.depth) setAxis(best, sign * nearest.x, sign * nearest.y, nearest.depth);
    }
  }
  release(walk);
}

/** Whether a world point is in the core of the outline that `piece` of `whole` was cut from. */
function holdsPoint(piece: Piece, whole: Piece, x: f64, y: f64): bool {
  return isOnSurface(whole, piece.surface, x, y, pointNoise(x, y, 0) - piece.radius);
}
