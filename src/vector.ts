import type { Vector } from "./types";

/** Dividing by the larger part first keeps the squares in range. Math.hypot would differ between engines. */
export function unit(x: number, y: number): Vector {
  const larger = Math.max(Math.abs(x), Math.abs(y));
  const length = Math.sqrt((x / larger) * (x / larger) + (y / larger) * (y / larger));
  return { x: x / larger / length, y: y / larger / length };
}
