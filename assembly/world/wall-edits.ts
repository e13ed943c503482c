// Notes which static bodies have changed since the wall grid was last brought up to date.

import { I32Array } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes } from "../core/regions";
import { ShapeKind } from "../geometry/hull";
import { pieceTreeOf } from "../shapes/mesh";
import { Form, formOf, shapeOf, storedHull } from "./columns";
import { world } from "./world";

/** Set in `firstWalls` for a body that is listed in `Region.WallEdits`. */
export const IS_EDITED: i32 = 1;

/** By id: the offset of a body's first wall in the grid, or 0. */
export function firstWalls(): I32Array {
  return regionAs<I32Array>(Region.FirstWalls);
}

/** Whether a bulk call may read the grid. */
export function isWallGridCurrent(): bool {
  return world().hasWallGrid && world().wallEditCount === 0;
}

/** A mesh has a wall for each piece. A tile map counts as one. */
export function wallCountOf(id: i32): i32 {
  if (formOf(id) !== Form.Pieces || storedHull(shapeOf(id)).kind !== ShapeKind.Mesh) return 1;
  return pieceTreeOf(storedHull(shapeOf(id))).itemCount;
}

/** Records that a static body has come, gone or changed, with about so many walls. */
export function noteWallEdit(id: i32, wallCount: i32): void {
  const state = world();
  state.wallDebt += f64(wallCount);
  if (!state.hasWallGrid || (firstWalls()[id] & IS_EDITED) !== 0) return;
  if (state.wallEditCount * 4 >= regionBytes(Region.WallEdits)) {
    state.hasWallGrid = false;
    return;
  }
  regionAs<I32Array>(Region.WallEdits)[state.wallEditCount] = id;
  state.wallEditCount++;
  firstWalls()[id] |= IS_EDITED;
}
