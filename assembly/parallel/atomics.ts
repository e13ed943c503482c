// Updates of an f64 that several threads may make at once. None takes a lock, so a lost thread blocks no other.

import { F64Array } from "../core/arrays";
import { addressOf } from "../core/simd";

/** Returns the sum. */
export function addAtomically(cell: F64Array, amount: f64): f64 {
  const address = addressOf(cell);
  let seen = atomic.load<i64>(address);
  while (true) {
    const sum = reinterpret<f64>(seen) + amount;
    const found = atomic.cmpxchg<i64>(address, seen, reinterpret<i64>(sum));
    if (found === seen) return sum;
    seen = found;
  }
}

export function raiseAtomically(cell: F64Array, value: f64): void {
  const address = addressOf(cell);
  let seen = atomic.load<i64>(address);
  while (value > reinterpret<f64>(seen)) seen = atomic.cmpxchg<i64>(address, seen, reinterpret<i64>(value));
}
