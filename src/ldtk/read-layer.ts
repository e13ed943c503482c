// Reads the layers of a level.

import type { Vector } from "../index";
import type { Chunk } from "../maps/cells";
import type { Fields } from "../maps/fields";
import { type Budget, badMap } from "../maps/limits";
import { type Properties, plainValue, propertiesOf } from "../maps/properties";
import type { Definitions } from "./definitions";
import type { Entity, ProjectLayer } from "./model";
import { readTiles } from "./read-tiles";

export function readFields(owner: Fields, budget: Budget): Properties {
  return propertiesOf(
    Array.from(owner.children("fieldInstances", "field", "__identifier"), (field) => [
      field.text("__identifier"),
      plainValue(field.raw.__value, budget, field.place, 1),
    ]),
  );
}

function readPair(owner: Fields, name: string): Vector {
  const [x, y] = owner.list(name);
  const pair = owner.part({ x, y }, name);
  return { x: pair.number("x"), y: pair.number("y") };
}

/** Before 0.8, an entity's size and pivot are only in its definition. */
function readEntity(entity: Fields, definitions: Definitions, budget: Budget): Entity {
  if (!entity.has("px") && entity.has("x") && entity.has("y")) throw definitions.tooOld(entity.place, "0.5");
  const tags = entity.list("__tags", []);
  budget.spend("items", 1 + tags.length, entity.place);
  const definition = definitions.definitionOf(entity) ?? entity;
  const [width, height] = ["width", "height"].map((name) => (entity.has(name) ? entity : definition).integer(name, 0));
  const name = entity.text("__identifier");
  return {
    place: entity.place,
    title: entity.title,
    name,
    class: name,
    iid: entity.text("iid", ""),
    tags: tags.filter((tag) => typeof tag === "string"),
    ...readPair(entity, "px"),
    width,
    height,
    pivot: entity.has("__pivot")
      ? readPair(entity, "__pivot")
      : { x: definition.number("pivotX", 0), y: definition.number("pivotY", 0) },
    properties: readFields(entity, budget),
  };
}

function readIntGrid(layer: Fields, budget: Budget): Chunk {
  const [columns, rows] = [layer.integer("__cWid", 0), layer.integer("__cHei", 0)];
  budget.spend("cells", columns * rows, layer.place);
  const values = new Uint32Array(columns * rows);
  if (layer.has("intGrid") && !layer.has("intGridCsv")) {
    // Before 1.0, only the cells that are not empty are listed, and their values start at 0.
    for (const cell of layer.children("intGrid", "cell", "coordId")) {
      const index = cell.integer("coordId", 0);
      if (index >= values.length) throw cell.invalid("coordId", "below __cWid × __cHei");
      values[index] = cell.integer("v", -1) + 1;
    }
  } else {
    const list = layer.list("intGridCsv");
    if (list.length !== values.length) {
      throw badMap(layer.place, `intGridCsv has ${list.length} cells, which is not __cWid × __cHei`);
    }
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (typeof value !== "number" || value !== value >>> 0) {
        throw badMap(layer.place, `intGridCsv[${i}] must be an integer of 0 or more, got ${layer.describe(value)}`);
      }
      values[i] = value;
    }
  }
  return { column: 0, row: 0, columns, rows, values };
}

export function readLayer(layer: Fields, definitions: Definitions, budget: Budget): ProjectLayer {
  budget.spend("items", 1, layer.place);
  const type = layer.text("__type");
  const [x, y] = ["X", "Y"].map((axis) => layer.number(`__pxTotalOffset${axis}`, layer.number(`pxOffset${axis}`, 0)));
  const read = (entity: Fields): Entity => readEntity(entity, definitions, budget);
  return {
    place: layer.place,
    title: layer.title,
    name: layer.text("__identifier"),
    visible: layer.flag("visible", true),
    offset: { x, y },
    hasParallax: definitions.hasParallax(layer),
    isArt: type !== "IntGrid" && type !== "Entities",
    intGrid: type === "IntGrid" ? { gridSize: layer.size("__gridSize"), chunk: readIntGrid(layer, budget) } : undefined,
    cells: definitions.cellsOf(layer),
    tiles: readTiles(layer, definitions, budget),
    entities: Array.from(layer.children("entityInstances", "entity", "__identifier"), read),
  };
}
