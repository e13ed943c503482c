// What is solid when the caller does not choose. There is no standard, so this follows the common habits.

import { type Properties, propertyOf } from "../maps/properties";
import type { TiledLayer } from "./types";

/** Undefined if the properties do not say. */
function declaredSolid(properties: Properties): boolean | undefined {
  const answers = ["collides", "solid"].map((name) => propertyOf(properties, name));
  if (answers.includes(true) || answers.includes(1)) return true;
  return answers.includes(false) || answers.includes(0) ? false : undefined;
}

function isNamedSolid(name: string): boolean {
  return /collision|collid|solid(?!at)/i.test(name) && !/(^|[^a-z])(no|non|not)[^a-z]?(colli|solid)/i.test(name);
}

/** The rule for the tiles or the objects of one layer. The nearest property that says true or false decides. */
export function solidsIn(layer: TiledLayer): (properties: Properties, hasShapes: boolean) => boolean {
  const ofLayer = declaredSolid(layer.properties);
  const isNamed = [layer.name, ...layer.groups].some(isNamedSolid);
  return (properties, hasShapes) => declaredSolid(properties) ?? ofLayer ?? (hasShapes || isNamed);
}
