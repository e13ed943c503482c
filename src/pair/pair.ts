// Tests on two shapes, without a world. They stand in as bodies 0 and 1 of the shared store.

import { unwritable } from "../call";
import { checkOut, checkOutList, checkPose } from "../check";
import { collideBodies, readManifold } from "../contacts/points";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import { sharedStore } from "../store/shared";
import type { Optional, Pose, Vector } from "../types";

/** How two shapes overlap. */
export interface Collision {
  /** The unit normal, from `a` to `b`. */
  normalX: number;
  normalY: number;
  /** Moving `b` by normal × depth parts two convex shapes, and no shorter move does. */
  depth: number;
  /** One or two points, half way between the outlines. */
  points: Vector[];
}

/** The gap between two shapes, and the point of each that is nearest to the other. */
export interface Distance {
  /** 0 when they overlap. Both points are then the same: the middle of their contact. */
  distance: number;
  ax: number;
  ay: number;
  bx: number;
  by: number;
}

function placePair(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  call: string,
): Heap {
  const geometryA = checkShape(a, `${call}: a`);
  const geometryB = checkShape(b, `${call}: b`);
  const checkedA = checkPose(poseA, geometryA.reach, `${call}: poseA`);
  const checkedB = checkPose(poseB, geometryB.reach, `${call}: poseB`);
  const store = sharedStore("auto", call);
  store.standIn(0, geometryA, checkedA);
  store.standIn(1, geometryB, checkedB);
  return store.heap;
}

/** Whether two shapes overlap by more than 1e-6. */
export function overlaps(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
): boolean {
  const heap = placePair(a, poseA, b, poseB, "overlaps");
  heap.run("overlaps", (kernel, { manifold }) => kernel.overlaps(manifold, 0, 1));
  return heap.view(heap.slots.manifold).count > 0;
}

/** The contact of two shapes, or null unless they overlap by more than 1e-6. */
export function collide(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  out?: Collision | null,
): Collision | null {
  if (out != null) checkOutList(checkOut(out, "collide: out").points, "collide: out.points");
  const heap = placePair(a, poseA, b, poseB, "collide");
  const pointCount = collideBodies(heap, 0, 1, "collide");
  if (pointCount === 0) return null;
  const collision = out ?? { normalX: 0, normalY: 0, depth: 0, points: [] };
  const { mtv } = heap.slots;
  const points = readManifold(heap, pointCount, collision.points ?? []);
  try {
    // Adding 0 turns -0 into 0.
    collision.normalX = heap.view(mtv).x + 0;
    collision.normalY = heap.view(mtv).y + 0;
    collision.depth = heap.view(mtv).depth;
    collision.points = points;
  } catch (cause) {
    throw unwritable(cause);
  }
  return collision;
}

/** The distance between two shapes, and their nearest points. */
export function distance(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  out?: Distance,
): Distance {
  const result = out === undefined ? { distance: 0, ax: 0, ay: 0, bx: 0, by: 0 } : checkOut(out, "distance: out");
  const heap = placePair(a, poseA, b, poseB, "distance");
  const points = heap.slots.closestPoints;
  heap.run("distance", (kernel) => kernel.distance(points, 0, 1));
  try {
    result.distance = heap.view(points).distance;
    result.ax = heap.view(points).ax + 0;
    result.ay = heap.view(points).ay + 0;
    result.bx = heap.view(points).bx + 0;
    result.by = heap.view(points).by + 0;
  } catch (cause) {
    throw unwritable(cause);
  }
  return result;
}
