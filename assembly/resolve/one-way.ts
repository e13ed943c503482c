// When a one-way piece is solid.

import { Axis, Edge, Meet, Obstacle, Placed, Scratch, Search } from "../layout";
import { SOLID_SIDE } from "../math/precision";
import { gapTo } from "../narrow/nearest";
import { copyBytes, f64At } from "../platform/memory";
import { meets, slop } from "../query/search";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { poseRounding } from "../shape/measure";
import { cosOf, isOneWay, oneWayFacing, placedX, placedY, setPlace, sinOf } from "../shape/placed";
import { depthIn, draftObstacle, rimOf, shapeOf } from "./obstacles";
import { depthAlong } from "./planes";

/** Whether a normal out of the fixed piece is on the solid side of whichever of the two is one-way. */
function facesSolidSide(fixed: i32, mover: i32, nx: f64, ny: f64): bool {
  return (
    (!isOneWay(fixed) || oneWayFacing(fixed, nx, ny) > SOLID_SIDE) &&
    (!isOneWay(mover) || oneWayFacing(mover, -nx, -ny) > SOLID_SIDE)
  );
}

/** Whether the pair is solid: judged in a turn by where the step began, as a sweep is by its start. */
export function startsOnSolidSide(fixed: i32, mover: i32): bool {
  const cos = cosOf(mover);
  const sin = sinOf(mover);
  if (meets(Meet.Swinging)) copyBytes(mover + Placed.Cos, Scratch.Searching + Search.SwungFrom, 16);
  const obstacle = draftObstacle(fixed, mover);
  setPlace(mover, placedX(mover), placedY(mover), cos, sin);
  return obstacle !== 0 && isOnSolidSide(obstacle, fixed, mover);
}

/** Whether the mover is clear of some plane on the solid side. */
function isOnSolidSide(obstacle: i32, fixed: i32, mover: i32): bool {
  const deepest = 2 * slop() + f64At(obstacle + Obstacle.Inflation) + poseRounding(mover);
  if (depthIn(obstacle) > deepest) return false;
  const shape = shapeOf(obstacle);
  for (let edge = firstEdge(shape); edge < edgesEnd(shape) && edgeCount(shape) > 1; edge += Edge.Size) {
    if (rimOf(obstacle) - gapTo(edge, 1, 0, 0) <= deepest && facesSolidSide(fixed, mover, normalX(edge), normalY(edge)))
      return true;
  }
  if (rimOf(obstacle) <= 2 * slop()) return false;
  // A round rim has planes between its faces too.
  const wayOut = obstacle + Obstacle.WayOut;
  if (facesSolidSide(fixed, mover, f64At(wayOut + Axis.X), f64At(wayOut + Axis.Y))) return true;
  const sided = isOneWay(fixed) ? fixed : mover;
  const sign: f64 = sided === fixed ? 1 : -1;
  return depthAlong(obstacle, sign * f64At(sided + Placed.OneWayX), sign * f64At(sided + Placed.OneWayY)) <= deepest;
}
