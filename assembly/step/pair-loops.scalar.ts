// The scalar twin of pair-loops.ts. It must give the same bits.

import { max, min } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { Crowd, MemberFlag, PairBatch, SURE_HIT_SHARE } from "../crowd/crowd";
import { addLoad } from "../crowd/loads";
import { setAxis } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { world } from "../world/world";

export function measureUprightPairs(out: PairBatch, crowd: Crowd, as: I32Array, bs: I32Array, count: i32): void {
  const members = crowd.members;
  const planes = out.planes;
  const isAllCircles = crowd.isAllCircles;
  const isWeighted = world().anyWeighted;
  const tolerance = world().tolerance;
  out.near = 0;
  out.doubtful = 0;
  for (let i = 0; i < count; i++) {
    const a = members[as[i]];
    const b = members[bs[i]];
    const stepA = crowd.displacements[as[i]];
    const stepB = crowd.displacements[bs[i]];
    const offsetX = b.x - a.x;
    const offsetY = b.y - a.y;
    const radius = a.radius + b.radius;
    let thickness = radius;
    let x = offsetX;
    let y = offsetY;
    let inside: f64 = 0;
    let inset: f64 = 0;
    if (!isAllCircles) {
      const width = crowd.halfSizes[as[i]].x + crowd.halfSizes[bs[i]].x;
      const height = crowd.halfSizes[as[i]].y + crowd.halfSizes[bs[i]].y;
      const gapX = Math.abs(offsetX) - width;
      const gapY = Math.abs(offsetY) - height;
      thickness += min(width, height);
      inset = -min(gapX, gapY);
      x = max(gapX, 0);
      y = max(gapY, 0);
      if (max(gapX, gapY) <= LEAST_LENGTH) {
        inside = 1 - max(gapX, gapY);
        x = f64(i32(gapX >= gapY));
        y = 1 - x;
      }
      x *= f64(1 - 2 * i32(offsetX < 0));
      y *= f64(1 - 2 * i32(offsetY < 0));
    }
    const length = lengthOf(x, y);
    const perLength = 1 / (length + LEAST_LENGTH);
    const depth = radius - length + inside;
    x *= perLength;
    y *= perLength;
    const driveA = x * stepA.x + y * stepA.y;
    const driveB = -(x * stepB.x + y * stepB.y);
    const reach = 0.5 * (driveA + Math.abs(driveA) + (driveB + Math.abs(driveB))) + crowd.marginShare * thickness;
    if (depth + reach < 0) continue;
    const plane = planes[i];
    setAxis(plane, x, y, depth > tolerance ? depth : min(depth, 0));
    plane.a = as[i];
    plane.b = bs[i];
    let isDoubtful = ((a.flags | b.flags) & MemberFlag.Rough) !== 0 || x * offsetX + y * offsetY <= LEAST_LENGTH;
    const endDepth = depth + (driveA + driveB);
    if (depth <= tolerance && endDepth > 0) {
      const slip = Math.abs(x * (stepA.y - stepB.y) - y * (stepA.x - stepB.x));
      if (slip >= inset && slip * slip >= radius * min(endDepth, SURE_HIT_SHARE * radius)) isDoubtful = true;
    }
    let shareA: f64 = 0.5;
    let shareB: f64 = 0.5;
    if (isWeighted) {
      shareA = 1 / (1 + crowd.masses[plane.a] / crowd.masses[plane.b]);
      shareB = 1 / (1 + crowd.masses[plane.b] / crowd.masses[plane.a]);
      out.details[i].shareA = shareA;
      out.details[i].shareB = shareB;
    }
    if (isDoubtful) out.doubtful |= 1 << i;
    else addLoad(out, plane, driveA, driveB, reach, shareA, shareB);
    out.near |= 1 << i;
  }
}
