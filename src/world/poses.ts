// Poses in bulk, from and to the user's own columns.

import { Head, Region, Spot, Status, Stride } from "../../assembly/layout";
import { checkCoordinate, checkFinite, checkObject, checkOutColumn, checkScale } from "../check";
import { CollisionError } from "../errors";
import type { Column } from "../types";
import { Selection } from "./selection";
import type { WorldState } from "./state";

/** Your own arrays, indexed by body id. What is left out is not touched. */
export interface PoseColumns<T = Column> {
  x?: T;
  y?: T;
  angle?: T;
  scale?: T;
}

function refuseEmpty(call: string, ...columns: unknown[]): void {
  if (columns.some((column) => column !== undefined)) return;
  throw new CollisionError("INVALID_ARGUMENT", `${call}: columns must have x, y, angle or scale, got none of them`);
}

/** @internal */
export function setPoses(state: WorldState, columns: PoseColumns<ArrayLike<number>>, ids?: ArrayLike<number>): void {
  const { x, y, angle, scale } = checkObject(columns, "setPoses: columns");
  refuseEmpty("setPoses", x, y, angle, scale);
  const selection = new Selection(
    state,
    ids,
    Region.Work,
    scale !== undefined ? 4 : angle !== undefined ? 3 : 2,
    "setPoses",
  );
  const xs = x === undefined ? 0 : selection.copyIn(0, x, "setPoses: x");
  const ys = y === undefined ? 0 : selection.copyIn(1, y, "setPoses: y");
  const angles = angle === undefined ? 0 : selection.copyIn(2, angle, "setPoses: angle");
  const scales = scale === undefined ? 0 : selection.copyIn(3, scale, "setPoses: scale");
  const { heap } = state;
  heap.kernel.setPoses(selection.idsAt, selection.count, xs, ys, angles, scales);
  if (!heap.endedWith(Status.BadNumber)) return;

  const id = heap.int(Head.Culprit);
  if (x) checkCoordinate(x[id], "setPoses: x", id);
  if (y) checkCoordinate(y[id], "setPoses: y", id);
  if (angle) checkFinite(angle[id], "setPoses: angle", id);
  if (scale) checkScale(scale[id], state.checkBody(id, "setPoses").reach, "setPoses: scale", id);
  throw new CollisionError("INVALID_ARGUMENT", `setPoses: the pose of body ${id} changed during the call`);
}

/** @internal */
export function getPoses(state: WorldState, columns: PoseColumns, ids?: ArrayLike<number>): void {
  const { x, y, angle, scale } = checkObject(columns, "getPoses: columns");
  refuseEmpty("getPoses", x, y, angle, scale);
  const selection = new Selection(state, ids, Region.Work, 0, "getPoses");
  if (x !== undefined) checkOutColumn(x, selection.highest, "getPoses: x");
  if (y !== undefined) checkOutColumn(y, selection.highest, "getPoses: y");
  if (angle !== undefined) checkOutColumn(angle, selection.highest, "getPoses: angle");
  if (scale !== undefined) checkOutColumn(scale, selection.highest, "getPoses: scale");
  const { heap } = state;
  if (x) selection.copyOut(heap.at(Region.Spots) + Spot.X, Spot.Size, x);
  if (y) selection.copyOut(heap.at(Region.Spots) + Spot.Y, Spot.Size, y);
  if (angle) selection.copyOut(heap.at(Region.Angles), Stride.Angle, angle);
  if (scale) selection.copyOut(heap.at(Region.Scales), Stride.Scale, scale);
}
