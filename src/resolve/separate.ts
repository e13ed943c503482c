import { CrowdColumn, Head, Motion, Region, Scratch, Status } from "../../assembly/layout";
import { checkCoordinate, checkInteger, checkObject, checkOptions, checkOutColumn, overLimit } from "../check";
import type { Column } from "../types";
import { Selection } from "../world/selection";
import type { WorldState } from "../world/state";
import { checkRestitution } from "./options";

/** Options of `world.separate`. */
export interface SeparateOptions {
  /** Rounds of pushing, up to 1,000. Each costs about a `detect()`, and more leave less overlap. Default 4. */
  iterations?: number;
  /** Your columns by id. With them, bodies that are closing also exchange momentum. */
  velocities?: { x: Column; y: Column };
  /** 0 cancels the closing speed, and 1, the default, keeps it. */
  restitution?: number;
}

const MOST_ITERATIONS = 1000;

/** @internal */
export function separate(state: WorldState, options?: SeparateOptions): void {
  const { iterations = 4, velocities, restitution } = checkOptions(options, "separate: options");
  if (checkInteger(iterations, 1, "separate: iterations") > MOST_ITERATIONS)
    throw overLimit("separate: iterations", "1,000", iterations);
  const rebound = checkRestitution(restitution, "separate: restitution");
  const selection = new Selection(state, undefined, Region.Input, CrowdColumn.Count, "separate");
  const columns = velocities === undefined ? [] : [checkObject(velocities, "separate: velocities").x, velocities.y];
  const names = ["separate: velocities.x", "separate: velocities.y"];
  columns.forEach((column, axis) => {
    checkOutColumn(column, selection.highest, names[axis]);
  });

  const { heap } = state;
  heap.setNumber(Scratch.Moving + Motion.Restitution, rebound);
  do {
    // Each try starts from the user's velocities again.
    for (const [axis, column] of columns.entries()) selection.copyIn(CrowdColumn.VelocityX + axis, column, names[axis]);
    heap.kernel.separate(iterations, selection.highest + 1, columns.length > 0);
    if (heap.endedWith(Status.BadNumber)) {
      const id = heap.int(Head.Culprit);
      for (const [axis, column] of columns.entries()) checkCoordinate(column[id], names[axis], id);
    }
  } while (heap.mustRetry("separate"));
  for (const [axis, column] of columns.entries())
    selection.copyOut(selection.columnAt(CrowdColumn.VelocityX + axis), 8, column);
}
