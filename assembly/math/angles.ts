// How an angle is brought to within an eighth of a turn. `platform/rotation.ts` takes it from there.

const TURN: f64 = 6.283185307179586;
const LARGEST_EXACT_ANGLE: f64 = 1e6;
export const QUARTERS_PER_RADIAN: f64 = 0.6366197723675814;
// A quarter turn in three terms. The first two have 33 bits, so their products with a count are exact.
export const QUARTER_HIGH: f64 = 1.5707963267341256;
export const QUARTER_MIDDLE: f64 = 6.077100506303966e-11;
export const QUARTER_LOW: f64 = 2.0222662487959506e-21;
/** Adding this rounds an f64 to a whole number, which its low bits then hold. */
export const ROUNDER: f64 = 6755399441055744.0;

/** Past the exact range, the error of wrapping is still below the spacing of such angles. */
export function wrapped(angle: f64): f64 {
  return Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % TURN : angle;
}
