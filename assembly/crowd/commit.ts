// Writes the positions of a crowd to the world, and takes them back.

import { asF64s, structsFrom } from "../core/arrays";
import { failBecauseOf, failed, Status } from "../core/status";
import { Circle, setVec2 } from "../geometry/primitives";
import { isWithinLimit, Limit } from "../math/limits";
import { allWithin } from "../math/range-check";
import { forEachRange, isShared } from "../parallel/threads";
import { dynamicIndex, IndexState, noteAllDynamicMoved, noteEdit } from "../world/body-index";
import { rowOf, transformColumn } from "../world/columns";
import { setPosition } from "../world/poses";
import { CROWD_GRAIN, Crowd, StartPositions } from "./crowd";

/**
 * Gives the world the members' positions. The call fails with the first body that is past the limit on coordinates.
 * `isLast` says that nothing after this can fail.
 */
export function commitPositions(crowd: Crowd, isLast: bool): void {
  const count = crowd.bodies.count;
  const isSplit = isShared(count, CROWD_GRAIN);
  forEachRange<Crowd>(crowd, count, CROWD_GRAIN, checkCircles);
  if (failed()) return;
  // The starts are needed if anything can still fail. That includes this commit, if threads share it.
  if ((!isLast || isSplit) && crowd.starts.count === 0) {
    forEachRange<StartPositions>(crowd.starts, count, CROWD_GRAIN, saveStarts);
    crowd.starts.count = count;
  }
  // Tasks can't append to the index's list of edits, so all bodies count as moved.
  if (isSplit) noteAllDynamicMoved();
  forEachRange<Crowd>(crowd, count, CROWD_GRAIN, commitRange);
  crowd.isCommitted = true;
}

/** Fails the call if a member is past the limit on coordinates. It also brings the circles into the cache. */
function checkCircles(crowd: Crowd, first: i32, end: i32): void {
  const circles = structsFrom<Circle>(crowd.circles, first);
  if (!allWithin(asF64s<Circle>(circles), 3 * (end - first), f64(Limit.Coordinate))) checkPositions(crowd);
}

function saveStarts(starts: StartPositions, first: i32, end: i32): void {
  const ids = starts.ids;
  const saved = starts.positions;
  const positions = transformColumn();
  for (let i = first; i < end; i++) setVec2(saved[i], positions[rowOf(ids[i])].x, positions[rowOf(ids[i])].y);
}

function commitRange(crowd: Crowd, first: i32, end: i32): void {
  const ids = crowd.bodies.ids;
  const positions = transformColumn();
  const circles = crowd.circles;
  const memberOf = crowd.memberOf;
  const isIndexed = dynamicIndex().state === IndexState.Current;
  for (let i = first; i < end; i++) {
    const position = positions[rowOf(ids[i])];
    const x = circles[memberOf[ids[i]]].x;
    const y = circles[memberOf[ids[i]]].y;
    if (isIndexed && (x !== position.x || y !== position.y)) noteEdit(ids[i]);
    setVec2(position, unlessZeroAgain(x, position.x), unlessZeroAgain(y, position.y));
  }
}

function checkPositions(crowd: Crowd): void {
  for (let i = 0; i < crowd.bodies.count; i++) {
    const id = crowd.bodies.ids[i];
    const circle = crowd.circles[crowd.memberOf[id]];
    if (!isWithinLimit(circle.x) || !isWithinLimit(circle.y)) failBecauseOf(Status.OutOfBounds, id);
  }
}

/** `value`, unless it and the coordinate before are both 0. So a -0 keeps its sign when a step of 0 is added to it. */
function unlessZeroAgain(value: f64, before: f64): f64 {
  return value === 0 && before === 0 ? before : value;
}

/** Takes back every commit. */
export function restorePositions(starts: StartPositions): void {
  for (let i = 0; i < starts.count; i++) setPosition(starts.ids[i], starts.positions[i].x, starts.positions[i].y);
  starts.count = 0;
}
