// Lists the pairs of a crowd that may touch. One search with a margin round each body serves several rounds. The few
// members that stray beyond theirs are looked up one by one, and if there are many, the search is made again.
// Every contact is always among the pairs, so none of these choices affects a result.

import { allocCandidates, Candidates, candidateCount, isPruned, reserveCandidates } from "../broad-phase/candidates";
import { findDynamicPairs } from "../broad-phase/dynamic-pairs";
import { chooseLayerSets } from "../broad-phase/layer-sets";
import { min } from "../core/arithmetic";
import { I32Array, i32sFrom, structsFrom } from "../core/arrays";
import { release } from "../core/stack";
import { callStatus, clearStatus, failed, Status } from "../core/status";
import { Circle, setVec2 } from "../geometry/primitives";
import { wordsFor } from "../math/bit-set";
import { minInt, positivePart } from "../math/math";
import { CELL_SLACK, F32_MARGIN } from "../math/tolerances";
import { radiusOfMove } from "../moves/upright-move";
import { allocShapeSet, SetKind } from "../narrow-phase/shape-set";
import { forEachRange, isShared } from "../parallel/threads";
import { sortIntoGrids } from "../spatial/hash/build";
import { boundCircles, widenInProportion } from "../spatial/hash/grid-boxes";
import { GridBox, heightOf, openSpatialHash, widthOf } from "../spatial/hash/hash";
import { chooseOrigin } from "../spatial/origin";
import { WALL_BATCH } from "../walls/wall-pairs";
import { findWalls, unionOfMasks } from "../walls/wall-pass";
import { boundBodies } from "../world/body-bounds";
import { findBoundingCircles } from "../world/bounding-circles";
import { massOf, prefetchAllPlacements } from "../world/columns";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { commitPositions } from "./commit";
import { CROWD_GRAIN, Crowd, findPlaces } from "./crowd";
import { pairStrays } from "./strays";
import { allocCrowdPass } from "./walls";

/** A body's margin, as a share of the shorter side of its box: at first, and once that has proved too little. */
const MARGIN_SHARE: f64 = 0.11;
const WIDE_MARGIN_SHARE: f64 = 0.3;
/** Looking up a stray costs about as much as a search does for this many bodies. */
const STRAY_COST: i32 = 12;

/** Brings the pairs up to date with the members' positions, for a round that counts from 1 up to `rounds`. */
export function updatePairs(crowd: Crowd, round: i32, rounds: i32): void {
  const hasFewStrays = round > 1 && crowd.strayCount * STRAY_COST < crowd.bodies.count;
  if (round === 2) world().crowdWasTurbulent = !hasFewStrays;
  if ((hasFewStrays && crowd.hasMargins && pairStrays(crowd)) || failed()) return;
  crowd.hasMargins = crowd.mayHaveMargins && round < rounds && (round > 1 || !world().crowdWasTurbulent);
  search(crowd, round === 1 ? MARGIN_SHARE : WIDE_MARGIN_SHARE);
  if (callStatus() !== Status.TooManyCandidates || (crowd.isCommitted && !crowd.hasMargins)) return;
  // The limit is on the pairs of the bodies' own boxes, so search again without margins. To drop a flood of pairs that
  // don't touch, the narrow phase needs the positions in the world.
  clearStatus();
  if (!crowd.isCommitted) commitPositions(crowd, false);
  crowd.mayHaveMargins = false;
  crowd.hasMargins = false;
  if (!failed()) search(crowd, MARGIN_SHARE);
}

/**
 * Lists the pairs afresh, and gives each member its range. That is needed even if the boxes are not widened, since it
 * also says which walls are out of reach.
 */
function search(crowd: Crowd, marginShare: f64): void {
  const count = crowd.bodies.count;
  crowd.marginShare = marginShare;
  crowd.widening = crowd.hasMargins ? marginShare : 0;
  fillHash(crowd);
  const shapes = allocShapeSet(SetKind.Bodies, world().idEnd);
  const candidates = allocCandidates(shapes, crowd.hash);
  if (!crowd.isCommitted) candidates.mostFlushed = f64(world().maxContacts);
  if (!failed()) findDynamicPairs(candidates);
  reserveCandidates(candidates);
  if (!failed()) {
    if (!crowd.hasMembers) gatherMembers(crowd);
    takePairs(crowd, candidates);
    crowd.hasPlaces = false;
    if (!crowd.isAllCircles) findPlaces(crowd);
    forEachRange<Crowd>(crowd, count, CROWD_GRAIN, setRanges);
    if (world().staticCount > 0) forEachRange<Crowd>(crowd, count, 8 * WALL_BATCH, watchMembersNearWalls);
    crowd.hasMembers = true;
  }
  release(shapes);
}

