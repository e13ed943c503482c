// The shape that a query puts in the world.

import type { Probe } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkPose } from "../check";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import type { Optional, Pose } from "../types";

/** `shape` is as `ShapeStore.acquire` gives it. */
export function writeProbe(heap: Heap, shape: number, halfWidth: number, halfHeight: number, pose: Pose): Probe {
  const { probe } = heap.slots;
  heap.view(probe).shape = shape;
  heap.view(probe).halfWidth = halfWidth;
  heap.view(probe).halfHeight = halfHeight;
  heap.view(probe).x = pose.x;
  heap.view(probe).y = pose.y;
  heap.view(probe).angle = pose.angle;
  heap.view(probe).scale = pose.scale;
  return probe;
}

/** Checks a user's shape and its pose, and writes them as the probe. */
export function writeShapeProbe(
  state: WorldState,
  shape: Shape,
  pose: Optional<Pose> | undefined,
  call: string,
): Probe {
  const geometry = checkShape(shape, `${call}: shape`);
  const checked = checkPose(pose, geometry.reach, `${call}: pose`);
  return writeProbe(state.heap, state.bodies.shapes.borrow(geometry), geometry.halfWidth, geometry.halfHeight, checked);
}
