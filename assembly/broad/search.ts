// Finds the overlapping boxes: within each grid, between grids, and against the static tree.
// `staged` counts the bytes used in each staging column.

import { Grid, Head, Region, Scratch, Staging, Status, WorkColumn } from "../layout";
import { clamp, greaterInt, lesser, lesserInt } from "../math/scalar";
import { f32At, f64At, i32At, setI32, toF64, toI32, wrappingProduct } from "../platform/memory";
import { scanNeighbours, scanRun } from "../platform/scan";
import { filtersMeet } from "../store/columns";
import { halt, regionAt, running } from "../store/regions";
import { holdBeam, setBeamBox } from "../tree/beam";
import { beginWalk, nextItem } from "../tree/walk";
import { cellOf } from "./cell";
import { gridAt } from "./grids";
import { groupAt } from "./groups";
import { flushPairs, flushPlaces, mostBoxPairs } from "./pairs";
import { workColumn } from "./work";

/** A grid's own boxes lie within this many cells of the origin, since their margin grows with their distance. */
const FARTHEST_CELL: f64 = 4e6;
/** A cell with this many boxes may be part of a heap. */
const HEAP: i32 = 4096;

export function searchGrids(): void {
  let staged = 0;
  for (let i = 0; i < i32At(Head.GridCount); i++) {
    for (let j = i; j < i32At(Head.GridCount) && running(); j++) {
      const a = gridAt(i);
      const b = gridAt(j);
      if (!filtersMeet(groupAt(i32At(a + Grid.Group)), groupAt(i32At(b + Grid.Group)))) continue;
      if (i === j) staged = searchWithin(a, staged);
      else if (searchCost(a, b) <= searchCost(b, a)) staged = searchBetween(a, b, staged);
      else staged = searchBetween(b, a, staged);
    }
  }
  flushPlaces(staged);
}

function cellStart(grid: i32, key: i32): i32 {
  return i32At(i32At(grid + Grid.Cells) + key * 4);
}

/** Boxes that share a point all overlap each other, so a hopeless heap shows without counting its pairs. */
function refuseHeap(grid: i32): void {
  const first = i32At(grid + Grid.First);
  const end = first + i32At(grid + Grid.Count);
  const sorted = workColumn(WorkColumn.Sorted);
  for (let place = first + HEAP; place < end; place += greaterInt((end - first) >> 4, HEAP)) {
    const cell = i32At(workColumn(WorkColumn.Owners) + place * 8 + 4);
    if (i32At(cell + 4) - i32At(cell) < HEAP) continue;
    const x = 0.5 * (f32At(sorted + place * 16) - f32At(sorted + place * 16 + 8));
    const y = 0.5 * (f32At(sorted + place * 16 + 4) - f32At(sorted + place * 16 + 12));
    let sharing: f64 = 0;
    for (let box = sorted + first * 16; box < sorted + end * 16; box += 16) {
      if (f32At(box) <= x && f32At(box + 4) <= y && f32At(box + 8) <= -x && f32At(box + 12) <= -y) sharing += 1;
    }
    if (0.5 * sharing * (sharing - 1) > mostBoxPairs()) halt(Status.TooManyCandidates);
  }
}

function searchWithin(grid: i32, stagedBefore: i32): i32 {
  refuseHeap(grid);
  const cells = i32At(grid + Grid.CellMask) + 1;
  const step = i32At(grid + Grid.RowStep);
  // The row above runs off the table's end from key `wrap - 1`, and is back in one piece from `wrap + 1`.
  const wrap = cells - step;
  let staged = scanNeighbours(cellStart(grid, 0), cellStart(grid, wrap - 1), (step - 1) * 4, stagedBefore);
  staged = scanNeighbours(cellStart(grid, wrap + 1), cellStart(grid, cells - 1), (step - 1 - cells) * 4, staged);
  staged = searchWrappedCell(grid, wrap - 1, staged);
  staged = searchWrappedCell(grid, wrap, staged);
  return searchWrappedCell(grid, cells - 1, staged);
}

function searchWrappedCell(grid: i32, key: i32, stagedBefore: i32): i32 {
  let staged = stagedBefore;
  const end = cellStart(grid, key + 1);
  for (let place = cellStart(grid, key); place < end && running(); place++) {
    staged = scanRun(place, place + 1, end, staged);
    staged = scanCells(place, grid, key + 1, 1, staged);
    staged = scanCells(place, grid, key + i32At(grid + Grid.RowStep) - 1, 3, staged);
  }
  return staged;
}

