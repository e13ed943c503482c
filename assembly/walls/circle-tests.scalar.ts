// The scalar twin of circle-tests.ts.

import { StructArray } from "../core/arrays";
import { Circle } from "../geometry/primitives";
import { toLocalX, toLocalY } from "../geometry/transform";
import { positivePart } from "../math/math";
import { nearestTile } from "../shapes/tile-bits";
import { tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { TileRows } from "./tile-loops";
import { Wall } from "./wall";

export function meetsWallBox(circle: Circle, wall: Wall): i32 {
  const x = toLocalX(wall, circle.x, circle.y);
  const y = toLocalY(wall, circle.x, circle.y);
  const pastX = positivePart(wall.minX - x) + positivePart(x - wall.maxX);
  const pastY = positivePart(wall.minY - y) + positivePart(y - wall.maxY);
  const reach = circle.radius + wall.rim;
  return i32(pastX * pastX + pastY * pastY <= reach * reach);
}

export function findTileRows(out: StructArray<TileRows>, circles: StructArray<Circle>, count: i32, whole: Wall): i32 {
  const map = tileMapOf(storedHull(whole.shape));
  const perWidth = 1 / (map.tileWidth * whole.scale);
  const perHeight = 1 / (map.tileHeight * whole.scale);
  const columns = map.columns;
  const rows = map.rows;
  let large = 0;
  for (let i = 0; i < count; i++) {
    const x = toLocalX(whole, circles[i].x, circles[i].y);
    const y = toLocalY(whole, circles[i].x, circles[i].y);
    const reach = circles[i].radius + whole.rim;
    const range = out[i];
    range.left = nearestTile((x - reach) * perWidth, columns);
    range.low = nearestTile((y - reach) * perHeight, rows);
    range.right = nearestTile((x + reach) * perWidth, columns);
    range.high = nearestTile((y + reach) * perHeight, rows);
    range.first = range.low * columns + range.left;
    range.last = range.high * columns + range.left;
    range.span = range.right - range.left;
    range.rise = range.high - range.low;
    large |= i32(((range.span >> 5) | (range.rise >> 1)) !== 0) << i;
  }
  return large;
}
