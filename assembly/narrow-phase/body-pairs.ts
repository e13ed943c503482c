// The narrow phase for bodies. It sorts a chunk's pairs into buckets by their two forms, so that each routine runs
// without unpredictable branches. A bucket lists indices of pairs, and is numbered by `bucketFor`.

import { collideBoxes, collideCircles, collideCirclesWithBoxes } from "../convex/closed-forms";
import { collideHulls, setSatPair } from "../convex/collide";
import { SAT_BATCH_SIZE, SatPair } from "../convex/sat";
import { findMinPenetrationAxes } from "../convex/sat-batch";
import {
  allocI32s,
  allocStructs,
  asF64s,
  discard,
  I32Array,
  i32sFrom,
  StructArray,
  U16Array,
  zeroStructs,
} from "../core/arrays";
import { Pair, Range } from "../core/indices";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { wordOf } from "../core/structs";
import { PlacedHull } from "../geometry/hull";
import { Axis, CenteredBox, setAxis } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { minInt } from "../math/math";
import { centeredBoxColumn, Flag, Form, flagColumn, rowsOf, shapeColumn, transformColumn } from "../world/columns";
import { allocPlacedBody } from "../world/piece";
import { world } from "../world/world";
import { Chunk } from "./chunk";
import { findPartContacts } from "./concave-pair";

const BUCKETS: i32 = Form.Count * Form.Count;
/** The vector routines read one past the end. */
const BUCKET_LENGTH: i32 = 260;

/** `out` gets the answers for `count` pairs of ids, from 1 to `CHUNK_SIZE`. */
export function collideBodyPairs(out: Chunk, pairs: StructArray<Pair>, count: i32): void {
  assert(count > 0 && count < BUCKET_LENGTH, "a chunk is within its size");
  const rows = rowsOf(pairs);
  const sizes = allocI32s(BUCKETS);
  const buckets = allocI32s(BUCKETS * BUCKET_LENGTH);
  prefetchPlacements(rows, count);
  fillBuckets(buckets, sizes, rows, count);
  if (sizes[bucketFor(Form.Circle, Form.Circle)] < count && sizes[bucketFor(Form.AlignedBox, Form.AlignedBox)] < count)
    prefetchShapes(rows, count);

  out.partContacts.count = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const size = sizes[bucket];
    if (size === 0) continue;
    const picked = i32sFrom(buckets, bucket * BUCKET_LENGTH);
    const formA: Form = bucket >> 2;
    const formB: Form = bucket & Flag.Form;
    if (formA === Form.Pieces || formB === Form.Pieces) {
      if (out.partContacts.count === 0) zeroStructs<Range>(out.partRanges, count);
      collideWithPieces(out, pairs, picked, size);
    } else if (formA === Form.Convex || formB === Form.Convex) {
      collideConvex(out.mtvs, pairs, picked, size);
    } else if (formA === Form.Circle && formB === Form.Circle) {
      collidePickedCircles<Axis>(out.mtvs, pairs, picked, size);
    } else {
      collideUnrotated(out.mtvs, rows, picked, size, formA, formB);
    }
  }
  release(sizes);
}

/** The same for bodies that are known to be circles. It spares a scattered read of their flags. */
export function collideCircleBodies(out: Chunk, pairs: StructArray<Pair>, count: i32): void {
  const all = allocI32s(count + 1);
  for (let i = 0; i < count; i++) all[i] = i;
  prefetchPlacements(rowsOf(pairs), count);
  out.partContacts.count = 0;
  collidePickedCircles<Axis>(out.mtvs, pairs, all, count);
  release(all);
}

/** `out[i]` gets the MTV of the circles `pairs[i]`, for each index in `picked`. That needs room for one more. */
export function collidePickedCircles<T extends Axis>(
  out: StructArray<T>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
): void {
  // An odd pair out is measured twice.
  picked[count] = picked[count - 1];
  collideCircles<T>(
    out,
    rowsOf(pairs),
    picked,
    count,
    asF64s<CenteredBox>(centeredBoxColumn()),
    offsetof<CenteredBox>() >> 3,
  );
}

