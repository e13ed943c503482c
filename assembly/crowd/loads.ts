// What the pairs of a member add up to, before the rounds. Its drive is the part of its step that leads into the other.
//
// Its load is about how many others press on it: 1 for each that it touches, and less as far as they are apart. A jump
// in that would make the crowd shake. Its pressure is its greatest product of overlap, drive and share.

import { max } from "../core/arithmetic";
import { either, positivePart } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { LOAD_ROUNDER, PairBatch, PairPlane } from "./crowd";

/**
 * A member that drives straight into an equal gives up all its step once they overlap by this share of that step. So
 * the pressure in a crowd does not grow with its depth.
 */
export const YIELD_STEP_SHARE: f64 = 0.75;
/** A fast one does so at this share of its thickness, but never before this share of its step. */
export const YIELD_THICKNESS_SHARE: f64 = 0.15;
export const LEAST_YIELD_STEP_SHARE: f64 = 0.0625;

/** Adds to the load in the x of each member's sum, and to the pressure in its y. At a gap of `reach`, there is none. */
export function addLoad(
  batch: PairBatch,
  plane: PairPlane,
  driveA: f64,
  driveB: f64,
  reach: f64,
  shareA: f64,
  shareB: f64,
): void {
  const overlap = positivePart(plane.depth);
  const gap = positivePart(-(plane.depth + positivePart(driveA + driveB)));
  const load = positivePart(1 - gap / (reach + LEAST_LENGTH)) + LOAD_ROUNDER - LOAD_ROUNDER;
  const pressureA = overlap * driveA * shareA;
  const pressureB = overlap * driveB * shareB;
  const sumA = batch.sums[plane.a];
  const sumB = batch.sums[plane.b];
  batch.greatest = max(batch.greatest, overlap + reach);
  sumA.x += load;
  sumB.x += load;
  sumA.y = either(pressureA > sumA.y, pressureA, sumA.y);
  sumB.y = either(pressureB > sumB.y, pressureB, sumB.y);
}
