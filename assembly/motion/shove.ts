// Pushing: a body that is blocked by another makes that one move on first, and so down a row of any length.
// Every body sweeps its own way, so none is ever pushed through anything. A row is kept as a chain of records rather
// than as nested calls, since it may be longer than the stack is deep.

import { max, min } from "../core/arithmetic";
import { lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { LEAST_PUSH_SLOPS } from "../core/tolerances";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { collectAndCast } from "../penetration/collect";
import { Mover, pushMover } from "../penetration/mover";
import { ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { blocks, findPlanes, isBlocked, surfaceOf } from "../penetration/planes";
import { keepMiddleOut, pushMiddleIfSqueezed, stepsIntoWall } from "../penetration/squeeze";
import { Include, pushFilterOfBody } from "../query/filter";
import { layersMeet } from "../spatial/layer-mask";
import { layersOf, positionOf } from "../world/columns";
import { boundingRadiusOf, pushWholeBody } from "../world/piece";
import { Displaced, displace, Fate, recordOf } from "./displaced";
import { changeMode, givesWay, isOutOfLegs, Pushes, PushMode } from "./pushes";
import { Response, ResponseKind, slide } from "./response";
import { Character, isFloorNormal } from "./up";

/** A body slides along a wall at most this many times as far as it is pushed. In a narrower wedge it jams. */
const MOST_SLIDE: f64 = 16;
/** A push holds while its contact slips by this share of the pushed body's radius, or else of the step. */
const SLIP_OF_RADIUS: f64 = 0.5;
const SLIP_OF_STEP: f64 = 0.125;

/** A mover for a body that is displaced. It passes over the body `ignored`, which may be -1. */
export function pushDisplacedMover(id: i32, ignored: i32, travel: f64): Mover {
  const filter = pushFilterOfBody(id, layersOf(id).mask, Include.Statics | Include.Dynamics | Include.Solids);
  filter.ignoreToo = ignored;
  return pushMover(pushWholeBody(id), filter, travel);
}

/**
 * Pushes a body by (dx, dy), which is not 0, and returns how far it falls short along that, if it jams. After a slide
 * it may also stop early, since the push may no longer be needed.
 */
export function shove(pushes: Pushes, body: Displaced, dx: f64, dy: f64): f64 {
  beginPush(body, null, dx, dy);
  finishPush(pushes, body);
  body.beforeX = positionOf(body.id).x;
  body.beforeY = positionOf(body.id).y;
  return body.jamNumber > 0 ? body.left : 0;
}

/**
 * Pushes one of the bodies that block what is `left` of the step `wanted`. False if none gives way. `touching` has its
 * planes, and is out of date after a push.
 */
export function makeRoom(mover: Mover, touching: ObstacleList, wanted: Vec2, left: f64, response: Response): bool {
  const pushes = response.pushes as Pushes;
  const step = push<Vec2>();
  const walls = putWallsFirst(touching, wanted, pushes, response.character);
  slideAlongWalls(step, wanted, touching, walls, response.character);
  const goesOn = response.kind === ResponseKind.Slide || (step.x === wanted.x && step.y === wanted.y);
  setVec2(step, step.x * left, step.y * left);
  const blocker: Displaced | null = goesOn ? beginPushOfBlocker(pushes, mover, touching, walls, step, null) : null;
  if (blocker !== null) {
    placePusher(pushes, mover);
    finishPush(pushes, blocker);
  }
  pop(step);
  return blocker !== null;
}

/** Lets the pushed bodies meet a mover where it has got to. */
export function placePusher(pushes: Pushes, mover: Mover): void {
  const pusher = recordOf(pushes.bodies, mover.shape.body);
  pusher.fate |= Fate.Busy;
  displace(pusher, mover.shape.x, mover.shape.y);
}

/**
 * A body is pushed before it is known how far its pusher gets. After a jam, this takes each back over its last push,
 * until it rests against something. Pushers come first in the list.
 */
export function takeUpSlack(pushes: Pushes): void {
  if (pushes.jamCount === 0 && pushes.mode === PushMode.AlongNormals) return;
  for (let i = 0; i < pushes.bodies.count && !failed(); i++) {
    const body = pushes.bodies.items[i];
    const dx = body.beforeX - positionOf(body.id).x;
    const dy = body.beforeY - positionOf(body.id).y;
    if ((body.fate & (Fate.Busy | Fate.Pinned)) === 0 && (dx !== 0 || dy !== 0)) goUntilBlocked(body, dx, dy, false);
  }
}

/** With `onlyToContact`, the body stays unless something stops it. */
export function goUntilBlocked(body: Displaced, dx: f64, dy: f64, onlyToContact: bool): void {
  const touching = pushObstacles();
  const mover = pushDisplacedMover(body.id, -1, lengthOf(dx, dy));
  const clear = collectAndCast(touching, mover, dx, dy);
  findPlanes(touching);
  if (!isBlocked(touching, dx, dy) && (clear < 1 || !onlyToContact))
    displace(body, mover.shape.x + dx * clear, mover.shape.y + dy * clear);
  popObstacles(touching);
}

function beginPush(body: Displaced, pusher: Displaced | null, dx: f64, dy: f64): void {
  assert((body.fate & Fate.Busy) === 0, "a row of pushes is no ring");
  body.left = lengthOf(dx, dy);
  body.length = body.left;
  body.dirX = dx / body.left;
  body.dirY = dy / body.left;
  body.pusher = pusher;
  body.jamNumber = 0;
  body.fate |= Fate.Busy;
}

/** Returns the body that was waiting for it. */
function endPush(body: Displaced): Displaced | null {
  body.fate &= ~Fate.Busy;
  return body.pusher;
}

/** A pile can wedge itself between walls along its normals. So a jam of several bodies is tried again as a block. */
function finishPush(pushes: Pushes, first: Displaced): void {
  const jamsBefore = pushes.jamCount;
  pushes.longestSlide = 2 * first.left;
  takeLegs(pushes, first);
  const mode = pushes.mode;
  if (mode !== PushMode.AlongNormals || first.jamNumber <= jamsBefore + 1) return;
  const left = first.left;
  const legs = pushes.legs;
  const staleJams = pushes.staleJams;
  changeMode(pushes, PushMode.AsBlock);
  beginPush(first, null, first.dirX * left, first.dirY * left);
  takeLegs(pushes, first);
  if (first.jamNumber === 0 || first.left !== left || pushes.mode === PushMode.Spent) return;
  // That was no use. The earlier jams count again, or two of them would be tried in turn without end.
  pushes.mode = mode;
  pushes.legs += legs;
  pushes.staleJams = staleJams;
}

function takeLegs(pushes: Pushes, first: Displaced): void {
  let body: Displaced | null = first;
  while (body !== null && !failed()) {
    pushes.legs++;
    if (pushes.mode !== PushMode.Spent && isOutOfLegs(pushes)) {
      changeMode(pushes, pushes.mode === PushMode.AlongNormals ? PushMode.AsBlock : PushMode.Spent);
      while (body !== first) body = endPush(body as Displaced);
    }
    body = takeLeg(pushes, body as Displaced);
  }
}

/** Moves a body up to its next contact, or starts to push what blocks it. Returns the body that is to go on. */
function takeLeg(pushes: Pushes, body: Displaced): Displaced | null {
  const touching = pushObstacles();
  const mover = pushDisplacedMover(body.id, body.pusher === null ? pushes.platform : -1, MOST_SLIDE * body.left);
  const step = push<Vec2>();
  setVec2(step, body.dirX * body.left, body.dirY * body.left);
  let clear = collectAndCast(touching, mover, step.x, step.y);
  const middle = pushMiddleIfSqueezed(mover, touching);
  if (middle !== null) keepMiddleOut(touching, mover, middle);
  findPlanes(touching);
  let next: Displaced | null = null;
  if (isBlocked(touching, step.x, step.y)) {
    const walls = putWallsFirst(touching, step, pushes, null);
    keepPace(step, body, touching, walls, pushes);
    next = beginPushOfBlocker(pushes, mover, touching, walls, step, body);
    if (next === null) clear = collectAndCast(touching, mover, step.x, step.y);
  }
  if (next === null) {
    // Only a sliver of a gap keeps a body from its next contact so often.
    const isEndless = pushes.mode === PushMode.Spent && isOutOfLegs(pushes);
    if (isEndless || (middle !== null && stepsIntoWall(mover, middle, step))) setVec2(step, 0, 0);
    next = advancePushed(pushes, body, step, clear);
  }
  popObstacles(touching);
  return next;
}

/** Slides a body's step along the walls, and lengthens it to get as far along the push. In a jam, it becomes 0. */
function keepPace(step: Vec2, body: Displaced, touching: ObstacleList, walls: i32, pushes: Pushes): void {
  const wanted = push<Vec2>();
  setVec2(wanted, step.x, step.y);
  slideAlongWalls(step, wanted, touching, walls, null);
  const progress = dot(step, body.dirX, body.dirY);
  if (progress * MOST_SLIDE * MOST_SLIDE <= body.left) {
    setVec2(step, 0, 0);
  } else if (step.x !== wanted.x || step.y !== wanted.y) {
    const longest = max(boundingRadiusOf(body.id), pushes.longestSlide);
    const stretch = min(body.left / progress, longest / lengthOf(step.x, step.y));
    // A wall that the short step only grazes may block the long one.
    setVec2(wanted, step.x * stretch, step.y * stretch);
    slideAlongWalls(step, wanted, touching, walls, null);
  }
  pop(wanted);
}

function advancePushed(pushes: Pushes, body: Displaced, step: Vec2, clear: f64): Displaced | null {
  if (step.x === 0 && step.y === 0) {
    pushes.jamCount++;
    body.jamNumber = pushes.jamCount;
    return endPush(body);
  }
  displace(body, positionOf(body.id).x + step.x * clear, positionOf(body.id).y + step.y * clear);
  body.left -= dot(step, body.dirX, body.dirY) * clear;
  return clear === 1 || body.left <= 0 ? endPush(body) : body;
}

/** Sorts the obstacles that don't give way to a step first, and counts them. A character does not push its floor. */
function putWallsFirst(touching: ObstacleList, step: Vec2, pushes: Pushes, character: Character | null): i32 {
  let walls = 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    const normal = surfaceOf(touching, obstacle, step.x, step.y);
    const isFloor = character !== null && isFloorNormal(character, normal.x, normal.y);
    if (!isFloor && givesWay(pushes, obstacle.fixed.body, normal)) continue;
    for (let place = i; place > walls; place--) touching.items[place] = touching.items[place - 1];
    touching.items[walls++] = obstacle;
  }
  return walls;
}

/** `out` gets a step as the first `walls` obstacles redirect it. */
function slideAlongWalls(
  out: Vec2,
  wanted: Vec2,
  touching: ObstacleList,
  walls: i32,
  character: Character | null,
): void {
  const count = touching.count;
  touching.count = walls;
  slide(out, wanted, touching, character);
  touching.count = count;
}

/** Starts to push the first body after the `walls` that blocks a step, if any, and returns it. */
function beginPushOfBlocker(
  pushes: Pushes,
  mover: Mover,
  touching: ObstacleList,
  walls: i32,
  step: Vec2,
  pusher: Displaced | null,
): Displaced | null {
  let index = walls;
  while (index < touching.count && !blocks(touching.items[index], step.x, step.y, touching.slop)) index++;
  if (index === touching.count) return null;
  const blocker = touching.items[index];
  const id = blocker.fixed.body;
  const normal = surfaceOf(touching, blocker, step.x, step.y);
  const length = lengthOf(step.x, step.y);
  const body = recordOf(pushes.bodies, id);
  const least = LEAST_PUSH_SLOPS * mover.slop;
  if (pushes.mode === PushMode.AsBlock) {
    // Each goes as far as the first, so none is met twice.
    const stretch = pusher !== null ? max(pusher.length / length, 1) : 1;
    beginPush(body, pusher, step.x * stretch, step.y * stretch);
  } else {
    const ahead = pushObstacles();
    let share = collectAndCast(ahead, mover, step.x, step.y);
    popObstacles(ahead);
    const slip = Math.abs(dot(normal, step.y, -step.x));
    const mostSlip = max(SLIP_OF_RADIUS * boundingRadiusOf(id), SLIP_OF_STEP * length);
    if (slip * share > mostSlip) share = mostSlip / slip;
    const depth = max(-dot(normal, step.x, step.y) * share, least);
    beginPush(body, pusher, -normal.x * depth, -normal.y * depth);
  }
  // With a mask of its own, a mover can push a body that would not meet it on the way back.
  if (layersMeet(layersOf(id), layersOf(mover.shape.body))) {
    body.beforeX = positionOf(id).x;
    body.beforeY = positionOf(id).y;
  }
  return body;
}
