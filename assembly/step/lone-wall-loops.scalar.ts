// The scalar twin of lone-wall-loops.ts. It must give the same bits.

import { max, min, signOf } from "../core/arithmetic";
import { Crowd } from "../crowd/crowd";
import { dot, setAxis, setVec2, translate } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { GRAZING_SLOPS, LEAST_LENGTH } from "../math/tolerances";
import { THICK_SLOPS } from "../walls/upright-body";
import { CORNER_SLOPS } from "../walls/wall-contact";
import { slopAt } from "../world/world";
import { LoneWallBatch, ROUND_INSET_SHARE } from "./lone-wall-batch";

export function slideAlongLoneWalls(batch: LoneWallBatch, crowd: Crowd): void {
  batch.near = 0;
  batch.blocked = 0;
  batch.doubtful = 0;
  batch.corners = 0;
  for (let i = 0; i < batch.count; i++) {
    const lone = batch.items[i];
    const wall = lone.wall;
    const member = crowd.members[lone.place];
    const stride = crowd.strides[lone.place];
    const cos = wall.cos;
    const sin = wall.sin;
    const x = cos * (member.x - wall.x) + sin * (member.y - wall.y);
    const y = cos * (member.y - wall.y) - sin * (member.x - wall.x);
    const halfWidth: f64 = crowd.isAllCircles ? 0 : crowd.halfSizes[lone.place].x;
    const halfHeight: f64 = crowd.isAllCircles ? 0 : crowd.halfSizes[lone.place].y;
    const gapX = max(lone.minX - x, x - lone.maxX) - (Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight);
    const gapY = max(lone.minY - y, y - lone.maxY) - (Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight);
    const radius = member.radius + wall.radius;
    const slop = slopAt(member, member.radius + (halfWidth + halfHeight), stride.reach);
    const isRound = radius > THICK_SLOPS * slop;
    const inset = -min(gapX, gapY);
    const distance = lengthOf(max(gapX, 0), max(gapY, 0));
    let depth = radius - max(gapX, gapY);
    let localX = f64(i32(gapX > gapY));
    let localY = 1 - localX;
    if (isRound && inset < 0) {
      depth = radius - distance;
      localX = gapX * (1 / (distance + LEAST_LENGTH));
      localY = gapY * (1 / (distance + LEAST_LENGTH));
    }
    localX *= signOf(x + x - (lone.minX + lone.maxX));
    localY *= signOf(y + y - (lone.minY + lone.maxY));
    const plane = batch.planes[i];
    setAxis(plane, cos * localX - sin * localY, sin * localX + cos * localY, min(depth, 0));
    let sureInset = inset - CORNER_SLOPS * slop;
    if (depth >= -slop && (isRound || sureInset > 0)) sureInset = FAR;
    const spare = min(ROUND_INSET_SHARE * radius, Math.abs(stride.x) + Math.abs(stride.y));
    plane.inset = isRound ? max(sureInset, 0) + spare : sureInset;
    const endDepth = plane.depth - dot(plane, stride.x, stride.y);
    const isBlocked = endDepth > GRAZING_SLOPS * slop;
    batch.near |= i32(distance - radius <= stride.reach) << i;
    batch.blocked |= i32(isBlocked) << i;
    if (
      depth > slop ||
      member.radius + min(halfWidth, halfHeight) <= THICK_SLOPS * slop ||
      Math.abs(cos * sin) * (halfWidth + halfHeight) > GRAZING_SLOPS * slop
    ) {
      batch.doubtful |= 1 << i;
    } else if (isBlocked && Math.abs(plane.y * stride.x - plane.x * stride.y) >= sureInset) {
      batch.doubtful |= 1 << i;
      batch.corners |= i32(isRound && inset < 0) << i;
    } else if (isBlocked) {
      translate(stride, endDepth * plane.x, endDepth * plane.y);
      setVec2(crowd.displacements[lone.place], stride.x, stride.y);
    }
  }
}
