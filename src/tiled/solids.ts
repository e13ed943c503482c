// What is solid when the caller does not choose. There is no standard, so this follows the common habits.

import { type Properties, propertyOf } from "../maps/properties";
import type { TiledLayer } from "./types";

/** Undefined if the properties do not say. */
export function declaredSolid(properties: Properties): boolean | undefined {
  const answers = ["collides", "collidable", "solid"].map((name) => propertyOf(properties, name));
  if (answers.some((answer) => answer === true || answer === 1 || answer === "1")) return true;
  return answers.some((answer) => answer === false || answer === 0 || answer === "0") ? false : undefined;
}

function isNamedSolid(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z]+/gi, " ")
    .toLowerCase();
  const isDenied = /\b(no|non|not|un|without) *(colli|solid)|(collisions?|solid) *(off|colou?r)\b/.test(words);
  return /collision|collid|solid(?!at)/.test(words) && !isDenied;
}

/** The rule for the tiles or the objects of one layer. The nearest property that says true or false decides. */
export function solidsIn(layer: TiledLayer): (properties: Properties, hasShapes: boolean) => boolean {
  const ofLayer = declaredSolid(layer.properties);
  const isNamed = [layer.name, ...layer.groups].some(isNamedSolid);
  return (properties, hasShapes) => declaredSolid(properties) ?? ofLayer ?? (hasShapes || isNamed);
}
