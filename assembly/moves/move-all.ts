// Works out the moves of many bodies against the static ones. No move depends on another.

import { Side } from "../character/character";
import { reportSidesOfMover } from "../character/move-character";
import { min } from "../core/arithmetic";
import { asF64s, copyStructs, F64Array, I32Array, i32sFrom, StructArray, structsFrom } from "../core/arrays";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failBecauseOf, failed, Status } from "../core/status";
import { setVec2, Vec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { FAR, lengthOf, minInt, quotient, withoutNegativeZero } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { pathOf, UprightPath } from "../mover/closed-form";
import { allocReport } from "../mover/report";
import { claimRun, fillInOrder, OrderedRuns, openOrderedRuns } from "../parallel/ordered-runs";
import { forEachRange } from "../parallel/threads";
import { Hit } from "../query/hit";
import { Include } from "../search/filter";
import { isComplete, WallList } from "../walls/wall-list";
import { WALL_BATCH } from "../walls/wall-pairs";
import {
  allocWallPass,
  filterOf,
  findWalls,
  listNextGroup,
  measureGroup,
  NearBody,
  WallPass,
} from "../walls/wall-pass";
import { BodyList } from "../world/bodies";
import { noteEdits } from "../world/bulk-poses";
import {
  centeredBoxColumn,
  Flag,
  Form,
  flagColumn,
  layersOf,
  positionOf,
  rowOf,
  transformColumn,
} from "../world/columns";
import { Footing, readFooting, setFloor, writeFooting } from "../world/footings";
import { boundingRadiusOf } from "../world/piece";
import { world } from "../world/world";
import { allocBodyMover, MovePlan, MoveSettings, planMove } from "./move";
import { allocWallsOfMove, describeMover, planInClosedForm, radiusOfMove, reachPerStep } from "./upright-move";

/** How a character ends, as in its `MovePlan`. */
@unmanaged
export class Stance {
  sides: i32;
  floorBody: i32;
  floorPart: i32;
}

/** Columns that are indexed by id, but for the ends. */
@unmanaged
export class MoveTable {
  /** The steps, which become the next steps, also in a call that fails. */
  dxs: F64Array;
  dys: F64Array;
  /** Where the bodies end, by their places in the list. */
  ends: StructArray<Vec2>;
  /** Only for characters. */
  stances: StructArray<Stance> | null;
  /** As in `BodyFilter`, for every mover. */
  ignoredCount: i32;
  mask: i32;
  /** If not, each has its own mask. */
  hasMask: bool;
}

/** Its steps are runs of `WALL_BATCH` bodies, and its items are their hits. */
@unmanaged
class BulkMove extends OrderedRuns {
  table: MoveTable;
  settings: MoveSettings;
  ids: I32Array;
  bodyCount: i32;
}

/**
 * Fills a table, and `outHits`, whose hits lie in `Region.Pairs`. Repeats are dropped from the list. The static
 * index must be up to date.
 */
export function planMoves(table: MoveTable, outHits: List<Hit>, bodies: BodyList, settings: MoveSettings): void {
  const bulk = alloc<BulkMove>();
  openOrderedRuns(bulk, Region.Pairs, offsetof<Hit>());
  bulk.table = table;
  bulk.settings = settings;
  bulk.ids = bodies.ids;
  if (!bodies.isAllDynamic) bodies.count = dropRepeats(bodies.ids, bodies.count, asF64s<Vec2>(table.ends));
  bulk.bodyCount = bodies.count;
  fillInOrder<BulkMove>(bulk, quotient(bulk.bodyCount + WALL_BATCH - 1, WALL_BATCH), 2, planRuns, copyHits);
  outHits.items = hitsFrom(bulk.first);
  outHits.count = bulk.count;
  release(bulk);
}

function hitsFrom(place: i32): StructArray<Hit> {
  return structsFrom<Hit>(regionAs<StructArray<Hit>>(Region.Pairs), place);
}

function planRuns(bulk: BulkMove, firstRun: i32, endRun: i32): void {
  const hits = allocList<Hit>(Region.Output);
  const pass = allocWallPass<UprightPath>(Include.Solids | Include.OnlyBlocking);
  pass.filter.ignoredCount = bulk.table.ignoredCount;
  pass.replacesMasks = bulk.table.hasMask;
  for (let run = firstRun; run < endRun && !failed(); run++) {
    const first = run * WALL_BATCH;
    hits.count = 0;
    planRun(bulk, hits, pass, first, minInt(bulk.bodyCount - first, WALL_BATCH));
    const place = claimRun(bulk, run, hits.count);
    if (place + hits.count <= bulk.room) copyStructs<Hit>(hitsFrom(place), hits.items, hits.count);
  }
  release(hits);
}

function copyHits(bulk: BulkMove, firstRun: i32, endRun: i32): void {
  for (let i = firstRun; i < endRun; i++) {
    const run = bulk.runs[i];
    copyStructs<Hit>(hitsFrom(run.place), hitsFrom(run.first), run.end - run.first);
  }
}

/**
 * Packs the first of each id to the front, and counts them. No other id gets into the list, so this can be done again.
 * `marks` is a column to work in.
 */
function dropRepeats(ids: I32Array, count: i32, marks: F64Array): i32 {
  for (let i = 0; i < count; i++) marks[ids[i]] = 1;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    ids[kept] = id;
    kept += i32(marks[id] === 1);
    marks[id] = 0;
  }
  return kept;
}

