import { NULL, Region } from "../../assembly/abi";
import { Selection } from "../bodies/selection";
import type { WorldState } from "../bodies/state";
import { checkCoordinate, checkInteger, checkObject, checkOptions, checkOutColumn, overLimit } from "../check";
import type { Column } from "../types";
import { checkRestitution } from "./options";

/** Options of `world.separate`. */
export interface SeparateOptions {
  /**
   * Rounds of pushing, up to 1,000. More leave less overlap. Each costs about as much as a `detect()`, and more for
   * bodies that are pressed against walls. Default 4.
   */
  iterations?: number | undefined;
  /** Your columns by id. With them, bodies that are closing also exchange momentum. */
  velocities?: { x: Column; y: Column } | undefined;
  /** 0 cancels the closing speed, and 1, the default, keeps it. */
  restitution?: number | undefined;
}

const MOST_ITERATIONS = 1000;

/** @internal */
export function separate(state: WorldState, options?: SeparateOptions): void {
  const { iterations = 4, velocities, restitution } = checkOptions(options, "separate: options");
  if (checkInteger(iterations, 1, "separate: iterations") > MOST_ITERATIONS)
    throw overLimit("separate: iterations", "1,000", iterations);
  const rebound = checkRestitution(restitution, "separate: restitution");
  const selection = new Selection(state, undefined, Region.Input, velocities === undefined ? 0 : 2, "separate");
  const columns = velocities === undefined ? [] : [checkObject(velocities, "separate: velocities").x, velocities.y];
  const names = ["separate: velocities.x", "separate: velocities.y"];
  columns.forEach((column, axis) => {
    checkOutColumn(column, selection.highest, names[axis]);
  });

  const { heap } = state;
  const staged = heap.slots.velocities;
  heap.view(staged).restitution = rebound;
  const { starts } = heap.slots;
  heap.view(starts).count = 0;
  heap.runShared(
    "separate",
    (kernel) => {
      if (velocities === undefined) return kernel.separate(selection.bodies, iterations, NULL, starts);
      // Each try starts from the user's velocities again.
      heap.view(staged).xs = selection.copyIn(0, columns[0], names[0]);
      heap.view(staged).ys = selection.copyIn(1, columns[1], names[1]);
      return kernel.separate(selection.bodies, iterations, staged, starts);
    },
    (id) => {
      for (const [axis, column] of columns.entries()) checkCoordinate(column[id], names[axis], id);
    },
  );
  for (const [axis, column] of columns.entries()) selection.copyOut(axis, column);
}
