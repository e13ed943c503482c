// Pushing: a body that is blocked by another makes that one move on first, and so down a row of any length.
// Every body sweeps its own way, so none is ever pushed through anything. A row is kept as a chain of records rather
// than as nested calls, since it may be longer than the stack is deep.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { allocResponse, projectOnPlane, Response, ResponseKind } from "../mover/response";
import { collectAndCast } from "../obstacle/collect";
import { allocMover, Mover } from "../obstacle/mover";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes, isBlocked } from "../obstacle/planes";
import { allocMiddleIfSqueezed, keepMiddleOut, stepsIntoWall } from "../penetration/squeeze";
import { allocMoveFilter, Include } from "../search/filter";
import { layersOf, positionOf } from "../world/columns";
import { allocWholeBody, boundingRadiusOf } from "../world/piece";
import { beginPush, beginPushOfBlocker, hasNoFloor, putWallsFirst, slideAlongWalls } from "./blockers";
import { Displaced, displace, Fate } from "./displaced";
import { changeMode, isOutOfLegs, Pushing, PushMode } from "./pushing";

/** A body slides along a wall at most this many times as far as it is pushed. In a narrower wedge it jams. */
const MOST_SLIDE: f64 = 16;

/** A mover for a body that is displaced. It passes over the body `ignored`, which may be -1. */
export function allocDisplacedMover(id: i32, ignored: i32, travel: f64): Mover {
  const filter = allocMoveFilter(id, layersOf(id).mask, Include.Statics | Include.Dynamics);
  filter.ignoreToo = ignored;
  return allocMover(allocWholeBody(id), filter, travel);
}

/**
 * Pushes a body by (dx, dy), which is not 0, and returns how far it falls short along that, if it jams. After a slide
 * it may also stop early, since the push may no longer be needed.
 */
export function pushBody(pushing: Pushing, body: Displaced, dx: f64, dy: f64): f64 {
  beginPush(body, null, dx, dy);
  finishPush(pushing, body);
  body.beforeX = positionOf(body.id).x;
  body.beforeY = positionOf(body.id).y;
  return body.jamNumber > 0 ? body.left : 0;
}

/**
 * A body is pushed before it is known how far its pusher gets. After a jam, this takes each back over its last push,
 * until it rests against something. Pushers come first in the list.
 */
export function takeUpSlack(pushing: Pushing): void {
  if (pushing.jamCount === 0 && pushing.mode === PushMode.AlongNormals) return;
  for (let i = 0; i < pushing.bodies.count && !failed(); i++) {
    const body = pushing.bodies.items[i];
    const dx = body.beforeX - positionOf(body.id).x;
    const dy = body.beforeY - positionOf(body.id).y;
    if ((body.fate & (Fate.Busy | Fate.Pinned)) === 0 && (dx !== 0 || dy !== 0)) goUntilBlocked(body, dx, dy, false);
  }
}

/** Moves a body along (dx, dy), up to its first contact. With `onlyToContact`, it stays if there is none. */
export function goUntilBlocked(body: Displaced, dx: f64, dy: f64, onlyToContact: bool): void {
  const touching = allocObstacles();
  const mover = allocDisplacedMover(body.id, -1, lengthOf(dx, dy));
  const clear = collectAndCast(touching, mover, dx, dy);
  findPlanes(touching);
  if (!isBlocked(touching, dx, dy) && (clear < 1 || !onlyToContact))
    displace(body, mover.shape.x + dx * clear, mover.shape.y + dy * clear);
  releaseObstacles(touching);
}

/** Ends a body's push, and returns the body that was waiting for it. */
function endPush(body: Displaced): Displaced | null {
  body.fate &= ~Fate.Busy;
  return body.pusher;
}

/**
 * Carries out a push that has begun. A pile can wedge itself between walls along its normals, so a jam of several
 * bodies is tried again as a block.
 */
