// The candidate pairs of a moving body and a static one.

import { allocI32s, I32Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { findBounds, pointNoise } from "../geometry/measure";
import { translate } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { CULL_SLACK, SEARCH_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { forEachRange } from "../parallel/threads";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter, Include } from "../search/filter";
import { addIdPair, allocOwnBuffer, flushIds } from "../spatial/hash/pair-buffer";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { describeBody, UprightBody } from "../walls/upright-body";
import { castAtWall } from "../walls/wall-contact";
import { hasWallOf, isComplete } from "../walls/wall-list";
import { WALL_BATCH } from "../walls/wall-pairs";
import {
  allocWallPass,
  filterOf,
  findWalls,
  listNextGroup,
  measureGroup,
  NearBody,
  unionOfMasks,
  WallPass,
} from "../walls/wall-pass";
import { findBoundingCircles } from "../world/bounding-circles";
import { allocWholeBody } from "../world/piece";
import { world } from "../world/world";
import { isWanted } from "./steps";
import { SweptPairs, testSweptPairs } from "./swept-pairs";

/** The wall grid and the static index must be up to date. */
export function findSweptStaticPairs(out: SweptPairs): void {
  forEachRange<SweptPairs>(out, out.hash.count, 2 * WALL_BATCH, searchRange);
}

function searchRange(shared: SweptPairs, first: i32, end: i32): void {
  const out = allocOwnBuffer<SweptPairs>(shared);
  const run = allocI32s(WALL_BATCH);
  const pass = allocWallPass<UprightBody>(Include.Solids | Include.Sensors);
  const ids = out.hash.ids;
  const steps = out.steps;
  for (let next = first; next < end && !failed(); ) {
    let count = 0;
    for (; next < end && count < WALL_BATCH; next++) {
      run[count] = ids[next];
      count += i32(steps.wantsStatics || isWanted(steps, run[count]));
    }
    searchForRun(out, pass, run, count);
  }
  flushIds<SweptPairs>(out, testSweptPairs);
  release(out);
}

/** Each body is taken as a circle about the middle of its step. */
function searchForRun(out: SweptPairs, pass: WallPass, ids: I32Array, count: i32): void {
  const steps = out.steps;
  const tolerance = world().tolerance;
  findBoundingCircles(pass.circles, ids, count);
  for (let i = 0; i < count; i++) {
    const circle = pass.circles[i];
    const dx = 0.5 * steps.dxs[ids[i]];
    const dy = 0.5 * steps.dys[ids[i]];
    translate(circle, dx, dy);
    circle.radius = (circle.radius + lengthOf(dx, dy) + tolerance) * CULL_SLACK + pointNoise(circle.x, circle.y, 0);
  }
  findWalls(pass, ids, count, unionOfMasks(ids, count));
  while (listNextGroup(pass)) {
    for (let i = 0; i < pass.groupSize; i++) {
      const id = pass.group[i].id;
      describeBody(pass.group[i].body, id, lengthOf(steps.dxs[id], steps.dys[id]), FAR);
    }
    measureGroup(pass);
    for (let i = 0; i < pass.groupSize; i++) {
      if (isComplete(pass.group[i])) castAtWalls(out, pass.group[i]);
      else castAtStatics(out, pass.group[i].id, filterOf(pass, pass.group[i].id));
    }
  }
}

function castAtWalls(out: SweptPairs, near: NearBody): void {
  const body = near.body;
  const radius = body.radius;
  let paired = 0;
  for (let i = 0; i < near.count; i++) {
    const wall = near.items[i];
    const contact = near.contacts[i];
    body.radius = radius + (wall.rim - wall.radius);
    const isIn = contact.depth + (wall.rim - wall.radius) > body.slop;
    if (!isIn && castAtWall(body, contact, out.steps.dxs[near.id], out.steps.dys[near.id]) === 1) continue;
    if (hasWallOf(near, paired, wall.body)) continue;
    addIdPair<SweptPairs>(out, near.id, wall.body, testSweptPairs);
    near.items[paired++] = wall;
  }
}

/** For a body that is large or fast, or among very many walls. */
function castAtStatics(out: SweptPairs, id: i32, filter: BodyFilter): void {
  const volume = alloc<QueryVolume>();
  const length = aimVolume(volume, out.steps.dxs[id], out.steps.dys[id]);
  const shape = allocWholeBody(id);
  findBounds(volume, shape, SEARCH_SLOPS * slopFor(shape, length));
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, length); body !== null; body = nextBody(bodies, length))
    addIdPair<SweptPairs>(out, id, body.body, testSweptPairs);
  release(volume);
}
