// The scalar twin of member-loops.ts. It must give the same bits.

import { max, min } from "../core/arithmetic";
import { F64Array, I32Array, StructArray } from "../core/arrays";
import { Circle } from "../geometry/primitives";
import { clamp, either, lengthOf, positivePart, withoutNegativeZero } from "../math/math";
import { F32_MARGIN, LEAST_LENGTH } from "../math/tolerances";
import { centeredBoxColumn, flagsOf, rowOf } from "../world/columns";
import { world } from "../world/world";
import {
  arePlainCircles,
  Crowd,
  displace,
  MemberFlag,
  SLOW_REACH_SHARE,
  StartPositions,
  thicknessAt,
  WALL_MARGIN_SHARE,
} from "./crowd";
import { LEAST_YIELD_STEP_SHARE, YIELD_STEP_SHARE, YIELD_THICKNESS_SHARE } from "./loads";

export function boundPaths(crowd: Crowd, first: i32, end: i32): void {
  const placements = centeredBoxColumn();
  const ids = crowd.ids;
  const hash = crowd.hash;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  const maySlide = world().staticCount > 0;
  const isAllCircles = crowd.isAllCircles;
  for (let i = first; i < end; i++) {
    const placement = placements[rowOf(ids[i])];
    const halfDx: f64 = dxs === null ? 0 : 0.5 * dxs[ids[i]];
    const halfDy: f64 = dys === null ? 0 : 0.5 * dys[ids[i]];
    let x = placement.x - hash.x;
    let y = placement.y - hash.y;
    let halfWidth = placement.halfWidth;
    let halfHeight = halfWidth;
    if (!isAllCircles && !arePlainCircles(flagsOf(ids[i]))) {
      const body = crowd.bodies[i];
      x += body.offsetX;
      y += body.offsetY;
      halfWidth = body.halfWidth + body.radius;
      halfHeight = body.halfHeight + body.radius;
    }
    const margin = crowd.marginShare * min(halfWidth, halfHeight);
    const halfLength = lengthOf(halfDx, halfDy);
    x += halfDx;
    y += halfDy;
    halfWidth = halfWidth + margin + (maySlide ? halfLength : Math.abs(halfDx));
    halfHeight = halfHeight + margin + (maySlide ? halfLength : Math.abs(halfDy));
    halfWidth += F32_MARGIN * (halfWidth + Math.abs(x));
    halfHeight += F32_MARGIN * (halfHeight + Math.abs(y));
    const box = hash.boxes[i];
    box.minX = f32(x - halfWidth);
    box.minY = f32(y - halfHeight);
    box.negatedMaxX = f32(-x - halfWidth);
    box.negatedMaxY = f32(-y - halfHeight);
  }
}

export function gatherCircles(crowd: Crowd, first: i32, end: i32): void {
  const owners = crowd.hash.owners;
  const placements = centeredBoxColumn();
  const ids = crowd.ids;
  const indices = crowd.indices;
  const members = crowd.members;
  const steps = crowd.displacements;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  for (let place = first; place < end; place++) {
    const member = members[place];
    const index = owners[place].id;
    const id = ids[index];
    const circle = placements[rowOf(id)];
    indices[place] = index;
    member.x = circle.x;
    member.y = circle.y;
    member.radius = circle.halfWidth;
    member.id = id;
    member.flags = 0;
    steps[place].x = dxs === null ? 0 : dxs[id];
    steps[place].y = dys === null ? 0 : dys[id];
  }
}

export function startStrides(
  outCircles: StructArray<Circle>,
  outIds: I32Array,
  crowd: Crowd,
  first: i32,
  count: i32,
  widening: f64,
  rim: f64,
): void {
  const members = crowd.members;
  const steps = crowd.displacements;
  const strides = crowd.strides;
  for (let i = 0; i < count; i++) {
    const member = members[first + i];
    const stride = strides[first + i];
    const circle = outCircles[i];
    const x = steps[first + i].x;
    const y = steps[first + i].y;
    const radius = member.radius;
    const reach = lengthOf(x, y) + WALL_MARGIN_SHARE * radius;
    stride.x = x;
    stride.y = y;
    stride.reach = reach;
    circle.x = member.x;
    circle.y = member.y;
    circle.radius = widening * (radius + reach + rim);
    outIds[i] = member.id;
    if (reach > SLOW_REACH_SHARE * radius) member.flags |= MemberFlag.KeepsNormals;
  }
}

export function yieldSteps(crowd: Crowd, first: i32, end: i32): void {
  const displacements = crowd.displacements;
  const sums = crowd.sums;
  const loads = crowd.loads;
  for (let place = first; place < end; place++) {
    const step = displacements[place];
    const sum = sums[place];
    const length = lengthOf(step.x, step.y);
    const bySize = YIELD_THICKNESS_SHARE * thicknessAt(crowd, place);
    const fullDepth = clamp(bySize, LEAST_YIELD_STEP_SHARE * length, YIELD_STEP_SHARE * length);
    const kept = positivePart(1 - (2 * sum.y) / (fullDepth * length + LEAST_LENGTH));
    step.x *= kept;
    step.y *= kept;
    loads[place] = sum.x;
    sum.x = 0;
    sum.y = 0;
  }
}

export function displaceWithinReach(outFar: I32Array, crowd: Crowd, first: i32, end: i32): i32 {
  const placements = centeredBoxColumn();
  const members = crowd.members;
  const displacements = crowd.displacements;
  const strides = crowd.strides;
  const hasWalls = world().staticCount > 0;
  let count = 0;
  for (let i = first; i < end; i++) {
    const x = displacements[i].x;
    const y = displacements[i].y;
    const stride = strides[i];
    const reach = stride.reach;
    if (hasWalls && x * x + y * y > reach * reach && (x !== stride.x || y !== stride.y)) outFar[count++] = i;
    else displace(placements[rowOf(members[i].id)], x, y);
  }
  return count;
}

function madeOf(step: f64, start: f64, end: f64): f64 {
  return withoutNegativeZero(either(start + step === end, step, end - start));
}

export function measureDisplacements(
  dxs: F64Array | null,
  dys: F64Array | null,
  starts: StartPositions,
  first: i32,
  end: i32,
): f64 {
  const placements = centeredBoxColumn();
  const ids = starts.ids;
  const saved = starts.positions;
  let greatest: f64 = 0;
  for (let i = first; i < end; i++) {
    const id = ids[i];
    const x = placements[rowOf(id)].x;
    const y = placements[rowOf(id)].y;
    greatest = max(max(greatest, Math.abs(x)), Math.abs(y));
    if (dxs === null || dys === null) continue;
    dxs[id] = madeOf(dxs[id], saved[i].x, x);
    dys[id] = madeOf(dys[id], saved[i].y, y);
  }
  return greatest;
}
