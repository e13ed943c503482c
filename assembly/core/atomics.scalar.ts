// The twin of atomics.ts for the TS back end, which has one thread.

import { F64Array } from "./arrays";

export function addAtomically(address: i32, amount: f64): f64 {
  const cell = changetype<F64Array>(address);
  cell[0] = cell[0] + amount;
  return cell[0];
}

export function raiseAtomically(address: i32, value: f64): void {
  const cell = changetype<F64Array>(address);
  if (value > cell[0]) cell[0] = value;
}
