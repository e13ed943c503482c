// The list of results in `Region.Hits`.

import { Head, Hit, Region, Scratch } from "../layout";
import { i32At, setF64, setI32 } from "../platform/memory";
import { regionAt, reserveItems } from "./regions";

export function hitCount(): i32 {
  return i32At(Head.HitCount);
}

/** Drops the rows from `count` on. */
export function keepHits(count: i32): void {
  setI32(Head.HitCount, count);
}

export function hitAt(index: i32): i32 {
  return regionAt(Region.Hits) + index * Hit.Size;
}

/** Appends a row. With no room left it halts, and gives scratch to write to, so that callers need no check. */
export function newHit(body: i32, part: i32, kind: i32): i32 {
  const count = hitCount();
  const fits = reserveItems(Region.Hits, count + 1, Hit.Size);
  if (fits) keepHits(count + 1);
  const hit = fits ? hitAt(count) : Scratch.Samples;
  setI32(hit + Hit.Body, body);
  setI32(hit + Hit.Part, part);
  setI32(hit + Hit.Kind, kind);
  return hit;
}

/** Adding 0 turns -0 into 0. */
export function describeHit(hit: i32, normalX: f64, normalY: f64, distance: f64, fraction: f64): void {
  setF64(hit + Hit.NormalX, normalX + 0);
  setF64(hit + Hit.NormalY, normalY + 0);
  setF64(hit + Hit.Distance, distance + 0);
  setF64(hit + Hit.Fraction, fraction + 0);
}

export function locateHit(hit: i32, x: f64, y: f64): void {
  setF64(hit + Hit.X, x + 0);
  setF64(hit + Hit.Y, y + 0);
}
