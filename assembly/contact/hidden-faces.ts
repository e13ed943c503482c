// Whether a way out of one piece crosses a true surface. Asking the neighbours on the spot needs no
// flags, so it serves outlines, chains and tiles of any shape alike, and half-covered faces too.

import { pop, push } from "../core/stack";
import { TOUCH_SLOPS } from "../core/tolerances";
import { distanceToPoint } from "../geometry/closest-point";
import { support } from "../geometry/measure";
import { Axis, Line, setLine } from "../geometry/primitives";
import { Mover } from "../penetration/mover";
import { findTouchPoint, Obstacle } from "../penetration/obstacle";
import { beginPieces, nextPiece, pushPieceWalk } from "../query/piece-walk";
import { pushVolumeAround, VolumeKind } from "../spatial/query-volume";
import { isOneWay, Piece } from "../world/piece";

/**
 * Whether the mover, pushed along `wayOut` out of an obstacle, would touch it where a neighbour covers either piece.
 * `body` is the whole that the fixed piece belongs to.
 */
export function isHiddenWayOut(obstacle: Obstacle, wayOut: Axis, mover: Mover, body: Piece): bool {
  if (obstacle.fixed.surface === 0 && obstacle.moving.surface === 0) return false;
  const margin = TOUCH_SLOPS * mover.slop;
  const touch = push<Line>();
  findTouchPoint(touch, obstacle, wayOut);
  setLine(touch, touch.x, touch.y, wayOut.x, wayOut.y);
  let isHidden = isCovered(body, obstacle.fixed, touch, margin);
  if (!isHidden) {
    setLine(touch, touch.x - wayOut.x * wayOut.depth, touch.y - wayOut.y * wayOut.depth, -wayOut.x, -wayOut.y);
    isHidden = isCovered(mover.shape, obstacle.moving, touch, margin);
  }
  pop(touch);
  return isHidden;
}

/** Whether a neighbour of `piece` touches it at the start of an outward `normal`, and goes on along that. */
function isCovered(whole: Piece, piece: Piece, normal: Line, margin: f64): bool {
  if (piece.surface === 0) return false;
  const volume = pushVolumeAround(VolumeKind.Overlap, normal.x, normal.y, margin);
  const neighbors = pushPieceWalk();
  beginPieces(neighbors, whole, volume, 0);
  let other = nextPiece(neighbors, 0);
  while (other !== null && !covers(other, piece, normal, margin)) other = nextPiece(neighbors, 0);
  pop(volume);
  return other !== null;
}

function covers(other: Piece, piece: Piece, normal: Line, margin: f64): bool {
  if (other.surface !== piece.surface || (isOneWay(other) && !isOneWay(piece))) return false;
  const toPosition = normal.dirX * (other.x - normal.x) + normal.dirY * (other.y - normal.y);
  return (
    toPosition + support(other, normal.dirX, normal.dirY) > margin &&
    distanceToPoint(other, normal.x, normal.y) <= margin
  );
}
