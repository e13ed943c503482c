import { orient2d } from "robust-predicates";

/** Exactly: positive if c lies to the left of the line from a to b, negative to its right, and 0 on it. */
export function side(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  // The library takes y to point down, so its sign is the opposite of ours.
  return -orient2d(ax, ay, bx, by, cx, cy);
}
