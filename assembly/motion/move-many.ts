// Works out the moves of many bodies against the static ones. No move depends on another.

import { F64Array, I32Array, i32sFrom, pushI32s, pushStructs } from "../core/arrays";
import { isWithinLimit } from "../core/limits";
import { List } from "../core/list";
import { lengthOf, minInt, withoutNegativeZero } from "../core/math";
import { pop, push } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { LEAST_LENGTH } from "../core/tolerances";
import { setVec2, Vec2 } from "../geometry/primitives";
import { pushMover } from "../penetration/mover";
import { Include } from "../query/filter";
import { Hit } from "../query/hit";
import { NearbyPieces, pushNearbyPieces } from "../query/nearby";
import { BodyList } from "../world/bodies";
import { layersOf, positionOf } from "../world/columns";
import { hasPieces, isOneWay, pushWholeBody } from "../world/piece";
import { MovePlan, planMove, pushMoveFilter } from "./move";
import { findPiecesInReach, listMoversNearStatics, MOVERS_AT_ONCE } from "./near-statics";
import { pushReport, restartReport } from "./report";
import { Response } from "./response";

/** Columns that are indexed by id. */
@unmanaged
export class MoveTable {
  /** The steps, which become the next steps. */
  dxs: F64Array;
  dys: F64Array;
  /** Where the bodies end. An x is infinite until it is worked out. */
  xs: F64Array;
  ys: F64Array;
  /** How many of the listed bodies are sure to be done, so that a call can go on after memory has grown. At first, -1. */
  doneCount: i32;
}

/** Fails the call for a step that is not valid. Otherwise, marks each body as not yet moved. */
export function beginMoves(table: MoveTable, bodies: BodyList): void {
  table.doneCount = 0;
  for (let i = 0; i < bodies.count && !failed(); i++) {
    const id = bodies.ids[i];
    if (!isWithinLimit(table.dxs[id]) || !isWithinLimit(table.dys[id])) failBecauseOf(Status.BadNumber, id);
    table.xs[id] = Number.POSITIVE_INFINITY;
  }
}

/** For `updateStaticGrid`. */
export function stepLengthOf(table: MoveTable, id: i32, _side: f64): f64 {
  return lengthOf(table.dxs[id], table.dys[id]);
}

/**
 * Plans for the bodies listed from `begin` up to `end`. Returns `end`, or where to go on from if the call has failed.
 */
export function planMoves(
  table: MoveTable,
  outHits: List<Hit>,
  ids: I32Array,
  begin: i32,
  end: i32,
  response: Response,
): i32 {
  const nearby = pushNearbyPieces();
  const steps = pushStructs<Vec2>(MOVERS_AT_ONCE);
  const listed = pushI32s(MOVERS_AT_ONCE + 1);
  let first = begin;
  for (; first < end; first += MOVERS_AT_ONCE) {
    const own = i32sFrom(ids, first);
    const count = minInt(end - first, MOVERS_AT_ONCE);
    for (let i = 0; i < count; i++) setVec2(steps[i], table.dxs[own[i]], table.dys[own[i]]);
    const nearCount = listMoversNearStatics(listed, own, steps, count);
    if (planFreeMoves(table, own, count, listed, nearCount)) {
      for (let i = 0; i < nearCount && !failed(); i++) planOne(table, outHits, own[listed[i]], response, nearby);
    } else {
      // Going through them in order blames the first.
      for (let i = 0; i < count && !failed(); i++) planOne(table, outHits, own[i], response, nearby);
    }
    if (failed()) break;
  }
  pop(nearby);
  return minInt(first, end);
}

/** A body that is listed twice moves once. */
function isPlanned(table: MoveTable, id: i32): bool {
  return table.xs[id] !== Number.POSITIVE_INFINITY;
}

/** Gives a body its whole step, as `planMove` would with nothing in its way. False if it would end past the limit. */
function planFreeMove(table: MoveTable, id: i32): bool {
  const isTiny = lengthOf(table.dxs[id], table.dys[id]) <= LEAST_LENGTH;
  const dx: f64 = isTiny ? 0 : table.dxs[id];
  const dy: f64 = isTiny ? 0 : table.dys[id];
  const x = positionOf(id).x + dx;
  const y = positionOf(id).y + dy;
  if (!isWithinLimit(x) || !isWithinLimit(y)) return false;
  setResult(table, id, x, y, withoutNegativeZero(dx), withoutNegativeZero(dy));
  return true;
}

function setResult(table: MoveTable, id: i32, x: f64, y: f64, nextDx: f64, nextDy: f64): void {
  table.xs[id] = x;
  table.ys[id] = y;
  table.dxs[id] = nextDx;
  table.dys[id] = nextDy;
}

/** `planFreeMove` for each of `ids` whose index is not in the list of those that are near a static body. */
function planFreeMoves(table: MoveTable, ids: I32Array, count: i32, near: I32Array, nearCount: i32): bool {
  const far = pushI32s(count);
  let farCount = 0;
  near[nearCount] = count;
  for (let i = 0; i < count; i++) {
    far[farCount] = ids[i];
    farCount += i32(near[i - farCount] !== i);
  }
  let areValid: bool = true;
  for (let i = 0; i < farCount && areValid; i++) areValid = isPlanned(table, far[i]) || planFreeMove(table, far[i]);
  pop(far);
  return areValid;
}

function planOne(table: MoveTable, outHits: List<Hit>, id: i32, response: Response, nearby: NearbyPieces): void {
  if (isPlanned(table, id)) return;
  const dx = table.dxs[id];
  const dy = table.dys[id];
  const length = lengthOf(dx, dy);
  const filter = pushMoveFilter(id, layersOf(id).mask, Include.Statics);
  const mover = pushMover(pushWholeBody(id), filter, length);
  const isListed = findPiecesInReach(nearby, mover, length);
  if (!isListed || nearby.count > 0 || !planFreeMove(table, id)) {
    const plan = push<MovePlan>();
    const report = pushReport(outHits, id, false);
    if (isListed && !hasPieces(mover.shape) && !involvesOneWay(nearby)) mover.nearby = nearby;
    planMove(plan, mover, dx, dy, response, report);
    if (failed()) restartReport(report);
    else setResult(table, id, plan.x, plan.y, plan.nextDx, plan.nextDy);
  }
  pop(filter);
}

function involvesOneWay(nearby: NearbyPieces): bool {
  for (let i = 0; i < nearby.count; i++) if (isOneWay(nearby.items[i])) return true;
  return isOneWay(nearby.shape);
}
