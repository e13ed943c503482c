import type { Probe } from "../../assembly/abi";
import type { Pose } from "../types";
import type { Heap } from "./heap";

/** Puts a shape at a pose, for one call. `shape` is as `ShapeStore.borrow` gives it. Returns the probe. */
export function writeProbe(
  heap: Heap,
  probe: Probe,
  shape: number,
  halfWidth: number,
  halfHeight: number,
  pose: Pose,
): Probe {
  heap.view(probe).shape = shape;
  heap.view(probe).halfWidth = halfWidth;
  heap.view(probe).halfHeight = halfHeight;
  heap.view(probe).x = pose.x;
  heap.view(probe).y = pose.y;
  heap.view(probe).angle = pose.angle;
  heap.view(probe).scale = pose.scale;
  return probe;
}
