// Rays against the world.

import { Doubt, Hit, HitKind, Limit, Placed, Scratch, Status } from "../layout";
import { chordDoubt, chordEnter, chordNormalX, chordNormalY } from "../narrow/chord";
import { allWithin } from "../platform/bounds";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { nextPiece } from "../shape/pieces";
import { bodyOf, comparePieces, partOf } from "../shape/placed";
import { describeHit, keepHits, locateHit, newHit } from "../store/hits";
import { halt, running } from "../store/regions";
import { limitSearch } from "../tree/beam";
import { aimRay, rayHits, rayLength, rayNoise, rayX, rayY } from "./ray";
import { firstBody, firstPiece, nextBody, openSearch } from "./search";

/** The first hit so far, and the labels of its piece. */
const FIRST: i32 = Scratch.Result;
const FIRST_PIECE: i32 = Scratch.Restored;
/** Hits within this many roundings of each other are at one point. */
const SAME_POINT: f64 = 64;

function rememberPiece(piece: i32): void {
  for (let field: i32 = Placed.Body; field <= Placed.Piece; field += 4)
    setI32(FIRST_PIECE + field, i32At(piece + field));
}

function describeCrossing(hit: i32): void {
  const distance = chordEnter();
  describeHit(hit, chordNormalX(), chordNormalY(), distance, distance > 0 ? distance / rayLength() : 0);
  locateHit(hit, rayX(distance), rayY(distance));
}

/** Leaves the first hit of the ray in hand in `Scratch.Result`. A miss has body -1. */
function castRay(): void {
  let doubt = -1;
  setI32(FIRST + Hit.Body, -1);
  describeHit(FIRST, 0, 0, rayLength(), 1);
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    for (let piece = firstPiece(body); piece !== 0; piece = nextPiece(Scratch.OtherPieces)) {
      if (!rayHits(piece) || chordEnter() > f64At(FIRST + Hit.Distance)) continue;
      if (chordEnter() === f64At(FIRST + Hit.Distance) && doubt >= 0 && comparePieces(piece, FIRST_PIECE) > 0) continue;
      doubt = chordDoubt();
      rememberPiece(piece);
      setI32(FIRST + Hit.Body, bodyOf(piece));
      setI32(FIRST + Hit.Part, partOf(piece));
      describeCrossing(FIRST);
      limitSearch(chordEnter() + SAME_POINT * rayNoise());
    }
  }
  if (doubt > Doubt.None) borrowSurerNormal(doubt);
}

/** A ray into a seam meets two corners, and one of them by a hidden face. The other has the true normal. */
function borrowSurerNormal(firstDoubt: i32): void {
  let doubt = firstDoubt;
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    for (let piece = firstPiece(body); piece !== 0; piece = nextPiece(Scratch.OtherPieces)) {
      if (!rayHits(piece) || chordEnter() > f64At(FIRST + Hit.Distance) + 0.5 * SAME_POINT * rayNoise()) continue;
      if (chordDoubt() >= firstDoubt || chordDoubt() > doubt) continue;
      if (chordDoubt() === doubt && comparePieces(piece, FIRST_PIECE) > 0) continue;
      doubt = chordDoubt();
      rememberPiece(piece);
      setF64(FIRST + Hit.NormalX, chordNormalX() + 0);
      setF64(FIRST + Hit.NormalY, chordNormalY() + 0);
    }
  }
}

export function raycast(x: f64, y: f64, dx: f64, dy: f64): void {
  if (!openSearch()) return;
  aimRay(x, y, dx, dy);
  castRay();
}

/** Lists a hit for every piece on the ray, in no fixed order. `Hit.Mover` holds the piece. */
export function raycastAll(x: f64, y: f64, dx: f64, dy: f64): void {
  keepHits(0);
  raycast(x, y, dx, dy);
  if (!running() || i32At(FIRST + Hit.Body) < 0) return;
  aimRay(x, y, dx, dy);
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    for (let piece = firstPiece(body); piece !== 0; piece = nextPiece(Scratch.OtherPieces)) {
      if (!rayHits(piece)) continue;
      const hit = newHit(bodyOf(piece), partOf(piece), HitKind.Surface);
      setI32(hit + Hit.Mover, i32At(piece + Placed.Piece));
      describeCrossing(hit);
      if (chordEnter() > f64At(FIRST + Hit.Distance) || chordDoubt() === Doubt.None) continue;
      setF64(hit + Hit.NormalX, f64At(FIRST + Hit.NormalX));
      setF64(hit + Hit.NormalY, f64At(FIRST + Hit.NormalY));
    }
  }
}

/** Casts f64 x, y, dx, dy records. After them it writes the columns fraction, normalX, normalY, body and part. */
export function raycastMany(rays: i32, count: i32): void {
  if (!allWithin(rays, count * 4, toF64(Limit.Coordinate))) {
    halt(Status.BadNumber);
    return;
  }
  if (!openSearch()) return;
  const out = rays + count * 32;
  for (let i = 0; i < count; i++) {
    const ray = rays + i * 32;
    aimRay(f64At(ray), f64At(ray + 8), f64At(ray + 16), f64At(ray + 24));
    castRay();
    const body = i32At(FIRST + Hit.Body);
    setF64(out + i * 8, f64At(FIRST + Hit.Fraction));
    setF64(out + (count + i) * 8, f64At(FIRST + Hit.NormalX));
    setF64(out + (2 * count + i) * 8, f64At(FIRST + Hit.NormalY));
    setI32(out + count * 24 + i * 4, body);
    setI32(out + count * 28 + i * 4, body < 0 ? 0 : i32At(FIRST + Hit.Part));
  }
}
