// The contacts of two shapes, where either has pieces: one for each pair of parts that overlap.
//
// A pair of parts reports its deepest pair of pieces. If that one's way out is hidden, it takes the
// nearest true surface instead: one of the piece's own faces, a normal that a neighbour has found, or,
// for a buried body, the way out of the whole.

import { max } from "../core/arithmetic";
import { pushStructs, StructArray, structsFrom } from "../core/arrays";
import { append, List } from "../core/list";
import { FAR, lengthOf, withoutNegativeZero } from "../core/math";
import { sortPointers } from "../core/sort";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { copy, pushCopy } from "../core/structs";
import { ON_CORE_SLOPS, PARALLEL, TOUCH_SLOPS } from "../core/tolerances";
import { edgesOf, isPoint, vertexOffsetX, vertexOffsetY } from "../geometry/hull";
import { thicknessOf } from "../geometry/measure";
import { Axis, dot, sameDirection, setAxis, setVec2, translate, Vec2 } from "../geometry/primitives";
import { collectTouching, collectWithin } from "../penetration/collect";
import { findWayOutThroughWalls } from "../penetration/depenetrate";
import { inflateIfThin, Mover, pushMoverAgainst, pushTrialMover } from "../penetration/mover";
import { depthAlong, depthBehind, Obstacle } from "../penetration/obstacle";
import { greatestDepth, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes, isInternalFace, surfaceOf } from "../penetration/planes";
import { findNearestOutlineEdge } from "../query/outline";
import { Outline } from "../world/mesh";
import { Piece } from "../world/piece";
import { world } from "../world/world";
import { isHiddenWayOut } from "./hidden-faces";
import { PartContact, setContactAxis } from "./part-contact";

const MOST_NORMALS: i32 = 8;
/** A piece with more faces than this is not searched for a true one. */
const MOST_FACES: i32 = 64;
/** Where a way out ends among more obstacles than this, the surface that it ends on is not looked for. */
const MOST_AT_EXIT: i32 = 4096;

/** Two whole shapes, and what their contacts that are not hidden have shown so far. */
@unmanaged
class ConcavePair {
  deepestTrue: f64;
  body: Piece;
  mover: Mover;
  trueNormals: StructArray<Vec2>;
  trueNormalCount: i32;
}

/** Appends the contacts of `body`, as a, with `shape`, as b. They are in order of their parts. */
export function findConcaveContacts(out: List<PartContact>, body: Piece, shape: Piece): void {
  const first = out.count;
  const touching = pushObstacles();
  const pair = push<ConcavePair>();
  pair.deepestTrue = 0;
  pair.body = body;
  pair.mover = pushMoverAgainst(shape, body);
  pair.trueNormals = pushStructs<Vec2>(MOST_NORMALS);
  pair.trueNormalCount = 0;
  collectTouching(touching, pair.mover);
  if (!failed()) appendDeepestOfEachPart(out, pair, touching);
  if (!failed()) replaceHiddenAxes(structsFrom<PartContact>(out.items, first), out.count - first, pair);
  popObstacles(touching);

  let kept = first;
  for (let i = first; i < out.count; i++) {
    if (out.items[i].depth > world().tolerance) copy<PartContact>(out.items[kept++], out.items[i]);
  }
  out.count = kept;
}

function compareParts(a: Obstacle, b: Obstacle): i32 {
  return a.fixed.part !== b.fixed.part ? a.fixed.part - b.fixed.part : a.moving.part - b.moving.part;
}

function isDeeperInPart(a: Obstacle, b: Obstacle): bool {
  return compareParts(a, b) !== 0 ? compareParts(a, b) < 0 : a.mtv.depth > b.mtv.depth;
}

function appendDeepestOfEachPart(out: List<PartContact>, pair: ConcavePair, touching: ObstacleList): void {
  sortPointers<Obstacle>(touching.items, touching.count, isDeeperInPart);
  for (let i = 0; i < touching.count && !failed(); i++) {
    const obstacle = touching.items[i];
    if (i > 0 && compareParts(touching.items[i - 1], obstacle) === 0) continue;
    if (obstacle.mtv.depth > world().tolerance || mayLieOnSeam(obstacle.fixed, obstacle.moving, touching.slop))
      describeContact(append<PartContact>(out), pair, obstacle);
  }
}

/** Only a piece with no thickness can be deep in a surface, and yet only touch each of that surface's pieces. */
export function mayLieOnSeam(fixed: Piece, moving: Piece, slop: f64): bool {
  return fixed.surface !== 0 && thicknessOf(moving) <= world().tolerance + slop;
}

function describeContact(out: PartContact, pair: ConcavePair, obstacle: Obstacle): void {
  const outline = obstacle.fixed.outline;
  const axis = pushCopy<Axis>(obstacle.mtv);
  let isHidden: bool = false;
  if (outline !== null && isPoint(obstacle.moving.hull))
    correctCircleInOutline(axis, obstacle, outline, pair.mover.slop);
  else isHidden = isHiddenWayOut(obstacle, axis, pair.mover, pair.body);
  setContactAxis(out, axis.x, axis.y, axis.depth);
  out.partA = obstacle.fixed.part;
  out.partB = obstacle.moving.part;
  out.hiddenIn = isHidden ? obstacle : null;
  if (!isHidden) noteTrueAxis(pair, axis);
  pop(axis);
}

