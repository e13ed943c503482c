// The limits that the kernels enforce. docs/errors.md lists them for users.

import { F64Array } from "../core/arrays";
import { fail, Status } from "../core/status";
import { allWithin } from "./range-check";

export const enum Limit {
  Coordinate = 1000000000,
  CandidatesPerContact = 64,
  /** Pairs of pieces that one body may touch at once. */
  TouchedPieces = 262144,
  /** Edges that face the eye of a visibility polygon. */
  Occluders = 1048576,
}

/** False for NaN. */
export function isWithinLimit(coordinate: f64): bool {
  return Math.abs(coordinate) <= f64(Limit.Coordinate);
}

/** Fails the call unless all `count` values are within the limit. */
export function checkCoordinates(values: F64Array, count: i32): void {
  if (!allWithin(values, count, f64(Limit.Coordinate))) fail(Status.BadNumber);
}
