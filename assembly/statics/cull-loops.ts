// The loops that cull bodies against the static grid, with SIMD. A vector holds an x and a y.

import { I32Array, StructArray } from "../core/arrays";
import { addressOf, highHalves, lowHalves, swapHalves } from "../core/simd";
import { Circle } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { bitOf } from "../math/bit-set";
import { F64_ROUNDER } from "../math/math";
import { CULL_SLACK } from "../math/tolerances";
import { cellsOf, tileMapOf } from "../shapes/tile-map";
import { isNearTile } from "./nearby-tiles";
import { GridPiece, StaticGrid } from "./static-grid";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const ROUNDERS: usize = memory.data<f64>([F64_ROUNDER, F64_ROUNDER], 16);
const SLACKS: usize = memory.data<f64>([CULL_SLACK, CULL_SLACK], 16);
const HIGH_SIGN: usize = memory.data<f64>([0, -0.0], 16);
const SIGNS: usize = memory.data<f64>([-0.0, -0.0], 16);
const ZEROS: usize = memory.data<f64>([0, 0], 16);

function centerOf(circle: Circle): v128 {
  return v128.load(addressOf(circle));
}

/** A circle's radius with its slack, in both lanes. */
function radiiOf(circle: Circle): v128 {
  return f64x2.mul(v128.load64_splat(addressOf(circle), offsetof<Circle>("radius")), v128.load(SLACKS));
}

function toLocal(frame: Transform, point: v128): v128 {
  const offset = f64x2.sub(point, v128.load(addressOf(frame)));
  const across = f64x2.mul(swapHalves(offset), v128.load64_splat(addressOf(frame), offsetof<Transform>("sin")));
  const along = f64x2.mul(offset, v128.load64_splat(addressOf(frame), offsetof<Transform>("cos")));
  return f64x2.add(along, v128.xor(across, v128.load(HIGH_SIGN)));
}

/** The squares of how far an offset from the centre of a box leads past its sides. */
function squaresPast(offset: v128, halfSize: v128): v128 {
  const past = f64x2.pmax(f64x2.sub(v128.andnot(offset, v128.load(SIGNS)), halfSize), v128.load(ZEROS));
  return f64x2.mul(past, past);
}

/**
 * `out` gets the indices of the circles that lie in a cell with any piece, or are too large for the grid, and `outKeys`
 * the keys of their cells. Their count is returned. Matches `keyAt`.
 */
export function listInOccupiedCells(
  out: I32Array,
  outKeys: I32Array,
  grid: StaticGrid,
  circles: StructArray<Circle>,
  count: i32,
): i32 {
  const cellsPerUnit = f64x2.splat(grid.cellsPerUnit);
  const rounders = v128.load(ROUNDERS);
  const rowSteps = i32x4.splat(grid.rowStep);
  const cellMasks = i32x4.splat(grid.cellMask);
  const occupied = grid.occupied;
  const reach = grid.reach;
  // Both arrays have room for a whole vector, and what lies past the last circle is only some other cell.
  for (let i = 0; i < count; i += 4) {
    const first = addressOf(circles[i]);
    const cells0 = f64x2.add(f64x2.mul(v128.load(first), cellsPerUnit), rounders);
    const cells1 = f64x2.add(f64x2.mul(v128.load(first, offsetof<Circle>()), cellsPerUnit), rounders);
    const cells2 = f64x2.add(f64x2.mul(v128.load(first, 2 * offsetof<Circle>()), cellsPerUnit), rounders);
    const cells3 = f64x2.add(f64x2.mul(v128.load(first, 3 * offsetof<Circle>()), cellsPerUnit), rounders);
    const low = v128.shuffle<i32>(cells0, cells1, 0, 2, 4, 6);
    const high = v128.shuffle<i32>(cells2, cells3, 0, 2, 4, 6);
    const rows = i32x4.mul(v128.shuffle<i32>(low, high, 1, 3, 5, 7), rowSteps);
    v128.store(
      addressOf(outKeys) + i * 4,
      v128.and(i32x4.add(rows, v128.shuffle<i32>(low, high, 0, 2, 4, 6)), cellMasks),
    );
  }
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const key = outKeys[i];
    out[listed] = i;
    outKeys[listed] = key;
    listed += bitOf(occupied, key) | i32(circles[i].radius > reach);
  }
  return listed;
}

