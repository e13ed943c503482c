import { max } from "../core/arithmetic";
import { release } from "../core/stack";
import { Chord } from "../geometry/chord";
import { distanceToPoint } from "../geometry/closest-point";
import { outlineNoise } from "../geometry/measure";
import { SAME_POINT_ROUNDINGS } from "../math/tolerances";
import { allocPiecesAround, nextPiece } from "../search/piece-walk";
import { Piece } from "../world/piece";
import { Ray } from "./ray";

/**
 * Whether a world point is within `margin` of a piece of `whole` that has that `surface`. Below 0, it must be inside.
 */
export function isOnSurface(whole: Piece, surface: i32, x: f64, y: f64, margin: f64): bool {
  const pieces = allocPiecesAround(whole, x, y, max(margin, 0));
  let piece = nextPiece(pieces, 0);
  while (piece !== null && (piece.surface !== surface || distanceToPoint(piece, x, y) > margin))
    piece = nextPiece(pieces, 0);
  release(pieces);
  return piece !== null;
}

/**
 * Whether a ray enters a piece of `whole` by a face that is no part of the outline. It has then come through the
 * inside, which only a one-way shape lets it do unnoticed.
 */
export function entersInnerFace(ray: Ray, entry: Chord, piece: Piece, whole: Piece): bool {
  if (piece.surface === 0) return false;
  const noise = ray.noise + outlineNoise(piece);
  const x = ray.x + entry.enter * ray.dirX + SAME_POINT_ROUNDINGS * noise * entry.normalX;
  const y = ray.y + entry.enter * ray.dirY + SAME_POINT_ROUNDINGS * noise * entry.normalY;
  return isOnSurface(whole, piece.surface, x, y, noise);
}