function planRun(bulk: BulkMove, outHits: List<Hit>, pass: WallPass, first: i32, count: i32): void {
  const table = bulk.table;
  const ids = i32sFrom(bulk.ids, first);
  const ends = structsFrom<Vec2>(table.ends, first);
  const stances = table.stances;
  const areWithinLimit = planFreeMoves(ends, pass, table, ids, count, reachPerStep(bulk.settings));
  for (let i = 0; i < count && stances !== null; i++) setStance(stances[ids[i]], 0, -1, -1);
  findWalls(pass, ids, count, pass.mask);
  while (listNextGroup(pass)) {
    for (let i = 0; i < pass.groupSize; i++) {
      const id = pass.group[i].id;
      describeMover(pathOf(pass.group[i]), id, lengthOf(table.dxs[id], table.dys[id]), bulk.settings);
    }
    measureGroup(pass);
    for (let i = 0; i < pass.groupSize && !failed(); i++)
      planOne(ends[pass.group[i].index], bulk, outHits, pass, pass.group[i]);
  }
  for (let i = 0; i < count && !areWithinLimit; i++)
    if (!isWithinLimit(ends[i].x) || !isWithinLimit(ends[i].y)) failBecauseOf(Status.OutOfBounds, ids[i]);
}

function planOne(outEnd: Vec2, bulk: BulkMove, outHits: List<Hit>, pass: WallPass, near: NearBody): void {
  const plan = alloc<MovePlan>();
  const table = bulk.table;
  const settings = bulk.settings;
  const path = pathOf(near);
  const id = near.id;
  const dx = table.dxs[id];
  const dy = table.dys[id];
  const report = allocReport(outHits, id, false);
  const walls: WallList = isComplete(near) || !path.isExact ? near : allocWallsOfMove(path, id, filterOf(pass, id));
  const isClosed = planInClosedForm(plan, path, walls, dx, dy, settings, report, null);
  if (!isClosed || ((plan.sides & Side.Floor) !== 0 && report.floorBody < 0)) {
    const mover = allocBodyMover(id, filterOf(pass, id), lengthOf(dx, dy), settings);
    if (isClosed) {
      setVec2(mover.shape, plan.x, plan.y);
      reportSidesOfMover(report, mover, settings, plan.sides, 0);
    } else {
      planMove(plan, mover, dx, dy, settings, null, report);
    }
  }
  setVec2(outEnd, plan.x, plan.y);
  table.dxs[id] = plan.nextDx;
  table.dys[id] = plan.nextDy;
  const stances = table.stances;
  if (stances !== null) setStance(stances[id], plan.sides, report.floorBody, report.floorPart);
  release(plan);
}

