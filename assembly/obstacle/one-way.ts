// When a one-way piece is solid, judged alone.

import { release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { edgesOf, isPoint, isSeam } from "../geometry/hull";
import { leverOf } from "../geometry/measure";
import { Transform, unrotateX, unrotateY } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { PARALLEL } from "../math/tolerances";
import { isOneWay, isSolidSide, Piece } from "../world/piece";
import { Mover } from "./mover";
import { allowedDepth, depthAlong, depthBehind, faceCount, isRound, isThinMover, Obstacle, Solidity } from "./obstacle";
import { draftObstacle, ObstacleList } from "./obstacle-list";

/**
 * What an obstacle with a one-way piece is to the mover, whose slop this is. If the mover is outside a plane on the
 * solid side, but for `allowedDepth`, it is `Solid` or `AtCorner`. Otherwise it is `Passed`.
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
  // A thin mover has no depth in a piece that it is just leaving for the next.
  const leastDepth = isThinMover(obstacle) ? -mover.slop : allowedDepth(obstacle, mover.slop);
  obstacle.isBeingPassed = obstacle.solidity === Solidity.Passed && obstacle.mtv.depth > leastDepth;
  return obstacle;
}

/**
 * `draftOneWayObstacle` in a step of a turn, which is judged by the rotation that it began with, as a shape cast is by
 * where it began.
 */
function draftDuringTurn(
  list: ObstacleList,
  mover: Mover,
  fixed: Piece,
  moving: Piece,
  turnedFrom: Transform,
): Obstacle | null {
  const earlier = allocTurnedCopy(moving, turnedFrom);
  const before = draftObstacle(list, mover, fixed, earlier);
  const solidity = before !== null ? oneWaySolidity(before, mover.slop) : Solidity.Passed;
  const wasClear = before !== null && before.mtv.depth <= allowedDepth(before, mover.slop);
  release(earlier);
  const obstacle = draftObstacle(list, mover, fixed, moving);
  if (obstacle === null) return null;
  // A corner can also swing in from beside, and come down on the solid side.
  const comesDown =
    solidity === Solidity.Passed &&
    wasClear &&
    (leavesBySolidSide(obstacle) || hasPierced(obstacle, turnedFrom, mover.slop));
  obstacle.solidity = comesDown ? Solidity.AtCorner : solidity;
  obstacle.isBeingPassed = !wasClear;
  return obstacle;
}

/**
 * Whether a thin mover is no deeper behind the solid side than this step of its turn has swung. Its tip can pass a joint
 * without touching the piece before, and its least way out is then back through that joint.
 */
function hasPierced(obstacle: Obstacle, turnedFrom: Transform, slop: f64): bool {
  const moving = obstacle.moving;
  const swing = leverOf(moving) * lengthOf(moving.cos - turnedFrom.cos, moving.sin - turnedFrom.sin);
  return isThinMover(obstacle) && solidityOfFaces(obstacle, swing + allowedDepth(obstacle, slop)) === Solidity.Solid;
}

export function allocTurnedCopy(piece: Piece, rotation: Transform): Piece {
  const turned = allocCopy<Piece>(piece);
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
