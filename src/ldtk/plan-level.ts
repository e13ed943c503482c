// Plans the bodies of one LDtk level, and lists its entities.

import { rect, type Vector } from "../index";
import { orthogonalLattice } from "../maps/cells";
import { objectOptionsOf, tileOptionsOf } from "../maps/choice";
import { blamingFile } from "../maps/plan";
import { propertiesOf } from "../maps/properties";
import { planTileLayer, type TileKind } from "../maps/tile-layer";
import type { Entity, LdtkPlan, ProjectLayer, ProjectLevel } from "./model";
import { planTiles } from "./plan-tiles";
import type { LdtkCell, LdtkEntity, LdtkLayer, LdtkLevelInfo, LdtkOptions } from "./types";

/** Returns the kinds of cell that the layer uses. */
function planCells(
  plan: LdtkPlan,
  given: ProjectLayer,
  layer: LdtkLayer,
  offset: Vector,
  choose: LdtkOptions["cells"],
): LdtkCell[] {
  const { place, intGrid, cells } = given;
  if (!intGrid) return [];
  const used: LdtkCell[] = [];
  const kindOf = (value: number): TileKind<LdtkCell> | undefined => {
    plan.budget.spend("items", 1, place);
    const cell = cells.get(value) ?? { value, name: "", class: "", properties: propertiesOf([]) };
    used.push(cell);
    const options = tileOptionsOf(choose ? choose(cell, layer) : true, "addLdtk: cells");
    return options && { tile: cell, options, shape: undefined, vertices: 4 };
  };
  const lattice = orthogonalLattice(intGrid.gridSize, intGrid.gridSize);
  planTileLayer(plan, { layer, place, offset, lattice, chunks: [intGrid.chunk], kindOf });
  return used;
}

function planEntity(
  plan: LdtkPlan,
  { place, title, pivot, x, y, width, height, ...labels }: Entity,
  layer: LdtkLayer,
  offset: Vector,
  choose: LdtkOptions["entities"],
): LdtkEntity {
  const { scale } = plan;
  const position = plan.at(offset.x + x, offset.y + y);
  const center = plan.at(offset.x + x + (0.5 - pivot.x) * width, offset.y + y + (0.5 - pivot.y) * height);
  const entity = { ...labels, ...position, width: width * scale, height: height * scale, center, layer, body: null };

  const wanted = objectOptionsOf(choose?.(entity, layer), "addLdtk: entities");
  if (wanted && width === 0 && height === 0) {
    plan.warn(title, "this entity gets no body, as it has no size");
  } else if (wanted) {
    const shape = blamingFile(place, () => rect(-pivot.x * width, -pivot.y * height, width, height));
    const options = { ...wanted, ...position, scale };
    plan.bodies.push({ place, options, shape, source: { layer, object: entity }, owner: entity });
  }
  return entity;
}

export function planLevel(
  plan: LdtkPlan,
  { name, x, y, width, height, depth, properties, layers }: ProjectLevel,
  options: LdtkOptions,
): { level: LdtkLevelInfo; entities: LdtkEntity[]; cells: LdtkCell[] } {
  const level = { name, ...plan.at(x, y), width: width * plan.scale, height: height * plan.scale, depth, properties };
  const cells: LdtkCell[][] = [];
  const entities = layers.flatMap((given) => {
    const layer: LdtkLayer = { name: given.name, visible: given.visible, level, properties };
    const offset = { x: x + given.offset.x, y: y + given.offset.y };
    const before = plan.bodies.length;
    cells.push(planCells(plan, given, layer, offset, options.cells));
    planTiles(plan, given, layer, offset, options.tiles);
    const listed = given.entities.map((entity) => planEntity(plan, entity, layer, offset, options.entities));
    if (given.hasParallax && plan.bodies.length > before) plan.warn(given.title, "its bodies ignore its parallax");
    return listed;
  });
  return { level, entities, cells: cells.flat() };
}
