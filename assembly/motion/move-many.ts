// Works out the moves of many bodies against the static ones. No move depends on another.

import { F64Array, I32Array, i32sFrom, pushI32s, pushStructs, StructArray } from "../core/arrays";
import { isWithinLimit, Limit } from "../core/limits";
import { List } from "../core/list";
import { lengthOf, minInt, withoutNegativeZero } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { LEAST_LENGTH } from "../core/tolerances";
import { Circle } from "../geometry/primitives";
import { pushMover } from "../penetration/mover";
import { Include } from "../query/filter";
import { Hit } from "../query/hit";
import { NearbyPieces, pushNearbyPieces } from "../query/nearby";
import { listCirclesNearStatics, prefetchStaticsNear, SCREENED_AT_ONCE } from "../query/static-screen";
import { BodyList } from "../world/bodies";
import { findBoundingCircles } from "../world/bounding-circles";
import { checkColumn } from "../world/column-check";
import { layersOf } from "../world/columns";
import { hasPieces, isOneWay, pushWholeBody } from "../world/piece";
import { MovePlan, planMove, pushMoveFilter } from "./move";
import { findPiecesInReach, marginOfMoves, usualReachOf } from "./reach";
import { pushReport, restartReport } from "./report";
import { Response } from "./response";

/** Columns that are indexed by id. */
@unmanaged
export class MoveTable {
  /** The steps, which become the next steps. */
  dxs: F64Array;
  dys: F64Array;
  /** Where the bodies end. */
  xs: F64Array;
  ys: F64Array;
  /** For characters: the `sides` of each one's plan. */
  sides: I32Array | null;
  /** As in `BodyFilter`, for every mover. */
  ignoredCount: i32;
  /** How many different bodies are listed, or -1 before `beginMoves`. */
  count: i32;
  /**
   * How many of those are done, so that a call can go on after memory has grown. It is -1 if threads have done some,
   * and the call must start over from the first steps.
   */
  doneCount: i32;
}

/** Fails the call for a step that is not valid. A body that is listed twice moves once, so it drops the repeats. */
export function beginMoves(table: MoveTable, bodies: BodyList): void {
  checkColumn(bodies, table.dxs, f64(Limit.Coordinate));
  checkColumn(bodies, table.dys, f64(Limit.Coordinate));
  if (failed()) return;
  table.doneCount = 0;
  table.count = bodies.isAllDynamic ? bodies.count : dropRepeats(bodies.ids, bodies.count, table.xs);
}

/** Returns how many ids are left. `marks` is a column to work in. */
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

/** For `updateStaticGrid`. */
export function stepLengthOf(table: MoveTable, id: i32, _radius: f64): f64 {
  return lengthOf(table.dxs[id], table.dys[id]);
}

/** Plans for the bodies listed from `begin` up to `end`. Returns how far it got before the call failed, or `end`. */
export function planMoves(
  table: MoveTable,
  outHits: List<Hit>,
  ids: I32Array,
  begin: i32,
  end: i32,
  response: Response,
): i32 {
  const nearby = pushNearbyPieces();
  const circles = pushStructs<Circle>(SCREENED_AT_ONCE);
  const near = pushI32s(SCREENED_AT_ONCE);
  let done = begin;
  while (done < end && !failed()) {
    const own = i32sFrom(ids, done);
    let count = minInt(end - done, SCREENED_AT_ONCE);
    findBoundingCircles(circles, own, count);
    const areWithinLimit = planFreeMoves(table, own, circles, count);
    // Nearly every character is near a floor, so to screen them would only cost time.
    const isScreened = areWithinLimit && response.character === null;
    if (!isScreened) prefetchStaticsNear(circles, count);
    const nearCount = isScreened ? listCirclesNearStatics(near, circles, count) : count;
    for (let i = 0; i < nearCount && !failed(); i++) {
      const index = isScreened ? near[i] : i;
      planOne(table, outHits, own[index], response, nearby);
      if (failed()) count = index;
    }
    clearNegativeZeros(table, own, count);
    done += count;
  }
  pop(nearby);
  return done;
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

function planOne(table: MoveTable, outHits: List<Hit>, id: i32, response: Response, nearby: NearbyPieces): void {
  const dx = table.dxs[id];
  const dy = table.dys[id];
  const length = lengthOf(dx, dy);
  const filter = pushMoveFilter(id, layersOf(id).mask, Include.Statics);
  filter.ignoredCount = table.ignoredCount;
  const mover = pushMover(pushWholeBody(id), filter, length);
  const character = response.character;
  const sides = table.sides;
  if (sides !== null) sides[id] = 0;
  mover.mayOutrunNearby = character !== null;
  const reach = character !== null ? usualReachOf(character, mover, length) : length;
  const isListed = findPiecesInReach(nearby, mover, reach);
  if (!isListed || nearby.count > 0 || !isWithinLimit(table.xs[id]) || !isWithinLimit(table.ys[id])) {
    const plan = push<MovePlan>();
    const report = pushReport(outHits, id, false);
    if (isListed && !hasPieces(mover.shape) && !involvesOneWay(nearby)) mover.nearby = nearby;
    planMove(plan, mover, dx, dy, response, report);
    if (failed()) restartReport(report);
    else takePlan(table, id, plan);
  }
  pop(filter);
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
