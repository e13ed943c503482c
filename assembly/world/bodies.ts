// Adding, changing and removing single bodies. The facade has checked the input and sized the columns.

import { I32Array, i32sFrom, zeroI32s } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs } from "../core/regions";
import { allocCopy } from "../core/structs";
import { Hull, ShapeKind } from "../geometry/hull";
import { Pose, setVec2 } from "../geometry/primitives";
import { maxInt } from "../math/math";
import { writeTile } from "../shapes/tile-blocks";
import { layerOfTile, TileMapHeader, tileKindOfPart, tileMapOf } from "../shapes/tile-map";
import { setLayerMask } from "../spatial/layer-mask";
import { addToIndex, dropFromIndex, relabelInIndex } from "./body-index";
import { extendChangedPages, markPageChanged } from "./changed-pages";
import {
  angleOf,
  Flag,
  Form,
  flagColumn,
  flagsOf,
  formOf,
  groupColumn,
  hasFlag,
  layersOf,
  positionOf,
  rowOf,
  scaleOf,
  setFlags,
  shapeColumn,
  shapeOf,
  solidToColumn,
  storedHull,
  traitsOf,
} from "./columns";
import { forgetBody, forgetIfTeleported } from "./footings";
import { extendIdSet, listMembers, setMembership } from "./id-set";
import { setPose } from "./poses";
import { firstWalls } from "./wall-edits";
import { world } from "./world";

/** The bodies that a bulk call means. */
@unmanaged
export class BodyList {
  ids: I32Array;
  count: i32;
  /** One more than the highest id, and so the length of a column that is indexed by them. */
  idEnd: i32;
  /** Whether these are all the dynamic bodies, in ascending order. */
  isAllDynamic: bool;
  padding: u16;
}

/** Everything about a body but its shape. */
@unmanaged
export class BodyRecord extends Pose {
  mass: f64;
  oneWayX: f64;
  oneWayY: f64;
  layer: i32;
  mask: i32;
  group: i32;
  solidTo: i32;
  /** Of `Flag.Options`. */
  flags: i32;
  padding: i32;
}

export function readBody(out: BodyRecord, id: i32): void {
  setVec2(out, positionOf(id).x, positionOf(id).y);
  out.angle = angleOf(id);
  out.scale = scaleOf(id);
  out.mass = traitsOf(id).mass;
  out.oneWayX = traitsOf(id).oneWayX;
  out.oneWayY = traitsOf(id).oneWayY;
  out.layer = layerOf(id);
  out.mask = layersOf(id).mask;
  out.group = groupColumn()[rowOf(id)];
  out.solidTo = solidToColumn()[rowOf(id)];
  out.flags = flagsOf(id) & Flag.Options;
  out.padding = 0;
}

/** Null unless the body is a tile map. It must have been posed since it got its shape. */
export function tileMapOfBody(id: i32): TileMapHeader | null {
  if (formOf(id) !== Form.Pieces || storedHull(shapeOf(id)).kind !== ShapeKind.TileMap) return null;
  return tileMapOf(storedHull(shapeOf(id)));
}

/** The body's own layer, without those of its tiles. */
export function layerOf(id: i32): i32 {
  const map = tileMapOfBody(id);
  return map !== null ? map.layer : layersOf(id).layer;
}

/** The layer of a part, which a tile may have of its own. In a map where some do, an empty cell has none. */
export function layerOfPart(id: i32, part: i32): i32 {
  const map = tileMapOfBody(id);
  if (map === null || !map.hasLayeredTiles) return layerOf(id);
  const kind = tileKindOfPart(map, part);
  return kind !== null ? layerOfTile(map, kind) : 0;
}

/** Marks new rows as empty. */
export function clearRows(first: i32, end: i32): void {
  const flags = flagColumn();
  for (let row = first; row < end; row++) flags[row] = 0;
  zeroI32s(i32sFrom(firstWalls(), first), end - first);
  extendIdSet(Region.StaticIdSet, first, end);
  extendIdSet(Region.DynamicIdSet, first, end);
  extendChangedPages(first, end);
}

/** `shape` is an offset into `Region.Shapes`, or an `InlineShape` with its half sizes. Set the pose next. */
export function setShape(id: i32, shape: i32, halfWidth: f64, halfHeight: f64): void {
  shapeColumn()[rowOf(id)] = shape;
  traitsOf(id).halfWidth = halfWidth;
  traitsOf(id).halfHeight = halfHeight;
}

