/// <reference path="../backend/ambient.d.ts" />

import { checkOptions, invalid } from "../check";
import type { World } from "../index";
import { checkFunction, givenFiles, type MapContent } from "../maps/files";
import { addLevel, checkWorld } from "../maps/level";
import { loadFiles, type MapLocation } from "../maps/load";
import { Plan } from "../maps/plan";
import { gridOf } from "./grid";
import type { MapModel } from "./model";
import { planObjects } from "./plan-objects";
import { type TiledPlan, TilePlanner } from "./plan-tiles";
import { readMap, TILED } from "./read-map";
import type { LoadOptions, ParseOptions, TiledLevel, TiledMap, TiledOptions } from "./types";

export type { Properties, PropertyValue } from "../maps/properties";
export type {
  LoadOptions,
  ParseOptions,
  TiledLayer,
  TiledLevel,
  TiledMap,
  TiledObject,
  TiledOptions,
  TiledTile,
} from "./types";

/** Reads a Tiled map, as XML or JSON, from a URL or in Node from a path, with the tilesets and templates that it names. */
export async function loadTiled(location: MapLocation, options?: LoadOptions): Promise<TiledMap> {
  return readMap(await loadFiles("loadTiled", location, TILED, options, options?.project));
}

/** Reads a Tiled map from its text or its parsed JSON. `read` gives the tilesets and templates that it names. */
export function parseTiled(content: MapContent, options?: ParseOptions): TiledMap {
  return readMap(givenFiles("parseTiled", content, TILED, options, options?.project));
}

/** Adds a map's solids to a world, as static bodies in the editor's pixels, with y down. It adds all of them or none. */
export function addTiled(world: World, map: TiledMap, options?: TiledOptions): TiledLevel {
  checkWorld(world, "addTiled");
  if (map?.format !== "tiled") throw invalid("addTiled: map", "the result of parseTiled or await loadTiled", map);
  const model = map as MapModel;
  const { tiles, objects: chooseObject, ...placement } = checkOptions(options, "addTiled: options");
  checkFunction(chooseObject, "addTiled: objects");
  const plan: TiledPlan = new Plan("addTiled", placement, model.warnings);
  const grid = gridOf(model);
  const tilePlanner = new TilePlanner(plan, model, grid, checkFunction(tiles, "addTiled: tiles"));

  const objects = model.layers.flatMap((layer) => {
    const before = plan.bodies.length;
    tilePlanner.planLayer(layer);
    const listed = planObjects(plan, model, grid, layer, chooseObject);
    if (layer.hasParallax && plan.bodies.length > before) plan.warn(layer.place, "its bodies ignore its parallax");
    return listed;
  });
  if (plan.bodies.length === 0 && !(tiles && chooseObject)) {
    plan.warn(
      map.path,
      'nothing is solid. Give tiles collision shapes, set a "solid", "collides" or "collidable" property, name a layer "Collision", ' +
        "or choose with the tiles and objects options",
    );
  }
  return addLevel(world, plan, objects);
}
