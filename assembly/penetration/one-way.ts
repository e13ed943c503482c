// When a one-way piece is solid.

import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { TOUCH_SLOPS } from "../core/tolerances";
import { distanceToPoint } from "../geometry/closest-point";
import { edgesOf } from "../geometry/hull";
import { poseRounding } from "../geometry/measure";
import { Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { comparePieces, isOneWay, isSolidSide, Piece } from "../world/piece";
import { Mover } from "./mover";
import { depthAlong, depthBehind, faceCount, findTouchPoint, isRound, Obstacle, Solidity } from "./obstacle";
import { countToCompare, draftObstacle, ObstacleList } from "./obstacle-list";

/**
 * What an obstacle with a one-way piece is to the mover, whose slop this is. It is `Solid` if the mover is outside a
 * face on the solid side, but for `allowedDepth`; `AtCorner` if only a round rim faces that way; and otherwise
 * `Passed`.
 */
function oneWaySolidity(obstacle: Obstacle, slop: f64): Solidity {
  const allowed = allowedDepth(obstacle, slop);
  if (obstacle.mtv.depth > allowed) return Solidity.Passed;
  for (let i = 0; i < faceCount(obstacle); i++) {
    const face = edgesOf(obstacle.hull)[i];
    if (depthBehind(obstacle, face) <= allowed && facesSolidSide(obstacle, face.normalX, face.normalY))
      return Solidity.Solid;
  }
  // A round rim has planes between its faces too.
  if (isRound(obstacle, slop) && (depthAlongSolidSide(obstacle) <= allowed || leavesBySolidSide(obstacle)))
    return Solidity.AtCorner;
  return Solidity.Passed;
}

/**
 * `draftObstacle` for pieces of which one is one-way, with its `solidity` set. One that is passed is drafted too.
 * Null only if the call has failed for lack of room.
 */
export function draftOneWayObstacle(list: ObstacleList, mover: Mover, fixed: Piece, moving: Piece): Obstacle | null {
  const turnedFrom = mover.turnedFrom;
  if (turnedFrom !== null) return draftDuringTurn(list, mover, fixed, moving, turnedFrom);
  const obstacle = draftObstacle(list, mover, fixed, moving);
  if (obstacle !== null) obstacle.solidity = oneWaySolidity(obstacle, mover.slop);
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
  obstacle.solidity =
    solidity === Solidity.Passed && wasClear && leavesBySolidSide(obstacle) ? Solidity.Solid : solidity;
  return obstacle;
}

/**
 * Removes the obstacles that are passed, which are sorted first for each fixed piece. What one piece of the mover
 * is passing through holds up none of the others.
 */
export function dropPassedObstacles(list: ObstacleList): void {
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.solidity === Solidity.AtCorner && isAtPassedSeam(list, obstacle)) obstacle.solidity = Solidity.Passed;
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

function pushTurnedCopy(piece: Piece, rotation: Transform): Piece {
  const turned = pushCopy<Piece>(piece);
  turned.cos = rotation.cos;
  turned.sin = rotation.sin;
  return turned;
}

/** How deep the mover may be in an obstacle, and still count as clear of it. */
function allowedDepth(obstacle: Obstacle, slop: f64): f64 {
  return TOUCH_SLOPS * slop + obstacle.inflation + poseRounding(obstacle.moving);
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

/** Whether the mover touches an obstacle at a point of a piece that it is passing through: a seam, not a corner. */
function isAtPassedSeam(list: ObstacleList, obstacle: Obstacle): bool {
  const point = push<Vec2>();
  findTouchPoint(point, obstacle, obstacle.mtv);
  let isAtSeam = false;
  for (let i = 0; i < countToCompare(list) && !isAtSeam; i++) {
    const other = list.items[i];
    isAtSeam =
      other.solidity === Solidity.Passed && distanceToPoint(other.fixed, point.x, point.y) <= TOUCH_SLOPS * list.slop;
  }
  pop(point);
  return isAtSeam;
}
