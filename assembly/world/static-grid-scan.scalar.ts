// The scalar twin of static-grid-scan.ts.

import { I32Array, StructArray } from "../core/arrays";
import { F32_MARGIN } from "../core/tolerances";
import { Vec2 } from "../geometry/primitives";
import { cellSideFor, GridBox, meetsBox } from "../spatial/hash";
import { keyOfCorner, StaticGrid } from "./static-grid";

export function listBoxesNearStatics(
  out: I32Array,
  grid: StaticGrid,
  boxes: StructArray<GridBox>,
  count: i32,
  origin: Vec2,
): i32 {
  const shiftX = origin.x - grid.x;
  const shiftY = origin.y - grid.y;
  const margin = F32_MARGIN * (Math.abs(shiftX) + Math.abs(shiftY));
  const side = grid.side;
  const starts = grid.cellStarts;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const box = boxes[i];
    const minX = shiftX + f64(box.minX) - margin;
    const minY = shiftY + f64(box.minY) - margin;
    const maxX = shiftX - f64(box.negatedMaxX) + margin;
    const maxY = shiftY - f64(box.negatedMaxY) + margin;
    let isNear = cellSideFor(minX, -maxX) > side || cellSideFor(minY, -maxY) > side;
    if (!isNear) {
      const key = keyOfCorner(grid, minX, minY);
      isNear = meetsBox(grid.largeBounds, minX, minY, maxX, maxY);
      for (let at = starts[key], end = starts[key + 1]; at < end && !isNear; at++)
        isNear = meetsBox(grid.boxes[grid.entries[at]], minX, minY, maxX, maxY);
    }
    out[listed] = i;
    listed += i32(isNear);
  }
  return listed;
}
