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
