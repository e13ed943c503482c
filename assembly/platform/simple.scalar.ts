// The scalar twin of simple.ts. It must give the same bits for every pair that touches.

import { Chunk, Region, Scratch, Spot, Stride } from "../layout";
import { LEAST_LENGTH } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { setResult } from "../narrow/chunk";
import { regionAt } from "../store/regions";
import { f64At, f64Cells, i32At, i32Cells, toBit, toF64 } from "./memory";

function signOf(value: f64): f64 {
  return toF64(1 - 2 * toBit(value < 0));
}

function setLesserAxis(position: i32, overlapX: f64, overlapY: f64, offsetX: f64, offsetY: f64): void {
  if (overlapY < overlapX) setResult(position, 0, signOf(offsetY), overlapY);
  else setResult(position, signOf(offsetX), 0, overlapX);
}

export function measureCircles(pairs: i32, from: i32, to: i32, centres: i32, stride: i32): void {
  const doubles = f64Cells();
  const ints = i32Cells();
  for (let list = from >> 2; list < to >> 2; list++) {
    const position = ints[list];
    const a = (centres + ints[(pairs >> 2) + 2 * position] * stride) >> 3;
    const b = (centres + ints[(pairs >> 2) + 2 * position + 1] * stride) >> 3;
    const dx = doubles[b] - doubles[a];
    const dy = doubles[b + 1] - doubles[a + 1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const apart = distance > LEAST_LENGTH;
    doubles[((Scratch.Measured + Chunk.NormalX) >> 3) + position] = apart ? dx / distance : 1;
    doubles[((Scratch.Measured + Chunk.NormalY) >> 3) + position] = apart ? dy / distance : 0;
    doubles[((Scratch.Measured + Chunk.Depth) >> 3) + position] = doubles[a + 2] + doubles[b + 2] - distance;
  }
}

export function measureBoxes(pairs: i32, from: i32, to: i32): void {
  const centres = regionAt(Region.Spots);
  const sizes = centres + Spot.HalfWidth;
  for (let list = from; list < to; list += 4) {
    const position = i32At(list);
    const a = i32At(pairs + position * Stride.Pair) * Spot.Size;
    const b = i32At(pairs + position * Stride.Pair + 4) * Spot.Size;
    const dx = f64At(centres + b) - f64At(centres + a);
    const dy = f64At(centres + b + 8) - f64At(centres + a + 8);
    const overlapX = f64At(sizes + a) + f64At(sizes + b) - Math.abs(dx);
    const overlapY = f64At(sizes + a + 8) + f64At(sizes + b + 8) - Math.abs(dy);
    setLesserAxis(position, overlapX, overlapY, dx, dy);
  }
}

export function measureAabbs(pairs: i32, from: i32, to: i32, aabbs: i32): void {
  for (let list = from; list < to; list += 4) {
    const position = i32At(list);
    const a = aabbs + i32At(pairs + position * Stride.Pair) * 32;
    const b = aabbs + i32At(pairs + position * Stride.Pair + 4) * 32;
    const right = f64At(a + 16) - f64At(b);
    const left = f64At(b + 16) - f64At(a);
    const up = f64At(a + 24) - f64At(b + 8);
    const down = f64At(b + 24) - f64At(a + 8);
    setLesserAxis(position, lesser(right, left), lesser(up, down), left - right, down - up);
  }
}

export function measureCircleBoxes(pairs: i32, from: i32, to: i32, circleSide: i32): void {
  const centres = regionAt(Region.Spots);
  const sizes = centres + Spot.HalfWidth;
  for (let list = from; list < to; list += 4) {
    const position = i32At(list);
    const pair = pairs + position * Stride.Pair;
    const a = centres + i32At(pair) * Spot.Size;
    const b = centres + i32At(pair + 4) * Spot.Size;
    const box = sizes + i32At(pair + 4 - circleSide) * Spot.Size;
    const radius = f64At(sizes + i32At(pair + circleSide) * Spot.Size);
    const dx = f64At(b) - f64At(a);
    const dy = f64At(b + 8) - f64At(a + 8);
    const gapX = Math.abs(dx) - f64At(box);
    const gapY = Math.abs(dy) - f64At(box + 8);
    const outX = greater(gapX, 0);
    const outY = greater(gapY, 0);
    const distance = Math.sqrt(outX * outX + outY * outY);
    if (distance > LEAST_LENGTH) {
      setResult(position, (outX / distance) * signOf(dx), (outY / distance) * signOf(dy), radius - distance);
    } else if (gapX < gapY) {
      setResult(position, 0, signOf(dy), radius - gapY);
    } else {
      setResult(position, signOf(dx), 0, radius - gapX);
    }
  }
}
