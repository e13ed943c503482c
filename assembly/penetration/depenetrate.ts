// Depenetration: the search for a way out, for a mover that overlaps something.

import { min } from "../core/arithmetic";
import { FAR, lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { BURIED_SHARE } from "../core/tolerances";
import { thicknessOf } from "../geometry/measure";
import { translate, Vec2 } from "../geometry/primitives";
import { collectWithin } from "./collect";
import { findLeastShift, ShiftRules, shortenShift } from "./least-shift";
import { findStraightShift } from "./march";
import { Mover } from "./mover";
import { deepestObstacle, greatestDepth, ObstacleList, popObstacles, pushObstacles } from "./obstacle-list";

/** A body that is not buried is pushed at most this many times its depth, which frees it from a 7° wedge. */
const WEDGE_DEPTHS: f64 = 16;
/** Most ways out are shorter than this many times the depth, and a short search is much the cheaper. */
const USUAL_DEPTHS: f64 = 1.5;
/** The first round of straight lines goes this many times the depth. */
const MARCH_DEPTHS: f64 = 4;
/** A search gives up among more obstacles than this, plus so many for each that the mover touches. */
const MOST_NEARBY: i32 = 256;
const NEARBY_PER_TOUCHING: i32 = 8;

/**
 * Shifts `mover.shape` out of what it overlaps. `touching` is what `collectTouching` gave for it. Returns true if it
 * moved, and `touching` is then out of date. False means that it was free, or that no way out was found.
 * Only a buried mover may cross walls. Any other stays where it is, rather than leap to the end of its corridor.
 */
export function depenetrate(mover: Mover, touching: ObstacleList): bool {
  const depth = greatestDepth(touching);
  if (depth <= mover.slop || failed()) return false;
  const shift = push<Vec2>();
  const found =
    depth >= buriedDepthOf(touching)
      ? findWayOutThroughWalls(shift, mover, touching, FAR)
      : findNearbyWayOut(shift, mover, touching, WEDGE_DEPTHS * depth, FAR);
  if (found) translate(mover.shape, shift.x, shift.y);
  pop(shift);
  return found;
}

/**
 * Whether it finds a shift that frees the mover, is shorter than `maxLength`, leaves no obstacle by a plane deeper than
 * `maxPlaneDepth`, and crosses no wall: the mover's middle enters nothing. `outShift` gets the shortest that it finds.
 * `touching` is what `collectTouching` gave for the mover, and is not empty.
 */
export function findNearbyWayOut(
  outShift: Vec2,
  mover: Mover,
  touching: ObstacleList,
  maxLength: f64,
  maxPlaneDepth: f64,
): bool {
  const rules = pushRules(maxPlaneDepth, buriedDepthOf(touching));
  const usual = USUAL_DEPTHS * greatestDepth(touching);
  const found =
    (usual < maxLength && searchWithin(outShift, mover, touching, usual, rules)) ||
    searchWithin(outShift, mover, touching, maxLength, rules);
  pop(rules);
  return found;
}

/** `findNearbyWayOut` with no rule but `maxLength`. */
export function findWayOutThroughWalls(outShift: Vec2, mover: Mover, touching: ObstacleList, maxLength: f64): bool {
  const rules = pushRules(FAR, FAR);
  const deepest = deepestObstacle(touching);
  const depth = deepest.mtv.depth;
  let found = searchWithin(outShift, mover, touching, min(USUAL_DEPTHS * depth + mover.slop, maxLength), rules);
  if (!found) {
    // Deep in a solid mass the search would branch too often, so straight lines give it a bound first.
    found = findStraightShift(outShift, mover, deepest, MARCH_DEPTHS * (depth + mover.slop), maxLength);
    if (found) shorten(outShift, mover, touching, rules);
    else found = maxLength < FAR && searchWithin(outShift, mover, touching, maxLength, rules);
  }
  pop(rules);
  return found;
}

/** The depth at which the mover's middle is inside, judged by its piece that is deepest. */
function buriedDepthOf(touching: ObstacleList): f64 {
  const deepest = deepestObstacle(touching);
  return BURIED_SHARE * (thicknessOf(deepest.moving) + deepest.inflation);
}

function pushRules(maxPlaneDepth: f64, wallDepth: f64): ShiftRules {
  const rules = push<ShiftRules>();
  rules.maxPlaneDepth = maxPlaneDepth;
  rules.wallDepth = wallDepth;
  return rules;
}

/** `out` gets the obstacles within `bound`. False if there are far more of them than the mover touches. */
function collectNearby(out: ObstacleList, mover: Mover, touching: ObstacleList, bound: f64): bool {
  return collectWithin(out, mover, bound, MOST_NEARBY + NEARBY_PER_TOUCHING * touching.count) && !failed();
}

function searchWithin(outShift: Vec2, mover: Mover, touching: ObstacleList, bound: f64, rules: ShiftRules): bool {
  const nearby = pushObstacles();
  const found = collectNearby(nearby, mover, touching, bound) && findLeastShift(outShift, nearby, bound, rules);
  popObstacles(nearby);
  return found;
}

function shorten(shift: Vec2, mover: Mover, touching: ObstacleList, rules: ShiftRules): void {
  const nearby = pushObstacles();
  if (collectNearby(nearby, mover, touching, lengthOf(shift.x, shift.y))) shortenShift(shift, nearby, rules);
  popObstacles(nearby);
}
