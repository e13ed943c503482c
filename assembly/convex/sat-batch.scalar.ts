// The scalar twin of sat-batch.ts.

import { StructArray } from "../core/arrays";
import { findMinPenetrationAxis, SatPair } from "./sat";

export function findMinPenetrationAxes(pairs: StructArray<SatPair>, count: i32): void {
  for (let i = 0; i < count; i++) findMinPenetrationAxis(pairs[i].out, pairs[i].a, pairs[i].b);
}
