// A mover that pushes the bodies in its way. It goes as far as they make room for it.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { clamp, FAR, lengthOf } from "../math/math";
import { PARALLEL } from "../math/tolerances";
import { advanceUntilBlocked, allocPath, deflectPath, endPath, Path, retryPath, shiftMover } from "../mover/path";
import { Report } from "../mover/report";
import { Projection, projectOnPlane, Response, ResponseKind, redirect, slide } from "../mover/response";
import { Mover } from "../obstacle/mover";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { blocks, grazingSlack, surfaceOf } from "../obstacle/planes";
import { boundingRadiusOf } from "../world/piece";
import { choosePlanes } from "./choose-planes";
import { displace, Fate, findDisplaced, recordOf, updateIndexes } from "./displaced";
import { collectNeighbors } from "./neighbors";
import { addDemand, beginPass, beginPush, endPass, isProgress, shortfallAt, solvePass } from "./pass";
import { givesWay, Pushing } from "./pushing";

/** Whether a surface with the unit normal (x, y) is a floor to a kind of response. No mover pushes its floor. */
export type FloorTest<T> = (response: T, x: f64, y: f64) => bool;

/** Within a leg, each contact keeps its normal. One is as long as this share of the pushed body's radius. */
const SHARE_OF_BODY: f64 = 0.5;
const MOST_LEGS: f64 = 256;

function hasNoFloor(_response: Response, _x: f64, _y: f64): bool {
  return false;
}

/** `freeAndTravel` for such a mover. */
export function travelPushing(
  outNext: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  response: Response,
  pushing: Pushing,
  report: Report,
): void {
  const path = allocPath(outNext, mover, dx, dy, report, true);
  while (advanceUntilBlocked(path))
    if (!pushAhead<Response>(path, pushing, response, projectOnPlane, hasNoFloor))
      deflectPath<Response>(path, response, projectOnPlane);
  releaseObstacles(path.touching);
}

/** Takes a blocked path one leg further by pushing, and goes on from there. False if nothing in its way gives way. */
export function pushAhead<T extends Response>(
  path: Path,
  pushing: Pushing,
  response: T,
  project: Projection<T>,
  isFloor: FloorTest<T>,
): bool {
  const touching = path.touching;
  const count = touching.count;
  const step = alloc<Vec2>();
  if (response.kind === ResponseKind.Bounce) copy<Vec2>(path.wanted, path.step);
  const wanted = path.wanted;
  const walls = putWallsFirst<T>(touching, wanted, pushing, response, isFloor);
  touching.count = walls;
  slide<T>(step, wanted, touching, response, project);
  const isSlid = step.x !== wanted.x || step.y !== wanted.y;
  let first = walls;
  while (first < count && !blocks(touching.items[first], step.x, step.y, touching.slop)) first++;
  const pushes = first < count && (response.kind === ResponseKind.Slide || !isSlid);
  if (pushes && isSlid) redirect<T>(path.step, wanted, touching, response, project, path.report, 1 - path.left);
  touching.count = count;
  if (pushes) takePushingLeg<T>(path, step, touching.items[first].fixed.body, pushing, response, isFloor);
  release(step);
  return pushes;
}

/** Sorts the obstacles that don't give way to a step first, and counts them. */
function putWallsFirst<T extends Response>(
  touching: ObstacleList,
  step: Vec2,
  pushing: Pushing,
  response: T,
  isFloor: FloorTest<T>,
): i32 {
  let walls = 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (canPush(pushing, obstacle.fixed.body)) {
      const normal = surfaceOf(touching, obstacle, step.x, step.y);
      if (!isFloor(response, normal.x, normal.y)) continue;
    }
    for (let place = i; place > walls; place--) touching.items[place] = touching.items[place - 1];
    touching.items[walls++] = obstacle;
  }
  return walls;
}

function canPush(pushing: Pushing, id: i32): bool {
  const known = findDisplaced(pushing.bodies, id);
  return givesWay(pushing, id) && (known === null || (known.fate & Fate.Jammed) === 0);
}

