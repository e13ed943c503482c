// Gives a pushed body a plane for each piece near it. All of the piece lies behind its plane, so a body that keeps
// outside its planes can neither enter nor cross anything. Two bodies that give way share each of theirs.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { allocCopy } from "../core/structs";
import { allocBoxHull } from "../geometry/hull";
import { findBounds } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { FLUSH_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { depthOfPair } from "../narrow-phase/one-pair";
import { draftIfInTheWay, finishList, isWorthListing } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allowedDepth, depthAlong, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, beginList, keepObstacle, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { allocMiddleIfSqueezed, keepMiddleOut } from "../penetration/squeeze";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter, Include } from "../search/filter";
import { allocPairsWithWorld, nextPair } from "../search/pair-walk";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { boundingRadiusOf } from "../world/piece";
import { choosePlanes } from "./choose-planes";
import { allocDisplacedMover, appendWithRoom, Displaced, Fate, findDisplaced, planeAfter } from "./displaced";
import { addPlane, givesWay, joinPass, Pushing, Waiting } from "./pushing";

/** Among more obstacles than this, a pass takes a shorter reach if it may. A body in a heap meets only walls. */
const MOST_NEIGHBORS: i32 = 48;
/** That splits a push into no more than about this many passes. */
export const MOST_SPLITS: f64 = 16;

/** The planes suit the shift that the body wants. False if the pass is to be given up. */
export function measureBody(pushing: Pushing, body: Displaced): bool {
  if (body.isMeasured || pushing.isCrowded || failed()) return !pushing.isCrowded && !failed();
  const obstacles = allocObstacles();
  const mover = allocDisplacedMover(body, -1, pushing.reach);
  const step = alloc<Vec2>();
  setVec2(step, body.wantedX, body.wantedY);
  if (collectNeighbors(obstacles, mover, pushing)) {
    if (body.planes !== null) dropBehindDemand(obstacles, body, pushing);
    choosePlanes(obstacles, step, pushing.slack);
    for (let i = 0; i < obstacles.count; i++) addPlanesOf(pushing, body, obstacles.items[i], mover.slop);
  }
  body.isMeasured = true;
  appendWithRoom<Waiting>(pushing.order).body = body;
  releaseObstacles(obstacles);
  return !pushing.isCrowded && !failed();
}

function addPlanesOf(pushing: Pushing, body: Displaced, obstacle: Obstacle, slop: f64): void {
  const plane = obstacle.mtv;
  const depth = min(plane.depth, 0);
  if (!givesWay(pushing, obstacle.fixed.body)) {
    addPlane(pushing, body, null, plane.x, plane.y, depth);
    return;
  }
  const other = joinPass(pushing, obstacle.fixed.body);
  // Riders that overlap are each carried as if alone.
  if (((body.fate | other.fate) & Fate.Riding) !== 0 && plane.depth > allowedDepth(obstacle, slop)) return;
  addPlane(pushing, body, other, plane.x, plane.y, depth);
  addPlane(pushing, other, body, -plane.x, -plane.y, depth);
}

/** A platform has got to its place already. Its pieces behind the plane that it pushes by are no walls. */
function dropBehindDemand(list: ObstacleList, body: Displaced, pushing: Pushing): void {
  let kept = 0;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    const isBehind = obstacle.fixed.body === pushing.pusher && isBehindDemand(obstacle, body, list.slop);
    if (!isBehind) list.items[kept++] = obstacle;
  }
  list.count = kept;
}

function isBehindDemand(obstacle: Obstacle, body: Displaced, slop: f64): bool {
  const mtv = obstacle.mtv;
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
    if (plane.other !== null) continue;
    if (depthAlong(obstacle, plane.x, plane.y) <= body.clearance + FLUSH_SLOPS * slop) return true;
    // A thin piece may have gone right past the body.
    if (dot(mtv, plane.x, plane.y) * body.clearance < min(mtv.depth, 0)) return true;
  }
  return false;
}

/**
 * `out` gets the obstacles that a mover could meet in a pass, but for the bodies that have their planes. False if the
 * pass is to be given up.
 */
export function collectNeighbors(out: ObstacleList, mover: Mover, pushing: Pushing): bool {
  const id = mover.shape.body;
  if (!collectUpTo(out, mover, pushing, MOST_NEIGHBORS)) {
    const isHeaped = id !== pushing.pusher && isInHeap(mover);
    if (isHeaped) (mover.filter as BodyFilter).includes &= ~Include.Dynamics;
    if (!isHeaped && 0.5 * pushing.reach > max(pushing.length / MOST_SPLITS, 0.25 * boundingRadiusOf(id))) {
      pushing.crowdedReach = 0.5 * pushing.reach;
      pushing.isCrowded = true;
      return false;
    }
    if (!collectUpTo(out, mover, pushing, Limit.TouchedPieces)) fail(Status.TooManyPieces);
  }
  if (failed()) return false;
  finishList(out, mover);
  const middle = allocMiddleIfSqueezed(mover, out);
  if (middle !== null) keepMiddleOut(out, mover, middle);
  return !failed();
}

/** False if there are more than `most`, with those that are left out for having their planes. */
function collectUpTo(out: ObstacleList, mover: Mover, pushing: Pushing, most: i32): bool {
  const volume = allocVolume(VolumeKind.Overlap);
  const distance = 2 * pushing.reach + mover.slop;
  const pairs = allocPairsWithWorld(mover.shape, mover.filter as BodyFilter, volume, distance);
  let measured = 0;
  pairs.fixedPieces.runHull = allocBoxHull();
  beginList(out, mover);
  while (out.count + measured <= most && nextPair(pairs, 0)) {
    const known = findDisplaced(pushing.bodies, pairs.fixed.body);
    if (known !== null && known.pass === pushing.pass && known.isMeasured) {
      measured++;
      continue;
    }
    const obstacle = draftIfInTheWay(out, mover, pairs.fixed, pairs.moving);
    if (obstacle !== null && isWorthListing(obstacle, mover, distance)) keepObstacle(out, obstacle);
  }
  release(volume);
  return out.count + measured <= most;
}

/** Whether a body overlaps too many of its like. Their pairs grow as the square of their number. */
function isInHeap(mover: Mover): bool {
  const id = mover.shape.body;
  const filter = allocCopy<BodyFilter>(mover.filter as BodyFilter);
  const volume = allocVolume(VolumeKind.Overlap);
  filter.includes &= ~Include.Statics;
  findBounds(volume, mover.shape, 0);
  const bodies = allocBodyWalk(filter, volume);
  let count = 0;
  for (let body = nextBody(bodies, 0); body !== null && count <= MOST_NEIGHBORS; body = nextBody(bodies, 0)) {
    if (2 * boundingRadiusOf(body.body) >= boundingRadiusOf(id))
      count += i32(depthOfPair(id, body.body) > TOUCH_SLOPS * mover.slop);
  }
  release(filter);
  return count > MOST_NEIGHBORS;
}
