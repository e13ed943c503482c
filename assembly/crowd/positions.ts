// The solver moves bodies in the world itself, so it first saves where they were.

import { F64Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failBecauseOf, Status } from "../core/status";
import { setVec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { forEachRange } from "../parallel/threads";
import { BodyList } from "../world/bodies";
import { noteAllDynamicMoved } from "../world/body-index";
import { flagColumn, positionOf, rowOf, transformColumn } from "../world/columns";
import { setPosition } from "../world/poses";
import { arePlainCircles, CROWD_GRAIN, StartPositions } from "./crowd";
import { measureDisplacements } from "./member-loops";

export function savePositions(out: StartPositions, dynamics: BodyList): void {
  out.ids = dynamics.ids;
  out.areCircles = true;
  forEachRange<StartPositions>(out, dynamics.count, CROWD_GRAIN, saveRange);
  out.count = dynamics.count;
  noteAllDynamicMoved();
}

function saveRange(out: StartPositions, first: i32, end: i32): void {
  const ids = out.ids;
  const saved = out.positions;
  const positions = transformColumn();
  const flags = flagColumn();
  let forms = 0;
  for (let i = first; i < end; i++) {
    const row = rowOf(ids[i]);
    setVec2(saved[i], positions[row].x, positions[row].y);
    forms |= flags[row];
  }
  if (!arePlainCircles(forms)) out.areCircles = false;
}

export function restorePositions(starts: StartPositions): void {
  for (let i = 0; i < starts.count; i++) setPosition(starts.ids[i], starts.positions[i].x, starts.positions[i].y);
  starts.count = 0;
}

@unmanaged
class DisplacementJob {
  dxs: F64Array | null;
  dys: F64Array | null;
  starts: StartPositions;
}

/** Replaces the steps by what the bodies made of them. The call fails if one is past the limit on coordinates. */
export function writeDisplacements(dxs: F64Array | null, dys: F64Array | null, starts: StartPositions): void {
  const job = alloc<DisplacementJob>();
  job.dxs = dxs;
  job.dys = dys;
  job.starts = starts;
  forEachRange<DisplacementJob>(job, starts.count, CROWD_GRAIN, writeRange);
  release(job);
}

function writeRange(job: DisplacementJob, first: i32, end: i32): void {
  if (isWithinLimit(measureDisplacements(job.dxs, job.dys, job.starts, first, end))) return;
  for (let i = first; i < end; i++) {
    const id = job.starts.ids[i];
    if (!isWithinLimit(positionOf(id).x) || !isWithinLimit(positionOf(id).y)) failBecauseOf(Status.OutOfBounds, id);
  }
}
