// The scalar twin of circle-tests.ts.

import { Circle } from "../geometry/primitives";
import { toLocalX, toLocalY } from "../geometry/transform";
import { clamp } from "../math/math";
import { nearestTile, TileRange } from "../shapes/tile-bits";
import { TileMapHeader } from "../shapes/tile-map";
import { Wall } from "./wall";

export function meetsWallBox(circle: Circle, wall: Wall): i32 {
  const x = toLocalX(wall, circle.x, circle.y);
  const y = toLocalY(wall, circle.x, circle.y);
  const pastX = x - clamp(x, wall.minX, wall.maxX);
  const pastY = y - clamp(y, wall.minY, wall.maxY);
  const reach = circle.radius + wall.rim;
  return i32(pastX * pastX + pastY * pastY <= reach * reach);
}

export function findTileRange(out: TileRange, circle: Circle, whole: Wall, map: TileMapHeader): void {
  const x = toLocalX(whole, circle.x, circle.y);
  const y = toLocalY(whole, circle.x, circle.y);
  const reach = circle.radius + whole.rim;
  const perWidth = 1 / (map.tileWidth * whole.scale);
  const perHeight = 1 / (map.tileHeight * whole.scale);
  out.left = nearestTile((x - reach) * perWidth, map.columns);
  out.low = nearestTile((y - reach) * perHeight, map.rows);
  out.right = nearestTile((x + reach) * perWidth, map.columns);
  out.high = nearestTile((y + reach) * perHeight, map.rows);
}
