import { alloc } from "../core/stack";
import { Aabb, setAabb } from "../geometry/primitives";
import { lengthOf } from "../math/math";

export const enum VolumeKind {
  /** Just the box. */
  Overlap,
  /** The box, swept along a direction. The nearest things come first. */
  Cast,
  /** The box, growing on all sides. The nearest things come first. */
  Nearest,
}

/**
 * What a search covers. How far a cast goes, or a box grows, is the `range` that is passed to each step of a walk,
 * so that the caller can shorten it as nearer things are found.
 */
@unmanaged
export class QueryVolume extends Aabb {
  /** A unit vector for a cast, and otherwise 0. */
  dirX: f64;
  dirY: f64;
  kind: VolumeKind;
}

export function setVolumeKind(out: QueryVolume, kind: VolumeKind, dirX: f64, dirY: f64): void {
  out.kind = kind;
  out.dirX = dirX;
  out.dirY = dirY;
}

/** A volume whose box is still to be set. */
export function allocVolume(kind: VolumeKind): QueryVolume {
  const volume = alloc<QueryVolume>();
  setVolumeKind(volume, kind, 0, 0);
  return volume;
}

/** The square that reaches `margin` from a point. */
export function allocVolumeAround(kind: VolumeKind, x: f64, y: f64, margin: f64): QueryVolume {
  const volume = allocVolume(kind);
  setAabb(volume, x - margin, y - margin, x + margin, y + margin);
  return volume;
}

/** Makes a volume a cast along the step (dx, dy), unless that has no length. Returns the length. */
export function aimVolume(out: QueryVolume, dx: f64, dy: f64): f64 {
  const length = lengthOf(dx, dy);
  if (length > 0) setVolumeKind(out, VolumeKind.Cast, dx / length, dy / length);
  else setVolumeKind(out, VolumeKind.Overlap, 0, 0);
  return length;
}
