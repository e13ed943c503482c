// Lists the sensors that a mover is in on its way: in no fixed order, and with repeats.

import { max } from "../core/arithmetic";
import { append } from "../core/list";
import { FAR } from "../core/math";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { SEARCH_SLOPS } from "../core/tolerances";
import { Chord } from "../geometry/chord";
import { interpolateTransform, Transform } from "../geometry/transform";
import { Mover } from "../penetration/mover";
import { isThinMover, Obstacle, sinksWithin } from "../penetration/obstacle";
import { draftObstacle, ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { BodyFilter, Include } from "../query/filter";
import { Hit, HitKind, labelHit, setHitDistance } from "../query/hit";
import { nextPair, PairWalk, pushPairsWithWorld, skipOtherPairsOfBody } from "../query/pair-walk";
import { aimVolume, pushVolume, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { world } from "../world/world";
import { Report } from "./report";

/** A step of a turn is tried at no more places than this. */
const MOST_TURN_SAMPLES: f64 = 64;

/** Null if the mover has no sensors to report. */
function pushSensorFilter(report: Report, mover: Mover): BodyFilter | null {
  const solids = mover.filter;
  if (!report.isDetailed || world().sensorCount === 0 || solids === null) return null;
  const sensors = pushCopy<BodyFilter>(solids);
  sensors.includes = (solids.includes & ~Include.Solids) | Include.Sensors;
  return sensors;
}

function reportSensor(report: Report, body: Piece, distance: f64): void {
  const hit = append<Hit>(report.hits);
  labelHit(hit, body, report.mover, HitKind.Sensor);
  setHitDistance(hit, report.travelled + distance, 0);
}

/**
 * The depth past which the mover is in a sensor. A thin one need only touch it, or it could cross a thin one unseen.
 */
function depthOfEntry(sensor: Obstacle, slop: f64): f64 {
  return isThinMover(sensor) ? slop : max(slop, world().tolerance) + sensor.inflation;
}

/** For the leg (dx, dy) from where the mover stands. */
export function reportSensors(report: Report, mover: Mover, dx: f64, dy: f64): void {
  const sensors = pushSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = pushObstacles();
  const leg = push<QueryVolume>();
  const length = aimVolume(leg, dx, dy);
  const pairs = pushPairsWithWorld(mover.shape, sensors, leg, SEARCH_SLOPS * mover.slop);
  while (nextPair(pairs, length)) {
    const obstacle = draftObstacle(drafts, mover, pairs.fixed, pairs.moving);
    const distance = obstacle !== null ? distanceIntoSensor(obstacle, leg, length, mover.slop) : FAR;
    if (distance < FAR) reportSensor(report, pairs.body, distance);
  }
  popObstacles(drafts);
  pop(sensors);
}

/** How far along a leg the mover first is in a sensor, or `FAR`. */
function distanceIntoSensor(sensor: Obstacle, leg: QueryVolume, length: f64, slop: f64): f64 {
  const depth = depthOfEntry(sensor, slop);
  if (sensor.mtv.depth > depth) return 0;
  const chord = push<Chord>();
  const distance = length > 0 && sinksWithin(chord, sensor, depth, leg.dirX, leg.dirY, length) ? chord.enter : FAR;
  pop(chord);
  return distance;
}

/**
 * For a step of a turn, which has brought the mover from the pose `from` to where it stands. None of its points has
 * gone further than `length`.
 */
export function reportSensorsOfTurn(report: Report, mover: Mover, from: Transform, length: f64): void {
  const sensors = pushSensorFilter(report, mover);
  if (sensors === null) return;
  const drafts = pushObstacles();
  const pairs = pushPairsWithWorld(
    mover.shape,
    sensors,
    pushVolume(VolumeKind.Overlap),
    length + SEARCH_SLOPS * mover.slop,
  );
  while (nextPair(pairs, 0)) {
    if (!hasReportedSensor(report, pairs.body.body)) {
      const share = shareOfTurnIntoSensor(drafts, mover, pairs, from, length);
      if (share > 1) continue;
      reportSensor(report, pairs.body, share * length);
    }
    skipOtherPairsOfBody(pairs);
  }
  popObstacles(drafts);
  pop(sensors);
}

function hasReportedSensor(report: Report, body: i32): bool {
  for (let i = report.hits.count - 1; i >= report.firstHit; i--) if (report.hits.items[i].body === body) return true;
  return false;
}

/** By conservative advancement: a gap can't close faster than the mover goes. Above 1 if the pair never meets. */
function shareOfTurnIntoSensor(drafts: ObstacleList, mover: Mover, pairs: PairWalk, from: Transform, length: f64): f64 {
  const piece = pushCopy<Piece>(pairs.moving);
  let share: f64 = 0;
  while (share <= 1) {
    interpolateTransform(piece, from, mover.shape, share);
    const sensor = draftObstacle(drafts, mover, pairs.fixed, piece);
    if (sensor === null || sensor.mtv.depth > depthOfEntry(sensor, mover.slop)) break;
    share += max(-sensor.mtv.depth / length, 1 / MOST_TURN_SAMPLES);
  }
  pop(piece);
  return share;
}