/** `step` is the whole one, as the walls have redirected it. The body `blocker` is in its way. */
function takePushingLeg<T extends Response>(
  path: Path,
  step: Vec2,
  blocker: i32,
  pushing: Pushing,
  response: T,
  isFloor: FloorTest<T>,
): void {
  const mover = path.mover;
  const whole = lengthOf(step.x, step.y);
  const leg = alloc<Vec2>();
  const pusher = recordOf(pushing.bodies, mover.shape.body);
  pusher.fate |= Fate.Pusher;
  displace(pusher, mover.shape.x, mover.shape.y);
  beginPush(pushing, clamp(SHARE_OF_BODY * boundingRadiusOf(blocker), whole / MOST_LEGS, whole), false);
  let planned: f64 = 0;
  let share: f64 = 0;
  do {
    planned = min(beginPass(pushing, mover.slop) / whole, path.left);
    if (planned > (1 - PARALLEL) * path.left) planned = path.left;
    setVec2(leg, step.x * planned, step.y * planned);
    share = planned * demandRoom<T>(leg, mover, pushing, response, isFloor);
  } while (!solvePass(pushing) && !failed());
  if (!failed()) {
    const taken = takeRoom(pushing, leg);
    endPass(pushing);
    if (share === 0) recordOf(pushing.bodies, blocker).fate |= Fate.Jammed;
    // A leg that has met nothing does not count toward the path's limit on surfaces.
    if (taken === 1 && share === planned) path.legsLeft++;
    share *= taken;
    if (updateIndexes()) shiftMover(path, leg.x * taken, leg.y * taken, 1 - (path.left - share));
  }
  release(leg);
  path.left -= share;
  if (path.left > 0 && !failed()) retryPath(path);
  else endPath(path, step);
}

/** Shortens a leg to what the walls allow, and returns that share. Each other body near it gets a demand. */
function demandRoom<T extends Response>(
  leg: Vec2,
  mover: Mover,
  pushing: Pushing,
  response: T,
  isFloor: FloorTest<T>,
): f64 {
  const near = allocObstacles();
  const demand = alloc<Axis>();
  let share: f64 = 1;
  if (!failed() && collectNeighbors(near, mover, pushing)) {
    choosePlanes(near, leg, pushing.slack);
    const slack = grazingSlack(leg.x, leg.y, mover.slop);
    for (let i = 0; i < near.count; i++) {
      const plane = near.items[i].mtv;
      const closing = -dot(plane, leg.x, leg.y);
      const stands = !canPush(pushing, near.items[i].fixed.body) || isFloor(response, plane.x, plane.y);
      if (stands && closing + min(plane.depth, 0) > slack) share = min(share, max(-plane.depth, 0) / closing);
    }
    setVec2(leg, leg.x * share, leg.y * share);
    for (let i = 0; i < near.count; i++) {
      const plane = near.items[i].mtv;
      const id = near.items[i].fixed.body;
      setAxis(demand, -plane.x, -plane.y, min(plane.depth, 0) + max(-dot(plane, leg.x, leg.y), 0));
      if (givesWay(pushing, id)) addDemand(pushing, id, demand, leg, FAR);
    }
  }
  releaseObstacles(near);
  return share;
}

/**
 * The share of a leg for which there is room, to which the demands are cut. If that is too little, they have jammed.
 */
function takeRoom(pushing: Pushing, leg: Vec2): f64 {
  const demands = pushing.planes.items;
  let share: f64 = 1;
  for (let i = 0; i < pushing.demandCount; i++) {
    const shortfall = shortfallAt(pushing, demands[i]);
    const closing = dot(demands[i], leg.x, leg.y);
    if (shortfall === 0 || closing <= 0) continue;
    share = min(share, max(1 - shortfall / closing, 0));
    if (!isProgress(pushing, closing - shortfall, closing)) demands[i].body.fate |= Fate.Jammed;
  }
  for (let i = 0; i < pushing.demandCount; i++) demands[i].depth -= (1 - share) * max(dot(demands[i], leg.x, leg.y), 0);
  return share;
}

/** Takes back all that has been pushed since `markPlaces`, for a mover that only tried a way. */
export function undoPushes(pushing: Pushing): void {
  const bodies = pushing.bodies;
  for (let i = 0; i < bodies.count; i++) {
    displace(bodies.items[i], bodies.items[i].markX, bodies.items[i].markY);
    bodies.items[i].fate &= ~Fate.Jammed;
  }
  updateIndexes();
}
