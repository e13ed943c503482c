// Checks of user input. `what` names the call and the argument, as in "setPose: x". Messages are
// put together only on failure, so a check that passes allocates nothing.

import { CollisionError, type CollisionErrorCode } from "./errors";
import { DEFAULT_MAX_CONTACTS, MAX_COORDINATE, MOST_CONTACTS } from "./limits";
import { checkPoseNames, hasOtherPoseNames, unlessMethod } from "./misnamed";
import type { Backend, Column, Optional, Pose, Vector } from "./types";

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return ArrayBuffer.isView(value) ? typeName(value) : "an object";
}

/** Such as "Float32Array". Unlike `instanceof`, this also knows values from another realm. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Stands for the body id in a check that concerns no body. */
export const NO_BODY: number = -1;

export function invalid(
  what: string,
  expected: string,
  value: unknown,
  body: number = NO_BODY,
  code: CollisionErrorCode = "INVALID_ARGUMENT",
): CollisionError {
  const subject = body === NO_BODY ? what : `${what} of body ${body}`;
  return new CollisionError(code, `${subject} must be ${expected}, got ${describe(value)}`);
}

export function overLimit(what: string, limit: string, value: unknown, body: number = NO_BODY): CollisionError {
  return invalid(what, `within the limit of ${limit}`, value, body, "LIMIT_EXCEEDED");
}

export function checkFinite(value: unknown, what: string, body?: number, code?: CollisionErrorCode): number {
  if (Number.isFinite(value)) return value as number;
  throw invalid(what, "a finite number", value, body, code);
}

export function isCoordinate(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_COORDINATE;
}

export function checkCoordinate(value: unknown, what: string, body?: number, code?: CollisionErrorCode): number {
  if (isCoordinate(value)) return value;
  throw overLimit(what, "1e9", checkFinite(value, what, body, code), body);
}

export function checkSize(value: unknown, what: string, code?: CollisionErrorCode): number {
  if (checkFinite(value, what, NO_BODY, code) < 0) throw invalid(what, "zero or more", value, NO_BODY, code);
  return checkCoordinate(value, what);
}

/** `reach` is the largest coordinate of the shape being scaled. */
export function checkScale(value: unknown, reach: number, what: string, body?: number): number {
  const scale = checkCoordinate(value, what, body);
  if (scale <= 0) throw invalid(what, "more than zero", value, body);
  if (scale > 1 && scale * reach > MAX_COORDINATE) throw overLimit(what, "1e9 for the scaled shape", value, body);
  return scale;
}

export function checkInteger(value: unknown, least: number, what: string, code?: CollisionErrorCode): number {
  if (Number.isInteger(value) && (value as number) >= least) return value as number;
  throw invalid(what, `an integer of ${least} or more`, value, NO_BODY, code);
}

export function checkBoolean(value: unknown, what: string, body?: number): boolean {
  if (typeof value === "boolean") return value;
  throw invalid(what, "true or false", value, body);
}

/** Takes 32 bits, signed or not, and returns them signed. */
export function checkBits(value: unknown, what: string, body?: number): number {
  if (typeof value === "number" && (value === (value | 0) || value === value >>> 0)) return value | 0;
  throw invalid(what, "a 32-bit integer", value, body);
}

export function checkChoice<T extends string>(
  value: unknown,
  choices: readonly T[],
  what: string,
  code?: CollisionErrorCode,
): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(what, `one of ${choices.map(describe).join(", ")}`, value, NO_BODY, code);
}

export function checkObject<T extends object>(value: T, what: string, code?: CollisionErrorCode): T {
  if (typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value)) return value;
  throw invalid(what, "an object", value, NO_BODY, code);
}

const NO_OPTIONS: object = Object.freeze({});

export function checkOptions<T extends object>(value: T | undefined, what: string, code?: CollisionErrorCode): T {
  return value === undefined ? (NO_OPTIONS as T) : checkObject(value, what, code);
}

/** An earlier result to refill. */
export function checkOut<T extends object>(out: T, what: string): T {
  if (Object.isExtensible(checkObject(out, what))) return out;
  throw invalid(what, "an object that can be written to", out);
}

