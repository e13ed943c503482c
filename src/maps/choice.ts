// What a caller's callbacks answer about a tile or an object.

import { checkBits, checkBoolean, checkDirection, invalid, typeName } from "../check";
import type { BodyOptions } from "../index";
import { checkBodyNames, fieldsOf, unsupported } from "../misnamed";

/** The options of a tile or a cell. */
export type TileOptions = Pick<BodyOptions, "sensor" | "layer" | "mask" | "group" | "solidTo" | "oneWay" | "enabled">;

/** The options of an object's body. With `static: false` it can be pushed. */
export type ObjectOptions = TileOptions & Pick<BodyOptions, "static" | "mass" | "id">;

/** True takes it as a solid, options take it with those, and false leaves it out. */
export type Choice<Options> = Options | boolean | null | undefined;

/** The options of what is wanted. Any other value counts by its truth, as a property's might. */
function optionsOf<Options extends object>(choice: Choice<Options>, what: string): Partial<Options> | undefined {
  if (!choice) return undefined;
  if (typeof choice !== "object") return {};
  if (typeName(choice) === "Object") return choice;
  throw invalid(`${what}'s answer`, `true, false or options, and no ${typeName(choice)}`, choice);
}

function checked(options: TileOptions, what: string): Required<TileOptions> {
  const { sensor = false, layer = 1, mask = -1, group = 0, solidTo = -1, oneWay = null, enabled = true } = options;
  checkBodyNames(options, { static: true, sensor: false, enabled: true }, `${what}'s answer`);
  return {
    sensor: checkBoolean(sensor, `${what}: sensor`),
    layer: checkBits(layer, `${what}: layer`),
    mask: checkBits(mask, `${what}: mask`),
    group: checkBits(group, `${what}: group`),
    solidTo: checkBits(solidTo, `${what}: solidTo`),
    oneWay: oneWay === null ? null : checkDirection(oneWay, `${what}: oneWay`),
    enabled: checkBoolean(enabled, `${what}: enabled`),
  };
}

/** `what` names the callback. */
export function tileOptionsOf(choice: Choice<TileOptions>, what: string): TileOptions | undefined {
  const options = optionsOf(choice, what);
  if (!options) return undefined;
  for (const name of ["static", "isStatic"])
    if (fieldsOf(options)[name] === false) throw unsupported(`${what}'s answer`, name, "tiles are always static");
  return checked(options, what);
}

export function objectOptionsOf(choice: Choice<ObjectOptions>, what: string): ObjectOptions | undefined {
  const options = optionsOf(choice, what);
  return options && { ...checked(options, what), static: options.static ?? true, mass: options.mass, id: options.id };
}
