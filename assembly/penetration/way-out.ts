// The searches for a shift that frees a mover. Each takes `touching`: what `collectTouching` gave, which is not empty.

import { min } from "../core/arithmetic";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { collectWithin } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import {
  allocObstacles,
  deepestObstacle,
  greatestDepth,
  ObstacleList,
  releaseObstacles,
} from "../obstacle/obstacle-list";
import { shortenAlongFaces } from "./face-search";
import { findLeastShift, shortenShift } from "./least-shift";
import { findStraightShift } from "./march";
import { ShiftRules } from "./shift-rules";

/** Most ways out are shorter than this many times the depth, and a short search is much the cheaper. */
const USUAL_DEPTHS: f64 = 1.5;
/** The first round of straight lines goes this many times the depth. */
const MARCH_DEPTHS: f64 = 4;
/** A search gives up among more obstacles than this, plus so many for each that the mover touches. */
const MOST_OBSTACLES: i32 = 256;
const OBSTACLES_PER_TOUCHING: i32 = 8;

/** Whether it finds a shift that is shorter than `maxLength` and keeps to `rules`. `outShift` gets the shortest. */
export function findWayOut(
  outShift: Vec2,
  mover: Mover,
  touching: ObstacleList,
  maxLength: f64,
  rules: ShiftRules,
): bool {
  const usual = USUAL_DEPTHS * greatestDepth(touching);
  return (
    (usual < maxLength && searchWithin(outShift, mover, touching, usual, rules)) ||
    searchWithin(outShift, mover, touching, maxLength, rules)
  );
}

/** `findWayOut` for a mover that may be deep in a solid mass. Of the rules, it takes only those on the middle. */
export function findWayOutThroughWalls(
  outShift: Vec2,
  given: Mover,
  touching: ObstacleList,
  maxLength: f64,
  rules: ShiftRules,
): bool {
  const mover = allocCopy<Mover>(given);
  mover.mergesTiles = true;
  const deepest = deepestObstacle(touching);
  const depth = deepest.mtv.depth;
  let found = searchWithin(outShift, mover, touching, min(USUAL_DEPTHS * depth + mover.slop, maxLength), rules);
  if (!found) {
    // Deep in a solid mass the search would branch too often, so straight lines give it a bound first.
    found = findStraightShift(outShift, mover, deepest, MARCH_DEPTHS * (depth + mover.slop), maxLength, rules);
    if (found) shorten(outShift, mover, touching, rules);
    else found = maxLength < FAR && searchWithin(outShift, mover, touching, maxLength, rules);
  }
  release(mover);
  return found;
}

/** `out` gets the obstacles within `bound`. False if there are far more of them than the mover touches. */
export function collectInBound(out: ObstacleList, mover: Mover, touching: ObstacleList, bound: f64): bool {
  return collectWithin(out, mover, bound, MOST_OBSTACLES + OBSTACLES_PER_TOUCHING * touching.count) && !failed();
}

function searchWithin(outShift: Vec2, mover: Mover, touching: ObstacleList, bound: f64, rules: ShiftRules): bool {
  const obstacles = allocObstacles();
  const found = collectInBound(obstacles, mover, touching, bound) && findLeastShift(outShift, obstacles, bound, rules);
  releaseObstacles(obstacles);
  return found;
}

function shorten(shift: Vec2, mover: Mover, touching: ObstacleList, rules: ShiftRules): void {
  const obstacles = allocObstacles();
  if (
    collectInBound(obstacles, mover, touching, lengthOf(shift.x, shift.y)) &&
    !shortenShift(shift, obstacles, rules)
  ) {
    // Only branch and bound follows a round rim.
    if (shortenAlongFaces(shift, obstacles, rules)) shortenShift(shift, obstacles, rules);
  }
  releaseObstacles(obstacles);
}
