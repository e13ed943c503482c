// One ray against one placed piece.

import { Doubt, Edge, Scratch } from "../layout";
import { LEAST_LENGTH, PARALLEL, SOLID_SIDE } from "../math/precision";
import { clamp, lengthOf } from "../math/scalar";
import { chordDoubt, chordEnter, chordExit, chordNormalX, chordNormalY, findChord, setEntry } from "../narrow/chord";
import { findNearest, gapTo, nearestDistance, nearestX, nearestY } from "../narrow/nearest";
import { f64At, setF64 } from "../platform/memory";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import {
  convexOf,
  isOneWay,
  oneWayFacing,
  radiusOf,
  rotatedX,
  rotatedY,
  scaleOf,
  unrotatedX,
  unrotatedY,
} from "../shape/placed";
import { aimBeam, setBeamBox } from "../tree/beam";
import { localX, localY, outlineNoise, pointNoise } from "./point";

const X: i32 = Scratch.RayState;
const Y: i32 = X + 8;
const DIR_X: i32 = X + 16;
const DIR_Y: i32 = X + 24;
const LENGTH: i32 = X + 32;
const NOISE: i32 = X + 40;

export function rayLength(): f64 {
  return f64At(LENGTH);
}

export function rayNoise(): f64 {
  return f64At(NOISE);
}

export function rayX(distance: f64): f64 {
  return f64At(X) + distance * f64At(DIR_X);
}

export function rayY(distance: f64): f64 {
  return f64At(Y) + distance * f64At(DIR_Y);
}

/** Makes this the ray in hand, and the search's beam. */
export function aimRay(x: f64, y: f64, dx: f64, dy: f64): void {
  const length = lengthOf(dx, dy) > LEAST_LENGTH ? lengthOf(dx, dy) : 0;
  const noise = pointNoise(x, y, length);
  setF64(X, x);
  setF64(Y, y);
  setF64(DIR_X, length > 0 ? dx / length : 1);
  setF64(DIR_Y, length > 0 ? dy / length : 0);
  setF64(LENGTH, length);
  setF64(NOISE, noise);
  setBeamBox(Scratch.BodyBeam, x - 4 * noise, y - 4 * noise, x + 4 * noise, y + 4 * noise);
  aimBeam(Scratch.BodyBeam, f64At(DIR_X), f64At(DIR_Y), length);
}

/** Whether the ray hits. Leaves the distance and the world normal as the entry of `Scratch.Crossing`. */
export function rayHits(piece: i32): bool {
  const convex = convexOf(piece);
  const scale = scaleOf(piece);
  const radius = radiusOf(piece);
  const graze = f64At(NOISE) + outlineNoise(piece);
  const x = localX(piece, f64At(X), f64At(Y));
  const y = localY(piece, f64At(X), f64At(Y));
  const dx = unrotatedX(piece, f64At(DIR_X), f64At(DIR_Y));
  const dy = unrotatedY(piece, f64At(DIR_X), f64At(DIR_Y));
  if (!findChord(convex, scale, radius, graze, x, y, dx, dy)) return false;
  if (chordEnter() > rayLength() + graze || chordExit() < -graze) return false;

  let distance = clamp(chordEnter(), 0, rayLength());
  if (chordEnter() <= graze) {
    distance = 0;
    findNearest(convex, scale, x, y);
    const isInside = nearestDistance() - radius < -graze;
    if (isOneWay(piece) && (chordEnter() < -graze || rayLength() === 0)) return false;
    if (rayLength() === 0) {
      setEntry(0, nearestX(), nearestY(), Doubt.None);
    } else if (!isInside && leavesAtOnce(piece, graze, x, y, dx, dy)) {
      return false;
    } else if (isInside || chordDoubt() === Doubt.Seam) {
      setEntry(0, -f64At(DIR_X), -f64At(DIR_Y), Doubt.None);
      return !isOneWay(piece);
    } else if (chordEnter() < -graze) {
      setEntry(0, nearestX(), nearestY(), Doubt.Corner);
    }
  }
  const nx = chordNormalX();
  const ny = chordNormalY();
  setEntry(distance, rotatedX(piece, nx, ny), rotatedY(piece, nx, ny), chordDoubt());
  return !isOneWay(piece) || oneWayFacing(piece, chordNormalX(), chordNormalY()) > SOLID_SIDE;
}

/** For a ray that starts on the outline, with `Scratch.Nearest` set. At a corner, either face can be left by. */
function leavesAtOnce(piece: i32, graze: f64, x: f64, y: f64, dx: f64, dy: f64): bool {
  const convex = convexOf(piece);
  if (radiusOf(piece) > graze) return nearestX() * dx + nearestY() * dy > PARALLEL;
  if (edgeCount(convex) === 1) return true;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    if (normalX(edge) * dx + normalY(edge) * dy > PARALLEL && gapTo(edge, scaleOf(piece), x, y) >= -graze) return true;
  }
  return false;
}
