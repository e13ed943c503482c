// Helpers for the SIMD loops. The TS back end never sees this file.

// Vectors of f64 are loaded from here, since the engine would rebuild a literal in every round of a loop.
export const ONES: usize = memory.data<f64>([1, 1], 16);
export const HALVES: usize = memory.data<f64>([0.5, 0.5], 16);
export const SIGNS: usize = memory.data<f64>([-0.0, -0.0], 16);

/** Where a struct or an array lies, for a vector load or store. */
export function addressOf<T>(pointer: T): i32 {
  return changetype<i32>(pointer);
}

/** The absolute values of two f64. */
export function magnitudes(values: v128): v128 {
  return v128.andnot(values, v128.load(SIGNS));
}

/** The first 64 bits of each vector. */
export function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

export function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

export function swapHalves(a: v128): v128 {
  return v128.shuffle<f64>(a, a, 1, 0);
}

/** Two vectors of f64 as one of f32. */
export function demoteBoth(low: v128, high: v128): v128 {
  return lowHalves(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
}

/** The first two 32-bit lanes of each vector, in turn. */
export function interleaveLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

export function interleaveHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** Two f64 from two addresses. */
export function loadTwo(first: i32, second: i32): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

export function positiveParts(values: v128): v128 {
  return f64x2.pmax(values, f64x2.splat(0));
}

/** The dot products of two pairs of vectors, whose x and y lie apart. */
export function dots(xs: v128, ys: v128, otherXs: v128, otherYs: v128): v128 {
  return f64x2.add(f64x2.mul(xs, otherXs), f64x2.mul(ys, otherYs));
}

export function crosses(xs: v128, ys: v128, otherXs: v128, otherYs: v128): v128 {
  return f64x2.sub(f64x2.mul(xs, otherYs), f64x2.mul(ys, otherXs));
}

/** Of an array with one struct for every two items, that of an even item. */
export function lanesAt<T>(first: T, item: i32): T {
  return changetype<T>(addressOf<T>(first) + item * (<i32>offsetof<T>() >> 1));
}
