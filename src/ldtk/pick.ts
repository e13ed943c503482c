// Picks the levels to add.

import { describe, invalid } from "../check";
import type { Plan } from "../maps/plan";
import type { ProjectLevel, ProjectModel } from "./model";
import type { LdtkOptions } from "./types";

const NAMES_SHOWN = 20;

/** For a message. */
export function listOf(names: readonly string[]): string {
  return names.slice(0, NAMES_SHOWN).map(describe).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
}

function unknownName(option: string, name: unknown, choices: readonly { readonly name: string }[]): Error {
  return invalid(`addLdtk: ${option}`, `one of ${listOf(choices.map((choice) => choice.name))}`, name);
}

export function pickLevels(
  project: ProjectModel,
  { level, worldName }: LdtkOptions,
  plan: Plan<unknown>,
): readonly ProjectLevel[] {
  const named = project.worlds.filter(({ name }) => worldName === undefined || name === worldName);
  if (named.length === 0) throw unknownName("worldName", worldName, project.worlds);
  const isPicked = ({ name }: ProjectLevel): boolean => name === level;
  const [world, ...others] = named.filter(({ levels }) => level === undefined || levels.some(isPicked));
  if (!world)
    throw unknownName(
      "level",
      level,
      named.flatMap(({ levels }) => levels),
    );
  // Worlds have no positions, so each would lie on top of the others.
  for (const { name } of others) plan.warn(project.path, `the world ${describe(name)} is skipped; worldName picks it`);

  if (level === undefined) return world.levels;
  const picked = world.levels.find(isPicked) as ProjectLevel;
  return [world.isLinear ? { ...picked, x: 0, y: 0 } : picked];
}
