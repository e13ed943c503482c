// The scalar twin of rotation.ts.

import { QUARTER_HIGH, QUARTER_LOW, QUARTER_MIDDLE, QUARTERS_PER_RADIAN, ROUNDER, wrapped } from "../math/angles";
import { f64At, i32At, setF64, toI32 } from "./memory";

export function storeRotations(from: i32, to: i32): void {
  for (let at = from; at < to; at += 4) storeRotation(i32At(at), f64At(i32At(at)));
}

export function storeRotation(out: i32, angle: f64): void {
  const within = wrapped(angle);
  const quarters = within * QUARTERS_PER_RADIAN + ROUNDER - ROUNDER;
  const x = within - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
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
