// Lists the pairs of a crowd that may touch. One search with a margin round each body serves several rounds. The few
// members that stray beyond theirs are looked up one by one, and if there are many, the search is made again.
// Every contact is always among the pairs, so none of these choices affects a result.

import { Candidates, pushCandidates, reserveCandidates } from "../contact/candidates";
import { findDynamicPairs } from "../contact/dynamic-pairs";
import { chooseGroups } from "../contact/groups";
import { pushShapeSet, SetKind } from "../contact/shape-set";
import { min } from "../core/arithmetic";
import { I32Array, prefetch, pushI32s, pushStructs, zeroI32s } from "../core/arrays";
import { addBit, wordsFor } from "../core/bit-set";
import { minInt, positivePart } from "../core/math";
import { pop } from "../core/stack";
import { callStatus, clearStatus, failed, Status } from "../core/status";
import { CELL_SLACK, F32_MARGIN } from "../core/tolerances";
import { Circle, setVec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { listCirclesNearStatics, SCREENED_AT_ONCE } from "../query/static-screen";
import { boundCircles, widenInProportion } from "../spatial/grid-boxes";
import { GridBox, heightOf, openSpatialHash, widthOf } from "../spatial/hash";
import { sortIntoGrids } from "../spatial/hash-build";
import { chooseOrigin } from "../spatial/origin";
import { boundBodies } from "../world/body-bounds";
import { findBoundingCircles } from "../world/bounding-circles";
import { massOf, transformColumn } from "../world/columns";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { Crowd, findPlaces } from "./crowd";
import { commitPositions } from "./crowd-commit";
import { pairStrays } from "./crowd-strays";
import { marginOfMoves } from "./reach";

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
  // Only the bodies' own boxes count toward that limit, and only the world can weed out a flood of pairs.
  clearStatus();
  if (!crowd.isCommitted) commitPositions(crowd, false);
  crowd.mayHaveMargins = false;
  crowd.hasMargins = false;
  if (!failed()) search(crowd, MARGIN_SHARE);
}

/** Members get their ranges even if the boxes are not widened, since those also keep them from the walls. */
function search(crowd: Crowd, marginShare: f64): void {
  const isFirst = !crowd.hasMembers;
  const widening: f64 = crowd.hasMargins ? marginShare : 0;
  fillHash(crowd, widening);
  const shapes = pushShapeSet(SetKind.Bodies, world().idEnd);
  const candidates = pushCandidates(shapes);
  if (!crowd.isCommitted) candidates.mostFlushed = f64(world().maxContacts);
  if (!failed()) findDynamicPairs(candidates, crowd.hash);
  reserveCandidates(candidates);
  if (!failed()) {
    if (isFirst) gatherMembers(crowd);
    takePairs(crowd, candidates);
    setRanges(crowd, marginShare, widening);
    if (world().staticCount > 0) watchMembersNearWalls(crowd, isFirst);
  }
  pop(shapes);
}

function fillHash(crowd: Crowd, marginShare: f64): void {
  const hash = crowd.hash;
  const count = crowd.bodies.count;
  const ids = crowd.hasMembers ? crowd.ids : crowd.bodies.ids;
  openSpatialHash(hash, count);
  if (failed()) return;
  // With the same origin, a later hash has much the same order as the members.
  if (!crowd.hasMembers) chooseOrigin<I32Array>(hash, ids, count, locateBody);
  if (crowd.hasMembers && crowd.isAllCircles) boundCircles(hash.boxes, crowd.circles, count, hash);
  else boundBodies(hash.boxes, ids, count, hash);
  if (marginShare > 0) widenInProportion(hash.boxes, count, marginShare);
  chooseGroups(hash, ids);
  sortIntoGrids(hash, !crowd.hasMembers && crowd.bodies.idEnd === count ? null : ids);
}

function gatherMembers(crowd: Crowd): void {
  const owners = crowd.hash.owners;
  const ids = crowd.ids;
  const memberOf = crowd.memberOf;
  const count = crowd.bodies.count;
  for (let member = 0; member < count; member++) {
    ids[member] = owners[member].id;
    memberOf[owners[member].id] = member;
  }
  if (count > crowd.bodies.idEnd >> 2) prefetch<Transform>(transformColumn(), crowd.bodies.idEnd);
  findBoundingCircles(crowd.circles, ids, count);
  if (world().anyWeighted) for (let member = 0; member < count; member++) crowd.masses[member] = massOf(ids[member]);
  crowd.hasMembers = true;
}

function takePairs(crowd: Crowd, candidates: Candidates): void {
  const pairs = candidates.pairs;
  const memberOf = crowd.memberOf;
  for (let i = 0, count = candidates.pairCount; i < count; i++) {
    pairs[i].a = memberOf[pairs[i].a];
    pairs[i].b = memberOf[pairs[i].b];
  }
  crowd.pairs = pairs;
  crowd.searchedCount = candidates.pairCount;
  crowd.pairCount = candidates.pairCount;
  crowd.strayCount = 0;
  if (candidates.isPruned) {
    crowd.hasMargins = false;
    crowd.mayHaveMargins = false;
  }
}

function setRanges(crowd: Crowd, marginShare: f64, widening: f64): void {
  const count = crowd.bodies.count;
  const ranges = crowd.ranges;
  crowd.hasPlaces = false;
  if (crowd.isAllCircles) {
    const circles = crowd.circles;
    const perRadius = (2 * marginShare) / CELL_SLACK;
    for (let member = 0; member < count; member++) ranges[member] = perRadius * circles[member].radius;
    return;
  }
  const perSide = marginShare / (1 + 2 * widening);
  findPlaces(crowd);
  for (let member = 0; member < count; member++)
    ranges[member] = marginWithin(crowd.hash.sorted[crowd.places[member]], perSide);
}

/** A share of the shorter side of a box, less its rounding. */
function marginWithin(box: GridBox, share: f64): f64 {
  const side = min(widthOf(box), heightOf(box));
  return positivePart(share * side - F32_MARGIN * (Math.abs(f64(box.minX)) + Math.abs(f64(box.minY)) + side));
}

/** At first, any of them may be in a wall. */
function watchMembersNearWalls(crowd: Crowd, isFirst: bool): void {
  const near = pushI32s(SCREENED_AT_ONCE);
  const reaches = pushStructs<Circle>(SCREENED_AT_ONCE);
  const circles = crowd.circles;
  const ranges = crowd.ranges;
  const margin = 2 * marginOfMoves();
  zeroI32s(crowd.watched, wordsFor(crowd.bodies.count));
  for (let first = 0; first < crowd.bodies.count; first += SCREENED_AT_ONCE) {
    const size = minInt(crowd.bodies.count - first, SCREENED_AT_ONCE);
    for (let i = 0; i < size; i++) {
      setVec2(reaches[i], circles[first + i].x, circles[first + i].y);
      reaches[i].radius = circles[first + i].radius + ranges[first + i] + margin;
    }
    for (let i = 0, count = listCirclesNearStatics(near, reaches, size); i < count; i++) {
      addBit(crowd.watched, first + near[i]);
      if (isFirst) addBit(crowd.restless, first + near[i]);
    }
  }
  pop(near);
}
