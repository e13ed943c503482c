import type { Probe } from "../../assembly/abi";
import type { Pose } from "../types";
import type { Heap } from "./heap";

/** `shape` is as `ShapeStore.borrow` gives it. */
export function writeProbeShape(heap: Heap, probe: Probe, shape: number, halfWidth: number, halfHeight: number): void {
  heap.view(probe).shape = shape;
  heap.view(probe).halfWidth = halfWidth;
  heap.view(probe).halfHeight = halfHeight;
}

/** Puts a shape at a pose, for one query. */
export function writeProbe(heap: Heap, shape: number, halfWidth: number, halfHeight: number, pose: Pose): Probe {
  const { probe } = heap.slots;
  writeProbeShape(heap, probe, shape, halfWidth, halfHeight);
  heap.view(probe).x = pose.x;
  heap.view(probe).y = pose.y;
  heap.view(probe).angle = pose.angle;
  heap.view(probe).scale = pose.scale;
  return probe;
}
