import { Head, MoveColumn, Region, Hit as Row, Status } from "../../assembly/layout";
import { checkCoordinate, checkObject, checkOptions, checkOutColumn, invalid } from "../check";
import { type Hit, hitAt, hitCount } from "../query/hit";
import type { Heap } from "../store/heap";
import { resized } from "../store/table";
import type { Column } from "../types";
import { Selection } from "../world/selection";
import type { WorldState } from "../world/state";
import { type MoveOptions, useResponse } from "./options";

/** Options of `world.moveAll`. */
export interface MoveAllOptions extends Pick<MoveOptions, "response" | "restitution"> {
  /** The bodies to move. By default, all that are not static. */
  ids?: ArrayLike<number>;
}

/** The hits of a `moveAll`, as columns of length `count`: mover by mover, and in order for each. */
export interface MoveHits extends Iterable<Hit & { mover: number }> {
  readonly count: number;
  readonly mover: Int32Array;
  readonly body: Int32Array;
  readonly part: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
  readonly distance: Float64Array;
  readonly fraction: Float64Array;
}

const FIELDS = [
  ["mover", Row.Mover],
  ["body", Row.Body],
  ["part", Row.Part],
  ["x", Row.X],
  ["y", Row.Y],
  ["normalX", Row.NormalX],
  ["normalY", Row.NormalY],
  ["distance", Row.Distance],
  ["fraction", Row.Fraction],
] as const;

class HitColumns implements MoveHits {
  count = 0;
  mover: Int32Array = new Int32Array(0);
  body: Int32Array = new Int32Array(0);
  part: Int32Array = new Int32Array(0);
  x: Float64Array = new Float64Array(0);
  y: Float64Array = new Float64Array(0);
  normalX: Float64Array = new Float64Array(0);
  normalY: Float64Array = new Float64Array(0);
  distance: Float64Array = new Float64Array(0);
  fraction: Float64Array = new Float64Array(0);

  *[Symbol.iterator](): Iterator<Hit & { mover: number }> {
    for (let i = 0; i < this.count; i++) {
      yield Object.fromEntries(FIELDS.map(([name]) => [name, this[name][i]])) as unknown as Hit & { mover: number };
    }
  }
}

function readColumns(heap: Heap, hits: HitColumns): void {
  const count = hitCount(heap);
  const columns = FIELDS.map(([name]) => resized(hits[name], count));
  FIELDS.forEach(([name, field], index) => {
    const column = columns[index];
    const first = hitAt(heap, 0) + field;
    if (column instanceof Int32Array) for (let i = 0; i < count; i++) column[i] = heap.int(first + i * Row.Size);
    else for (let i = 0; i < count; i++) column[i] = heap.number(first + i * Row.Size);
    Object.assign(hits, { [name]: column });
  });
  hits.count = count;
}

/** @internal */
export function moveAll(
  state: WorldState,
  steps: { dx: Column; dy: Column },
  given?: MoveAllOptions,
  out?: MoveHits,
): MoveHits {
  const { dx, dy } = checkObject(steps, "moveAll: steps");
  const options = checkOptions(given, "moveAll: options");
  const hits = out ?? new HitColumns();
  if (!(hits instanceof HitColumns)) throw invalid("moveAll: out", "an earlier result of moveAll", out);
  const selection = new Selection(state, options.ids, Region.Input, MoveColumn.Count, "moveAll");
  selection.copyIn(MoveColumn.StepX, checkOutColumn(dx, selection.highest, "moveAll: dx"), "moveAll: dx");
  selection.copyIn(MoveColumn.StepY, checkOutColumn(dy, selection.highest, "moveAll: dy"), "moveAll: dy");
  const { heap } = state;
  useResponse(heap, options);
  heap.setInt(Head.Progress, 0);
  do {
    heap.kernel.moveAll(selection.idsAt, selection.count, selection.highest + 1);
    if (heap.endedWith(Status.BadNumber)) {
      const id = heap.int(Head.Culprit);
      checkCoordinate(dx[id], "moveAll: dx", id);
      checkCoordinate(dy[id], "moveAll: dy", id);
    }
  } while (heap.mustRetry("moveAll"));

  readColumns(heap, hits);
  heap.kernel.setPoses(
    selection.idsAt,
    selection.count,
    selection.columnAt(MoveColumn.X),
    selection.columnAt(MoveColumn.Y),
    0,
    0,
  );
  selection.copyOut(selection.columnAt(MoveColumn.StepX), 8, dx);
  selection.copyOut(selection.columnAt(MoveColumn.StepY), 8, dy);
  return hits;
}
