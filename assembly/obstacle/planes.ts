// What the touched obstacles allow. Each has a few planes that the mover is on or outside of, and any
// step that keeps outside one of them is safe from it. At a seam, the next box offers its top as well
// as its side, so a body sliding along the floor is not caught.

import { max, min } from "../core/arithmetic";
import { Edge, edgesOf } from "../geometry/hull";
import { poseRounding } from "../geometry/measure";
import { Axis, dot, sameDirection, setAxis } from "../geometry/primitives";
import {
  FLUSH_SLOPS,
  GRAZING_SHARE,
  GRAZING_SLOPS,
  PARALLEL,
  PLANE_EXCESS_SLOPS,
  PLANE_SLOPS,
  SAME_SURFACE,
  THIN_GRAZE_SLOPS,
} from "../math/tolerances";
import { Flag, hasFlag } from "../world/columns";
import { comparePieces } from "../world/piece";
import { facesMiddle } from "./middle";
import { depthAlong, depthBehind, faceCount, isRound, MOST_PLANES, Obstacle } from "./obstacle";
import { countToCompare, ObstacleList } from "./obstacle-list";

/** Gives each obstacle of a list its planes. The other functions here need them. */
export function findPlanes(list: ObstacleList): void {
  const slop = list.slop;
  for (let i = 0; i < list.count; i++) findOwnPlanes(list, list.items[i]);
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.keepsSide) continue;
    if (obstacle.mtv.depth > slop) lendPlane(list, obstacle, obstacle.mtv.depth + FLUSH_SLOPS * slop);
    else if (isRound(obstacle, slop)) lendPlane(list, obstacle, PLANE_SLOPS * slop);
  }
}

function findOwnPlanes(list: ObstacleList, obstacle: Obstacle): void {
  const slop = list.slop;
  const mtv = obstacle.mtv;
  const maxDepth = max(PLANE_SLOPS * slop, mtv.depth + PLANE_EXCESS_SLOPS * slop);
  obstacle.planeCount = 0;
  obstacle.hasBlocked = false;
  for (let i = 0, count = faceCount(obstacle); i < count; i++) {
    const face = edgesOf(obstacle.hull)[i];
    const depth = depthBehind(obstacle, face);
    if (depth <= maxDepth || (obstacle.isFixedInflated && grazesThinPiece(list, obstacle, face, depth)))
      offerPlane(list, obstacle, face.normalX, face.normalY, depth);
  }
  // Just off a sharp corner, the direction to it is only rounding.
  if (isRound(obstacle, slop) || obstacle.planeCount === 0) addPlane(obstacle, mtv.x, mtv.y, mtv.depth);
}

/**
 * Whether the mover is behind a face only by a thin piece's inflation, and has none of its own pieces on the other
 * side. It then passes, as a convex mover does. With pieces on both sides, the thin one is at the mouth of a seam.
 */
function grazesThinPiece(list: ObstacleList, obstacle: Obstacle, face: Edge, depth: f64): bool {
  if (depth > THIN_GRAZE_SLOPS * list.slop) return false;
  for (let i = 0; i < countToCompare(list); i++) {
    const other = list.items[i];
    if (other === obstacle || comparePieces(other.fixed, obstacle.fixed) !== 0) continue;
    if (depthAlong(other, -face.normalX, -face.normalY) <= 2 * obstacle.inflation + list.slop) return false;
  }
  return true;
}

/**
 * Offers the plane of an obstacle's MTV to the obstacles that reach no more than `maxDepth` past it. A body that is
 * wedged into one wall may go as deep into the next that is flush with it. A round one that nears a seam need not heed
 * the corner's own slant.
 */
function lendPlane(list: ObstacleList, lender: Obstacle, maxDepth: f64): void {
  const normal = lender.mtv;
  for (let i = 0; i < countToCompare(list); i++) {
    const other = list.items[i];
    const depth = depthAlong(other, normal.x, normal.y);
    if (depth <= maxDepth && (depth <= PLANE_SLOPS * list.slop || continuesSurface(other, lender, depth, list.slop)))
      offerPlane(list, other, normal.x, normal.y, depth);
  }
}

