// A spatial hash: boxes sorted into grids, one for each layer set and band of sizes, with cells as large as its largest
// box. A box belongs to the cell of its least corner.

import { allocStructs, I32Array, StructArray } from "../../core/arrays";
import { Region } from "../../core/memory-map";
import { regionAt, reserveItems } from "../../core/regions";
import { alloc } from "../../core/stack";
import { Vec2 } from "../../geometry/primitives";
import { clamp, F32_ROUNDER } from "../../math/math";
import { F32_MARGIN } from "../../math/tolerances";
import { CellTable } from "../cell-table";
import { LayerMask, setLayerMask } from "../layer-mask";

/** A grid's own boxes lie within this many cells of the origin, since their margin grows with their distance. */
const FARTHEST_CELL: f64 = 4e6;

/** Relative to the hash's origin, and rounded outward. In this form, one vector comparison tests all four sides. */
@unmanaged
export class GridBox {
  minX: f32;
  minY: f32;
  negatedMaxX: f32;
  negatedMaxY: f32;
}

/** What a box belongs to. To the counting sort, it is a `Pair`. */
@unmanaged
export class Owner {
  /** An index into `cellStarts`. */
  cell: i32;
  id: i32;
}

@unmanaged
export class Grid extends CellTable {
  /** Cells per unit, rounded to f32. */
  perWidth: f64;
  perHeight: f64;
  /** The size of a cell. */
  width: f64;
  height: f64;
  /** Where its table begins in `cellStarts`. */
  firstCell: i32;
  /** Its run of the sorted boxes. */
  first: i32;
  count: i32;
  layerSet: i32;
}

export const enum HashLimit {
  LayerSets = 8,
  /** Boxes whose longer sides are within one power of two form a size class. */
  SizeClasses = 64,
}

/** Its (x, y) is the origin of its boxes. The columns lie in `Region.Work`, and each is padded by a vector. */
@unmanaged
export class SpatialHash extends Vec2 {
  count: i32;
  /** The names of the boxes, in the order given. They need not be set if they are 0 up to the count. */
  ids: I32Array;
  areIdsIndices: bool;
  /** In the order given. */
  boxes: StructArray<GridBox>;
  /** The layer set of each box, if there is more than one. */
  boxLayerSets: I32Array;
  /** The cell of each box. They overwrite `boxLayerSets`, and have room for as many owners. */
  boxCells: I32Array;
  /** By place: `~id` of the last band that met the box. It overwrites cells or ids, which are never negative. */
  lastMetBy: I32Array;
  /** In cell order. A box's index here is its place. */
  sorted: StructArray<GridBox>;
  owners: StructArray<Owner>;
  /** The indices of the boxes outside the main grid, and their size classes. The sort overwrites both. */
  others: I32Array;
  otherClasses: I32Array;
  /** The place at which each cell of each grid starts. */
  cellStarts: I32Array;
  /** The bytes of `Region.Work` that come before `cellStarts`. */
  columnBytes: i32;
  grids: StructArray<Grid>;
  gridCount: i32;
  /** Grids are searched against each other only if their layer sets meet. Layer set 0 takes all boxes that no other does. */
  layerSets: StructArray<LayerMask>;
  layerSetCount: i32;
  /** The layer sets from here on are for piles. Each takes any body that has only layers and mask bits of the layer set's. */
  firstPileSet: i32;
  /** The commonest layer set, which the main grid's boxes have. */
  mainLayerSet: i32;
  /** How many times as high as its boxes the main grid's cells are. */
  mainRowScale: i32;
}

/** Where each column starts, in units of one 32-bit word per box. Some share room, so that they stay in cache. */
const enum HashColumn {
  Boxes = 0,
  LayerSetsThenCells = HashColumn.Boxes + 4,
  Sorted = HashColumn.LayerSetsThenCells + 2,
  Owners = HashColumn.Sorted + 4,
  Others = HashColumn.Owners,
  OtherClasses = HashColumn.Others + 1,
  End = HashColumn.Owners + 2,
}

