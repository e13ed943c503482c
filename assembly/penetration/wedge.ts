// The one way out that may be much longer than the overlap is deep: along two faces that open.

import { alloc, release } from "../core/stack";
import { dot, Vec2 } from "../geometry/primitives";
import { TOUCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { depthAfterShift, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, deepestObstacle, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { Flag, hasFlag } from "../world/columns";
import { findLeastShift } from "./least-shift";
import { getsDeeperThan, ShiftRules } from "./shift-rules";
import { collectInBound } from "./way-out";

/** A mover slides at most this many times its depth, which frees it from a 7° wedge. */
const WEDGE_DEPTHS: f64 = 16;
/** A way out past a round rim is only closed in on, and may end this share of the depth clear of it. */
const END_GAP_SHARE: f64 = 0.01;

/**
 * Whether the mover can slide free along the faces that `rules` allow, getting no deeper than `depth` in anything.
 * If so, `outShift` gets that way.
 */
export function findWayOutOfWedge(
  outShift: Vec2,
  mover: Mover,
  touching: ObstacleList,
  depth: f64,
  rules: ShiftRules,
): bool {
  if (!canFormWedge(deepestObstacle(touching))) return false;
  const obstacles = allocObstacles();
  const found =
    collectInBound(obstacles, mover, touching, WEDGE_DEPTHS * depth) &&
    findLeastShift(outShift, obstacles, WEDGE_DEPTHS * depth, rules) &&
    !getsDeeperThan(obstacles, depth + mover.slop, outShift.x, outShift.y) &&
    endsBetweenFaces(obstacles, outShift, END_GAP_SHARE * depth + TOUCH_SLOPS * mover.slop);
  releaseObstacles(obstacles);
  return found;
}

/**
 * Whether an obstacle can be one side of a wedge. A round dynamic body can't: a crowd of those always has some gap to
 * be shot out of, which would look like a jump.
 */
function canFormWedge(obstacle: Obstacle): bool {
  return obstacle.fixed.radius === 0 || hasFlag(obstacle.fixed.body, Flag.Static);
}

/** Whether the mover ends against something on either side. Otherwise it has gone past the end of what it was in. */
function endsBetweenFaces(obstacles: ObstacleList, shift: Vec2, maxGap: f64): bool {
  const normal = alloc<Vec2>();
  let hasLeft = false;
  let hasRight = false;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles.items[i];
    if (depthAfterShift(normal, obstacle, shift.x, shift.y) < -maxGap || !canFormWedge(obstacle)) continue;
    const side = dot(normal, -shift.y, shift.x);
    if (side > 0) hasLeft = true;
    else if (side < 0) hasRight = true;
  }
  release(normal);
  return hasLeft && hasRight;
}
