// Ways out of a piece that cross a true surface, for when its own MTV is hidden.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { edgesOf } from "../geometry/hull";
import { Axis, dot, setAxis, translate, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { collectTouching, collectWithin } from "../obstacle/collect";
import { allocTrialMover, inflateIfThin, Mover } from "../obstacle/mover";
import { depthBehind, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, greatestDepth, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes, isInternalFace, surfaceOf } from "../obstacle/planes";
import { allocShiftRules } from "../penetration/shift-rules";
import { findWayOutThroughWalls } from "../penetration/way-out";
import { isHiddenWayOut } from "./hidden-faces";

/** A piece with more faces than this is not searched for a true one. */
const MOST_FACES: i32 = 64;
/** Where a way out ends among more obstacles than this, the surface that it ends on is not looked for. */
const MOST_AT_EXIT: i32 = 4096;

/** `out` gets the shallowest face of an obstacle that is not hidden. Without one, its depth is `FAR`. */
export function findTrueFace(out: Axis, obstacle: Obstacle, mover: Mover): void {
  const hull = obstacle.hull;
  const trial = alloc<Axis>();
  setAxis(out, obstacle.mtv.x, obstacle.mtv.y, FAR);
  for (let i = 0; i < hull.count && hull.count <= MOST_FACES; i++) {
    const face = edgesOf(hull)[i];
    setAxis(trial, face.normalX, face.normalY, depthBehind(obstacle, face));
    if (trial.depth < out.depth && !isHiddenWayOut(obstacle, trial, mover)) copy<Axis>(out, trial);
  }
  release(trial);
}

/**
 * Whether a shift shorter than `bound` frees the mover. `out` gets the surface that it ends on, and the depth
 * behind it, which is 0 if the mover only touches.
 */
export function findWayOutOfWhole(out: Axis, mover: Mover, bound: f64): bool {
  const obstacles = allocObstacles();
  const trial = allocTrialMover(mover);
  const shift = alloc<Vec2>();
  inflateIfThin(trial);
  collectTouching(obstacles, trial);
  const overlaps = !failed() && greatestDepth(obstacles) > trial.slop;
  const found = !overlaps || findWayOutThroughWalls(shift, trial, obstacles, bound, allocShiftRules());
  setAxis(out, 1, 0, 0);
  if (overlaps && found) {
    const length = lengthOf(shift.x, shift.y);
    setAxis(out, shift.x / length, shift.y / length, length);
    translate(trial.shape, shift.x, shift.y);
    if (collectWithin(obstacles, trial, TOUCH_SLOPS * trial.slop, MOST_AT_EXIT))
      takeSurfaceAtExit(out, obstacles, shift);
  }
  releaseObstacles(obstacles);
  return found;
}

/** Of the surfaces that the mover touches after `shift`, `out` gets the one that it was deepest behind, if any. */
function takeSurfaceAtExit(out: Axis, touching: ObstacleList, shift: Vec2): void {
  findPlanes(touching);
  let deepest = -FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    const plane = surfaceOf(touching, obstacle, shift.x, shift.y);
    const depth = dot(plane, shift.x, shift.y) + plane.depth - obstacle.inflation;
    if (depth <= deepest || dot(plane, shift.x, shift.y) <= 0) continue;
    // In an inward corner, the mover also touches the cut that starts there.
    if (isInternalFace(touching, obstacle, plane)) continue;
    deepest = depth;
    setAxis(out, plane.x, plane.y, depth);
  }
}
