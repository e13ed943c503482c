// Bodies and poses in bulk, for checkpoints.

import { StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { wordOf } from "../core/structs";
import { Pose, setVec2 } from "../geometry/primitives";
import { BodyList, BodyRecord, readBody } from "../world/bodies";
import { noteAllDynamicMoved } from "../world/body-index";
import { angleColumn, angleOf, Flag, flagsOf, hasFlag, positionOf, rowOf, scaleOf } from "../world/columns";
import { setScale } from "../world/poses";

/** `out` gets a record for each of `count` ids from `first` on. That of an id with no body is left as it is. */
export function readBodies(out: StructArray<BodyRecord>, first: i32, count: i32): void {
  for (let i = 0; i < count; i++) if (hasFlag(first + i, Flag.Alive)) readBody(out[i], first + i);
}

/** Whether a body has the bits of a record. The pose of a dynamic body does not count. */
export function matchesRecord(id: i32, record: BodyRecord): bool {
  const present = alloc<BodyRecord>();
  const isDynamic = (flagsOf(id) & (Flag.Static | Flag.Disabled)) === 0;
  let difference = 0;
  readBody(present, id);
  for (let i = isDynamic ? i32(offsetof<Pose>()) >> 2 : 0; i < i32(offsetof<BodyRecord>()) >> 2; i++)
    difference |= wordOf<BodyRecord>(present, i) ^ wordOf<BodyRecord>(record, i);
  release(present);
  return difference === 0;
}

export function savePoses(out: StructArray<Pose>, dynamics: BodyList): void {
  const ids = dynamics.ids;
  for (let i = 0, count = dynamics.count; i < count; i++) {
    setVec2(out[i], positionOf(ids[i]).x, positionOf(ids[i]).y);
    out[i].angle = angleOf(ids[i]);
    out[i].scale = scaleOf(ids[i]);
  }
}

/** The bodies must be those that were saved. */
export function restorePoses(dynamics: BodyList, poses: StructArray<Pose>): void {
  const ids = dynamics.ids;
  const angles = angleColumn();
  for (let i = 0, count = dynamics.count; i < count; i++) {
    const id = ids[i];
    const pose = poses[i];
    const isReshaped = pose.angle !== angleOf(id) || pose.scale !== scaleOf(id);
    setVec2(positionOf(id), pose.x, pose.y);
    angles[rowOf(id)] = pose.angle;
    if (isReshaped) setScale(id, pose.scale);
  }
  noteAllDynamicMoved();
}