/** Brings a body that has its shape to life, or replaces all that a live one is. */
export function writeBody(id: i32, body: BodyRecord): void {
  const wasAlive = hasFlag(id, Flag.Alive);
  if (wasAlive && ((flagsOf(id) ^ body.flags) & (Flag.Static | Flag.Disabled)) === 0) {
    countRoles(id, -1);
    setFlags(id, (flagsOf(id) & (Flag.Edited | Flag.Remembered)) | Flag.Alive | body.flags);
  } else {
    if (wasAlive) removeBody(id);
    world().idEnd = maxInt(world().idEnd, id + 1);
    setFlags(id, Flag.Alive | body.flags);
    countBody(id, 1);
    addToIndex(id);
  }
  markPageChanged(id);
  setLayerMask(layersOf(id), body.layer, body.mask);
  const x = positionOf(id).x;
  const y = positionOf(id).y;
  setPose(id, body.x, body.y, body.angle, body.scale);
  forgetIfTeleported(id, x, y);
  labelTileMap(id);
  groupColumn()[rowOf(id)] = body.group;
  solidToColumn()[rowOf(id)] = body.solidTo;
  traitsOf(id).mass = body.mass;
  if (body.mass !== 1) world().anyWeighted = true;
  traitsOf(id).oneWayX = body.oneWayX;
  traitsOf(id).oneWayY = body.oneWayY;
  countRoles(id, 1);
  relabelInIndex(id);
}

/** A map's record gets the body's own layer and role. The body gets those of its tiles too, so searches find it. */
function labelTileMap(id: i32): void {
  const map = tileMapOfBody(id);
  if (map === null) return;
  map.layer = layersOf(id).layer;
  map.isSensor = hasFlag(id, Flag.Sensor);
  layersOf(id).layer |= map.tileLayers;
  if (map.hasSensorTiles) setFlags(id, flagsOf(id) | Flag.HasSensorTiles);
}

export function removeBody(id: i32): void {
  assert(hasFlag(id, Flag.Alive), "only a live body is removed");
  markPageChanged(id);
  forgetBody(id);
  dropFromIndex(id);
  countBody(id, -1);
  countRoles(id, -1);
  setFlags(id, flagsOf(id) & Flag.Form);
}

function countBody(id: i32, change: i32): void {
  if (hasFlag(id, Flag.Disabled)) {
    world().disabledCount += change;
    return;
  }
  setMembership(hasFlag(id, Flag.Static) ? Region.StaticIdSet : Region.DynamicIdSet, id, change > 0);
  if (hasFlag(id, Flag.Static)) {
    world().staticCount += change;
  } else {
    world().dynamicCount += change;
    world().dynamicIdsAreStale = true;
  }
}

function countRoles(id: i32, change: i32): void {
  if (hasFlag(id, Flag.Disabled)) return;
  if (formOf(id) !== Form.Circle) world().nonCircleCount += change;
  if (groupColumn()[rowOf(id)] !== 0) world().groupedCount += change;
  if (solidToColumn()[rowOf(id)] !== -1) world().partlySolidCount += change;
  const ownLayersMet = layersOf(id).layer & layersOf(id).mask;
  if ((ownLayersMet & 1) === 0) world().selectiveCount += change;
  if (hasFlag(id, Flag.Sensor | Flag.HasSensorTiles)) world().sensorCount += change;
  if (hasFlag(id, Flag.Static)) return;
  if (isInert(id)) {
    world().inertCount += change;
    world().dynamicIdsAreStale = true;
  } else if (ownLayersMet === 0) {
    world().selfIgnoringCount += change;
  }
}

/** Whether a body can have no contact, wherever it is. The broad phase leaves such bodies out. */
function isInert(id: i32): bool {
  return layersOf(id).layer === 0 || layersOf(id).mask === 0;
}

/** `out` gets the dynamic bodies, once their list is up to date. It holds until memory grows. */
export function listDynamicBodies(out: BodyList): void {
  if (world().dynamicIdsAreStale) relistDynamicIds();
  setBodyList(out, Region.DynamicIds, world().dynamicCount);
}

/** The bodies of `dynamics`, which `listDynamicBodies` gave, that are not inert. */
export function allocCollidingBodies(dynamics: BodyList): BodyList {
  assert(dynamics.isAllDynamic && !world().dynamicIdsAreStale, "the lists of ids are up to date");
  const bodies = allocCopy<BodyList>(dynamics);
  if (world().inertCount > 0) setBodyList(bodies, Region.CollidingIds, dynamics.count - world().inertCount);
  return bodies;
}

function setBodyList(out: BodyList, ascendingIds: Region, count: i32): void {
  out.ids = regionAs<I32Array>(ascendingIds);
  out.count = count;
  out.idEnd = count > 0 ? out.ids[count - 1] + 1 : 0;
  out.isAllDynamic = count === world().dynamicCount;
}

function relistDynamicIds(): void {
  const ids = regionAs<I32Array>(Region.DynamicIds);
  listMembers(ids, Region.DynamicIdSet, world().dynamicCount);
  world().dynamicIdsAreStale = false;
  if (world().inertCount === 0) return;
  const colliding = regionAs<I32Array>(Region.CollidingIds);
  let count = 0;
  for (let i = 0, end = world().dynamicCount; i < end; i++) {
    colliding[count] = ids[i];
    count += i32(!isInert(ids[i]));
  }
  assert(count === world().dynamicCount - world().inertCount, "the inert bodies are counted right");
}

/** Changes one cell of a map. The facade has checked that it is on the map. */
export function setTile(record: Hull, column: i32, row: i32, value: i32): void {
  const map = tileMapOf(record);
  const classes = map.usedClasses;
  writeTile(map, column, row, value);
  // The wall grid knows a map only by the layers that it uses.
  if (map.usedClasses !== classes) world().hasWallGrid = false;
}
