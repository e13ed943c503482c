// Reads a project's worlds and levels, and follows the external ones.

import type { Fields } from "../maps/fields";
import type { MapFiles, MapFormat } from "../maps/files";
import { badMap } from "../maps/limits";
import { parseJson } from "../maps/syntax";
import { Definitions } from "./definitions";
import type { ProjectLevel, ProjectModel, ProjectWorld } from "./model";
import { readFields, readLayer } from "./read-layer";

const LAYOUTS = ["Free", "GridVania", "LinearHorizontal", "LinearVertical"] as const;

type Content = Pick<ProjectLevel, "layers" | "properties">;

/** A project without several worlds is its own one world. */
function worldsOf(project: Fields): Fields[] {
  const worlds = [...project.children("worlds", "world", "identifier")];
  return worlds.length > 0 ? worlds : [project];
}

function levelsOf(world: Fields): Iterable<Fields> {
  return world.children("levels", "level", "identifier");
}

/** The oldest files have no layout, and no positions for their levels. */
function defaultLayoutOf(world: Fields): (typeof LAYOUTS)[number] {
  return [...levelsOf(world)].some((level) => level.has("worldX")) ? "Free" : "LinearHorizontal";
}

function externalPathOf(level: Fields): string | undefined {
  return level.has("layerInstances") ? undefined : level.text("externalRelPath");
}

export const LDTK: MapFormat = {
  decode: parseJson,
  extensions: [".ldtkl", ".ldtk", ".json"],
  namesIn: (file, isMap) =>
    (isMap ? worldsOf(file) : []).flatMap((world) =>
      [...levelsOf(world)].flatMap((level) => externalPathOf(level) ?? []),
    ),
};

class ProjectReader {
  readonly #definitions: Definitions;

  constructor(private readonly files: MapFiles) {
    this.#definitions = new Definitions(files.map, files.budget);
  }

  #readContent(level: Fields): Content {
    const { budget } = this.files;
    if (!level.has("layerInstances")) throw level.invalid("layerInstances", "a list");
    const layers = Array.from(level.children("layerInstances", "layer", "__identifier"), (layer) =>
      readLayer(layer, this.#definitions, budget),
    );
    return { layers, properties: readFields(level, budget) };
  }

  #readLevel(level: Fields): ProjectLevel {
    this.files.budget.spend("items", 1, level.place);
    const path = externalPathOf(level);
    return {
      name: level.text("identifier"),
      x: level.number("worldX", 0),
      y: level.number("worldY", 0),
      width: level.integer("pxWid", 0),
      height: level.integer("pxHei", 0),
      depth: level.number("worldDepth", 0),
      ...(path === undefined
        ? this.#readContent(level)
        : // Each use is read anew, and so counts toward the limits.
          this.files.follow(path, new Map<string, Content>(), (file) => this.#readContent(file))),
    };
  }

  readWorld(world: Fields): ProjectWorld {
    const layout = world.choice("worldLayout", LAYOUTS, defaultLayoutOf(world));
    const isLinear = layout.startsWith("Linear");
    let end = 0;
    const levels = Array.from(levelsOf(world), (fields) => {
      const level = this.#readLevel(fields);
      if (!isLinear) return level;
      const start = end;
      end += layout === "LinearVertical" ? level.height : level.width;
      return layout === "LinearVertical" ? { ...level, x: 0, y: start } : { ...level, x: start, y: 0 };
    });
    return { name: world.text("identifier", "World"), isLinear, levels };
  }
}

export function readProject(files: MapFiles): ProjectModel {
  const project = files.map;
  if (project.has("layerInstances")) throw badMap(project.place, "this is a single level; load its .ldtk project");
  if (!project.has("levels") && !project.has("worlds")) {
    throw badMap(project.place, "this is no LDtk project: it has no levels");
  }
  const reader = new ProjectReader(files);
  return {
    format: "ldtk",
    path: files.location.text,
    worlds: worldsOf(project).map((world) => reader.readWorld(world)),
  };
}
