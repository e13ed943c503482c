// The scalar twin of arithmetic.ts. Unlike Math.min and Math.max, these agree with SIMD on signed zeros.

export function min(a: f64, b: f64): f64 {
  return b < a ? b : a;
}

export function max(a: f64, b: f64): f64 {
  return a < b ? b : a;
}

export function oneIfGreater(a: f64, b: f64): f64 {
  return f64(i32(a > b));
}

export function signOf(value: f64): f64 {
  return f64(1 - 2 * i32(value < 0));
}

export function wrappingProduct(a: i32, b: i32): i32 {
  return i32(Math.imul(a, b));
}

export function roundedLowBits(value: f64): i32 {
  return i32(Math.floor(value + 0.5));
}

export function lowestBit(bits: i32): i32 {
  return 31 - leadingZeros(bits & -bits);
}

export function leadingZeros(bits: i32): i32 {
  return i32(Math.clz32(bits));
}

export function bitCount(bits: i32): i32 {
  const twos = bits - ((bits >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return wrappingProduct((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
