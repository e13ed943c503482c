// Lists what a mover hits and crosses.

import { max } from "../core/arithmetic";
import { append, List } from "../core/list";
import { FAR, maxInt } from "../core/math";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { SAME_SURFACE, SEARCH_SLOPS } from "../core/tolerances";
import { Chord } from "../geometry/chord";
import { Axis, sameDirection } from "../geometry/primitives";
import { Mover } from "../penetration/mover";
import { findTouchPoint, Obstacle, sinksWithin } from "../penetration/obstacle";
import { draftObstacle, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { BodyFilter, Include } from "../query/filter";
import { Hit, HitKind, labelHit, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { nextPair, pushPairsWithWorld } from "../query/pair-walk";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { world } from "../world/world";

/** Repeats are looked for among this many of the latest hits, which keeps a long slide linear. */
const RECENT_HITS: i32 = 64;

/** Where one mover's hits go. */
@unmanaged
export class Report {
  /** The length of its path so far. */
  travelled: f64;
  hits: List<Hit>;
  /** The first of `hits` that is this mover's. */
  firstHit: i32;
  mover: i32;
  listsSensors: bool;
}

export function pushReport(hits: List<Hit>, mover: i32, listsSensors: bool): Report {
  const report = push<Report>();
  report.travelled = 0;
  report.hits = hits;
  report.firstHit = hits.count;
  report.mover = mover;
  report.listsSensors = listsSensors;
  return report;
}

/** Takes back all that was reported. */
export function restartReport(report: Report): void {
  report.hits.count = report.firstHit;
  report.travelled = 0;
}

/** `out` gets the labels, the normal and the point of a mover's touch on a plane of an obstacle. */
export function describeTouch(out: Hit, obstacle: Obstacle, plane: Axis, kind: HitKind): void {
  labelHit(out, obstacle.fixed, obstacle.moving.body, kind);
  setHitNormal(out, plane.x, plane.y);
  findTouchPoint(out, obstacle, plane);
  setHitPoint(out, out.x, out.y);
}

/** `fraction` is the share of the step that lies behind. */
export function reportTouch(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64, kind: HitKind): void {
  const hit = append<Hit>(report.hits);
  describeTouch(hit, obstacle, plane, kind);
  setHitDistance(hit, report.travelled, fraction);
}

/** A surface that the mover stays on is reported only where it met it. */
export function reportSurface(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64): void {
  if (!isReported(report, obstacle.fixed, plane, false))
    reportTouch(report, obstacle, plane, fraction, HitKind.Surface);
}

/** A surface is reported for each place at which the mover bounces off it. */
export function reportBounce(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64): void {
  if (!isReported(report, obstacle.fixed, plane, true)) reportTouch(report, obstacle, plane, fraction, HitKind.Surface);
}

function isReported(report: Report, piece: Piece, plane: Axis, onlyHere: bool): bool {
  const hits = report.hits;
  for (let i = hits.count - 1; i >= maxInt(report.firstHit, hits.count - RECENT_HITS); i--) {
    const hit = hits.items[i];
    if (hit.kind !== HitKind.Surface || hit.body !== piece.body || hit.part !== piece.part) continue;
    if (onlyHere && hit.distance !== report.travelled) continue;
    if (sameDirection(plane, hit.normalX, hit.normalY, SAME_SURFACE)) return true;
  }
  return false;
}

/** Lists the sensors on the leg (dx, dy) from where the mover stands: in no fixed order, and with repeats. */
export function reportSensors(report: Report, mover: Mover, dx: f64, dy: f64): void {
  const solids = mover.filter;
  if (!report.listsSensors || world().sensorCount === 0 || solids === null) return;
  const drafts = pushObstacles();
  const sensors = pushCopy<BodyFilter>(solids);
  sensors.includes = (solids.includes & ~Include.Solids) | Include.Sensors;
  const leg = push<QueryVolume>();
  const length = aimVolume(leg, dx, dy);
  const pairs = pushPairsWithWorld(mover.shape, sensors, leg, SEARCH_SLOPS * mover.slop);
  while (nextPair(pairs, length)) {
    const obstacle = draftObstacle(drafts, mover, pairs.fixed, pairs.moving);
    const distance = obstacle !== null ? distanceIntoSensor(obstacle, leg, length, mover.slop) : FAR;
    if (distance === FAR) continue;
    const hit = append<Hit>(report.hits);
    labelHit(hit, pairs.body, report.mover, HitKind.Sensor);
    setHitDistance(hit, report.travelled + distance, 0);
  }
  popObstacles(drafts);
}

/** How far along a leg the mover first is in a sensor, or `FAR`. */
function distanceIntoSensor(sensor: Obstacle, leg: QueryVolume, length: f64, slop: f64): f64 {
  // A thin mover counts as in a sensor where it touches it, or it could cross a thin one unseen.
  const depth = sensor.inflation > 0 ? slop : max(slop, world().tolerance);
  if (sensor.mtv.depth > depth) return 0;
  const chord = push<Chord>();
  const distance = length > 0 && sinksWithin(chord, sensor, depth, leg.dirX, leg.dirY, length) ? chord.enter : FAR;
  pop(chord);
  return distance;
}
