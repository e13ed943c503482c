import { sine } from "../../assembly/abi";
import type { Vector } from "../types";

/** Rounding leaves this much where a quarter turn should give exactly 0. */
const QUARTER_TURN_NOISE = 1e-15;

/** (cos, sin) from the kernels' own routine, so that a shape has the same bits in every engine. */
export function rotationOf(angle: number): Vector {
  const [cos, sin] = [sine(angle, 1), sine(angle, 0)];
  if (Math.abs(angle) < 1) return { x: cos, y: sin };
  return { x: Math.abs(cos) < QUARTER_TURN_NOISE ? 0 : cos, y: Math.abs(sin) < QUARTER_TURN_NOISE ? 0 : sin };
}

/** From one unit vector to another that is up to a half turn on. `Math.atan2` would differ between engines. */
export function angleBetween(from: Vector, to: Vector): number {
  let chord = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  // The cosine of half the angle that a chord spans. Each round doubles the number of chords along the arc.
  let cos = Math.sqrt((from.x + to.x) * (from.x + to.x) + (from.y + to.y) * (from.y + to.y)) / 2;
  for (let round = 0; round < 30; round++) {
    cos = Math.sqrt((1 + cos) / 2);
    chord /= cos;
  }
  return chord;
}
