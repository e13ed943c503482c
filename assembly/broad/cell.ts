// Which cell a box is in. The arithmetic is f32, as in the vector code, so that the two always agree.
//
// A box here is f32 minX, minY, -maxX, -maxY: in that form, one comparison tests all four sides.

import { Grid } from "../layout";
import { CELL_ROUNDER, F32_MARGIN } from "../math/precision";
import { f32At, f64At, i32At, roundToF32, toI32, wrappingProduct } from "../platform/memory";

/** The least cell size for a box along the axis whose min is at `side`: its size, and the rounding of `cellOf`. */
export function cellSide(side: i32): f64 {
  return Math.abs(f32At(side)) * F32_MARGIN - (f32At(side) + f32At(side + 8));
}

/** Holds up to 2^22 cells from the origin, which is as far as `cellSide` lets a grid's own boxes lie. */
export function cellOf(coordinate: f64, perUnit: f64): i32 {
  return toI32(roundToF32(roundToF32(coordinate * perUnit) + CELL_ROUNDER) - CELL_ROUNDER);
}

export function cellKey(grid: i32, box: i32): i32 {
  const column = cellOf(f32At(box), f64At(grid + Grid.PerWidth));
  const row = cellOf(f32At(box + 4), f64At(grid + Grid.PerHeight));
  return (wrappingProduct(row, i32At(grid + Grid.RowStep)) + column) & i32At(grid + Grid.CellMask);
}
