// Sorts the obstacles that block a step into those that stand fast, as walls do, and bodies that are to be pushed.

import { max } from "../core/arithmetic";
import { dot, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { LEAST_PUSH_SLOPS } from "../math/tolerances";
import { Projection, Response, slide } from "../mover/response";
import { collectAndCast } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { blocks, surfaceOf } from "../obstacle/planes";
import { layersMeet } from "../spatial/layer-mask";
import { layersOf, positionOf } from "../world/columns";
import { boundingRadiusOf } from "../world/piece";
import { Displaced, Fate, recordOf } from "./displaced";
import { givesWay, Pushing, PushMode } from "./pushing";

/** A push holds while its contact slips by this share of the pushed body's radius, or else of the step. */
const SLIP_OF_RADIUS: f64 = 0.5;
const SLIP_OF_STEP: f64 = 0.125;

/** Whether a surface with the unit normal (x, y) is a floor to a kind of response. No mover pushes its floor. */
export type FloorTest<T> = (response: T, x: f64, y: f64) => bool;

export function hasNoFloor(_response: Response, _x: f64, _y: f64): bool {
  return false;
}

/** Sorts the obstacles that don't give way to a step first, and counts them. */
export function putWallsFirst<T extends Response>(
  touching: ObstacleList,
  step: Vec2,
  pushing: Pushing,
  response: T,
  isFloor: FloorTest<T>,
): i32 {
  let walls = 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    const normal = surfaceOf(touching, obstacle, step.x, step.y);
    if (!isFloor(response, normal.x, normal.y) && givesWay(pushing, obstacle.fixed.body, normal)) continue;
    for (let place = i; place > walls; place--) touching.items[place] = touching.items[place - 1];
    touching.items[walls++] = obstacle;
  }
  return walls;
}

/** `out` gets a step as the first `walls` obstacles redirect it. */
export function slideAlongWalls<T extends Response>(
  out: Vec2,
  wanted: Vec2,
  touching: ObstacleList,
  walls: i32,
  response: T,
  project: Projection<T>,
): void {
  const count = touching.count;
  touching.count = walls;
  slide<T>(out, wanted, touching, response, project);
  touching.count = count;
}

/** Starts to push the first body after the `walls` that blocks a step, if any, and returns it. */
export function beginPushOfBlocker(
  pushing: Pushing,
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
  const body = recordOf(pushing.bodies, id);
  const least = LEAST_PUSH_SLOPS * mover.slop;
  if (pushing.mode === PushMode.AsBlock) {
    // Each goes as far as the first, so none is met twice.
    const stretch = pusher !== null ? max(pusher.length / length, 1) : 1;
    beginPush(body, pusher, step.x * stretch, step.y * stretch);
  } else {
    const ahead = allocObstacles();
    let share = collectAndCast(ahead, mover, step.x, step.y);
    releaseObstacles(ahead);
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

export function beginPush(body: Displaced, pusher: Displaced | null, dx: f64, dy: f64): void {
  assert((body.fate & Fate.Busy) === 0, "a row of pushes is no ring");
  body.left = lengthOf(dx, dy);
  body.length = body.left;
  body.dirX = dx / body.left;
  body.dirY = dy / body.left;
  body.pusher = pusher;
  body.jamNumber = 0;
  body.fate |= Fate.Busy;
}
