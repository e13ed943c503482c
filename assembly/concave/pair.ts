// Questions about two bodies, where either has pieces.

import { Flag, Head, Hit, Obstacle, PairResult, Placed, Route, Scratch, Search, Spread } from "../layout";
import { FAR } from "../math/precision";
import { greater, lesser, quotient } from "../math/scalar";
import { axisDepth, measureExactly } from "../narrow/convex";
import { storeContactPoints } from "../narrow/points";
import { copyBytes, f64At, i32At, setF64, setI32 } from "../platform/memory";
import { slop, visitPairs } from "../query/search";
import { depthIn, obstacleAt, obstacleCount } from "../resolve/obstacles";
import { depthAlong } from "../resolve/planes";
import { reachAlong } from "../shape/measure";
import { isTileMap } from "../shape/pieces";
import { partOf, placedX, placedY, viewBody } from "../shape/placed";
import { flagsOf } from "../store/columns";
import { describeHit, hitAt, hitCount, keepHits } from "../store/hits";
import { endSearch, limitSearch, setBeamSpread } from "../tree/beam";
import { listFeatures, surveyBody } from "./features";

const POINTS: i32 = Scratch.Result + PairResult.Points;
const NEAREST_DEPTH: i32 = Scratch.FeatureState + 16;

/** Makes the simpler of two bodies the mover, and returns the other. */
function chooseMover(a: i32, b: i32): i32 {
  viewBody(Scratch.Mover, b);
  if ((flagsOf(a) & Flag.Route) === Route.Pieces && !isTileMap(Scratch.Mover)) return a;
  viewBody(Scratch.Mover, a);
  return b;
}

/** Swaps the two sides of a contact's row. */
export function turnContact(row: i32): void {
  const part = i32At(row + Hit.Part);
  setI32(row + Hit.Part, i32At(row + Hit.Mover));
  setI32(row + Hit.Mover, part);
  describeHit(row, -f64At(row + Hit.NormalX), -f64At(row + Hit.NormalY), f64At(row + Hit.Distance), 0);
}

function comesAfter(row: i32, other: i32): bool {
  const gap = i32At(row + Hit.Mover) - i32At(other + Hit.Mover);
  return (gap !== 0 ? gap : i32At(row + Hit.Part) - i32At(other + Hit.Part)) > 0;
}

/** Appends a row for each contact, in order of parts: a's as `Hit.Mover`, b's as `Hit.Part`, and the normal from a to b. */
export function listPartContacts(a: i32, b: i32): void {
  const first = hitCount();
  const fixed = chooseMover(a, b);
  listFeatures(fixed);
  if (fixed === a) return;
  for (let i = first; i < hitCount(); i++) turnContact(hitAt(i));
  let gap = 1;
  while (gap * 3 < hitCount() - first) gap = gap * 3 + 1;
  for (; gap > 0; gap = quotient(gap, 3)) {
    for (let i = first + gap; i < hitCount(); i++) {
      for (let place = i; place >= first + gap && comesAfter(hitAt(place - gap), hitAt(place)); place -= gap) {
        copyBytes(Scratch.Samples, hitAt(place), Hit.Size);
        copyBytes(hitAt(place), hitAt(place - gap), Hit.Size);
        copyBytes(hitAt(place - gap), Scratch.Samples, Hit.Size);
      }
    }
  }
}

/** `collideBodies` for bodies with pieces. */
export function collideParts(a: i32, b: i32, partA: i32, partB: i32): void {
  keepHits(0);
  listPartContacts(a, b);
  setF64(Scratch.Result + PairResult.PointCount, 0);
  let best = 0;
  for (let row = hitAt(0); row < hitAt(hitCount()); row += Hit.Size) {
    if (partA >= 0 && (i32At(row + Hit.Mover) !== partA || i32At(row + Hit.Part) !== partB)) continue;
    if (best === 0 || f64At(row + Hit.Distance) > f64At(best + Hit.Distance)) best = row;
  }
  if (best === 0) return;
  setF64(Scratch.Result + PairResult.NormalX, f64At(best + Hit.NormalX));
  setF64(Scratch.Result + PairResult.NormalY, f64At(best + Hit.NormalY));
  setF64(Scratch.Result + PairResult.Depth, f64At(best + Hit.Distance));
  const fixed = chooseMover(a, b);
  if (fixed !== a) turnContact(best);
  surveyBody(fixed);
  storeOutermostPoints(best);
}

