import { greater, lesser } from "../platform/extremes";
import { leadingZeros, toF64, toI32, wrappingProduct } from "../platform/memory";

export { greater, lesser };

export function clamp(value: f64, low: f64, high: f64): f64 {
  return lesser(greater(value, low), high);
}

export function lesserInt(a: i32, b: i32): i32 {
  return b < a ? b : a;
}

export function greaterInt(a: i32, b: i32): i32 {
  return a < b ? b : a;
}

export function lengthOf(x: f64, y: f64): f64 {
  return Math.sqrt(x * x + y * y);
}

/** Integer division of non-negative numbers. A bare `/` would keep the fraction in TS. */
export function quotient(dividend: i32, divisor: i32): i32 {
  return toI32(toF64(dividend) / toF64(divisor));
}

export function bitLength(value: i32): i32 {
  return 32 - leadingZeros(value);
}

export function lowestBit(bits: i32): i32 {
  return 31 - leadingZeros(bits & -bits);
}

/** The `step`th of a sequence of indices below `count` that spreads evenly and follows no period. */
export function scatteredIndex(step: i32, count: i32): i32 {
  const fraction = toF64(wrappingProduct(step, -1640531527) >>> 8) / 16777216.0;
  return toI32(fraction * toF64(count));
}
