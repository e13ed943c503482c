// Plain velocity arithmetic, for those who move bodies themselves.

import { checkDirection, checkList, checkObject, checkOut, checkVector, invalid } from "../check";
import type { Vector } from "../types";
import { unit } from "../vector";
import { checkRestitution } from "./options";

/** A direction out of a surface, of any length. A `Hit` is one. */
export type Normal = Readonly<Vector> | { readonly normalX: number; readonly normalY: number };

/** A velocity that enters a surface by less than this share of its speed is running along it. */
const ALONG = 1e-12;

function unitNormal(normal: Normal, what: string): Vector {
  const given = "normalX" in checkObject(normal, what) ? (normal as { normalX: number; normalY: number }) : undefined;
  const { x, y } = checkDirection(given ? { x: given.normalX, y: given.normalY } : (normal as Vector), what);
  return unit(x, y);
}

function written(x: number, y: number, out: Vector | undefined, what: string): Vector {
  const vector = out === undefined ? { x, y } : checkOut(out, what);
  try {
    vector.x = x + 0;
    vector.y = y + 0;
  } catch {
    throw invalid(what, "an object that can be written to", out);
  }
  return vector;
}

/** The nearest velocity that enters none of the surfaces. `out` may be `velocity` itself. */
export function slide(velocity: Readonly<Vector>, normals: ArrayLike<Normal>, out?: Vector): Vector {
  const { x, y } = checkVector(velocity, "slide: velocity");
  const planes = Array.from(checkList(normals, "slide: normals"), (normal, i) =>
    unitNormal(normal, `slide: normals[${i}]`),
  );
  const slack = ALONG * (Math.abs(x) + Math.abs(y));
  // In the plane the answer is the velocity itself, its projection on one surface, or nothing.
  const options = planes.flatMap((plane) => {
    const into = plane.x * x + plane.y * y;
    return into < 0 ? [{ x: x - into * plane.x, y: y - into * plane.y }] : [];
  });
  const free = [{ x, y }, ...options].find((option) =>
    planes.every((plane) => plane.x * option.x + plane.y * option.y >= -slack),
  );
  return written(free?.x ?? 0, free?.y ?? 0, out, "slide: out");
}

/** The velocity after a bounce, or the same if it is already leaving. `restitution` is from 0 to 1, by default 1. */
export function bounce(velocity: Readonly<Vector>, normal: Normal, restitution?: number, out?: Vector): Vector {
  const { x, y } = checkVector(velocity, "bounce: velocity");
  const plane = unitNormal(normal, "bounce: normal");
  const change = (1 + checkRestitution(restitution, "bounce: restitution")) * Math.max(0, -(plane.x * x + plane.y * y));
  return written(x + change * plane.x, y + change * plane.y, out, "bounce: out");
}