export function finishPush(pushing: Pushing, first: Displaced): void {
  const jamsBefore = pushing.jamCount;
  pushing.longestSlide = 2 * first.left;
  takeLegs(pushing, first);
  const mode = pushing.mode;
  if (mode !== PushMode.AlongNormals || first.jamNumber <= jamsBefore + 1) return;
  const left = first.left;
  const legs = pushing.legs;
  const staleJams = pushing.staleJams;
  changeMode(pushing, PushMode.AsBlock);
  beginPush(first, null, first.dirX * left, first.dirY * left);
  takeLegs(pushing, first);
  if (first.jamNumber === 0 || first.left !== left || pushing.mode === PushMode.Spent) return;
  // That was no use. The earlier jams count again, or two of them would be tried in turn without end.
  pushing.mode = mode;
  pushing.legs += legs;
  pushing.staleJams = staleJams;
}

function takeLegs(pushing: Pushing, first: Displaced): void {
  let body: Displaced | null = first;
  while (body !== null && !failed()) {
    pushing.legs++;
    if (pushing.mode !== PushMode.Spent && isOutOfLegs(pushing)) {
      changeMode(pushing, pushing.mode === PushMode.AlongNormals ? PushMode.AsBlock : PushMode.Spent);
      while (body !== first) body = endPush(body as Displaced);
    }
    body = takePushedLeg(pushing, body as Displaced);
  }
}

/** Moves a body up to its next contact, or starts to push what blocks it. Returns the body that is to go on. */
function takePushedLeg(pushing: Pushing, body: Displaced): Displaced | null {
  const touching = allocObstacles();
  const mover = allocDisplacedMover(body.id, body.pusher === null ? pushing.platform : -1, MOST_SLIDE * body.left);
  const step = alloc<Vec2>();
  setVec2(step, body.dirX * body.left, body.dirY * body.left);
  let clear = collectAndCast(touching, mover, step.x, step.y);
  const middle = allocMiddleIfSqueezed(mover, touching);
  if (middle !== null) keepMiddleOut(touching, mover, middle);
  findPlanes(touching);
  let next: Displaced | null = null;
  if (isBlocked(touching, step.x, step.y)) {
    const sliding = allocResponse(ResponseKind.Slide, 0);
    const walls = putWallsFirst<Response>(touching, step, pushing, sliding, hasNoFloor);
    keepPace(step, body, touching, walls, pushing, sliding);
    next = beginPushOfBlocker(pushing, mover, touching, walls, step, body);
    if (next === null) clear = collectAndCast(touching, mover, step.x, step.y);
  }
  if (next === null) {
    // Only a sliver of a gap keeps a body from its next contact so often.
    const isEndless = pushing.mode === PushMode.Spent && isOutOfLegs(pushing);
    if (isEndless || (middle !== null && stepsIntoWall(mover, middle, step))) setVec2(step, 0, 0);
    next = advancePushed(pushing, body, step, clear);
  }
  releaseObstacles(touching);
  return next;
}

/** Slides a body's step along the walls, and lengthens it to get as far along the push. In a jam, it becomes 0. */
function keepPace(
  step: Vec2,
  body: Displaced,
  touching: ObstacleList,
  walls: i32,
  pushing: Pushing,
  sliding: Response,
): void {
  const wanted = alloc<Vec2>();
  setVec2(wanted, step.x, step.y);
  slideAlongWalls<Response>(step, wanted, touching, walls, sliding, projectOnPlane);
  const progress = dot(step, body.dirX, body.dirY);
  if (progress * MOST_SLIDE * MOST_SLIDE <= body.left) {
    setVec2(step, 0, 0);
  } else if (step.x !== wanted.x || step.y !== wanted.y) {
    const longest = max(boundingRadiusOf(body.id), pushing.longestSlide);
    const stretch = min(body.left / progress, longest / lengthOf(step.x, step.y));
    // A wall that the short step only grazes may block the long one.
    setVec2(wanted, step.x * stretch, step.y * stretch);
    slideAlongWalls<Response>(step, wanted, touching, walls, sliding, projectOnPlane);
  }
  release(wanted);
}

function advancePushed(pushing: Pushing, body: Displaced, step: Vec2, clear: f64): Displaced | null {
  if (step.x === 0 && step.y === 0) {
    pushing.jamCount++;
    body.jamNumber = pushing.jamCount;
    return endPush(body);
  }
  displace(body, positionOf(body.id).x + step.x * clear, positionOf(body.id).y + step.y * clear);
  body.left -= dot(step, body.dirX, body.dirY) * clear;
  return clear === 1 || body.left <= 0 ? endPush(body) : body;
}
