import { type MoveTable, NULL, Region, Side, type Stance, type StructArray } from "../../assembly/abi";
import { resized } from "../allocate";
import { Selection } from "../bodies/selection";
import type { WorldState } from "../bodies/state";
import { namedError } from "../call";
import { checkBits, checkCoordinate, checkObject, checkOptions, checkOutColumn, invalid } from "../check";
import { writeIgnored } from "../query/filter";
import { type Hit, hitAt, hitCount } from "../query/hit";
import { type Format, Table } from "../results/table";
import type { Heap } from "../store/heap";
import type { Column } from "../types";
import { checkMoveNames, type MoveOptions, writeMoveSettings } from "./options";

/** Options of `world.moveAll`. */
export interface MoveAllOptions extends Omit<MoveOptions, "push" | "dryRun"> {
  /** The bodies to move. By default, all that are enabled and not static. */
  ids?: ArrayLike<number> | undefined;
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
  /** With `up`, these three are indexed by id, and are 1 where `move` would give true. Without, they are empty. */
  readonly onFloor: Uint8Array;
  readonly onWall: Uint8Array;
  readonly onCeiling: Uint8Array;
  /** With `up`, by id: the body and the part of the `floor` that `move` would give, or -1. Without, they are empty. */
  readonly floorBody: Int32Array;
  readonly floorPart: Int32Array;
}

/** The columns of a `MoveTable`, by their place in the selection. */
const enum MoveColumn {
  Dx,
  Dy,
  /** Two columns wide. */
  Ends,
  /** Only for characters, and two columns wide. */
  Stances = MoveColumn.Ends + 2,
}

const COLUMNS = {
  mover: Int32Array,
  body: Int32Array,
  part: Int32Array,
  x: Float64Array,
  y: Float64Array,
  normalX: Float64Array,
  normalY: Float64Array,
  distance: Float64Array,
  fraction: Float64Array,
};
const MOVE_HITS: Format<typeof COLUMNS, Hit & { mover: number }> = {
  columns: COLUMNS,
  row: ({ mover, body, part, x, y, normalX, normalY, distance, fraction }, i) => ({
    mover: mover[i],
    body: body[i],
    part: part[i],
    x: x[i],
    y: y[i],
    normalX: normalX[i],
    normalY: normalY[i],
    distance: distance[i],
    fraction: fraction[i],
  }),
};

class MoveHitTable extends Table<typeof COLUMNS, Hit & { mover: number }> implements MoveHits {
  onFloor: Uint8Array = new Uint8Array(0);
  onWall: Uint8Array = new Uint8Array(0);
  onCeiling: Uint8Array = new Uint8Array(0);
  floorBody: Int32Array = new Int32Array(0);
  floorPart: Int32Array = new Int32Array(0);
}

function readColumns(heap: Heap, hits: MoveHitTable): void {
  hits.take(hits.reserve(hitCount(heap)));
  const { count, mover, body, part, x, y, normalX, normalY, distance, fraction } = hits;
  for (let i = 0; i < count; i++) {
    const hit = hitAt(heap, i);
    mover[i] = heap.view(hit).mover;
    body[i] = heap.view(hit).body;
    part[i] = heap.view(hit).part;
    x[i] = heap.view(hit).x;
    y[i] = heap.view(hit).y;
    normalX[i] = heap.view(hit).normalX;
    normalY[i] = heap.view(hit).normalY;
    distance[i] = heap.view(hit).distance;
    fraction[i] = heap.view(hit).fraction;
  }
}

/** `characters` is undefined if the movers are none. Other ids are in the air. */
function readStances(heap: Heap, hits: MoveHitTable, characters: Selection | undefined): void {
  const length = characters ? characters.highest + 1 : 0;
  const [onFloor, onWall, onCeiling] = [hits.onFloor, hits.onWall, hits.onCeiling].map((column) =>
    resized(column, length).fill(0),
  );
  const [floorBody, floorPart] = [hits.floorBody, hits.floorPart].map((column) => resized(column, length).fill(-1));
  Object.assign(hits, { onFloor, onWall, onCeiling, floorBody, floorPart });
  if (!characters) return;
  const stances = characters.column<StructArray<Stance>>(MoveColumn.Stances);
  const ids = heap.i32s(heap.view(characters.bodies).ids, characters.count);
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    const stance = heap.element(stances, id, offsetof<Stance>());
    const sides = heap.view(stance).sides;
    onFloor[id] = sides & Side.Floor ? 1 : 0;
    onWall[id] = sides & Side.Wall ? 1 : 0;
    onCeiling[id] = sides & Side.Ceiling ? 1 : 0;
    floorBody[id] = heap.view(stance).floorBody;
    floorPart[id] = heap.view(stance).floorPart;
  }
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
  for (const name of ["push", "dryRun"] as const) {
    const value = (options as MoveOptions)[name];
    if (value) throw invalid(`moveAll: options.${name}`, "left out, since only move has it", value);
  }
  try {
    checkMoveNames(options);
  } catch (error) {
    throw namedError(error);
  }
  const hits = (Table.reused(out, MOVE_HITS, "moveAll") ?? new MoveHitTable(MOVE_HITS)) as MoveHitTable;
  const areCharacters = options.up !== undefined;
  const columns = areCharacters ? MoveColumn.Stances + 2 : MoveColumn.Stances;
  const selection = new Selection(state, options.ids, Region.Input, columns, "moveAll");
  checkOutColumn(dx, selection.highest, "moveAll: dx");
  checkOutColumn(dy, selection.highest, "moveAll: dy");
  const { heap } = state;
  const settings = writeMoveSettings(heap, options);
  const ignoredCount = writeIgnored(heap, options.ignore, "moveAll: options.ignore");
  const table = heap.slots.moves;
  heap.view(table).ignoredCount = ignoredCount;
  heap.view(table).hasMask = options.mask !== undefined;
  heap.view(table).mask = options.mask === undefined ? 0 : checkBits(options.mask, "moveAll: options.mask");
  heap.runShared(
    "moveAll",
    (kernel) => {
      // Each try starts from the user's steps again.
      heap.view(table).dxs = selection.copyIn(MoveColumn.Dx, dx, "moveAll: dx");
      heap.view(table).dys = selection.copyIn(MoveColumn.Dy, dy, "moveAll: dy");
      heap.view(table).ends = selection.column<MoveTable["ends"]>(MoveColumn.Ends);
      heap.view(table).stances = areCharacters ? selection.column<StructArray<Stance>>(MoveColumn.Stances) : NULL;
      return kernel.planMoveAll(table, heap.slots.hits, selection.bodies, settings);
    },
    (id) => {
      checkCoordinate(dx[id], "moveAll: dx", id);
      checkCoordinate(dy[id], "moveAll: dy", id);
    },
  );

  const planned = heap.view(heap.slots.bodies).count;
  readColumns(heap, hits);
  readStances(heap, hits, areCharacters ? selection : undefined);
  heap.runShared("moveAll", (kernel) => {
    const { bodies } = selection;
    heap.view(bodies).count = planned;
    return kernel.commitMoveAll(bodies, table);
  });
  selection.copyOut(MoveColumn.Dx, dx);
  selection.copyOut(MoveColumn.Dy, dy);
  return hits;
}
