// Reads the custom classes of a Tiled project file.

import type { Fields } from "../maps/fields";
import { badMap } from "../maps/limits";

const USES = ["property", "map", "layer", "object", "tile", "tileset"] as const;

/** What a class is the class of, as its "Use as" says. */
export type ClassUse = (typeof USES)[number];

/** Its members, by name. Each has the form of a property, with its default as the value. */
export type CustomClass = ReadonlyMap<string, Fields>;

export type FindClass = (name: string, use: ClassUse) => CustomClass | undefined;

/** The custom type of a property, or of a member, for which the project spells the field differently. */
export function typeNameOf(property: Fields | undefined): string {
  return property?.text("propertytype", "") || (property?.text("propertyType", "") ?? "");
}

export function readClasses(project: Fields | undefined, warnings: string[]): FindClass {
  if (!project) return () => undefined;
  if (!project.has("propertyTypes") && !project.has("folders")) {
    throw badMap(project.place, "this is no Tiled project: it has no propertyTypes");
  }
  if (project.text("objectTypesFile", "") !== "") {
    warnings.push(
      `${project.title}: its file of object types is skipped; Tiled 1.9 or later moves them into the project`,
    );
  }
  const classes = new Map<string, CustomClass>();
  for (const type of project.children("propertyTypes", "type")) {
    if (type.raw.type !== "class") continue;
    const members = new Map(Array.from(type.children("members", "member"), (member) => [member.text("name"), member]));
    const [name, uses] = [type.text("name"), type.list("useAs", USES)];
    // A value keeps its class when "Use as" is changed, and classes for different uses may share a name.
    for (const use of USES) {
      const key = `${use} ${name}`;
      if (uses.includes(use) || (use === "property" && !classes.has(key))) classes.set(key, members);
    }
  }
  return (name, use) => (name === "" ? undefined : classes.get(`${use} ${name}`));
}
