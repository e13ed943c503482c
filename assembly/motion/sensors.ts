// Lists where a mover enters the pieces of sensors, or is in them at the start of a stretch: in no fixed order, and
// with repeats.

import { max } from "../core/arithmetic";
import { append } from "../core/list";
import { clamp, maxInt } from "../core/math";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { SEARCH_SLOPS } from "../core/tolerances";
import { Chord } from "../geometry/chord";
import { setVec2, Vec2 } from "../geometry/primitives";
import { interpolateTransform, Transform } from "../geometry/transform";
import { Mover } from "../penetration/mover";
import { isThinMover, Obstacle } from "../penetration/obstacle";
import { castAtObstacle } from "../penetration/obstacle-cast";
import { draftObstacle, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { BodyFilter, Include } from "../query/filter";
import { Hit, HitKind, setHitDistance } from "../query/hit";
import { nextPair, PairWalk, pushPairsWithWorld } from "../query/pair-walk";
import { aimVolume, pushVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { world } from "../world/world";
import { describeTouch, pushArrival, Report } from "./report";

/** A step of a turn is tried at no more places than this. */
const MOST_TURN_SAMPLES: f64 = 64;
/** A turn looks for repeats among this many hits, which spares it most of the work of staying in a sensor. */
const RECENT_ENTRIES: i32 = 256;

/** A leg of a move, or a step of a turn. */
@unmanaged
export class Stretch {
  /** None of the mover's points goes further. */
  length: f64;
  /** The shares of the whole move or turn at which it starts and ends. */
  from: f64;
  to: f64;
}

export function pushStretch(length: f64, from: f64, to: f64): Stretch {
  const stretch = push<Stretch>();
  stretch.length = length;
  stretch.from = from;
  stretch.to = to;
  return stretch;
}

/** Null if the mover has no sensors to report. */
function pushSensorFilter(report: Report, mover: Mover): BodyFilter | null {
  const solids = mover.filter;
  if (!report.isDetailed || world().sensorCount === 0 || solids === null) return null;
  const sensors = pushCopy<BodyFilter>(solids);
  sensors.includes = (solids.includes & ~Include.Solids) | Include.Sensors;
  return sensors;
}

/** The mover's piece is where it enters. `share` is of the stretch. */
function reportEntry(report: Report, sensor: Obstacle, normal: Vec2, stretch: Stretch, share: f64): void {
  const hit = append<Hit>(report.hits);
  describeTouch(hit, sensor, normal, HitKind.Sensor);
  setHitDistance(hit, report.travelled + share * stretch.length, stretch.from + share * (stretch.to - stretch.from));
}

/**
 * The depth past which the mover is in a sensor. A thin one need only touch it, or it could cross a thin one unseen.
 */
function depthOfEntry(sensor: Obstacle, slop: f64): f64 {
  return isThinMover(sensor) ? slop : max(slop, world().tolerance) + sensor.inflation;
}

/** For the leg (dx, dy) from where the mover stands. It takes the step from the share `from` up to `to`. */
export function reportSensors(report: Report, mover: Mover, dx: f64, dy: f64, from: f64, to: f64): void {
  const sensors = pushSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = pushObstacles();
  const leg = push<QueryVolume>();
  const stretch = pushStretch(aimVolume(leg, dx, dy), from, to);
  const pairs = pushPairsWithWorld(mover.shape, sensors, leg, SEARCH_SLOPS * mover.slop);
  while (nextPair(pairs, stretch.length)) {
    const sensor = draftObstacle(drafts, mover, pairs.fixed, pairs.moving);
    if (sensor === null) continue;
    const depth = depthOfEntry(sensor, mover.slop);
    if (sensor.mtv.depth > depth) reportEntry(report, sensor, sensor.mtv, stretch, 0);
    else if (stretch.length > 0) reportIfEntered(report, sensor, depth, leg, stretch);
  }
  popObstacles(drafts);
  pop(sensors);
}

/** A leg that gets deeper than `depth` enters where it first touches. */
function reportIfEntered(report: Report, sensor: Obstacle, depth: f64, leg: QueryVolume, stretch: Stretch): void {
  const entry = push<Chord>();
  if (castAtObstacle(entry, sensor, leg, stretch.length, depth, sensor.inflation)) {
    const distance = clamp(entry.enter, 0, stretch.length);
    const normal = pushCopy<Vec2>(sensor.mtv);
    if (entry.enter >= 0) setVec2(normal, entry.normalX, entry.normalY);
    reportEntry(
      report,
      pushArrival(sensor, leg.dirX * distance, leg.dirY * distance),
      normal,
      stretch,
      distance / stretch.length,
    );
  }
  pop(entry);
}

/** For a step of a turn, which has brought the mover from the pose `from` to where it stands. */
export function reportSensorsOfTurn(report: Report, mover: Mover, from: Transform, stretch: Stretch): void {
  const sensors = pushSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = pushObstacles();
  const volume = pushVolume(VolumeKind.Overlap);
  const pairs = pushPairsWithWorld(mover.shape, sensors, volume, stretch.length + SEARCH_SLOPS * mover.slop);
  const earlier = report.hits.count;
  while (nextPair(pairs, 0))
    if (!wasEntered(report, earlier, pairs.fixed)) reportIfTurnedInto(report, drafts, mover, pairs, from, stretch);
  popObstacles(drafts);
  pop(sensors);
}

/** Whether a piece's part is among the latest hits before `end`. */
function wasEntered(report: Report, end: i32, piece: Piece): bool {
  for (let i = end - 1; i >= maxInt(report.firstHit, end - RECENT_ENTRIES); i--) {
    const hit = report.hits.items[i];
    if (hit.kind === HitKind.Sensor && hit.body === piece.body && hit.part === piece.part) return true;
  }
  return false;
}

/** By conservative advancement: a gap can't close faster than the mover goes. */
function reportIfTurnedInto(
  report: Report,
  drafts: ObstacleList,
  mover: Mover,
  pairs: PairWalk,
  from: Transform,
  stretch: Stretch,
): void {
  const piece = pushCopy<Piece>(pairs.moving);
  for (let share: f64 = 0; share <= 1; ) {
    interpolateTransform(piece, from, mover.shape, share);
    const sensor = draftObstacle(drafts, mover, pairs.fixed, piece);
    if (sensor === null) break;
    if (sensor.mtv.depth > depthOfEntry(sensor, mover.slop)) {
      reportEntry(report, sensor, sensor.mtv, stretch, share);
      break;
    }
    share += max(-sensor.mtv.depth / stretch.length, 1 / MOST_TURN_SAMPLES);
  }
  pop(piece);
}
