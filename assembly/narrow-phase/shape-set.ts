// The shapes that a search for contacts runs on: the world's enabled bodies, or the flat arrays of a batch.

import { collideAabbs, collideCircles } from "../convex/closed-forms";
import { allocI32s, asF64s, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { alloc, release } from "../core/stack";
import { Aabb, Axis, Circle } from "../geometry/primitives";
import { minInt } from "../math/math";
import { world } from "../world/world";
import { collideRings, Rings } from "./batch-polygons";
import { collideBodyPairs, collideCircleBodies } from "./body-pairs";
import { Chunk } from "./chunk";

export const enum SetKind {
  Bodies,
  Circles,
  Aabbs,
  Polygons,
}

/** It says what the numbers in a pair refer to. Only the array of its kind is set, and the bounds of polygons. */
@unmanaged
export class ShapeSet {
  kind: SetKind;
  /** One more than the highest id or index. */
  end: i32;
  circles: StructArray<Circle>;
  aabbs: StructArray<Aabb>;
  rings: Rings;
}

export function allocShapeSet(kind: SetKind, end: i32): ShapeSet {
  const shapes = alloc<ShapeSet>();
  shapes.kind = kind;
  shapes.end = end;
  return shapes;
}

/** The narrow phase: `out` gets the answers for `count` pairs, from 1 to `CHUNK_SIZE`. */
export function collideChunk(out: Chunk, shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): void {
  if (shapes.kind === SetKind.Bodies) {
    if (world().nonCircleCount === 0) collideCircleBodies(out, pairs, count);
    else collideBodyPairs(out, pairs, count);
  } else if (shapes.kind === SetKind.Polygons) {
    collideRings(out.mtvs, shapes.rings, pairs, count);
  } else {
    const all = allocI32s(count + 1);
    for (let i = 0; i <= count; i++) all[i] = minInt(i, count - 1);
    if (shapes.kind === SetKind.Aabbs) collideAabbs(out.mtvs, pairs, all, count, shapes.aabbs);
    else collideCircles<Axis>(out.mtvs, pairs, all, count, asF64s<Circle>(shapes.circles), offsetof<Circle>() >> 3);
    release(all);
  }
}
