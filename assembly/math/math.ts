import { leadingZeros, max, min, wrappingProduct } from "../core/arithmetic";
import { F32Array } from "../core/arrays";
import { allocRecord, release } from "../core/stack";
import { wordOf } from "../core/structs";

/** Stands in for infinity where a product with 0 must not be NaN. Fits in an f32. */
export const FAR: f64 = 1e30;

/** Adding this rounds an f64 to a whole number, which its low bits then hold. */
export const F64_ROUNDER: f64 = 6755399441055744.0;

/** The same for an f32 of up to 2^22. */
export const F32_ROUNDER: f64 = 12582912;

export function clamp(value: f64, low: f64, high: f64): f64 {
  return min(max(value, low), high);
}

/** The greater of a value and 0, with no comparison. */
export function positivePart(value: f64): f64 {
  return 0.5 * (value + Math.abs(value));
}

/** One of two finite values, with no branch. */
export function either(isFirst: bool, first: f64, second: f64): f64 {
  return f64(i32(isFirst)) * first + f64(1 - i32(isFirst)) * second;
}

export function minInt(a: i32, b: i32): i32 {
  return b < a ? b : a;
}

export function maxInt(a: i32, b: i32): i32 {
  return a < b ? b : a;
}

export function lengthOf(x: f64, y: f64): f64 {
  return Math.sqrt(x * x + y * y);
}

/** Results never hold -0. */
export function withoutNegativeZero(value: f64): f64 {
  return value + 0;
}

/** Integer division of non-negative numbers. A bare `/` would keep the fraction in TS. */
export function quotient(dividend: i32, divisor: i32): i32 {
  return i32(f64(dividend) / f64(divisor));
}

export function bitLength(value: i32): i32 {
  return 32 - leadingZeros(value);
}

/** The `step`th of a sequence of indices below `count` that spreads evenly and follows no period. */
export function scatteredIndex(step: i32, count: i32): i32 {
  const fraction = f64(wrappingProduct(step, -1640531527) >>> 8) / 16777216.0;
  return i32(fraction * f64(count));
}

/** The power of two that a non-negative number reaches, once it is rounded to f32. */
export function f32Exponent(value: f64): i32 {
  const cell = allocRecord<F32Array>(4);
  cell[0] = f32(value);
  const bits = wordOf<F32Array>(cell, 0);
  release(cell);
  return (bits >> 23) - 127;
}
