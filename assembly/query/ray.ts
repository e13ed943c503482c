// One ray against one piece.

import { alloc, release } from "../core/stack";
import { Chord, Doubt, findChord, setEntry } from "../geometry/chord";
import { distanceToCore } from "../geometry/closest-point";
import { edgesOf, gapTo, isPoint } from "../geometry/hull";
import { outlineNoise, pointNoise } from "../geometry/measure";
import { Line, setLine, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, setLocalLine } from "../geometry/transform";
import { clamp, lengthOf } from "../math/math";
import { LEAST_LENGTH, PARALLEL } from "../math/tolerances";
import { isOneWay, isSolidSide, Piece } from "../world/piece";

/** A ray from (x, y) to (x + dx, y + dy), as users give it. */
@unmanaged
export class RayInput extends Vec2 {
  dx: f64;
  dy: f64;
}

/** In the world. One with no length points along +x. */
@unmanaged
export class Ray extends Line {
  length: f64;
  /** The rounding of its points. */
  noise: f64;
}

export function allocRay(given: RayInput): Ray {
  const ray = alloc<Ray>();
  const length = lengthOf(given.dx, given.dy);
  const hasLength = length > LEAST_LENGTH;
  setLine(ray, given.x, given.y, hasLength ? given.dx / length : 1, hasLength ? given.dy / length : 0);
  ray.length = hasLength ? length : 0;
  ray.noise = pointNoise(given.x, given.y, ray.length);
  return ray;
}

/** Whether a ray hits a piece. The entry of `out` gets the distance and the world normal. `seams` is as in `Hull`. */
export function castRayAtPiece(out: Chord, ray: Ray, piece: Piece, seams: i32): bool {
  const graze = ray.noise + outlineNoise(piece);
  const local = alloc<Line>();
  setLocalLine(local, ray, piece);
  let hits = findChord(out, local, piece.hull, piece.scale, piece.radius, graze, seams);
  hits = hits && out.enter <= ray.length + graze && out.exit >= -graze;
  if (hits && out.enter <= graze) hits = hitsAtStart(out, ray, local, piece, graze);
  else if (hits) hits = finishEntry(out, piece, clamp(out.enter, 0, ray.length));
  release(local);
  return hits;
}

/** Turns an entry's normal into world axes. False if it is not on a solid side. */
function finishEntry(chord: Chord, piece: Piece, distance: f64): bool {
  const nx = chord.normalX;
  const ny = chord.normalY;
  setEntry(chord, distance, rotateX(piece, nx, ny), rotateY(piece, nx, ny), chord.doubt);
  return isSolidSide(piece, chord.normalX, chord.normalY);
}

/** Whether a ray that starts on or in a piece hits it there. `chord` has its local chord, and gets the entry. */
function hitsAtStart(chord: Chord, ray: Ray, local: Line, piece: Piece, graze: f64): bool {
  const normal = alloc<Vec2>();
  const isInside = distanceToCore(normal, piece.hull, piece.scale, local.x, local.y) - piece.radius < -graze;
  const nx = normal.x;
  const ny = normal.y;
  release(normal);

  if (isOneWay(piece)) {
    if (isInside || ray.length === 0 || leavesAtOnce(local, piece, nx, ny, graze)) return false;
    setEntry(chord, 0, nx, ny, Doubt.None);
    if (piece.radius <= graze) takeSolidFace(chord, local, piece, graze);
    if (chord.normalX * local.dirX + chord.normalY * local.dirY >= -PARALLEL) return false;
  } else if (ray.length === 0) {
    setEntry(chord, 0, nx, ny, Doubt.None);
  } else if (!isInside && leavesAtOnce(local, piece, nx, ny, graze)) {
    return false;
  } else if (isInside || chord.doubt === Doubt.Seam) {
    setEntry(chord, 0, -ray.dirX, -ray.dirY, Doubt.None);
    return true;
  } else if (chord.enter < -graze) {
    setEntry(chord, 0, nx, ny, Doubt.Corner);
  }
  return finishEntry(chord, piece, 0);
}

/** For a local line that starts at a corner of a one-way piece: the entry gets the normal of the face that is solid. */
function takeSolidFace(entry: Chord, line: Line, piece: Piece, graze: f64): void {
  for (let i = 0; i < piece.hull.count; i++) {
    const edge = edgesOf(piece.hull)[i];
    const nx = edge.normalX;
    const ny = edge.normalY;
    const isEntered = nx * line.dirX + ny * line.dirY < -PARALLEL && gapTo(edge, piece.scale, line.x, line.y) >= -graze;
    if (isEntered && isSolidSide(piece, rotateX(piece, nx, ny), rotateY(piece, nx, ny)))
      setEntry(entry, 0, nx, ny, Doubt.None);
  }
}

/**
 * For a local line that starts on the outline, where that has the given normal. At a corner, either face can be
 * left by.
 */
function leavesAtOnce(line: Line, piece: Piece, normalX: f64, normalY: f64, graze: f64): bool {
  if (piece.radius > graze) return normalX * line.dirX + normalY * line.dirY > PARALLEL;
  if (isPoint(piece.hull)) return true;
  for (let i = 0; i < piece.hull.count; i++) {
    const edge = edgesOf(piece.hull)[i];
    const leaves = edge.normalX * line.dirX + edge.normalY * line.dirY > PARALLEL;
    if (leaves && gapTo(edge, piece.scale, line.x, line.y) >= -graze) return true;
  }
  return false;
}
