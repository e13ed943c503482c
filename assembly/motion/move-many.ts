// Works out the moves of many bodies against the static ones. No move depends on another.

import { F64Array, I32Array } from "../core/arrays";
import { isWithinLimit } from "../core/limits";
import { List } from "../core/list";
import { lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { pushMover } from "../penetration/mover";
import { Include } from "../query/filter";
import { Hit } from "../query/hit";
import { BodyList } from "../world/bodies";
import { layersOf } from "../world/columns";
import { pushWholeBody } from "../world/piece";
import { MovePlan, planMove, pushMoveFilter } from "./move";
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
  /** How many of the listed bodies are done, so that a call can go on after memory has grown. */
  doneCount: i32;
}

/** Fails the call for a step that is not valid. Otherwise, marks each body as not yet moved. */
export function beginMoves(table: MoveTable, bodies: BodyList): void {
  for (let i = 0; i < bodies.count && !failed(); i++) {
    const id = bodies.ids[i];
    if (!isWithinLimit(table.dxs[id]) || !isWithinLimit(table.dys[id])) failBecauseOf(Status.BadNumber, id);
    table.xs[id] = Number.POSITIVE_INFINITY;
  }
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
  const plan = push<MovePlan>();
  let i = begin;
  for (; i < end; i++) {
    const id = ids[i];
    // A body that is listed twice moves once.
    if (table.xs[id] !== Number.POSITIVE_INFINITY) continue;
    const dx = table.dxs[id];
    const dy = table.dys[id];
    const report = pushReport(outHits, id, false);
    const filter = pushMoveFilter(id, layersOf(id).mask, Include.Statics);
    planMove(plan, pushMover(pushWholeBody(id), filter, lengthOf(dx, dy)), dx, dy, response, report);
    if (failed()) {
      restartReport(report);
      break;
    }
    pop(report);
    table.dxs[id] = plan.nextDx;
    table.dys[id] = plan.nextDy;
    table.xs[id] = plan.x;
    table.ys[id] = plan.y;
  }
  pop(plan);
  return i;
}