/** From outside, the nearest piece gives a circle's true MTV. From inside, the outline's edges must. */
function correctCircleInOutline(mtv: Axis, obstacle: Obstacle, outline: Outline, slop: f64): void {
  if (mtv.depth < obstacle.hull.radius - ON_CORE_SLOPS * slop) return;
  const circle = obstacle.moving;
  const center = edgesOf(circle.hull)[0];
  findNearestOutlineEdge(
    mtv,
    obstacle.fixed,
    outline,
    circle.x + vertexOffsetX(circle, center),
    circle.y + vertexOffsetY(circle, center),
  );
  mtv.depth += obstacle.hull.radius;
}

function noteTrueAxis(pair: ConcavePair, axis: Axis): void {
  pair.deepestTrue = max(pair.deepestTrue, axis.depth);
  for (let i = 0; i < pair.trueNormalCount; i++)
    if (sameDirection(pair.trueNormals[i], axis.x, axis.y, PARALLEL)) return;
  if (pair.trueNormalCount === MOST_NORMALS) return;
  setVec2(pair.trueNormals[pair.trueNormalCount], axis.x, axis.y);
  pair.trueNormalCount++;
}

function isDeeperThanAllTrue(pair: ConcavePair, depth: f64): bool {
  return depth > pair.deepestTrue + TOUCH_SLOPS * pair.mover.slop;
}

function replaceHiddenAxes(contacts: StructArray<PartContact>, count: i32, pair: ConcavePair): void {
  const axis = push<Axis>();
  let deepest: f64 = 0;
  for (let i = 0; i < count; i++) {
    const obstacle = contacts[i].hiddenIn;
    if (obstacle === null) continue;
    findTrueAxis(axis, pair, obstacle);
    setContactAxis(contacts[i], axis.x, axis.y, axis.depth);
    deepest = max(deepest, axis.depth);
  }
  if (isDeeperThanAllTrue(pair, deepest)) {
    const hasWayOut = findWayOutOfWhole(axis, pair.mover, deepest);
    for (let i = 0; i < count; i++) {
      const contact = contacts[i];
      const obstacle = contact.hiddenIn;
      if (obstacle === null) continue;
      if (hasWayOut && axis.depth < contact.depth) setContactAxis(contact, axis.x, axis.y, axis.depth);
      // Should nothing better turn up, the piece's own depth is the last resort.
      else if (contact.depth === FAR) contact.depth = withoutNegativeZero(obstacle.mtv.depth);
    }
  }
  pop(axis);
}

/** `out` gets the shallowest true way out of an obstacle that is to hand. Without one, its depth is `FAR`. */
function findTrueAxis(out: Axis, pair: ConcavePair, obstacle: Obstacle): void {
  const hull = obstacle.hull;
  const trial = push<Axis>();
  setAxis(out, obstacle.mtv.x, obstacle.mtv.y, FAR);
  for (let i = 0; i < hull.count && hull.count <= MOST_FACES; i++) {
    const face = edgesOf(hull)[i];
    setAxis(trial, face.normalX, face.normalY, depthBehind(obstacle, face));
    if (trial.depth < out.depth && !isHiddenWayOut(obstacle, trial, pair.mover, pair.body)) copy<Axis>(out, trial);
  }
  pop(trial);
  if (!isDeeperThanAllTrue(pair, out.depth)) return;
  for (let i = 0; i < pair.trueNormalCount; i++) {
    const normal = pair.trueNormals[i];
    const depth = depthAlong(obstacle, normal.x, normal.y);
    if (depth < out.depth) setAxis(out, normal.x, normal.y, depth);
  }
}

/**
 * Whether a shift shorter than `bound` frees the mover. `out` gets the surface that it ends on, and the depth
 * behind it.
 */
function findWayOutOfWhole(out: Axis, mover: Mover, bound: f64): bool {
  const obstacles = pushObstacles();
  const trial = pushTrialMover(mover);
  const shift = push<Vec2>();
  inflateIfThin(trial);
  collectTouching(obstacles, trial);
  const overlaps = !failed() && greatestDepth(obstacles) > trial.slop;
  const found = overlaps && findWayOutThroughWalls(shift, trial, obstacles, bound) && lengthOf(shift.x, shift.y) > 0;
  if (found) {
    const length = lengthOf(shift.x, shift.y);
    setAxis(out, shift.x / length, shift.y / length, length);
    translate(trial.shape, shift.x, shift.y);
    if (collectWithin(obstacles, trial, TOUCH_SLOPS * trial.slop, MOST_AT_EXIT))
      takeSurfaceAtExit(out, obstacles, shift);
  }
  popObstacles(obstacles);
  return found;
}

/** Of the surfaces that the mover touches after `shift`, `out` gets the one that it was deepest behind, if any. */
function takeSurfaceAtExit(out: Axis, touching: ObstacleList, shift: Vec2): void {
  findPlanes(touching);
  let deepest = -FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    const plane = surfaceOf(touching, obstacle, shift.x, shift.y);
    const depth = dot(plane, shift.x, shift.y) + plane.depth - obstacle.inflation;
    if (depth <= deepest || dot(plane, shift.x, shift.y) <= 0) continue;
    // In an inward corner, the mover also touches the cut that starts there.
    if (isInternalFace(touching, obstacle, plane)) continue;
    deepest = depth;
    setAxis(out, plane.x, plane.y, depth);
  }
}
