// Poses in bulk, from and to columns that are indexed by id.

import { max } from "../core/arithmetic";
import { F64Array, f64sFrom, I32Array, i32sFrom, pushF64s, pushI32s, pushPointers } from "../core/arrays";
import { isWithinLimit, Limit } from "../core/limits";
import { minInt } from "../core/math";
import { allWithin } from "../core/range-check";
import { pop } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { wrapAngle } from "../core/trigonometry";
import { setRotations } from "../geometry/rotations";
import { Transform } from "../geometry/transform";
import { BodyList } from "./bodies";
import { noteAllDynamicMoved, noteEdit } from "./body-index";
import {
  angleColumn,
  angleOf,
  Flag,
  flagColumn,
  rowOf,
  scaleOf,
  shapeOf,
  storedHull,
  traitsOf,
  transformColumn,
} from "./columns";
import { setScale, updateForm } from "./poses";

/** So few bodies that their placements stay in cache from one column to the next. */
const CHUNK: i32 = 256;

/** A column that is left out is null. */
@unmanaged
export class PoseTable {
  xs: F64Array | null;
  ys: F64Array | null;
  angles: F64Array | null;
  scales: F64Array | null;
}

/** Fails with the first body whose value is NaN, or larger in size than `limit`. */
export function checkColumn(bodies: BodyList, column: F64Array | null, limit: f64): void {
  if (column === null || bodies.count === 0) return;
  // Where the bodies are dense, one sweep over their stretch of the column is quicker.
  const span = bodies.idEnd - bodies.ids[0];
  if (bodies.isAllDynamic && span < 4 * bodies.count && allWithin(f64sFrom(column, bodies.ids[0]), span, limit)) return;
  for (let i = 0; i < bodies.count; i++) {
    if (Math.abs(column[bodies.ids[i]]) <= limit) continue;
    failBecauseOf(Status.BadNumber, bodies.ids[i]);
    return;
  }
}

/** Fails with a body whose pose is not valid. */
export function checkPoses(bodies: BodyList, poses: PoseTable): void {
  checkColumn(bodies, poses.xs, f64(Limit.Coordinate));
  checkColumn(bodies, poses.ys, f64(Limit.Coordinate));
  checkColumn(bodies, poses.angles, Number.MAX_VALUE);
  const scales = poses.scales;
  if (scales === null) return;
  for (let i = 0; i < bodies.count && !failed(); i++)
    if (!isValidScale(bodies.ids[i], scales[bodies.ids[i]])) failBecauseOf(Status.BadNumber, bodies.ids[i]);
}

export function isValidScale(id: i32, scale: f64): bool {
  return scale > 0 && (scale <= 1 || isWithinLimit(scale * max(extentOf(id), 1)));
}

/** The largest coordinate of a body's shape, before scaling. */
function extentOf(id: i32): f64 {
  return shapeOf(id) >= 0 ? storedHull(shapeOf(id)).extent : max(traitsOf(id).halfWidth, traitsOf(id).halfHeight);
}

export function writePoses(bodies: BodyList, poses: PoseTable): void {
  const angles = poses.angles;
  const scales = poses.scales;
  for (let first = 0; first < bodies.count; first += CHUNK) {
    const ids = i32sFrom(bodies.ids, first);
    const count = minInt(bodies.count - first, CHUNK);
    writePositions(ids, count, poses.xs, poses.ys);
    if (angles !== null) writeAngles(ids, count, angles);
    if (scales !== null) writeScales(ids, count, scales);
  }
  if (bodies.isAllDynamic) noteAllDynamicMoved();
  else for (let i = 0; i < bodies.count; i++) noteEdit(bodies.ids[i]);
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
function writeAngles(ids: I32Array, count: i32, angles: F64Array): void {
  const held = angleColumn();
  const turned = pushI32s(count);
  let turnedCount = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const angle = angles[id];
    turned[turnedCount] = id;
    turnedCount += i32(angle !== held[rowOf(id)]);
    held[rowOf(id)] = angle;
  }
  updateRotations(turned, turnedCount);
  pop(turned);
}

function updateRotations(ids: I32Array, count: i32): void {
  const flags = flagColumn();
  const held = angleColumn();
  const transforms = transformColumn();
  const angles = pushF64s(count);
  const outs = pushPointers<Transform>(count);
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
  pop(angles);
}

function writeScales(ids: I32Array, count: i32, scales: F64Array): void {
  for (let i = 0; i < count; i++) if (scales[ids[i]] !== scaleOf(ids[i])) setScale(ids[i], scales[ids[i]]);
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
