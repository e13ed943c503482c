// Lists the pairs of a crowd that may touch. One search with a margin round each body serves several rounds. The few
// bodies that stray beyond theirs are looked up one by one, and if there are many, the search is made again.
// Every contact is always among the pairs, so none of these choices affects a result.

import { Candidates, pushCandidates, reserveCandidates } from "../contact/candidates";
import { findDynamicPairs } from "../contact/dynamic-pairs";
import { chooseGroups } from "../contact/groups";
import { pushShapeSet, SetKind } from "../contact/shape-set";
import { max, min } from "../core/arithmetic";
import { I32Array, pushI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { reserveItems } from "../core/regions";
import { pop, push } from "../core/stack";
import { callStatus, clearStatus, failed, Status } from "../core/status";
import { F32_MARGIN, GATHERED_NOISE } from "../core/tolerances";
import { leverOf } from "../geometry/measure";
import { Pair, setAabb, setVec2 } from "../geometry/primitives";
import { widenInProportion } from "../spatial/grid-boxes";
import { boxesOverlap, GridBox, heightOf, openSpatialHash, widthOf } from "../spatial/hash";
import { sortIntoGrids } from "../spatial/hash-build";
import { Lookup, lookUpBox } from "../spatial/hash-lookup";
import { layersMeet } from "../spatial/layer-mask";
import { chooseOrigin } from "../spatial/origin";
import { boundBodies } from "../world/body-bounds";
import { centeredBoxColumn, Form, formOf, layersOf, massOf, rowOf } from "../world/columns";
import { pushPlacedBody } from "../world/piece";
import { locateBody } from "../world/update-index";
import { layersMatterToContacts, world } from "../world/world";
import { Crowd, idAt } from "./crowd";

/** A body's margin, as a share of the shorter side of its box. */
const MARGIN_SHARE: f64 = 0.15;
/** Looking up a stray costs about as much as a search does for this many bodies. */
const STRAY_COST: i32 = 5;
/** The boxes that the lookup of one stray may test. */
const MOST_TESTED: i32 = 1024;

/** Brings the pairs up to date with the bodies' positions. `isLast` says that no further round will need them. */
export function updatePairs(crowd: Crowd, isLast: bool): void {
  if (crowd.hasMargins && crowd.strayCount * STRAY_COST < crowd.bodies.count && pairStrays(crowd)) return;
  search(crowd, crowd.mayHaveMargins && !isLast ? MARGIN_SHARE : 0);
  if (callStatus() !== Status.TooManyCandidates || !crowd.hasMargins) return;
  // Only the bodies' own boxes count toward that limit.
  clearStatus();
  crowd.mayHaveMargins = false;
  search(crowd, 0);
}

function search(crowd: Crowd, marginShare: f64): void {
  const bodies = crowd.bodies;
  const hash = crowd.hash;
  crowd.hasMargins = marginShare > 0;
  openSpatialHash(hash, bodies.count);
  if (failed()) return;
  chooseOrigin<I32Array>(hash, bodies.ids, bodies.count, locateBody);
  boundBodies(hash.boxes, bodies.ids, bodies.count, hash);
  if (crowd.hasMargins) widenInProportion(hash.boxes, bodies.count, marginShare);
  chooseGroups(hash, bodies.ids);
  sortIntoGrids(hash, bodies.idEnd === bodies.count ? null : bodies.ids);

  const shapes = pushShapeSet(SetKind.Bodies, world().idEnd);
  const candidates = pushCandidates(shapes);
  if (!failed()) findDynamicPairs(candidates, hash);
  reserveCandidates(candidates);
  if (!failed()) {
    gatherMembers(crowd);
    takePairs(crowd, candidates);
    if (crowd.hasMargins) dropAnchors(crowd, marginShare);
  }
  pop(shapes);
}

function gatherMembers(crowd: Crowd): void {
  const placements = centeredBoxColumn();
  const owners = crowd.hash.owners;
  const members = crowd.members;
  const places = crowd.places;
  const count = crowd.bodies.count;
  for (let place = 0; place < count; place++) {
    const id = owners[place].id;
    const placement = placements[rowOf(id)];
    setVec2(members[place], placement.x, placement.y);
    members[place].radius = placement.halfWidth;
    members[place].mass = massOf(id);
    places[id] = place;
  }
  if (crowd.isAllCircles) return;
  for (let place = 0; place < count; place++)
    if (formOf(owners[place].id) !== Form.Circle) members[place].radius = boundingRadius(owners[place].id);
}

function boundingRadius(id: i32): f64 {
  const placed = pushPlacedBody(id);
  const radius = (leverOf(placed) + placed.radius) * (1 + GATHERED_NOISE);
  pop(placed);
  return radius;
}

function takePairs(crowd: Crowd, candidates: Candidates): void {
  const pairs = candidates.pairs;
  const places = crowd.places;
  for (let i = 0, count = candidates.pairCount; i < count; i++) {
    pairs[i].a = places[pairs[i].a];
    pairs[i].b = places[pairs[i].b];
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

function dropAnchors(crowd: Crowd, marginShare: f64): void {
  const shareOfWidened = marginShare / (1 + 2 * marginShare);
  const boxes = crowd.hash.sorted;
  for (let place = 0, count = crowd.bodies.count; place < count; place++) {
    const box = boxes[place];
    const anchor = crowd.anchors[place];
    const side = min(widthOf(box), heightOf(box));
    setVec2(anchor, crowd.members[place].x, crowd.members[place].y);
    anchor.margin = shareOfWidened * side - F32_MARGIN * (Math.abs(f64(box.minX)) + Math.abs(f64(box.minY)) + side);
    anchor.excess = 0;
  }
}

/** Follows the move of a member, if the pairs have margins. */
export function noteDrift(crowd: Crowd, place: i32): void {
  const anchor = crowd.anchors[place];
  const member = crowd.members[place];
  const excess = max(Math.abs(member.x - anchor.x), Math.abs(member.y - anchor.y)) - anchor.margin;
  if (excess <= anchor.excess) return;
  if (anchor.excess === 0) {
    crowd.strays[crowd.strayCount] = place;
    crowd.strayCount++;
  }
  anchor.excess = excess;
}

/** Lists the pairs of the strays that the search did not find. False if a new search is the cheaper way. */
function pairStrays(crowd: Crowd): bool {
  const lookup = push<Lookup>();
  lookup.places = pushI32s(MOST_TESTED + 1);
  lookup.budget = 0;
  crowd.pairCount = crowd.searchedCount;
  for (let i = 0; i < crowd.strayCount && lookup.budget >= 0 && !failed(); i++) {
    lookUpStray(lookup, crowd, crowd.strays[i]);
    if (lookup.budget >= 0) addPairsOfStray(crowd, crowd.strays[i], lookup);
    // The pairs are kept in proportion to the search's own.
    if (crowd.pairCount > 2 * crowd.searchedCount + crowd.bodies.count) lookup.budget = -1;
  }
  const isComplete = lookup.budget >= 0;
  pop(lookup);
  return isComplete;
}

/** Of two strays, the one with the greater excess finds the other, by looking that much further. */
function lookUpStray(out: Lookup, crowd: Crowd, place: i32): void {
  const hash = crowd.hash;
  const box: GridBox = hash.sorted[place];
  const anchor = crowd.anchors[place];
  const x = crowd.members[place].x - anchor.x;
  const y = crowd.members[place].y - anchor.y;
  const rim = anchor.excess - anchor.margin;
  setAabb(out, box.minX + x - rim, box.minY + y - rim, x - box.negatedMaxX + rim, y - box.negatedMaxY + rim);
  out.count = 0;
  out.budget = MOST_TESTED;
  for (let i = 0; i < hash.gridCount && out.budget >= 0; i++) {
    const grid = hash.grids[i];
    if (hash.groupCount === 1 || layersMeet(hash.groups[grid.group], layersOf(idAt(crowd, place))))
      lookUpBox(out, hash, grid);
  }
}

function addPairsOfStray(crowd: Crowd, place: i32, found: Lookup): void {
  if (!reserveItems(Region.Pairs, crowd.pairCount + found.count, offsetof<Pair>())) return;
  const boxes = crowd.hash.sorted;
  const excess = crowd.anchors[place].excess;
  const id = idAt(crowd, place);
  for (let i = 0; i < found.count; i++) {
    const other = found.places[i];
    if (boxesOverlap(boxes[place], boxes[other])) continue;
    const otherExcess = crowd.anchors[other].excess;
    if (otherExcess > excess || (otherExcess === excess && other > place)) continue;
    const otherId = idAt(crowd, other);
    if (layersMatterToContacts() && !layersMeet(layersOf(id), layersOf(otherId))) continue;
    crowd.pairs[crowd.pairCount].a = id < otherId ? place : other;
    crowd.pairs[crowd.pairCount].b = id < otherId ? other : place;
    crowd.pairCount++;
  }
}
