// Lists the objects of Tiled's object layers, and plans the bodies of those that are wanted.

import { hull, type Shape, type Vector } from "../index";
import { objectOptionsOf } from "../maps/choice";
import type { Budget } from "../maps/limits";
import { blamingFile, countVertices } from "../maps/plan";
import { inherit } from "../maps/properties";
import {
  type Affine,
  IDENTITY,
  inTurn,
  mapPoint,
  mapPoints,
  radiansOf,
  rotation,
  scaling,
  translation,
  withoutTranslation,
} from "./affine";
import { boxCorners, figureOf, hasExtent } from "./figures";
import type { Grid } from "./grid";
import type { MapLayer, MapModel, MapObject } from "./model";
import type { TiledPlan } from "./plan-tiles";
import { solidsIn } from "./solids";
import { collisionShapeOf, imageToBox } from "./tile-shapes";
import { publicTile, warnIfMissing } from "./tile-use";
import type { TiledObject, TiledOptions } from "./types";

/** An object's size, and the map from its own coordinates to its body's frame, in pixels. */
interface Frame {
  readonly width: number;
  readonly height: number;
  readonly toBody: Affine;
}

/** A tile or a text stands upright on the screen, so only its position is projected. */
function frameOf({ shape, tile, width, height }: MapObject, map: MapModel, grid: Grid): Frame {
  if (!tile) return { width, height, toBody: shape === "text" ? IDENTITY : withoutTranslation(grid.projection) };
  const box = { width: width || tile.info.width, height: height || tile.info.height };
  const { x, y } = tile.tileset.alignment ?? { x: map.orientation === "isometric" ? 0.5 : 0, y: 1 };
  return { ...box, toBody: translation(-x * box.width, -y * box.height) };
}

function shapeOf(object: MapObject, { width, height, toBody }: Frame, map: MapModel, budget: Budget): Shape {
  const { tile } = object;
  if (!tile) return figureOf(object, toBody, budget);
  const imageToBody = inTurn(imageToBox(tile, width, height, map), toBody);
  if (tile.info.shapes.length > 0) return collisionShapeOf(tile, imageToBody, budget);
  return hull(mapPoints(imageToBody, boxCorners(tile.info.width, tile.info.height)));
}

/** In the object's own coordinates. */
function middleOf({ points }: MapObject, { width, height }: Frame): Vector {
  if (points.length === 0) return { x: width / 2, y: height / 2 };
  const [x, y] = [0, 1].map((axis) => {
    const values = points.filter((_, i) => i % 2 === axis);
    return (values.reduce((a, b) => Math.min(a, b)) + values.reduce((a, b) => Math.max(a, b))) / 2;
  });
  return { x, y };
}

function publicObject(object: MapObject, frame: Frame, position: Vector, scale: number): Omit<TiledObject, "layer"> {
  const { id, name, shape, text, visible, tile } = object;
  const toWorld = inTurn(
    frame.toBody,
    rotation(object.rotation),
    scaling(scale, scale),
    translation(position.x, position.y),
  );
  const middle = middleOf(object, frame);
  return {
    id,
    name,
    class: object.class || (tile?.info.class ?? ""),
    shape,
    ...position,
    width: frame.width * scale,
    height: frame.height * scale,
    angle: radiansOf(object.rotation),
    center: mapPoint(toWorld, middle.x, middle.y),
    points: mapPoints(toWorld, object.points),
    text,
    tile: tile && publicTile(tile),
    visible,
    properties: inherit(object.defaults, object.properties),
    body: null,
  };
}

export function planObjects(
  plan: TiledPlan,
  map: MapModel,
  grid: Grid,
  { layer, offset, objects }: MapLayer,
  choose: TiledOptions["objects"],
): TiledObject[] {
  const { scale } = plan;
  const isSolid = solidsIn(layer);
  return objects.map((given) => {
    const { place } = given;
    if (given.tile) warnIfMissing(plan, given.tile, place);
    const frame = frameOf(given, map, grid);
    const onScreen = mapPoint(grid.projection, given.x, given.y);
    const position = plan.at(offset.x + onScreen.x, offset.y + onScreen.y);
    const object = { ...publicObject(given, frame, position, scale), layer };

    const choice = choose ? choose(object, layer) : isSolid(object.properties, object.tile?.hasShapes ?? false);
    const wanted = objectOptionsOf(choice, "addTiled: objects");
    if (!wanted) return object;
    if (hasExtent(given)) {
      const shape = blamingFile(place, () => shapeOf(given, frame, map, plan.budget));
      plan.budget.spend("vertices", countVertices(shape), place);
      const options = { ...wanted, ...position, angle: radiansOf(given.rotation), scale };
      plan.bodies.push({ place, options, shape, source: { layer, object }, owner: object });
    } else {
      plan.warn(place, `this ${given.shape} gets no body, as it has no outline to collide with`);
    }
    return object;
  });
}
