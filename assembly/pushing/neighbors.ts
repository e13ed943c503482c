// Gives a pushed body a plane for each piece near it. All of the piece lies behind its plane, so a body that keeps
// outside its planes can neither enter nor cross anything. Two bodies that give way share each of theirs.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { Limit } from "../math/limits";
import { FLUSH_SLOPS } from "../math/tolerances";
import { draftIfInTheWay, finishList } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { allowedDepth, depthAlong, Obstacle, Solidity } from "../obstacle/obstacle";
import { allocObstacles, beginList, keepObstacle, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { allocMiddleIfSqueezed, keepMiddleOut } from "../penetration/squeeze";
import { BodyFilter } from "../search/filter";
import { allocPairsWithWorld, nextPair } from "../search/pair-walk";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { boundingRadiusOf } from "../world/piece";
import { choosePlanes } from "./choose-planes";
import { allocDisplacedMover, appendWithRoom, Displaced, Fate, findDisplaced, planeAfter } from "./displaced";
import { addPlane, givesWay, joinPass, Pushing, Waiting } from "./pushing";

/** Among more obstacles than this, a pass takes a shorter reach if it may. Otherwise the body is in a heap. */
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
  if (collectNeighbors(obstacles, mover, pushing, false)) {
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
export function collectNeighbors(out: ObstacleList, mover: Mover, pushing: Pushing, isPusher: bool): bool {
  if (!collectUpTo(out, mover, pushing, MOST_NEIGHBORS, false)) {
    if (
      0.5 * pushing.reach > max(pushing.length / MOST_SPLITS, 0.25 * boundingRadiusOf(mover.shape.body)) &&
      !isPusher
    ) {
      pushing.crowdedReach = 0.5 * pushing.reach;
      pushing.isCrowded = true;
      return false;
    }
    if (!collectUpTo(out, mover, pushing, Limit.TouchedPieces, !isPusher)) fail(Status.TooManyPieces);
  }
  if (failed()) return false;
  finishList(out, mover);
  const middle = allocMiddleIfSqueezed(mover, out);
  if (middle !== null) keepMiddleOut(out, mover, middle);
  return !failed();
}

/** False if there are more than `most`. In a heap, bodies of like size that overlap are not in each other's way. */
function collectUpTo(out: ObstacleList, mover: Mover, pushing: Pushing, most: i32, isInHeap: bool): bool {
  const volume = allocVolume(VolumeKind.Overlap);
  const distance = 2 * pushing.reach + mover.slop;
  const pairs = allocPairsWithWorld(mover.shape, mover.filter as BodyFilter, volume, distance);
  const leastRadius = 0.5 * boundingRadiusOf(mover.shape.body);
  beginList(out, mover);
  while (out.count <= most && nextPair(pairs, 0)) {
    const id = pairs.fixed.body;
    const known = findDisplaced(pushing.bodies, id);
    if (known !== null && known.pass === pushing.pass && known.isMeasured) continue;
    const obstacle = draftIfInTheWay(out, mover, pairs.fixed, pairs.moving);
    if (obstacle === null) continue;
    const depth = obstacle.mtv.depth;
    if (depth < -(obstacle.solidity === Solidity.Passed ? mover.slop : distance)) continue;
    const isInIt = isInHeap && depth > allowedDepth(obstacle, mover.slop);
    if (isInIt && givesWay(pushing, id) && boundingRadiusOf(id) >= leastRadius) continue;
    keepObstacle(out, obstacle);
  }
  release(volume);
  return out.count <= most;
}
