// Poses in bulk, from and to the user's own columns.

import { type F64Array, NULL, type PoseTable, Region } from "../../assembly/abi";
import { checkCoordinate, checkFinite, checkObject, checkOutColumn, checkScale } from "../check";
import { CollisionError } from "../errors";
import { fieldsOf, misnamed } from "../misnamed";
import type { Heap } from "../store/heap";
import type { Column } from "../types";
import { Selection } from "./selection";
import type { WorldState } from "./state";

/** Your own arrays, indexed by body id. What is left out is not touched. */
export interface PoseColumns<T = Column> {
  x?: T | undefined;
  y?: T | undefined;
  angle?: T | undefined;
  scale?: T | undefined;
}

const GET_POSES_NAMES = ["getPoses: x", "getPoses: y", "getPoses: angle", "getPoses: scale"];

function checkColumnNames(call: string, columns: object): void {
  const { x, y, angle, scale, rotation } = fieldsOf(columns);
  if (angle === undefined && rotation !== undefined) throw misnamed(`${call}: columns`, "rotation", "angle");
  if (x !== undefined || y !== undefined || angle !== undefined || scale !== undefined) return;
  throw new CollisionError("INVALID_ARGUMENT", `${call}: columns must have x, y, angle or scale, got none of them`);
}

/** The table's columns are the first of the selection's, in the order x, y, angle, scale. */
function columnsNeeded(angle: unknown, scale: unknown): number {
  return scale !== undefined ? 4 : angle !== undefined ? 3 : 2;
}

/** @internal */
export function writePoseTable(
  heap: Heap,
  xs: F64Array | null,
  ys: F64Array | null,
  angles: F64Array | null = NULL,
  scales: F64Array | null = NULL,
): PoseTable {
  const { poses } = heap.slots;
  heap.view(poses).xs = xs;
  heap.view(poses).ys = ys;
  heap.view(poses).angles = angles;
  heap.view(poses).scales = scales;
  return poses;
}

/** @internal */
export function setPoses(state: WorldState, columns: PoseColumns<ArrayLike<number>>, ids?: ArrayLike<number>): void {
  const { x, y, angle, scale } = checkObject(columns, "setPoses: columns");
  checkColumnNames("setPoses", columns);
  const selection = new Selection(state, ids, Region.Work, columnsNeeded(angle, scale), "setPoses");
  const poses = writePoseTable(
    state.heap,
    x === undefined ? NULL : selection.copyIn(0, x, "setPoses: x"),
    y === undefined ? NULL : selection.copyIn(1, y, "setPoses: y"),
    angle === undefined ? NULL : selection.copyIn(2, angle, "setPoses: angle"),
    scale === undefined ? NULL : selection.copyIn(3, scale, "setPoses: scale"),
  );
  let tries = 0;
  state.heap.runShared(
    "setPoses",
    (kernel) => kernel.setPoses(selection.bodies, poses, tries++ > 0),
    (id) => {
      if (x) checkCoordinate(x[id], "setPoses: x", id);
      if (y) checkCoordinate(y[id], "setPoses: y", id);
      if (angle) checkFinite(angle[id], "setPoses: angle", id);
      if (scale) checkScale(scale[id], state.checkBody(id, "setPoses").reach, "setPoses: scale", id);
    },
  );
}

/** @internal */
export function getPoses(state: WorldState, columns: PoseColumns, ids?: ArrayLike<number>): void {
  const { x, y, angle, scale } = checkObject(columns, "getPoses: columns");
  checkColumnNames("getPoses", columns);
  const selection = new Selection(state, ids, Region.Work, columnsNeeded(angle, scale), "getPoses");
  const wanted = [x, y, angle, scale];
  const [xs, ys, angles, scales] = wanted.map((column, i) => {
    if (column === undefined) return NULL;
    checkOutColumn(column, selection.highest, GET_POSES_NAMES[i]);
    return selection.column(i);
  });
  state.heap.kernel.readPoses(writePoseTable(state.heap, xs, ys, angles, scales), selection.bodies);
  wanted.forEach((column, i) => {
    if (column) selection.copyOut(i, column);
  });
}
