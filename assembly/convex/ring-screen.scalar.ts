// The scalar twin of ring-screen.ts.

import { allocF64s, StructArray } from "../core/arrays";
import { release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { CLEAR_TURN, LEAST_RING_SIZE } from "../math/tolerances";
import { MOST_RING_VERTICES, Ring, vertexOf, Winding } from "./ring";

/** Relative to the size of a pair, two ways to work out a gap differ by less than this. No edge is very short. */
const GAP_ERROR: f64 = 1e-4 * CLEAR_TURN;

export function windingOf(vertices: StructArray<Vec2>, count: i32): Winding {
  if (count < 3 || count > MOST_RING_VERTICES) return Winding.NotPlain;
  let beforeX = vertices[0].x - vertices[count - 1].x;
  let beforeY = vertices[0].y - vertices[count - 1].y;
  let size: f64 = 0;
  let least = FAR;
  let most = -FAR;
  let changes = 0;
  for (let i = 0; i < count; i++) {
    const next = vertices[i + 1 < count ? i + 1 : 0];
    const x = next.x - vertices[i].x;
    const y = next.y - vertices[i].y;
    const turn = beforeX * y - beforeY * x;
    if (turn < least) least = turn;
    if (turn > most) most = turn;
    changes += i32(y < 0) ^ i32(beforeY < 0);
    size += 0.5 * (Math.abs(x) + Math.abs(y));
    beforeX = x;
    beforeY = y;
  }
  if (changes !== 2 || size <= LEAST_RING_SIZE) return Winding.NotPlain;
  return i32(least > CLEAR_TURN * size * size) - i32(most < -CLEAR_TURN * size * size);
}

export function screenRingFaces(two: StructArray<Ring>): i32 {
  const gaps = allocF64s(2 * MOST_RING_VERTICES);
  let widest = -FAR;
  let faces = 0;
  for (let side = 0; side < 2; side++) {
    const own = two[side];
    const others = two[1 - side].vertices;
    const otherCount = two[1 - side].count;
    let from = vertexOf(own, 0);
    for (let i = 0; i < own.count; i++) {
      const to = vertexOf(own, i + 1);
      const x = to.x - from.x;
      const y = to.y - from.y;
      let lowest = FAR;
      for (let j = 0; j < otherCount; j++) {
        const height = y * (others[j].x - from.x) - x * (others[j].y - from.y);
        if (height < lowest) lowest = height;
      }
      const gap = lowest / lengthOf(x, y);
      if (gap > 0 && gap > GAP_ERROR * spanOf(two)) {
        release(gaps);
        return 0;
      }
      if (gap > widest) widest = gap;
      gaps[side * MOST_RING_VERTICES + i] = gap;
      from = to;
    }
  }
  const worthy = widest - GAP_ERROR * spanOf(two);
  for (let side = 0; side < 2; side++) {
    for (let bit = side * MOST_RING_VERTICES, end = bit + two[side].count; bit < end; bit++)
      faces |= i32(gaps[bit] >= worthy) << bit;
  }
  release(gaps);
  return faces;
}

function spanOf(two: StructArray<Ring>): f64 {
  const origin = two[0].vertices[0];
  let span: f64 = 0;
  for (let side = 0; side < 2; side++) {
    const vertices = two[side].vertices;
    for (let i = 0, count = two[side].count; i < count; i++)
      span += Math.abs(vertices[i].x - origin.x) + Math.abs(vertices[i].y - origin.y);
  }
  return span;
}
