// What every body of a bulk call is asked, with SIMD. A vector holds an x and a y.

import { StructArray } from "../core/arrays";
import { addressOf, ONES, swapHalves } from "../core/simd";
import { Circle } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { F64_ROUNDERS } from "../math/simd-constants";
import { tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { TileRows } from "./tile-loops";
import { Wall } from "./wall";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const HIGH_SIGN: usize = memory.data<f64>([0, -0.0], 16);
const ADD_AND_SUBTRACT: usize = memory.data<i32>([1, 1, -1, -1], 16);
const LARGE_BITS: usize = memory.data<i32>([0, 0, -32, -2], 16);

function localCenterOf(circle: Circle, frame: Transform): v128 {
  const offset = f64x2.sub(v128.load(addressOf(circle)), v128.load(addressOf(frame)));
  const across = f64x2.mul(swapHalves(offset), v128.load64_splat(addressOf(frame), offsetof<Transform>("sin")));
  const along = f64x2.mul(offset, v128.load64_splat(addressOf(frame), offsetof<Transform>("cos")));
  return f64x2.add(along, v128.xor(across, v128.load(HIGH_SIGN)));
}

/** 1 if a circle meets a wall's box, and otherwise 0. */
export function meetsWallBox(circle: Circle, wall: Wall): i32 {
  const local = localCenterOf(circle, wall);
  const above = f64x2.pmax(local, v128.load(addressOf(wall), offsetof<Wall>("minX")));
  const past = f64x2.sub(local, f64x2.pmin(above, v128.load(addressOf(wall), offsetof<Wall>("maxX"))));
  const squares = f64x2.mul(past, past);
  const reach = circle.radius + wall.rim;
  return i32(f64x2.extract_lane(f64x2.add(squares, swapHalves(squares)), 0) <= reach * reach);
}

/**
 * `out` gets the cells of a map that the bounds of each of up to 32 circles cover, or the nearest ones. `whole` is the
 * map's wall. Returns a bit for each that has over 2 rows or 32 columns.
 */
export function findTileRows(out: StructArray<TileRows>, circles: StructArray<Circle>, count: i32, whole: Wall): i32 {
  const map = tileMapOf(storedHull(whole.shape));
  const origin = v128.load(addressOf(whole));
  const coses = f64x2.splat(whole.cos);
  const sins = f64x2(whole.sin, -whole.sin);
  const rims = f64x2.splat(whole.rim);
  const perUnit = f64x2.div(v128.load(ONES), f64x2.mul(v128.load(addressOf(map)), f64x2.splat(whole.scale)));
  const last = f64x2(f64(map.columns - 1), f64(map.rows - 1));
  const rowSteps = i32x4(map.columns, map.columns, 1, 1);
  for (let i = 0; i < count; i++) {
    const offset = f64x2.sub(v128.load(addressOf(circles[i])), origin);
    const local = f64x2.add(f64x2.mul(offset, coses), f64x2.mul(swapHalves(offset), sins));
    const reach = f64x2.add(v128.load64_splat(addressOf(circles[i]), offsetof<Circle>("radius")), rims);
    const from = nearestTiles(f64x2.mul(f64x2.sub(local, reach), perUnit), last);
    const to = nearestTiles(f64x2.mul(f64x2.add(local, reach), perUnit), last);
    v128.store(addressOf(out[i]), v128.shuffle<i32>(from, to, 0, 2, 4, 6));
  }
  let large = 0;
  for (let i = count - 1; i >= 0; i--) {
    const range = v128.load(addressOf(out[i]));
    const starts = i32x4.mul(v128.shuffle<i32>(range, range, 1, 3, 2, 3), rowSteps);
    const offsets = i32x4.mul(v128.shuffle<i32>(range, range, 0, 0, 0, 1), v128.load(ADD_AND_SUBTRACT));
    const rows = i32x4.add(starts, offsets);
    v128.store(addressOf(out[i]), rows, offsetof<TileRows>("first"));
    large = (large << 1) | i32(v128.any_true(v128.and(rows, v128.load(LARGE_BITS))));
  }
  return large;
}

/** The low bits of each lane get `nearestTile`. */
function nearestTiles(coordinates: v128, last: v128): v128 {
  return f64x2.add(f64x2.floor(f64x2.pmin(f64x2.pmax(coordinates, f64x2.splat(0)), last)), v128.load(F64_ROUNDERS));
}
