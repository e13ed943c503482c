import type { WorldState } from "../bodies/state";
import { unwritable } from "../call";
import { checkOut } from "../check";
import { rotationOf } from "../geometry/rotation";
import type { TilesGeometry } from "../shapes/geometry";
import { boundsOf } from "../shapes/pieces";
import type { Heap } from "../store/heap";

/** An axis-aligned bounding box (AABB), in the world. */
export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

function boundsOfShape(heap: Heap, id: number): number[] {
  const box = heap.slots.bounds;
  heap.run("bounds", (kernel) => kernel.bounds(box, id));
  return [heap.view(box).minX, heap.view(box).minY, heap.view(box).maxX, heap.view(box).maxY];
}

/** The kernels pad a map on all sides by its largest overhang, which is too much for the limits of a camera. */
function boundsOfMap({ bodies }: WorldState, id: number, map: TilesGeometry): number[] {
  const { x, y, angle, scale } = bodies.state(id);
  const { x: cos, y: sin } = rotationOf(angle);
  const [left, top, right, bottom] = map.overhangs;
  const corners = [-left, map.columns * map.tileWidth + right].flatMap((across) =>
    [-top, map.rows * map.tileHeight + bottom].flatMap((down) => [
      x + (cos * across - sin * down) * scale,
      y + (sin * across + cos * down) * scale,
    ]),
  );
  return boundsOf([{ pieces: [corners], radius: 0, isSurface: false }]);
}

/** @internal */
export function bounds(state: WorldState, id: number, out?: Bounds): Bounds {
  const geometry = state.checkBody(id, "bounds");
  const result = out === undefined ? { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 } : checkOut(out, "bounds: out");
  const [minX, minY, maxX, maxY] =
    geometry.kind === "tiles" ? boundsOfMap(state, id, geometry) : boundsOfShape(state.heap, id);
  try {
    result.minX = minX + 0;
    result.minY = minY + 0;
    result.maxX = maxX + 0;
    result.maxY = maxY + 0;
  } catch (cause) {
    throw unwritable(cause);
  }
  return result;
}
