// The calls that load a snapshot. They work on a new world, which is dropped if they fail.

import { I32Array, StructArray } from "../core/arrays";
import { Status } from "../core/status";
import { ShapeHandle, unpackBodies } from "../snapshot/packed-bodies";
import { beginCall, endCall } from "./call";

export function loadBodies(packed: I32Array, count: i32, shapes: StructArray<ShapeHandle>): Status {
  beginCall();
  unpackBodies(packed, count, shapes);
  return endCall();
}
