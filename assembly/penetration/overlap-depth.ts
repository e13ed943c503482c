// How deep a mover overlaps what it is in. One pair of pieces can't tell: its MTV may lead across a cut or a seam, into
// the next piece of either side.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { Axis, translate, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { collectTouching } from "../obstacle/collect";
import { facesMiddle, findFacingSide, isInWall } from "../obstacle/middle";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { allocObstacles, endOfBody, greatestDepth, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findTouchPoint } from "../obstacle/touch";
import { allocFilteredBody, BodyFilter } from "../search/filter";
import { Flag, hasFlag } from "../world/columns";
import { hasPieces } from "../world/piece";
import { allocMiddleRule, allocShiftRules } from "./shift-rules";
import { findWayOut, findWayOutThroughWalls } from "./way-out";

/** The depth of the mover's deepest overlap with any one body. Its middle is in no wall. */
export function findOverlapDepth(mover: Mover, touching: ObstacleList, walls: BodyFilter, middle: Vec2): f64 {
  let deepest: f64 = 0;
  for (let first = 0; first < touching.count && !failed(); first = endOfBody(touching, first)) {
    const body = touching.items[first].fixed.body;
    let facingDepth: f64 = 0;
    for (let i = first, end = endOfBody(touching, first); i < end; i++) {
      const obstacle = touching.items[i];
      if (obstacle.mtv.depth > touching.slop)
        facingDepth = max(facingDepth, depthOnSideOfMiddle(obstacle, mover, middle));
    }
    if (facingDepth <= deepest) continue;
    const goesOn = !hasPieces(mover.shape) && leadsIntoWall(touching.items[first], walls, mover.slop);
    deepest = max(deepest, goesOn ? facingDepth : leastWayOutOf(body, mover, facingDepth, walls, middle));
  }
  return deepest;
}

/**
 * How deep the mover is behind a side that faces its middle. That is no less than the true depth, and equal to it on a
 * flat floor. `FAR` if the fixed piece holds the middle.
 */
function depthOnSideOfMiddle(obstacle: Obstacle, mover: Mover, middle: Vec2): f64 {
  const mtv = obstacle.mtv;
  if (!hasPieces(mover.shape) && facesMiddle(obstacle.fixed, mtv.x, mtv.y, middle)) return mtv.depth;
  const side = alloc<Axis>();
  findFacingSide(side, obstacle.fixed, mover.shape, middle);
  const depth = min(side.depth + obstacle.inflation, FAR);
  release(side);
  return depth;
}

/** Whether an obstacle's MTV leaves a wall by a face that lies flush against another. */
function leadsIntoWall(obstacle: Obstacle, walls: BodyFilter, slop: f64): bool {
  if (!hasFlag(obstacle.fixed.body, Flag.Static)) return false;
  const point = alloc<Vec2>();
  findTouchPoint(point, obstacle, obstacle.mtv);
  translate(point, TOUCH_SLOPS * slop * obstacle.mtv.x, TOUCH_SLOPS * slop * obstacle.mtv.y);
  const isCovered = isInWall(walls, point);
  release(point);
  return isCovered;
}

/** The length of the least shift that clears one body, up to `bound`. 0 if there is no bound, and none is found. */
function leastWayOutOf(body: i32, mover: Mover, bound: f64, walls: BodyFilter, middle: Vec2): f64 {
  const touching = allocObstacles();
  const shift = alloc<Vec2>();
  const alone = allocCopy<Mover>(mover);
  alone.filter = null;
  alone.onlyBody = allocFilteredBody(body, mover.filter);
  collectTouching(touching, alone);
  const found =
    greatestDepth(touching) > mover.slop &&
    (hasFlag(body, Flag.Static)
      ? findWayOut(shift, alone, touching, bound, allocMiddleRule(walls, middle))
      : findWayOutThroughWalls(shift, alone, touching, bound, allocShiftRules()));
  const length: f64 = found ? lengthOf(shift.x, shift.y) : bound < FAR ? bound : 0;
  releaseObstacles(touching);
  return length;
}
