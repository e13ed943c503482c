// The first thing that a shape meets along a step.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { thicknessOf } from "../geometry/measure";
import { dot, setVec2, translate } from "../geometry/primitives";
import { clamp, FAR, lengthOf } from "../math/math";
import { GRAZE_OFFSET_SLOPS, LEAST_LENGTH, OWN_SIZE_SLOPS, SEAM_PROBE_DEPTHS, TOUCH_SLOPS } from "../math/tolerances";
import { collectAndCast, collectTouching } from "../obstacle/collect";
import { allocMover, allocTrialMover, Mover } from "../obstacle/mover";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes, firstBlocker, surfaceOf } from "../obstacle/planes";
import { allocArrival, describeTouch } from "../obstacle/touch";
import { Hit, HitKind, hasLowerPart, isMiss, setHitDistance } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { hasPieces, Piece } from "../world/piece";

/** Grazes that turn out not to block, in a row, before the cast gives up. */
const MOST_GRAZES: i32 = 4096;

/** `out` gets the first hit of a shape that moves by (dx, dy), or a miss. */
export function castShape(out: Hit, filter: BodyFilter, shape: Piece, dx: f64, dy: f64): void {
  const length = lengthOf(dx, dy);
  out.body = -1;
  if (length <= LEAST_LENGTH) return;
  const mover = allocMover(shape, filter, length);
  if (!hasPieces(shape) && thicknessOf(shape) > OWN_SIZE_SLOPS * mover.slop) {
    castAside(out, mover, dx, dy, 0);
  } else {
    castThinShape(out, mover, dx, dy);
  }
  release(mover);
}

/**
 * A thin shape is inflated so that it can't slip through seams, and would then catch on all that it grazes. Of two
 * copies a hair to either side, a graze stops only one, so the later hit counts.
 */
function castThinShape(out: Hit, mover: Mover, dx: f64, dy: f64): void {
  const aside = GRAZE_OFFSET_SLOPS * mover.slop;
  const leftStartsInside = castAside(out, mover, dx, dy, aside);
  if (isMiss(out) && !leftStartsInside) return;
  const right = alloc<Hit>();
  const rightStartsInside = castAside(right, mover, dx, dy, -aside);
  const outDistance = isMiss(out) ? FAR : out.distance;
  const rightDistance = isMiss(right) ? FAR : right.distance;
  let takesRight: bool = false;
  if (outDistance < rightDistance - mover.slop)
    takesRight = !(rightStartsInside && isInWallBeside(mover, dx, dy, -aside, outDistance));
  else if (rightDistance < outDistance - mover.slop)
    takesRight = leftStartsInside && isInWallBeside(mover, dx, dy, aside, rightDistance);
  // A copy that is inside a wall may have met a hidden face.
  else if (!isMiss(out)) takesRight = hasLowerPart(right, out) || (leftStartsInside && !hasLowerPart(out, right));
  if (takesRight) copy<Hit>(out, right);
  release(right);
}

/**
 * Whether a copy is inside a wall that the shape itself only runs along, just past some distance. It has then not got
 * by what stopped the other there, as in an inner corner.
 */
function isInWallBeside(mover: Mover, dx: f64, dy: f64, aside: f64, distance: f64): bool {
  const touching = allocObstacles();
  const trial = allocTrialMover(mover);
  const length = lengthOf(dx, dy);
  const along = distance + SEAM_PROBE_DEPTHS * mover.slop;
  translate(trial.shape, (dx * along - dy * aside) / length, (dy * along + dx * aside) / length);
  collectTouching(touching, trial);
  const isInside = isJustInside(touching, trial);
  releaseObstacles(touching);
  return isInside;
}

/** Whether a copy of a thin mover is in something by no more than its offset explains. */
function isJustInside(touching: ObstacleList, trial: Mover): bool {
  for (let i = 0; i < touching.count; i++) {
    const depth = touching.items[i].mtv.depth - trial.leastThickness;
    if (depth > trial.slop && depth <= (GRAZE_OFFSET_SLOPS + TOUCH_SLOPS) * trial.slop) return true;
  }
  return false;
}

/**
 * Casts a copy of the mover that is `aside` to the left. `out` gets its hit, as the mover itself would make it. Returns
 * whether that offset put the copy inside something at the start.
 */
function castAside(out: Hit, mover: Mover, dx: f64, dy: f64, aside: f64): bool {
  const touching = allocObstacles();
  const trial = allocTrialMover(mover);
  const length = lengthOf(dx, dy);
  const asideX = (-dy / length) * aside;
  const asideY = (dx / length) * aside;
  let done: f64 = 0;
  let startsInside: bool = false;
  out.body = -1;
  translate(trial.shape, asideX, asideY);
  for (let leg = 0; leg < MOST_GRAZES && !failed(); leg++) {
    const clear = collectAndCast(touching, trial, dx * (1 - done), dy * (1 - done));
    if (leg === 0) startsInside = isJustInside(touching, trial);
    findPlanes(touching);
    const obstacle = firstBlocker(touching, dx, dy);
    if (obstacle !== null) {
      const plane = surfaceOf(touching, obstacle, dx, dy);
      const gap = obstacle.inflation - plane.depth - dot(plane, asideX, asideY);
      // Only a thin shape has stopped short of the true surface.
      const rest: f64 = aside === 0 ? 0 : clamp(gap / -dot(plane, dx, dy), -done, 1 - done);
      describeTouch(out, allocArrival(obstacle, rest * dx - asideX, rest * dy - asideY), plane, HitKind.Surface);
      setHitDistance(out, (done + rest) * length, done + rest);
    }
    if (obstacle !== null || clear === 1) break;
    done += clear * (1 - done);
    setVec2(trial.shape, mover.shape.x + asideX + dx * done, mover.shape.y + asideY + dy * done);
  }
  releaseObstacles(touching);
  return startsInside;
}
