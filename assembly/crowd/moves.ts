// Moves the members of a crowd by their corrections. Most stay within their range, and need no look at anything.

import { max } from "../core/arithmetic";
import { allocI32s, allocStructs, copyI32s, F64Array, I32Array, i32sFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { pointNoise } from "../geometry/measure";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { addBit, appendBits, wordsFor } from "../math/bit-set";
import { FAR, lengthOf, minInt } from "../math/math";
import { CELL_SLACK, LEAST_LENGTH, THICK_CIRCLE_TOLERANCES } from "../math/tolerances";
import { radiusOfMove } from "../moves/upright-move";
import { allocTally, claim, Tally } from "../parallel/tally";
import { forEachRange } from "../parallel/threads";
import { describeBodyAt } from "../walls/upright-body";
import { WALL_BATCH } from "../walls/wall-pairs";
import { findWalls, listNextGroup, measureGroup, unionOfMasks, WallPass } from "../walls/wall-pass";
import { world } from "../world/world";
import { Correction, Crowd } from "./crowd";
import { Velocities } from "./momentum";
import { allocWallSolver, correctAmongWalls, WallSolver } from "./walls";

const WORDS_AT_ONCE: i32 = WALL_BATCH >> 5;

/** Some restless members that are moved together: those that may go freely, and those that must be looked at. */
@unmanaged
class Batch {
  free: I32Array;
  freeCount: i32;
  watched: I32Array;
  watchedCount: i32;
  /** Those that have just become strays. */
  strays: I32Array;
  strayCount: i32;
  /** Whether any member of this or an earlier batch has moved. */
  anyMoved: bool;
}

@unmanaged
class MoveJob {
  crowd: Crowd;
  velocities: Velocities | null;
  strayCount: Tally;
  anyMoved: bool;
}

/**
 * Moves each member by its correction, and returns whether any moved. Only those that may be in a wall stay restless.
 */
export function moveMembers(crowd: Crowd, velocities: Velocities | null): bool {
  const job = alloc<MoveJob>();
  job.crowd = crowd;
  job.velocities = velocities;
  job.strayCount = allocTally(f64(crowd.strayCount));
  job.anyMoved = false;
  // Among walls, a member costs far more.
  forEachRange<MoveJob>(
    job,
    wordsFor(crowd.bodies.count),
    (world().staticCount > 0 ? 2 : 16) * WORDS_AT_ONCE,
    moveRange,
  );
  crowd.strayCount = i32(job.strayCount.value);
  const anyMoved = job.anyMoved;
  release(job);
  return anyMoved;
}

/** Moves the restless members of a range of words in the bit sets. */
function moveRange(job: MoveJob, from: i32, to: i32): void {
  const crowd = job.crowd;
  const solver = allocWallSolver(job.velocities);
  const batch = alloc<Batch>();
  batch.free = allocI32s(WALL_BATCH);
  batch.watched = allocI32s(WALL_BATCH + 1);
  batch.strays = allocI32s(WALL_BATCH + 1);
  batch.anyMoved = false;
  for (let first = from; first < to && !failed(); first += WORDS_AT_ONCE) {
    takeRestless(batch, crowd, first, minInt(first + WORDS_AT_ONCE, to));
    moveWithinRange(crowd, batch);
    if (batch.watchedCount > 0) moveWatched(crowd, solver, batch);
    if (batch.strayCount > 0)
      copyI32s(i32sFrom(crowd.strays, claim(job.strayCount, batch.strayCount)), batch.strays, batch.strayCount);
  }
  if (batch.anyMoved) job.anyMoved = true;
  release(solver);
}

function takeRestless(out: Batch, crowd: Crowd, firstWord: i32, endWord: i32): void {
  out.freeCount = 0;
  out.watchedCount = 0;
  for (let i = firstWord; i < endWord; i++) {
    out.freeCount = appendBits(out.free, out.freeCount, crowd.restless[i] & ~crowd.watched[i], i);
    out.watchedCount = appendBits(out.watched, out.watchedCount, crowd.restless[i] & crowd.watched[i], i);
    crowd.restless[i] = 0;
  }
}

/** The length of a correction, once one that is too short for any move has been made 0. */
function stepLength(step: Correction): f64 {
  const length = lengthOf(step.x, step.y);
  if (length > LEAST_LENGTH) return length;
  setVec2(step, 0, 0);
  return 0;
}

/** Moves the members that are near no wall. One that would outrun its range stays, and is watched from then on. */
function moveWithinRange(crowd: Crowd, batch: Batch): void {
  const free = batch.free;
  const watched = batch.watched;
  const corrections = crowd.corrections;
  const circles = crowd.circles;
  const ranges = crowd.ranges;
  // Without walls, a member may outrun its range unwatched, and just becomes a stray.
  const leeway: f64 = world().staticCount > 0 ? 0 : FAR;
  // The rounding of a position. Far from the hash's origin, the boxes' own margins cover it.
  const rounding = pointNoise(crowd.hash.x, crowd.hash.y, 0);
  const strays = batch.strays;
  let strayCount = 0;
  let watchedCount = batch.watchedCount;
  let total: f64 = 0;
  for (let i = 0, count = batch.freeCount; i < count; i++) {
    const member = free[i];
    const step = corrections[member];
    const length = stepLength(step);
    const distance = CELL_SLACK * length + rounding;
    if (distance > ranges[member] + leeway) {
      watched[watchedCount++] = member;
      addBit(crowd.watched, member);
      continue;
    }
    translate(circles[member], step.x, step.y);
    strayCount += useUpRange(ranges, member, distance, i32sFrom(strays, strayCount));
    total += length;
  }
  batch.strayCount = strayCount;
  batch.watchedCount = watchedCount;
  if (total > 0) batch.anyMoved = true;
}

/**
 * Returns 1 if that makes the member a stray, and otherwise 0. `outStray` gets it either way, which spares a branch.
 */
function useUpRange(ranges: F64Array, member: i32, distance: f64, outStray: I32Array): i32 {
  const range = ranges[member];
  ranges[member] = range - distance;
  outStray[0] = member;
  return i32(range >= 0) & i32(distance > range);
}

function moveWatched(crowd: Crowd, solver: WallSolver, batch: Batch): void {
  const ids = allocI32s(batch.watchedCount);
  const ends = allocStructs<Vec2>(batch.watchedCount);
  const pass = solver.pass;
  findWallsOfWatched(pass, ids, crowd, batch);
  for (let i = 0; i < batch.watchedCount; i++) {
    const step = crowd.corrections[batch.watched[i]];
    setVec2(ends[i], pass.circles[i].x + step.x, pass.circles[i].y + step.y);
  }
  while (listNextGroup(pass)) {
    for (let i = 0; i < pass.groupSize; i++) {
      const near = pass.group[i];
      const step = crowd.corrections[batch.watched[near.index]];
      describeBodyAt(near.body, near.id, near.circle, lengthOf(step.x, step.y), FAR);
    }
    measureGroup(pass);
    for (let i = 0; i < pass.groupSize && !failed(); i++) {
      const index = pass.group[i].index;
      const member = batch.watched[index];
      if (correctAmongWalls(ends[index], solver, pass.group[i], crowd.corrections[member]))
        addBit(crowd.restless, member);
    }
  }
  for (let i = 0; i < batch.watchedCount; i++) {
    const member = batch.watched[i];
    const circle = crowd.circles[member];
    const distance = max(Math.abs(ends[i].x - circle.x), Math.abs(ends[i].y - circle.y));
    if (distance > 0) batch.anyMoved = true;
    setVec2(circle, ends[i].x, ends[i].y);
    batch.strayCount += useUpRange(crowd.ranges, member, distance, i32sFrom(batch.strays, batch.strayCount));
  }
  release(ids);
}

/** `outIds` gets the ids of the watched members. */
function findWallsOfWatched(pass: WallPass, outIds: I32Array, crowd: Crowd, batch: Batch): void {
  const reaches = pass.circles;
  const tolerance = world().tolerance;
  const thick = THICK_CIRCLE_TOLERANCES * tolerance;
  for (let i = 0; i < batch.watchedCount; i++) {
    const circle = crowd.circles[batch.watched[i]];
    const length = stepLength(crowd.corrections[batch.watched[i]]);
    // A circle with no correction is left to rest against a wall.
    const isResting = length === 0 && crowd.isAllCircles && circle.radius > thick;
    setVec2(reaches[i], circle.x, circle.y);
    reaches[i].radius = isResting ? circle.radius - tolerance : radiusOfMove(circle.radius, length, tolerance);
    outIds[i] = crowd.ids[batch.watched[i]];
  }
  findWalls(pass, outIds, batch.watchedCount, unionOfMasks(outIds, batch.watchedCount));
}
