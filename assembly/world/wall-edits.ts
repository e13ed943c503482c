// Notes which static bodies have changed since the wall grid was last brought up to date.

import { I32Array } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes } from "../core/regions";
import { world } from "./world";

export const enum WallState {
  /** The grid must be built before use. */
  Absent,
  /** It is right, but for the listed edits. */
  Current,
  /** There were more edits than the list holds. */
  Flooded,
  /** A call has gone without it, and its edits are only counted, to see whether the flood goes on. */
  Waiting,
}

/** Set in `firstWalls` for a body that is listed in `Region.WallEdits`. */
export const IS_EDITED: i32 = 1;

/** By id: the offset of a body's first wall in the grid, or 0. */
export function firstWalls(): I32Array {
  return regionAs<I32Array>(Region.FirstWalls);
}

/** Records that a static body has come, gone or changed. */
export function noteWallEdit(id: i32): void {
  const state = world();
  if (state.wallState === WallState.Absent) return;
  if (state.wallState === WallState.Current && (firstWalls()[id] & IS_EDITED) !== 0) return;
  if (state.wallEditCount * 4 >= regionBytes(Region.WallEdits)) {
    state.wallState = WallState.Flooded;
    return;
  }
  regionAs<I32Array>(Region.WallEdits)[state.wallEditCount] = id;
  state.wallEditCount++;
  firstWalls()[id] |= IS_EDITED;
}
