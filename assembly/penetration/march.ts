// Some way out of a solid mass, found by following straight lines. It bounds the search for the least one.

import { min } from "../core/arithmetic";
import { allocStructs, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { edgesOf } from "../geometry/hull";
import { findBounds } from "../geometry/measure";
import { Aabb, Axis, centerX, centerY, dot, setVec2, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { PARALLEL } from "../math/tolerances";
import { collectTouching } from "../obstacle/collect";
import { allocTrialMover, Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { allocObstacles, distanceOutOfAll, releaseObstacles } from "../obstacle/obstacle-list";
import { findNearestOutlineEdge } from "../query/outline";
import { keepsMiddleOut, ShiftRules } from "./shift-rules";

/** Besides the most direct one. */
const MOST_FACE_DIRECTIONS: i32 = 8;
const MOST_STEPS: i32 = 1 << 16;

/** A unit direction (x, y), and how far along it the mover is known not to be clear. */
@unmanaged
class March extends Vec2 {
  distance: f64;
}

/**
 * Whether a straight shift shorter than `lastBound` frees the mover. `out` gets the shortest that is found.
 * The lines follow the faces of the obstacle `deepest`, up to `firstBound`, and then twice as far each round.
 */
export function findStraightShift(
  out: Vec2,
  mover: Mover,
  deepest: Obstacle,
  firstBound: f64,
  lastBound: f64,
  rules: ShiftRules,
): bool {
  const touching = allocObstacles();
  const trial = allocTrialMover(mover);
  const marches = allocStructs<March>(1 + MOST_FACE_DIRECTIONS);
  const count = chooseDirections(marches, deepest);
  let stepsLeft = MOST_STEPS;
  let found = false;
  for (let bound = firstBound; !found && stepsLeft > 0 && !failed(); bound *= 2) {
    let longest = min(bound, lastBound);
    for (let i = 0; i < count; i++) {
      const march = marches[i];
      for (; march.distance < longest && stepsLeft > 0 && !failed(); stepsLeft--) {
        setVec2(trial.shape, mover.shape.x + march.x * march.distance, mover.shape.y + march.y * march.distance);
        if (!keepsMiddleOut(rules, march.x * march.distance, march.y * march.distance)) {
          march.distance = FAR;
          break;
        }
        collectTouching(touching, trial);
        const step = distanceOutOfAll(touching, march.x, march.y);
        if (step === 0) {
          setVec2(out, march.x * march.distance, march.y * march.distance);
          longest = lengthOf(out.x, out.y);
          found = true;
        }
        march.distance = step === 0 ? FAR : march.distance + step;
      }
    }
    let least = FAR;
    for (let i = 0; i < count; i++) least = min(least, marches[i].distance);
    if (bound >= lastBound || least === FAR) break;
  }
  releaseObstacles(touching);
  return found;
}

function setMarch(out: March, x: f64, y: f64): void {
  setVec2(out, x, y);
  out.distance = 0;
}

/** `out` gets the most direct way out of an obstacle, and some of its faces' normals. Returns how many that is. */
function chooseDirections(out: StructArray<March>, obstacle: Obstacle): i32 {
  setMostDirect(out[0], obstacle);
  const hull = obstacle.hull;
  let count = 1;
  for (let i = 0; i < hull.count && count <= MOST_FACE_DIRECTIONS; i += ((hull.count - 1) >> 3) + 1) {
    const face = edgesOf(hull)[i];
    if (dot(out[count - 1], face.normalX, face.normalY) <= 1 - PARALLEL)
      setMarch(out[count++], face.normalX, face.normalY);
  }
  return count;
}

/** In an outline, the way to its nearest true edge. Otherwise, the obstacle's own way out. */
function setMostDirect(out: March, obstacle: Obstacle): void {
  const outline = obstacle.fixed.outline;
  setMarch(out, obstacle.mtv.x, obstacle.mtv.y);
  if (outline === null) return;
  const bounds = alloc<Aabb>();
  const toEdge = alloc<Axis>();
  findBounds(bounds, obstacle.moving, 0);
  findNearestOutlineEdge(toEdge, obstacle.fixed, outline, centerX(bounds), centerY(bounds));
  setMarch(out, toEdge.x, toEdge.y);
  release(bounds);
}
