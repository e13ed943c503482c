// A convex record together with the pose that puts it in the world.

import { Convex, Flag, InlineShape, Placed, Region, Route, Spot, Traits } from "../layout";
import { greater, lengthOf } from "../math/scalar";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { storeRotation } from "../platform/rotation";
import { angleAt, bodyScale, bodyShapeAt, flagsOf, spotAt, traitsAt } from "../store/columns";
import { regionAt } from "../store/regions";
import { writeBox, writePoint } from "./convex";

export function placedX(placed: i32): f64 {
  return f64At(placed + Placed.X);
}

export function placedY(placed: i32): f64 {
  return f64At(placed + Placed.Y);
}

export function cosOf(placed: i32): f64 {
  return f64At(placed + Placed.Cos);
}

export function sinOf(placed: i32): f64 {
  return f64At(placed + Placed.Sin);
}

export function scaleOf(placed: i32): f64 {
  return f64At(placed + Placed.Scale);
}

export function radiusOf(placed: i32): f64 {
  return f64At(placed + Placed.Radius);
}

export function convexOf(placed: i32): i32 {
  return i32At(placed + Placed.Core);
}

/** A local direction in world axes. */
export function rotatedX(placed: i32, x: f64, y: f64): f64 {
  return cosOf(placed) * x - sinOf(placed) * y;
}

export function rotatedY(placed: i32, x: f64, y: f64): f64 {
  return sinOf(placed) * x + cosOf(placed) * y;
}

/** A world direction in local axes. */
export function unrotatedX(placed: i32, x: f64, y: f64): f64 {
  return cosOf(placed) * x + sinOf(placed) * y;
}

export function unrotatedY(placed: i32, x: f64, y: f64): f64 {
  return cosOf(placed) * y - sinOf(placed) * x;
}

export function setPlace(placed: i32, x: f64, y: f64, cos: f64, sin: f64): void {
  setF64(placed + Placed.X, x);
  setF64(placed + Placed.Y, y);
  setF64(placed + Placed.Cos, cos);
  setF64(placed + Placed.Sin, sin);
}

export function setCore(placed: i32, convex: i32, scale: f64, radius: f64): void {
  setI32(placed + Placed.Core, convex);
  setF64(placed + Placed.Scale, scale);
  setF64(placed + Placed.Radius, radius);
}

export function placeBody(placed: i32, id: i32): void {
  const spot = spotAt(id);
  const flags = flagsOf(id);
  if ((flags & Route.Convex) === 0) {
    setPlace(placed, f64At(spot + Spot.X), f64At(spot + Spot.Y), 1, 0);
    const shape = (flags & Flag.Route) === Route.Circle ? InlineShape.Circle : InlineShape.Box;
    setShapeOf(placed, shape, f64At(spot + Spot.HalfWidth), f64At(spot + Spot.HalfHeight), 1);
    return;
  }
  const shape = i32At(bodyShapeAt(id));
  const traits = traitsAt(id);
  setPlace(placed, f64At(spot + Spot.X), f64At(spot + Spot.Y), f64At(spot + Spot.Cos), f64At(spot + Spot.Sin));
  if (shape >= 0) setRecord(placed, regionAt(Region.Shapes) + shape, bodyScale(id));
  else setShapeOf(placed, shape, f64At(traits + Traits.HalfWidth), f64At(traits + Traits.HalfHeight), bodyScale(id));
}

export function setRecord(placed: i32, convex: i32, scale: f64): void {
  setCore(placed, convex, scale, f64At(convex + Convex.Radius) * scale);
}

function setShapeOf(placed: i32, shape: i32, halfWidth: f64, halfHeight: f64, scale: f64): void {
  if (shape >= 0) {
    setRecord(placed, regionAt(Region.Shapes) + shape, scale);
  } else if (shape === InlineShape.Circle) {
    writePoint(placed + Placed.Inline, 0, 0);
    setCore(placed, placed + Placed.Inline, 1, halfWidth * scale);
  } else {
    writeBox(placed + Placed.Inline, halfWidth, halfHeight);
    setCore(placed, placed + Placed.Inline, scale, 0);
  }
}

function nameWhole(placed: i32, id: i32): void {
  setI32(placed + Placed.Body, id);
  setI32(placed + Placed.Part, 0);
  setI32(placed + Placed.Piece, 0);
  setF64(placed + Placed.OneWayX, 0);
  setF64(placed + Placed.OneWayY, 0);
  setI32(placed + Placed.Surface, 0);
  setI32(placed + Placed.Outline, 0);
}

/** `placeBody`, with the labels that searches need. */
export function viewBody(placed: i32, id: i32): void {
  placeBody(placed, id);
  nameWhole(placed, id);
  if ((flagsOf(id) & Flag.OneWay) === 0) return;
  // A circle is placed without its rotation, which matters only here.
  storeRotation(placed + Placed.Cos, f64At(angleAt(id)));
  setOneWay(placed, traitsAt(id) + Traits.OneWayX);
}

/** `local` is the address of an f64 direction, of any length but 0. */
export function setOneWay(placed: i32, local: i32): void {
  const larger = greater(Math.abs(f64At(local)), Math.abs(f64At(local + 8)));
  const x = f64At(local) / larger;
  const y = f64At(local + 8) / larger;
  setF64(placed + Placed.OneWayX, rotatedX(placed, x, y) / lengthOf(x, y));
  setF64(placed + Placed.OneWayY, rotatedY(placed, x, y) / lengthOf(x, y));
}

export function isOneWay(placed: i32): bool {
  return f64At(placed + Placed.OneWayX) !== 0 || f64At(placed + Placed.OneWayY) !== 0;
}

/** How nearly a unit world normal faces the way of a one-way piece's solid side. */
export function oneWayFacing(placed: i32, nx: f64, ny: f64): f64 {
  return f64At(placed + Placed.OneWayX) * nx + f64At(placed + Placed.OneWayY) * ny;
}

/** Places a shape that belongs to no body. `shape` is as for `setShape`. */
export function viewShape(placed: i32, shape: i32, halfWidth: f64, halfHeight: f64, scale: f64): void {
  setShapeOf(placed, shape, halfWidth, halfHeight, scale);
  nameWhole(placed, -1);
}

export function bodyOf(placed: i32): i32 {
  return i32At(placed + Placed.Body);
}

export function partOf(placed: i32): i32 {
  return i32At(placed + Placed.Part);
}

/** Orders pieces by body, part and piece: negative if `a` comes first. */
export function comparePieces(a: i32, b: i32): i32 {
  if (bodyOf(a) !== bodyOf(b)) return bodyOf(a) - bodyOf(b);
  return partOf(a) !== partOf(b) ? partOf(a) - partOf(b) : i32At(a + Placed.Piece) - i32At(b + Placed.Piece);
}

export function shiftPlaced(placed: i32, dx: f64, dy: f64): void {
  movePlaced(placed, placedX(placed) + dx, placedY(placed) + dy);
}

export function movePlaced(placed: i32, x: f64, y: f64): void {
  setF64(placed + Placed.X, x);
  setF64(placed + Placed.Y, y);
}
