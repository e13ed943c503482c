// Whether a way out of one piece crosses a true surface. Asking the neighbours on the spot needs no
// flags, so it serves outlines, chains and tiles of any shape alike, and half-covered faces too.

import { findFlatStretch, Manifold } from "../convex/manifold";
import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { distanceToPoint } from "../geometry/closest-point";
import { ShapeKind } from "../geometry/hull";
import { support, thicknessOf } from "../geometry/measure";
import { Axis, Line, setLine, Vec2 } from "../geometry/primitives";
import { unrotateX, unrotateY } from "../geometry/transform";
import { quotient } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { findTouchPoint } from "../obstacle/touch";
import { allocPiecesAround, nextPiece } from "../search/piece-walk";
import { TileKind, tileKindAt, tileMapOf } from "../shapes/tile-map";
import { isOneWay, Piece } from "../world/piece";
import { world } from "../world/world";

/** A stretch is tried this many margins short of its ends, so that a mere touch in an inner corner is not hidden. */
const INSET_MARGINS: f64 = 4;

/**
 * Whether one piece is thin and the other is part of a surface. A thin piece can lie deep in a seam, and yet only touch
 * the pieces on either side.
 */
export function mayLieOnSeam(fixed: Piece, moving: Piece, slop: f64): bool {
  const thin = world().tolerance + slop;
  return (fixed.surface !== 0 && thicknessOf(moving) <= thin) || (moving.surface !== 0 && thicknessOf(fixed) <= thin);
}

/**
 * Whether a mover, shifted along `wayOut` out of a piece of its only body, would touch it where a neighbour covers
 * either.
 */
export function isHiddenWayOut(obstacle: Obstacle, wayOut: Axis, mover: Mover): bool {
  if (obstacle.fixed.surface === 0 && obstacle.moving.surface === 0) return false;
  if (leadsIntoFullTile(obstacle.fixed, wayOut, mover)) return true;
  const touch = alloc<Vec2>();
  findTouchPoint(touch, obstacle, wayOut);
  let isHidden = isHiddenAt(touch.x, touch.y, obstacle, wayOut, mover);
  // A thin piece that lies along a face may run on into a cut, at either end.
  if (!isHidden && mayLieOnSeam(obstacle.fixed, obstacle.moving, mover.slop)) {
    const ends = alloc<Manifold>();
    const margin = TOUCH_SLOPS * mover.slop;
    isHidden =
      findFlatStretch(ends, obstacle.fixed, obstacle.moving, wayOut, margin, INSET_MARGINS * margin) &&
      (isHiddenAt(ends.x1, ends.y1, obstacle, wayOut, mover) || isHiddenAt(ends.x2, ends.y2, obstacle, wayOut, mover));
  }
  release(touch);
  return isHidden;
}

/**
 * Whether a neighbour covers the point (x, y) of the fixed piece, or the point of the moving one that the way out
 * brings to it.
 */
function isHiddenAt(x: f64, y: f64, obstacle: Obstacle, wayOut: Axis, mover: Mover): bool {
  const margin = TOUCH_SLOPS * mover.slop;
  const normal = alloc<Line>();
  setLine(normal, x, y, wayOut.x, wayOut.y);
  let isHidden = isCovered(mover.onlyBody as Piece, obstacle.fixed, normal, margin);
  if (!isHidden) {
    setLine(normal, x - wayOut.x * wayOut.depth, y - wayOut.y * wayOut.depth, -wayOut.x, -wayOut.y);
    isHidden = isCovered(mover.shape, obstacle.moving, normal, margin);
  }
  release(normal);
  return isHidden;
}

/** Whether a neighbour of `piece` touches it at the start of an outward `normal`, and goes on along that. */
function isCovered(whole: Piece, piece: Piece, normal: Line, margin: f64): bool {
  if (piece.surface === 0) return false;
  const neighbors = allocPiecesAround(whole, normal.x, normal.y, margin);
  let other = nextPiece(neighbors, 0);
  while (other !== null && !covers(other, piece, normal, margin)) other = nextPiece(neighbors, 0);
  release(neighbors);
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

/** Whether a way out of a full tile leads into the next one, and that is of the same kind. This needs no search. */
function leadsIntoFullTile(tile: Piece, wayOut: Axis, mover: Mover): bool {
  const whole = mover.onlyBody as Piece;
  if (whole.hull.kind !== ShapeKind.TileMap) return false;
  const map = tileMapOf(whole.hull);
  const row = quotient(tile.part, map.columns);
  const column = tile.part - row * map.columns;
  const kind = tileKindAt(map, column, row) as TileKind;
  const x = unrotateX(whole, wayOut.x, wayOut.y);
  const y = unrotateY(whole, wayOut.x, wayOut.y);
  const across = i32(x >= Math.abs(y)) - i32(-x >= Math.abs(y));
  const up = i32(y > Math.abs(x)) - i32(-y > Math.abs(x));
  const isWide = min(map.tileWidth, map.tileHeight) * whole.scale > 2 * TOUCH_SLOPS * mover.slop;
  return kind.isFull && isWide && tileKindAt(map, column + across, row + up) === kind;
}
