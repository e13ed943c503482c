// The box of a long slanted body covers far more small bodies than it touches. Such a body is traced instead: a band
// round each of its pieces is followed through their grid. That changes only the speed, so rough costs choose the way.
// Costs are in box tests, and boxes are relative to the hash's origin.

import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Band, findBand, setBoxBand } from "../geometry/band";
import { ShapeKind } from "../geometry/hull";
import { minInt, scatteredIndex } from "../math/math";
import { allocAllPieces, nextPiece } from "../search/piece-walk";
import { pieceTreeOf } from "../shapes/mesh";
import { meanItemSize } from "../spatial/bvh/bvh";
import { bandScanCost, scanBand } from "../spatial/hash/band-scan";
import { boxesOverlap, Grid, GridBox, heightOf, SpatialHash, widthOf } from "../spatial/hash/hash";
import { Flag, Form, formOf, hasFlag, scaleOf, shapeOf, storedHull } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { Candidates, storeCandidates } from "./candidates";

/** The cost of storing, sorting and testing a candidate pair. */
const PAIR_COST: f64 = 96;
/** The cost of fetching and bounding a body or a piece. */
const SETUP_COST: f64 = 96;
/** A pair costs this many times as much if one of its bodies has pieces. */
const PIECES_FACTOR: f64 = 4;
/** A grid of fewer boxes is too cheap for any of this. */
export const FEWEST_BOXES: i32 = 64;
/** In cells: a box that is narrower or lower than this covers few more bodies than a band in it. */
const LEAST_SIDE: f64 = 8;
const MOST_SAMPLES: i32 = 64;

/** Whether something of this size is large enough to be traced through a grid. */
export function dwarfsCells(width: f64, height: f64, grid: Grid): bool {
  return width >= LEAST_SIDE * grid.width && height >= LEAST_SIDE * grid.height;
}

/** Whether tracing a body, whose bounds are `box`, is the cheaper way to scan a grid for it. */
export function isTraced(hash: SpatialHash, grid: Grid, id: i32, box: GridBox): bool {
  if (!hasFlag(id, Flag.HasRotation) || !dwarfsCells(widthOf(box), heightOf(box), grid)) return false;
  if (formOf(id) === Form.Convex) return true;
  if (storedHull(shapeOf(id)).kind === ShapeKind.TileMap) return false;
  return tracingCost(grid, id, box) < costOfCoveredPairs(hash, grid, id, box);
}

function costOfPairWith(id: i32): f64 {
  return formOf(id) === Form.Pieces ? PIECES_FACTOR * PAIR_COST : PAIR_COST;
}

/** The cost of pairing a body with all that its box covers in a grid, from a sample. */
export function costOfCoveredPairs(hash: SpatialHash, grid: Grid, id: i32, box: GridBox): f64 {
  const samples = minInt(grid.count >> 3, MOST_SAMPLES);
  let covered = 0;
  for (let i = 0; i < samples; i++)
    covered += i32(boxesOverlap(box, hash.sorted[grid.first + scatteredIndex(i, grid.count)]));
  return (costOfPairWith(id) * f64(covered) * f64(grid.count)) / f64(samples);
}

/** The cost of `scanForBody`, without that of the pairs that it finds. */
export function scanningCost(hash: SpatialHash, grid: Grid, id: i32, box: GridBox): f64 {
  if (isTraced(hash, grid, id, box)) return tracingCost(grid, id, box);
  return SETUP_COST + bandScanCost(grid, widthOf(box), heightOf(box));
}

function tracingCost(grid: Grid, id: i32, box: GridBox): f64 {
  if (formOf(id) === Form.Convex) return costOfThinBand(grid, widthOf(box), heightOf(box));
  const tree = pieceTreeOf(storedHull(shapeOf(id)));
  const size = meanItemSize(tree) * scaleOf(id);
  return f64(tree.itemCount) * costOfThinBand(grid, min(size, widthOf(box)), min(size, heightOf(box)));
}

/** The cost of scanning a band from corner to corner of a box of this size. Each row takes its share of the width. */
function costOfThinBand(grid: Grid, width: f64, height: f64): f64 {
  return SETUP_COST + bandScanCost(grid, (width * grid.height) / (height + grid.height), height);
}

/** Pairs a body, whose bounds are `box`, with the bodies of a grid that it may touch. The buffer holds ids. */
export function scanForBody(out: Candidates, grid: Grid, id: i32, box: GridBox): void {
  const hash = out.hash;
  const band = alloc<Band>();
  if (isTraced(hash, grid, id, box)) {
    const pieces = allocAllPieces(allocWholeBody(id));
    for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0)) {
      findBand(band, piece, hash);
      scanBand<Candidates>(out, grid, band, id, storeCandidates);
    }
  } else {
    setBoxBand(band, box.minX, box.minY, -box.negatedMaxX, -box.negatedMaxY);
    scanBand<Candidates>(out, grid, band, id, storeCandidates);
  }
  release(band);
}
