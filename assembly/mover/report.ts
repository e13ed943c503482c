// Lists what a mover hits and crosses.

import { append, List } from "../core/list";
import { alloc } from "../core/stack";
import { copy } from "../core/structs";
import { Axis, sameDirection, Vec2 } from "../geometry/primitives";
import { maxInt } from "../math/math";
import { SAME_SURFACE } from "../math/tolerances";
import { Obstacle } from "../obstacle/obstacle";
import { describeTouch } from "../obstacle/touch";
import { Hit, HitKind, setHitDistance } from "../query/hit";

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
  /** What a character ends on, or -1. */
  floorBody: i32;
  floorPart: i32;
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
  report.floorBody = -1;
  report.floorPart = -1;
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

/** `fraction` is the share of the step that lies behind. */
export function reportTouch(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64, kind: HitKind): void {
  const hit = append<Hit>(report.hits);
  describeTouch(hit, obstacle, plane, kind);
  setHitDistance(hit, report.travelled, fraction);
}

/** Reports a surface, unless the mover has met it already and stayed on it. */
export function reportSurface(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64): void {
  if (!isReported(report, obstacle.fixed.body, obstacle.fixed.part, plane, false))
    reportTouch(report, obstacle, plane, fraction, HitKind.Surface);
}

/** Reports a surface, once for each place at which the mover bounces off it. */
export function reportBounce(report: Report, obstacle: Obstacle, plane: Axis, fraction: f64): void {
  if (!isReported(report, obstacle.fixed.body, obstacle.fixed.part, plane, true))
    reportTouch(report, obstacle, plane, fraction, HitKind.Surface);
}

export function isReported(report: Report, body: i32, part: i32, normal: Vec2, onlyHere: bool): bool {
  const hits = report.hits;
  for (let i = hits.count - 1; i >= maxInt(report.firstHit, hits.count - RECENT_HITS); i--) {
    const hit = hits.items[i];
    if (hit.kind !== HitKind.Surface || hit.body !== body || hit.part !== part) continue;
    if (onlyHere && hit.distance !== report.travelled) continue;
    if (sameDirection(normal, hit.normalX, hit.normalY, SAME_SURFACE)) return true;
  }
  return false;
}
