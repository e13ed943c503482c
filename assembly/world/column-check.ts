// Checks a column of the user's numbers, which is indexed by id.

import { F64Array, f64sFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failBecauseOf, Status } from "../core/status";
import { allWithin } from "../math/range-check";
import { forEachRange } from "../parallel/threads";
import { BodyList } from "./bodies";

const GRAIN: i32 = 65536;

@unmanaged
class ColumnCheck {
  limit: f64;
  bodies: BodyList;
  column: F64Array;
}

/** Fails with the first body whose value is NaN, or larger in size than `limit`. */
export function checkColumn(bodies: BodyList, column: F64Array | null, limit: f64): void {
  if (column === null || bodies.count === 0) return;
  const check = alloc<ColumnCheck>();
  check.limit = limit;
  check.bodies = bodies;
  check.column = column;
  forEachRange<ColumnCheck>(check, bodies.count, GRAIN, checkRange);
  release(check);
}

function checkRange(check: ColumnCheck, first: i32, end: i32): void {
  const ids = check.bodies.ids;
  const column = check.column;
  const limit = check.limit;
  // Where the bodies are dense, one pass over their part of the column is quicker.
  const span = ids[end - 1] + 1 - ids[first];
  if (check.bodies.isAllDynamic && span < 4 * (end - first) && allWithin(f64sFrom(column, ids[first]), span, limit))
    return;
  for (let i = first; i < end; i++) {
    if (Math.abs(column[ids[i]]) <= limit) continue;
    failBecauseOf(Status.BadNumber, ids[i]);
    return;
  }
}