/** Tests a box against `count` cells in a row, which may wrap round the table once. */
function scanCells(place: i32, grid: i32, firstKey: i32, count: i32, staged: i32): i32 {
  const cells = i32At(grid + Grid.CellMask) + 1;
  const key = firstKey & (cells - 1);
  const soFar = scanRun(place, cellStart(grid, key), cellStart(grid, lesserInt(key + count, cells)), staged);
  if (key + count <= cells) return soFar;
  return scanRun(place, cellStart(grid, 0), cellStart(grid, key + count - cells), soFar);
}

/** How many cells of `target` a box of `source` can need along one axis (`Grid.Width` or `Grid.Height`). */
function cellsSpanned(source: i32, target: i32, side: i32): f64 {
  return Math.floor(f64At(source + side) / f64At(target + side)) + 4;
}

/** Roughly the vector tests needed to look up one box of `source` in the cells of `target`. */
function lookupCost(source: i32, target: i32): f64 {
  return (cellsSpanned(source, target, Grid.Height) - 2) * (3 + cellsSpanned(source, target, Grid.Width) / 8);
}

function fullScanCost(target: i32): f64 {
  return 2 + toF64(i32At(target + Grid.Count)) / 4;
}

function searchCost(source: i32, target: i32): f64 {
  return toF64(i32At(source + Grid.Count)) * lesser(lookupCost(source, target), fullScanCost(target));
}

/** Whether the rows that one box needs all have different keys, so that no pair is found twice. */
function rowsStayApart(source: i32, target: i32): bool {
  const cells = i32At(target + Grid.CellMask) + 1;
  const rows = toI32(cellsSpanned(source, target, Grid.Height));
  const columns = toI32(cellsSpanned(source, target, Grid.Width));
  for (let row = 1; row < rows; row++) {
    const gap = wrappingProduct(row, i32At(target + Grid.RowStep)) & (cells - 1);
    if (gap < columns || cells - gap < columns) return false;
  }
  return true;
}

function nearestCell(coordinate: f64, side: f64, perUnit: f64): i32 {
  return cellOf(clamp(coordinate, -FARTHEST_CELL * side, FARTHEST_CELL * side), perUnit);
}

function searchBetween(source: i32, target: i32, stagedBefore: i32): i32 {
  const useCells = lookupCost(source, target) < fullScanCost(target) && rowsStayApart(source, target);
  const width = f64At(target + Grid.Width);
  const height = f64At(target + Grid.Height);
  const targetFirst = i32At(target + Grid.First);
  const perWidth = f64At(target + Grid.PerWidth);
  const perHeight = f64At(target + Grid.PerHeight);
  const end = i32At(source + Grid.First) + i32At(source + Grid.Count);
  let staged = stagedBefore;
  for (let place = i32At(source + Grid.First); place < end && running(); place++) {
    if (!useCells) {
      staged = scanRun(place, targetFirst, targetFirst + i32At(target + Grid.Count), staged);
      continue;
    }
    const box = workColumn(WorkColumn.Sorted) + place * 16;
    const firstColumn = nearestCell(f32At(box), width, perWidth) - 1;
    const columns = nearestCell(-f32At(box + 8), width, perWidth) - firstColumn + 1;
    const lastRow = nearestCell(-f32At(box + 12), height, perHeight);
    for (let row = nearestCell(f32At(box + 4), height, perHeight) - 1; row <= lastRow; row++) {
      staged = scanCells(
        place,
        target,
        wrappingProduct(row, i32At(target + Grid.RowStep)) + firstColumn,
        columns,
        staged,
      );
    }
  }
  return staged;
}

/** Looks up each box in the static tree, in cell order so that neighbours share the nodes in cache. */
export function searchStatics(): void {
  if (i32At(Head.StaticCount) === 0) return;
  const tree = regionAt(Region.StaticTree);
  holdBeam(Scratch.BodyBeam);
  const x = f64At(Head.OriginX);
  const y = f64At(Head.OriginY);
  let staged = 0;
  for (let place = 0; place < i32At(Head.BoxCount) && running(); place++) {
    const box = workColumn(WorkColumn.Sorted) + place * 16;
    setBeamBox(Scratch.BodyBeam, x + f32At(box), y + f32At(box + 4), x - f32At(box + 8), y - f32At(box + 12));
    beginWalk(Scratch.BodyWalk, tree, Scratch.BodyBeam, 1);
    for (let id = nextItem(Scratch.BodyWalk); id >= 0; id = nextItem(Scratch.BodyWalk)) {
      setI32(Scratch.Staged + staged, i32At(workColumn(WorkColumn.Owners) + place * 8));
      setI32(Scratch.Staged + Staging.Second + staged, id);
      staged += 4;
      if (staged >= Staging.Pairs * 4) staged = flushPairs(staged);
    }
  }
  flushPairs(staged);
}
