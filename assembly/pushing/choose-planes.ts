// Of all the planes that part a mover from an obstacle, the one that suits a step: one that lets the step by if there
// is any, and otherwise that of the surface which it meets.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Chord } from "../geometry/chord";
import { edgesOf } from "../geometry/hull";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { FLUSH_SLOPS, PLANE_EXCESS_SLOPS, PLANE_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { depthAfterShift, depthAlong, depthBehind, faceCount, Obstacle } from "../obstacle/obstacle";
import { findChordDeeperThan } from "../obstacle/obstacle-cast";
import { countToCompare, ObstacleList } from "../obstacle/obstacle-list";
import { Flag, hasFlag } from "../world/columns";

/** Replaces the MTV of each obstacle by its plane. */
export function choosePlanes(list: ObstacleList, step: Vec2, slack: f64): void {
  let anyFace = false;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (crosses(obstacle.mtv, step, slack) && !obstacle.keepsSide && !obstacle.isGuard)
      chooseOwnPlane(obstacle, step, slack, list.slop);
    anyFace = anyFace || faceCount(obstacle) > 0;
  }
  for (let i = 0; i < list.count && anyFace; i++) borrowPlane(list, list.items[i], step, slack);
}

function crosses(plane: Axis, step: Vec2, slack: f64): bool {
  return dot(plane, step.x, step.y) < min(plane.depth, 0) - slack;
}

function chooseOwnPlane(obstacle: Obstacle, step: Vec2, slack: f64, slop: f64): void {
  // A squeezed mover keeps its side, and a disc that is touched has no other plane.
  if (obstacle.mtv.depth > (faceCount(obstacle) > 0 ? TOUCH_SLOPS * slop : -slop)) return;
  const entry = alloc<Chord>();
  const length = lengthOf(step.x, step.y);
  const dirX = step.x / length;
  const dirY = step.y / length;
  // As for any mover, a plane will do that it is a little behind.
  const maxDepth = max(PLANE_SLOPS * slop, obstacle.mtv.depth + PLANE_EXCESS_SLOPS * slop);
  const isMet = findChordDeeperThan(entry, obstacle, 0, dirX, dirY) && entry.enter < length;
  if (!findPlaneAside(obstacle, step, maxDepth, slack) && isMet) {
    if (obstacle.mtv.depth < -slop) offerPlane(obstacle, entry.normalX, entry.normalY, maxDepth);
    takeGentlestFace(obstacle, step, max(entry.enter, 0) / length, maxDepth);
  }
  release(entry);
}

/** Whether a plane lets the step by: it passes a face, or passes on one side, or stops short. */
function findPlaneAside(obstacle: Obstacle, step: Vec2, maxDepth: f64, slack: f64): bool {
  const trial = alloc<Axis>();
  const length = lengthOf(step.x, step.y);
  let isFound: bool = false;
  for (let i = 0; i < faceCount(obstacle) && !isFound; i++) {
    const face = edgesOf(obstacle.hull)[i];
    setAxis(trial, face.normalX, face.normalY, depthBehind(obstacle, face));
    isFound = letsBy(trial, step, maxDepth, slack);
  }
  for (let side: f64 = 1; side >= -1 && !isFound; side -= 2) {
    setVec2(trial, (-side * step.y) / length, (side * step.x) / length);
    trial.depth = depthAlong(obstacle, trial.x, trial.y);
    isFound = letsBy(trial, step, maxDepth, slack);
  }
  if (!isFound) {
    depthAfterShift(trial, obstacle, step.x, step.y);
    trial.depth = depthAlong(obstacle, trial.x, trial.y);
    isFound = letsBy(trial, step, maxDepth, slack);
  }
  if (isFound) copy<Axis>(obstacle.mtv, trial);
  release(trial);
  return isFound;
}

function letsBy(plane: Axis, step: Vec2, maxDepth: f64, slack: f64): bool {
  return plane.depth <= maxDepth && !crosses(plane, step, slack);
}

function offerPlane(obstacle: Obstacle, x: f64, y: f64, maxDepth: f64): void {
  const depth = depthAlong(obstacle, x, y);
  if (depth <= maxDepth) setAxis(obstacle.mtv, x, y, depth);
}

/** A step that meets a corner, at that share of its length, takes the face that it enters least. */
function takeGentlestFace(obstacle: Obstacle, step: Vec2, share: f64, maxDepth: f64): void {
  for (let i = 0; i < faceCount(obstacle); i++) {
    const face = edgesOf(obstacle.hull)[i];
    const closing = face.normalX * step.x + face.normalY * step.y;
    if (depthBehind(obstacle, face) - share * closing <= maxDepth && closing > dot(obstacle.mtv, step.x, step.y))
      offerPlane(obstacle, face.normalX, face.normalY, maxDepth);
  }
}

/**
 * Gives an obstacle the plane of another that it lies flush with, so that nothing catches on their seam. A wall also
 * takes that of a wall which it lies behind.
 */
function borrowPlane(list: ObstacleList, obstacle: Obstacle, step: Vec2, slack: f64): void {
  const own = obstacle.mtv;
  const isWall = hasFlag(obstacle.fixed.body, Flag.Static);
  const margin = FLUSH_SLOPS * list.slop;
  for (let i = 0; i < countToCompare(list) && !obstacle.keepsSide && !obstacle.isGuard; i++) {
    const lender = list.items[i];
    const plane = lender.mtv;
    const lendsWall = hasFlag(lender.fixed.body, Flag.Static);
    if (lender === obstacle || lender.keepsSide || faceCount(lender) === 0 || (isWall && !lendsWall)) continue;
    if (!crosses(own, step, slack) && !(isWall && crosses(plane, step, slack))) continue;
    const depth = depthAlong(obstacle, plane.x, plane.y);
    const isFlush = Math.abs(depth - plane.depth) <= margin;
    // A mover that has sunk into one wall may go as deep into the next.
    const suits =
      depth <= PLANE_SLOPS * list.slop
        ? isFlush || (isWall && depth < plane.depth)
        : isFlush && isWall && plane.depth > TOUCH_SLOPS * list.slop;
    if (!suits) continue;
    // Two that are flush must not swap their planes.
    if (depthAlong(lender, own.x, own.y) <= own.depth + margin && own.depth >= plane.depth) continue;
    setAxis(own, plane.x, plane.y, depth);
  }
}
