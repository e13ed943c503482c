// Questions about one pair of bodies. Answers go to `Scratch.Result`, as a `PairResult`.

import { Head, Hit, HitKind, PairResult, Scratch } from "../layout";
import { greaterInt, lesserInt } from "../math/scalar";
import { f64At, setF64, setI32, toF64 } from "../platform/memory";
import { placeBody } from "../shape/placed";
import { describeHit, newHit } from "../store/hits";
import { axisDepth, axisX, axisY, collideConvex, measureExactly } from "./convex";
import { storeContactPoints, storeWitness } from "./points";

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

/** The contact of two bodies, with its points. There are none if the bodies don't overlap. */
export function collideBodies(a: i32, b: i32): void {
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
  placePair(a, b);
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
  placePair(lesserInt(id, other), greaterInt(id, other));
  collideConvex(Scratch.PlacedA, Scratch.PlacedB);
  if (axisDepth() <= f64At(Head.Tolerance)) return;
  const hit = newHit(other, 0, HitKind.Surface);
  const sign: f64 = id < other ? 1 : -1;
  setI32(hit + Hit.Mover, 0);
  describeHit(hit, sign * axisX(), sign * axisY(), axisDepth(), 0);
}
