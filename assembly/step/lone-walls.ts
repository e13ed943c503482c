// Settles the members that have a lone wall, and leaves those that are in doubt to go the general way.

import { leadingZeros, lowestBit, min } from "../core/arithmetic";
import { copy } from "../core/structs";
import { Crowd, WallPlane } from "../crowd/crowd";
import { shareToCircle } from "../geometry/closest-point";
import { dot, setVec2, translate } from "../geometry/primitives";
import { toLocalX, toLocalY, unrotateX, unrotateY } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { GRAZING_SLOPS, LEAST_LENGTH } from "../math/tolerances";
import { tileAt } from "../walls/tile-walls";
import { Wall, WallKind } from "../walls/wall";
import { CORNER_SLOPS } from "../walls/wall-contact";
import { slopAt } from "../world/world";
import { LoneWall, LoneWallBatch } from "./lone-wall-batch";
import { slideAlongLoneWalls } from "./lone-wall-loops";

/** Packs the planes that matter to the front, and counts them. `batch.doubtful` gets the members that have none yet. */
export function settleLoneWalls(batch: LoneWallBatch, crowd: Crowd): i32 {
  const items = batch.items;
  const planes = batch.planes;
  const all = -1 >>> (32 - batch.count);
  let count = batch.count;
  copy<LoneWall>(items[count], items[count - 1]);
  slideAlongLoneWalls(batch, crowd);
  for (let i = 0, blocked = batch.blocked; i < count; i++) {
    const wall = items[i].wall;
    const member = crowd.members[items[i].place];
    const plane = planes[i];
    plane.wallPart =
      wall.kind === WallKind.Box
        ? wall.part
        : tileAt(wall, items[i], toLocalX(wall, member.x, member.y), toLocalY(wall, member.x, member.y));
    plane.place = items[i].place;
    plane.count = 1;
    plane.wall = wall.body;
    plane.memberPart = 0;
    plane.hasBlocked = (blocked >>> i) & 1;
  }
  batch.doubtful &= all;
  for (let left = batch.corners & all; left !== 0; left &= left - 1)
    if (passCorner(planes[lowestBit(left)], items[lowestBit(left)].wall, crowd)) batch.doubtful ^= left & -left;
  for (let left = (batch.doubtful | ~batch.near) & all; left !== 0; left ^= 1 << (31 - leadingZeros(left)))
    copy<WallPlane>(planes[31 - leadingZeros(left)], planes[--count]);
  return count;
}

/**
 * Turns the plane of a round corner, which the stride crosses, to where the member meets that or comes nearest to it.
 * False if this lies past the corner's arc.
 */
function passCorner(plane: WallPlane, wall: Wall, crowd: Crowd): bool {
  const member = crowd.members[plane.place];
  const stride = crowd.strides[plane.place];
  const radius = member.radius + wall.radius;
  const slop = slopAt(member, member.radius, stride.reach);
  // From the corner to the member.
  const x = (radius - plane.depth) * plane.x;
  const y = (radius - plane.depth) * plane.y;
  const length = lengthOf(stride.x, stride.y);
  // What a member never enters by more than the slop does not stop it, so a graze is left to `move`.
  const aside = Math.abs(stride.x * y - stride.y * x);
  if (length <= LEAST_LENGTH || Math.abs(aside - radius * length) <= CORNER_SLOPS * slop * length) return false;
  const share = shareToCircle(x, y, stride, radius);
  const toX = x + share * stride.x;
  const toY = y + share * stride.y;
  const perLength = 1 / lengthOf(toX, toY);
  const isOnArc =
    unrotateX(wall, toX, toY) * unrotateX(wall, x, y) > 0 && unrotateY(wall, toX, toY) * unrotateY(wall, x, y) > 0;
  if (!isOnArc) return false;
  setVec2(plane, toX * perLength, toY * perLength);
  plane.depth = min(radius - dot(plane, x, y), 0);
  const endDepth = plane.depth - dot(plane, stride.x, stride.y);
  plane.hasBlocked = i32(endDepth > GRAZING_SLOPS * slop);
  if (plane.hasBlocked !== 0) translate(stride, endDepth * plane.x, endDepth * plane.y);
  setVec2(crowd.displacements[plane.place], stride.x, stride.y);
  return true;
}
