// Reads custom properties: the lists of today's files, and the keyed objects of old JSON.

import { describe } from "../check";
import { type Fields, isRecord, numberOf } from "../maps/fields";
import { type Budget, checkDepth } from "../maps/limits";
import { type Properties, type PropertyValue, plainValue, propertiesOf } from "../maps/properties";

function readValue(property: Fields, budget: Budget, depth: number): PropertyValue {
  const { place, raw } = property;
  checkDepth(depth, place, "values");
  const type = property.text("type", "string");
  if (type === "list") {
    budget.spend("items", 1, place);
    return Array.from(property.children("value", "item"), (item) => readValue(item, budget, depth + 1));
  }
  // XML gives the members of a class as properties, and JSON as a plain object.
  if (type === "class" && !property.has("value")) return readProperties(property, budget, depth);
  if (type === "bool") return plainValue(property.flag("value", false), budget, place, depth);
  if (type !== "int" && type !== "float" && type !== "object") return plainValue(raw.value, budget, place, depth);
  const value = numberOf(raw.value || 0);
  if (typeof value !== "number" || Number.isNaN(value)) throw property.invalid("value", "a number");
  return plainValue(value, budget, place, depth);
}

function listedProperties(owner: Fields): Iterable<Fields> {
  const { properties, propertytypes: types } = owner.raw;
  if (!isRecord(properties)) return owner.children("properties", "property");
  return Object.entries(properties).map(([name, value], index) => {
    const type = isRecord(types) && Object.hasOwn(types, name) ? types[name] : null;
    return owner.part({ name, value, type }, `property ${describe(name)}`, `property at index ${index}`);
  });
}

export function readProperties(owner: Fields, budget: Budget, depth: number = 0): Properties {
  return propertiesOf(
    Array.from(listedProperties(owner), (property) => [property.text("name"), readValue(property, budget, depth + 1)]),
  );
}

/** Version 1.9 alone calls it `class` on objects and tiles. */
export function readClass(owner: Fields): string {
  return owner.text("type", "") || owner.text("class", "");
}
