import { setVec2, Vec2 } from "../geometry/primitives";
import { scatteredIndex } from "../math/math";
import { sine } from "../math/trigonometry";

/**
 * `out` gets the normal between two bodies on one spot, from their ids. They may part in any direction, but if
 * all took the same, they would end in a line.
 */
export function scatterDirection(out: Vec2, a: i32, b: i32): void {
  const angle = f64(scatteredIndex(a * 31 + b, 6283)) / 1000;
  setVec2(out, sine(angle, 1), sine(angle, 0));
}
