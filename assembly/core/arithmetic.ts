// The operations that the two back ends spell differently, for wasm.

// The engine would branch on a comparison of f64, and often mispredict. The vector forms never branch.

export function min(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function max(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** 1 if a is greater than b, and otherwise 0. */
export function oneIfGreater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(v128.and(f64x2.gt(f64x2.splat(a), f64x2.splat(b)), f64x2.splat(1)), 0);
}

/** -1 for a negative value, and otherwise 1. */
export function signOf(value: f64): f64 {
  return copysign<f64>(1, value + 0);
}

/** The low 32 bits of a product. A bare `*` would not wrap in TS. */
export function wrappingProduct(a: i32, b: i32): i32 {
  return a * b;
}

/** The low 32 bits of the nearest whole number, for a value of up to 2^51. Beyond that, some bits. */
export function roundedLowBits(value: f64): i32 {
  return <i32>reinterpret<i64>(value + 6755399441055744.0);
}

/** The index of the lowest bit that is set. */
export function lowestBit(bits: i32): i32 {
  return ctz<i32>(bits);
}

export function leadingZeros(bits: i32): i32 {
  return clz<i32>(bits);
}

/** How many bits are set. */
export function bitCount(bits: i32): i32 {
  return popcnt<i32>(bits);
}
