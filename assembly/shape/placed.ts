// A convex record together with the pose that puts it in the world.

import { Convex, Frame, InlineShape, Placed, Region, Route, Spot, Traits } from "../layout";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { bodyX, bodyY, flagsOf, frameAt, spotAt, traitsAt } from "../store/columns";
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
  const frame = frameAt(id);
  const scale = f64At(frame + Frame.Scale);
  setPlace(placed, bodyX(id), bodyY(id), f64At(frame + Frame.Cos), f64At(frame + Frame.Sin));
  const shape = i32At(frame + Frame.Shape);
  if (shape >= 0) {
    const convex = regionAt(Region.Shapes) + shape;
    setCore(placed, convex, scale, f64At(convex + Convex.Radius) * scale);
  } else if (shape === InlineShape.Circle) {
    writePoint(placed + Placed.Inline, 0, 0);
    setCore(placed, placed + Placed.Inline, 1, f64At(spotAt(id) + Spot.HalfWidth));
  } else if ((flagsOf(id) & Route.Convex) === 0) {
    writeBox(placed + Placed.Inline, f64At(spotAt(id) + Spot.HalfWidth), f64At(spotAt(id) + Spot.HalfHeight));
    setCore(placed, placed + Placed.Inline, 1, 0);
  } else {
    writeBox(placed + Placed.Inline, f64At(traitsAt(id) + Traits.HalfWidth), f64At(traitsAt(id) + Traits.HalfHeight));
    setCore(placed, placed + Placed.Inline, scale, 0);
  }
}

function nameWhole(placed: i32, id: i32): void {
  setI32(placed + Placed.Body, id);
  setI32(placed + Placed.Part, 0);
  setI32(placed + Placed.Piece, 0);
  setF64(placed + Placed.OneWayX, 0);
  setF64(placed + Placed.OneWayY, 0);
}

/** `placeBody`, with the labels that searches need. */
export function viewBody(placed: i32, id: i32): void {
  placeBody(placed, id);
  nameWhole(placed, id);
}

/** Places a shape that belongs to no body. `shape` is as for `setShape`. */
export function viewShape(placed: i32, shape: i32, halfWidth: f64, halfHeight: f64, scale: f64): void {
  if (shape >= 0) {
    const convex = regionAt(Region.Shapes) + shape;
    setCore(placed, convex, scale, f64At(convex + Convex.Radius) * scale);
  } else if (shape === InlineShape.Circle) {
    writePoint(placed + Placed.Inline, 0, 0);
    setCore(placed, placed + Placed.Inline, 1, halfWidth * scale);
  } else {
    writeBox(placed + Placed.Inline, halfWidth, halfHeight);
    setCore(placed, placed + Placed.Inline, scale, 0);
  }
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
