// Moving bodies, and keeping what follows from their poses up to date.

import {
  Chunk,
  Convex,
  Flag,
  Head,
  InlineShape,
  Limit,
  Region,
  Route,
  Scratch,
  ShapeKind,
  Spot,
  Status,
  Traits,
} from "../layout";
import { wrapped } from "../math/angles";
import { greater, lesserInt } from "../math/scalar";
import { allWithin } from "../platform/bounds";
import { f64At, i32At, setF64, setI32, toBit, toF64 } from "../platform/memory";
import { storeRotation, storeRotations } from "../platform/rotation";
import { noteEdit, noteMoversMoved } from "../tree/sync";
import { angleAt, bodyScale, bodyShapeAt, flagsOf, scaleAt, setFlags, spotAt, traitsAt } from "./columns";
import { halt, regionAt, running } from "./regions";

export function setPosition(id: i32, x: f64, y: f64): void {
  setF64(spotAt(id) + Spot.X, x);
  setF64(spotAt(id) + Spot.Y, y);
  noteEdit(id);
}

export function setPose(id: i32, x: f64, y: f64, angle: f64, scale: f64): void {
  setF64(angleAt(id), angle);
  setScale(id, scale);
  setPosition(id, x, y);
}

function setScale(id: i32, scale: f64): void {
  if (scale !== 1) setI32(Head.AnyScaled, 1);
  setF64(scaleAt(id), scale);
  reshape(id);
}

/** Derives a body's route, and its size or rotation, from its shape, angle and scale. */
function reshape(id: i32): void {
  const shape = i32At(bodyShapeAt(id));
  const angle = f64At(angleAt(id));
  let route: i32 = Route.Convex;
  if (shape === InlineShape.Circle || (shape === InlineShape.Box && angle === 0)) {
    route = shape === InlineShape.Circle ? Route.Circle : Route.AlignedBox;
    setF64(spotAt(id) + Spot.HalfWidth, f64At(traitsAt(id) + Traits.HalfWidth) * bodyScale(id));
    setF64(spotAt(id) + Spot.HalfHeight, f64At(traitsAt(id) + Traits.HalfHeight) * bodyScale(id));
  } else {
    storeRotation(spotAt(id) + Spot.Cos, angle);
    if (shape >= 0 && i32At(regionAt(Region.Shapes) + shape + Convex.Kind) !== ShapeKind.Convex) route = Route.Pieces;
  }
  setFlags(id, (flagsOf(id) & ~Flag.Route) | route);
}

/** The largest coordinate of a body's shape, before scaling. */
function reachOf(id: i32): f64 {
  const shape = i32At(bodyShapeAt(id));
  if (shape >= 0) return f64At(regionAt(Region.Shapes) + shape + Convex.Reach);
  return greater(f64At(traitsAt(id) + Traits.HalfWidth), f64At(traitsAt(id) + Traits.HalfHeight));
}

/**
 * Poses the `count` bodies listed at `ids` from f64 columns indexed by id. A column's address is 0 if
 * it is left out. Changes nothing unless every value is valid.
 */
export function setPoses(ids: i32, count: i32, xs: i32, ys: i32, angles: i32, scales: i32): void {
  const end = ids + count * 4;
  if (xs !== 0) checkColumn(ids, end, xs, toF64(Limit.Coordinate));
  if (ys !== 0) checkColumn(ids, end, ys, toF64(Limit.Coordinate));
  if (angles !== 0) checkColumn(ids, end, angles, Number.MAX_VALUE);
  if (scales !== 0) checkScales(ids, end, scales);
  if (!running()) return;

  // A chunk at a time, so that each spot is fetched from memory only once.
  for (let from = ids; from < end; from += Chunk.Pairs * 4) {
    const to = lesserInt(from + Chunk.Pairs * 4, end);
    copyPositions(from, to, xs, ys);
    if (angles !== 0) copyAngles(from, to, angles);
    if (scales !== 0) copyScales(from, to, scales);
  }
  if (ids === regionAt(Region.Movers)) noteMoversMoved();
  else for (let at = ids; at < end; at += 4) noteEdit(i32At(at));
}

function refuse(id: i32): void {
  if (running()) setI32(Head.Culprit, id);
  halt(Status.BadNumber);
}

function checkColumn(ids: i32, end: i32, column: i32, limit: f64): void {
  // The movers are listed in order. Where they are dense, one sweep over the whole column is quicker.
  const length = ids === regionAt(Region.Movers) && end > ids ? i32At(end - 4) + 1 : 0;
  if (length > 0 && length < end - ids && allWithin(column, length, limit)) return;
  for (let at = ids; at < end; at += 4) {
    if (!(Math.abs(f64At(column + i32At(at) * 8)) <= limit)) {
      refuse(i32At(at));
      return;
    }
  }
}

function checkScales(ids: i32, end: i32, scales: i32): void {
  for (let at = ids; at < end; at += 4) {
    const id = i32At(at);
    const scale = f64At(scales + id * 8);
    if (!(scale > 0) || (scale > 1 && scale * greater(reachOf(id), 1) > toF64(Limit.Coordinate))) {
      refuse(id);
      return;
    }
  }
}

function copyPositions(ids: i32, end: i32, xs: i32, ys: i32): void {
  const spots = regionAt(Region.Spots);
  for (let at = ids; at < end; at += 4) {
    const id = i32At(at);
    if (xs !== 0) setF64(spots + id * Spot.Size + Spot.X, f64At(xs + id * 8));
    if (ys !== 0) setF64(spots + id * Spot.Size + Spot.Y, f64At(ys + id * 8));
  }
}

/** Lists the bodies that have turned first, since a mixed crowd would mispredict a branch. */
function copyAngles(ids: i32, end: i32, angles: i32): void {
  const held = regionAt(Region.Angles);
  let listed: i32 = Scratch.RouteLists;
  for (let at = ids; at < end; at += 4) {
    const id = i32At(at);
    const angle = f64At(angles + id * 8);
    setI32(listed, id);
    listed += toBit(angle !== f64At(held + id * 8)) << 2;
    setF64(held + id * 8, angle);
  }
  let rotations: i32 = Scratch.RouteLists;
  for (let at: i32 = Scratch.RouteLists; at < listed; at += 4) {
    const id = i32At(at);
    const angle = f64At(held + id * 8);
    // A box changes its route on leaving or reaching 0.
    if ((flagsOf(id) & Route.Convex) === 0 || angle === 0) {
      reshape(id);
      continue;
    }
    setF64(spotAt(id) + Spot.Cos, wrapped(angle));
    setI32(rotations, spotAt(id) + Spot.Cos);
    rotations += 4;
  }
  storeRotations(Scratch.RouteLists, rotations);
}

function copyScales(ids: i32, end: i32, scales: i32): void {
  for (let at = ids; at < end; at += 4) {
    const id = i32At(at);
    if (f64At(scales + id * 8) !== bodyScale(id)) setScale(id, f64At(scales + id * 8));
  }
}
