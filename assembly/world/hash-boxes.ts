// The boxes of the bodies in a spatial hash.

import { I32Array, i32sFrom, structsFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { forEachRange } from "../parallel/threads";
import { GridBox, SpatialHash } from "../spatial/hash/hash";
import { boundBodies } from "./body-bounds";

const GRAIN: i32 = 4096;

@unmanaged
class HashedBodies {
  hash: SpatialHash;
  ids: I32Array;
}

/** Gives a hash that has its origin the boxes of the bodies `ids`. */
export function boundHashedBodies(hash: SpatialHash, ids: I32Array): void {
  const bodies = alloc<HashedBodies>();
  bodies.hash = hash;
  bodies.ids = ids;
  forEachRange<HashedBodies>(bodies, hash.count, GRAIN, boundRange);
  release(bodies);
}

function boundRange(bodies: HashedBodies, first: i32, end: i32): void {
  boundBodies(structsFrom<GridBox>(bodies.hash.boxes, first), i32sFrom(bodies.ids, first), end - first, bodies.hash);
}