function bucketFor(a: Form, b: Form): i32 {
  return a * Form.Count + b;
}

function bucketOf(flags: U16Array, rows: Pair): i32 {
  return bucketFor(flags[rows.a] & Flag.Form, flags[rows.b] & Flag.Form);
}

function fillBuckets(out: I32Array, outSizes: I32Array, rows: StructArray<Pair>, count: i32): void {
  const flags = flagColumn();
  for (let bucket = 0; bucket < BUCKETS; bucket++) outSizes[bucket] = 0;
  // The size of the first bucket stays in a register, which matters when all pairs are of one kind.
  const first = bucketOf(flags, rows[0]);
  const firstBucket = i32sFrom(out, first * BUCKET_LENGTH);
  let alike = 0;
  do firstBucket[alike] = alike;
  while (++alike < count && bucketOf(flags, rows[alike]) === first);
  outSizes[first] = alike;
  for (let i = alike; i < count; i++) {
    const bucket = bucketOf(flags, rows[i]);
    const size = outSizes[bucket];
    out[bucket * BUCKET_LENGTH + size] = i;
    outSizes[bucket] = size + 1;
  }
}

// These read a column for both bodies of each pair, in a loop so short that the cache misses overlap.

function prefetchPlacements(rows: StructArray<Pair>, count: i32): void {
  const transforms = transformColumn();
  let sum = 0;
  for (let i = 0; i < count; i++)
    sum ^= wordOf<Transform>(transforms[rows[i].a], 0) ^ wordOf<Transform>(transforms[rows[i].b], 0);
  discard(sum);
}

function prefetchShapes(rows: StructArray<Pair>, count: i32): void {
  const shapes = shapeColumn();
  let sum = 0;
  for (let i = 0; i < count; i++) sum ^= shapes[rows[i].a] ^ shapes[rows[i].b];
  discard(sum);
}

/** At least one of the forms is an unrotated box. */
function collideUnrotated(
  out: StructArray<Axis>,
  rows: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  formA: Form,
  formB: Form,
): void {
  const shapes = centeredBoxColumn();
  // An odd pair out is measured twice.
  picked[count] = picked[count - 1];
  if (formA !== formB) collideCirclesWithBoxes(out, rows, picked, count, shapes, formA === Form.Circle);
  else collideBoxes(out, rows, picked, count, shapes);
}

function collideConvex(out: StructArray<Axis>, pairs: StructArray<Pair>, picked: I32Array, count: i32): void {
  for (let first = 0; first < count; first += SAT_BATCH_SIZE) {
    const batch = allocStructs<SatPair>(SAT_BATCH_SIZE);
    let queued = 0;
    for (let i = first, end = minInt(first + SAT_BATCH_SIZE, count); i < end; i++) {
      const index = picked[i];
      queued = collideOrQueue(
        out[index],
        allocPlacedBody(pairs[index].a),
        allocPlacedBody(pairs[index].b),
        batch,
        queued,
      );
    }
    findMinPenetrationAxes(batch, queued);
    release(batch);
  }
}

/** Two small polygons join a batch of SAT tests, and any others are settled at once. Returns the batch's new size. */
function collideOrQueue(out: Axis, a: PlacedHull, b: PlacedHull, batch: StructArray<SatPair>, queued: i32): i32 {
  if (a.hull.isSmallPolygon && b.hull.isSmallPolygon) {
    setSatPair(batch[queued], out, a, b);
    return queued + 1;
  }
  collideHulls(out, a, b, world().tolerance);
  return queued;
}

function collideWithPieces(out: Chunk, pairs: StructArray<Pair>, picked: I32Array, count: i32): void {
  for (let i = 0; i < count; i++) {
    const index = picked[i];
    out.partRanges[index].first = out.partContacts.count;
    if (!failed()) findPartContacts(out.partContacts, pairs[index].a, pairs[index].b);
    out.partRanges[index].end = out.partContacts.count;
    setAxis(out.mtvs[index], 1, 0, 0);
  }
}