function setStance(out: Stance, sides: i32, floorBody: i32, floorPart: i32): void {
  out.sides = sides;
  out.floorBody = floorBody;
  out.floorPart = floorPart;
}

/**
 * Gives each body its whole step, as `planMove` would with nothing in its way, and gives the pass its mask and the
 * circles that the bodies can reach. False if any may end past the limit on coordinates.
 */
function planFreeMoves(
  outEnds: StructArray<Vec2>,
  pass: WallPass,
  table: MoveTable,
  ids: I32Array,
  count: i32,
  perStep: f64,
): bool {
  const dxs = table.dxs;
  const dys = table.dys;
  const tolerance = world().tolerance;
  const circles = pass.circles;
  const placements = centeredBoxColumn();
  const flags = flagColumn();
  let squares: f64 = 0;
  let least = FAR;
  let forms = 0;
  let mask = 0;
  // One loop reads every column, so that their cache misses overlap. It takes each body for a circle.
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const from = placements[rowOf(id)];
    const dx = dxs[id];
    const dy = dys[id];
    const x = from.x + dx;
    const y = from.y + dy;
    circles[i].radius = radiusOfMove(from.halfWidth, perStep * lengthOf(dx, dy), tolerance);
    setVec2(circles[i], from.x, from.y);
    setVec2(outEnds[i], x, y);
    squares += x * x + y * y;
    least = min(least, dx * dx * (dy * dy));
    forms |= flags[rowOf(id)];
    mask |= layersOf(id).mask;
  }
  pass.mask = table.hasMask ? table.mask : mask;
  for (let i = 0; i < count && (forms & Flag.Form) !== Form.Circle; i++) {
    const id = ids[i];
    circles[i].radius = radiusOfMove(boundingRadiusOf(id), perStep * lengthOf(dxs[id], dys[id]), tolerance);
  }
  // A step that is too short for any move is none, and no result is -0. Either makes `least` underflow to 0.
  for (let i = 0; i < count && least === 0; i++) {
    const id = ids[i];
    const kept = f64(i32(lengthOf(dxs[id], dys[id]) > LEAST_LENGTH));
    dxs[id] = withoutNegativeZero(kept * dxs[id]);
    dys[id] = withoutNegativeZero(kept * dys[id]);
    setVec2(outEnds[i], circles[i].x + dxs[id], circles[i].y + dys[id]);
  }
  return isWithinLimit(Math.sqrt(squares));
}

@unmanaged
class MoveCommit {
  ids: I32Array;
  ends: StructArray<Vec2>;
}

/** Puts the bodies of the list that `planMoves` has left at their ends. */
export function commitMoves(bodies: BodyList, table: MoveTable): void {
  const commit = alloc<MoveCommit>();
  commit.ids = bodies.ids;
  commit.ends = table.ends;
  forEachRange<MoveCommit>(commit, bodies.count, 16 * WALL_BATCH, writeEnds);
  release(commit);
  noteEdits(bodies);
  const stances = table.stances;
  if (stances !== null) rememberFloors(bodies, stances);
}

function rememberFloors(bodies: BodyList, stances: StructArray<Stance>): void {
  const footing = alloc<Footing>();
  for (let i = 0; i < bodies.count; i++) {
    const id = bodies.ids[i];
    readFooting(footing, id);
    setFloor(footing, stances[id].floorBody, stances[id].floorPart, positionOf(id));
    writeFooting(footing);
  }
  release(footing);
}

function writeEnds(commit: MoveCommit, first: i32, end: i32): void {
  const transforms = transformColumn();
  const ids = commit.ids;
  const ends = commit.ends;
  for (let i = first; i < end; i++) setVec2(transforms[rowOf(ids[i])], ends[i].x, ends[i].y);
}
