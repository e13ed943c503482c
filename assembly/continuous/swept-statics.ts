// The candidate pairs of a moving body and a static one.

import { allocI32s, allocStructs, I32Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { findBounds, pointNoise } from "../geometry/measure";
import { Circle, translate } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { CULL_SLACK, SEARCH_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { forEachRange } from "../parallel/threads";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { allocFilterOfBody, Include } from "../search/filter";
import { addIdPair, allocOwnBuffer, flushIds } from "../spatial/hash/pair-buffer";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { CULL_BATCH, listCirclesNearStatics } from "../statics/cull";
import { findBoundingCircles } from "../world/bounding-circles";
import { layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { isWanted, Steps } from "./steps";
import { SweptPairs, testSweptPairs } from "./swept-pairs";

/** The margin of a body for `updateStaticGrid`, since it is culled by a circle about the middle of its step. */
export function halfStepOf(steps: Steps, id: i32, _radius: f64): f64 {
  return 0.5 * lengthOf(steps.dxs[id], steps.dys[id]);
}

/** The static index must be up to date. */
export function findSweptStaticPairs(out: SweptPairs): void {
  forEachRange<SweptPairs>(out, out.hash.count, 2 * CULL_BATCH, searchRange);
}

function searchRange(shared: SweptPairs, first: i32, end: i32): void {
  const out = allocOwnBuffer<SweptPairs>(shared);
  const run = allocI32s(CULL_BATCH);
  const ids = out.hash.ids;
  const steps = out.steps;
  for (let next = first; next < end && !failed(); ) {
    let count = 0;
    for (; next < end && count < CULL_BATCH; next++) {
      run[count] = ids[next];
      count += i32(steps.wantsStatics || isWanted(steps, run[count]));
    }
    searchForRun(out, run, count);
  }
  flushIds<SweptPairs>(out, testSweptPairs);
  release(out);
}

function searchForRun(out: SweptPairs, ids: I32Array, count: i32): void {
  const circles = allocStructs<Circle>(CULL_BATCH);
  const near = allocI32s(CULL_BATCH);
  const steps = out.steps;
  findBoundingCircles(circles, ids, count);
  for (let i = 0; i < count; i++) {
    const circle = circles[i];
    translate(circle, 0.5 * steps.dxs[ids[i]], 0.5 * steps.dys[ids[i]]);
    circle.radius = (circle.radius + halfStepOf(steps, ids[i], 0)) * CULL_SLACK + pointNoise(circle.x, circle.y, 0);
  }
  const nearCount = listCirclesNearStatics(near, circles, count);
  for (let i = 0; i < nearCount && !failed(); i++) castAtStatics(out, ids[near[i]]);
  release(circles);
}

function castAtStatics(out: SweptPairs, id: i32): void {
  const volume = alloc<QueryVolume>();
  const length = aimVolume(volume, out.steps.dxs[id], out.steps.dys[id]);
  const shape = allocWholeBody(id);
  findBounds(volume, shape, SEARCH_SLOPS * slopFor(shape, length));
  const filter = allocFilterOfBody(id, layersOf(id).mask, Include.Statics | Include.Solids | Include.Sensors);
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, length); body !== null; body = nextBody(bodies, length))
    addIdPair<SweptPairs>(out, id, body.body, testSweptPairs);
  release(volume);
}
