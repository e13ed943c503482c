import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Chord, findChord } from "../geometry/chord";
import { distanceToPoint } from "../geometry/closest-point";
import { outlineNoise } from "../geometry/measure";
import { Line, setLine } from "../geometry/primitives";
import { setLocalLine } from "../geometry/transform";
import { SAME_POINT_ROUNDINGS } from "../math/tolerances";
import { allocPiecesAround, allocPieceWalk, beginPieces, nextPiece } from "../search/piece-walk";
import { allocVolumeAround, setVolumeKind, VolumeKind } from "../spatial/query-volume";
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
  const entered = alloc<Line>();
  setLine(entered, ray.x + entry.enter * ray.dirX, ray.y + entry.enter * ray.dirY, entry.normalX, entry.normalY);
  const isInner = isInnerFace(entered, piece, whole, ray.noise + outlineNoise(piece));
  release(entered);
  return isInner;
}

/** Whether more of a piece's surface lies just outside it, along a world normal from a point of its outline. */
export function isInnerFace(normal: Line, piece: Piece, whole: Piece, noise: f64): bool {
  const x = normal.x + SAME_POINT_ROUNDINGS * noise * normal.dirX;
  const y = normal.y + SAME_POINT_ROUNDINGS * noise * normal.dirY;
  return piece.surface !== 0 && isOnSurface(whole, piece.surface, x, y, noise);
}

/**
 * `out` gets the first stretch of a world line that ends past `from`, and lies in a piece of `whole` that has that
 * `surface`. If none starts before `to`, both its ends are `to`.
 */
export function findCoveredStretch(out: Chord, whole: Piece, surface: i32, line: Line, from: f64, to: f64): void {
  out.enter = to;
  out.exit = to;
  if (surface === 0) return;
  const pieces = allocPieceWalk();
  const local = alloc<Line>();
  const chord = alloc<Chord>();
  const volume = allocVolumeAround(VolumeKind.Cast, line.x + from * line.dirX, line.y + from * line.dirY, 0);
  setVolumeKind(volume, VolumeKind.Cast, line.dirX, line.dirY);
  beginPieces(pieces, whole, volume, to - from);
  for (let piece = nextPiece(pieces, to - from); piece !== null; piece = nextPiece(pieces, max(out.enter - from, 0))) {
    setLocalLine(local, line, piece);
    if (piece.surface !== surface || !findChord(chord, local, piece.hull, piece.scale, piece.radius, 0, 0)) continue;
    const enter = max(chord.enter, from);
    if (chord.exit <= enter || enter > out.enter || (enter === out.enter && chord.exit <= out.exit)) continue;
    out.enter = enter;
    out.exit = chord.exit;
  }
  release(pieces);
}
