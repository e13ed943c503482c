// Shifts a rising character sideways, past a corner that it only just catches.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { translate, Vec2 } from "../geometry/primitives";
import { PARALLEL } from "../math/tolerances";
import { Path, shiftMover } from "../mover/path";
import { collectAndCast } from "../obstacle/collect";
import { allocTrialMover, Mover } from "../obstacle/mover";
import { depthAlong } from "../obstacle/obstacle";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { blocks, findPlanes, isBlocked } from "../obstacle/planes";
import { Character, riseOf, setRunAndRise } from "./character";

/** Whether it has shifted the mover of a blocked path, which must then be retried. That takes none of the step. */
export function nudgePastCorner(path: Path, character: Character): bool {
  const shift = alloc<Vec2>();
  const found = findCornerNudge(shift, character, path.mover, path.touching, path.wanted);
  if (found) shiftMover(path, shift.x, shift.y, 1 - path.left);
  release(shift);
  return found;
}

/**
 * Whether a shift of at most `cornerNudge` lets a blocked step rise on. `out` gets the shorter of the two sides.
 * `touching` has its planes.
 */
function findCornerNudge(out: Vec2, character: Character, mover: Mover, touching: ObstacleList, step: Vec2): bool {
  const rise = riseOf(character, step.x, step.y);
  if (rise <= PARALLEL * (Math.abs(step.x) + Math.abs(step.y))) return false;
  const lift = alloc<Vec2>();
  setRunAndRise(lift, character, 0, rise);
  let right: f64 = 0;
  let left: f64 = 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, lift.x, lift.y, touching.slop)) continue;
    right = max(right, depthAlong(obstacle, character.upY, -character.upX));
    left = max(left, depthAlong(obstacle, -character.upY, character.upX));
  }
  const found =
    right > 0 &&
    (clearsBy(out, character, mover, right <= left ? right : -left, lift) ||
      clearsBy(out, character, mover, right <= left ? -left : right, lift));
  release(lift);
  return found;
}

/** Whether the mover may go sideways by `run`, and can then start on `lift`. `out` gets that shift. */
function clearsBy(out: Vec2, character: Character, mover: Mover, run: f64, lift: Vec2): bool {
  if (Math.abs(run) > character.cornerNudge + mover.slop) return false;
  const touching = allocObstacles();
  const trial = allocTrialMover(mover);
  setRunAndRise(out, character, run, 0);
  let clears = isFreeToGo(touching, trial, out, true);
  translate(trial.shape, out.x, out.y);
  clears = clears && isFreeToGo(touching, trial, lift, false);
  releaseObstacles(touching);
  return clears;
}

/** Whether the mover can start on a step, or with `wholeWay` finish it. */
function isFreeToGo(touching: ObstacleList, mover: Mover, step: Vec2, wholeWay: bool): bool {
  const clear = collectAndCast(touching, mover, step.x, step.y);
  findPlanes(touching);
  return !isBlocked(touching, step.x, step.y) && (clear === 1 || !wholeWay);
}
