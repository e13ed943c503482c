// When a one-way piece is solid.

import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { PARALLEL, TOUCH_SLOPS } from "../core/tolerances";
import { distanceToPoint } from "../geometry/closest-point";
import { edgesOf, isPoint, isSeam } from "../geometry/hull";
import { thicknessOf } from "../geometry/measure";
import { translate, Vec2 } from "../geometry/primitives";
import { Transform, unrotateX, unrotateY } from "../geometry/transform";
import { comparePieces, hasPieces, isOneWay, isSolidSide, Piece } from "../world/piece";
import { areJoined, isAstrideLedge } from "./ledge";
import { Mover } from "./mover";
import {
  allowedDepth,
  depthAlong,
  depthBehind,
  faceCount,
  findTouchPoint,
  isRound,
  Obstacle,
  Solidity,
} from "./obstacle";
import { countToCompare, draftObstacle, ObstacleList } from "./obstacle-list";

/**
 * What an obstacle with a one-way piece is to the mover, whose slop this is. If the mover is outside a plane on the solid
 * side, but for `allowedDepth`, it is `Solid` or `AtCorner`. Otherwise it is `Passed`.
 */
function oneWaySolidity(obstacle: Obstacle, slop: f64): Solidity {
  const allowed = allowedDepth(obstacle, slop);
  if (obstacle.mtv.depth > allowed) return Solidity.Passed;
  const solidity = solidityOfFaces(obstacle, allowed);
  // A round rim has planes between its faces too.
  const holdsByRim =
    solidity === Solidity.Passed &&
    isRound(obstacle, slop) &&
    (depthAlongSolidSide(obstacle) <= allowed || leavesBySolidSide(obstacle));
  return holdsByRim ? Solidity.AtCorner : solidity;
}

/** By the faces on the solid side that the mover is no deeper behind than `maxDepth`. */
function solidityOfFaces(obstacle: Obstacle, maxDepth: f64): Solidity {
  let solidity = Solidity.Passed;
  for (let i = 0; i < faceCount(obstacle); i++) {
    const face = edgesOf(obstacle.hull)[i];
    if (depthBehind(obstacle, face) > maxDepth || !facesSolidSide(obstacle, face.normalX, face.normalY)) continue;
    if (!isOneWay(obstacle.fixed) || hasFace(obstacle.fixed, face.normalX, face.normalY)) return Solidity.Solid;
    solidity = Solidity.AtCorner;
  }
  return solidity;
}

/** Whether a piece has a face with that world normal, other than a cut or the end of a segment. */
function hasFace(piece: Piece, normalX: f64, normalY: f64): bool {
  const x = unrotateX(piece, normalX, normalY);
  const y = unrotateY(piece, normalX, normalY);
  for (let i = 0; i < piece.hull.count && !isPoint(piece.hull); i++) {
    const face = edgesOf(piece.hull)[i];
    const isParallel =
      face.normalX * x + face.normalY * y > 0 && Math.abs(face.normalX * y - face.normalY * x) <= PARALLEL;
    if (isParallel && !isSeam(piece.hull.seams, i)) return true;
  }
  return false;
}

/**
 * `draftObstacle` for pieces of which one is one-way, with its `solidity` set. One that is passed is drafted too.
 * Null only if the call has failed for lack of room.
 */
export function draftOneWayObstacle(list: ObstacleList, mover: Mover, fixed: Piece, moving: Piece): Obstacle | null {
  const turnedFrom = mover.turnedFrom;
  if (turnedFrom !== null) return draftDuringTurn(list, mover, fixed, moving, turnedFrom);
  const obstacle = draftObstacle(list, mover, fixed, moving);
  if (obstacle === null) return null;
  obstacle.solidity = oneWaySolidity(obstacle, mover.slop);
  obstacle.isBeingPassed = obstacle.mtv.depth > allowedDepth(obstacle, mover.slop);
  return obstacle;
}

