import { setVec2, Vec2 } from "../geometry/primitives";
import { withoutNegativeZero } from "../math/math";
import { compareLabels, Piece } from "../world/piece";

export const enum HitKind {
  Surface,
  /** Where a mover enters a sensor. */
  Sensor,
  /** What a character ends up standing on. */
  Floor,
  /** The last wall that a character ran into, or else one that it rests against. */
  Wall,
  /** The last ceiling that a character ran into. */
  Ceiling,
  /** A body that a mover started in. Its distance is the depth. */
  Overlap,
}

/** The world point (x, y) on a piece's surface that a ray or a moving shape has met. */
@unmanaged
export class Hit extends Vec2 {
  /** Out of the surface. */
  normalX: f64;
  normalY: f64;
  /** From the start, along the path. */
  distance: f64;
  /** The share of the whole ray or step that came before. */
  fraction: f64;
  /** The labels of the piece. The body of a miss is -1. */
  body: i32;
  part: i32;
  key: i32;
  /** The body that moved, or -1. */
  mover: i32;
  kind: HitKind;
  /** Only set in the hits of a move. */
  moverPart: i32;
}

/** An item of a list of bodies. */
@unmanaged
export class BodyId {
  id: i32;
}

@unmanaged
export class BodyPart {
  body: i32;
  part: i32;
}

export function labelHit(out: Hit, piece: Piece, mover: i32, kind: HitKind): void {
  out.body = piece.body;
  out.part = piece.part;
  out.key = piece.key;
  out.mover = mover;
  out.kind = kind;
}

export function setHitNormal(out: Hit, normalX: f64, normalY: f64): void {
  out.normalX = withoutNegativeZero(normalX);
  out.normalY = withoutNegativeZero(normalY);
}

export function setHitDistance(out: Hit, distance: f64, fraction: f64): void {
  out.distance = withoutNegativeZero(distance);
  out.fraction = withoutNegativeZero(fraction);
}

export function setHitPoint(out: Hit, x: f64, y: f64): void {
  setVec2(out, withoutNegativeZero(x), withoutNegativeZero(y));
}

export function isMiss(hit: Hit): bool {
  return hit.body < 0;
}

/** Whether a piece loses a tie with a hit, so that the order in which an index yields pieces never shows. */
export function losesTie(piece: Piece, hit: Hit): bool {
  return !isMiss(hit) && compareLabels(piece, hit.body, hit.part, hit.key) > 0;
}

/** A tie goes to the lower id, and then to the lower part. */
export function hasLowerPart(hit: Hit, other: Hit): bool {
  return hit.body !== other.body ? hit.body < other.body : hit.part < other.part;
}

/** The order of the hits of a cast: by time, then by body, part, piece and place. */
export function isEarlier(hit: Hit, other: Hit): bool {
  if (hit.fraction !== other.fraction) return hit.fraction < other.fraction;
  if (hit.body !== other.body || hit.part !== other.part) return hasLowerPart(hit, other);
  if (hit.key !== other.key) return hit.key < other.key;
  return hit.x !== other.x ? hit.x < other.x : hit.y < other.y;
}
