// Lists what a mover hits and crosses.

import { Head, Hit, HitKind, Meet, Motion, Obstacle, Scratch, Search } from "../layout";
import { greater, greaterInt, lengthOf } from "../math/scalar";
import { chordEnter, chordExit } from "../narrow/chord";
import { storeWitness } from "../narrow/points";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { setMeets, slop, visitPairs } from "../query/search";
import { bodyOf, partOf } from "../shape/placed";
import { describeHit, hitAt, hitCount, locateHit, newHit } from "../store/hits";
import { aimBeam, searchLimit } from "../tree/beam";
import { depthIn, draftObstacle, fixedPieceOf, lineSinks } from "./obstacles";
import { planeX, planeY, sameDirection } from "./planes";

const DIR_X: i32 = Scratch.StepState;
const DIR_Y: i32 = DIR_X + 8;
/** Repeats are looked for among this many of the latest hits, which keeps a long slide linear. */
const RECENT_HITS: i32 = 64;

export function travelled(): f64 {
  return f64At(Scratch.Moving + Motion.Travelled);
}

export function setTravelled(distance: f64): void {
  setF64(Scratch.Moving + Motion.Travelled, distance);
}

export function firstHit(): i32 {
  return i32At(Scratch.Moving + Motion.FirstHit);
}

/** With `exactly`, only a hit at this very place counts; otherwise any on the same surface. */
function isReported(piece: i32, plane: i32, exactly: bool): bool {
  for (let i = hitCount() - 1; i >= greaterInt(firstHit(), hitCount() - RECENT_HITS); i--) {
    const hit = hitAt(i);
    if (i32At(hit + Hit.Kind) !== HitKind.Surface || i32At(hit + Hit.Body) !== bodyOf(piece)) continue;
    if (i32At(hit + Hit.Part) !== partOf(piece) || (exactly && f64At(hit + Hit.Distance) !== travelled())) continue;
    if (sameDirection(plane, f64At(hit + Hit.NormalX), f64At(hit + Hit.NormalY), 1e-6)) return true;
  }
  return false;
}

/** Appends a row for the mover's touch on a plane of an obstacle. */
export function listTouch(obstacle: i32, plane: i32, fraction: f64, kind: i32): i32 {
  const hit = newHit(bodyOf(obstacle + Obstacle.Fixed), partOf(obstacle + Obstacle.Fixed), kind);
  setI32(hit + Hit.Mover, bodyOf(Scratch.Mover));
  describeHit(hit, planeX(plane), planeY(plane), travelled(), fraction);
  storeWitness(hit + Hit.X, fixedPieceOf(obstacle), obstacle + Obstacle.Mover, planeX(plane), planeY(plane));
  locateHit(hit, f64At(hit + Hit.X), f64At(hit + Hit.Y));
  return hit;
}

/** With `once`, a surface that the mover stays on is reported only where it met it. */
export function reportHit(obstacle: i32, plane: i32, fraction: f64, once: bool): void {
  if (firstHit() >= 0 && !isReported(obstacle + Obstacle.Fixed, plane, !once))
    listTouch(obstacle, plane, fraction, HitKind.Surface);
}

function reportIfCrossed(fixed: i32, mover: i32): bool {
  const obstacle = draftObstacle(fixed, mover);
  if (obstacle === 0) return false;
  let distance: f64 = 0;
  // A thin mover counts as in a sensor where it touches it, or it could cross a thin one unseen.
  const depth = f64At(obstacle + Obstacle.Inflation) > 0 ? slop() : greater(slop(), f64At(Head.Tolerance));
  if (depthIn(obstacle) <= depth) {
    if (searchLimit() === 0 || !lineSinks(obstacle, depth, f64At(DIR_X), f64At(DIR_Y))) return true;
    if (chordExit() <= 0 || chordEnter() >= searchLimit()) return true;
    distance = chordEnter();
  }
  describeHit(newHit(bodyOf(fixed), 0, HitKind.Sensor), 0, 0, travelled() + distance, 0);
  return true;
}

/** Lists the sensors on a leg from where the mover stands: in no fixed order, and with repeats. */
export function reportSensors(dx: f64, dy: f64): void {
  const kinds = i32At(Scratch.Searching + Search.Meets);
  if (i32At(Head.SensorCount) === 0 || i32At(Scratch.Moving + Motion.WantsSensors) === 0) return;
  const length = lengthOf(dx, dy);
  setF64(DIR_X, length > 0 ? dx / length : 0);
  setF64(DIR_Y, length > 0 ? dy / length : 0);
  setMeets((kinds & ~Meet.Solids) | Meet.Sensors);
  aimBeam(Scratch.BodyBeam, f64At(DIR_X), f64At(DIR_Y), length);
  visitPairs(4 * slop(), reportIfCrossed);
  setMeets(kinds);
}