/** A hash with one layer set, and room for `count` boxes unless the call has failed. Set its origin and boxes next. */
export function allocSpatialHash(count: i32): SpatialHash {
  const hash = alloc<SpatialHash>();
  hash.grids = allocStructs<Grid>(HashLimit.LayerSets * HashLimit.SizeClasses + 1);
  hash.layerSets = allocStructs<LayerMask>(HashLimit.LayerSets);
  hash.count = count;
  hash.areIdsIndices = true;
  hash.gridCount = 0;
  hash.layerSetCount = 1;
  hash.firstPileSet = HashLimit.LayerSets;
  hash.mainLayerSet = 0;
  hash.mainRowScale = 1;
  setLayerMask(hash.layerSets[0], -1, -1);

  const unit = ((count + 7) & ~3) * 4;
  if (!reserveItems(Region.Work, HashColumn.End, unit)) return hash;
  hash.boxes = regionAt<StructArray<GridBox>>(Region.Work, HashColumn.Boxes * unit);
  hash.boxLayerSets = regionAt<I32Array>(Region.Work, HashColumn.LayerSetsThenCells * unit);
  hash.boxCells = hash.boxLayerSets;
  hash.sorted = regionAt<StructArray<GridBox>>(Region.Work, HashColumn.Sorted * unit);
  hash.owners = regionAt<StructArray<Owner>>(Region.Work, HashColumn.Owners * unit);
  hash.others = regionAt<I32Array>(Region.Work, HashColumn.Others * unit);
  hash.otherClasses = regionAt<I32Array>(Region.Work, HashColumn.OtherClasses * unit);
  hash.columnBytes = HashColumn.End * unit;
  hash.cellStarts = regionAt<I32Array>(Region.Work, hash.columnBytes);
  return hash;
}

export function newGrid(hash: SpatialHash, layerSet: i32): Grid {
  const grid = hash.grids[hash.gridCount];
  hash.gridCount++;
  grid.width = 0;
  grid.height = 0;
  grid.count = 0;
  grid.layerSet = layerSet;
  return grid;
}

export function widthOf(box: GridBox): f64 {
  return -f64(box.negatedMaxX) - f64(box.minX);
}

export function heightOf(box: GridBox): f64 {
  return -f64(box.negatedMaxY) - f64(box.minY);
}

export function boxesOverlap(a: GridBox, b: GridBox): bool {
  return meetsBox(a, b.minX, b.minY, -b.negatedMaxX, -b.negatedMaxY);
}

export function meetsBox(box: GridBox, minX: f64, minY: f64, maxX: f64, maxY: f64): bool {
  const inX = i32(f64(box.minX) <= maxX) & i32(f64(box.negatedMaxX) <= -minX);
  return (inX & i32(f64(box.minY) <= maxY) & i32(f64(box.negatedMaxY) <= -minY)) !== 0;
}

/** The least cell size for a box along one axis: its size, and the rounding of `cellAlong`. */
export function cellSideFor(low: f64, negatedHigh: f64): f64 {
  return Math.abs(low) * F32_MARGIN - (low + negatedHigh);
}

/**
 * A column or a row. The arithmetic is f32, as in the vector code, so that the two always agree.
 * It holds up to 2^22 cells from the origin, which is as far as `cellSideFor` lets a grid's own boxes lie.
 */
export function cellAlong(coordinate: f64, perUnit: f64): i32 {
  return i32(f64(f32(f64(f32(coordinate * perUnit)) + F32_ROUNDER)) - F32_ROUNDER);
}

/** `cellAlong` for a coordinate that may lie far beyond a grid's own boxes. */
export function nearestCell(coordinate: f64, side: f64, perUnit: f64): i32 {
  return cellAlong(clamp(coordinate, -FARTHEST_CELL * side, FARTHEST_CELL * side), perUnit);
}
