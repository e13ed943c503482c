import { allocF64s } from "../core/arrays";
import { release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { minInt, scatteredIndex } from "../math/math";
import { median } from "../sort/short-lists";

const ORIGIN_SAMPLES: i32 = 7;

/** `out` gets a point in the midst of `count` items, whatever a few outliers do. `locate` gives a point of one. */
export function chooseOrigin<T>(
  out: Vec2,
  items: T,
  count: i32,
  locate: (out: Vec2, items: T, index: i32) => void,
): void {
  const samples = minInt(count, ORIGIN_SAMPLES);
  const xs = allocF64s(samples);
  const ys = allocF64s(samples);
  for (let i = 0; i < samples; i++) {
    locate(out, items, scatteredIndex(i, count));
    xs[i] = out.x;
    ys[i] = out.y;
  }
  setVec2(out, median(xs, samples), median(ys, samples));
  release(xs);
}
