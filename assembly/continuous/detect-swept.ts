// Continuous collision detection: the first contact of every pair of bodies during one step of them all.

import { I32Array, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { List, openList } from "../core/list";
import { minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { sortStructs } from "../core/sort";
import { pop } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { BodyList, pushCollidingBodies } from "../world/bodies";
import { world } from "../world/world";
import { Impact } from "./impact";
import { Steps } from "./steps";
import { findSweptDynamicPairs } from "./swept-dynamics";
import { pushSweptPairs } from "./swept-pairs";
import { findSweptStaticPairs } from "./swept-statics";

/** `out` gets the impacts, in order of their fractions, and then of a and b. The static index must be up to date. */
export function detectImpacts(out: List<Impact>, dynamics: BodyList, steps: Steps): void {
  const pairs = pushSweptPairs(steps);
  const colliding = pushCollidingBodies(dynamics);
  findSweptDynamicPairs(pairs, colliding);
  if (world().staticCount > 0) findSweptStaticPairs(pairs, colliding);
  const count = pairs.impactCount;
  if (
    !failed() &&
    reserveItems(Region.Pairs, count, offsetof<Impact>()) &&
    reserveItems(Region.Output, count, offsetof<Impact>()) &&
    reserveItems(Region.Work, 2 * count + 1, 4)
  ) {
    openList<Impact>(out, Region.Output);
    out.count = count;
    sortImpacts(out.items, pairs.impacts, count);
  }
  pop(pairs);
}

/** A bucket sort, which leaves about one impact to a bucket. It counts in `Region.Work`. */
function sortImpacts(out: StructArray<Impact>, impacts: StructArray<Impact>, count: i32): void {
  const buckets = 2 * count;
  const ends = regionAs<I32Array>(Region.Work);
  zeroI32s(ends, buckets + 1);
  for (let i = 0; i < count; i++) {
    const next = bucketOf(impacts[i], count) + 1;
    ends[next] = ends[next] + 1;
  }
  for (let bucket = 1; bucket < buckets; bucket++) ends[bucket] = ends[bucket] + ends[bucket - 1];
  // Each entry starts as its bucket's first place, and ends as the place after its last.
  for (let i = 0; i < count; i++) {
    const bucket = bucketOf(impacts[i], count);
    copy<Impact>(out[ends[bucket]], impacts[i]);
    ends[bucket] = ends[bucket] + 1;
  }
  for (let bucket = 0, first = 0; bucket < buckets; first = ends[bucket++]) {
    if (ends[bucket] - first > 1) sortStructs<Impact>(structsFrom<Impact>(out, first), ends[bucket] - first, isEarlier);
  }
}

/** The first `count` buckets are for the pairs that start in overlap, by a. As many more are for the rest, by time. */
function bucketOf(impact: Impact, count: i32): i32 {
  if (impact.fraction === 0) return i32((f64(impact.a) * f64(count)) / f64(world().idEnd));
  return count + minInt(i32(impact.fraction * f64(count)), count - 1);
}

function isEarlier(one: Impact, other: Impact): bool {
  if (one.fraction !== other.fraction) return one.fraction < other.fraction;
  return one.a !== other.a ? one.a < other.a : one.b < other.b;
}