/** Of the points of all pieces that lie as deep along the contact's normal as they do at all, the two outermost. */
function storeOutermostPoints(row: i32): void {
  const nx = f64At(row + Hit.NormalX);
  const ny = f64At(row + Hit.NormalY);
  let low = FAR;
  let high = -FAR;
  // If no piece does, the body is buried, and any piece will do.
  for (let strict = 1; strict >= 0 && low === FAR; strict--) {
    for (let i = 0; i < obstacleCount(); i++) {
      const obstacle = obstacleAt(i);
      if (
        partOf(obstacle + Obstacle.Fixed) !== i32At(row + Hit.Mover) ||
        partOf(obstacle + Obstacle.Mover) !== i32At(row + Hit.Part)
      )
        continue;
      const onSurface =
        depthIn(obstacle) > f64At(Head.Tolerance) &&
        depthAlong(obstacle, nx, ny) <= depthIn(obstacle) + f64At(Head.Tolerance);
      if (strict === 1 && !onSurface) continue;
      const count = storeContactPoints(Scratch.Box, obstacle + Obstacle.Fixed, obstacle + Obstacle.Mover, nx, ny);
      for (let point: i32 = Scratch.Box; point < Scratch.Box + count * 16; point += 16) {
        if (strict === 0) liftToContact(point, obstacle + Obstacle.Mover, row);
        const run = nx * f64At(point + 8) - ny * f64At(point);
        if (run < low) copyBytes(POINTS, point, 16);
        if (run > high) copyBytes(POINTS + 16, point, 16);
        low = lesser(low, run);
        high = greater(high, run);
      }
    }
  }
  setF64(Scratch.Result + PairResult.PointCount, high - low > slop() ? 2 : 1);
}

/** Moves a point along the normal to half the contact's depth from the mover's deepest point. */
function liftToContact(point: i32, mover: i32, row: i32): void {
  const nx = f64At(row + Hit.NormalX);
  const ny = f64At(row + Hit.NormalY);
  const height = nx * (f64At(point) - placedX(mover)) + ny * (f64At(point + 8) - placedY(mover));
  const lift = 0.5 * f64At(row + Hit.Distance) - reachAlong(mover, -nx, -ny) - height;
  setF64(point, f64At(point) + nx * lift);
  setF64(point + 8, f64At(point + 8) + ny * lift);
}

function keepIfNearer(fixed: i32, mover: i32): bool {
  measureExactly(fixed, mover);
  if (axisDepth() <= f64At(NEAREST_DEPTH)) return true;
  setF64(NEAREST_DEPTH, axisDepth());
  copyBytes(Scratch.PlacedA, fixed, Placed.Inline);
  copyBytes(Scratch.PlacedB, mover, Placed.Inline);
  if (axisDepth() >= 0) endSearch();
  else limitSearch(-axisDepth());
  return true;
}

/** Puts the nearest pair of pieces, or any that overlap, in `Scratch.PlacedA` and `PlacedB`. */
export function placeNearestPieces(a: i32, b: i32): void {
  viewBody(Scratch.Other, a);
  viewBody(Scratch.Mover, b);
  copyBytes(Scratch.PlacedA, Scratch.Other, Placed.Inline);
  copyBytes(Scratch.PlacedB, Scratch.Mover, Placed.Inline);
  setI32(Scratch.Searching + Search.Only, Scratch.Other);
  setF64(NEAREST_DEPTH, -FAR);
  setBeamSpread(Scratch.BodyBeam, Spread.Around, 0, 0);
  limitSearch(FAR);
  visitPairs(0, keepIfNearer);
}
