// Works out the members' displacements from the planes. First each yields some of its step, and then rounds of
// corrections part the pairs.

import { projectOutside } from "../convex/projection";
import { bitCount, max, oneIfGreater } from "../core/arithmetic";
import { StructArray, structsFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { dot, setVec2, translate, Vec2 } from "../geometry/primitives";
import { wordsFor } from "../math/bit-set";
import { forEachRange } from "../parallel/threads";
import { world } from "../world/world";
import { CROWD_GRAIN, Crowd, sumsOfThread, WallPlane } from "./crowd";
import { fanOut } from "./heaps";
import { yieldSteps } from "./member-loops";
import { areSurfaces, markBlockers, wallSlack } from "./projection";
import { applyCorrections, findStrengths, pushOffWalls, sumCorrections } from "./round-loops";

/** Call `takeLoads` first. `relaxation` is that of the last round. Returns whether any pair has pushed. */
export function runRounds(crowd: Crowd, count: i32, relaxation: f64): bool {
  const words = wordsFor(crowd.pairCount);
  if (!crowd.isAllCircles) forEachRange<Crowd>(crowd, crowd.pairCount, CROWD_GRAIN, fanOut);
  forEachRange<Crowd>(crowd, words, CROWD_GRAIN >> 5, findStrengths);
  for (let left = count; left > 0 && words > 0 && !failed(); left--) {
    // The early rounds overshoot, which carries a push further through a crowd. The last calms what they stir up.
    crowd.relaxation = relaxation * f64(left);
    forEachRange<Crowd>(crowd, words, CROWD_GRAIN >> 5, sumCorrections);
    forEachRange<Crowd>(crowd, crowd.count, CROWD_GRAIN, applyCorrections);
    forEachRange<Crowd>(crowd, i32(crowd.wallPlaneCount.value), CROWD_GRAIN, left > 1 ? clampRoughly : clampExactly);
  }
  let pushedCount = 0;
  for (let i = 0; i < words && !failed(); i++) pushedCount += bitCount(crowd.pushed[i]);
  if (pushedCount > world().maxContacts) fail(Status.TooManyContacts);
  return pushedCount > 0;
}

/** Empties the sums of loads.ts. Each member gets its load, and with `yields`, keeps only some of its step. */
export function takeLoads(crowd: Crowd, yields: bool): void {
  for (let thread = 0; thread < crowd.threadCount && !yields; thread++)
    for (let place = 0; place < crowd.count; place++) sumsOfThread(crowd, thread)[place].y = 0;
  forEachRange<Crowd>(crowd, crowd.count, CROWD_GRAIN, takeLoadsOfRange);
}

function takeLoadsOfRange(crowd: Crowd, first: i32, end: i32): void {
  const sums = sumsOfThread(crowd, 0);
  for (let thread = 1; thread < crowd.threadCount; thread++) {
    const others = sumsOfThread(crowd, thread);
    for (let place = first; place < end; place++) {
      setVec2(sums[place], sums[place].x + others[place].x, max(sums[place].y, others[place].y));
      setVec2(others[place], 0, 0);
    }
  }
  yieldSteps(crowd, first, end);
}

/** The first plane from `index` on that is a member's first. A task takes all the planes of a member, or none. */
function nextMember(crowd: Crowd, index: i32): i32 {
  let next = index;
  while (next < i32(crowd.wallPlaneCount.value) && crowd.wallPlanes[next].count === 0) next++;
  return next;
}

function clampRoughly(crowd: Crowd, first: i32, end: i32): void {
  pushOffWalls(crowd, nextMember(crowd, first), nextMember(crowd, end), wallSlack());
}

/** A member that only the plane of a corner stops is left to be swept, since it may well pass that. */
function clampExactly(crowd: Crowd, from: i32, to: i32): void {
  const planes = crowd.wallPlanes;
  const displacements = crowd.displacements;
  const slack = wallSlack();
  for (let i = from; i < to; i++) {
    const plane = planes[i];
    if (plane.count > 1) clampToSeveral(crowd, structsFrom<WallPlane>(planes, i), slack);
    if (plane.count !== 1) continue;
    // Most members have one plane, and about half are behind it, so this does not branch on that.
    const displacement = displacements[plane.place];
    const depth = plane.depth - dot(plane, displacement.x, displacement.y);
    const isBehind = i32(depth > slack);
    if ((isBehind & i32(Math.abs(dot(plane, displacement.y, -displacement.x)) >= plane.inset)) !== 0) {
      crowd.strides[plane.place].reach = 0;
    } else {
      const lift = depth * oneIfGreater(depth, slack);
      translate(displacement, lift * plane.x, lift * plane.y);
      plane.hasBlocked |= isBehind;
    }
  }
}

function clampToSeveral(crowd: Crowd, planes: StructArray<WallPlane>, slack: f64): void {
  const clamped = alloc<Vec2>();
  const displacement = crowd.displacements[planes[0].place];
  setVec2(clamped, displacement.x, displacement.y);
  const blockers = projectOutside<WallPlane>(clamped, planes, planes[0].count, slack);
  if (areSurfaces(planes, blockers, displacement)) {
    setVec2(displacement, clamped.x, clamped.y);
    markBlockers(planes, blockers);
  } else {
    crowd.strides[planes[0].place].reach = 0;
  }
  release(clamped);
}
