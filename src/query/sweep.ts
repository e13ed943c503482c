// Shape casts.

import { HitKind } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkBoolean, checkFinite, checkOut, checkOutList, overLimit } from "../check";
import { type AnyFields, misnamed, unlessMethod } from "../misnamed";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import type { Optional, Pose } from "../types";
import { checkRay } from "./casts";
import { type Filter, writeFilter } from "./filter";
import { type Hit, readFirstHitOfEachPart, readHitOrMiss } from "./hit";
import { writeShapeProbe } from "./probe";

/** Options of `sweep` and `sweepAll`, beside those of a filter. */
export interface SweepOptions extends Filter {
  /**
   * The shape also rotates by this angle about its position, evenly over the step. At most 8 whole turns. Default 0.
   */
  turn?: number | undefined;
  /** Whether every part that the shape starts in is a hit at fraction 0. Default false. */
  initialOverlaps?: boolean | undefined;
}

/** The work grows with the angle. This limit also catches most angles in degrees. */
const MOST_TURN = 16 * Math.PI;

/** Checks the options and the step, and writes them for the kernels. Memory may grow. */
function writeSweep(heap: Heap, dx: number, dy: number, options: SweepOptions | undefined, call: string): void {
  writeFilter(heap, options);
  const { sweep } = heap.slots;
  heap.view(sweep).dx = dx;
  heap.view(sweep).dy = dy;
  heap.view(sweep).turn = 0;
  heap.view(sweep).initialOverlaps = false;
  if (options === undefined) return;
  const { initialOverlaps = false } = options;
  const turn = options.turn === undefined ? 0 : unlessMethod(options.turn, 0);
  if (typeof turn !== "number" || !(Math.abs(turn) <= MOST_TURN))
    throw overLimit(`${call}: turn`, "8 whole turns (16π radians)", checkFinite(turn, `${call}: turn`));
  if (typeof initialOverlaps !== "boolean") checkBoolean(initialOverlaps, `${call}: initialOverlaps`);
  if ((options as AnyFields).initialOverlap === true && !initialOverlaps)
    throw misnamed(`${call}: options`, "initialOverlap", "initialOverlaps");
  heap.view(sweep).turn = turn;
  heap.view(sweep).initialOverlaps = initialOverlaps;
}

/** @internal */
export function sweep(
  state: WorldState,
  shape: Shape,
  pose: Optional<Pose> | undefined,
  dx: number,
  dy: number,
  options?: SweepOptions,
  out?: Hit | null,
): Hit | null {
  checkRay(0, 0, dx, dy, "sweep");
  if (out != null) checkOut(out, "sweep: out");
  writeShapeProbe(state, shape, pose, "sweep");
  const { heap } = state;
  writeSweep(heap, dx, dy, options, "sweep");
  heap.run("sweep", (kernel, slots) => kernel.sweep(slots.hit, slots.filter, slots.probe, slots.sweep));
  return readHitOrMiss(heap, out);
}

/** @internal */
export function sweepAll(
  state: WorldState,
  shape: Shape,
  pose: Optional<Pose> | undefined,
  dx: number,
  dy: number,
  options?: SweepOptions,
  out?: Hit[],
): Hit[] {
  checkRay(0, 0, dx, dy, "sweepAll");
  const hits = checkOutList(out, "sweepAll: out");
  writeShapeProbe(state, shape, pose, "sweepAll");
  const { heap } = state;
  writeSweep(heap, dx, dy, options, "sweepAll");
  heap.run("sweepAll", (kernel, slots) => kernel.sweepAll(slots.hits, slots.filter, slots.probe, slots.sweep));
  return readFirstHitOfEachPart(heap, HitKind.Surface, hits);
}
