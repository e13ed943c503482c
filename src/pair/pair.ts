// Tests on two shapes, without a world.

import type { Status } from "../../assembly/abi";
import type { Kernel } from "../backend/machine";
import { beginCall, unwritable } from "../call";
import { checkCoordinate, checkObject, checkOptions, checkOut, checkOutList, checkPose, isCoordinate } from "../check";
import type { TimeOfImpact } from "../contacts/impacts";
import { writeManifold, writePoint } from "../contacts/points";
import { DEFAULT_TOLERANCE } from "../limits";
import type { AnyFields } from "../misnamed";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import type { Heap } from "../store/heap";
import { writeProbeShape } from "../store/probe";
import { pairStore } from "../store/shared";
import type { Slots } from "../store/slots";
import type { Optional, Pose, Vector } from "../types";
import { CircleContact, circleContact, measureCircles } from "./circles";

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
const TIME_OF_IMPACT = /* @__PURE__ */ namesFor("timeOfImpact");

function isPlainPose(x: unknown, y: unknown, angle: unknown, scale: unknown): boolean {
  return isCoordinate(x) && isCoordinate(y) && isCoordinate(angle) && scale === 1;
}

/** Writes the two probes. The poses are read first, in case a getter of one makes a test of its own. */
function placePair(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  names: typeof COLLIDE,
  isChecked: boolean = false,
): Heap {
  const geometryA = checkShape(a, names.a);
  const geometryB = checkShape(b, names.b);
  const givenA = checkOptions(poseA, names.poseA);
  const givenB = checkOptions(poseB, names.poseB);
  const { x: xA = 0, y: yA = 0, angle: angleA = 0, scale: scaleA = 1 } = givenA;
  const { x: xB = 0, y: yB = 0, angle: angleB = 0, scale: scaleB = 1 } = givenB;
  const { rotation: turnA, position: placeA, pos: posA } = givenA as AnyFields;
  const { rotation: turnB, position: placeB, pos: posB } = givenB as AnyFields;
  const areNamedRight = (turnA ?? placeA ?? posA ?? turnB ?? placeB ?? posB) === undefined;
  const arePlain = isPlainPose(xA, yA, angleA, scaleA) && isPlainPose(xB, yB, angleB, scaleB);
  if (!isChecked && !(arePlain && areNamedRight))
    return placePair(
      a,
      checkPose(poseA, geometryA, names.poseA),
      b,
      checkPose(poseB, geometryB, names.poseB),
      names,
      true,
    );
  const { heap, shapes } = pairStore(names.call);
  const { probe, otherProbe } = heap.slots;
  writeProbeShape(heap, probe, shapes.borrow(geometryA, 0), geometryA.halfWidth, geometryA.halfHeight);
  writeProbeShape(heap, otherProbe, shapes.borrow(geometryB, 1), geometryB.halfWidth, geometryB.halfHeight);
  heap.view(probe).x = xA;
  heap.view(probe).y = yA;
  heap.view(probe).angle = angleA;
  heap.view(probe).scale = scaleA;
  heap.view(otherProbe).x = xB;
  heap.view(otherProbe).y = yB;
  heap.view(otherProbe).angle = angleB;
  heap.view(otherProbe).scale = scaleB;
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
  if (measureCircles(a, poseA, b, poseB, false)) return circleContact[CircleContact.Depth] > DEFAULT_TOLERANCE;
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
  if (out != null && !Array.isArray(checkObject(out, "collide: out").points))
    checkOutList(out.points, "collide: out.points");
  if (measureCircles(a, poseA, b, poseB, true))
    return circleContact[CircleContact.Depth] > DEFAULT_TOLERANCE ? readCircleContact(out ?? newCollision()) : null;
  const heap = placePair(a, poseA, b, poseB, COLLIDE);
  heap.run("collide", findContact);
  return heap.view(heap.slots.manifold).count > 0 ? readCollision(heap, out ?? newCollision()) : null;
}

function newCollision(): Collision {
  return { normalX: 0, normalY: 0, depth: 0, points: [] };
}

/**
 * The list for a collision's points. Only writing shows whether the collision can be written to, since asking would
 * take longer than a test of two circles. So this comes first, and fails before anything has changed.
 */
function claimPoints(out: Collision, count: number): Vector[] {
  const points = out.points ?? [];
  if (points.length !== count && !Object.isExtensible(points)) throw new TypeError("its points can't be changed");
  out.points = points;
  return points;
}

// Adding 0 turns -0 into 0.

function readCircleContact(out: Collision): Collision {
  try {
    const points = claimPoints(out, 1);
    writePoint(points, 0, circleContact[CircleContact.PointX] + 0, circleContact[CircleContact.PointY] + 0);
    if (points.length !== 1) points.length = 1;
    out.normalX = circleContact[CircleContact.NormalX] + 0;
    out.normalY = circleContact[CircleContact.NormalY] + 0;
    out.depth = circleContact[CircleContact.Depth];
  } catch (cause) {
    beginCall("collide");
    throw unwritable(cause);
  }
  return out;
}

function readCollision(heap: Heap, out: Collision): Collision {
  const { mtv, manifold } = heap.slots;
  const count = heap.view(manifold).count;
  try {
    writeManifold(heap, count, claimPoints(out, count));
    out.normalX = heap.view(mtv).x + 0;
    out.normalY = heap.view(mtv).y + 0;
    out.depth = heap.view(mtv).depth;
  } catch (cause) {
    throw unwritable(cause);
  }
  return out;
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

/** When `b`, moving by (dx, dy), first meets `a`. Null unless they overlap by more than 1e-6 at some time. */
export function timeOfImpact(
  a: Shape,
  poseA: Optional<Pose> | undefined,
  b: Shape,
  poseB: Optional<Pose> | undefined,
  dx: number,
  dy: number,
  out?: TimeOfImpact | null,
): TimeOfImpact | null {
  checkCoordinate(dx, "timeOfImpact: dx");
  checkCoordinate(dy, "timeOfImpact: dy");
  if (out != null) checkOut(out, "timeOfImpact: out");
  const heap = placePair(a, poseA, b, poseB, TIME_OF_IMPACT);
  const { impact, probe, otherProbe } = heap.slots;
  heap.run("timeOfImpact", (kernel) => kernel.impactOfProbes(impact, probe, otherProbe, dx, dy));
  if (heap.view(impact).a < 0) return null;
  const result = out ?? { fraction: 0, x: 0, y: 0, normalX: 0, normalY: 0 };
  try {
    result.fraction = heap.view(impact).fraction;
    result.x = heap.view(impact).x;
    result.y = heap.view(impact).y;
    result.normalX = heap.view(impact).normalX;
    result.normalY = heap.view(impact).normalY;
  } catch (cause) {
    throw unwritable(cause);
  }
  return result;
}
