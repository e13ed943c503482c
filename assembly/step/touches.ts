// Collects the pairs that have pushed or blocked each other. They come in any order, and may repeat.
//
// Each gets a key in `Region.TouchKeys`, whose `a` is its higher id. For two slow circles, `b` is the lower id, and
// that is all that is kept. Any other has a `Touch` in `Region.Touches`, and `b` is `~index` of that.

import { allocI32s, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Pair, setPair } from "../core/indices";
import { List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { release } from "../core/stack";
import { CROWD_GRAIN, Crowd, MemberFlag } from "../crowd/crowd";
import { Axis, setAxis } from "../geometry/primitives";
import { appendBits, wordsFor } from "../math/bit-set";
import { minInt } from "../math/math";
import { claimInRegion } from "../parallel/tally";
import { forEachRange } from "../parallel/threads";
import { Hit, HitKind } from "../query/hit";
import { layerOfPart } from "../world/bodies";
import { layersOf } from "../world/columns";

const BATCH: i32 = 512;
/** In place of the depth of a pair that may still overlap. */
const UNMEASURED: f64 = -1;

/** Its normal is the one along which they pushed, from a to b. */
@unmanaged
export class Touch extends Axis {
  /** Ids, of which a is the lower. */
  a: i32;
  b: i32;
  partA: i32;
  partB: i32;
}

export function touchList(): StructArray<Touch> {
  return regionAs<StructArray<Touch>>(Region.Touches);
}

export function touchKeys(): StructArray<Pair> {
  return regionAs<StructArray<Pair>>(Region.TouchKeys);
}

// These give -1 if there is no room. `reserveTouches` then fails the call.

function claimTouches(crowd: Crowd, count: i32): i32 {
  return claimInRegion(crowd.touchCount, Region.Touches, count, offsetof<Touch>());
}

function claimKeys(crowd: Crowd, count: i32): i32 {
  return claimInRegion(crowd.touchKeyCount, Region.TouchKeys, count, offsetof<Pair>());
}

export function reserveTouches(crowd: Crowd): void {
  reserveItems(Region.Touches, i32(crowd.touchCount.value), offsetof<Touch>());
  reserveItems(Region.TouchKeys, i32(crowd.touchKeyCount.value), offsetof<Pair>());
}

/** Gives a run of touches their keys. */
function addKeys(crowd: Crowd, firstTouch: i32, count: i32): void {
  const first = claimKeys(crowd, count);
  if ((first | firstTouch) < 0) return;
  const keys = structsFrom<Pair>(touchKeys(), first);
  const touches = touchList();
  for (let i = 0; i < count; i++) setPair(keys[i], touches[firstTouch + i].b, ~(firstTouch + i));
}

/** The normal (x, y) leads from a to b. They are swapped if b is the lower, without a branch. */
function setTouch(out: Touch, x: f64, y: f64, depth: f64, a: i32, b: i32, partA: i32, partB: i32): void {
  const turned = (b - a) >> 31;
  setAxis(out, f64(turned | 1) * x, f64(turned | 1) * y, depth);
  out.a = a ^ ((a ^ b) & turned);
  out.b = b ^ ((a ^ b) & turned);
  out.partA = partA ^ ((partA ^ partB) & turned);
  out.partB = partB ^ ((partA ^ partB) & turned);
}

function isReported(crowd: Crowd, wall: i32, wallPart: i32, member: i32): bool {
  const layers = crowd.reportedLayers;
  return layers === -1 || ((layerOfPart(wall, wallPart) | layersOf(member).layer) & layers) !== 0;
}

/** Adds the hits of moves among walls, and empties their list. */
export function addHits(crowd: Crowd, hits: List<Hit>): void {
  for (let i = 0; i < hits.count; i++) {
    const hit = hits.items[i];
    if (hit.kind === HitKind.Sensor || !isReported(crowd, hit.body, hit.part, hit.mover)) continue;
    const at = claimTouches(crowd, 1);
    const depth: f64 = hit.kind === HitKind.Overlap ? UNMEASURED : 0;
    if (at >= 0)
      setTouch(touchList()[at], hit.normalX, hit.normalY, depth, hit.body, hit.mover, hit.part, hit.moverPart);
    addKeys(crowd, at, 1);
  }
  hits.count = 0;
}

/** Adds the planes that have pushed or blocked in a pass. */
export function collectTouches(crowd: Crowd): void {
  if (crowd.reportedLayers === 0) return;
  if (crowd.reportsPairs) forEachRange<Crowd>(crowd, wordsFor(crowd.pairCount), CROWD_GRAIN >> 5, addPairs);
  forEachRange<Crowd>(crowd, i32(crowd.wallPlaneCount.value), CROWD_GRAIN, addWalls);
  reserveTouches(crowd);
}

function addPairs(crowd: Crowd, firstWord: i32, endWord: i32): void {
  const picked = allocI32s(BATCH + 32);
  for (let word = firstWord; word < endWord; ) {
    let count = 0;
    for (; word < endWord && count < BATCH; word++) count = appendBits(picked, count, crowd.pushed[word], word);
    if (crowd.reportedLayers !== -1) count = keepReportedPairs(picked, count, crowd);
    writePairs(crowd, picked, count);
  }
  release(picked);
}

function keepReportedPairs(picked: I32Array, count: i32, crowd: Crowd): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const plane = crowd.pairs[picked[i]];
    const layers = layersOf(crowd.members[plane.a].id).layer | layersOf(crowd.members[plane.b].id).layer;
    picked[kept] = picked[i];
    kept += i32((layers & crowd.reportedLayers) !== 0);
  }
  return kept;
}

