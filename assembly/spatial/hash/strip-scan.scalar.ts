// The scalar twin of strip-scan.ts.

import { I32Array, StructArray } from "../../core/arrays";
import { GridBox } from "./hash";
import { Strip } from "./strip";

export function appendInStrip(
  out: I32Array,
  count: i32,
  sorted: StructArray<GridBox>,
  from: i32,
  to: i32,
  strip: Strip,
): i32 {
  const normalX = strip.normalX;
  const normalY = strip.normalY;
  const middle = strip.middle;
  const halfWidth = strip.halfWidth;
  let listed = count;
  for (let place = from; place < to; place++) {
    const box = sorted[place];
    const offset = normalX * (box.minX - box.negatedMaxX) + normalY * (box.minY - box.negatedMaxY) - middle;
    const reach = Math.abs(normalX * (box.minX + box.negatedMaxX)) + Math.abs(normalY * (box.minY + box.negatedMaxY));
    out[listed] = place;
    listed += i32(Math.abs(offset) <= halfWidth + reach);
  }
  return listed;
}
