// The crowd solver, behind `step` and `separate`. A pass looks at shapes once, and turns each pair and each wall into a
// plane. Its rounds then work on displacements alone. docs/architecture.md has the reasons.

import { F64Array } from "../core/arrays";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { allocCrowd, CROWD_GRAIN, Crowd, StartPositions } from "../crowd/crowd";
import { keepOutOfImmovables, listAroundImmovables } from "../crowd/immovables";
import { gatherMembers, listMembers } from "../crowd/members";
import { restorePositions, savePositions, writeDisplacements } from "../crowd/positions";
import { runRounds, takeLoads } from "../crowd/rounds";
import { minInt } from "../math/math";
import { ContactTable } from "../narrow-phase/contacts";
import { forEachRange } from "../parallel/threads";
import { allocSpatialHash } from "../spatial/hash/hash";
import { BodyList } from "../world/bodies";
import { exchangeMomentum, reboundFromWalls, Velocities } from "./momentum";
import { findWaysOut } from "./pair-shapes";
import { findPairPlanes } from "./pairs";
import { listTouches } from "./touch-table";
import { collectTouches } from "./touches";
import { moveMembers, stepAmongWalls } from "./walls";

/** The planes are out of date after this many rounds. */
const ROUNDS_PER_PASS: i32 = 4;

/**
 * A pass with steps starts with little overlap, and yielding keeps it so. One without may push bodies far, so it needs
 * wider margins and stronger rounds.
 */
const STEPPING_MARGIN_SHARE: f64 = 0.05;
const SEPARATING_MARGIN_SHARE: f64 = 0.4;
const STEPPING_RELAXATION: f64 = 0.5;
const SEPARATING_RELAXATION: f64 = 1.25;

/** The arguments of a call. Its columns are indexed by id. */
@unmanaged
export class CrowdRequest {
  /** The steps, which become the displacements. */
  dxs: F64Array | null;
  dys: F64Array | null;
  velocities: Velocities | null;
  starts: StartPositions;
  rounds: i32;
  /** As in `Crowd`. */
  reportedLayers: i32;
}

/**
 * Moves the dynamic bodies, and `out` gets their touches. The wall grid and the static index must be up to date. After
 * a failure the positions are as they were, but the columns are not.
 */
export function stepBodies(out: ContactTable, dynamics: BodyList, request: CrowdRequest): void {
  const velocities = request.velocities;
  if (velocities !== null) exchangeMomentum(velocities, dynamics);
  const crowd = allocCrowd(dynamics.count, request.starts);
  crowd.dxs = request.dxs;
  crowd.dys = request.dys;
  crowd.reportsPairs = velocities === null;
  crowd.reportedLayers = velocities === null ? request.reportedLayers : -1;
  if (!failed()) savePositions(request.starts, dynamics);
  if (!failed()) listMembers(crowd, dynamics);
  crowd.isAllCircles = request.starts.areCircles;
  solve(crowd, request.rounds);
  if (!failed()) writeDisplacements(request.dxs, request.dys, request.starts);
  if (!failed() && velocities !== null) reboundFromWalls(velocities, crowd);
  if (!failed() && velocities === null) listTouches(out, crowd);
  if (failed()) restorePositions(request.starts);
  release(crowd);
}

function solve(crowd: Crowd, rounds: i32): void {
  let left = rounds;
  while (left > 0 && !failed() && crowd.count > 0) {
    const isStepping = hasSteps(crowd);
    crowd.marginShare = isStepping ? STEPPING_MARGIN_SHARE : SEPARATING_MARGIN_SHARE;
    findPlanes(crowd, false);
    if (!failed()) takeLoads(crowd, true);
    if (!failed() && crowd.hasProvisionalPlanes) forEachRange<Crowd>(crowd, crowd.pairCount, CROWD_GRAIN, findWaysOut);
    const hasPushed =
      !failed() &&
      runRounds(crowd, minInt(left, ROUNDS_PER_PASS), isStepping ? STEPPING_RELAXATION : SEPARATING_RELAXATION);
    finishPass(crowd);
    left = hasPushed ? left - ROUNDS_PER_PASS : 0;
  }
  if (!failed() && listAroundImmovables(crowd)) {
    findPlanes(crowd, true);
    if (!failed()) keepOutOfImmovables(crowd);
    finishPass(crowd);
  }
}

function hasSteps(crowd: Crowd): bool {
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  for (let i = 0; i < crowd.count && dxs !== null && dys !== null; i++)
    if (dxs[crowd.ids[i]] !== 0 || dys[crowd.ids[i]] !== 0) return true;
  return false;
}

/** With `onlyImmovables`, the pairs are those of one body that is immovable and one that is not. */
function findPlanes(crowd: Crowd, onlyImmovables: bool): void {
  crowd.hasProvisionalPlanes = false;
  crowd.hash = allocSpatialHash(crowd.count);
  if (!failed()) gatherMembers(crowd);
  if (!failed()) stepAmongWalls(crowd);
  if (!failed()) findPairPlanes(crowd, onlyImmovables);
  release(crowd.hash);
  crowd.dxs = null;
  crowd.dys = null;
}

function finishPass(crowd: Crowd): void {
  if (!failed()) moveMembers(crowd);
  if (!failed()) collectTouches(crowd);
}
