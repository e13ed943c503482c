// Moves the members of a crowd by their pushes. A move depends only on the static bodies, so each is committed at once.

import { I32Array, pushI32s, pushStructs, StructArray } from "../core/arrays";
import { isWithinLimit } from "../core/limits";
import { minInt } from "../core/math";
import { pop, push } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { LEAST_LENGTH } from "../core/tolerances";
import { setVec2, Vec2 } from "../geometry/primitives";
import { dynamicIndex, IndexState, noteEdit } from "../world/body-index";
import { positionOf } from "../world/columns";
import { world } from "../world/world";
import { Crowd, idAt, Push } from "./crowd";
import { noteDrift } from "./crowd-search";
import { pushAgainstWalls, WallSolver } from "./crowd-walls";
import { listMoversNearStatics, MOVERS_AT_ONCE } from "./near-statics";

const NO_BODY: i32 = 0x7fffffff;

/** Some members that are moved together, and what the round's moves have come to so far. */
@unmanaged
class Batch {
  places: I32Array;
  ids: I32Array;
  steps: StructArray<Vec2>;
  ends: StructArray<Vec2>;
  count: i32;
  /** The lowest id of a body that would end past the limit on coordinates. */
  culprit: i32;
  anyMoved: bool;
}

/** Returns whether any moved. In the first round, any member may be in a wall, and later only the stuck ones. */
export function moveMembers(crowd: Crowd, solver: WallSolver, isFirst: bool): bool {
  const batch = push<Batch>();
  batch.places = pushI32s(MOVERS_AT_ONCE);
  batch.ids = pushI32s(MOVERS_AT_ONCE);
  batch.steps = pushStructs<Vec2>(MOVERS_AT_ONCE);
  batch.ends = pushStructs<Vec2>(MOVERS_AT_ONCE);
  batch.culprit = NO_BODY;
  batch.anyMoved = false;
  moveStuck(crowd, solver, batch);
  const takesAll = isFirst && world().staticCount > 0;
  for (let first = 0; first < crowd.bodies.count && !failed(); first += MOVERS_AT_ONCE) {
    listPushed(batch, crowd, first, minInt(first + MOVERS_AT_ONCE, crowd.bodies.count), takesAll);
    moveBatch(crowd, solver, batch);
  }
  if (batch.culprit !== NO_BODY) failBecauseOf(Status.OutOfBounds, batch.culprit);
  const anyMoved = batch.anyMoved;
  pop(batch);
  return anyMoved;
}

function isPushed(sum: Push): bool {
  return Math.abs(sum.x) + Math.abs(sum.y) > LEAST_LENGTH;
}

/** Moves the stuck members that nothing pushes. Each is listed again, like any other, if it stays stuck. */
function moveStuck(crowd: Crowd, solver: WallSolver, batch: Batch): void {
  const count = crowd.stuckCount;
  crowd.stuckCount = 0;
  for (let i = 0; i < count && !failed(); i++) {
    batch.places[0] = crowd.places[crowd.stuck[i]];
    batch.count = i32(!isPushed(crowd.pushes[batch.places[0]]));
    moveBatch(crowd, solver, batch);
  }
}

function listPushed(out: Batch, crowd: Crowd, first: i32, end: i32, takesAll: bool): void {
  const places = out.places;
  const pushes = crowd.pushes;
  let count = 0;
  for (let place = first; place < end; place++) {
    places[count] = place;
    count += i32(isPushed(pushes[place])) | i32(takesAll);
  }
  out.count = count;
}

function moveBatch(crowd: Crowd, solver: WallSolver, batch: Batch): void {
  const ids = batch.ids;
  const steps = batch.steps;
  const ends = batch.ends;
  for (let i = 0, count = batch.count; i < count; i++) {
    const place = batch.places[i];
    const sum = crowd.pushes[place];
    const share = f64(i32(isPushed(sum)));
    ids[i] = idAt(crowd, place);
    setVec2(steps[i], share * sum.x, share * sum.y);
    setVec2(ends[i], crowd.members[place].x + steps[i].x, crowd.members[place].y + steps[i].y);
  }
  const near = pushI32s(batch.count);
  const nearCount = listMoversNearStatics(near, ids, steps, batch.count);
  for (let i = 0; i < nearCount && !failed(); i++) {
    if (!pushAgainstWalls(ends[near[i]], solver, ids[near[i]], steps[near[i]])) continue;
    crowd.stuck[crowd.stuckCount] = ids[near[i]];
    crowd.stuckCount++;
  }
  pop(near);
  if (!failed()) commitBatch(crowd, batch);
}

function commitBatch(crowd: Crowd, batch: Batch): void {
  const isIndexed = dynamicIndex().state === IndexState.Current;
  for (let i = 0, count = batch.count; i < count; i++) {
    const id = batch.ids[i];
    const member = crowd.members[batch.places[i]];
    const x = batch.ends[i].x;
    const y = batch.ends[i].y;
    if (x === member.x && y === member.y) continue;
    if (!isWithinLimit(x) || !isWithinLimit(y)) batch.culprit = minInt(batch.culprit, id);
    batch.anyMoved = true;
    setVec2(member, x, y);
    setVec2(positionOf(id), x, y);
    if (isIndexed) noteEdit(id);
    if (crowd.hasMargins) noteDrift(crowd, batch.places[i]);
  }
}
