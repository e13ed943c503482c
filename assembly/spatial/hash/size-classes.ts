// The grids of the boxes that a spatial hash's main grid does not take.

import { max } from "../../core/arithmetic";
import { allocPointers, allocStructs, PointerArray, StructArray, structsFrom, zeroStructs } from "../../core/arrays";
import { alloc, release } from "../../core/stack";
import { f32Exponent, maxInt, minInt } from "../../math/math";
import { addToTally, raiseTally, Tally } from "../../parallel/tally";
import { forEachRange } from "../../parallel/threads";
import { keyOfCell } from "../cell-table";
import { cellAlong, cellSideFor, Grid, HashLimit, newGrid, SpatialHash } from "./hash";

/** A grid spans at most this many size classes. */
const CLASSES_PER_GRID: i32 = 3;
/** Larger boxes join a grid only if they are this share of it: a few must not coarsen it. */
const JOINING_SHARE: i32 = 6;
/** The smallest size class starts at 2 to this power. */
const LEAST_EXPONENT: i32 = -31;
const GRAIN: i32 = 2048;

/** Its arrays are indexed by size class, layer set after layer set. */
@unmanaged
export class SizeClasses {
  hash: SpatialHash;
  /** The length of `hash.others`. */
  boxCount: i32;
  counts: StructArray<Tally>;
  /** The sides of a class's largest boxes. */
  widths: StructArray<Tally>;
  heights: StructArray<Tally>;
  grids: PointerArray<Grid>;
}

export function allocSizeClasses(hash: SpatialHash, boxCount: i32): SizeClasses {
  const classes = alloc<SizeClasses>();
  const length = boxCount > 0 ? hash.layerSetCount * HashLimit.SizeClasses : 0;
  classes.hash = hash;
  classes.boxCount = boxCount;
  classes.counts = allocStructs<Tally>(3 * length);
  classes.widths = structsFrom<Tally>(classes.counts, length);
  classes.heights = structsFrom<Tally>(classes.widths, length);
  classes.grids = allocPointers<Grid>(length);
  zeroStructs<Tally>(classes.counts, 3 * length);
  return classes;
}

/** Puts each of the other boxes in a size class, and each class in a grid. */
export function planOtherGrids(classes: SizeClasses): void {
  if (classes.boxCount === 0) return;
  forEachRange<SizeClasses>(classes, classes.boxCount, GRAIN, classifyRange);
  for (let layerSet = 0; layerSet < classes.hash.layerSetCount; layerSet++) joinClasses(classes, layerSet);
}

/** Classifies a range of the boxes in tallies of its own, and adds those to the common ones once. */
function classifyRange(classes: SizeClasses, first: i32, end: i32): void {
  const own = allocSizeClasses(classes.hash, end - first);
  classify(own, first, end);
  for (let i = 0; i < classes.hash.layerSetCount * HashLimit.SizeClasses; i++) {
    if (own.counts[i].value === 0) continue;
    addToTally(classes.counts[i], own.counts[i].value);
    raiseTally(classes.widths[i], own.widths[i].value);
    raiseTally(classes.heights[i], own.heights[i].value);
  }
  release(own);
}

function classify(classes: SizeClasses, first: i32, end: i32): void {
  const hash = classes.hash;
  const counts = classes.counts;
  const widths = classes.widths;
  const heights = classes.heights;
  for (let i = first; i < end; i++) {
    const box = hash.boxes[hash.others[i]];
    const layerSet = hash.layerSetCount > 1 ? hash.boxLayerSets[hash.others[i]] : 0;
    const width = cellSideFor(box.minX, box.negatedMaxX);
    const height = cellSideFor(box.minY, box.negatedMaxY);
    const power = minInt(maxInt(f32Exponent(max(width, height)) - LEAST_EXPONENT, 0), HashLimit.SizeClasses - 1);
    const index = layerSet * HashLimit.SizeClasses + power;
    hash.otherClasses[i] = index;
    counts[index].value += 1;
    if (width > widths[index].value) widths[index].value = width;
    if (height > heights[index].value) heights[index].value = height;
  }
}

function joinClasses(classes: SizeClasses, layerSet: i32): void {
  let grid = classes.hash.grids[0];
  let firstPower = -CLASSES_PER_GRID;
  for (let power = 0; power < HashLimit.SizeClasses; power++) {
    const index = layerSet * HashLimit.SizeClasses + power;
    const count = i32(classes.counts[index].value);
    if (count === 0) continue;
    if (power - firstPower >= CLASSES_PER_GRID || count * JOINING_SHARE < grid.count) {
      grid = newGrid(classes.hash, layerSet);
      firstPower = power;
    }
    classes.grids[index] = grid;
    grid.count += count;
    grid.width = max(grid.width, classes.widths[index].value);
    grid.height = max(grid.height, classes.heights[index].value);
  }
}

/** Gives each of the other boxes its cell. The grids must have their tables. */
export function findOtherCells(classes: SizeClasses): void {
  forEachRange<SizeClasses>(classes, classes.boxCount, 2 * GRAIN, findCellsOfOthers);
}

function findCellsOfOthers(classes: SizeClasses, first: i32, end: i32): void {
  const hash = classes.hash;
  for (let i = first; i < end; i++) {
    const box = hash.boxes[hash.others[i]];
    const grid = classes.grids[hash.otherClasses[i]];
    const key = keyOfCell(grid, cellAlong(box.minX, grid.perWidth), cellAlong(box.minY, grid.perHeight));
    hash.boxCells[hash.others[i]] = grid.firstCell + key;
  }
}
