// One-way pieces, judged together with those that they are joined to, so that no joint shows.

import { alloc, release } from "../core/stack";
import { distanceToPoint } from "../geometry/closest-point";
import { edgesOf, isPoint, isSeam, nextEdge, vertexOffsetX, vertexOffsetY } from "../geometry/hull";
import { support, thicknessOf } from "../geometry/measure";
import { translate, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { TOUCH_SLOPS } from "../math/tolerances";
import { comparePieces, hasPieces, isOneWay, isSolidSide, Piece } from "../world/piece";
import { areJoined, isAstrideLedge } from "./ledge";
import { Mover } from "./mover";
import { Obstacle, Solidity } from "./obstacle";
import { countToCompare, ObstacleList } from "./obstacle-list";
import { allocTurnedCopy } from "./one-way";
import { findTouchPoint } from "./touch";

/**
 * Removes the obstacles that are passed, which are sorted first for each fixed piece. What one piece of the mover
 * is passing through holds up none of the others.
 */
export function dropPassedObstacles(list: ObstacleList, mover: Mover): void {
  if (mover.turnedFrom !== null) closeJoints(list);
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.solidity !== Solidity.Passed && isOneWay(obstacle.fixed) && belongsToPassed(list, obstacle, mover))
      obstacle.solidity = Solidity.Passed;
  }
  let kept = 0;
  let passed: Piece | null = null;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.solidity === Solidity.Passed) passed = obstacle.fixed;
    if (passed === null || comparePieces(passed, obstacle.fixed) !== 0) list.items[kept++] = obstacle;
  }
  list.count = kept;
}

/**
 * A straight step can't reach a joint's end face but through the piece before it. A step of a turn can, so there a
 * piece that the mover was only beside is as solid as one that it is joined to.
 */
function closeJoints(list: ObstacleList): void {
  for (let i = 0; i < countToCompare(list); i++) {
    const holding = list.items[i];
    if (holding.solidity === Solidity.Passed || !isOneWay(holding.fixed)) continue;
    for (let j = 0; j < countToCompare(list); j++) {
      const other = list.items[j];
      if (
        other.solidity !== Solidity.Passed ||
        other.isBeingPassed ||
        !areJoined(holding.fixed, other.fixed, list.slop)
      )
        continue;
      other.solidity = Solidity.AtCorner;
    }
  }
}

/** Whether a piece that would hold the mover is only more of something that the mover is passing through. */
function belongsToPassed(list: ObstacleList, obstacle: Obstacle, mover: Mover): bool {
  if (obstacle.mtv.depth < -TOUCH_SLOPS * list.slop) return false;
  if (isAtPassedSeam(list, obstacle)) return true;
  if (!hasPieces(mover.shape)) return false;
  const turnedFrom = mover.turnedFrom;
  const shape = allocTurnedCopy(mover.shape, turnedFrom !== null ? turnedFrom : mover.shape);
  const isAstride = isAstrideLedge(obstacle, mover, shape);
  release(shape);
  return isAstride;
}

/**
 * Whether the mover touches an obstacle where a piece that it is passing through goes on. A corner is then a joint.
 * Within one body, a face is passed too if that piece covers it, or runs on into it.
 */
function isAtPassedSeam(list: ObstacleList, obstacle: Obstacle): bool {
  const point = alloc<Vec2>();
  const margin = TOUCH_SLOPS * list.slop;
  let isAtSeam: bool = false;
  for (let i = 0; i < countToCompare(list) && !isAtSeam; i++) {
    const other = list.items[i];
    if (!other.isBeingPassed) continue;
    const isSameBody = other.fixed.body === obstacle.fixed.body;
    findTouchPoint(point, obstacle, obstacle.mtv);
    isAtSeam = obstacle.solidity === Solidity.AtCorner && distanceToPoint(other.fixed, point.x, point.y) <= margin;
    translate(point, margin * obstacle.mtv.x, margin * obstacle.mtv.y);
    if (isAtSeam || !isSameBody) continue;
    const isCovered =
      distanceToPoint(other.fixed, point.x, point.y) <= 0.5 * margin && thicknessOf(other.fixed) > margin;
    isAtSeam = isCovered || runsOnInto(other.fixed, obstacle.fixed, margin);
  }
  release(point);
  return isAtSeam;
}

/**
 * Whether the solid side of `passed` runs on into that of `piece`, as a ramp's does into the level at its foot. Not so
 * where the level goes on under the ramp, nor at a cliff.
 */
function runsOnInto(passed: Piece, piece: Piece, margin: f64): bool {
  const hull = passed.hull;
  for (let i = 0; i < hull.count && !isPoint(hull); i++) {
    const face = edgesOf(hull)[i];
    const normalX = rotateX(passed, face.normalX, face.normalY);
    if (isSeam(hull.seams, i) || !isSolidSide(passed, normalX, rotateY(passed, face.normalX, face.normalY))) continue;
    const end = edgesOf(hull)[nextEdge(hull, i)];
    if (endsAt(piece, passed, face, 1, margin) || endsAt(piece, passed, end, -1, margin)) return true;
  }
  return false;
}

/**
 * Whether the solid side of `piece` ends at a vertex of `other`, and goes no further along the face there. `sign` is 1
 * for the face's first vertex, and -1 for its last.
 */
function endsAt(piece: Piece, other: Piece, vertex: Vec2, sign: f64, margin: f64): bool {
  const x = other.x + vertexOffsetX(other, vertex);
  const y = other.y + vertexOffsetY(other, vertex);
  const sideX = -sign * piece.oneWayY;
  const sideY = sign * piece.oneWayX;
  const overhang = sideX * (piece.x - x) + sideY * (piece.y - y) + support(piece, sideX, sideY) - piece.radius;
  const gapAbove = distanceToPoint(piece, x + 4 * margin * piece.oneWayX, y + 4 * margin * piece.oneWayY);
  return (
    overhang <= margin && distanceToPoint(piece, x, y) + piece.radius <= margin && gapAbove + piece.radius > margin
  );
}
