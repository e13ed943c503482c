// The scalar twin of cell-tests.ts.

import { roundedLowBits, wrappingProduct } from "../core/arithmetic";
import { I32Array, StructArray } from "../core/arrays";
import { Circle } from "../geometry/primitives";
import { CELL_SLACK } from "../math/tolerances";
import { cellNearness, NEAREST, wallGrid } from "./wall-grid";

export function findCellsWithWalls(
  outKeys: I32Array,
  circles: StructArray<Circle>,
  count: i32,
  perUnit: f64,
  firstRow: i32,
): i32 {
  const nearness = cellNearness();
  const rowStep = wallGrid().rowStep;
  const cellMask = wallGrid().cellMask;
  const perHalf = 2 * perUnit;
  const perMargin = (CELL_SLACK * f64(NEAREST)) / wallGrid().margin;
  let found = 0;
  for (let i = count - 1; i >= 0; i--) {
    const circle = circles[i];
    const column = roundedLowBits(Math.floor(circle.x * perHalf));
    const row = roundedLowBits(Math.floor(circle.y * perHalf));
    const key = (wrappingProduct((row >> 1) + firstRow, rowStep) + (column >> 1)) & cellMask;
    const near = (nearness[key] >> (((row & 1) << 3) | ((column & 1) << 2))) & NEAREST;
    outKeys[i] = key;
    found = (found << 1) | i32(circle.radius * perMargin >= f64(NEAREST - near));
  }
  return found;
}