/** A step of a turn is judged by the rotation that it began with, as a shape cast is by where it began. */
function draftDuringTurn(
  list: ObstacleList,
  mover: Mover,
  fixed: Piece,
  moving: Piece,
  turnedFrom: Transform,
): Obstacle | null {
  const earlier = pushTurnedCopy(moving, turnedFrom);
  const before = draftObstacle(list, mover, fixed, earlier);
  const solidity = before !== null ? oneWaySolidity(before, mover.slop) : Solidity.Passed;
  const wasClear = before !== null && before.mtv.depth <= allowedDepth(before, mover.slop);
  pop(earlier);
  const obstacle = draftObstacle(list, mover, fixed, moving);
  if (obstacle === null) return null;
  // A corner can also swing in from beside, and come down on the solid side.
  const comesDown = solidity === Solidity.Passed && wasClear && leavesBySolidSide(obstacle);
  obstacle.solidity = comesDown ? Solidity.AtCorner : solidity;
  obstacle.isBeingPassed = !wasClear;
  return obstacle;
}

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
 * A straight step can't reach a joint's end face but through the piece before it. A step of a turn can, so there a piece
 * that the mover was only beside is as solid as one that it is joined to.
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

function pushTurnedCopy(piece: Piece, rotation: Transform): Piece {
  const turned = pushCopy<Piece>(piece);
  turned.cos = rotation.cos;
  turned.sin = rotation.sin;
  return turned;
}

/** Whether a normal out of the fixed piece is on the solid side of both pieces. */
function facesSolidSide(obstacle: Obstacle, normalX: f64, normalY: f64): bool {
  return isSolidSide(obstacle.fixed, normalX, normalY) && isSolidSide(obstacle.moving, -normalX, -normalY);
}

function leavesBySolidSide(obstacle: Obstacle): bool {
  return facesSolidSide(obstacle, obstacle.mtv.x, obstacle.mtv.y);
}

function depthAlongSolidSide(obstacle: Obstacle): f64 {
  if (isOneWay(obstacle.fixed)) return depthAlong(obstacle, obstacle.fixed.oneWayX, obstacle.fixed.oneWayY);
  return depthAlong(obstacle, -obstacle.moving.oneWayX, -obstacle.moving.oneWayY);
}

/** Whether a piece that would hold the mover is only more of something that the mover is passing through. */
function belongsToPassed(list: ObstacleList, obstacle: Obstacle, mover: Mover): bool {
  if (obstacle.mtv.depth < -TOUCH_SLOPS * list.slop) return false;
  if (isAtPassedSeam(list, obstacle)) return true;
  if (!hasPieces(mover.shape)) return false;
  const turnedFrom = mover.turnedFrom;
  const shape = pushTurnedCopy(mover.shape, turnedFrom !== null ? turnedFrom : mover.shape);
  const isAstride = isAstrideLedge(obstacle, mover, shape);
  pop(shape);
  return isAstride;
}

/**
 * Whether the mover touches an obstacle where a piece that it is passing through goes on. A corner is then a joint.
 * A face is an inner one if that piece covers it, and is of the same body.
 */
function isAtPassedSeam(list: ObstacleList, obstacle: Obstacle): bool {
  const point = push<Vec2>();
  const margin = TOUCH_SLOPS * list.slop;
  let isAtSeam = false;
  for (let i = 0; i < countToCompare(list) && !isAtSeam; i++) {
    const other = list.items[i];
    if (!other.isBeingPassed) continue;
    findTouchPoint(point, obstacle, obstacle.mtv);
    isAtSeam = obstacle.solidity === Solidity.AtCorner && distanceToPoint(other.fixed, point.x, point.y) <= margin;
    translate(point, margin * obstacle.mtv.x, margin * obstacle.mtv.y);
    if (other.fixed.body === obstacle.fixed.body && distanceToPoint(other.fixed, point.x, point.y) <= 0.5 * margin)
      isAtSeam = isAtSeam || thicknessOf(other.fixed) > margin;
  }
  pop(point);
  return isAtSeam;
}
