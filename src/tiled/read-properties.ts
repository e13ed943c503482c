// Reads custom properties, and fills in the defaults of the classes that a Tiled project defines.

import { describe } from "../check";
import { type Fields, isRecord, numberOf } from "../maps/fields";
import { type Budget, checkDepth } from "../maps/limits";
import { countOf, inherit, type Properties, type PropertyValue, plainValue, propertiesOf } from "../maps/properties";
import { type ClassUse, type CustomClass, type FindClass, typeNameOf } from "./read-project";

/** Old JSON keys its properties by name, and gives the values of a list or a class with no types. */
function listedProperties(owner: Fields): Iterable<Fields> {
  const { properties, propertytypes: types } = owner.raw;
  if (!isRecord(properties)) return owner.children("properties", "property");
  return Object.entries(properties).map(([name, value], index) => {
    const isNested = Array.isArray(value) || isRecord(value);
    const type = !isNested && isRecord(types) && Object.hasOwn(types, name) ? types[name] : null;
    return owner.item({ name, value, type }, "property", index, describe(name));
  });
}

/** Tiled gives each item of a list its type. A script may write bare values. */
function asTyped(item: unknown): unknown {
  const isTyped = isRecord(item) && "type" in item && ("value" in item || item.type === "class");
  return isTyped ? item : { value: item };
}

export class PropertyReader {
  readonly #defaults = new Map<CustomClass, Properties>();

  constructor(
    private readonly budget: Budget,
    private readonly findClass: FindClass,
  ) {}

  /** Only those that it sets itself. */
  own(owner: Fields): Properties {
    return this.#readAll(listedProperties(owner), 0);
  }

  /** Of a map, a layer or a tileset, with the defaults of its class. */
  withDefaults(owner: Fields, use: ClassUse): Properties {
    return inherit(this.defaults(owner.text("class", ""), use, owner.place), this.own(owner));
  }

  /** They count toward the limits each time. `place` is where they are used. */
  defaults(className: string, use: ClassUse, place: string, depth: number = 0): Properties {
    const custom = this.findClass(className, use);
    if (!custom) return {};
    const defaults = this.#defaults.get(custom) ?? this.#readAll(custom.values(), depth);
    this.#defaults.set(custom, defaults);
    this.budget.spend("items", countOf(defaults), place);
    return defaults;
  }

  #readAll(properties: Iterable<Fields>, depth: number): Properties {
    return propertiesOf(Array.from(properties, (one) => [one.text("name"), this.#readValue(one, depth + 1)]));
  }

  #readValue(property: Fields, depth: number): PropertyValue {
    const { place, raw } = property;
    checkDepth(depth, place, "values");
    const type = property.text("type", "string");
    if (type === "list" || (type === "class" && isRecord(raw.value ?? {}))) {
      this.budget.spend("items", 1, place);
      return type === "list" ? this.#readList(property, depth) : this.#readClassValue(property, depth);
    }
    if (type === "bool") return plainValue(property.flag("value", false), this.budget, place, depth);
    if (type !== "int" && type !== "float" && type !== "object")
      return plainValue(raw.value, this.budget, place, depth);
    const value = numberOf(raw.value || 0);
    if (typeof value !== "number" || Number.isNaN(value)) throw property.invalid("value", "a number");
    return plainValue(value, this.budget, place, depth);
  }

  #readList(list: Fields, depth: number): PropertyValue {
    return list
      .list("value", [])
      .map((item, index) => this.#readValue(list.item(asTyped(item), "item", index), depth + 1));
  }

  /** A file holds only the members that were changed. XML gives them as properties. */
  #readClassValue(property: Fields, depth: number): PropertyValue {
    const className = typeNameOf(property);
    const members = property.has("value") ? this.#jsonMembers(property, className) : listedProperties(property);
    const [defaults, own] = [
      this.defaults(className, "property", property.place, depth),
      this.#readAll(members, depth),
    ];
    return countOf(defaults) === 0 ? own : inherit(defaults, own);
  }

  /** JSON gives them as a plain object, so only the project knows the class of one that is a class itself. */
  #jsonMembers(property: Fields, className: string): Fields[] {
    const declared = this.findClass(className, "property");
    return Object.entries(property.child("value").raw).map(([name, value], index) => {
      const type = Array.isArray(value) ? "list" : isRecord(value) ? "class" : null;
      const member = { name, value, type, propertytype: typeNameOf(declared?.get(name)) };
      return property.item(member, "property", index, describe(name));
    });
  }
}

/** Version 1.9 alone calls it `class` on objects and tiles. */
export function readClass(owner: Fields): string {
  return owner.text("type", "") || owner.text("class", "");
}