function fillHash(crowd: Crowd): void {
  const hash = crowd.hash;
  const count = crowd.bodies.count;
  const ids = crowd.hasMembers ? crowd.ids : crowd.bodies.ids;
  openSpatialHash(hash, count);
  if (failed()) return;
  // With the same origin, a later hash has much the same order as the members.
  if (!crowd.hasMembers) chooseOrigin<I32Array>(hash, ids, count, locateBody);
  forEachRange<Crowd>(crowd, count, CROWD_GRAIN, boundMembers);
  hash.ids = ids;
  hash.areIdsIndices = !crowd.hasMembers && crowd.bodies.idEnd === count;
  chooseLayerSets(hash);
  sortIntoGrids(hash);
}

function boundMembers(crowd: Crowd, first: i32, end: i32): void {
  const hash = crowd.hash;
  const boxes = structsFrom<GridBox>(hash.boxes, first);
  if (crowd.hasMembers && crowd.isAllCircles)
    boundCircles(boxes, structsFrom<Circle>(crowd.circles, first), end - first, hash);
  else boundBodies(boxes, i32sFrom(crowd.hasMembers ? crowd.ids : crowd.bodies.ids, first), end - first, hash);
  if (crowd.widening > 0) widenInProportion(boxes, end - first, crowd.widening);
}

function gatherMembers(crowd: Crowd): void {
  const count = crowd.bodies.count;
  if (count > crowd.bodies.idEnd >> 2 && !isShared(count, CROWD_GRAIN)) prefetchAllPlacements(crowd.bodies.idEnd);
  forEachRange<Crowd>(crowd, count, CROWD_GRAIN, gatherRange);
}

function gatherRange(crowd: Crowd, first: i32, end: i32): void {
  const owners = crowd.hash.owners;
  const ids = crowd.ids;
  const memberOf = crowd.memberOf;
  for (let member = first; member < end; member++) {
    ids[member] = owners[member].id;
    memberOf[owners[member].id] = member;
  }
  findBoundingCircles(structsFrom<Circle>(crowd.circles, first), i32sFrom(ids, first), end - first);
  if (world().anyWeighted) for (let member = first; member < end; member++) crowd.masses[member] = massOf(ids[member]);
}

function takePairs(crowd: Crowd, candidates: Candidates): void {
  crowd.pairs = candidates.pairs;
  crowd.searchedCount = candidateCount(candidates);
  crowd.pairCount = crowd.searchedCount;
  crowd.strayCount = 0;
  forEachRange<Crowd>(crowd, crowd.pairCount, 2 * CROWD_GRAIN, nameMembers);
  if (isPruned(candidates)) {
    crowd.hasMargins = false;
    crowd.mayHaveMargins = false;
  }
}

/** Turns pairs of ids into pairs of members. */
function nameMembers(crowd: Crowd, first: i32, end: i32): void {
  const pairs = crowd.pairs;
  const memberOf = crowd.memberOf;
  for (let i = first; i < end; i++) {
    pairs[i].a = memberOf[pairs[i].a];
    pairs[i].b = memberOf[pairs[i].b];
  }
}

/** Gives each member the range that its margin allows. Unless all are circles, they must have their places. */
function setRanges(crowd: Crowd, first: i32, end: i32): void {
  const ranges = crowd.ranges;
  if (crowd.isAllCircles) {
    const circles = crowd.circles;
    const perRadius = (2 * crowd.marginShare) / CELL_SLACK;
    for (let member = first; member < end; member++) ranges[member] = perRadius * circles[member].radius;
    return;
  }
  const perSide = crowd.marginShare / (1 + 2 * crowd.widening);
  for (let member = first; member < end; member++)
    ranges[member] = marginWithin(crowd.hash.sorted[crowd.places[member]], perSide);
}

/** A share of the shorter side of a box, less its rounding. */
function marginWithin(box: GridBox, share: f64): f64 {
  const side = min(widthOf(box), heightOf(box));
  return positivePart(share * side - F32_MARGIN * (Math.abs(f64(box.minX)) + Math.abs(f64(box.minY)) + side));
}

/**
 * Marks as watched the members that could meet a wall within their range. In the first search they are made restless
 * too, since they may start in a wall.
 */
function watchMembersNearWalls(crowd: Crowd, from: i32, to: i32): void {
  const isFirst = !crowd.hasMembers;
  const pass = allocCrowdPass();
  const reaches = pass.circles;
  const circles = crowd.circles;
  const ranges = crowd.ranges;
  const tolerances = 2 * world().tolerance;
  for (let first = from; first < to; first += WALL_BATCH) {
    const size = minInt(to - first, WALL_BATCH);
    for (let i = 0; i < size; i++) {
      setVec2(reaches[i], circles[first + i].x, circles[first + i].y);
      reaches[i].radius = radiusOfMove(circles[first + i].radius, ranges[first + i], tolerances);
    }
    const ids = i32sFrom(crowd.ids, first);
    findWalls(pass, ids, size, unionOfMasks(ids, size));
    for (let i = 0; i < wordsFor(size); i++) {
      crowd.watched[wordsFor(first) + i] = pass.near[i];
      if (isFirst) crowd.restless[wordsFor(first) + i] = crowd.restless[wordsFor(first) + i] | pass.near[i];
    }
  }
  release(pass);
}
