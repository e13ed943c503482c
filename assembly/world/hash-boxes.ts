// The boxes of the bodies in a spatial hash.

import { I32Array, i32sFrom, structsFrom } from "../core/arrays";
import { forEachRange } from "../parallel/threads";
import { allocSpatialHash, GridBox, SpatialHash } from "../spatial/hash/hash";
import { chooseOrigin } from "../spatial/origin";
import { BodyList } from "./bodies";
import { boundBodies } from "./body-bounds";
import { locateBody } from "./update-index";

const GRAIN: i32 = 4096;

/** A hash that has the boxes of bodies in ascending order, still to be sorted. Without room, the call fails. */
export function allocHashOfBodies(bodies: BodyList): SpatialHash {
  const hash = allocSpatialHash(bodies.count);
  hash.ids = bodies.ids;
  hash.areIdsIndices = bodies.idEnd === bodies.count;
  chooseOrigin<I32Array>(hash, bodies.ids, bodies.count, locateBody);
  forEachRange<SpatialHash>(hash, hash.count, GRAIN, boundRange);
  return hash;
}

function boundRange(hash: SpatialHash, first: i32, end: i32): void {
  boundBodies(structsFrom<GridBox>(hash.boxes, first), i32sFrom(hash.ids, first), end - first, hash);
}
