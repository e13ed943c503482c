// The calls that move bodies. A plan leaves the world as it was: the facade commits it, once it has read it.

import { Character } from "../character/character";
import { List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { failed, Status } from "../core/status";
import { restorePositions } from "../crowd/positions";
import { Limit } from "../math/limits";
import { lengthOf } from "../math/math";
import { allocReport } from "../mover/report";
import { allocBodyMover, boundOfPushes, MovePlan, MoveSettings, planMove } from "../moves/move";
import { commitMoves, MoveTable, planMoves } from "../moves/move-all";
import { planTurn } from "../moves/turn";
import { planSingleMove } from "../moves/upright-move";
import { ContactTable } from "../narrow-phase/contacts";
import { allocMover } from "../obstacle/mover";
import { planPlatform } from "../platform/move-platform";
import { Displaced, openDisplaced, putBack, updateIndexes } from "../pushing/displaced";
import { allocPushing } from "../pushing/pushing";
import { Hit } from "../query/hit";
import { allocMoveFilter, BodyFilter, Include } from "../search/filter";
import { CrowdRequest, stepBodies } from "../step/step";
import { updateWallGrid } from "../walls/update-walls";
import { BodyList } from "../world/bodies";
import { checkPoses, PoseTable, writePoses } from "../world/bulk-poses";
import { checkColumn } from "../world/column-check";
import { reserveFootings } from "../world/footings";
import { allocWholeBody } from "../world/piece";
import { beginReading } from "../world/read-only";
import { updateStaticIndex } from "../world/update-index";
import { beginCall, beginSearch, endCall, endQuery } from "./call";

/** What is in a body's way. The mask and the list of ignored bodies are those of `wanted`. */
function allocFilterOfMove(id: i32, wanted: BodyFilter): BodyFilter {
  const filter = allocMoveFilter(id, wanted.mask, Include.Statics | Include.Dynamics);
  filter.ignoredCount = wanted.ignoredCount;
  return filter;
}

/** The body pushes those of `pushedLayers`. `outPushed` gets them, and may have the body itself too. */
export function planBodyMove(
  out: MovePlan,
  outHits: List<Hit>,
  outPushed: List<Displaced>,
  id: i32,
  wanted: BodyFilter,
  pushedLayers: i32,
  dx: f64,
  dy: f64,
  settings: MoveSettings,
): Status {
  beginCall();
  openList<Hit>(outHits, Region.Output);
  outPushed.count = 0;
  const filter = allocFilterOfMove(id, wanted);
  const mover = allocBodyMover(id, filter, lengthOf(dx, dy), settings);
  const report = allocReport(outHits, id, true);
  if (settings.isCharacter) reserveFootings(1);
  if (pushedLayers === 0) {
    if (beginSearch(filter)) planSingleMove(out, mover, dx, dy, settings, report);
  } else {
    const pushing = allocPushing(outPushed, pushedLayers, id, boundOfPushes(dx, dy, settings));
    if (beginDisplacing(outPushed)) planMove(out, mover, dx, dy, settings, pushing, report);
    putBack(outPushed);
  }
  out.floorBody = report.floorBody;
  out.floorPart = report.floorPart;
  return pushedLayers === 0 ? endQuery() : endCall();
}

/** As `planPlatform`, among the bodies of `mask`. */
export function planPlatformMove(
  out: List<Displaced>,
  id: i32,
  mask: i32,
  x: f64,
  y: f64,
  angle: f64,
  up: Character | null,
): Status {
  beginCall();
  if (beginDisplacing(out)) planPlatform(out, id, allocMoveFilter(id, mask, Include.Dynamics), x, y, angle, up);
  putBack(out);
  return endCall();
}

/** Empties the list and updates both indexes. False if the call has failed. `putBack` must follow either way. */
function beginDisplacing(displaced: List<Displaced>): bool {
  openDisplaced(displaced);
  return updateIndexes();
}

export function planBodyTurn(
  out: MovePlan,
  outHits: List<Hit>,
  id: i32,
  wanted: BodyFilter,
  angle: f64,
  frees: bool,
  dropsThrough: bool,
): Status {
  beginCall();
  openList<Hit>(outHits, Region.Output);
  const filter = allocFilterOfMove(id, wanted);
  if (beginSearch(filter)) {
    const mover = allocMover(allocWholeBody(id), filter, 0);
    mover.mayBeFreed = frees;
    mover.passesOneWays = dropsThrough;
    planTurn(out, mover, angle, allocReport(outHits, id, true));
  }
  return endQuery();
}

/** `commitMoveAll` follows, with the list as this has left it. */
export function planMoveAll(table: MoveTable, outHits: List<Hit>, bodies: BodyList, settings: MoveSettings): Status {
  beginCall();
  checkColumn(bodies, table.dxs, f64(Limit.Coordinate));
  checkColumn(bodies, table.dys, f64(Limit.Coordinate));
  if (settings.isCharacter) reserveFootings(bodies.count);
  if (!failed()) updateStaticIndex();
  updateWallGrid(bodies.count);
  beginReading();
  if (!failed()) planMoves(table, outHits, bodies, settings);
  return endQuery();
}

export function commitMoveAll(bodies: BodyList, table: MoveTable): Status {
  beginCall();
  commitMoves(bodies, table);
  return endCall();
}

/**
 * `step` and `separate`. After a failure, the columns may have changed. The request's `starts` must be empty, or as a
 * try that was cut short left them.
 */
export function stepCrowd(out: ContactTable, dynamics: BodyList, request: CrowdRequest): Status {
  const velocities = request.velocities;
  undoStep(request);
  checkColumn(dynamics, velocities !== null ? velocities.xs : request.dxs, f64(Limit.Coordinate));
  checkColumn(dynamics, velocities !== null ? velocities.ys : request.dys, f64(Limit.Coordinate));
  if (!failed()) updateStaticIndex();
  updateWallGrid(dynamics.count);
  if (!failed()) stepBodies(out, dynamics, request);
  return endCall();
}

/** Takes back the last `stepCrowd`. Memory must not have grown since. */
export function undoStep(request: CrowdRequest): void {
  beginCall();
  restorePositions(request.starts);
}

/** `isRepeat` is as for `writePoses`. */
export function setPoses(bodies: BodyList, poses: PoseTable, isRepeat: bool): Status {
  beginCall();
  checkPoses(bodies, poses);
  if (!failed()) writePoses(bodies, poses, isRepeat);
  return endCall();
}
