// Poses in bulk, from and to columns that are indexed by id.

import { max } from "../core/arithmetic";
import { allocF64s, allocI32s, allocPointers, F64Array, I32Array, i32sFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { setRotations } from "../geometry/rotations";
import { Transform } from "../geometry/transform";
import { isWithinLimit, Limit } from "../math/limits";
import { minInt } from "../math/math";
import { wrapAngle } from "../math/trigonometry";
import { forEachRange } from "../parallel/threads";
import { BodyList } from "./bodies";
import { noteAllDynamicMoved, noteEdit } from "./body-index";
import { checkColumn } from "./column-check";
import {
  angleColumn,
  angleOf,
  Flag,
  flagColumn,
  hasFlag,
  positionOf,
  rowOf,
  scaleOf,
  shapeOf,
  storedHull,
  traitsOf,
  transformColumn,
} from "./columns";
import { footings, forgetIfTeleported } from "./footings";
import { setScale, updateForm } from "./poses";
import { world } from "./world";

/** So few bodies that their placements stay in cache from one column to the next. */
const BATCH: i32 = 256;
const GRAIN: i32 = 16 * BATCH;

/** A column that is left out is null. */
@unmanaged
export class PoseTable {
  xs: F64Array | null;
  ys: F64Array | null;
  angles: F64Array | null;
  scales: F64Array | null;
}

/** What to write to which bodies. */
@unmanaged
class PoseJob {
  ids: I32Array;
  poses: PoseTable;
  isRepeat: bool;
}

/** Fails with a body whose pose is not valid. */
export function checkPoses(bodies: BodyList, poses: PoseTable): void {
  checkColumn(bodies, poses.xs, f64(Limit.Coordinate));
  checkColumn(bodies, poses.ys, f64(Limit.Coordinate));
  checkColumn(bodies, poses.angles, Number.MAX_VALUE);
  if (poses.scales === null) return;
  const job = allocPoseJob(bodies, poses, false);
  forEachRange<PoseJob>(job, bodies.count, GRAIN, checkScales);
  release(job);
}

function allocPoseJob(bodies: BodyList, poses: PoseTable, isRepeat: bool): PoseJob {
  const job = alloc<PoseJob>();
  job.ids = bodies.ids;
  job.poses = poses;
  job.isRepeat = isRepeat;
  return job;
}

function checkScales(job: PoseJob, first: i32, end: i32): void {
  const ids = job.ids;
  const scales = job.poses.scales as F64Array;
  for (let i = first; i < end && !failed(); i++)
    if (!isValidScale(ids[i], scales[ids[i]])) failBecauseOf(Status.BadNumber, ids[i]);
}

export function isValidScale(id: i32, scale: f64): bool {
  return scale > 0 && (scale <= 1 || isWithinLimit(scale * max(extentOf(id), 1)));
}

/** The largest coordinate of a body's shape, before scaling. */
function extentOf(id: i32): f64 {
  return shapeOf(id) >= 0 ? storedHull(shapeOf(id)).extent : max(traitsOf(id).halfWidth, traitsOf(id).halfHeight);
}

/** `isRepeat` says that an earlier try was cut short, so a body that has its angle or scale may lack what follows. */
export function writePoses(bodies: BodyList, poses: PoseTable, isRepeat: bool): void {
  if (world().footingCount > 0) forgetTeleported(bodies, poses.xs, poses.ys);
  const job = allocPoseJob(bodies, poses, isRepeat);
  forEachRange<PoseJob>(job, bodies.count, GRAIN, writePlacements);
  // A loop of its own, since two threads may both have a body that is listed twice. They then write the same values.
  if (poses.scales !== null) forEachRange<PoseJob>(job, bodies.count, GRAIN, writeScales);
  release(job);
  noteEdits(bodies);
}

function forgetTeleported(bodies: BodyList, xs: F64Array | null, ys: F64Array | null): void {
  // Of all the dynamic bodies, few have a footing. One that is dropped gives its place to a later one.
  const isByFooting = bodies.isAllDynamic;
  for (let i = (isByFooting ? world().footingCount : bodies.count) - 1; i >= 0; i--) {
    const id = isByFooting ? footings()[i].id : bodies.ids[i];
    if (isByFooting && hasFlag(id, Flag.Static | Flag.Disabled)) continue;
    forgetIfTeleported(id, xs !== null ? xs[id] : positionOf(id).x, ys !== null ? ys[id] : positionOf(id).y);
  }
}

export function noteEdits(bodies: BodyList): void {
  // So many would overflow the list of edits.
  if (4 * bodies.count >= world().dynamicCount) noteAllDynamicMoved();
  if (!bodies.isAllDynamic) for (let i = 0; i < bodies.count; i++) noteEdit(bodies.ids[i]);
}

function writePlacements(job: PoseJob, from: i32, to: i32): void {
  const poses = job.poses;
  const angles = poses.angles;
  for (let first = from; first < to; first += BATCH) {
    const ids = i32sFrom(job.ids, first);
    const count = minInt(to - first, BATCH);
    writePositions(ids, count, poses.xs, poses.ys);
    if (angles !== null) writeAngles(ids, count, angles, job.isRepeat);
  }
}

function writePositions(ids: I32Array, count: i32, xs: F64Array | null, ys: F64Array | null): void {
  const transforms = transformColumn();
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const position = transforms[rowOf(id)];
    if (xs !== null) position.x = xs[id];
    if (ys !== null) position.y = ys[id];
  }
}

/** Lists the bodies that have turned first, since a mixed crowd would mispredict a branch. */
function writeAngles(ids: I32Array, count: i32, angles: F64Array, isRepeat: bool): void {
  const held = angleColumn();
  const turned = allocI32s(count);
  let turnedCount = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const angle = angles[id];
    turned[turnedCount] = id;
    turnedCount += i32(angle !== held[rowOf(id)]) | i32(isRepeat);
    held[rowOf(id)] = angle;
  }
  updateRotations(turned, turnedCount);
  release(turned);
}

function updateRotations(ids: I32Array, count: i32): void {
  const flags = flagColumn();
  const held = angleColumn();
  const transforms = transformColumn();
  const angles = allocF64s(count);
  const outs = allocPointers<Transform>(count);
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const row = rowOf(ids[i]);
    // A box changes its form on leaving or reaching 0.
    if ((flags[row] & Flag.HasRotation) === 0 || held[row] === 0) {
      updateForm(ids[i]);
    } else {
      angles[listed] = wrapAngle(held[row]);
      outs[listed++] = transforms[row];
    }
  }
  setRotations(outs, angles, listed);
  release(angles);
}

function writeScales(job: PoseJob, first: i32, end: i32): void {
  const ids = job.ids;
  const scales = job.poses.scales as F64Array;
  for (let i = first; i < end; i++)
    if (scales[ids[i]] !== scaleOf(ids[i]) || job.isRepeat) setScale(ids[i], scales[ids[i]]);
}

export function readPoses(out: PoseTable, bodies: BodyList): void {
  const transforms = transformColumn();
  const ids = bodies.ids;
  const xs = out.xs;
  const ys = out.ys;
  const angles = out.angles;
  const scales = out.scales;
  for (let i = 0, count = bodies.count; i < count; i++) {
    const id = ids[i];
    if (xs !== null) xs[id] = transforms[rowOf(id)].x;
    if (ys !== null) ys[id] = transforms[rowOf(id)].y;
    if (angles !== null) angles[id] = angleOf(id);
    if (scales !== null) scales[id] = scaleOf(id);
  }
}