/** Whether an obstacle, which reaches `depth` along the lender's MTV, is only more of what the mover is already in. */
function continuesSurface(obstacle: Obstacle, lender: Obstacle, depth: f64, slop: f64): bool {
  const body = obstacle.fixed.body;
  if (lender.isGuard && comparePieces(obstacle.fixed, lender.fixed) === 0) return false;
  if (body === lender.fixed.body || depth <= FLUSH_SLOPS * slop + poseRounding(obstacle.moving)) return true;
  const isFlush = depth >= lender.mtv.depth - FLUSH_SLOPS * slop;
  return isFlush && (hasFlag(lender.fixed.body, Flag.Static) || !hasFlag(body, Flag.Static));
}

/** Adds a plane to an obstacle, unless a squeezed mover is behind it, and its middle too. */
function offerPlane(list: ObstacleList, obstacle: Obstacle, x: f64, y: f64, depth: f64): void {
  const middle = list.middle;
  if (obstacle.keepsSide) return;
  if (middle === null || depth <= PLANE_SLOPS * list.slop || facesMiddle(obstacle.fixed, x, y, middle))
    addPlane(obstacle, x, y, depth);
}

function hasPlane(obstacle: Obstacle, x: f64, y: f64, within: f64): bool {
  for (let i = 0; i < obstacle.planeCount; i++) if (sameDirection(obstacle.planes[i], x, y, within)) return true;
  return false;
}

function addPlane(obstacle: Obstacle, x: f64, y: f64, depth: f64): void {
  if (obstacle.planeCount === MOST_PLANES || hasPlane(obstacle, x, y, PARALLEL)) return;
  setAxis(obstacle.planes[obstacle.planeCount], x, y, depth);
  obstacle.planeCount++;
}

/** How far a step may enter a plane and still run along it, as with walls that are parallel but for rounding. */
export function grazingSlack(dx: f64, dy: f64, slop: f64): f64 {
  return min(GRAZING_SLOPS * slop, GRAZING_SHARE * (Math.abs(dx) + Math.abs(dy)));
}

/** Whether a step enters all of an obstacle's planes, by more than its slack. */
export function blocks(obstacle: Obstacle, dx: f64, dy: f64, slop: f64): bool {
  assert(obstacle.planeCount > 0, "an obstacle has its planes");
  const slack = grazingSlack(dx, dy, slop);
  for (let i = 0; i < obstacle.planeCount; i++) if (dot(obstacle.planes[i], dx, dy) >= -slack) return false;
  return true;
}

export function firstBlocker(list: ObstacleList, dx: f64, dy: f64): Obstacle | null {
  for (let i = 0; i < list.count; i++) if (blocks(list.items[i], dx, dy, list.slop)) return list.items[i];
  return null;
}

export function isBlocked(list: ObstacleList, dx: f64, dy: f64): bool {
  return firstBlocker(list, dx, dy) !== null;
}

/** Whether the face of one of an obstacle's planes runs straight into other obstacles, as at a seam. */
export function isInternalFace(list: ObstacleList, obstacle: Obstacle, plane: Axis): bool {
  // From a corner, the face goes only the way that leads behind the other planes.
  let lean: f64 = 0;
  for (let i = 0; i < obstacle.planeCount; i++) lean += dot(obstacle.planes[i], -plane.y, plane.x);
  return (
    (lean > SAME_SURFACE || isBlocked(list, -plane.y, plane.x)) &&
    (lean < -SAME_SURFACE || isBlocked(list, plane.y, -plane.x))
  );
}

/**
 * The plane of an obstacle that is its true surface. Of those that are not internal, it is the one that most of its
 * neighbours share, and then the one that the step (dx, dy) enters least.
 */
export function surfaceOf(list: ObstacleList, obstacle: Obstacle, dx: f64, dy: f64): Axis {
  let best = obstacle.planes[0];
  if (obstacle.planeCount === 1) return best;
  let bestScore = 0;
  for (let i = 0; i < obstacle.planeCount; i++) {
    const plane = obstacle.planes[i];
    let score = isInternalFace(list, obstacle, plane) ? 1 : 1 + list.count;
    for (let j = 0; j < list.count; j++) {
      if (list.items[j] !== obstacle && hasPlane(list.items[j], plane.x, plane.y, SAME_SURFACE)) score++;
    }
    if (score > bestScore || (score === bestScore && dot(plane, dx, dy) > dot(best, dx, dy))) {
      bestScore = score;
      best = plane;
    }
  }
  return best;
}
