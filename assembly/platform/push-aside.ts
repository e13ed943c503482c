// Pushes bodies out of the way of a platform that has made a substep.
//
// The platform's frame makes this a plain move. Had a body been fixed to the platform, it would now be somewhere else.
// From there it slides back toward its true place, with only the platform in its way, and it belongs where that ends.
// So any speed is safe, and one-way platforms follow the rules that they have for every mover.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { distanceToPoint } from "../geometry/closest-point";
import { pointNoise } from "../geometry/measure";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { FAR, lengthOf } from "../math/math";
import { LEAST_LENGTH, SEARCH_ROUNDINGS, TOUCH_SLOPS } from "../math/tolerances";
import { allocResponse, ResponseKind } from "../mover/response";
import { travel } from "../mover/travel";
import { collectWithin } from "../obstacle/collect";
import { findMiddle } from "../obstacle/middle";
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
import { Displaced, Fate, findDisplaced, recordOf } from "../pushing/displaced";
import { pushBody, takeUpSlack } from "../pushing/push";
import { beginRound, Pushing } from "../pushing/pushing";
import { findCentroidOfWhole } from "../query/whole-shape";
import { allocFilteredBody, allocFilterOfOnly } from "../search/filter";
import { positionOf } from "../world/columns";
import { allocWholeBody, boundingRadiusOf, rotatePiece } from "../world/piece";
import { findBodiesNear, findStepOfPoint, Substep } from "./substep";

/** One body can be pushed into the platform's way by another, so the bodies are gone over until none has moved. */
const MOST_PASSES: i32 = 8;
/** A body that slides along a wall stops now and then, to see whether it is out of the way yet. */
const MOST_PUSHES: i32 = 32;
/** A slide leaves a round surface by its tangent. Each further one gets nearer to the true place. */
const MOST_SLIDES: i32 = 4;
/** A turn about a centroid moves no point of a shape further than this many radii times its angle. */
const SWING_RADII: f64 = 2;
/** In a corner of the platform, the way out of an overlap is longer than its depth. */
const LIFT_SWINGS: f64 = 2;

/** The platform is at the end of the substep. */
export function pushBodiesAside(substep: Substep): void {
  const pushing = substep.pushing;
  const bodies = pushing.bodies;
  let anyMoved: bool = true;
  for (let i = 0; i < bodies.count; i++) {
    bodies.items[i].beforeX = positionOf(bodies.items[i].id).x;
    bodies.items[i].beforeY = positionOf(bodies.items[i].id).y;
  }
  for (let pass = 0; pass < MOST_PASSES && anyMoved && !failed(); pass++) {
    beginRound(pushing);
    for (let i = 0; i < bodies.count; i++) bodies.items[i].fate &= ~Fate.Pinned;
    findBodiesNear(substep, substep.filter, substep.platform, substep.angle * substep.radius, -substep.dx, -substep.dy);
    anyMoved = false;
    for (let i = 0; i < substep.found.count && !failed(); i++)
      if (pushBodyAside(substep, substep.found.items[i].id)) anyMoved = true;
  }
  for (let i = 0; i < bodies.count; i++)
    if ((bodies.items[i].fate & Fate.Pinned) !== 0) bodies.items[i].fate |= Fate.Crushed;
  takeUpSlack(pushing);
}

