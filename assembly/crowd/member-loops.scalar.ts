// The scalar twin of member-loops.ts. It must give the same bits.

import { max, min } from "../core/arithmetic";
import { F64Array, I32Array, StructArray } from "../core/arrays";
import { Circle, setVec2 } from "../geometry/primitives";
import { clamp, lengthOf, withoutNegativeZero } from "../math/math";
import { F32_MARGIN, LEAST_LENGTH } from "../math/tolerances";
import { centeredBoxColumn, rowOf } from "../world/columns";
import { world } from "../world/world";
import { Crowd, displace, MemberFlag, SLOW_REACH_SHARE, StartPositions, thicknessAt, WALL_MARGIN_SHARE } from "./crowd";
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
    if (!isAllCircles) {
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
  const members = crowd.members;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  for (let place = first; place < end; place++) {
    const member = members[place];
    const id = crowd.ids[owners[place].id];
    const circle = placements[rowOf(id)];
    crowd.indices[place] = owners[place].id;
    setVec2(member, circle.x, circle.y);
    setVec2(crowd.displacements[place], dxs === null ? 0 : dxs[id], dys === null ? 0 : dys[id]);
    member.radius = circle.halfWidth;
    member.id = id;
    member.flags = 0;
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
  for (let i = 0; i < count; i++) {
    const member = crowd.members[first + i];
    const step = crowd.displacements[first + i];
    const stride = crowd.strides[first + i];
    setVec2(stride, step.x, step.y);
    stride.reach = lengthOf(step.x, step.y) + WALL_MARGIN_SHARE * member.radius;
    setVec2(outCircles[i], member.x, member.y);
    outCircles[i].radius = widening * (member.radius + stride.reach + rim);
    outIds[i] = member.id;
    member.flags |= MemberFlag.KeepsNormals * i32(stride.reach > SLOW_REACH_SHARE * member.radius);
  }
}

export function yieldSteps(crowd: Crowd, first: i32, end: i32): void {
  for (let place = first; place < end; place++) {
    const step = crowd.displacements[place];
    const sum = crowd.sums[place];
    let kept: f64 = 1;
    if (sum.y > 0) {
      const length = lengthOf(step.x, step.y);
      const bySize = YIELD_THICKNESS_SHARE * thicknessAt(crowd, place);
      const fullDepth = clamp(bySize, LEAST_YIELD_STEP_SHARE * length, YIELD_STEP_SHARE * length);
      kept = 1 - min((2 * sum.y) / (fullDepth * length + LEAST_LENGTH), 1);
    }
    setVec2(step, kept * step.x, kept * step.y);
    crowd.loads[place] = sum.x;
    setVec2(sum, 0, 0);
  }
}

export function displaceWithinReach(outFar: I32Array, crowd: Crowd, first: i32, end: i32): i32 {
  const placements = centeredBoxColumn();
  let count = 0;
  for (let i = first; i < end; i++) {
    const x = crowd.displacements[i].x;
    const y = crowd.displacements[i].y;
    const stride = crowd.strides[i];
    if (x * x + y * y > stride.reach * stride.reach && (x !== stride.x || y !== stride.y)) outFar[count++] = i;
    else displace(placements[rowOf(crowd.members[i].id)], x, y);
  }
  return count;
}

function madeOf(step: f64, start: f64, end: f64): f64 {
  return withoutNegativeZero(start + step === end ? step : end - start);
}

export function measureDisplacements(
  dxs: F64Array | null,
  dys: F64Array | null,
  starts: StartPositions,
  first: i32,
  end: i32,
): f64 {
  const placements = centeredBoxColumn();
  let greatest: f64 = 0;
  for (let i = first; i < end; i++) {
    const id = starts.ids[i];
    const position = placements[rowOf(id)];
    greatest = max(max(greatest, Math.abs(position.x)), Math.abs(position.y));
    if (dxs !== null) dxs[id] = madeOf(dxs[id], starts.positions[i].x, position.x);
    if (dys !== null) dys[id] = madeOf(dys[id], starts.positions[i].y, position.y);
  }
  return greatest;
}
