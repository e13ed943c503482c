// The scalar twin of rotations.ts.

import { F64Array, PointerArray } from "../core/arrays";
import { setRotation, Transform } from "./transform";

export function setRotations(outs: PointerArray<Transform>, angles: F64Array, count: i32): void {
  for (let i = 0; i < count; i++) setRotation(outs[i], angles[i]);
}
