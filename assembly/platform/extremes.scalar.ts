// Unlike Math.min and Math.max, these agree with the SIMD `pmin` and `pmax` on signed zeros.

export function lesser(a: f64, b: f64): f64 {
  return b < a ? b : a;
}

export function greater(a: f64, b: f64): f64 {
  return a < b ? b : a;
}
