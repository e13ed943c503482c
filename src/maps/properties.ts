// The custom properties of Tiled, and the fields of LDtk.

import { isRecord } from "./fields";
import { type Budget, checkDepth } from "./limits";

/** A class or a list holds further values. */
export type PropertyValue = boolean | number | string | null | Properties | readonly PropertyValue[];

/** Names keep their spelling, and can be read in any case. The strings "true" and "false" are booleans. */
export interface Properties {
  readonly [name: string]: PropertyValue | undefined;
}

export type PropertyEntry = readonly [name: string, value: PropertyValue | undefined];

function folded(name: string): string {
  return name.trim().toLowerCase();
}

/** A property by its name in any case. */
export function propertyOf(properties: Properties, name: string): PropertyValue | undefined {
  const wanted = folded(name);
  const key = Object.keys(properties).find((key) => folded(key) === wanted);
  return key === undefined ? undefined : properties[key];
}

/** The prototype of all properties, which sees only the names that were not found. So they stay plain data to clone. */
const IN_ANY_CASE: object = /* @__PURE__ */ new Proxy(
  {},
  {
    get: (plain, name, properties) =>
      typeof name === "symbol" || name in plain ? Reflect.get(plain, name, properties) : propertyOf(properties, name),
  },
);

export function propertiesOf(entries: Iterable<PropertyEntry>): Properties {
  return Object.setPrototypeOf(Object.fromEntries(entries), IN_ANY_CASE);
}

/** `own`, and those of `base` that it does not name in any case. */
export function inherit(base: Properties, own: Properties): Properties {
  const names = new Set(Object.keys(own).map(folded));
  return propertiesOf([...Object.entries(base).filter(([name]) => !names.has(folded(name))), ...Object.entries(own)]);
}

export function countOf(properties: Properties): number {
  return Object.keys(properties).length;
}

/** A copy of a JSON value, with its objects as properties. */
export function plainValue(value: unknown, budget: Budget, place: string, depth: number): PropertyValue {
  checkDepth(depth, place, "values");
  budget.spend("items", 1, place);
  const member = (item: unknown): PropertyValue => plainValue(item, budget, place, depth + 1);
  if (Array.isArray(value)) return value.map(member);
  if (isRecord(value)) return propertiesOf(Object.entries(value).map(([name, item]) => [name, member(item)]));
  if (typeof value === "string" && /^\s*(true|false)\s*$/i.test(value)) return folded(value) === "true";
  return (value ?? null) as PropertyValue;
}
