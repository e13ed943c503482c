// Writes the positions of a crowd to the world, and takes them back.

import { asF64s } from "../core/arrays";
import { isWithinLimit, Limit } from "../core/limits";
import { allWithin } from "../core/range-check";
import { failBecauseOf, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { Circle, setVec2, Vec2 } from "../geometry/primitives";
import { dynamicIndex, IndexState, noteEdit } from "../world/body-index";
import { rowOf, transformColumn } from "../world/columns";
import { setPosition } from "../world/poses";
import { Crowd } from "./crowd";

/**
 * Gives the world the members' positions. The call fails with the first body that is past the limit on coordinates.
 * `isLast` says that nothing after this can fail.
 */
export function commitPositions(crowd: Crowd, isLast: bool): void {
  const ids = crowd.bodies.ids;
  const count = crowd.bodies.count;
  const positions = transformColumn();
  const circles = crowd.circles;
  const memberOf = crowd.memberOf;
  // Reading the circles in order also brings them into the cache.
  if (!allWithin(asF64s<Circle>(circles), 3 * count, f64(Limit.Coordinate))) checkPositions(crowd);
  if (failed()) return;
  if (!isLast && !crowd.hasStarts) {
    for (let i = 0; i < count; i++) copy<Vec2>(crowd.starts[i], positions[rowOf(ids[i])]);
    crowd.hasStarts = true;
  }
  const isIndexed = dynamicIndex().state === IndexState.Current;
  for (let i = 0; i < count; i++) {
    const position = positions[rowOf(ids[i])];
    const x = circles[memberOf[ids[i]]].x;
    const y = circles[memberOf[ids[i]]].y;
    if (isIndexed && (x !== position.x || y !== position.y)) noteEdit(ids[i]);
    setVec2(position, unlessZeroAgain(x, position.x), unlessZeroAgain(y, position.y));
  }
  crowd.isCommitted = true;
}

function checkPositions(crowd: Crowd): void {
  for (let i = 0; i < crowd.bodies.count; i++) {
    const id = crowd.bodies.ids[i];
    const circle = crowd.circles[crowd.memberOf[id]];
    if (!isWithinLimit(circle.x) || !isWithinLimit(circle.y)) failBecauseOf(Status.OutOfBounds, id);
  }
}

/** A coordinate of -0 keeps its sign, whether or not a step of 0 was added to it. */
function unlessZeroAgain(value: f64, before: f64): f64 {
  return value === 0 && before === 0 ? before : value;
}

/** Takes back every commit. */
export function restorePositions(crowd: Crowd): void {
  const ids = crowd.bodies.ids;
  for (let i = 0; crowd.hasStarts && i < crowd.bodies.count; i++)
    setPosition(ids[i], crowd.starts[i].x, crowd.starts[i].y);
}