export function checkOutList<T>(out: T[] | undefined, what: string): T[] {
  if (out === undefined) return [];
  if (Array.isArray(out) && Object.isExtensible(out)) return out;
  throw invalid(what, "an array that can be written to", out);
}

/** Whether this is a typed array of numbers, which can be copied without looking at each one. */
export function isNumberArray(value: unknown): value is Float64Array {
  return ArrayBuffer.isView(value) && "length" in value && typeof (value as Float64Array)[0] !== "bigint";
}

export function checkList<T extends ArrayLike<unknown>>(value: T, what: string, code?: CollisionErrorCode): T {
  const isList = typeof value === "object" && value !== null && Number.isInteger(value.length) && value.length >= 0;
  if (!isList) throw invalid(what, "an array or a typed array", value, NO_BODY, code);
  if (value.length > 0 || !isDetached(value)) return value;
  throw invalid(what, "an array whose buffer has not been transferred or detached", value, NO_BODY, code);
}

/** A typed array that has lost its memory reads as empty, but its methods throw. */
export function isDetached(list: ArrayLike<unknown>): boolean {
  try {
    if (ArrayBuffer.isView(list)) (list as Uint8Array).keys();
    return false;
  } catch {
    return true;
  }
}

/** A column indexed by id, which must reach `highest`. */
export function checkColumn<T extends ArrayLike<number>>(column: T, highest: number, what: string): T {
  if (checkList(column, what).length > highest) return column;
  throw new CollisionError(
    "INVALID_ARGUMENT",
    `${what} has length ${column.length}, but is indexed by id and must reach body ${highest}`,
  );
}

/** A column that will be written to. Integer arrays would silently round. */
export function checkOutColumn(column: Column, highest: number, what: string): Column {
  const type = describe(column);
  const writable = Array.isArray(column)
    ? !Object.isFrozen(column)
    : type === "Float64Array" || type === "Float32Array";
  if (!writable) throw invalid(what, "a Float64Array, a Float32Array or a writable array", column);
  return checkColumn(column, highest, what);
}

export function checkVector(value: Vector, what: string, body?: number): Vector {
  const { x, y } = checkObject(value, what);
  if (isCoordinate(x) && isCoordinate(y)) return { x, y };
  return { x: checkCoordinate(x, `${what}.x`, body), y: checkCoordinate(y, `${what}.y`, body) };
}

/** `shape` is what is posed. */
export function checkPose(
  pose: Optional<Pose> | undefined,
  shape: { kind: string; reach: number },
  what: string,
): Pose {
  const given = checkOptions(pose, what);
  const { x = 0, y = 0, angle = 0, scale = 1 } = given;
  if (hasOtherPoseNames(given)) checkPoseNames(given, shape.kind === "circle", what);
  if (isCoordinate(x) && isCoordinate(y) && Number.isFinite(angle) && scale === 1) return { x, y, angle, scale };
  return {
    x: checkCoordinate(x, `${what}.x`),
    y: checkCoordinate(y, `${what}.y`),
    angle: checkFinite(unlessMethod(angle, 0), `${what}.angle`),
    scale: checkScale(unlessMethod(scale, 1), shape.reach, `${what}.scale`),
  };
}

export function checkBackend(value: unknown, what: string): Backend | "auto" {
  return value === undefined ? "auto" : checkChoice(value, ["auto", "wasm", "ts"], what);
}

export function checkMaxContacts(value: unknown, what: string): number {
  return value === undefined ? DEFAULT_MAX_CONTACTS : Math.min(checkInteger(value, 1, what), MOST_CONTACTS);
}

/** A vector that is not (0, 0), as it was given. */
export function checkDirection(value: Vector, what: string, body?: number): Vector {
  const direction = checkVector(value, what, body);
  if (direction.x !== 0 || direction.y !== 0) return direction;
  throw new CollisionError("INVALID_ARGUMENT", `${what} must have a direction, got (0, 0)`);
}

export function isWritable<T>(value: T | null | undefined): value is T {
  return typeof value === "object" && value !== null && Object.isExtensible(value);
}
