// The scalar twin of cull-loops.ts.

import { I32Array, StructArray } from "../core/arrays";
import { isWithinDistance } from "../geometry/oriented-box";
import { Circle } from "../geometry/primitives";
import { bitOf } from "../math/bit-set";
import { CULL_SLACK } from "../math/tolerances";
import { keyAt } from "../spatial/cell-table";
import { isNearTile } from "./nearby-tiles";
import { GridPiece, StaticGrid } from "./static-grid";

export function listInOccupiedCells(
  out: I32Array,
  outKeys: I32Array,
  grid: StaticGrid,
  circles: StructArray<Circle>,
  count: i32,
): i32 {
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const key = keyAt(grid, circles[i].x, circles[i].y);
    out[listed] = i;
    outKeys[listed] = key;
    listed += bitOf(grid.occupied, key) | i32(circles[i].radius > grid.reach);
  }
  return listed;
}

export function meetsCircle(listed: GridPiece, circle: Circle): i32 {
  return i32(isWithinDistance(listed, circle.x, circle.y, CULL_SLACK * circle.radius));
}

export function markNearTiles(marks: I32Array, listed: GridPiece, circles: StructArray<Circle>, count: i32): void {
  for (let i = 0; i < count; i++) {
    const distance = CULL_SLACK * circles[i].radius + listed.radius;
    marks[i] = marks[i] | i32(isNearTile(listed.piece, circles[i].x, circles[i].y, distance));
  }
}
