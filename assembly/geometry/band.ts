// A bound that stays tight on a long, thin, slanted shape, whose box is mostly empty.

import { max, min } from "../core/arithmetic";
import { FAR } from "../math/math";
import { F32_ROTATION_MARGIN } from "../math/tolerances";
import { edgesOf, isPoint, PlacedHull, vertexOffsetX, vertexOffsetY } from "./hull";
import { longestEdgeOf, outlineNoise } from "./measure";
import { Aabb, setAabb, Vec2 } from "./primitives";
import { rotateX, rotateY } from "./transform";

/** The part of a box that lies between two parallel lines: where low ≤ normal · point ≤ high. */
@unmanaged
export class Band extends Aabb {
  normalX: f64;
  normalY: f64;
  low: f64;
  high: f64;
}

/** A band that is all of a box. */
export function setBoxBand(out: Band, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  setAabb(out, minX, minY, maxX, maxY);
  out.normalX = 1;
  out.normalY = 0;
  out.low = minX;
  out.high = maxX;
}

/** `out` gets a band round a hull, along its longest edge, and relative to `origin`. */
export function findBand(out: Band, placed: PlacedHull, origin: Vec2): void {
  const hull = placed.hull;
  const edge = longestEdgeOf(hull);
  const normalX: f64 = isPoint(hull) ? 1 : rotateX(placed, edge.normalX, edge.normalY);
  const normalY: f64 = isPoint(hull) ? 0 : rotateY(placed, edge.normalX, edge.normalY);
  const fromX = placed.x - origin.x;
  const fromY = placed.y - origin.y;
  const size = Math.abs(fromX) + Math.abs(fromY) + hull.extent * placed.scale;
  const rim = placed.radius + F32_ROTATION_MARGIN * size + outlineNoise(placed);
  setAabb(out, FAR, FAR, -FAR, -FAR);
  out.normalX = normalX;
  out.normalY = normalY;
  out.low = FAR;
  out.high = -FAR;
  for (let i = 0; i < hull.count; i++) {
    const x = fromX + vertexOffsetX(placed, edgesOf(hull)[i]);
    const y = fromY + vertexOffsetY(placed, edgesOf(hull)[i]);
    setAabb(out, min(out.minX, x - rim), min(out.minY, y - rim), max(out.maxX, x + rim), max(out.maxY, y + rim));
    out.low = min(out.low, normalX * x + normalY * y - rim);
    out.high = max(out.high, normalX * x + normalY * y + rim);
  }
}
