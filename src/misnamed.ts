// Options and poses may be the user's own objects, with any other fields. But a field that plainly means one of our
// options, or one of another call, is refused where ignoring it would give a wrong result. Each call tests those fields
// by name, and in its own body: an absent one then costs next to nothing, and a call would cost more than all of them.

import { CollisionError, type CollisionErrorCode } from "./errors";

/** An object, as a caller without types may have made it. */
export type AnyFields = Readonly<Record<string, unknown>>;

export function fieldsOf(options: object): AnyFields {
  return options as AnyFields;
}

/** For a field of `what` that should have been named `meant`. */
export function misnamed(what: string, name: string, meant: string, code?: CollisionErrorCode): CollisionError {
  return unsupported(what, name, `it is called ${meant} here`, code);
}

export function unsupported(
  what: string,
  name: string,
  advice: string,
  code: CollisionErrorCode = "INVALID_ARGUMENT",
): CollisionError {
  return new CollisionError(code, `${what} has ${name}, which would have no effect: ${advice}`);
}

/** Throws if any of some fields is given. It is too slow for a call that is made for each body. */
export function refuseFields(options: object, names: readonly string[], what: string, advice: string): void {
  for (const name of names) if (fieldsOf(options)[name] !== undefined) throw unsupported(what, name, advice);
}

/** The field of a pose, or `absent` for a method, such as the `scale` and `angle` of other libraries' vectors. */
export function unlessMethod(field: number, absent: number): number {
  return typeof field === "function" ? absent : field;
}

export function hasOtherPoseNames(pose: object): boolean {
  return (fieldsOf(pose).rotation ?? fieldsOf(pose).position ?? fieldsOf(pose).pos) !== undefined;
}

/** For a pose that `hasOtherPoseNames`. The angle of a circle makes no difference. */
export function checkPoseNames(pose: object, isCircle: boolean, what: string): void {
  const { x, y, angle, rotation, position, pos } = fieldsOf(pose);
  if (rotation && angle === undefined && !isCircle && typeof rotation === "number")
    throw misnamed(what, "rotation", "angle");
  if (x === undefined && y === undefined && (position || pos))
    throw unsupported(what, position ? "position" : "pos", "give its x and y");
}

/** A flag of another name does no harm if the body comes out as it says. `base` is a body without options. */
export function checkBodyNames(
  options: object,
  base: Record<"static" | "sensor" | "enabled", boolean>,
  what: string,
): void {
  const { isStatic, isSensor, isTrigger, trigger, disabled, isOneWay, oneway, layers, masks } = fieldsOf(options);
  const differs = (flag: unknown, held: boolean): boolean => typeof flag === "boolean" && flag !== held;
  const suspects: readonly (readonly [name: string, meant: string, isWrong: unknown])[] = [
    ["isStatic", "static", differs(isStatic, base.static)],
    ["isSensor", "sensor", differs(isSensor, base.sensor)],
    ["isTrigger", "sensor", differs(isTrigger, base.sensor)],
    ["trigger", "sensor", differs(trigger, base.sensor)],
    ["disabled", "enabled", differs(disabled, !base.enabled)],
    ["isOneWay", "oneWay", isOneWay],
    ["oneway", "oneWay", oneway],
    ["layers", "layer", typeof layers === "number"],
    ["masks", "mask", typeof masks === "number"],
  ];
  for (const [name, meant, isWrong] of suspects)
    if (isWrong && fieldsOf(options)[meant] === undefined) throw misnamed(what, name, meant);
}
