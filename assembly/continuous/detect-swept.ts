// Continuous collision detection: the first contact of every pair of bodies during one step of them all.

import { List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { reserveItems } from "../core/regions";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { allocCollidingBodies, BodyList } from "../world/bodies";
import { allocHashOfBodies } from "../world/hash-boxes";
import { world } from "../world/world";
import { Impact } from "./impact";
import { sortImpacts } from "./sort-impacts";
import { Steps } from "./steps";
import { findSweptDynamicPairs } from "./swept-dynamics";
import { allocSweptPairs } from "./swept-pairs";
import { findSweptStaticPairs } from "./swept-statics";

/** `out` gets the impacts, in order of their fractions, and then of a and b. The static index must be up to date. */
export function detectImpacts(out: List<Impact>, dynamics: BodyList, steps: Steps): void {
  const colliding = allocCollidingBodies(dynamics);
  const pairs = allocSweptPairs(steps, allocHashOfBodies(colliding));
  if (!failed()) findSweptDynamicPairs(pairs);
  if (world().staticCount > 0) findSweptStaticPairs(pairs);
  const count = i32(pairs.impactCount.value);
  if (
    !failed() &&
    reserveItems(Region.Pairs, count, offsetof<Impact>()) &&
    reserveItems(Region.Output, count, offsetof<Impact>())
  ) {
    openList<Impact>(out, Region.Output);
    out.count = count;
    sortImpacts(out.items, pairs.impacts, count);
  }
  release(colliding);
}
