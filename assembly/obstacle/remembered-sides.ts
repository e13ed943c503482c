// Two overlaps have a side that no depth tells, and that the mover remembers. A crushed body is on the side to which
// its crusher pushed it. A body that has sunk into its one-way floor without moving is still on top of that.

import { alloc, release } from "../core/stack";
import { distanceAndNormal } from "../geometry/closest-point";
import { poseRounding } from "../geometry/measure";
import { dot, setAxis, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { FAR } from "../math/math";
import { FLUSH_SLOPS } from "../math/tolerances";
import { findCentroidOfWhole } from "../query/whole-shape";
import { Footing, standsStill } from "../world/footings";
import { isOneWay } from "../world/piece";
import { areJoined } from "./ledge";
import { Mover } from "./mover";
import { Obstacle, Solidity } from "./obstacle";
import { distanceOutOf } from "./obstacle-cast";
import { countToCompare, ObstacleList } from "./obstacle-list";

/** An MTV that is further than this cosine from a direction leads out by another side. */
export const SAME_SIDE_COS: f64 = 0.5;

/** Gives the overlaps of a sorted list the sides that the mover remembers, before the passed obstacles are dropped. */
export function recallSides(list: ObstacleList, mover: Mover, footing: Footing): void {
  if (mover.sinkage === 0 && footing.floorBody >= 0) mover.sinkage = measureSinkage(list, mover, footing);
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    const fixed = obstacle.fixed;
    if (fixed.body === footing.crusher && obstacle.mtv.depth > list.slop) {
      obstacle.keepsSide = true;
      obstacle.solidity = Solidity.Solid;
      if (dot(obstacle.mtv, footing.crushX, footing.crushY) < SAME_SIDE_COS)
        setSide(obstacle, footing.crushX, footing.crushY);
    } else if (mover.sinkage > 0 && riseOutOf(obstacle, mover) <= mover.sinkage + FLUSH_SLOPS * list.slop) {
      obstacle.keepsSide = true;
      obstacle.solidity = Solidity.Solid;
      setSide(obstacle, fixed.oneWayX, fixed.oneWayY);
    }
    if (obstacle.keepsSide) obstacle.isBeingPassed = false;
  }
}

function setSide(obstacle: Obstacle, x: f64, y: f64): void {
  setAxis(obstacle.mtv, x, y, distanceOutOf(obstacle, x, y));
}

/** How far the mover has sunk into its floor and the one-way pieces that are joined to it, or 0. */
function measureSinkage(list: ObstacleList, mover: Mover, footing: Footing): f64 {
  let floor: Obstacle | null = null;
  let sinkage = FAR;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.fixed.body !== footing.floorBody || obstacle.fixed.part !== footing.floorPart) continue;
    if (obstacle.solidity !== Solidity.Passed && obstacle.mtv.depth >= -list.slop) return 0;
    const rise = riseOutOf(obstacle, mover);
    if (rise >= sinkage) continue;
    floor = obstacle;
    sinkage = rise;
  }
  if (floor === null || !standsStill(footing, mover.shape, mover.slop + poseRounding(mover.shape))) return 0;
  for (let i = 0; i < countToCompare(list); i++) {
    const rise = riseOutOf(list.items[i], mover);
    if (rise > sinkage && rise < FAR && areJoined(floor.fixed, list.items[i].fixed, list.slop)) sinkage = rise;
  }
  return sinkage;
}

/** The way out of a one-way piece by its solid side. `FAR` unless the mover is in it, with its middle on that side. */
function riseOutOf(obstacle: Obstacle, mover: Mover): f64 {
  const fixed = obstacle.fixed;
  if (!obstacle.isBeingPassed || !isOneWay(fixed)) return FAR;
  const middle = alloc<Vec2>();
  const side = alloc<Vec2>();
  findCentroidOfWhole(middle, mover.shape);
  const distance = distanceAndNormal(side, fixed, middle.x, middle.y);
  const level = fixed.oneWayX * rotateX(fixed, side.x, side.y) + fixed.oneWayY * rotateY(fixed, side.x, side.y);
  release(middle);
  return distance > 0 && distance * level > mover.slop ? distanceOutOf(obstacle, fixed.oneWayX, fixed.oneWayY) : FAR;
}

/** The deepest of the obstacles whose side the mover remembers, if any. */
export function deepestWithKeptSide(list: ObstacleList): Obstacle | null {
  let deepest: Obstacle | null = null;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.keepsSide && (deepest === null || obstacle.mtv.depth > deepest.mtv.depth)) deepest = obstacle;
  }
  return deepest;
}
