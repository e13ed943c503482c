// The shallowest face so far in a separating axis test, kept in `Scratch.Least`.

import { Axis, Head, Scratch } from "../layout";
import { f64At, i32At, setF64, toBit, toF64 } from "../platform/memory";

export function startFaces(): void {
  setF64(Scratch.Least + Axis.Depth, Number.POSITIVE_INFINITY);
}

/** Turns the normal to point away from `a`. */
export function finishFaces(a: i32): void {
  const sign = toF64(2 * toBit(i32At(Head.FaceOwner) === a) - 1);
  setF64(Scratch.Least + Axis.X, sign * f64At(Scratch.Least + Axis.X));
  setF64(Scratch.Least + Axis.Y, sign * f64At(Scratch.Least + Axis.Y));
}
