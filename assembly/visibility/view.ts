// What an eye looks at: a list of the edges that face it. Everything here is relative to the eye, in world axes.
//
// A direction is named by its bearing, a pseudo-angle that takes no trigonometry. It runs from -2 to 2 as the angle
// does from -π to π, and goes on past 2 in a view that spans that.

import { oneIfGreater, signOf } from "../core/arithmetic";
import { StructArray } from "../core/arrays";
import { copy } from "../core/structs";
import { Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { FAR, minInt } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";

export const FULL_CIRCLE: f64 = 4;

/** An edge that stops the view, over at most a half turn. */
@unmanaged
export class Occluder {
  /** Along a direction d, one over its distance is this vector · d, plus the bias. */
  nearnessX: f64;
  nearnessY: f64;
  /** 0, but `FAR` for a solid that touches the eye, and minus that for no edge at all. */
  bias: f64;
  /** The bearings of its ends. One of them may lie outside the view. */
  low: f64;
  high: f64;
  fromX: f64;
  fromY: f64;
  toX: f64;
  toY: f64;
  /** The rounding of its points. */
  noise: f64;
  body: i32;
  part: i32;
}

/** Its (x, y) is the eye, in the world. */
@unmanaged
export class View extends Vec2 {
  radius: f64;
  /** Its range of bearings. */
  low: f64;
  high: f64;
  /** The rotation from one vertex of a circle's polygon to the next. */
  arc: Transform;
  /** What the next occluder gets. */
  noise: f64;
  body: i32;
  part: i32;
  /** The count goes on past the room, so that the region has to grow only once. One more takes what doesn't fit. */
  occluders: StructArray<Occluder>;
  count: i32;
  room: i32;
}

export function bearingOf(x: f64, y: f64): f64 {
  return signOf(y) * (1 - x / (Math.abs(x) + Math.abs(y)));
}

/** The direction of a bearing, with |x| + |y| = 1. Each is a triangle wave. */
export function directionX(bearing: f64): f64 {
  return 1 - Math.abs(Math.abs(bearing - 2) - 2);
}

export function directionY(bearing: f64): f64 {
  return Math.abs(Math.abs(Math.abs(bearing - 3) - 2) - 2) - 1;
}

/** The bearing of a direction, at or after the bearing `from`. */
export function bearingAfter(from: f64, x: f64, y: f64): f64 {
  const bearing = bearingOf(x, y);
  return bearing + FULL_CIRCLE * oneIfGreater(from, bearing);
}

/** Adds the edge between two points, if the eye sees the second counter-clockwise from the first. */
export function addEdge(view: View, fromX: f64, fromY: f64, toX: f64, toY: f64): void {
  const doubleArea = fromX * (toY - fromY) - fromY * (toX - fromX);
  if (doubleArea <= LEAST_LENGTH) return;
  const edge = view.occluders[minInt(view.count, view.room)];
  edge.nearnessX = (toY - fromY) / doubleArea;
  edge.nearnessY = (fromX - toX) / doubleArea;
  edge.bias = 0;
  setEnds(edge, fromX, fromY, toX, toY);
  keepOccluder(view, edge, bearingAfter(view.low, fromX, fromY), bearingAfter(view.low, toX, toY));
}

/** Shuts the view at the eye itself, counter-clockwise from one direction to another, at most a half turn on. */
export function addWedge(view: View, fromX: f64, fromY: f64, toX: f64, toY: f64): void {
  const wedge = view.occluders[minInt(view.count, view.room)];
  setEdgeless(wedge, FAR);
  keepOccluder(view, wedge, bearingAfter(view.low, fromX, fromY), bearingAfter(view.low, toX, toY));
}

export function setEdgeless(out: Occluder, bias: f64): void {
  out.nearnessX = 0;
  out.nearnessY = 0;
  out.bias = bias;
  setEnds(out, 0, 0, 0, 0);
}

function setEnds(out: Occluder, fromX: f64, fromY: f64, toX: f64, toY: f64): void {
  out.fromX = fromX;
  out.fromY = fromY;
  out.toX = toX;
  out.toY = toY;
}

/** Counts the occluder that has just been written. One that spans the start of the view is listed on either side. */
function keepOccluder(view: View, occluder: Occluder, from: f64, to: f64): void {
  const spansStart = to < from - 1;
  // Rounding can swap the ends of a very short one.
  if (!spansStart && (to <= from || to > from + 3)) return;
  occluder.noise = view.noise;
  occluder.body = view.body;
  occluder.part = view.part;
  occluder.low = from;
  occluder.high = spansStart ? to + FULL_CIRCLE : to;
  view.count += i32(from < view.high);
  if (!spansStart || to === view.low) return;
  const twin = view.occluders[minInt(view.count, view.room)];
  copy<Occluder>(twin, occluder);
  twin.low = from - FULL_CIRCLE;
  twin.high = to;
  view.count++;
}
