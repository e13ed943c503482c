// When a one-way piece is solid.

import { Edge, Head, Meet, Obstacle, Placed, Region, Scratch, Search, Solidity } from "../layout";
import { SOLID_SIDE } from "../math/precision";
import { lesserInt } from "../math/scalar";
import { gapTo } from "../narrow/nearest";
import { storeWitness } from "../narrow/points";
import { copyBytes, f64At, i32At, setI32 } from "../platform/memory";
import { distanceTo } from "../query/point";
import { meets, slop } from "../query/search";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { poseRounding } from "../shape/measure";
import { comparePieces, cosOf, isOneWay, oneWayFacing, placedX, placedY, setPlace, sinOf } from "../shape/placed";
import { regionAt } from "../store/regions";
import { depthIn, draftObstacle, fixedPieceOf, obstacleAt, obstacleCount, rimOf, shapeOf } from "./obstacles";
import { depthAlong, MOST_COMPARED, planeX, planeY } from "./planes";

/** Whether a normal out of the fixed piece is on the solid side of whichever of the two is one-way. */
function facesSolidSide(fixed: i32, mover: i32, nx: f64, ny: f64): bool {
  return (
    (!isOneWay(fixed) || oneWayFacing(fixed, nx, ny) > SOLID_SIDE) &&
    (!isOneWay(mover) || oneWayFacing(mover, -nx, -ny) > SOLID_SIDE)
  );
}

function leavesBySolidSide(obstacle: i32, fixed: i32, mover: i32): bool {
  return facesSolidSide(fixed, mover, planeX(obstacle + Obstacle.WayOut), planeY(obstacle + Obstacle.WayOut));
}

/** How deep the mover may be in an obstacle, and still count as clear of it. */
function allowedDepth(obstacle: i32, mover: i32): f64 {
  return 2 * slop() + f64At(obstacle + Obstacle.Inflation) + poseRounding(mover);
}

/** The `Solidity` of the obstacle just drafted. A step of a turn is judged by where it began, as a sweep is. */
export function solidityOf(obstacle: i32, fixed: i32, mover: i32): i32 {
  if (!meets(Meet.Swinging)) return solidityAsPlaced(obstacle, fixed, mover);
  // Each draft takes the place of the last.
  const cos = cosOf(mover);
  const sin = sinOf(mover);
  copyBytes(mover + Placed.Cos, Scratch.Searching + Search.SwungFrom, 16);
  draftObstacle(fixed, mover);
  const before = solidityAsPlaced(obstacle, fixed, mover);
  const wasClear = depthIn(obstacle) <= allowedDepth(obstacle, mover);
  setPlace(mover, placedX(mover), placedY(mover), cos, sin);
  draftObstacle(fixed, mover);
  // A corner can also swing in from beside, and come down on the solid side.
  return before === Solidity.Passed && wasClear && leavesBySolidSide(obstacle, fixed, mover) ? Solidity.Solid : before;
}

function solidityAsPlaced(obstacle: i32, fixed: i32, mover: i32): i32 {
  const deepest = allowedDepth(obstacle, mover);
  if (depthIn(obstacle) > deepest) return Solidity.Passed;
  const shape = shapeOf(obstacle);
  for (let edge = firstEdge(shape); edge < edgesEnd(shape) && edgeCount(shape) > 1; edge += Edge.Size) {
    if (rimOf(obstacle) - gapTo(edge, 1, 0, 0) <= deepest && facesSolidSide(fixed, mover, normalX(edge), normalY(edge)))
      return Solidity.Solid;
  }
  // A round rim has planes between its faces too.
  if (rimOf(obstacle) > 2 * slop()) {
    const sided = isOneWay(fixed) ? fixed : mover;
    const sign: f64 = sided === fixed ? 1 : -1;
    const depth = depthAlong(obstacle, sign * f64At(sided + Placed.OneWayX), sign * f64At(sided + Placed.OneWayY));
    if (depth <= deepest || leavesBySolidSide(obstacle, fixed, mover)) return Solidity.AtCorner;
  }
  return Solidity.Passed;
}

function solidityAt(index: i32): i32 {
  return i32At(obstacleAt(index) + Obstacle.Firmness);
}

/** Whether the mover touches an obstacle at a point of a piece that it is passing through: a seam, not a corner. */
function isAtPassedSeam(obstacle: i32): bool {
  const wayOut = obstacle + Obstacle.WayOut;
  storeWitness(Scratch.Box, fixedPieceOf(obstacle), obstacle + Obstacle.Mover, planeX(wayOut), planeY(wayOut));
  for (let i = 0; i < lesserInt(obstacleCount(), MOST_COMPARED); i++) {
    if (solidityAt(i) !== Solidity.Passed) continue;
    if (distanceTo(fixedPieceOf(obstacleAt(i)), f64At(Scratch.Box), f64At(Scratch.Box + 8)) <= 2 * slop()) return true;
  }
  return false;
}

/**
 * Unlists the obstacles that are passed, which are sorted first for each fixed piece. What one piece of the mover
 * is passing through holds up none of the others.
 */
export function dropPassed(): void {
  for (let i = 0; i < obstacleCount(); i++) {
    if (solidityAt(i) === Solidity.AtCorner && isAtPassedSeam(obstacleAt(i)))
      setI32(obstacleAt(i) + Obstacle.Firmness, Solidity.Passed);
  }
  let kept = 0;
  let passed = 0;
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    if (solidityAt(i) === Solidity.Passed) passed = obstacle;
    if (passed === 0 || comparePieces(passed + Obstacle.Fixed, obstacle + Obstacle.Fixed) !== 0)
      setI32(regionAt(Region.ObstacleOrder) + kept++ * 4, obstacle);
  }
  setI32(Head.ObstacleCount, kept);
}