/** Pushes one body out of the platform's way. Returns whether it has moved by more than a slop. */
function pushBodyAside(substep: Substep, id: i32): bool {
  const pushing = substep.pushing;
  const from = alloc<Vec2>();
  const shift = alloc<Vec2>();
  const ghost = allocGhost(substep, id);
  const overlap = attachGhost(ghost, substep);
  setVec2(from, positionOf(id).x, positionOf(id).y);
  if (overlap === FAR) recordOf(pushing.bodies, id).fate |= Fate.Pinned;
  for (let i = 0; overlap < FAR && findShift(shift, ghost) && !failed(); i++) {
    if (i === MOST_PUSHES) {
      if (lengthOf(shift.x, shift.y) > TOUCH_SLOPS * ghost.slop) pinAt(pushing, recordOf(pushing.bodies, id), from);
      break;
    }
    const jamsBefore = pushing.jamCount;
    const shortfall = pushBody(pushing, recordOf(pushing.bodies, id), shift.x, shift.y);
    if (shortfall === 0) continue;
    if (overlap + shortfall > TOUCH_SLOPS * ghost.slop) pinJammed(pushing, jamsBefore);
    break;
  }
  const hasMoved = lengthOf(positionOf(id).x - from.x, positionOf(id).y - from.y) > ghost.slop;
  release(from);
  return hasMoved;
}

/**
 * Takes a body back to its start and pins it, after two faces of a concave platform have sent it to and fro along a
 * wall.
 */
function pinAt(pushing: Pushing, body: Displaced, start: Vec2): void {
  const dx = start.x - positionOf(body.id).x;
  const dy = start.y - positionOf(body.id).y;
  if (lengthOf(dx, dy) > LEAST_LENGTH) pushBody(pushing, body, dx, dy);
  body.fate |= Fate.Pinned;
}

/** Pins each body that has jammed since `jamsBefore`, so that a whole row is crushed, from the platform to the wall. */
function pinJammed(pushing: Pushing, jamsBefore: i32): void {
  for (let i = 0; i < pushing.bodies.count; i++)
    if (pushing.bodies.items[i].jamNumber > jamsBefore) pushing.bodies.items[i].fate |= Fate.Pinned;
}

/** A copy of a body where the substep found it, which meets nothing but the platform. */
function allocGhost(substep: Substep, id: i32): Mover {
  const shape = allocWholeBody(id);
  const record: Displaced | null = findDisplaced(substep.pushing.bodies, id);
  if (record !== null) setVec2(shape, record.substepX, record.substepY);
  const travelled = lengthOf(substep.dx, substep.dy) + substep.angle * substep.radius;
  return allocMover(shape, allocFilterOfOnly(substep.platform, id), travelled);
}

/**
 * Takes a ghost along with the platform. It keeps its angle, and is lifted out of what that makes it overlap. Returns
 * how deep it was in the platform already, or `FAR` if the platform holds its middle.
 */
function attachGhost(ghost: Mover, substep: Substep): f64 {
  const touching = allocObstacles();
  const shape = ghost.shape;
  const step = alloc<Vec2>();
  const turned = allocTrialMover(ghost);
  findStepOfPoint(step, substep, shape.x, shape.y);
  translate(turned.shape, step.x, step.y);
  rotatePiece(turned.shape, substep.turn);
  findCentroidOfWhole(step, shape);
  findStepOfPoint(step, substep, step.x, step.y);
  translate(shape, step.x, step.y);

  const swing = SWING_RADII * boundingRadiusOf(shape.body) * substep.angle;
  collectWithin(touching, turned, swing + ghost.slop, Limit.TouchedPieces);
  let overlap = max(greatestDepth(touching), 0);
  if (overlap > ghost.slop && holdsMiddle(touching, turned)) {
    overlap = FAR;
  } else if (touching.count > 0 && (swing > 0 || overlap > ghost.slop)) {
    // Only an overlap that came of rounding is made good.
    const kept = overlap > allowedDepth(deepestObstacle(touching), ghost.slop) ? overlap : 0;
    liftOut(ghost, touching, substep.platform, kept, LIFT_SWINGS * (swing + overlap - kept));
  }
  releaseObstacles(touching);
  return overlap;
}

function holdsMiddle(touching: ObstacleList, mover: Mover): bool {
  const middle = alloc<Vec2>();
  let holds: bool = false;
  findMiddle(middle, mover);
  for (let i = 0; i < touching.count && !holds; i++)
    holds = distanceToPoint(touching.items[i].fixed, middle.x, middle.y) < -touching.slop;
  release(middle);
  return holds;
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
