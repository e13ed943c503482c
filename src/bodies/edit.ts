// Adds and changes single bodies from the user's options.

import {
  checkBits,
  checkBoolean,
  checkCoordinate,
  checkDirection,
  checkFinite,
  checkInteger,
  checkOptions,
  checkScale,
  invalid,
  NO_BODY,
  overLimit,
} from "../check";
import { CollisionError } from "../errors";
import { MAX_IDS } from "../limits";
import {
  type AnyFields,
  checkBodyNames,
  checkPoseNames,
  fieldsOf,
  refuseFields,
  unlessMethod,
  unsupported,
} from "../misnamed";
import { checkShape, type Geometry } from "../shapes/geometry";
import type { BodyState } from "../store/bodies";
import type { Optional } from "../types";
import type { Body, BodyOptions } from "./options";
import type { WorldState } from "./state";

const DEFAULTS: BodyState = {
  x: 0,
  y: 0,
  angle: 0,
  scale: 1,
  static: false,
  sensor: false,
  layer: 1,
  mask: -1,
  group: 0,
  solidTo: -1,
  enabled: true,
  mass: 1,
  oneWay: null,
};

/** `base`, overridden by the options that are given. */
function checkBodyState(
  options: BodyOptions,
  base: BodyState,
  geometry: Geometry,
  call: string,
  id: number,
): BodyState {
  const { x = base.x, y = base.y, angle = base.angle, scale = base.scale } = options;
  const {
    static: isStatic = base.static,
    sensor = base.sensor,
    layer = base.layer,
    mask = base.mask,
    group = base.group,
    solidTo = base.solidTo,
    enabled = base.enabled,
    mass = base.mass,
    oneWay = base.oneWay,
  } = options;
  try {
    const given = options as AnyFields;
    const flag = given.isStatic ?? given.isSensor ?? given.isTrigger ?? given.trigger ?? given.disabled;
    const other = given.isOneWay ?? given.oneway ?? given.layers ?? given.masks;
    if ((flag ?? other ?? given.rotation ?? given.position ?? given.pos) !== undefined) {
      checkPoseNames(options, geometry.kind === "circle", "options");
      checkBodyNames(options, base, "options");
    }
    if (typeof mass !== "number" || !(mass > 0)) throw invalid("mass", "more than zero", mass, id);
    if (isStatic === false && geometry.kind === "tiles") throw invalid("static", "true for a tile map", isStatic, id);
    return {
      x: checkCoordinate(x, "x", id),
      y: checkCoordinate(y, "y", id),
      angle: checkFinite(unlessMethod(angle, base.angle), "angle", id),
      scale: checkScale(unlessMethod(scale, base.scale), geometry.reach, "scale", id),
      static: checkBoolean(isStatic, "static", id),
      sensor: checkBoolean(sensor, "sensor", id),
      layer: checkBits(layer, "layer", id),
      mask: checkBits(mask, "mask", id),
      group: checkBits(group, "group", id),
      solidTo: checkBits(solidTo, "solidTo", id),
      enabled: checkBoolean(enabled, "enabled", id),
      mass,
      oneWay: oneWay === null ? null : checkDirection(oneWay, "oneWay", id),
    };
  } catch (error) {
    // Naming the call only here spares joining strings for every option of every body.
    throw error instanceof CollisionError ? new CollisionError(error.code, `${call}: ${error.message}`) : error;
  }
}

export function addBody(state: WorldState, geometry: Geometry, given: BodyOptions | undefined, call: string): number {
  const options = checkOptions(given, "add: options");
  const ownId = options.id;
  if (ownId !== undefined) checkInteger(ownId, 0, call === "add" ? "add: id" : "addTiles: id");
  const body = checkBodyState(options, DEFAULTS, geometry, call, ownId ?? NO_BODY);
  const id = (ownId ?? state.ids.nextFree()) + 0;
  if (id >= MAX_IDS) throw overLimit(`${call}: id`, "2^22 ids, which end at 4194303", id);
  if (state.has(id)) throw new CollisionError("ID_IN_USE", `${call}: id ${id} already belongs to a body`);
  state.add(id, geometry, body);
  return id;
}

export function configureBody(state: WorldState, id: number, given: Optional<Body>): void {
  const current = state.checkBody(id, "configure");
  const options = checkOptions(given, "configure: options");
  const { shape, id: ownId = id } = options;
  if (ownId !== id) throw invalid("configure: id", "left as it is", ownId, id);
  if (options.tiles !== undefined || fieldsOf(options).shapes !== undefined) refuseNewTiles(options, current);
  const geometry = shape === undefined || shape === current ? current : checkShape(shape, "configure: shape");
  const before = state.bodies.state(id);
  const body = checkBodyState(options, before, geometry, "configure", id);
  state.bodies.put(id, geometry, body);
  if (before.enabled && !body.enabled) state.endPairs(id, before.layer);
}

/** What `get` gave for a tile map may be passed back. */
function refuseNewTiles(options: Optional<Body>, current: Geometry): void {
  const advice = "change cells with setTile, or add a new map";
  const sizes = ["columns", "rows", "tileWidth", "tileHeight"] as const;
  refuseFields(options, ["shapes"], "configure: options", advice);
  if (current.kind !== "tiles" || sizes.some((name) => options.tiles?.[name] !== current[name]))
    throw unsupported("configure: options", "tiles", advice);
}

export function getBody(state: WorldState, id: number): Body {
  const shape = Object.freeze(state.checkBody(id, "get"));
  const stored = state.bodies.state(id);
  // Spreading would take longer than all the rest.
  const body: Body = {
    id,
    shape,
    x: stored.x,
    y: stored.y,
    angle: stored.angle,
    scale: stored.scale,
    static: stored.static,
    sensor: stored.sensor,
    layer: stored.layer,
    mask: stored.mask,
    group: stored.group,
    solidTo: stored.solidTo,
    enabled: stored.enabled,
    mass: stored.mass,
    oneWay: stored.oneWay,
  };
  if (shape.kind !== "tiles") return body;
  const { columns, rows, tileWidth, tileHeight } = shape;
  return { ...body, tiles: { columns, rows, tileWidth, tileHeight } };
}

export function setBodyPose(state: WorldState, id: number, x: number, y: number, angle?: number, scale?: number): void {
  const geometry = state.checkBody(id, "setPose");
  checkCoordinate(x, "setPose: x", id);
  checkCoordinate(y, "setPose: y", id);
  const { kernel } = state.heap;
  if (angle === undefined && scale === undefined) {
    kernel.teleport(id, x, y);
    return;
  }
  const newAngle = angle === undefined ? state.bodies.angle(id) : checkFinite(angle, "setPose: angle", id);
  const newScale =
    scale === undefined ? state.bodies.scale(id) : checkScale(scale, geometry.reach, "setPose: scale", id);
  kernel.teleport(id, x, y);
  kernel.setPose(id, x, y, newAngle, newScale);
}
