// Lists where a mover enters the pieces of sensors, or is in them at the start of a leg: in no fixed order, and
// with repeats.

import { max } from "../core/arithmetic";
import { append } from "../core/list";
import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { Chord } from "../geometry/chord";
import { setVec2, Vec2 } from "../geometry/primitives";
import { interpolateTransform, Transform } from "../geometry/transform";
import { clamp, maxInt } from "../math/math";
import { SEARCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { isThinMover, Obstacle } from "../obstacle/obstacle";
import { castAtObstacle } from "../obstacle/obstacle-cast";
import { allocObstacles, draftObstacle, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { allocArrival, describeTouch } from "../obstacle/touch";
import { Hit, HitKind, setHitDistance } from "../query/hit";
import { BodyFilter, Include } from "../search/filter";
import { allocPairsWithWorld, nextPair, PairWalk } from "../search/pair-walk";
import { aimVolume, allocVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { world } from "../world/world";
import { Report } from "./report";

/** A step of a turn is tried at no more places than this. */
const MOST_TURN_SAMPLES: f64 = 64;
/** A turn looks for repeats among this many hits, which spares it most of the work of staying in a sensor. */
const RECENT_ENTRIES: i32 = 256;

/** One straight part of a move, or one step of a turn. */
@unmanaged
export class Leg {
  /** None of the mover's points goes further. */
  length: f64;
  /** The shares of the whole move or turn at which it starts and ends. */
  from: f64;
  to: f64;
}

export function allocLeg(length: f64, from: f64, to: f64): Leg {
  const leg = alloc<Leg>();
  leg.length = length;
  leg.from = from;
  leg.to = to;
  return leg;
}

/** The filter of the sensors that a mover can enter. Null if it has none to report. */
function allocSensorFilter(report: Report, mover: Mover): BodyFilter | null {
  const solids = mover.filter;
  if (!report.isDetailed || world().sensorCount === 0 || solids === null) return null;
  const sensors = allocCopy<BodyFilter>(solids);
  sensors.includes = (solids.includes & ~(Include.Solids | Include.OnlyBlocking)) | Include.Sensors;
  sensors.solidTo = -1;
  return sensors;
}

/** Reports a sensor, with the mover's piece where it enters. `share` is of the leg. */
function reportEntry(report: Report, sensor: Obstacle, normal: Vec2, leg: Leg, share: f64): void {
  const hit = append<Hit>(report.hits);
  describeTouch(hit, sensor, normal, HitKind.Sensor);
  setHitDistance(hit, report.travelled + share * leg.length, leg.from + share * (leg.to - leg.from));
}

/**
 * The depth past which the mover is in a sensor. A thin one need only touch it, or it could cross a thin one unseen.
 */
function depthOfEntry(sensor: Obstacle, slop: f64): f64 {
  return isThinMover(sensor) ? slop : max(slop, world().tolerance) + sensor.inflation;
}

/**
 * Reports the sensors on the leg (dx, dy) from where the mover stands, which takes the step from the share `from` up to
 * `to`.
 */
export function reportSensors(report: Report, mover: Mover, dx: f64, dy: f64, from: f64, to: f64): void {
  const sensors = allocSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = allocObstacles();
  const cast = alloc<QueryVolume>();
  const leg = allocLeg(aimVolume(cast, dx, dy), from, to);
  const pairs = allocPairsWithWorld(mover.shape, sensors, cast, SEARCH_SLOPS * mover.slop);
  while (nextPair(pairs, leg.length)) {
    const sensor = draftObstacle(drafts, mover, pairs.fixed, pairs.moving);
    if (sensor === null) continue;
    const depth = depthOfEntry(sensor, mover.slop);
    if (sensor.mtv.depth > depth) reportEntry(report, sensor, sensor.mtv, leg, 0);
    else if (leg.length > 0) reportIfEntered(report, sensor, depth, cast, leg);
  }
  releaseObstacles(drafts);
  release(sensors);
}

/** Reports a sensor if the leg gets deeper in it than `depth`. The entry is where it first touches. */
function reportIfEntered(report: Report, sensor: Obstacle, depth: f64, cast: QueryVolume, leg: Leg): void {
  const entry = alloc<Chord>();
  if (castAtObstacle(entry, sensor, cast, leg.length, depth, sensor.inflation)) {
    const distance = clamp(entry.enter, 0, leg.length);
    const normal = allocCopy<Vec2>(sensor.mtv);
    if (entry.enter >= 0) setVec2(normal, entry.normalX, entry.normalY);
    reportEntry(
      report,
      allocArrival(sensor, cast.dirX * distance, cast.dirY * distance),
      normal,
      leg,
      distance / leg.length,
    );
  }
  release(entry);
}

/** Reports the sensors of a step of a turn, which has brought the mover from the pose `from` to where it stands. */
export function reportSensorsOfTurn(report: Report, mover: Mover, from: Transform, leg: Leg): void {
  const sensors = allocSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = allocObstacles();
  const volume = allocVolume(VolumeKind.Overlap);
  const pairs = allocPairsWithWorld(mover.shape, sensors, volume, leg.length + SEARCH_SLOPS * mover.slop);
  const earlier = report.hits.count;
  while (nextPair(pairs, 0))
    if (!wasEntered(report, earlier, pairs.fixed)) reportIfTurnedInto(report, drafts, mover, pairs, from, leg);
  releaseObstacles(drafts);
  release(sensors);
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
  leg: Leg,
): void {
  const piece = allocCopy<Piece>(pairs.moving);
  for (let share: f64 = 0; share <= 1; ) {
    interpolateTransform(piece, from, mover.shape, share);
    const sensor = draftObstacle(drafts, mover, pairs.fixed, piece);
    if (sensor === null) break;
    if (sensor.mtv.depth > depthOfEntry(sensor, mover.slop)) {
      reportEntry(report, sensor, sensor.mtv, leg, share);
      break;
    }
    share += max(-sensor.mtv.depth / leg.length, 1 / MOST_TURN_SAMPLES);
  }
  release(piece);
}
