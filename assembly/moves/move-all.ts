// Works out the moves of many bodies against the static ones. No move depends on another.

import { usualReachOf } from "../character/move-character";
import {
  allocI32s,
  allocStructs,
  copyStructs,
  F64Array,
  I32Array,
  i32sFrom,
  StructArray,
  structsFrom,
} from "../core/arrays";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Circle } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { lengthOf, minInt, quotient, withoutNegativeZero } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { findPiecesInReach, marginOfMoves } from "../mover/reach";
import { allocReport } from "../mover/report";
import { claimRun, fillInOrder, OrderedRuns, openOrderedRuns } from "../parallel/ordered-runs";
import { Hit } from "../query/hit";
import { allocMoveFilter, Include } from "../search/filter";
import { CULL_BATCH, listCirclesNearStatics, prefetchStaticsNear } from "../statics/cull";
import { allocNearbyPieces, NearbyPieces } from "../statics/nearby";
import { BodyList } from "../world/bodies";
import { findBoundingCircles } from "../world/bounding-circles";
import { layersOf } from "../world/columns";
import { hasPieces, isOneWay } from "../world/piece";
import { allocBodyMover, MovePlan, MoveSettings, planMove } from "./move";

/** Columns that are indexed by id. */
@unmanaged
export class MoveTable {
  /** The steps, which become the next steps, also in a call that fails. */
  dxs: F64Array;
  dys: F64Array;
  /** Where the bodies end. */
  xs: F64Array;
  ys: F64Array;
  /** For characters: the `sides` of each one's plan. */
  sides: I32Array | null;
  /** As in `BodyFilter`, for every mover. */
  ignoredCount: i32;
}

/** Its steps are runs of `CULL_BATCH` bodies, and its items are their hits. */
@unmanaged
class BulkMove extends OrderedRuns {
  table: MoveTable;
  settings: MoveSettings;
  ids: I32Array;
  bodyCount: i32;
}

/**
 * Fills a table, and `outHits`, whose hits lie in `Region.Pairs`. A body that is listed twice moves once. The static
 * index must be up to date.
 */
export function planMoves(table: MoveTable, outHits: List<Hit>, bodies: BodyList, settings: MoveSettings): void {
  const bulk = alloc<BulkMove>();
  openOrderedRuns(bulk, Region.Pairs, offsetof<Hit>());
  bulk.table = table;
  bulk.settings = settings;
  bulk.ids = bodies.ids;
  bulk.bodyCount = bodies.isAllDynamic ? bodies.count : dropRepeats(bodies.ids, bodies.count, table.xs);
  fillInOrder<BulkMove>(bulk, quotient(bulk.bodyCount + CULL_BATCH - 1, CULL_BATCH), 2, planRuns, copyHits);
  outHits.items = hitsFrom(bulk.first);
  outHits.count = bulk.count;
  release(bulk);
}

function hitsFrom(place: i32): StructArray<Hit> {
  return structsFrom<Hit>(regionAs<StructArray<Hit>>(Region.Pairs), place);
}

function planRuns(bulk: BulkMove, firstRun: i32, endRun: i32): void {
  const hits = allocList<Hit>(Region.Output);
  for (let run = firstRun; run < endRun && !failed(); run++) {
    const first = run * CULL_BATCH;
    hits.count = 0;
    planRun(bulk.table, hits, i32sFrom(bulk.ids, first), minInt(bulk.bodyCount - first, CULL_BATCH), bulk.settings);
    const place = claimRun(bulk, run, hits.count);
    if (place + hits.count <= bulk.room) copyStructs<Hit>(hitsFrom(place), hits.items, hits.count);
  }
  release(hits);
}

function copyHits(bulk: BulkMove, firstRun: i32, endRun: i32): void {
  for (let i = firstRun; i < endRun; i++) {
    const run = bulk.runs[i];
    copyStructs<Hit>(hitsFrom(run.place), hitsFrom(run.first), run.end - run.first);
  }
}

/**
 * Packs the first of each id to the front, and counts them. No other id gets into the list, so this can be done again.
 * `marks` is a column to work in.
 */
function dropRepeats(ids: I32Array, count: i32, marks: F64Array): i32 {
  for (let i = 0; i < count; i++) marks[ids[i]] = 1;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    ids[kept] = id;
    kept += i32(marks[id] === 1);
    marks[id] = 0;
  }
  return kept;
}

