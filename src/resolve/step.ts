// Stepping a crowd. `separate` runs the same solver without steps.

import { NULL, Region } from "../../assembly/abi";
import { Selection } from "../bodies/selection";
import type { WorldState } from "../bodies/state";
import {
  checkBits,
  checkCoordinate,
  checkInteger,
  checkObject,
  checkOptions,
  checkOutColumn,
  overLimit,
} from "../check";
import { CONTACTS } from "../contacts/contacts";
import { FoundContacts } from "../contacts/found-contacts";
import type { OpenWorld } from "../contacts/found-pairs";
import type { Contact, Overlaps } from "../contacts/overlaps";
import { type AnyFields, fieldsOf, refuseFields, unsupported } from "../misnamed";
import { unproxied } from "../proxy";
import { Table } from "../results/table";
import type { Column } from "../types";
import { checkRestitution } from "./options";

/** Options of `world.step`. */
export interface StepOptions {
  /** Rounds of pushing, up to 1,000. More leave less overlap. Default 4. */
  iterations?: number | undefined;
  /** Only the touches with a body in these layers are listed. Default all. */
  report?: number | undefined;
}

/** Options of `world.separate`. */
export interface SeparateOptions extends Pick<StepOptions, "iterations"> {
  /** Your columns by id. With them, bodies that are closing also exchange momentum. */
  velocities?: { x: Column; y: Column } | undefined;
  /** 0 cancels the closing speed, and 1, the default, keeps it. */
  restitution?: number | undefined;
}

/**
 * The pairs that pushed or blocked each other in a `step`, walls included. They are sorted by `a`, `b` and their parts,
 * with `a < b`. `depth` is the overlap that is left, or 0. Iterating passes over those whose bodies are removed or
 * disabled meanwhile.
 */
export interface Touches extends Overlaps<Contact> {
  readonly partA: Int32Array;
  readonly partB: Int32Array;
  /** The touches between two sets of layers, each turned so that `a` is in the first. */
  between(layersA: number, layersB: number): Iterable<Contact>;
}

const MOST_ITERATIONS = 1000;
/** A format of its own, so that no other table is taken for its `out`. */
const TOUCHES = { ...CONTACTS };

/** The options of other calls that choose which bodies move, and how. */
const NOT_FOR_CROWDS = ["ids", "mask", "ignore", "dryRun", "up", "response", "dropThrough", "free"];
/** Some of those, with the value that says what a crowd does anyway. */
const AS_CROWDS_MOVE: AnyFields = { dryRun: false, response: "slide", dropThrough: false, free: true };

function checkCrowdOptions<T extends object>(given: T | undefined, what: string): T {
  const options = checkOptions(given, what);
  if (given === undefined) return options;
  const differing = NOT_FOR_CROWDS.filter((name) => fieldsOf(options)[name] !== AS_CROWDS_MOVE[name]);
  refuseFields(options, differing, what, "every body moves by its own options");
  return options;
}

/** One call of the solver. */
interface Request {
  readonly call: "step" | "separate";
  readonly iterations: number;
  readonly reportedLayers: number;
  /** The steps of `step`, or the velocities of `separate`, with their names. They are rewritten. */
  readonly columns: readonly (readonly [values: Column, name: string])[];
  /** If it throws, the bodies go back and the columns stay as they were. */
  readResults?(): void;
}

function solve(state: WorldState, { call, iterations, reportedLayers, columns, readResults }: Request): void {
  if (checkInteger(iterations, 1, `${call}: iterations`) > MOST_ITERATIONS)
    throw overLimit(`${call}: iterations`, "1,000", iterations);
  const selection = new Selection(state, undefined, Region.Input, columns.length, call);
  for (const [values, name] of columns) checkOutColumn(values, selection.highest, name);
  const { heap } = state;
  const { crowd, starts, velocities, contacts } = heap.slots;
  const hasVelocities = call === "separate" && columns.length > 0;
  heap.view(starts).count = 0;
  heap.view(crowd).starts = starts;
  heap.view(crowd).rounds = iterations;
  heap.view(crowd).reportedLayers = reportedLayers;
  heap.view(crowd).velocities = hasVelocities ? velocities : NULL;
  heap.runShared(
    call,
    (kernel) => {
      // Each try starts from the user's columns again.
      const [xs, ys] = columns.map(([values, name], axis) => selection.copyIn(axis, values, name));
      heap.view(crowd).dxs = call === "step" ? xs : NULL;
      heap.view(crowd).dys = call === "step" ? ys : NULL;
      if (hasVelocities) {
        heap.view(velocities).xs = xs;
        heap.view(velocities).ys = ys;
      }
      return kernel.stepCrowd(contacts, selection.bodies, crowd);
    },
    (id) => {
      for (const [values, name] of columns) checkCoordinate(values[id], name, id);
    },
  );
  try {
    readResults?.();
  } catch (error) {
    heap.kernel.undoStep(crowd);
    throw error;
  }
  for (const [axis, [values]] of columns.entries()) selection.copyOut(axis, values);
}

/** @internal */
export function step(
  open: OpenWorld,
  steps: { dx: Column; dy: Column },
  options?: StepOptions,
  out?: Touches,
): Touches {
  const state = open("step");
  const { dx, dy } = checkObject(steps, "step: steps");
  const { iterations = 4, report = -1 } = checkCrowdOptions(options, "step: options");
  if (options) refuseFields(options, ["velocities", "restitution"], "step: options", "only separate has it");
  const touches = (Table.reused(out, TOUCHES, "step") ??
    new FoundContacts(TOUCHES, "touches", "step")) as FoundContacts;
  solve(state, {
    call: "step",
    iterations,
    reportedLayers: checkBits(report, "step: report"),
    columns: [
      [dx, "step: dx"],
      [dy, "step: dy"],
    ],
    readResults: () => unproxied(touches).readFrom(open, state),
  });
  return touches;
}

/** @internal */
export function separate(state: WorldState, options?: SeparateOptions): void {
  const { iterations = 4, velocities, restitution } = checkCrowdOptions(options, "separate: options");
  const { heap } = state;
  heap.view(heap.slots.velocities).restitution = checkRestitution(restitution, "separate: restitution");
  if (restitution && velocities === undefined)
    throw unsupported("separate: options", "restitution", "give velocities too");
  const columns: Request["columns"] =
    velocities === undefined
      ? []
      : [
          [checkObject(velocities, "separate: velocities").x, "separate: velocities.x"],
          [velocities.y, "separate: velocities.y"],
        ];
  solve(state, { call: "separate", iterations, reportedLayers: 0, columns });
}
