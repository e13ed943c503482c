// Reports where an upright body touches a wall. Merged tiles are told apart again.

import { max, min, roundedLowBits } from "../core/arithmetic";
import { append } from "../core/list";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Aabb, centerX, centerY } from "../geometry/primitives";
import { rotateX, rotateY, unrotateX, unrotateY } from "../geometry/transform";
import { clamp, minInt } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { Hit, HitKind, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { tileMapOf } from "../shapes/tile-map";
import { UprightBody } from "../walls/upright-body";
import { Wall, WallKind } from "../walls/wall";
import {
  extentAlong,
  findStretch,
  isAligned,
  localMiddleX,
  localMiddleY,
  Stretch,
  signOf,
  WallContact,
} from "../walls/wall-contact";
import { storedHull } from "../world/columns";
import { isReported, Report } from "./report";

/** With `isBounce`, only the first tile is reported, and that once for each place. */
export function reportWall(
  report: Report,
  body: UprightBody,
  contact: WallContact,
  fraction: f64,
  isBounce: bool,
): void {
  const wall = contact.wall;
  const touched = alloc<Aabb>();
  const hit = alloc<Hit>();
  hit.body = wall.body;
  hit.part = wall.part;
  hit.key = wall.key;
  hit.mover = report.mover;
  hit.kind = HitKind.Surface;
  setHitNormal(hit, contact.x, contact.y);
  setHitDistance(hit, report.travelled, fraction);
  if (wall.kind === WallKind.Polygon) {
    findPointOnPolygon(hit, body, contact);
    reportOnce(report, hit, isBounce);
  } else {
    findTouchedPart(touched, body, contact);
    if (wall.kind === WallKind.Tiles) reportTiles(report, hit, wall, touched, TOUCH_SLOPS * body.slop, isBounce);
    else reportAt(report, hit, wall, centerX(touched), centerY(touched), isBounce);
  }
  release(touched);
}

function findPointOnPolygon(out: Hit, body: UprightBody, contact: WallContact): void {
  const stretch = alloc<Stretch>();
  findStretch(stretch, body, contact);
  const run = 0.5 * (stretch.low + stretch.high);
  const height = contact.depth - body.radius - extentAlong(body, contact.x, contact.y);
  const x = body.offsetX + height * contact.x - run * contact.y;
  setHitPoint(out, body.x + x, body.y + (body.offsetY + height * contact.y + run * contact.x));
  release(stretch);
}

/** `out` gets the point or the stretch of a box's core that is nearest to the body, in the wall's frame. */
function findTouchedPart(out: Aabb, body: UprightBody, contact: WallContact): void {
  const wall = contact.wall;
  let x = localMiddleX(body, wall);
  let y = localMiddleY(body, wall);
  let extentX = extentAlong(body, wall.cos, wall.sin);
  let extentY = extentAlong(body, wall.sin, wall.cos);
  if (!isAligned(body, wall)) {
    x -= unrotateX(wall, signOf(contact.x) * body.halfWidth, signOf(contact.y) * body.halfHeight);
    y -= unrotateY(wall, signOf(contact.x) * body.halfWidth, signOf(contact.y) * body.halfHeight);
    extentX = 0;
    extentY = 0;
  }
  out.minX = clamp(x - extentX, wall.minX, wall.maxX);
  out.minY = clamp(y - extentY, wall.minY, wall.maxY);
  out.maxX = clamp(x + extentX, wall.minX, wall.maxX);
  out.maxY = clamp(y + extentY, wall.minY, wall.maxY);
}

/** Reports each tile that has more than `inset` of the touched part, or else the one that has its middle. */
function reportTiles(report: Report, hit: Hit, wall: Wall, touched: Aabb, inset: f64, isBounce: bool): void {
  const map = tileMapOf(storedHull(wall.shape));
  const width = map.tileWidth * wall.scale;
  const height = map.tileHeight * wall.scale;
  const left = tileWithin(touched.minX + inset, wall.minX, wall.maxX, width);
  const right = tileWithin(touched.maxX - inset, wall.minX, wall.maxX, width);
  const low = tileWithin(touched.minY + inset, wall.minY, wall.maxY, height);
  const high = tileWithin(touched.maxY - inset, wall.minY, wall.maxY, height);
  let column = minInt(left, right);
  let row = minInt(low, high);
  do {
    const x = 0.5 * (max(touched.minX, f64(column) * width) + min(touched.maxX, f64(column + 1) * width));
    const y = 0.5 * (max(touched.minY, f64(row) * height) + min(touched.maxY, f64(row + 1) * height));
    hit.part = row * map.columns + column;
    reportAt(report, hit, wall, x, y, isBounce);
    // The touched part is a point, or runs along one axis.
    if (left < right) column++;
    else row++;
  } while (column <= right && row <= high && !isBounce);
}

/** The tile that has a coordinate, among those from `low` to `high`. */
function tileWithin(coordinate: f64, low: f64, high: f64, size: f64): i32 {
  return roundedLowBits(Math.floor(clamp(coordinate, low + 0.5 * size, high - 0.5 * size) / size));
}

/** (x, y) is a point of the wall's core, in its frame. */
function reportAt(report: Report, hit: Hit, wall: Wall, x: f64, y: f64, isBounce: bool): void {
  const offsetX = rotateX(wall, x, y) + wall.radius * hit.normalX;
  setHitPoint(hit, wall.x + offsetX, wall.y + (rotateY(wall, x, y) + wall.radius * hit.normalY));
  reportOnce(report, hit, isBounce);
}

function reportOnce(report: Report, hit: Hit, isBounce: bool): void {
  if (!isReported(report, hit.body, hit.part, hit.normalX, hit.normalY, isBounce))
    copy<Hit>(append<Hit>(report.hits), hit);
}
