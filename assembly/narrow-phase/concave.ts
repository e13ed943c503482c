// The contacts of two shapes, where either has pieces: one for each pair of parts that overlap.
//
// A pair of parts reports its deepest pair of pieces. If that one's way out is hidden, it takes the
// nearest true surface instead: one of the piece's own faces, a normal that a neighbour has found, or,
// for a buried body, the way out of the whole. Sensors and pairs of intricate outlines are spared that search.

import { max } from "../core/arithmetic";
import { allocStructs, StructArray, structsFrom } from "../core/arrays";
import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy, copy } from "../core/structs";
import { edgesOf, isPoint, vertexOffsetX, vertexOffsetY } from "../geometry/hull";
import { Axis, sameDirection, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { FAR, withoutNegativeZero } from "../math/math";
import { ON_CORE_SLOPS, PARALLEL, TOUCH_SLOPS } from "../math/tolerances";
import { allocMoverAgainst, Mover } from "../obstacle/mover";
import { depthAlong, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findNearestOutlineEdge } from "../query/outline";
import { Outline } from "../shapes/mesh";
import { sortPointers } from "../sort/short-lists";
import { Piece } from "../world/piece";
import { world } from "../world/world";
import { isHiddenWayOut, mayLieOnSeam } from "./hidden-faces";
import { findDepthByCentroid, findDepthByCorners } from "./outline-depth";
import { PartContact, setContactAxis } from "./part-contact";
import { collectPiecePairs } from "./piece-pairs";
import { findTrueFace, findWayOutOfWhole } from "./true-axis";

const MOST_NORMALS: i32 = 8;
/** Where both outlines have more edges than this, a search for their way out would cost the square of that. */
const MOST_SEARCHED_EDGES: i32 = 24;

/** Two whole shapes, and what their contacts that are not hidden have shown so far. */
@unmanaged
class ConcavePair {
  deepestTrue: f64;
  mover: Mover;
  trueNormals: StructArray<Vec2>;
  trueNormalCount: i32;
  /** Whether the way out of a buried shape hardly matters. */
  isRough: bool;
  /** Whether all pairs of pieces were looked at. */
  isComplete: bool;
}

/**
 * Appends the contacts of `body`, as a, with `shape`, as b. They are in order of their parts. With `isRough`, a buried
 * shape gets a depth that is cheap to find.
 */
export function findConcaveContacts(out: List<PartContact>, body: Piece, shape: Piece, isRough: bool): void {
  const first = out.count;
  const touching = allocObstacles();
  const pair = allocConcavePair(allocMoverAgainst(shape, body), isRough);
  pair.isComplete = collectPiecePairs(touching, pair.mover);
  if (!failed()) appendDeepestOfEachPart(out, pair, touching);
  if (!failed()) replaceHiddenAxes(structsFrom<PartContact>(out.items, first), out.count - first, pair);
  releaseObstacles(touching);

  let kept = first;
  for (let i = first; i < out.count; i++) {
    if (out.items[i].depth > world().tolerance) copy<PartContact>(out.items[kept++], out.items[i]);
  }
  out.count = kept;
}

/**
 * Whether the two parts of an earlier contact still overlap. `touching` has their pairs of pieces. The contact gets
 * their present axis, unless that is hidden: only all the other parts could tell a better one than it has.
 */
export function updateContact(contact: PartContact, mover: Mover, touching: ObstacleList): bool {
  const pair = allocConcavePair(mover, false);
  const obstacle = pickObstacle(touching, 0, touching.count, mover);
  const present = alloc<PartContact>();
  if (obstacle !== null) {
    describeContact(present, pair, obstacle);
    if (present.hiddenIn === null) setAxis(contact, present.x, present.y, present.depth);
  }
  release(pair);
  return obstacle !== null && contact.depth > world().tolerance;
}

function allocConcavePair(mover: Mover, isRough: bool): ConcavePair {
  const pair = alloc<ConcavePair>();
  pair.deepestTrue = 0;
  pair.mover = mover;
  pair.trueNormals = allocStructs<Vec2>(MOST_NORMALS);
  pair.trueNormalCount = 0;
  pair.isRough = isRough;
  pair.isComplete = true;
  return pair;
}

function compareParts(a: Obstacle, b: Obstacle): i32 {
  return a.fixed.part !== b.fixed.part ? a.fixed.part - b.fixed.part : a.moving.part - b.moving.part;
}

function isDeeperInPart(a: Obstacle, b: Obstacle): bool {
  return compareParts(a, b) !== 0 ? compareParts(a, b) < 0 : a.mtv.depth > b.mtv.depth;
}

function appendDeepestOfEachPart(out: List<PartContact>, pair: ConcavePair, touching: ObstacleList): void {
  sortPointers<Obstacle>(touching.items, touching.count, isDeeperInPart);
  for (let first = 0, end = 0; first < touching.count && !failed(); first = end) {
    while (end < touching.count && compareParts(touching.items[first], touching.items[end]) === 0) end++;
    const obstacle = pickObstacle(touching, first, end, pair.mover);
    if (obstacle !== null) describeContact(append<PartContact>(out), pair, obstacle);
  }
}

/** Of the obstacles from `first` up to `end`, the one that their parts' contact comes from. Null if they only touch. */
function pickObstacle(touching: ObstacleList, first: i32, end: i32, mover: Mover): Obstacle | null {
  if (first === end) return null;
  let deepest = touching.items[first];
  for (let i = first + 1; i < end; i++)
    if (touching.items[i].mtv.depth > deepest.mtv.depth) deepest = touching.items[i];
  if (deepest.mtv.depth > world().tolerance) return deepest;
  for (let i = first; i < end; i++) if (liesOnSeam(touching.items[i], mover)) return touching.items[i];
  return null;
}

/** Whether a pair of pieces that only touch do so where the surface of one of them goes on all round. */
function liesOnSeam(obstacle: Obstacle, mover: Mover): bool {
  if (!mayLieOnSeam(obstacle.fixed, obstacle.moving, mover.slop)) return false;
  if (isCircleInOutline(obstacle)) return true;
  if (!isHiddenWayOut(obstacle, obstacle.mtv, mover)) return false;
  const face = alloc<Axis>();
  findTrueFace(face, obstacle, mover);
  const isDeep = face.depth > world().tolerance;
  release(face);
  return isDeep;
}

function isCircleInOutline(obstacle: Obstacle): bool {
  return obstacle.fixed.outline !== null && isPoint(obstacle.moving.hull);
}

function describeContact(out: PartContact, pair: ConcavePair, obstacle: Obstacle): void {
  const axis = allocCopy<Axis>(obstacle.mtv);
  let isHidden: bool = false;
  if (isCircleInOutline(obstacle)) correctCircleInOutline(axis, obstacle, pair.mover.slop);
  else isHidden = isHiddenWayOut(obstacle, axis, pair.mover);
  if ((isHidden || !pair.isComplete) && takeDepthInOutline(axis, pair, obstacle)) isHidden = false;
  setContactAxis(out, axis.x, axis.y, axis.depth);
  out.partA = obstacle.fixed.part;
  out.partB = obstacle.moving.part;
  out.hiddenIn = isHidden ? obstacle : null;
  if (!isHidden) noteTrueAxis(pair, axis);
  release(axis);
}

/**
 * Replaces the MTV of a circle whose centre is inside an outline by the way to the nearest true edge. From outside, the
 * nearest piece has that already.
 */
function correctCircleInOutline(mtv: Axis, obstacle: Obstacle, slop: f64): void {
  if (mtv.depth < obstacle.hull.radius - ON_CORE_SLOPS * slop) return;
  const circle = obstacle.moving;
  const center = edgesOf(circle.hull)[0];
  findNearestOutlineEdge(
    mtv,
    obstacle.fixed,
    obstacle.fixed.outline as Outline,
    circle.x + vertexOffsetX(circle, center),
    circle.y + vertexOffsetY(circle, center),
  );
  mtv.depth += obstacle.hull.radius;
}

/**
 * Gives `axis` the depth that an outline's edges show, if no search for a way out will be made and that depth is no
 * less. Returns whether it did.
 */
function takeDepthInOutline(axis: Axis, pair: ConcavePair, obstacle: Obstacle): bool {
  if (obstacle.fixed.outline === null || isSearched(pair, obstacle)) return false;
  const body = pair.mover.onlyBody as Piece;
  const found = alloc<Axis>();
  if (obstacle.moving.outline !== null) findDepthByCorners(found, obstacle, body, pair.mover.shape);
  else if (!findDepthByCentroid(found, obstacle, body)) found.depth = -FAR;
  const isDeeper = found.depth >= axis.depth - TOUCH_SLOPS * pair.mover.slop && found.depth > world().tolerance;
  if (isDeeper) copy<Axis>(axis, found);
  release(found);
  return isDeeper;
}

/** Whether the way out of the whole may be searched for. A thin shape on a seam has no other depth. */
function isSearched(pair: ConcavePair, obstacle: Obstacle): bool {
  if (obstacle.mtv.depth <= world().tolerance) return true;
  return !pair.isRough && pair.isComplete && !(isIntricate(obstacle.fixed) && isIntricate(obstacle.moving));
}

function isIntricate(piece: Piece): bool {
  const outline = piece.outline;
  return outline !== null && outline.count > MOST_SEARCHED_EDGES;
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
  const axis = alloc<Axis>();
  let deepest: f64 = 0;
  for (let i = 0; i < count; i++) {
    const obstacle = contacts[i].hiddenIn;
    if (obstacle === null) continue;
    findTrueAxis(axis, pair, obstacle);
    setContactAxis(contacts[i], axis.x, axis.y, axis.depth);
    if (isSearched(pair, obstacle)) deepest = max(deepest, axis.depth);
  }
  const hasWayOut = isDeeperThanAllTrue(pair, deepest) && findWayOutOfWhole(axis, pair.mover, deepest);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    const obstacle = contact.hiddenIn;
    if (obstacle === null) continue;
    if (hasWayOut && axis.depth < contact.depth) setContactAxis(contact, axis.x, axis.y, axis.depth);
    // Should nothing better turn up, the piece's own depth is the last resort.
    else if (contact.depth === FAR) contact.depth = withoutNegativeZero(obstacle.mtv.depth);
  }
  release(axis);
}

/** `out` gets the shallowest true way out of an obstacle that is to hand. Without one, its depth is `FAR`. */
function findTrueAxis(out: Axis, pair: ConcavePair, obstacle: Obstacle): void {
  findTrueFace(out, obstacle, pair.mover);
  if (!isDeeperThanAllTrue(pair, out.depth)) return;
  for (let i = 0; i < pair.trueNormalCount; i++) {
    const normal = pair.trueNormals[i];
    const depth = depthAlong(obstacle, normal.x, normal.y);
    if (depth < out.depth) setAxis(out, normal.x, normal.y, depth);
  }
}
