// When a one-way piece is solid.

import { Axis, Edge, Obstacle, Placed } from "../layout";
import { F32_MARGIN, SOLID_SIDE } from "../math/precision";
import { lesser } from "../math/scalar";
import { gapTo } from "../narrow/nearest";
import { f64At } from "../platform/memory";
import { slop } from "../query/search";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { thicknessOf } from "../shape/measure";
import { isOneWay, oneWayFacing, placedX, placedY } from "../shape/placed";
import { depthIn, rimOf, shapeOf } from "./obstacles";
import { depthAlong } from "./planes";

/** Whether a normal out of the fixed piece is on the solid side of whichever of the two is one-way. */
export function facesSolidSide(fixed: i32, mover: i32, nx: f64, ny: f64): bool {
  return (
    (!isOneWay(fixed) || oneWayFacing(fixed, nx, ny) > SOLID_SIDE) &&
    (!isOneWay(mover) || oneWayFacing(mover, -nx, -ny) > SOLID_SIDE)
  );
}

/** Whether the mover is clear of some plane on the solid side. */
export function isOnSolidSide(obstacle: i32, fixed: i32, mover: i32): bool {
  // A pose that has been through a Float32Array must not drop a body through its ledge.
  const rounding = lesser(
    F32_MARGIN * (Math.abs(placedX(mover)) + Math.abs(placedY(mover))),
    1e-3 * thicknessOf(mover),
  );
  const deepest = 2 * slop() + f64At(obstacle + Obstacle.Inflation) + rounding;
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
