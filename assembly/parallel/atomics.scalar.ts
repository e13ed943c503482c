// The twin of atomics.ts for the TS back end, which has one thread.

import { F64Array } from "../core/arrays";

export function addAtomically(cell: F64Array, amount: f64): f64 {
  cell[0] = cell[0] + amount;
  return cell[0];
}

export function raiseAtomically(cell: F64Array, value: f64): void {
  if (value > cell[0]) cell[0] = value;
}
