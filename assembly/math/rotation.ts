import { setF64, toI32 } from "../platform/memory";

// Math.sin and Math.cos differ between engines, so the same state would not give the same bits.

const TURN: f64 = 6.283185307179586;
const QUARTERS_PER_RADIAN: f64 = 0.6366197723675814;
// A quarter turn in three terms. The first two have 33 bits, so their products with a count are exact.
const QUARTER_HIGH: f64 = 1.5707963267341256;
const QUARTER_MIDDLE: f64 = 6.077100506303966e-11;
const QUARTER_LOW: f64 = 2.0222662487959506e-21;
const LARGEST_EXACT_ANGLE: f64 = 1e6;

/** Writes the cosine and sine of `angle` at `out`, as two f64. */
export function storeRotation(out: i32, angle: f64): void {
  // Past the exact range, the error of wrapping is still below the spacing of such angles.
  const wrapped = Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % TURN : angle;
  const quarters = Math.floor(wrapped * QUARTERS_PER_RADIAN + 0.5);
  const x = wrapped - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;

  // Taylor series; the first terms left out are below 1e-16 for |x| up to an eighth of a turn.
  const x2 = x * x;
  const x4 = x2 * x2;
  const x8 = x4 * x4;
  const sinLow = -1.0 / 6.0 + x2 * (1.0 / 120.0) + x4 * (-1.0 / 5040.0 + x2 * (1.0 / 362880.0));
  const sinHigh = -1.0 / 39916800.0 + x2 * (1.0 / 6227020800.0) + x4 * (-1.0 / 1307674368000.0);
  const cosLow = -0.5 + x2 * (1.0 / 24.0) + x4 * (-1.0 / 720.0 + x2 * (1.0 / 40320.0));
  const cosHigh =
    -1.0 / 3628800.0 + x2 * (1.0 / 479001600.0) + x4 * (-1.0 / 87178291200.0 + x2 * (1.0 / 20922789888000.0));
  const sin = x + x * x2 * (sinLow + x8 * sinHigh);
  const cos = 1.0 + x2 * (cosLow + x8 * cosHigh);

  // Each quarter turn swaps the two and flips a sign. Arithmetic spares a branch that can't be predicted.
  const quadrant = toI32(quarters);
  const swap = (quadrant & 1) << 3;
  setF64(out + swap, cos * (1 - (quadrant & 2)));
  setF64(out + 8 - swap, sin * (1 - ((quadrant + (quadrant & 1)) & 2)));
}
