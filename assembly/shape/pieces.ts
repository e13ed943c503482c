// Walks the convex pieces of a placed body that lie in a beam.

import { Pieces } from "../layout";
import { i32At, setI32 } from "../platform/memory";

export function hasPieces(_whole: i32): bool {
  return false;
}

export function beginPieces(pieces: i32, whole: i32, _beam: i32): void {
  setI32(pieces + Pieces.Whole, whole);
}

/** The next placed piece, or 0. */
export function nextPiece(pieces: i32): i32 {
  const whole = i32At(pieces + Pieces.Whole);
  setI32(pieces + Pieces.Whole, 0);
  return whole;
}
