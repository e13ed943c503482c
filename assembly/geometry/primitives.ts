// The small structs that all geometry is made of.

import { max, min } from "../core/arithmetic";

@unmanaged
export class Vec2 {
  x: f64;
  y: f64;
}

/** A unit normal (x, y), and a penetration depth along it. The depth is negative across a gap. */
@unmanaged
export class Axis extends Vec2 {
  depth: f64;
}

@unmanaged
export class Pose extends Vec2 {
  angle: f64;
  scale: f64;
}

/** The line through (x, y) along a unit direction. */
@unmanaged
export class Line extends Vec2 {
  dirX: f64;
  dirY: f64;
}

@unmanaged
export class Circle extends Vec2 {
  radius: f64;
}

/** An unrotated box about its centre (x, y). */
@unmanaged
export class CenteredBox extends Vec2 {
  halfWidth: f64;
  halfHeight: f64;
}

@unmanaged
export class Aabb {
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
}

export function setVec2(out: Vec2, x: f64, y: f64): void {
  out.x = x;
  out.y = y;
}

export function translate(point: Vec2, dx: f64, dy: f64): void {
  point.x += dx;
  point.y += dy;
}

export function dot(vector: Vec2, x: f64, y: f64): f64 {
  return vector.x * x + vector.y * y;
}

/** Whether two unit vectors point the same way, up to a cross product of `within`. */
export function sameDirection(vector: Vec2, x: f64, y: f64, within: f64): bool {
  return dot(vector, x, y) > 0 && Math.abs(vector.x * y - vector.y * x) <= within;
}

export function setAxis(out: Axis, x: f64, y: f64, depth: f64): void {
  out.x = x;
  out.y = y;
  out.depth = depth;
}

export function setLine(out: Line, x: f64, y: f64, dirX: f64, dirY: f64): void {
  setVec2(out, x, y);
  out.dirX = dirX;
  out.dirY = dirY;
}

export function setAabb(out: Aabb, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  out.minX = minX;
  out.minY = minY;
  out.maxX = maxX;
  out.maxY = maxY;
}

/** Grows a box to hold another. */
export function includeAabb(box: Aabb, other: Aabb): void {
  box.minX = min(box.minX, other.minX);
  box.minY = min(box.minY, other.minY);
  box.maxX = max(box.maxX, other.maxX);
  box.maxY = max(box.maxY, other.maxY);
}

export function centerX(box: Aabb): f64 {
  return 0.5 * (box.minX + box.maxX);
}

export function centerY(box: Aabb): f64 {
  return 0.5 * (box.minY + box.maxY);
}
