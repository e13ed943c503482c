// Moving bodies, and keeping what follows from their poses up to date.

import {
  Convex,
  Flag,
  Frame,
  Head,
  InlineShape,
  Limit,
  Region,
  Route,
  ShapeKind,
  Spot,
  Status,
  Traits,
} from "../layout";
import { storeRotation } from "../math/rotation";
import { greater } from "../math/scalar";
import { allWithin, storeBoxExtent, storeConvexExtent } from "../platform/bounds";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { noteEdit, noteMoversMoved } from "../tree/sync";
import { angleAt, flagsOf, frameAt, setFlags, spotAt, traitsAt } from "./columns";
import { halt, regionAt, running } from "./regions";

export function setPosition(id: i32, x: f64, y: f64): void {
  setF64(spotAt(id) + Spot.X, x);
  setF64(spotAt(id) + Spot.Y, y);
  noteEdit(id);
}

export function setPose(id: i32, x: f64, y: f64, angle: f64, scale: f64): void {
  setF64(angleAt(id), angle);
  storeRotation(frameAt(id), angle);
  setF64(frameAt(id) + Frame.Scale, scale);
  reshape(id);
  setPosition(id, x, y);
}

/** Derives a body's size, extent and route from its shape and frame. */
function reshape(id: i32): void {
  const frame = frameAt(id);
  const shape = i32At(frame + Frame.Shape);
  const spot = spotAt(id);
  let route: i32 = Route.Convex;
  if (shape >= 0) {
    storeConvexExtent(spot + Spot.Extent, regionAt(Region.Shapes) + shape, frame);
    if (i32At(regionAt(Region.Shapes) + shape + Convex.Kind) !== ShapeKind.Convex) route = Route.Pieces;
  } else {
    const halfWidth = f64At(traitsAt(id) + Traits.HalfWidth) * f64At(frame + Frame.Scale);
    const halfHeight = f64At(traitsAt(id) + Traits.HalfHeight) * f64At(frame + Frame.Scale);
    const sin = Math.abs(f64At(frame + Frame.Sin));
    if (shape === InlineShape.Circle || sin === 0) {
      route = shape === InlineShape.Circle ? Route.Circle : Route.AlignedBox;
      setF64(spot + Spot.HalfWidth, halfWidth);
      setF64(spot + Spot.HalfHeight, halfHeight);
    } else {
      const cos = Math.abs(f64At(frame + Frame.Cos));
      storeBoxExtent(spot + Spot.Extent, cos * halfWidth + sin * halfHeight, sin * halfWidth + cos * halfHeight);
    }
  }
  setFlags(id, (flagsOf(id) & ~Flag.Route) | route);
}

/** The largest coordinate of a body's shape, before scaling. */
function reachOf(id: i32): f64 {
  const shape = i32At(frameAt(id) + Frame.Shape);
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

  copyPositions(ids, end, xs, ys);
  if (angles !== 0 || scales !== 0) copyFrames(ids, end, angles, scales);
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

function copyFrames(ids: i32, end: i32, angles: i32, scales: i32): void {
  for (let at = ids; at < end; at += 4) {
    const id = i32At(at);
    let changed = false;
    if (angles !== 0 && f64At(angles + id * 8) !== f64At(angleAt(id))) {
      setF64(angleAt(id), f64At(angles + id * 8));
      storeRotation(frameAt(id), f64At(angles + id * 8));
      changed = true;
    }
    if (scales !== 0 && f64At(scales + id * 8) !== f64At(frameAt(id) + Frame.Scale)) {
      setF64(frameAt(id) + Frame.Scale, f64At(scales + id * 8));
      changed = true;
    }
    if (changed) reshape(id);
  }
}
