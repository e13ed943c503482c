// Updates of an f64 that several threads may make at once. None takes a lock, so a lost thread blocks no other.

/** Returns the sum. */
export function addAtomically(address: i32, amount: f64): f64 {
  let seen = atomic.load<i64>(address);
  while (true) {
    const sum = reinterpret<f64>(seen) + amount;
    const found = atomic.cmpxchg<i64>(address, seen, reinterpret<i64>(sum));
    if (found === seen) return sum;
    seen = found;
  }
}

export function raiseAtomically(address: i32, value: f64): void {
  let seen = atomic.load<i64>(address);
  while (value > reinterpret<f64>(seen)) seen = atomic.cmpxchg<i64>(address, seen, reinterpret<i64>(value));
}
