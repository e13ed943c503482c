// Adds the bodies of a plan, all or none, and keeps track of them.

import { checkInteger, invalid } from "../check";
import type { Vector, World } from "../index";
import { Members } from "./members";
import { blamingFile, type Plan, type PlannedBody } from "./plan";
import type { Properties } from "./properties";

/** An object of Tiled or an entity of LDtk. Its place and size are in world units. */
export interface LevelObject {
  readonly name: string;
  readonly class: string;
  /** The point that the editor shows as its position, which is also that of its body. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The middle of its box, wherever it hangs from. */
  readonly center: Vector;
  readonly properties: Properties;
  /** Null if it has none, and while the callbacks run. */
  readonly body: number | null;
}

/** Where a body, or a part of one, came from: a `tile` with its `column` and `row` in the layer, or an `object`. */
export type Source<Layer, Tile, Item> =
  | { layer: Layer; tile: Tile; column: number; row: number; object?: undefined }
  | { layer: Layer; object: Item; tile?: undefined; column?: undefined; row?: undefined };

/** What a map has added to a world. */
export interface Level<Layer, Tile, Item> {
  /** The ids of the bodies that were added. */
  readonly bodies: readonly number[];
  /** Every object, with a body or without. */
  readonly objects: readonly Item[];
  /** What was skipped, each with its file and the reason. */
  readonly warnings: readonly string[];
  /** Leads from a hit to its layer, and its tile or object. Null for another body, or an empty cell. */
  source(body: number, part?: number): Source<Layer, Tile, Item> | null;
  /** Removes the level's bodies that are still there, and none that has taken one of their ids. */
  remove(): void;
}

export function checkWorld(world: World, call: string): void {
  if (typeof world?.addTiles !== "function") throw invalid(`${call}: world`, "a World", world);
}

function addAll<S>(world: World, planned: readonly PlannedBody<S>[]): Map<number, PlannedBody<S>> {
  const added = new Map<number, PlannedBody<S>>();
  // An automatic id must not take one that a later object asks for.
  const inOrder = [true, false].flatMap((hasId) =>
    planned.filter(({ options }) => hasId === (options.id !== undefined)),
  );
  try {
    for (const body of inOrder) {
      const add = (): number =>
        "shape" in body ? world.add(body.shape, body.options) : world.addTiles(body.tileMap(), body.options);
      added.set(blamingFile(body.place, add), body);
    }
  } catch (error) {
    for (const id of added.keys()) world.remove(id);
    throw error;
  }
  return added;
}

export function addLevel<Layer, Tile, Item>(
  world: World,
  plan: Plan<Source<Layer, Tile, Item>>,
  objects: readonly Item[],
): Level<Layer, Tile, Item> {
  const added = addAll(world, plan.bodies);
  const members = new Members(world);
  for (const [id, body] of added) {
    members.add(id, "shape" in body ? undefined : body.tileMap);
    if ("shape" in body && body.owner) body.owner.body = id;
  }
  return {
    bodies: [...added.keys()],
    objects,
    warnings: [...plan.warnings],
    source(id, part = 0) {
      const body = added.get(checkInteger(id, -1, "source: body"));
      if (!body || !members.has(id)) return null;
      if ("shape" in body) return body.source;
      const { column, row, value } = world.tileOf(id, part);
      return body.sourceOf(column, row, value);
    },
    remove() {
      members.remove();
    },
  };
}
