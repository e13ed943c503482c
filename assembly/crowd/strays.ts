// The pairs of the members of a crowd that have outrun their margins since the last search.

import { allocI32s, allocStructs, copyStructs, prefetch, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionBytes, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { Circle } from "../geometry/primitives";
import { allocTally, claim, Tally } from "../parallel/tally";
import { forEachRange, isShared } from "../parallel/threads";
import { boundCircles } from "../spatial/hash/grid-boxes";
import { GridBox, widenBox } from "../spatial/hash/hash";
import { Lookup, lookUpBox } from "../spatial/hash/lookup";
import { layersMeet } from "../spatial/layer-mask";
import { boundBody } from "../world/body-bounds";
import { layersOf, shareGroup } from "../world/columns";
import { layersMatterToContacts } from "../world/world";
import { Crowd, findPlaces } from "./crowd";

/** The boxes that the lookup of one stray may test. */
const MOST_TESTED: i32 = 1024;

/** Pairs are handed over once there are this many. */
const BATCH: i32 = 256;
const GRAIN: i32 = 128;

@unmanaged
class StrayJob {
  crowd: Crowd;
  /** It goes on past the room in the region. */
  pairCount: Tally;
  isComplete: bool;
}

/** Lists those that the search did not find. False if a new search is the cheaper way. */
export function pairStrays(crowd: Crowd): bool {
  const job = alloc<StrayJob>();
  job.crowd = crowd;
  job.pairCount = allocTally(f64(crowd.searchedCount));
  job.isComplete = true;
  if (crowd.strayCount > 0) findPlaces(crowd);
  if (crowd.strayCount > crowd.bodies.count >> 7 && !isShared(crowd.strayCount, GRAIN))
    prefetch<GridBox>(crowd.hash.sorted, crowd.bodies.count);
  forEachRange<StrayJob>(job, crowd.strayCount, GRAIN, pairRange);
  const isComplete = job.isComplete;
  crowd.pairCount = i32(job.pairCount.value);
  if (isComplete) reserveItems(Region.Pairs, crowd.pairCount, offsetof<Pair>());
  release(job);
  return isComplete;
}

function pairRange(job: StrayJob, first: i32, end: i32): void {
  const crowd = job.crowd;
  const lookup = alloc<Lookup>();
  const pairs = allocStructs<Pair>(BATCH + MOST_TESTED);
  let count = 0;
  lookup.places = allocI32s(MOST_TESTED + 4);
  for (let i = first; i < end && job.isComplete; i++) {
    if (lookUpStray(lookup, crowd, crowd.strays[i]))
      count = appendPairsOfStray(pairs, count, crowd, crowd.strays[i], lookup);
    else job.isComplete = false;
    if (count < BATCH && i + 1 < end) continue;
    handOver(job, pairs, count);
    count = 0;
  }
  release(lookup);
}

function handOver(job: StrayJob, pairs: StructArray<Pair>, count: i32): void {
  const crowd = job.crowd;
  const place = claim(job.pairCount, count);
  if (place + count > 2 * crowd.searchedCount + crowd.bodies.count) job.isComplete = false;
  if (place + count <= regionBytes(Region.Pairs) >> 3)
    copyStructs<Pair>(structsFrom<Pair>(crowd.pairs, place), pairs, count);
}

/**
 * `out` gets the boxes that a stray has come to meet. False if that takes too many tests. It looks further by as much
 * as it has outrun its margin, so that of two strays, the one that went further finds the other.
 */
function lookUpStray(out: Lookup, crowd: Crowd, member: i32): bool {
  const hash = crowd.hash;
  if (crowd.isAllCircles)
    boundCircles(partAt<Lookup, StructArray<GridBox>>(out, 0), structsFrom<Circle>(crowd.circles, member), 1, hash);
  else boundBody(out, crowd.ids[member], hash);
  widenBox(out, -crowd.ranges[member]);
  out.before = hash.sorted[crowd.places[member]];
  out.count = 0;
  out.budget = MOST_TESTED;
  for (let i = 0; i < hash.gridCount && out.budget >= 0; i++) {
    const grid = hash.grids[i];
    if (hash.layerSetCount === 1 || layersMeet(hash.layerSets[grid.layerSet], layersOf(crowd.ids[member])))
      lookUpBox(out, hash, grid);
  }
  return out.budget >= 0;
}

/** Appends to `count` pairs, and returns the new count. */
function appendPairsOfStray(out: StructArray<Pair>, count: i32, crowd: Crowd, member: i32, found: Lookup): i32 {
  const hash = crowd.hash;
  let listed = count;

  const id = crowd.ids[member];
  const range = crowd.ranges[member];
  for (let i = 0; i < found.count; i++) {
    const otherId = hash.owners[found.places[i]].id;
    const other = crowd.memberOf[otherId];
    if (crowd.ranges[other] < range || (crowd.ranges[other] === range && otherId > id)) continue;
    if (layersMatterToContacts() && !layersMeet(layersOf(id), layersOf(otherId))) continue;
    if (shareGroup(id, otherId)) continue;
    out[listed].a = id < otherId ? member : other;
    out[listed].b = id < otherId ? other : member;
    listed++;
  }
  return listed;
}
