// Continuous collision detection, and its results.

import { type ImpactRecord, NULL, Region } from "../../assembly/abi";
import { Selection } from "../bodies/selection";
import type { WorldState } from "../bodies/state";
import { checkCoordinate, checkObject, checkOptions } from "../check";
import { refuseFields, unsupported } from "../misnamed";
import { unproxied } from "../proxy";
import { type PairFormat, PairTable } from "../results/pair-table";
import { Table } from "../results/table";
import type { Heap } from "../store/heap";
import { FoundPairs, type OpenWorld } from "./found-pairs";

/** When and where two moving shapes first meet. */
export interface TimeOfImpact {
  /** The share of the step that came before. It is 0 if they start in overlap. */
  fraction: number;
  /** Where they touch at that moment. */
  x: number;
  y: number;
  /** The unit normal, from `a` to `b`. */
  normalX: number;
  normalY: number;
}

/** The first contact of two bodies during a step. */
export interface Impact extends TimeOfImpact {
  a: number;
  b: number;
  /** A compound's child, a tile (`row * columns + column`), or 0 for any other shape. */
  partA: number;
  partB: number;
}

/**
 * What `detectSwept` found, as columns of length `count`. They are sorted by `fraction`, `a`, `b` and their parts,
 * with `a < b`. Iterating gives a fresh object for each impact, and passes over those whose bodies are removed or
 * disabled meanwhile.
 */
export interface Impacts extends Iterable<Impact> {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly partA: Int32Array;
  readonly partB: Int32Array;
  readonly fraction: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
  /** The impacts between two sets of layers, each turned so that `a` is in the first. */
  between(layersA: number, layersB: number): Iterable<Impact>;
}

/** Options of `world.detectSwept`. */
export interface DetectSweptOptions {
  /** Only the pairs with one of these bodies are wanted. The other bodies still move. */
  ids?: ArrayLike<number> | undefined;
}

const COLUMNS = {
  a: Int32Array,
  b: Int32Array,
  partA: Int32Array,
  partB: Int32Array,
  fraction: Float64Array,
  x: Float64Array,
  y: Float64Array,
  normalX: Float64Array,
  normalY: Float64Array,
};
const IMPACTS: PairFormat<typeof COLUMNS, Impact> = {
  columns: COLUMNS,
  row: ({ a, b, partA, partB, fraction, x, y, normalX, normalY }, i) => ({
    a: a[i],
    b: b[i],
    partA: partA[i],
    partB: partB[i],
    fraction: fraction[i],
    x: x[i],
    y: y[i],
    normalX: normalX[i],
    normalY: normalY[i],
  }),
  turned: ({ a, b, partA, partB, fraction, x, y, normalX, normalY }) => ({
    a: b,
    b: a,
    partA: partB,
    partB: partA,
    fraction,
    x,
    y,
    normalX: 0 - normalX,
    normalY: 0 - normalY,
  }),
};

class ImpactTable extends PairTable<typeof COLUMNS, Impact> implements Impacts {
  readonly #found: FoundPairs;

  constructor() {
    const found = new FoundPairs("impacts", "detectSwept");
    super(IMPACTS, found);
    this.#found = found;
  }

  /** Takes the impacts that the kernels last found. If memory runs out, the old ones stay. */
  readFrom(open: OpenWorld, state: WorldState): void {
    const { heap } = state;
    this.take(this.reserve(heap.view(heap.slots.impacts).count));
    readRows(heap, this);
    this.#found.renew(this, open, state);
  }
}

function readRows(heap: Heap, { count, a, b, partA, partB, fraction, x, y, normalX, normalY }: Impacts): void {
  for (let i = 0; i < count; i++) {
    const row = heap.element(heap.view(heap.slots.impacts).items, i, offsetof<ImpactRecord>());
    a[i] = heap.view(row).a;
    b[i] = heap.view(row).b;
    partA[i] = heap.view(row).partA;
    partB[i] = heap.view(row).partB;
    fraction[i] = heap.view(row).fraction;
    x[i] = heap.view(row).x;
    y[i] = heap.view(row).y;
    normalX[i] = heap.view(row).normalX;
    normalY[i] = heap.view(row).normalY;
  }
}

/** The columns of the steps, by their place in the selection. */
const enum StepColumn {
  Dx,
  Dy,
  Count,
}

/** The columns may hold anything for the static bodies, but a step for one that is named is meant to be taken. */
function refuseStepsOfStatics(
  state: WorldState,
  ids: ArrayLike<number>,
  dx: ArrayLike<number>,
  dy: ArrayLike<number>,
): void {
  for (let i = 0; i < ids.length; i++) {
    if (state.bodies.isStatic(ids[i]) && (dx[ids[i]] || dy[ids[i]]))
      throw unsupported("detectSwept: steps", `a step for the static body ${ids[i]}`, "give 0, or make it not static");
  }
}

/** @internal */
export function detectSwept(
  open: OpenWorld,
  steps: { dx: ArrayLike<number>; dy: ArrayLike<number> },
  given?: DetectSweptOptions,
  out?: Impacts,
): Impacts {
  const state = open("detectSwept");
  const { dx, dy } = checkObject(steps, "detectSwept: steps");
  const { ids } = checkOptions(given, "detectSwept: options");
  if (given) refuseFields(given, ["mask", "ignore", "sensors"], "detectSwept: options", "use between on the result");
  const impacts = (Table.reused(out, IMPACTS, "detectSwept") ?? new ImpactTable()) as ImpactTable;
  const wanted = ids === undefined ? undefined : new Selection(state, ids, Region.Marks, 0, "detectSwept");
  const moving = new Selection(state, undefined, Region.Input, StepColumn.Count, "detectSwept");
  moving.copyIn(StepColumn.Dx, dx, "detectSwept: dx");
  moving.copyIn(StepColumn.Dy, dy, "detectSwept: dy");
  if (ids) refuseStepsOfStatics(state, ids, dx, dy);
  state.heap.runShared(
    "detectSwept",
    (kernel, slots) =>
      kernel.detectSwept(
        slots.impacts,
        moving.column(StepColumn.Dx),
        moving.column(StepColumn.Dy),
        wanted ? wanted.bodies : NULL,
      ),
    (id) => {
      checkCoordinate(dx[id], "detectSwept: dx", id);
      checkCoordinate(dy[id], "detectSwept: dy", id);
    },
  );
  unproxied(impacts).readFrom(open, state);
  return impacts;
}
