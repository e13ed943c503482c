// The scalar twin of sat.ts. Without vectors a screen would not pay, so it needs no sketches.

import { Bout } from "../layout";
import { scanFaces } from "../narrow/faces";

export function sketchCore(_convex: i32): void {}

export function sketchBox(_convex: i32, _halfWidth: f64, _halfHeight: f64): void {}

export function settleBouts(first: i32, end: i32): void {
  for (let bout = first; bout < end; bout += Bout.Size) scanFaces(bout);
}
