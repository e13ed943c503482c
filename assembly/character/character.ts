// A character's settings, and measures along its up direction.

import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { PARALLEL } from "../math/tolerances";
import { Response } from "../mover/response";

@unmanaged
export class Character extends Response {
  /** A unit vector. */
  upX: f64;
  upY: f64;
  /** The least up component of a floor's normal. */
  floorCos: f64;
  /** How far down it reaches to stay on the floor. */
  snap: f64;
  stepHeight: f64;
  /** How far it is shifted sideways, to rise past a corner. */
  cornerNudge: f64;
  /** Whether a floor keeps its speed along the slope, rather than sideways. */
  hasConstantSpeed: bool;
  slidesOnCeiling: bool;
}

/** What a surface is to a character, as a bit. */
export const enum Side {
  Floor = 1,
  Wall = 2,
  Ceiling = 4,
}

export function riseOf(character: Character, x: f64, y: f64): f64 {
  return x * character.upX + y * character.upY;
}

/** The sideways part of a vector, along up turned right. */
export function runOf(character: Character, x: f64, y: f64): f64 {
  return x * character.upY - y * character.upX;
}

/** `out` gets the vector with that run and rise. */
export function setRunAndRise(out: Vec2, character: Character, run: f64, rise: f64): void {
  setVec2(out, run * character.upY + rise * character.upX, rise * character.upY - run * character.upX);
}

export function keepOnlyRun(step: Vec2, character: Character): void {
  setRunAndRise(step, character, runOf(character, step.x, step.y), 0);
}

export function isFloorNormal(character: Character, x: f64, y: f64): bool {
  return riseOf(character, x, y) >= character.floorCos;
}

/** What a surface with the unit normal (x, y) is to a character. A ceiling is as level as a floor. */
export function sideOf(character: Character, x: f64, y: f64): Side {
  if (isFloorNormal(character, x, y)) return Side.Floor;
  return isFloorNormal(character, -x, -y) ? Side.Ceiling : Side.Wall;
}

/** Under a slanted up, rounding gives a level step some rise, which does not count. */
export function isRisingStep(character: Character, dx: f64, dy: f64): bool {
  return riseOf(character, dx, dy) > PARALLEL * (Math.abs(dx) + Math.abs(dy));
}

/** Whether a step rises off a floor's plane. */
export function leavesFloor(character: Character, plane: Vec2, dx: f64, dy: f64): bool {
  const rise = riseOf(character, dx, dy);
  return rise > 0 && dot(plane, dx, dy) > PARALLEL * rise;
}
