// Reports where an upright body touches a wall. Merged tiles are told apart again.

import { max, min, roundedLowBits, signOf } from "../core/arithmetic";
import { append } from "../core/list";
import { alloc, release } from "../core/stack";
import { rotateX, rotateY, unrotateX, unrotateY } from "../geometry/transform";
import { clamp } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { Hit, HitKind, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { tileMapOf } from "../shapes/tile-map";
import { tileAt } from "../walls/tile-walls";
import { UprightBody } from "../walls/upright-body";
import { boxOfWall, WallKind } from "../walls/wall";
import { extentAlong, findStretch, Stretch, WallContact } from "../walls/wall-contact";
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
  if (contact.wall.kind === WallKind.Polygon) reportPolygon(report, body, contact, fraction, isBounce);
  else reportBox(report, body, contact, fraction, isBounce);
}

/** The part of a contact's wall that is nearest to the body's middle. */
export function partTouched(contact: WallContact): i32 {
  const wall = contact.wall;
  return wall.kind === WallKind.Tiles ? tileAt(wall, boxOfWall(wall), contact.middleX, contact.middleY) : wall.part;
}

function reportPolygon(report: Report, body: UprightBody, contact: WallContact, fraction: f64, isBounce: bool): void {
  const stretch = alloc<Stretch>();
  findStretch(stretch, body, contact);
  const run = 0.5 * (stretch.low + stretch.high);
  const height = contact.depth - body.radius - extentAlong(body, contact.x, contact.y);
  const x = body.x + (body.offsetX + height * contact.x - run * contact.y);
  const y = body.y + (body.offsetY + height * contact.y + run * contact.x);
  if (!isReported(report, contact.wall.body, contact.wall.part, contact, isBounce))
    appendHit(report, contact, contact.wall.part, x, y, fraction);
  release(stretch);
}

function reportBox(report: Report, body: UprightBody, contact: WallContact, fraction: f64, isBounce: bool): void {
  const wall = contact.wall;
  let x = contact.middleX;
  let y = contact.middleY;
  let extentX = contact.extentX;
  let extentY = contact.extentY;
  if (!contact.isAligned) {
    x -= unrotateX(wall, signOf(contact.x) * body.halfWidth, signOf(contact.y) * body.halfHeight);
    y -= unrotateY(wall, signOf(contact.x) * body.halfWidth, signOf(contact.y) * body.halfHeight);
    extentX = 0;
    extentY = 0;
  }
  // The point or the stretch of the wall's core that is touched, in its frame.
  let lowX = clamp(x - extentX, wall.minX, wall.maxX);
  let lowY = clamp(y - extentY, wall.minY, wall.maxY);
  const highX = clamp(x + extentX, wall.minX, wall.maxX);
  const highY = clamp(y + extentY, wall.minY, wall.maxY);
  // Each round takes the part of that which one tile has. A tile that it only just reaches is left out.
  const inset = TOUCH_SLOPS * body.slop;
  let endX = highX;
  let endY = highY;
  do {
    let part = wall.part;
    if (wall.kind === WallKind.Tiles) {
      const map = tileMapOf(storedHull(wall.shape));
      const width = map.tileWidth * wall.scale;
      const height = map.tileHeight * wall.scale;
      const column = Math.floor(min(lowX + inset, wall.maxX - 0.5 * width) / width);
      const row = Math.floor(min(lowY + inset, wall.maxY - 0.5 * height) / height);
      part = roundedLowBits(row * f64(map.columns) + column);
      endX = clamp((column + 1) * width, lowX, highX);
      endY = clamp((row + 1) * height, lowY, highY);
    }
    x = 0.5 * (lowX + endX);
    y = 0.5 * (lowY + endY);
    if (!isReported(report, wall.body, part, contact, isBounce)) {
      const offsetX = rotateX(wall, x, y) + wall.radius * contact.x;
      appendHit(
        report,
        contact,
        part,
        wall.x + offsetX,
        wall.y + (rotateY(wall, x, y) + wall.radius * contact.y),
        fraction,
      );
    }
    if (isBounce || (endX === lowX && endY === lowY)) return;
    lowX = endX;
    lowY = endY;
  } while (max(highX - lowX, highY - lowY) > inset);
}

function appendHit(report: Report, contact: WallContact, part: i32, x: f64, y: f64, fraction: f64): void {
  const hit = append<Hit>(report.hits);
  hit.body = contact.wall.body;
  hit.part = part;
  hit.key = contact.wall.key;
  hit.mover = report.mover;
  hit.moverPart = 0;
  hit.kind = HitKind.Surface;
  setHitPoint(hit, x, y);
  setHitNormal(hit, contact.x, contact.y);
  setHitDistance(hit, report.travelled, fraction);
}
