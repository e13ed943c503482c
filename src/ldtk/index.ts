/// <reference path="../backend/ambient.d.ts" />

import { checkOptions, describe, invalid } from "../check";
import type { World } from "../index";
import { checkFunction, givenFiles, type MapContent, type ParseOptions } from "../maps/files";
import { addLevel, checkWorld } from "../maps/level";
import { type LoadOptions, loadFiles, type MapLocation } from "../maps/load";
import { Plan } from "../maps/plan";
import type { LdtkPlan, ProjectModel } from "./model";
import { listOf, pickLevels } from "./pick";
import { planLevel } from "./plan-level";
import { LDTK, readProject } from "./read-project";
import type { LdtkLevel, LdtkOptions, LdtkProject } from "./types";

export type { ParseOptions } from "../maps/files";
export type { LoadOptions } from "../maps/load";
export type { Properties, PropertyValue } from "../maps/properties";
export type {
  LdtkCell,
  LdtkEntity,
  LdtkLayer,
  LdtkLevel,
  LdtkLevelInfo,
  LdtkOptions,
  LdtkProject,
  LdtkTile,
} from "./types";

/** Reads an LDtk project from a URL, or in Node from a path, with its external levels. */
export async function loadLdtk(location: MapLocation, options?: LoadOptions): Promise<LdtkProject> {
  return readProject(await loadFiles("loadLdtk", location, LDTK, options));
}

/** Reads an LDtk project from its text or its parsed JSON. `read` gives its external levels. */
export function parseLdtk(content: MapContent, options?: ParseOptions): LdtkProject {
  return readProject(givenFiles("parseLdtk", content, LDTK, options));
}

/** Adds a world or a level of a project, as static bodies in the editor's pixels, with y down. It adds all or none. */
export function addLdtk(world: World, project: LdtkProject, options?: LdtkOptions): LdtkLevel {
  checkWorld(world, "addLdtk");
  if (project?.format !== "ldtk")
    throw invalid("addLdtk: project", "the result of parseLdtk or await loadLdtk", project);
  const given = checkOptions(options, "addLdtk: options");
  checkFunction(given.cells, "addLdtk: cells");
  checkFunction(given.tiles, "addLdtk: tiles");
  checkFunction(given.entities, "addLdtk: entities");
  const plan: LdtkPlan = new Plan("addLdtk", given, []);
  const picked = pickLevels(project as ProjectModel, given, plan);
  const planned = picked.map((level) => planLevel(plan, level, given));

  for (const { name, isArt } of picked.flatMap(({ layers }) => layers)) {
    if (isArt && !given.tiles) plan.warn(project.path, `the layer ${describe(name)} holds only art, and is skipped`);
  }
  const cellNames = [...new Set(planned.flatMap(({ cells }) => cells.flatMap(({ name }) => name || [])))];
  if (!given.cells && cellNames.length > 1) {
    plan.warn(project.path, `the IntGrid values ${listOf(cellNames)} are all made solid; choose with cells`);
  }
  if (!given.cells && picked.some(({ depth }) => depth !== picked[0].depth)) {
    plan.warn(project.path, "levels of several depths are added, and may overlap; choose with level or cells");
  }
  if (!given.cells && plan.bodies.length === 0) {
    plan.warn(
      project.path,
      `nothing is solid, as no IntGrid cell is set${given.tiles ? " and no tile is chosen" : ""}`,
    );
  }

  const entities = planned.flatMap(({ entities }) => entities);
  return { ...addLevel(world, plan, entities), levels: planned.map(({ level }) => level) };
}
