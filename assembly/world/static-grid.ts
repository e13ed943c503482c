// A second index of the static bodies, for bulk calls: a grid that lists their convex pieces by cell. One lookup
// replaces a walk down the BVH. It is dropped when a static body changes, and it never affects a result.
//
// Cells have keys as in a spatial hash. A piece is listed wherever the least corner of a box that meets it can lie,
// for boxes that are no larger than a cell.

import { wrappingProduct } from "../core/arithmetic";
import { I32Array, PointerArray, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { blockOf, regionAs } from "../core/regions";
import { Vec2 } from "../geometry/primitives";
import { cellAlong, GridBox } from "../spatial/hash";
import { Piece } from "./piece";
import { world } from "./world";

/** Its (x, y) is the origin of its boxes. Its arrays follow it in `Region.StaticGrid`. */
@unmanaged
export class StaticGrid extends Vec2 {
  /** Of a cell, and cells per unit. Both are rounded to f32. */
  side: f64;
  perSide: f64;
  /** The size of box that it was built for. Its cells may have had to be larger. */
  wantedSide: f64;
  cellMask: i32;
  rowStep: i32;
  /** Convex pieces, and the whole of each tile map and of each mesh that has too many. */
  pieces: PointerArray<Piece>;
  boxes: StructArray<GridBox>;
  pieceCount: i32;
  /** Indices of pieces, ascending within a cell. The first `largeCount` are in no cell, and any box may meet them. */
  entries: I32Array;
  largeCount: i32;
  /** The union of the boxes of those. */
  largeBounds: GridBox;
  /** By key: where a cell's entries start. */
  cellStarts: I32Array;
}

/** Null unless it is up to date. It holds pointers, so it also goes out of date when its region moves. */
export function staticGrid(): StaticGrid | null {
  return world().staticGridStart === blockOf(Region.StaticGrid).start ? regionAs<StaticGrid>(Region.StaticGrid) : null;
}

export function keyAt(grid: StaticGrid, column: i32, row: i32): i32 {
  return (wrappingProduct(row, grid.rowStep) + column) & grid.cellMask;
}

/** For the least corner of a box that fits in a cell, relative to the grid's origin. */
export function keyOfCorner(grid: StaticGrid, x: f64, y: f64): i32 {
  return keyAt(grid, cellAlong(x, grid.perSide), cellAlong(y, grid.perSide));
}
