// Two unscaled circles, the commonest pair. Their test takes less time than a call to a kernel would, so it is made
// here, with the kernels' own arithmetic and so to the same bits.

import { LEAST_LENGTH } from "../../assembly/abi";
import { isCoordinate } from "../check";
import { CircleGeometry } from "../shapes/geometry";
import type { Optional, Pose } from "../types";

/** Where the numbers lie in `circleContact`. */
export const enum CircleContact {
  Depth,
  NormalX,
  NormalY,
  PointX,
  PointY,
  Count,
}

/** What `measureCircles` last found. An object's fields would be slower to write. */
export const circleContact: Float64Array = /* @__PURE__ */ new Float64Array(CircleContact.Count);

function isPlainObject(pose: unknown): pose is Optional<Pose> {
  return typeof pose === "object" && pose !== null && (pose as { length?: unknown }).length === undefined;
}

/**
 * Finds the depth, and with `wantsContact` the rest of the contact. False for any other shapes, and for poses that need
 * a closer look.
 */
export function measureCircles(a: unknown, poseA: unknown, b: unknown, poseB: unknown, wantsContact: boolean): boolean {
  if (!(a instanceof CircleGeometry && b instanceof CircleGeometry && isPlainObject(poseA) && isPlainObject(poseB)))
    return false;
  const { x: xA, y: yA, angle: angleA = 0, scale: scaleA = 1 } = poseA;
  const { x: xB, y: yB, angle: angleB = 0, scale: scaleB = 1 } = poseB;
  if (!(isCoordinate(xA) && isCoordinate(yA) && isCoordinate(angleA) && scaleA === 1)) return false;
  if (!(isCoordinate(xB) && isCoordinate(yB) && isCoordinate(angleB) && scaleB === 1)) return false;

  const dx = xB - xA;
  const dy = yB - yA;
  const distance = Math.sqrt(dx * dx + dy * dy);
  circleContact[CircleContact.Depth] = a.radius + b.radius - distance;
  if (!wantsContact) return true;
  const normalX = distance > LEAST_LENGTH ? dx / distance : 1;
  const normalY = distance > LEAST_LENGTH ? dy / distance : 0;
  // The point is half way between the outlines. Its run across the normal is only rounding.
  const run = Math.max(normalX * dy - normalY * dx, 0);
  const height = 0.5 * (a.radius + (normalX * dx + normalY * dy - b.radius));
  circleContact[CircleContact.NormalX] = normalX;
  circleContact[CircleContact.NormalY] = normalY;
  circleContact[CircleContact.PointX] = xA + (normalX * height - normalY * run);
  circleContact[CircleContact.PointY] = yA + (normalY * height + normalX * run);
  return true;
}
