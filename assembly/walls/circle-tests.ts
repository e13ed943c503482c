// What every body of a bulk call is asked, with SIMD. A vector holds an x and a y.

import { addressOf, ONES, swapHalves } from "../core/simd";
import { Circle } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { F64_ROUNDER } from "../math/math";
import { TileRange } from "../shapes/tile-bits";
import { TileMapHeader } from "../shapes/tile-map";
import { Wall } from "./wall";

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const ROUNDERS: usize = memory.data<f64>([F64_ROUNDER, F64_ROUNDER], 16);
const HIGH_SIGN: usize = memory.data<f64>([0, -0.0], 16);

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

/** `out` gets the cells of a map that a circle's bounds cover, or the nearest ones. `whole` is the map's wall. */
export function findTileRange(out: TileRange, circle: Circle, whole: Wall, map: TileMapHeader): void {
  const local = localCenterOf(circle, whole);
  const reach = f64x2.splat(circle.radius + whole.rim);
  const perUnit = f64x2.div(v128.load(ONES), f64x2.mul(v128.load(addressOf(map)), f64x2.splat(whole.scale)));
  const counts = f64x2.convert_low_i32x4_s(v128.load64_zero(addressOf(map), offsetof<TileMapHeader>("columns")));
  const last = f64x2.sub(counts, v128.load(ONES));
  const from = nearestTiles(f64x2.mul(f64x2.sub(local, reach), perUnit), last);
  const to = nearestTiles(f64x2.mul(f64x2.add(local, reach), perUnit), last);
  v128.store(addressOf(out), v128.shuffle<i32>(from, to, 0, 2, 4, 6));
}

/** The low bits of each lane get `nearestTile`. */
function nearestTiles(coordinates: v128, last: v128): v128 {
  return f64x2.add(f64x2.floor(f64x2.pmin(f64x2.pmax(coordinates, f64x2.splat(0)), last)), v128.load(ROUNDERS));
}
