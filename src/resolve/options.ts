import { Motion, Scratch } from "../../assembly/layout";
import { checkChoice, checkDirection, checkSize, invalid } from "../check";
import { rotationOf } from "../shapes/rotation";
import type { Heap } from "../store/heap";
import type { Vector } from "../types";
import { unit } from "../vector";

/** What a moving body does at a surface. */
export type MoveResponse = "slide" | "stop" | "bounce";

/** Options of `world.turn`. */
export interface TurnOptions {
  /** The layers that can be in the way, in place of the body's own mask. */
  mask?: number;
}

/** Options of `world.move`. */
export interface MoveOptions extends TurnOptions {
  /** Default `"slide"`. */
  response?: MoveResponse;
  /** The share of its speed into a surface that a bounce keeps, from 0 to 1. Default 1. */
  restitution?: number;
  /** Makes the body a character: it stands on floors without sliding, and can't walk up walls. */
  up?: Vector;
  /** With `up`: the steepest floor, in radians, inclusive. Default π/4. */
  maxSlope?: number;
  /** With `up`: how far down a walking character reaches to stay on the floor. Default 0. */
  snap?: number;
  /** With `up`: the highest kerb that it walks up. Default 0. */
  stepHeight?: number;
  /** Passes through one-way bodies and tiles. */
  dropThrough?: boolean;
}

/** In the order of the kernels' `Response`. */
const RESPONSES: readonly MoveResponse[] = ["slide", "stop", "bounce"];

/** @internal */
export function checkRestitution(value: unknown, what: string): number {
  if (value === undefined) return 1;
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw invalid(what, "a number from 0 to 1", value);
}

/** @internal Checks the options that `move` and `moveAll` share, and hands them to the kernels. */
export function useResponse(heap: Heap, { response = "slide", restitution }: MoveOptions): void {
  heap.setInt(
    Scratch.Moving + Motion.Response,
    RESPONSES.indexOf(checkChoice(response, RESPONSES, "options.response")),
  );
  heap.setNumber(Scratch.Moving + Motion.Restitution, checkRestitution(restitution, "options.restitution"));
}

/** Keeps `maxSlope` inclusive, also for a slope whose corners were rounded to f32. */
const SLOPE_SLACK = 1e-6;

/** @internal Checks a character's options, and hands them to the kernels. */
export function useCharacter(heap: Heap, { up, maxSlope, snap = 0, stepHeight = 0 }: MoveOptions): void {
  if (maxSlope !== undefined && !(checkSize(maxSlope, "options.maxSlope") <= Math.PI / 2)) {
    throw invalid("options.maxSlope", "in radians, at most π/2", maxSlope);
  }
  heap.setNumber(Scratch.Moving + Motion.Snap, checkSize(snap, "options.snap"));
  heap.setNumber(Scratch.Moving + Motion.StepHeight, checkSize(stepHeight, "options.stepHeight"));
  if (up === undefined && (snap > 0 || stepHeight > 0))
    throw invalid("options.up", "given for snap and stepHeight to work", up);
  const given = up === undefined ? undefined : checkDirection(up, "options.up");
  const direction = given && unit(given.x, given.y);
  heap.setNumber(Scratch.Moving + Motion.UpX, direction?.x ?? 0);
  heap.setNumber(Scratch.Moving + Motion.UpY, direction?.y ?? 0);
  const floorCos = maxSlope === undefined ? Math.SQRT1_2 : rotationOf(maxSlope).x;
  heap.setNumber(Scratch.Moving + Motion.FloorCos, Math.max(floorCos - SLOPE_SLACK, SLOPE_SLACK));
}
