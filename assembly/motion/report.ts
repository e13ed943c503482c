// Lists what a mover hits and crosses.

import { append, List } from "../core/list";
import { maxInt } from "../core/math";
import { alloc } from "../core/stack";
import { allocCopy, copy } from "../core/structs";
import { SAME_SURFACE } from "../core/tolerances";
import { Axis, sameDirection, translate, Vec2 } from "../geometry/primitives";
import { findTouchPoint, Obstacle } from "../penetration/obstacle";
import { Hit, HitKind, labelHit, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { Piece } from "../world/piece";

/** Repeats are looked for among this many of the latest hits, which keeps a long slide linear. */
const RECENT_HITS: i32 = 64;

/** Where one mover's hits go. */
@unmanaged
export class Report {
  /** The length of its path so far. */
  travelled: f64;
  hits: List<Hit>;
  /** The first of `hits` that is from this mover's path. */
  firstHit: i32;
  mover: i32;
  /** Whether sensors and overlaps are wanted, besides surfaces. */
  isDetailed: bool;
  /** Only known if it is detailed. */
  startedInOverlap: bool;
}

export function allocReport(hits: List<Hit>, mover: i32, isDetailed: bool): Report {
  const report = alloc<Report>();
  report.travelled = 0;
  report.hits = hits;
  report.firstHit = hits.count;
  report.mover = mover;
  report.isDetailed = isDetailed;
  report.startedInOverlap = false;
  return report;
}

/** Takes back all that was reported of the path, but for the sensors. */
export function keepOnlySensors(report: Report): void {
  const hits = report.hits;
  const end = hits.count;
  hits.count = report.firstHit;
  report.travelled = 0;
  for (let i = report.firstHit; i < end; i++) {
    if (hits.items[i].kind !== HitKind.Sensor) continue;
    copy<Hit>(hits.items[hits.count], hits.items[i]);
    hits.count++;
  }
}

/** `out` gets the labels, the normal and the point of a mover's touch on an obstacle, with that normal. */
export function describeTouch(out: Hit, obstacle: Obstacle, normal: Vec2, kind: HitKind): void {
  labelHit(out, obstacle.fixed, obstacle.moving.body, kind);
  setHitNormal(out, normal.x, normal.y);
  findTouchPoint(out, obstacle, normal);
  setHitPoint(out, out.x, out.y);
}

/** The pieces of an obstacle once the mover has gone by (dx, dy), for `describeTouch`. */
export function allocArrival(obstacle: Obstacle, dx: f64, dy: f64): Obstacle {
  const arrival = allocCopy<Obstacle>(obstacle);
  arrival.moving = allocCopy<Piece>(obstacle.moving);
  translate(arrival.moving, dx, dy);
  return arrival;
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
