// The shape that a query puts in the world.

import type { Probe } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { checkPose } from "../check";
import { fieldsOf, unsupported } from "../misnamed";
import { checkShape } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import { writeProbe } from "../store/probe";
import type { Optional, Pose } from "../types";

/** Checks a user's shape and its pose, and writes them as the probe. */
export function writeShapeProbe(
  state: WorldState,
  shape: Shape,
  pose: Optional<Pose> | undefined,
  call: string,
): Probe {
  const geometry = checkShape(shape, `${call}: shape`);
  const checked = checkPose(pose, geometry, `${call}: pose`);
  return writeProbe(state.heap, state.bodies.shapes.borrow(geometry), geometry.halfWidth, geometry.halfHeight, checked);
}

/** For a call whose filter follows an optional pose, and was left out. A body's own options have a mask too. */
export function refuseFilterAsPose(pose: Optional<Pose>, call: string): void {
  const { mask, layer, ignore, sensors, oneWays } = fieldsOf(pose);
  const hasMask = typeof mask === "number" && layer === undefined;
  if (hasMask || ignore !== undefined || typeof (sensors ?? oneWays) === "boolean")
    throw unsupported(`${call}: pose`, "the fields of a filter", "the filter is the next argument");
}
