// A squeezed mover goes no deeper into anything. But the MTV of a deep overlap may lead sideways, along a seam or past
// the mover's middle, and to keep outside that plane alone would let the middle sink into a wall.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { Axis, dot, setAxis, translate, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { allocWallFilter, facesMiddle, findFacingSide, findMiddle, isBuried, isInWall } from "../obstacle/middle";
import { Mover } from "../obstacle/mover";
import { depthAlong } from "../obstacle/obstacle";
import { draftObstacle, greatestDepth, keepObstacle, ObstacleList } from "../obstacle/obstacle-list";
import { Flag, Form, formOf, hasFlag } from "../world/columns";

/** Below this cosine, an MTV leads through the wall rather than along it. */
const THROUGH_COS: f64 = -0.5;

/** The middle of a mover that overlaps something. Null if it doesn't, or if it is buried, and has no side to keep. */
export function allocMiddleIfSqueezed(mover: Mover, touching: ObstacleList): Vec2 | null {
  if (greatestDepth(touching) <= mover.slop) return null;
  const middle = alloc<Vec2>();
  findMiddle(middle, mover);
  return isBuried(touching, allocWallFilter(mover), middle) ? null : middle;
}

/**
 * Gives each overlapped wall or piece whose MTV does not face `middle` an obstacle for a side that does. The list then
 * offers no other plane that lets the middle in. Call it before `findPlanes`.
 */
export function keepMiddleOut(list: ObstacleList, mover: Mover, middle: Vec2): void {
  const side = alloc<Axis>();
  list.middle = middle;
  for (let i = 0, count = list.count; i < count && !failed(); i++) {
    const obstacle = list.items[i];
    const mtv = obstacle.mtv;
    if (mtv.depth <= list.slop || obstacle.keepsSide) continue;
    // The MTV of a convex body is its whole way out, and the middle may go anywhere that leaves it no deeper.
    if (!hasFlag(obstacle.fixed.body, Flag.Static) && formOf(obstacle.fixed.body) !== Form.Pieces) continue;
    if (facesMiddle(obstacle.fixed, mtv.x, mtv.y, middle)) continue;
    findFacingSide(side, obstacle.fixed, obstacle.moving, middle);
    if (side.depth === FAR) continue;
    // Both sides of one wall would hold the mover for ever.
    const isThrough = dot(side, mtv.x, mtv.y) < THROUGH_COS;
    const guard = isThrough ? obstacle : draftObstacle(list, mover, obstacle.fixed, obstacle.moving);
    if (guard === null) break;
    setAxis(guard.mtv, side.x, side.y, depthAlong(guard, side.x, side.y));
    guard.isGuard = !isThrough;
    if (!isThrough) keepObstacle(list, guard);
  }
  release(side);
}

/**
 * Whether a step starts by taking the middle into a wall. No plane prevents that where it lies exactly on a seam, since
 * no side faces it there.
 */
export function stepsIntoWall(mover: Mover, middle: Vec2, step: Vec2): bool {
  const length = lengthOf(step.x, step.y);
  if (length === 0) return false;
  const ahead = allocCopy<Vec2>(middle);
  translate(ahead, (mover.slop * step.x) / length, (mover.slop * step.y) / length);
  const isInside = isInWall(allocWallFilter(mover), ahead);
  release(ahead);
  return isInside;
}