/** 1 if a circle meets a piece's box, and otherwise 0. */
export function meetsCircle(listed: GridPiece, circle: Circle): i32 {
  const halfSize = v128.load(addressOf(listed), offsetof<GridPiece>("halfWidth"));
  const squares = squaresPast(toLocal(listed, centerOf(circle)), halfSize);
  const reach = f64x2.add(radiiOf(circle), v128.load64_splat(addressOf(listed), offsetof<GridPiece>("radius")));
  return i64x2.bitmask(f64x2.le(f64x2.add(squares, swapHalves(squares)), f64x2.mul(reach, reach))) & 1;
}

/** Marks the circles that `isNearTile` would. Most cover at most two cells each way, which takes no branch. */
export function markNearTiles(marks: I32Array, listed: GridPiece, circles: StructArray<Circle>, count: i32): void {
  const whole = listed.piece;
  const map = tileMapOf(whole.hull);
  const cells = cellsOf(map);
  const columns = map.columns;
  const size = f64x2(map.tileWidth * whole.scale, map.tileHeight * whole.scale);
  const perUnit = f64x2.div(f64x2.splat(1), size);
  const middle = f64x2.mul(size, f64x2.splat(0.5));
  const overhang = f64x2.splat(map.overhang * whole.scale);
  const halfSize = f64x2.add(middle, overhang);
  const lastCell = f64x2(f64(columns - 1), f64(map.rows - 1));
  for (let i = 0; i < count; i++) {
    const local = toLocal(whole, centerOf(circles[i]));
    const reach = f64x2.add(radiiOf(circles[i]), v128.load64_splat(addressOf(listed), offsetof<GridPiece>("radius")));
    const first = cellAt(f64x2.sub(local, f64x2.add(reach, overhang)), perUnit, lastCell);
    const last = cellAt(f64x2.add(local, f64x2.add(reach, overhang)), perUnit, lastCell);
    const indices = v128.shuffle<i32>(
      f64x2.add(first, v128.load(ROUNDERS)),
      f64x2.add(last, v128.load(ROUNDERS)),
      0,
      2,
      4,
      6,
    );
    const left = i32x4.extract_lane(indices, 0);
    const right = i32x4.extract_lane(indices, 2);
    const low = i32x4.extract_lane(indices, 1);
    const high = i32x4.extract_lane(indices, 3);
    if (((right - left) | (high - low)) > 1) {
      marks[i] = marks[i] | i32(isNearTile(whole, circles[i].x, circles[i].y, f64x2.extract_lane(reach, 0)));
      continue;
    }
    const toFirst = squaresPast(f64x2.sub(f64x2.sub(local, middle), f64x2.mul(first, size)), halfSize);
    const toLast = squaresPast(f64x2.sub(f64x2.sub(local, middle), f64x2.mul(last, size)), halfSize);
    const across = lowHalves(toFirst, toLast);
    const nearLow = i64x2.bitmask(f64x2.le(f64x2.add(across, highHalves(toFirst, toFirst)), f64x2.mul(reach, reach)));
    const nearHigh = i64x2.bitmask(f64x2.le(f64x2.add(across, highHalves(toLast, toLast)), f64x2.mul(reach, reach)));
    const inLow = i32(cells[low * columns + left] !== 0) | (i32(cells[low * columns + right] !== 0) << 1);
    const inHigh = i32(cells[high * columns + left] !== 0) | (i32(cells[high * columns + right] !== 0) << 1);
    marks[i] = marks[i] | i32(((nearLow & inLow) | (nearHigh & inHigh)) !== 0);
  }
}

/** The nearest cell of a map to a local point. */
function cellAt(point: v128, perUnit: v128, lastCell: v128): v128 {
  return f64x2.floor(f64x2.pmin(f64x2.pmax(f64x2.mul(point, perUnit), v128.load(ZEROS)), lastCell));
}
