import { lengthOf } from "../math/math";
import { cosineOfRest, quartersIn, restAfter, sineAfter, sineOfRest, wrapAngle } from "../math/trigonometry";
import { Line, setVec2, Vec2 } from "./primitives";

/** A position (x, y) in the world, and a rotation about it. */
@unmanaged
export class Transform extends Vec2 {
  cos: f64;
  sin: f64;
}

export function setTransform(out: Transform, x: f64, y: f64, cos: f64, sin: f64): void {
  setVec2(out, x, y);
  out.cos = cos;
  out.sin = sin;
}

export function setRotation(out: Transform, angle: f64): void {
  const within = wrapAngle(angle);
  const quarters = quartersIn(within);
  const rest = restAfter(within, quarters);
  const restSine = sineOfRest(rest);
  const restCosine = cosineOfRest(rest);
  out.cos = sineAfter(i32(quarters) + 1, restSine, restCosine);
  out.sin = sineAfter(i32(quarters), restSine, restCosine);
}

/** A local direction in world axes. */
export function rotateX(frame: Transform, x: f64, y: f64): f64 {
  return frame.cos * x - frame.sin * y;
}

export function rotateY(frame: Transform, x: f64, y: f64): f64 {
  return frame.sin * x + frame.cos * y;
}

/** A world direction in local axes. */
export function unrotateX(frame: Transform, x: f64, y: f64): f64 {
  return frame.cos * x + frame.sin * y;
}

export function unrotateY(frame: Transform, x: f64, y: f64): f64 {
  return frame.cos * y - frame.sin * x;
}

/** A world point in the local frame. */
export function toLocalX(frame: Transform, x: f64, y: f64): f64 {
  return unrotateX(frame, x - frame.x, y - frame.y);
}

export function toLocalY(frame: Transform, x: f64, y: f64): f64 {
  return unrotateY(frame, x - frame.x, y - frame.y);
}

/** `out` gets a world line in the local frame. */
export function setLocalLine(out: Line, line: Line, frame: Transform): void {
  setVec2(out, toLocalX(frame, line.x, line.y), toLocalY(frame, line.x, line.y));
  out.dirX = unrotateX(frame, line.dirX, line.dirY);
  out.dirY = unrotateY(frame, line.dirX, line.dirY);
}

/** `out` gets the pose that is `share` of the way between two, which are less than a half turn apart. */
export function interpolateTransform(out: Transform, from: Transform, to: Transform, share: f64): void {
  const cos = from.cos + share * (to.cos - from.cos);
  const sin = from.sin + share * (to.sin - from.sin);
  const length = lengthOf(cos, sin);
  setTransform(out, from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), cos / length, sin / length);
}
