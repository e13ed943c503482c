// Whether a way out of one piece crosses a true surface. Asking the neighbours on the spot needs no
// flags, so it serves outlines, chains and tiles of any shape alike, and half-covered faces too.

import { Obstacle, Placed, Scratch } from "../layout";
import { storeWitness } from "../narrow/points";
import { f64At, i32At } from "../platform/memory";
import { distanceTo } from "../query/point";
import { slop } from "../query/search";
import { reachAlong } from "../shape/measure";
import { beginPieces, nextPiece } from "../shape/pieces";
import { isOneWay, placedX, placedY } from "../shape/placed";
import { holdBeam, setBeamBox } from "../tree/beam";

export function surfaceId(piece: i32): i32 {
  return i32At(piece + Placed.Surface);
}

/** Whether a neighbour of `piece` touches it at (x, y), and goes on past the plane with that normal. */
function isCovered(whole: i32, piece: i32, x: f64, y: f64, nx: f64, ny: f64): bool {
  if (surfaceId(piece) === 0) return false;
  const margin = 2 * slop();
  setBeamBox(Scratch.PieceBeam, x - margin, y - margin, x + margin, y + margin);
  holdBeam(Scratch.PieceBeam);
  beginPieces(Scratch.OtherPieces, whole, Scratch.PieceBeam);
  for (let other = nextPiece(Scratch.OtherPieces); other !== 0; other = nextPiece(Scratch.OtherPieces)) {
    if (surfaceId(other) !== surfaceId(piece) || (isOneWay(other) && !isOneWay(piece))) continue;
    const beyond = nx * (placedX(other) - x) + ny * (placedY(other) - y) + reachAlong(other, nx, ny);
    if (beyond > margin && distanceTo(other, x, y) <= margin) return true;
  }
  return false;
}

/** Whether the mover, pushed `depth` along a normal of an obstacle, would touch it where either is covered. */
export function isHidden(obstacle: i32, nx: f64, ny: f64, depth: f64): bool {
  const fixed = obstacle + Obstacle.Fixed;
  const mover = obstacle + Obstacle.Mover;
  if (surfaceId(fixed) === 0 && surfaceId(mover) === 0) return false;
  storeWitness(Scratch.Box, fixed, mover, nx, ny);
  const x = f64At(Scratch.Box);
  const y = f64At(Scratch.Box + 8);
  return (
    isCovered(Scratch.Other, fixed, x, y, nx, ny) ||
    isCovered(Scratch.Mover, mover, x - nx * depth, y - ny * depth, -nx, -ny)
  );
}
