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
    out[listed] = indices[other];
    listed += i32(dx * dx + dy * dy <= most) & i32(indices[other] > own);
  }
  return listed;
}

export function sortByCounting(out: I32Array, values: I32Array, count: i32): void {
  for (let i = 0; i < count; i++) {
    const value = values[i];
    let below = 0;
    for (let j = 0; j < count; j++) below += i32(values[j] < value);
    out[below] = value;
  }
}

export function copyRun(outFirsts: I32Array, outSeconds: I32Array, first: i32, seconds: I32Array, count: i32): void {
  for (let i = 0; i < count; i++) {
    outFirsts[i] = first;
    outSeconds[i] = seconds[i];
  }
}
