// Moves the members of a crowd by their pushes. Most stay within their free range, and need no look at anything.

import { max } from "../core/arithmetic";
import { I32Array, pushI32s, pushStructs, StructArray } from "../core/arrays";
import { lengthOf, minInt, positivePart } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { CELL_SLACK, LEAST_LENGTH } from "../core/tolerances";
import { Circle, setVec2, translate, Vec2 } from "../geometry/primitives";
import { listCirclesNearStatics, SCREENED_AT_ONCE } from "../query/static-screen";
import { world } from "../world/world";
import { Crowd, STUCK } from "./crowd";
import { pushAgainstWalls, WallSolver } from "./crowd-walls";
import { marginOfMoves } from "./reach";

/** Some members that are moved together. */
@unmanaged
class Batch {
  members: I32Array;
  count: i32;
  /** Whether any member of this or an earlier batch has moved. */
  anyMoved: bool;
}

/** Returns whether any moved. */
export function moveMembers(crowd: Crowd, solver: WallSolver): bool {
  const batch = push<Batch>();
  batch.members = pushI32s(SCREENED_AT_ONCE);
  batch.anyMoved = false;
  for (let first = 0; first < crowd.bodies.count && !failed(); first += SCREENED_AT_ONCE) {
    listRestless(batch, crowd, first, minInt(first + SCREENED_AT_ONCE, crowd.bodies.count));
    moveWithinRange(crowd, batch);
    if (batch.count > 0) moveBeyondRange(crowd, solver, batch);
  }
  const anyMoved = batch.anyMoved;
  pop(batch);
  return anyMoved;
}

/** `out` gets the members that have a contact or are stuck. */
function listRestless(out: Batch, crowd: Crowd, first: i32, end: i32): void {
  const members = out.members;
  const pushes = crowd.pushes;
  const ranges = crowd.freeRanges;
  let count = 0;
  for (let member = first; member < end; member++) {
    members[count] = member;
    count += i32(pushes[member].greatestDepth > 0) | i32(ranges[member] < 0);
  }
  out.count = count;
}

/** Leaves only the other members in the batch. The loop has no branch that can't be predicted. */
function moveWithinRange(crowd: Crowd, batch: Batch): void {
  const members = batch.members;
  const pushes = crowd.pushes;
  const circles = crowd.circles;
  const ranges = crowd.freeRanges;
  let total: f64 = 0;
  let kept = 0;
  for (let i = 0, count = batch.count; i < count; i++) {
    const member = members[i];
    const step = pushes[member];
    const length = CELL_SLACK * lengthOf(step.x, step.y);
    if (length <= 2 * LEAST_LENGTH && length > 0) setVec2(step, 0, 0);
    const isBeyond = i32(length > ranges[member]);
    const share = f64(1 - isBeyond);
    translate(circles[member], share * step.x, share * step.y);
    ranges[member] = ranges[member] - share * length;
    total += share * length;
    members[kept] = member;
    kept += isBeyond;
  }
  batch.count = kept;
  if (total > 0) batch.anyMoved = true;
}

function moveBeyondRange(crowd: Crowd, solver: WallSolver, batch: Batch): void {
  const near = pushI32s(batch.count + 1);
  const end = push<Vec2>();
  near[world().staticCount > 0 ? listNearWalls(near, crowd, batch) : 0] = batch.count;
  for (let i = 0, next = 0; i < batch.count && !failed(); i++) {
    const member = batch.members[i];
    const circle = crowd.circles[member];
    const step = crowd.pushes[member];
    let isStuck: bool = false;
    setVec2(end, circle.x + step.x, circle.y + step.y);
    if (near[next] === i) {
      isStuck = pushAgainstWalls(end, solver, crowd.ids[member], circle, step);
      next++;
    }
    const distance = max(Math.abs(end.x - circle.x), Math.abs(end.y - circle.y));
    if (distance > 0) batch.anyMoved = true;
    setVec2(circle, end.x, end.y);
    useUpRange(crowd, member, distance, isStuck);
  }
  pop(near);
}

/** `out` gets indices into the batch, and their count is returned. */
function listNearWalls(out: I32Array, crowd: Crowd, batch: Batch): i32 {
  const reaches: StructArray<Circle> = pushStructs<Circle>(batch.count);
  const margin = marginOfMoves();
  // A circle that is not pushed is left to rest against a wall.
  const tolerance = world().tolerance;
  for (let i = 0; i < batch.count; i++) {
    const circle = crowd.circles[batch.members[i]];
    const step = crowd.pushes[batch.members[i]];
    const length = lengthOf(step.x, step.y);
    const isResting = i32(length === 0) & i32(crowd.isAllCircles) & i32(circle.radius > 4 * tolerance);
    setVec2(reaches[i], circle.x, circle.y);
    reaches[i].radius = circle.radius + length + margin - f64(isResting) * (margin + tolerance);
  }
  const count = listCirclesNearStatics(out, reaches, batch.count);
  pop(reaches);
  return count;
}

/** From here on, each move of the member is looked at. */
function useUpRange(crowd: Crowd, member: i32, distance: f64, isStuck: bool): void {
  const before = crowd.spareRanges[member];
  const after = before + positivePart(crowd.freeRanges[member]) - distance;
  crowd.freeRanges[member] = isStuck ? STUCK : 0;
  crowd.spareRanges[member] = after;
  if (after >= 0 || before < 0) return;
  crowd.strays[crowd.strayCount] = member;
  crowd.strayCount++;
}
