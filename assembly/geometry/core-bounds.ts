// The exact bounds of a rotated hull, with SIMD. A vector holds an x and a y.

import { addressOf } from "../core/simd";
import { edgesOf, Hull } from "./hull";
import { Aabb } from "./primitives";

/** `out` gets the bounds of a hull's core about its origin. `cos` and `sin` include its scale. */
export function boundCore(out: Aabb, hull: Hull, cos: f64, sin: f64): void {
  const xAxis = f64x2(cos, sin);
  const yAxis = f64x2(-sin, cos);
  const vertices = edgesOf(hull);
  let low = f64x2.splat(Number.POSITIVE_INFINITY);
  let high = f64x2.neg(low);
  for (let i = 0, count = hull.count; i < count; i++) {
    const vertex = addressOf(vertices[i]);
    const turned = f64x2.add(
      f64x2.mul(xAxis, v128.load64_splat(vertex)),
      f64x2.mul(yAxis, v128.load64_splat(vertex, 8)),
    );
    low = f64x2.pmin(low, turned);
    high = f64x2.pmax(high, turned);
  }
  v128.store(addressOf(out), low);
  v128.store(addressOf(out), high, offsetof<Aabb>("maxX"));
}