function writePairs(crowd: Crowd, picked: I32Array, count: i32): void {
  const members = crowd.members;
  const pairs = crowd.pairs;
  const firstKey = claimKeys(crowd, count);
  if (firstKey < 0) return;
  const keys = structsFrom<Pair>(touchKeys(), firstKey);
  const others = allocI32s(BATCH + 32);
  let otherCount = 0;
  for (let i = 0; i < count; i++) {
    const a = members[pairs[picked[i]].a];
    const b = members[pairs[picked[i]].b];
    const idA = a.id;
    const idB = b.id;
    const keepsNormal = i32(((a.flags | b.flags) & MemberFlag.KeepsNormals) !== 0);
    const swap = (idA ^ idB) & ((idA - idB) >> 31);
    setPair(keys[i], idA ^ swap, idB ^ swap);
    others[otherCount] = i;
    otherCount += keepsNormal;
  }
  const first = claimTouches(crowd, otherCount);
  for (let i = 0; i < otherCount && first >= 0; i++) {
    const pair = picked[others[i]];
    const plane = pairs[pair];
    const touch = touchList()[first + i];
    setTouch(touch, plane.x, plane.y, UNMEASURED, members[plane.a].id, members[plane.b].id, 0, 0);
    keys[others[i]].b = ~(first + i);
    if (crowd.isAllCircles) continue;
    // A pair that has parts has its lower id first.
    touch.partA = crowd.details[pair].partA;
    touch.partB = crowd.details[pair].partB;
  }
  release(others);
}

function addWalls(crowd: Crowd, from: i32, to: i32): void {
  const picked = allocI32s(BATCH);
  const planes = crowd.wallPlanes;
  const members = crowd.members;
  for (let first = from; first < to; first += BATCH) {
    let count = 0;
    for (let i = first, end = minInt(first + BATCH, to); i < end; i++) {
      picked[count] = i;
      const isWanted = isReported(crowd, planes[i].wall, planes[i].wallPart, members[planes[i].place].id);
      count += planes[i].hasBlocked & i32(isWanted);
    }
    const at = claimTouches(crowd, count);
    const out = structsFrom<Touch>(touchList(), at);
    for (let i = 0; i < count && at >= 0; i++) {
      const plane = planes[picked[i]];
      setTouch(out[i], plane.x, plane.y, 0, plane.wall, members[plane.place].id, plane.wallPart, plane.memberPart);
    }
    addKeys(crowd, at, count);
  }
  release(picked);
}
