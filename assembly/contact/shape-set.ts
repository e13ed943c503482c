// The shapes that a search for contacts runs on: the world's bodies, or the flat arrays of a batch.

import { asF64s, discard, pushI32s, pushStructs, StructArray } from "../core/arrays";
import { minInt } from "../core/math";
import { pop, push } from "../core/stack";
import { wordOf } from "../core/structs";
import { collideAabbs, collideCircles } from "../geometry/closed-forms";
import { Hull, PlacedHull, setHull } from "../geometry/hull";
import { Aabb, Axis, Circle, Pair } from "../geometry/primitives";
import { SAT_BATCH_SIZE, SatPair } from "../geometry/sat";
import { findMinPenetrationAxes } from "../geometry/sat-batch";
import { setTransform } from "../geometry/transform";
import { BatchPolygon } from "./batch-polygons";
import { Chunk, collideOrQueue } from "./chunk";
import { collideBodyPairs } from "./narrow-bodies";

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
  polygons: StructArray<BatchPolygon>;
}

export function pushShapeSet(kind: SetKind, end: i32): ShapeSet {
  const shapes = push<ShapeSet>();
  shapes.kind = kind;
  shapes.end = end;
  return shapes;
}

/** The narrow phase: `out` gets the answers for `count` pairs, from 1 to `CHUNK_SIZE`. */
export function collideChunk(out: Chunk, shapes: ShapeSet, pairs: StructArray<Pair>, count: i32): void {
  if (shapes.kind === SetKind.Bodies) {
    collideBodyPairs(out, pairs, count);
  } else if (shapes.kind === SetKind.Polygons) {
    collidePolygons(out.mtvs, shapes.polygons, pairs, count);
  } else {
    const all = pushI32s(count + 1);
    for (let i = 0; i <= count; i++) all[i] = minInt(i, count - 1);
    if (shapes.kind === SetKind.Aabbs) collideAabbs(out.mtvs, pairs, all, count, shapes.aabbs);
    else collideCircles(out.mtvs, pairs, all, count, asF64s<Circle>(shapes.circles), offsetof<Circle>() >> 3);
    pop(all);
  }
}

function collidePolygons(
  out: StructArray<Axis>,
  polygons: StructArray<BatchPolygon>,
  pairs: StructArray<Pair>,
  count: i32,
): void {
  let sum = 0;
  for (let i = 0; i < count; i++) sum ^= touchHull(polygons[pairs[i].a].hull) ^ touchHull(polygons[pairs[i].b].hull);
  discard(sum);
  for (let first = 0; first < count; first += SAT_BATCH_SIZE) {
    const batch = pushStructs<SatPair>(SAT_BATCH_SIZE);
    let queued = 0;
    for (let i = first, end = minInt(first + SAT_BATCH_SIZE, count); i < end; i++)
      queued = collideOrQueue(
        out[i],
        pushPolygon(polygons[pairs[i].a]),
        pushPolygon(polygons[pairs[i].b]),
        batch,
        queued,
      );
    findMinPenetrationAxes(batch, queued);
    pop(batch);
  }
}

/** Reads a word of each of a hull's first cache lines. A loop of only this lets the misses overlap. */
function touchHull(hull: Hull): i32 {
  return (
    wordOf<Hull>(hull, 0) ^
    wordOf<Hull>(hull, 16) ^
    wordOf<Hull>(hull, 32) ^
    wordOf<Hull>(hull, 48) ^
    wordOf<Hull>(hull, 64)
  );
}

function pushPolygon(polygon: BatchPolygon): PlacedHull {
  const placed = push<PlacedHull>();
  setTransform(placed, polygon.x, polygon.y, 1, 0);
  setHull(placed, polygon.hull, 1);
  return placed;
}