/** The margin of a body for `updateStaticGrid`. */
export function stepLengthOf(table: MoveTable, id: i32, _radius: f64): f64 {
  return lengthOf(table.dxs[id], table.dys[id]);
}

function planRun(table: MoveTable, outHits: List<Hit>, ids: I32Array, count: i32, settings: MoveSettings): void {
  const nearby = allocNearbyPieces();
  const circles = allocStructs<Circle>(CULL_BATCH);
  const near = allocI32s(CULL_BATCH);
  findBoundingCircles(circles, ids, count);
  const areWithinLimit = planFreeMoves(table, ids, circles, count);
  // Nearly every character is near a floor, so to cull them would only cost time.
  const isCulled = areWithinLimit && !settings.isCharacter;
  if (!isCulled) prefetchStaticsNear(circles, count);
  const nearCount = isCulled ? listCirclesNearStatics(near, circles, count) : count;
  for (let i = 0; i < nearCount && !failed(); i++)
    planOne(table, outHits, ids[isCulled ? near[i] : i], settings, nearby);
  clearNegativeZeros(table, ids, count);
  release(nearby);
}

/**
 * Gives each body its whole step, as `planMove` would with nothing in its way, and widens its circle to all that it can
 * reach. False if any would end past the limit on coordinates.
 */
function planFreeMoves(table: MoveTable, ids: I32Array, circles: StructArray<Circle>, count: i32): bool {
  const dxs = table.dxs;
  const dys = table.dys;
  const xs = table.xs;
  const ys = table.ys;
  const margin = marginOfMoves();
  let areWithinLimit = 1;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const length = lengthOf(dxs[id], dys[id]);
    if (length <= LEAST_LENGTH) {
      dxs[id] = 0;
      dys[id] = 0;
    }
    const x = circles[i].x + dxs[id];
    const y = circles[i].y + dys[id];
    xs[id] = x;
    ys[id] = y;
    circles[i].radius += length + margin;
    areWithinLimit &= i32(isWithinLimit(x)) & i32(isWithinLimit(y));
  }
  return areWithinLimit !== 0;
}

function clearNegativeZeros(table: MoveTable, ids: I32Array, count: i32): void {
  const dxs = table.dxs;
  const dys = table.dys;
  for (let i = 0; i < count; i++) {
    dxs[ids[i]] = withoutNegativeZero(dxs[ids[i]]);
    dys[ids[i]] = withoutNegativeZero(dys[ids[i]]);
  }
}

function planOne(table: MoveTable, outHits: List<Hit>, id: i32, settings: MoveSettings, nearby: NearbyPieces): void {
  const dx = table.dxs[id];
  const dy = table.dys[id];
  const length = lengthOf(dx, dy);
  const filter = allocMoveFilter(id, layersOf(id).mask, Include.Statics);
  filter.ignoredCount = table.ignoredCount;
  const mover = allocBodyMover(id, filter, length, settings);
  const sides = table.sides;
  if (sides !== null) sides[id] = 0;
  mover.mayOutrunNearby = settings.isCharacter;
  const reach = settings.isCharacter ? usualReachOf(settings, mover, length) : length;
  const isListed = findPiecesInReach(nearby, mover, reach);
  if (!isListed || nearby.count > 0 || !isWithinLimit(table.xs[id]) || !isWithinLimit(table.ys[id])) {
    const plan = alloc<MovePlan>();
    if (isListed && !hasPieces(mover.shape) && !involvesOneWay(nearby)) mover.nearby = nearby;
    planMove(plan, mover, dx, dy, settings, null, allocReport(outHits, id, false));
    takePlan(table, id, plan);
  }
  release(filter);
}

function takePlan(table: MoveTable, id: i32, plan: MovePlan): void {
  table.xs[id] = plan.x;
  table.ys[id] = plan.y;
  table.dxs[id] = plan.nextDx;
  table.dys[id] = plan.nextDy;
  const sides = table.sides;
  if (sides !== null) sides[id] = plan.sides;
}

function involvesOneWay(nearby: NearbyPieces): bool {
  for (let i = 0; i < nearby.count; i++) if (isOneWay(nearby.items[i])) return true;
  return isOneWay(nearby.shape);
}
