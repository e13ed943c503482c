// Tests on two shapes, without a world.

import type { Status } from "../../assembly/abi";
import type { Kernel } from "../backend/machine";
import { unwritable } from "../call";
import { checkOut, checkOutList, checkPose } from "../check";
import { readManifold } from "../contacts/points";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import { writeProbe } from "../store/probe";
import { sharedStore } from "../store/shared";
import type { Slots } from "../store/slots";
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

/** What a call's errors call its arguments. Putting these together on each call would cost more than a test does. */
function namesFor(call: string): Record<"call" | "a" | "b" | "poseA" | "poseB", string> {
  return { call, a: `${call}: a`, b: `${call}: b`, poseA: `${call}: poseA`, poseB: `${call}: poseB` };
}

const OVERLAPS = /* @__PURE__ */ namesFor("overlaps");
const COLLIDE = /* @__PURE__ */ namesFor("collide");
const DISTANCE = /* @__PURE__ */ namesFor("distance");

/** Writes the two probes. */
function placePair(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  names: typeof COLLIDE,
): Heap {
  const geometryA = checkShape(a, names.a);
  const geometryB = checkShape(b, names.b);
  const checkedA = checkPose(poseA, geometryA.reach, names.poseA);
  const checkedB = checkPose(poseB, geometryB.reach, names.poseB);
  const store = sharedStore("auto", names.call);
  const { heap, shapes } = store;
  store.reserve(2);
  writeProbe(heap, heap.slots.probe, shapes.borrow(geometryA, 0), geometryA.halfWidth, geometryA.halfHeight, checkedA);
  writeProbe(
    heap,
    heap.slots.otherProbe,
    shapes.borrow(geometryB, 1),
    geometryB.halfWidth,
    geometryB.halfHeight,
    checkedB,
  );
  return heap;
}

function testOverlap(kernel: Kernel, { manifold, probe, otherProbe }: Slots): Status {
  return kernel.probesOverlap(manifold, probe, otherProbe);
}

function findContact(kernel: Kernel, { mtv, manifold, probe, otherProbe }: Slots): Status {
  return kernel.collideProbes(mtv, manifold, probe, otherProbe);
}

function findDistance(kernel: Kernel, { closestPoints, probe, otherProbe }: Slots): Status {
  return kernel.distanceOfProbes(closestPoints, probe, otherProbe);
}

/** Whether two shapes overlap by more than 1e-6. */
export function overlaps(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
): boolean {
  const heap = placePair(a, poseA, b, poseB, OVERLAPS);
  heap.run("overlaps", testOverlap);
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
  const heap = placePair(a, poseA, b, poseB, COLLIDE);
  heap.run("collide", findContact);
  const pointCount = heap.view(heap.slots.manifold).count;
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
  const heap = placePair(a, poseA, b, poseB, DISTANCE);
  const points = heap.slots.closestPoints;
  heap.run("distance", findDistance);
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
