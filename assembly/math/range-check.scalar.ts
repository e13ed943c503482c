// The scalar twin of range-check.ts.

import { F64Array } from "../core/arrays";

export function allWithin(values: F64Array, count: i32, limit: f64): bool {
  for (let i = 0; i < count; i++) if (!(Math.abs(values[i]) <= limit)) return false;
  return true;
}
