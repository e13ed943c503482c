// The solid that paths fill, where they may cross. The work is done on a grid of whole numbers.

import { CollisionError } from "../errors";
import { edgesOfPaths, type Paths } from "./edges";
import { largestCoordinate } from "./points";
import { isSolid, type SweptSolid, sweepOutline } from "./sweep";
import { weld } from "./weld";
import { type FillRule, sweepWindings, type Window } from "./winding";

/** An edge that is bent through a rounded crossing may cross another. One round mends nearly every input. */
export const MOST_ROUNDS: number = 12;

export const isOdd: FillRule = (winding) => winding % 2 !== 0;
export const isNonZero: FillRule = (winding) => winding !== 0;
export const isPositive: FillRule = (winding) => winding > 0;

/** What closed paths fill. Points within `rounding` of each other or of an edge are welded. */
export function fillSolid(paths: Paths, fills: FillRule, rounding: number, call: string): SweptSolid {
  const scale = integerScale(paths.reduce((most, path) => Math.max(most, largestCoordinate(path)), 0));
  const onGrid = paths.map((path) => path.map((value) => toGrid(value, scale)));
  const boundary = boundaryOf(onGrid, fills, rounding * scale);
  const solid = boundary && sweepOutline(boundary.map((value) => value / scale));
  if (solid && isSolid(solid)) return solid;
  throw new CollisionError(
    "LIMIT_EXCEEDED",
    `${call}: the edges meet more often than the limit of 100,000 crossings or 1,000,000 touches`,
  );
}

/** The power of two that makes the last bit of the largest coordinate a whole unit. It stops short of underflow. */
export function integerScale(largest: number): number {
  let scale = 1;
  while (largest * scale < 2 ** 52 && scale < 2 ** 400) scale *= 2;
  return scale;
}

export function toGrid(value: number, scale: number): number {
  return Math.round(value * scale) + 0;
}

/**
 * For paths on the grid: the edges that have what is filled on their left. It makes a vertex of each crossing, welding
 * further in each round, until no edges cross. Undefined past the limits. `window` is as for `sweepWindings`.
 */
export function boundaryOf(given: Paths, fills: FillRule, rounding: number, window?: Window): number[] | undefined {
  let paths = given;
  let swept = sweepWindings(edgesOfPaths(paths), fills, window);
  for (let round = 0, reach = rounding; swept && round < MOST_ROUNDS; round++, reach *= 2) {
    const welded = weld(paths, reach, swept.crossings);
    if (!welded) break;
    if (welded !== paths) swept = sweepWindings(edgesOfPaths(welded), fills, window);
    if (swept?.crossings.length === 0) return swept.boundary;
    paths = welded;
  }
  return undefined;
}
