// How far a body must go to be out of the way of a platform that has made a substep.
//
// The platform's frame makes this a plain move. Had a body been fixed to the platform, it would now be somewhere else.
// From there it slides back toward its true place, with only the platform in its way, and it belongs where that ends.
// So any speed is safe, and one-way platforms follow the rules that they have for every mover.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { pointNoise } from "../geometry/measure";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { FAR, lengthOf } from "../math/math";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { allocResponse, ResponseKind } from "../mover/response";
import { travel } from "../mover/travel";
import { collectWithin } from "../obstacle/collect";
import { allocMover, allocTrialMover, Mover } from "../obstacle/mover";
import { allowedDepth } from "../obstacle/obstacle";
import {
  allocObstacles,
  deepestObstacle,
  greatestDepth,
  ObstacleList,
  releaseObstacles,
} from "../obstacle/obstacle-list";
import { findLeastShift } from "../penetration/least-shift";
import { allocShiftRules } from "../penetration/shift-rules";
import { Displaced, findDisplaced } from "../pushing/displaced";
import { findCentroidOfWhole } from "../query/whole-shape";
import { allocFilteredBody, allocFilterOfOnly } from "../search/filter";
import { positionOf } from "../world/columns";
import { allocWholeBody, boundingRadiusOf, rotatePiece } from "../world/piece";
import { findStepOfPoint, lengthOfSubstep, Substep } from "./substep";

/** A slide leaves a round surface by its tangent. Each further one gets nearer to the true place. */
const MOST_SLIDES: i32 = 4;
/** A turn about a centroid moves no point of a shape further than this many radii times its angle. */
const SWING_RADII: f64 = 2;
/** In a corner of the platform, the way out of an overlap is longer than its depth. */
const LIFT_SWINGS: f64 = 2;

/**
 * Whether the platform has come into a body's place. If so, `out` gets the way from there, and `outStep` how the
 * platform would have taken the body along.
 */
export function findWayAside(out: Vec2, outStep: Vec2, substep: Substep, id: i32): bool {
  const ghost = allocGhost(substep, id);
  setVec2(outStep, -ghost.shape.x, -ghost.shape.y);
  attachGhost(ghost, substep);
  translate(outStep, ghost.shape.x, ghost.shape.y);
  const isInTheWay = findShift(out, ghost);
  release(ghost.shape);
  return isInTheWay;
}

/** A copy of a body where the substep found it, which meets nothing but the platform. */
function allocGhost(substep: Substep, id: i32): Mover {
  const shape = allocWholeBody(id);
  const record: Displaced | null = findDisplaced(substep.pushing.bodies, id);
  if (record !== null) setVec2(shape, record.markX, record.markY);
  const ghost = allocMover(shape, allocFilterOfOnly(substep.platform, id), lengthOfSubstep(substep));
  if (record !== null) ghost.footing = record.footing;
  return ghost;
}

/** Takes a ghost along with the platform. It keeps its angle, and is lifted out of what that makes it overlap. */
function attachGhost(ghost: Mover, substep: Substep): void {
  const touching = allocObstacles();
  const shape = ghost.shape;
  const step = alloc<Vec2>();
  const turned = allocTrialMover(ghost);
  findStepOfPoint(step, substep, shape.x, shape.y);
  translate(turned.shape, step.x, step.y);
  rotatePiece(turned.shape, substep.turn);
  if (substep.angle > 0) {
    findCentroidOfWhole(step, shape);
    findStepOfPoint(step, substep, step.x, step.y);
  }
  translate(shape, step.x, step.y);

  const swing = SWING_RADII * boundingRadiusOf(shape.body) * substep.angle;
  collectWithin(touching, turned, swing + ghost.slop, Limit.TouchedPieces);
  const overlap = max(greatestDepth(touching), 0);
  if (touching.count > 0 && (swing > 0 || overlap > ghost.slop)) {
    // Only an overlap that came of rounding is made good.
    const kept = overlap > allowedDepth(deepestObstacle(touching), ghost.slop) ? overlap : 0;
    liftOut(ghost, touching, substep.platform, kept, LIFT_SWINGS * (swing + overlap - kept));
  }
  releaseObstacles(touching);
}

/** Shifts a ghost by no more than `bound`, until it is only `kept` deep in the platform, all of which is solid here. */
function liftOut(ghost: Mover, room: ObstacleList, platform: i32, kept: f64, bound: f64): void {
  const shift = alloc<Vec2>();
  const solid = allocTrialMover(ghost);
  solid.filter = null;
  solid.onlyBody = allocFilteredBody(platform, ghost.filter);
  collectWithin(room, solid, bound, Limit.TouchedPieces);
  for (let i = 0; i < room.count; i++) room.items[i].hull.radius -= kept;
  if (findLeastShift(shift, room, bound + ghost.slop, allocShiftRules())) translate(ghost.shape, shift.x, shift.y);
  release(shift);
}

/** Slides a ghost toward its body. If the platform stops it short, `out` gets the way from the body to it. */
function findShift(out: Vec2, ghost: Mover): bool {
  const shape = ghost.shape;
  const body = positionOf(shape.body);
  const response = allocResponse(ResponseKind.Slide, 0);
  const noise = SEARCH_ROUNDINGS * pointNoise(shape.x, shape.y, 0);
  let before = FAR;
  let gap = lengthOf(shape.x - body.x, shape.y - body.y);
  for (let i = 0; i < MOST_SLIDES && gap > noise && gap < before - ghost.slop; i++) {
    const dx = body.x - shape.x;
    const dy = body.y - shape.y;
    travel(out, ghost, dx, dy, response, null);
    before = gap;
    gap = out.x === dx && out.y === dy ? 0 : lengthOf(shape.x - body.x, shape.y - body.y);
  }
  setVec2(out, shape.x - body.x, shape.y - body.y);
  release(response);
  return gap > noise;
}
