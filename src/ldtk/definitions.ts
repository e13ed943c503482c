// Reads what a project defines for all its levels.

import { describe } from "../check";
import type { Fields } from "../maps/fields";
import { type Budget, badMap } from "../maps/limits";
import { propertiesOf } from "../maps/properties";
import type { ProjectLayer, Tileset } from "./model";
import type { LdtkCell } from "./types";

const NO_CELLS: ProjectLayer["cells"] = new Map();
const NO_TILESET: Tileset = { name: "", tags: new Map(), data: new Map() };

function readCells(layer: Fields, budget: Budget): ProjectLayer["cells"] {
  const groups = new Map<unknown, string>();
  for (const group of layer.children("intGridValuesGroups", "group"))
    groups.set(group.raw.uid, group.text("identifier", ""));
  const cells = Array.from(layer.children("intGridValues", "value", "value"), (cell, index): LdtkCell => {
    budget.spend("items", 1, cell.place);
    return {
      // The oldest files go by position.
      value: cell.integer("value", 0, index + 1),
      name: cell.text("identifier", ""),
      class: groups.get(cell.raw.groupUid) ?? "",
      properties: propertiesOf([]),
    };
  });
  return new Map(cells.map((cell) => [cell.value, cell]));
}

function readTileset(tileset: Fields, budget: Budget): Tileset {
  const tags = new Map<unknown, string[]>();
  for (const tag of tileset.children("enumTags", "tag", "enumValueId")) {
    const [name, ids] = [tag.text("enumValueId"), tag.list("tileIds", [])];
    budget.spend("items", 1 + ids.length, tag.place);
    for (const id of ids) {
      if (!tags.has(id)) tags.set(id, []);
      tags.get(id)?.push(name);
    }
  }
  const data = new Map<number, string>();
  for (const entry of tileset.children("customData", "tile", "tileId")) {
    budget.spend("items", 1, entry.place);
    data.set(entry.integer("tileId", 0), entry.text("data", ""));
  }
  return { name: tileset.text("identifier", ""), tags, data };
}

/** Layers, entities and tilesets are found by their uid. */
export class Definitions {
  readonly #cells: ReadonlyMap<unknown, ProjectLayer["cells"]>;
  readonly #parallaxLayers: ReadonlySet<unknown>;
  readonly #entities: ReadonlyMap<unknown, Fields>;
  readonly #tilesets: ReadonlyMap<unknown, Fields>;
  readonly #readTilesets = new Map<unknown, Tileset>();

  constructor(
    private readonly project: Fields,
    private readonly budget: Budget,
  ) {
    const listed = (name: string, noun: string): Fields[] => [
      ...project.child("defs").children(name, noun, "identifier"),
    ];
    const layers = listed("layers", "layer");
    const hasParallax = (layer: Fields): boolean =>
      ["X", "Y"].some((axis) => layer.number(`parallaxFactor${axis}`, 0) !== 0);
    this.#parallaxLayers = new Set(layers.filter(hasParallax).map(({ raw }) => raw.uid));
    this.#cells = new Map(layers.map((layer) => [layer.raw.uid, readCells(layer, budget)]));
    this.#entities = new Map(listed("entities", "entity").map((entity) => [entity.raw.uid, entity]));
    this.#tilesets = new Map(listed("tilesets", "tileset").map((tileset) => [tileset.raw.uid, tileset]));
  }

  cellsOf(layer: Fields): ProjectLayer["cells"] {
    return this.#cells.get(layer.raw.layerDefUid) ?? NO_CELLS;
  }

  hasParallax(layer: Fields): boolean {
    return this.#parallaxLayers.has(layer.raw.layerDefUid);
  }

  definitionOf(entity: Fields): Fields | undefined {
    return this.#entities.get(entity.raw.defUid);
  }

  tilesetOf(layer: Fields): Tileset {
    const uid = layer.raw.overrideTilesetUid ?? layer.raw.__tilesetDefUid;
    const defined = this.#tilesets.get(uid);
    if (!defined) return NO_TILESET;
    const tileset = this.#readTilesets.get(uid) ?? readTileset(defined, this.budget);
    this.#readTilesets.set(uid, tileset);
    return tileset;
  }

  /** The error for something that is written as it was before a version of LDtk. */
  tooOld(place: string, version: string): Error {
    const { jsonVersion } = this.project.raw;
    const own = jsonVersion === undefined ? "" : ` (its jsonVersion is ${describe(jsonVersion)})`;
    return badMap(place, `the project is from before LDtk ${version}${own}; open and save it in a newer LDtk`);
  }
}
