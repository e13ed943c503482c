// Takes the members of a crowd along their steps as `moveAll` would, and leaves each the planes of the walls round it.
// After the rounds, a member that has gone further than those planes tell of is swept there in the same way.

import { lowestBit } from "../core/arithmetic";
import { allocI32s, allocStructs, copyStructs, I32Array, i32sFrom, StructArray, structsFrom } from "../core/arrays";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { Crowd, displace, Stride, WALL_MARGIN_SHARE, WallPlane } from "../crowd/crowd";
import { displaceWithinReach, startStrides } from "../crowd/member-loops";
import { Circle, setVec2, translate, Vec2 } from "../geometry/primitives";
import { addBit, wordsFor } from "../math/bit-set";
import { FAR, lengthOf, maxInt, minInt } from "../math/math";
import { beginUprightPath, followUprightPath, pathOf, UprightPath } from "../mover/closed-form";
import { allocPath } from "../mover/path";
import { allocReport, Report } from "../mover/report";
import { allocResponse, Response, ResponseKind } from "../mover/response";
import { followPath } from "../mover/travel";
import { radiusOfMove } from "../moves/upright-move";
import { collectWithin } from "../obstacle/collect";
import { allocMover } from "../obstacle/mover";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { claimInRegion } from "../parallel/tally";
import { forEachRange } from "../parallel/threads";
import { Hit } from "../query/hit";
import { Include } from "../search/filter";
import { describeBody } from "../walls/upright-body";
import { isComplete, MOST_WALLS, measureWalls } from "../walls/wall-list";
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
import { searchForWalls } from "../walls/wall-search";
import { findBoundingCircles } from "../world/bounding-circles";
import { positionOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { world } from "../world/world";
import { allocLoneWallBatch, LONE_WALL_BATCH, LoneWallBatch, listLoneWalls, takeLoneWall } from "./lone-wall-batch";
import { settleLoneWalls } from "./lone-walls";
import { addHits, reserveTouches } from "./touches";
import {
  allocPlaneDraft,
  draftFromContacts,
  draftFromObstacles,
  dropPlanes,
  fitPlanesToStride,
  PlaneDraft,
  slideAlongPlanes,
} from "./wall-planes";

/** Planes are handed over once there are this many. */
const PLANE_BATCH: i32 = 128;
const GRAIN: i32 = 4 * WALL_BATCH;
/** Members are looked at this many at a time, until a batch of them is to be swept. */
const SWEEP_STEP: i32 = WALL_BATCH >> 1;
const SWEEP: i32 = -1;

/** What one task needs to move members among walls. */
@unmanaged
class WallMover {
  crowd: Crowd;
  pass: WallPass;
  slide: Response;
  hits: List<Hit>;
  draft: PlaneDraft;
  lones: LoneWallBatch;
  planes: StructArray<WallPlane>;
  planeCount: i32;
}

function allocWallMover(crowd: Crowd): WallMover {
  const mover = alloc<WallMover>();
  mover.crowd = crowd;
  mover.pass = allocWallPass<UprightPath>(Include.Solids | Include.OnlyBlocking);
  mover.slide = allocResponse(ResponseKind.Slide, 0);
  mover.hits = allocList<Hit>(Region.Output);
  mover.draft = allocPlaneDraft();
  mover.lones = allocLoneWallBatch();
  mover.planes = allocStructs<WallPlane>(PLANE_BATCH + maxInt(LONE_WALL_BATCH, MOST_WALLS));
  mover.planeCount = 0;
  return mover;
}

/** Gives each member its stride and its wall planes. One that is in a wall is freed first. */
export function stepAmongWalls(crowd: Crowd): void {
  crowd.wallPlanes = regionAs<StructArray<WallPlane>>(Region.WallPlanes);
  crowd.wallPlaneCount.value = 0;
  forEachRange<Crowd>(crowd, crowd.count, GRAIN, stepRange);
  reserveItems(Region.WallPlanes, i32(crowd.wallPlaneCount.value), offsetof<WallPlane>());
  reserveTouches(crowd);
}

function stepRange(crowd: Crowd, from: i32, to: i32): void {
  const mover = allocWallMover(crowd);
  const ids = allocI32s(WALL_BATCH);
  const circles = mover.pass.circles;
  const widening = radiusOfMove(1, 0, 0);
  const rim = radiusOfMove(0, 0, world().tolerance);
  for (let first = from; first < to && !failed(); first += WALL_BATCH) {
    const strides = structsFrom<Stride>(crowd.strides, first);
    const count = minInt(to - first, WALL_BATCH);
    startStrides(circles, ids, crowd, first, count, widening, rim);
    if (world().staticCount === 0) continue;
    for (let i = 0; i < count && !crowd.isAllCircles; i++) {
      const sizes = crowd.halfSizes[first + i];
      // `startStrides` has served the circles.
      if (sizes.x + sizes.y === 0) continue;
      const radius = lengthOf(sizes.x, sizes.y) + crowd.members[first + i].radius;
      setReach(circles[i], strides[i], radius, WALL_MARGIN_SHARE);
    }
    moveBatch(mover, ids, strides, count, first);
  }
  handOverPlanes(mover);
  release(mover);
}

/** Gives a stride its reach, and widens a circle of that radius by it. */
function setReach(outCircle: Circle, stride: Stride, radius: f64, marginShare: f64): void {
  stride.reach = lengthOf(stride.x, stride.y) + marginShare * radius;
  outCircle.radius = radiusOfMove(radius, stride.reach, world().tolerance);
}

function handOverPlanes(mover: WallMover): void {
  const first = claimInRegion(mover.crowd.wallPlaneCount, Region.WallPlanes, mover.planeCount, offsetof<WallPlane>());
  if (first >= 0)
    copyStructs<WallPlane>(structsFrom<WallPlane>(mover.crowd.wallPlanes, first), mover.planes, mover.planeCount);
  mover.planeCount = 0;
}

/**
 * Changes the strides of a batch, whose circles are filled, to what the walls allow. Unless `firstPlace` is `SWEEP`,
 * they are those of the members from that place on, which get their planes.
 */
function moveBatch(mover: WallMover, ids: I32Array, strides: StructArray<Stride>, count: i32, firstPlace: i32): void {
  const pass = mover.pass;
  findWalls(pass, ids, count, mover.crowd.mask);
  if (firstPlace !== SWEEP) stepAlongLoneWalls(mover, firstPlace);
  while (listNextGroup(pass)) {
    for (let i = 0; i < pass.groupSize; i++)
      describeBody(pass.group[i].body, pass.group[i].id, strides[pass.group[i].index].reach, FAR);
    measureGroup(pass);
    for (let i = 0; i < pass.groupSize && !failed(); i++) {
      const near = pass.group[i];
      const stride = strides[near.index];
      const place = firstPlace + near.index;
      // How the walls were found must not decide which way the body takes.
      if (!isComplete(near)) {
        searchForWalls(near, near.circle, filterOf(pass, near.id));
        measureWalls(near, near.body);
      }
      if (firstPlace === SWEEP) move(mover, near, stride);
      else if (!takeLoneWall(mover.lones, near, mover.crowd, place) || settleBatch(mover) !== 0)
        stepAlongWalls(mover, near, stride, place);
    }
  }
  addHits(mover.crowd, mover.hits);
}

/** Takes the members that it settles out of the pass. */
function stepAlongLoneWalls(mover: WallMover, firstPlace: i32): void {
  const lones = mover.lones;
  for (let word = 0; word < wordsFor(WALL_BATCH); ) {
    word = listLoneWalls(lones, mover.pass, mover.crowd, word, firstPlace);
    for (let left = lones.count > 0 ? settleBatch(mover) : 0; left !== 0; left &= left - 1)
      addBit(mover.pass.near, lones.items[lowestBit(left)].place - firstPlace);
  }
}

/** Returns a bit for each member of the batch of lone walls that is left in doubt. */
function settleBatch(mover: WallMover): i32 {
  const lones = mover.lones;
  lones.planes = structsFrom<WallPlane>(mover.planes, mover.planeCount);
  mover.planeCount += settleLoneWalls(lones, mover.crowd);
  if (mover.planeCount >= PLANE_BATCH) handOverPlanes(mover);
  return lones.doubtful;
}

function stepAlongWalls(mover: WallMover, near: NearBody, stride: Stride, place: i32): void {
  const draft = mover.draft;
  draft.planes = structsFrom<WallPlane>(mover.planes, mover.planeCount);
  let hasPlanes = isComplete(near) && draftFromContacts(draft, near);
  let isSettled = hasPlanes && slideAlongPlanes(draft, stride);
  if (!hasPlanes || (!isSettled && !near.body.isExact)) {
    const obstacles = allocObstacles();
    const body = allocMover(allocWholeBody(near.id), filterOf(mover.pass, near.id), stride.reach);
    hasPlanes =
      collectWithin(obstacles, body, stride.reach + body.slop, MOST_WALLS) &&
      !failed() &&
      draftFromObstacles(draft, obstacles);
    isSettled = hasPlanes && slideAlongPlanes(draft, stride);
    releaseObstacles(obstacles);
  }
  if (!isSettled) {
    const position = positionOf(near.id);
    const x = position.x;
    const y = position.y;
    move(mover, near, stride);
    translate(mover.crowd.members[place], position.x - x, position.y - y);
    if (hasPlanes) fitPlanesToStride(draft, stride);
    else dropPlanes(draft, stride);
  }
  setVec2(mover.crowd.displacements[place], stride.x, stride.y);
  for (let i = 0; i < draft.count; i++) draft.planes[i].place = place;
  draft.planes[0].count = draft.count;
  mover.planeCount += draft.count;
  if (mover.planeCount >= PLANE_BATCH) handOverPlanes(mover);
}

/** Changes a stride to what `move` makes of it. A body that has to be freed is moved in the world, and starts there. */
function move(mover: WallMover, near: NearBody, stride: Stride): void {
  const report = allocReport(mover.hits, near.id, false);
  const wanted: Report | null = mover.crowd.reportedLayers !== 0 ? report : null;
  const start = positionOf(near.id);
  const end = alloc<Vec2>();
  if (!isComplete(near) || !moveInClosedForm(end, near, stride, mover.slide, wanted)) {
    mover.hits.count = report.firstHit;
    report.isDetailed = true;
    const body = allocMover(allocWholeBody(near.id), filterOf(mover.pass, near.id), stride.reach);
    const path = allocPath(alloc<Vec2>(), body, stride.x, stride.y, wanted, true);
    setVec2(start, body.shape.x, body.shape.y);
    followPath(path, mover.slide);
    setVec2(end, body.shape.x, body.shape.y);
  }
  if (start.x + stride.x !== end.x || start.y + stride.y !== end.y) setVec2(stride, end.x - start.x, end.y - start.y);
  release(report);
}

/** False if the move is left to the obstacles. It allocates. */
function moveInClosedForm(outEnd: Vec2, near: NearBody, step: Vec2, slide: Response, report: Report | null): bool {
  const path = pathOf(near);
  beginUprightPath(path, near, step.x, step.y);
  path.report = report;
  const isSettled = followUprightPath<Response>(path, slide, null);
  setVec2(outEnd, path.x, path.y);
  return isSettled;
}

/** Moves the members in the world by their displacements. */
export function moveMembers(crowd: Crowd): void {
  forEachRange<Crowd>(crowd, crowd.count, 2 * GRAIN, moveRange);
}

function moveRange(crowd: Crowd, from: i32, to: i32): void {
  const mover = allocWallMover(crowd);
  const far = allocI32s(WALL_BATCH);
  const sweeps = allocStructs<Stride>(WALL_BATCH);
  for (let first = from; first < to && !failed(); ) {
    let count = 0;
    for (; first < to && count <= WALL_BATCH - SWEEP_STEP; first += SWEEP_STEP)
      count += displaceWithinReach(i32sFrom(far, count), crowd, first, minInt(first + SWEEP_STEP, to));
    for (let i = 0; i < count; i++) {
      copy<Vec2>(sweeps[i], crowd.displacements[far[i]]);
      far[i] = crowd.members[far[i]].id;
    }
    if (count === 0) continue;
    const circles = mover.pass.circles;
    findBoundingCircles(circles, far, count);
    for (let i = 0; i < count; i++) setReach(circles[i], sweeps[i], circles[i].radius, 0);
    moveBatch(mover, far, sweeps, count, SWEEP);
    for (let i = 0; i < count; i++) displace(positionOf(far[i]), sweeps[i].x, sweeps[i].y);
  }
  release(mover);
}
