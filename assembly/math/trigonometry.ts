// Sine and cosine. Math.sin and Math.cos differ between engines, so with them the same state would not give the
// same bits. An angle is split into quarter turns and a rest of at most an eighth of a turn.

import { F64_ROUNDER } from "./math";

export const TURN: f64 = 6.283185307179586;
const LARGEST_EXACT_ANGLE: f64 = 1e6;
export const QUARTERS_PER_RADIAN: f64 = 0.6366197723675814;
// A quarter turn in three terms. The first two have 33 bits, so their products with a count are exact.
export const QUARTER_HIGH: f64 = 1.5707963267341256;
export const QUARTER_MIDDLE: f64 = 6.077100506303966e-11;
export const QUARTER_LOW: f64 = 2.0222662487959506e-21;

/**
 * Takes whole turns off an angle that is too large to be split exactly. The error of that is below the spacing of such
 * angles.
 */
export function wrapAngle(angle: f64): f64 {
  return Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % TURN : angle;
}

/** The nearest whole number of quarter turns to a wrapped angle. */
export function quartersIn(angle: f64): f64 {
  return angle * QUARTERS_PER_RADIAN + F64_ROUNDER - F64_ROUNDER;
}

export function restAfter(angle: f64, quarters: f64): f64 {
  return angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
}

// Taylor series. The first terms left out are below 1e-16 for up to an eighth of a turn.

export function sineOfRest(x: f64): f64 {
  const x2 = x * x;
  const x4 = x2 * x2;
  const low = -1.0 / 6.0 + x2 * (1.0 / 120.0) + x4 * (-1.0 / 5040.0 + x2 * (1.0 / 362880.0));
  const high = -1.0 / 39916800.0 + x2 * (1.0 / 6227020800.0) + x4 * (-1.0 / 1307674368000.0);
  return x + x * x2 * (low + x4 * x4 * high);
}

export function cosineOfRest(x: f64): f64 {
  const x2 = x * x;
  const x4 = x2 * x2;
  const low = -0.5 + x2 * (1.0 / 24.0) + x4 * (-1.0 / 720.0 + x2 * (1.0 / 40320.0));
  const high =
    -1.0 / 3628800.0 + x2 * (1.0 / 479001600.0) + x4 * (-1.0 / 87178291200.0 + x2 * (1.0 / 20922789888000.0));
  return 1.0 + x2 * (low + x4 * x4 * high);
}

/** The sine of a rest plus some quarter turns. Arithmetic spares a branch that can't be predicted. */
export function sineAfter(quarters: i32, restSine: f64, restCosine: f64): f64 {
  const odd = f64(quarters & 1);
  return (restSine * (1 - odd) + restCosine * odd) * f64(1 - (quarters & 2));
}

/** The sine of an angle that is `extraQuarters` quarter turns further on. One of them gives the cosine. */
export function sine(angle: f64, extraQuarters: i32): f64 {
  const within = wrapAngle(angle);
  const quarters = quartersIn(within);
  const rest = restAfter(within, quarters);
  return sineAfter(i32(quarters) + extraQuarters, sineOfRest(rest), cosineOfRest(rest));
}
