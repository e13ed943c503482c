import type { WorldState } from "../bodies/state";
import { unwritable } from "../call";
import { checkOut } from "../check";

/** An axis-aligned bounding box (AABB), in the world. */
export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** @internal */
export function bounds(state: WorldState, id: number, out?: Bounds): Bounds {
  state.checkBody(id, "bounds");
  const result = out === undefined ? { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 } : checkOut(out, "bounds: out");
  const { heap } = state;
  const box = heap.slots.bounds;
  heap.run("bounds", (kernel) => kernel.bounds(box, id));
  try {
    result.minX = heap.view(box).minX + 0;
    result.minY = heap.view(box).minY + 0;
    result.maxX = heap.view(box).maxX + 0;
    result.maxY = heap.view(box).maxY + 0;
  } catch (cause) {
    throw unwritable(cause);
  }
  return result;
}
