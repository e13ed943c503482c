// The scalar twin of point-scan.ts.

import { I32Array } from "../core/arrays";
import { PointGrid } from "./point-grid";

export function appendLaterNeighbors(out: I32Array, count: i32, grid: PointGrid, place: i32, from: i32, to: i32): i32 {
  const xs = grid.xs;
  const ys = grid.ys;
  const indices = grid.indices;
  const x = xs[place];
  const y = ys[place];
  const own = indices[place];
  const most = grid.radius * grid.radius;
  let listed = count;
  for (let other = from; other < to; other++) {
    const dx = xs[other] - x;
    const dy = ys[other] - y;
    out[listed] = other;
    listed += i32(dx * dx + dy * dy <= most) & i32(indices[other] > own);
  }
  return listed;
}

export function countBelow(values: I32Array, count: i32, value: i32): i32 {
  let below = 0;
  for (let i = 0; i < count; i++) below += i32(values[i] < value);
  return below;
}
