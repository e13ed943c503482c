// The least shift that clears a list of obstacles all at once: their joint minimum translation vector.
//
// To be clear of a convex obstacle is to be outside one of its planes. So the search takes the deepest
// obstacle, tries each of its planes in turn, finds the least shift that satisfies the planes chosen so far,
// and goes on from there (branch and bound). Hidden faces lead into the next obstacle, and lose.

import { max, min } from "../core/arithmetic";
import { allocStructs, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { edgesOf } from "../geometry/hull";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { clamp, FAR, lengthOf } from "../math/math";
import { EXIT_OVERLAP_SLOPS, EXIT_PLANE_SLOPS, PARALLEL } from "../math/tolerances";
import { depthAfterShift, depthAlong, depthBehind, faceCount, isRound, Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { allowsPath, allowsPlane, ShiftRules } from "./shift-rules";

const MOST_CHOSEN: i32 = 32;
/** The planes that one search may try. It then settles for the best so far. */
const MOST_TRIALS: i32 = 600;

@unmanaged
class ShiftSearch {
  /** The length of `best`, or the bound on it until one is found. */
  length: f64;
  best: Vec2;
  obstacles: ObstacleList;
  rules: ShiftRules;
  /** The planes on the way to the branch in hand. */
  chosen: StructArray<Axis>;
  trialsLeft: i32;
  found: bool;
}

/**
 * Whether it finds a shift that is shorter than `bound`, keeps to `rules`, and clears the obstacles but for
 * `EXIT_OVERLAP_SLOPS`. `out` gets the least that `MOST_TRIALS` planes lead to, and is otherwise left alone.
 */
export function findLeastShift(out: Vec2, obstacles: ObstacleList, bound: f64, rules: ShiftRules): bool {
  const search = allocSearchFor(out, obstacles, bound, rules);
  explore(search, 0, 0, 0);
  const found = search.found;
  release(search);
  return found;
}

/**
 * Replaces a shift that clears the obstacles by the least one. False if it ran out of trials, and may have missed that.
 */
export function shortenShift(shift: Vec2, obstacles: ObstacleList, rules: ShiftRules): bool {
  const search = allocSearchFor(shift, obstacles, lengthOf(shift.x, shift.y), rules);
  search.found = true;
  explore(search, 0, 0, 0);
  const isComplete = search.trialsLeft > 0;
  release(search);
  return isComplete;
}

function allocSearchFor(best: Vec2, obstacles: ObstacleList, bound: f64, rules: ShiftRules): ShiftSearch {
  const search = alloc<ShiftSearch>();
  search.length = bound;
  search.best = best;
  search.obstacles = obstacles;
  search.rules = rules;
  search.chosen = allocStructs<Axis>(MOST_CHOSEN);
  search.trialsLeft = MOST_TRIALS;
  search.found = false;
  return search;
}

/** (x, y) is the least shift that satisfies the first `level` chosen planes. */
function explore(search: ShiftSearch, level: i32, x: f64, y: f64): void {
  const mtv = alloc<Axis>();
  const deepest = findDeepestAfterShift(mtv, search.obstacles, x, y);
  if (deepest !== null) {
    tryPlanesOf(search, level, deepest, mtv, mtv.depth + mtv.x * x + mtv.y * y);
    if (isRound(deepest, search.obstacles.slop)) tryTangentsNearBest(search, level, deepest);
  } else if (allowsPath(search.rules, search.obstacles, x, y)) {
    setVec2(search.best, x, y);
    search.length = lengthOf(x, y);
    search.found = true;
  }
  release(mtv);
}

/** The obstacle that the mover is deepest in after a shift, with its MTV in `out`. Null if it is clear of them all. */
function findDeepestAfterShift(out: Axis, obstacles: ObstacleList, x: f64, y: f64): Obstacle | null {
  const normal = alloc<Vec2>();
  let deepest: Obstacle | null = null;
  out.depth = EXIT_OVERLAP_SLOPS * obstacles.slop;
  for (let i = 0; i < obstacles.count; i++) {
    const depth = depthAfterShift(normal, obstacles.items[i], x, y);
    if (depth > out.depth) {
      setAxis(out, normal.x, normal.y, depth);
      deepest = obstacles.items[i];
    }
  }
  release(normal);
  return deepest;
}

/** Tries the plane with the given normal and depth first, and then the obstacle's other faces. */
function tryPlanesOf(search: ShiftSearch, level: i32, obstacle: Obstacle, normal: Vec2, depth: f64): void {
  const nx = normal.x;
  const ny = normal.y;
  const faces = edgesOf(obstacle.hull);
  tryPlane(search, level, obstacle, nx, ny, depth);
  for (let i = 0; i < faceCount(obstacle); i++) {
    const face = faces[i];
    // Parallel edges lie side by side, and one of them is enough.
    const repeats = i > 0 && face.normalX === faces[i - 1].normalX && face.normalY === faces[i - 1].normalY;
    if (repeats || (face.normalX === nx && face.normalY === ny)) continue;
    tryPlane(search, level, obstacle, face.normalX, face.normalY, depthBehind(obstacle, face));
  }
  if (faceCount(obstacle) === 0) {
    // A disc has no faces, and its one tangent may lead into a wall.
    tryPlane(search, level, obstacle, -ny, nx, depthAlong(obstacle, -ny, nx));
    tryPlane(search, level, obstacle, ny, -nx, depthAlong(obstacle, ny, -nx));
  }
}

/**
 * Tries the tangent of a round obstacle that is nearest to the best shift, for as long as that betters it. Any other
 * tangent keeps further off the rim than it must.
 */
function tryTangentsNearBest(search: ShiftSearch, level: i32, obstacle: Obstacle): void {
  const slop = search.obstacles.slop;
  const normal = alloc<Vec2>();
  for (let before = FAR; search.found && search.length < before - slop; ) {
    before = search.length;
    if (depthAfterShift(normal, obstacle, search.best.x, search.best.y) < -slop)
      tryPlane(search, level, obstacle, normal.x, normal.y, depthAlong(obstacle, normal.x, normal.y));
  }
  release(normal);
}

/**
 * Adds a plane to the chosen ones, and explores from the least shift that satisfies them all. The last optimum broke
 * the new plane, so the next lies on it: a problem in one dimension.
 */
function tryPlane(search: ShiftSearch, level: i32, obstacle: Obstacle, nx: f64, ny: f64, depth: f64): void {
  if (depth >= search.length || level === MOST_CHOSEN || search.trialsLeft <= 0) return;
  if (!allowsPlane(search.rules, obstacle, nx, ny, depth)) return;
  search.trialsLeft--;
  const slack = EXIT_PLANE_SLOPS * search.obstacles.slop;
  let low = -FAR;
  let high = FAR;
  for (let i = 0; i < level; i++) {
    const plane = search.chosen[i];
    const lack = plane.depth - depth * dot(plane, nx, ny);
    const gain = dot(plane, -ny, nx);
    if (Math.abs(gain) <= PARALLEL || (lack <= slack && Math.abs(gain) * search.length <= slack)) {
      if (lack > slack) return;
    } else if (gain > 0) {
      low = max(low, lack / gain);
    } else {
      high = min(high, lack / gain);
    }
  }
  if (low > high + slack) return;
  const run = clamp(0, low, high);
  const x = nx * depth - ny * run;
  const y = ny * depth + nx * run;
  if (lengthOf(x, y) >= search.length) return;
  setAxis(search.chosen[level], nx, ny, depth);
  explore(search, level + 1, x, y);
}
