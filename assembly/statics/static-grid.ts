// A second index of the static bodies, for bulk calls: a grid that lists their convex pieces by cell. One lookup
// replaces a walk down the BVH. It is dropped when a static body changes, and it never affects a result.
//
// A cell lists each piece that is within the grid's reach of any point in it.

import { I32Array, PointerArray, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { blockOf, regionAs } from "../core/regions";
import { OrientedBox } from "../geometry/oriented-box";
import { SquareGrid } from "../spatial/cell-table";
import { Piece } from "../world/piece";
import { world } from "../world/world";

/** Its radius covers the rounding of the piece, and of a body beside that. */
@unmanaged
export class GridPiece extends OrientedBox {
  /** A convex piece, or the whole of a tile map or of a mesh that has too many. */
  piece: Piece;
  isTileMap: bool;
  padding: u16;
}

/** Its arrays follow it in `Region.StaticGrid`. */
@unmanaged
export class StaticGrid extends SquareGrid {
  /** The radius of the largest circle that can be looked up. */
  reach: f64;
  /** The reach that it was built for, which it may have had to exceed. */
  wantedReach: f64;
  pieces: StructArray<GridPiece>;
  pieceCount: i32;
  /** The pieces that are in no cell, and may be near anything. */
  large: PointerArray<GridPiece>;
  largeCount: i32;
  /** The pieces of each cell, in the order of `pieces`. */
  entries: PointerArray<GridPiece>;
  /** By key: a bit for whether a cell has any. */
  occupied: I32Array;
  /** Whether any cell lists a tile map. */
  hasTileMaps: bool;
}

/** Null unless it is up to date. It holds pointers, so it also goes out of date when its region moves. */
export function staticGrid(): StaticGrid | null {
  return world().staticGridStart === blockOf(Region.StaticGrid).start ? regionAs<StaticGrid>(Region.StaticGrid) : null;
}
