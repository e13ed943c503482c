// The scalar twin of pair-loops.ts. It must give the same bits.

import { max, min, signOf } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { Crowd, MemberFlag, PairBatch, SURE_HIT_SHARE } from "../crowd/crowd";
import { addLoad } from "../crowd/loads";
import { setAxis } from "../geometry/primitives";
import { either, lengthOf, positivePart } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { world } from "../world/world";

export function measureUprightPairs(out: PairBatch, crowd: Crowd, as: I32Array, bs: I32Array, count: i32): void {
  const members = crowd.members;
  const planes = out.planes;
  const isAllCircles = crowd.isAllCircles;
  const isWeighted = world().anyWeighted;
  const tolerance = world().tolerance;
  const steps = crowd.displacements;
  const marginShare = crowd.marginShare;
  let near = 0;
  let doubtful = 0;
  for (let i = 0; i < count; i++) {
    const placeA = as[i];
    const placeB = bs[i];
    const a = members[placeA];
    const b = members[placeB];
    const stepA = steps[placeA];
    const stepB = steps[placeB];
    const offsetX = b.x - a.x;
    const offsetY = b.y - a.y;
    const radius = a.radius + b.radius;
    let thickness = radius;
    let x = offsetX;
    let y = offsetY;
    let inside: f64 = 0;
    let inset: f64 = 0;
    if (!isAllCircles) {
      const width = crowd.halfSizes[placeA].x + crowd.halfSizes[placeB].x;
      const height = crowd.halfSizes[placeA].y + crowd.halfSizes[placeB].y;
      const gapX = Math.abs(offsetX) - width;
      const gapY = Math.abs(offsetY) - height;
      thickness += min(width, height);
      inset = -either(gapY < gapX, gapY, gapX);
      x = positivePart(gapX);
      y = positivePart(gapY);
      if ((i32(gapX <= LEAST_LENGTH) & i32(gapY <= LEAST_LENGTH)) !== 0) {
        inside = 1 - max(gapX, gapY);
        x = f64(i32(gapX >= gapY));
        y = 1 - x;
      }
      x *= signOf(offsetX);
      y *= signOf(offsetY);
    }
    const length = lengthOf(x, y);
    const perLength = 1 / (length + LEAST_LENGTH);
    const depth = radius - length + inside;
    x *= perLength;
    y *= perLength;
    const driveA = x * stepA.x + y * stepA.y;
    const driveB = -(x * stepB.x + y * stepB.y);
    const reach = positivePart(driveA) + positivePart(driveB) + marginShare * thickness;
    if (depth + reach < 0) continue;
    const plane = planes[i];
    setAxis(plane, x, y, depth * f64(i32(depth > tolerance) | i32(depth < 0)));
    plane.a = placeA;
    plane.b = placeB;
    const isOdd = ((a.flags | b.flags) & MemberFlag.Rough) !== 0 || x * offsetX + y * offsetY <= LEAST_LENGTH;
    const endDepth = depth + (driveA + driveB);
    const slip = Math.abs(x * (stepA.y - stepB.y) - y * (stepA.x - stepB.x));
    const mayMiss =
      i32(slip >= inset) &
      (i32(slip * slip >= radius * endDepth) | i32(slip * slip >= radius * (SURE_HIT_SHARE * radius)));
    const isDoubtful = isOdd || (mayMiss & i32(depth <= tolerance) & i32(endDepth > 0)) !== 0;
    let shareA: f64 = 0.5;
    let shareB: f64 = 0.5;
    if (isWeighted) {
      shareA = 1 / (1 + crowd.masses[plane.a] / crowd.masses[plane.b]);
      shareB = 1 / (1 + crowd.masses[plane.b] / crowd.masses[plane.a]);
      out.details[i].shareA = shareA;
      out.details[i].shareB = shareB;
    }
    if (isDoubtful) doubtful |= 1 << i;
    else addLoad(out, plane, driveA, driveB, reach, shareA, shareB);
    near |= 1 << i;
  }
  out.near = near;
  out.doubtful = doubtful;
}
