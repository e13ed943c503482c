// Questions about one pair of bodies. Answers go to `Scratch.Result`, as a `PairResult`.

import { collideParts, listPartContacts, placeNearestPieces, turnContact } from "../concave/pair";
import { Chunk, Flag, Head, Hit, HitKind, PairResult, Route, Scratch } from "../layout";
import { greaterInt, lesserInt } from "../math/scalar";
import { f64At, setF64, setI32, toF64 } from "../platform/memory";
import { placeBody } from "../shape/placed";
import { flagsOf } from "../store/columns";
import { describeHit, hitAt, hitCount, newHit } from "../store/hits";
import { axisDepth, axisX, axisY, collideConvex, measureExactly } from "./convex";
import { storeContactPoints, storeWitness } from "./points";
import { measureBodies } from "./routes";

const POINTS: i32 = Scratch.Result + PairResult.Points;

function placePair(a: i32, b: i32): void {
  placeBody(Scratch.PlacedA, a);
  placeBody(Scratch.PlacedB, b);
}

function storeAxis(): void {
  setF64(Scratch.Result + PairResult.NormalX, axisX() + 0);
  setF64(Scratch.Result + PairResult.NormalY, axisY() + 0);
  setF64(Scratch.Result + PairResult.Depth, axisDepth());
}

function eitherHasPieces(a: i32, b: i32): bool {
  return (flagsOf(a) & Flag.Route) === Route.Pieces || (flagsOf(b) & Flag.Route) === Route.Pieces;
}

/** The contact of two parts, or the deepest if `partA` is -1, with its points. There are none if they don't overlap. */
export function collideBodies(a: i32, b: i32, partA: i32, partB: i32): void {
  if (eitherHasPieces(a, b)) {
    collideParts(a, b, partA, partB);
    return;
  }
  placePair(a, b);
  collideConvex(Scratch.PlacedA, Scratch.PlacedB);
  storeAxis();
  let count = 0;
  if (axisDepth() > f64At(Head.Tolerance)) {
    count = storeContactPoints(POINTS, Scratch.PlacedA, Scratch.PlacedB, axisX(), axisY());
  }
  setF64(Scratch.Result + PairResult.PointCount, toF64(count));
}

/** The distance of two bodies as a negative depth, and the nearest point of each. */
export function measureBodyDistance(a: i32, b: i32): void {
  if (eitherHasPieces(a, b)) placeNearestPieces(a, b);
  else placePair(a, b);
  measureExactly(Scratch.PlacedA, Scratch.PlacedB);
  storeAxis();
  storeWitness(POINTS, Scratch.PlacedA, Scratch.PlacedB, axisX(), axisY());
  for (let axis = 0; axis < 16; axis += 8) {
    const onA = f64At(POINTS + axis);
    const toB = -f64At(Scratch.Least + axis) * axisDepth();
    setF64(POINTS + axis, axisDepth() > 0 ? onA + 0.5 * toB : onA);
    setF64(POINTS + 16 + axis, onA + (axisDepth() > 0 ? 0.5 * toB : toB));
  }
}

/** Appends the contacts of body `id` with body `other` to the hits, with the bits that `detect` gives. */
export function listContacts(id: i32, other: i32): void {
  if (eitherHasPieces(id, other)) {
    const first = hitCount();
    listPartContacts(lesserInt(id, other), greaterInt(id, other));
    for (let i = first; i < hitCount(); i++) {
      if (id > other) turnContact(hitAt(i));
      setI32(hitAt(i) + Hit.Body, other);
    }
    return;
  }
  setI32(Scratch.Samples, lesserInt(id, other));
  setI32(Scratch.Samples + 4, greaterInt(id, other));
  measureBodies(Scratch.Samples, 1);
  const depth = f64At(Scratch.Measured + Chunk.Depth);
  if (depth <= f64At(Head.Tolerance)) return;
  const hit = newHit(other, 0, HitKind.Surface);
  const sign: f64 = id < other ? 1 : -1;
  setI32(hit + Hit.Mover, 0);
  describeHit(
    hit,
    sign * f64At(Scratch.Measured + Chunk.NormalX),
    sign * f64At(Scratch.Measured + Chunk.NormalY),
    depth,
    0,
  );
}
