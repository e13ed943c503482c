import { I32Array } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs } from "../core/regions";
import { alloc } from "../core/stack";
import { failed } from "../core/status";
import { TileKind, TileRole, takesTile, tileKindOfPart } from "../shapes/tile-map";
import { LayerMask, setLayerMask } from "../spatial/layer-mask";
import { tileMapOfBody } from "../world/bodies";
import { collisionGroupOf, Flag, hasFlag, layersOf, solidToOf } from "../world/columns";
import { allocWholeBody, Piece } from "../world/piece";
import { updateDynamicIndex, updateStaticIndex } from "../world/update-index";
import { world } from "../world/world";

/** The kinds of body that a search takes. A body must match one of the first two, and one of the next two. */
export const enum Include {
  Statics = 1,
  Dynamics = 2,
  Solids = 4,
  Sensors = 8,
  /** Bodies must also have the searcher's layer in their mask. */
  OnlyMutual = 16,
  /** One-way bodies and tiles are passed over. */
  OnlyTwoWay = 32,
  /** Bodies and the searcher must also be solid to each other. */
  OnlyBlocking = 64,
}

/** Which bodies a search considers. The layer and the mask are the searcher's. */
@unmanaged
export class BodyFilter extends LayerMask {
  /** The ids of bodies to pass over, or -1. */
  ignore: i32;
  ignoreToo: i32;
  /** How many more there are in `Region.Ignored`. */
  ignoredCount: i32;
  /** The bodies of this collision group are passed over too, unless it is 0. */
  group: i32;
  /** The searcher's with `Include.OnlyBlocking`, and otherwise all layers. */
  solidTo: i32;
  /** Unless it is -1, the id of the one body that is considered, whatever its layers. No index is searched. */
  only: i32;
  /** `Include` bits. */
  includes: i32;
}

export function includes(filter: BodyFilter, kind: Include): bool {
  return (filter.includes & kind) !== 0;
}

/** The filter of a body that looks for what it interacts with, among the `Include` bits in `kinds`. */
export function allocFilterOfBody(id: i32, mask: i32, kinds: i32): BodyFilter {
  const filter = alloc<BodyFilter>();
  filter.ignoredCount = 0;
  setFilterOfBody(filter, id, mask, kinds);
  return filter;
}

/** The same, for a filter that keeps its list of ignored bodies. */
export function setFilterOfBody(filter: BodyFilter, id: i32, mask: i32, kinds: i32): void {
  setLayerMask(filter, layersOf(id).layer, mask);
  filter.ignore = id;
  filter.ignoreToo = -1;
  filter.group = collisionGroupOf(id);
  filter.solidTo = (kinds & Include.OnlyBlocking) !== 0 ? solidToOf(id) : -1;
  filter.only = -1;
  filter.includes = kinds | Include.OnlyMutual;
  if (hasFlag(id, Flag.Static)) filter.includes &= ~Include.Statics;
  if (hasFlag(id, Flag.Disabled)) filter.includes &= ~(Include.Statics | Include.Dynamics);
}

/** The filter of just one solid body, with the tiles of it that block the body `mover`. */
export function allocFilterOfOnly(id: i32, mover: i32): BodyFilter {
  const filter = allocFilterOfBody(id, layersOf(mover).mask, 0);
  filter.solidTo = solidToOf(mover);
  filter.only = id;
  filter.includes = Include.Solids | (hasFlag(id, Flag.Static) ? Include.Statics : Include.Dynamics);
  return filter;
}

/**
 * Whether a filter takes a body from an index that it includes. Of a tile map, it may still take only some tiles, or
 * none.
 */
export function accepts(filter: BodyFilter, id: i32): bool {
  if (id === filter.ignore || id === filter.ignoreToo) return false;
  // Where bit 0 alone settles it, the body's own layers need not be fetched.
  if (world().selectiveCount > 0 || (filter.layer & filter.mask & 1) === 0) {
    if ((layersOf(id).layer & filter.mask) === 0) return false;
    if (includes(filter, Include.OnlyMutual) && (layersOf(id).mask & filter.layer) === 0) return false;
  }
  if ((filter.group | filter.ignoredCount) !== 0 && (isInGroup(filter, id) || isListed(filter, id))) return false;
  if (world().partlySolidCount > 0 && includes(filter, Include.OnlyBlocking) && !isBlocking(filter, id)) return false;
  if (!hasFlag(id, Flag.Sensor | Flag.OneWay | Flag.HasSensorTiles)) return includes(filter, Include.Solids);
  if (hasFlag(id, Flag.OneWay) && includes(filter, Include.OnlyTwoWay)) return false;
  if (hasFlag(id, Flag.Sensor)) return includes(filter, Include.Sensors);
  return includes(filter, hasFlag(id, Flag.HasSensorTiles) ? Include.Solids | Include.Sensors : Include.Solids);
}

function isBlocking(filter: BodyFilter, id: i32): bool {
  return (layersOf(id).layer & filter.solidTo) !== 0 && (solidToOf(id) & filter.layer) !== 0;
}

function isInGroup(filter: BodyFilter, id: i32): bool {
  return filter.group !== 0 && collisionGroupOf(id) === filter.group;
}

function isListed(filter: BodyFilter, id: i32): bool {
  const ignored = regionAs<I32Array>(Region.Ignored);
  let low = 0;
  let high = filter.ignoredCount;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ignored[middle] === id) return true;
    if (ignored[middle] < id) low = middle + 1;
    else high = middle;
  }
  return false;
}

export function skippedTilesOf(filter: BodyFilter): i32 {
  let roles: i32 = includes(filter, Include.OnlyTwoWay) ? TileRole.OneWay : 0;
  if (!includes(filter, Include.Solids)) roles |= TileRole.Solid;
  if (!includes(filter, Include.Sensors)) roles |= TileRole.Sensor;
  return roles;
}

/** Leaves a whole tile map only the tiles that pass a filter. */
export function filterTiles(whole: Piece, filter: BodyFilter): void {
  whole.tileMask = filter.mask;
  whole.tileSolidTo = filter.solidTo;
  whole.skippedTiles = skippedTilesOf(filter);
}

/** A whole body as a search with that filter gives it. Without one, it has all its tiles. */
export function allocFilteredBody(id: i32, filter: BodyFilter | null): Piece {
  const whole = allocWholeBody(id);
  if (filter !== null) filterTiles(whole, filter);
  return whole;
}

/** Whether a filter takes a part of a body that it accepts. */
export function acceptsPart(filter: BodyFilter, id: i32, part: i32): bool {
  const map = tileMapOfBody(id);
  if (map === null) return true;
  return takesTile(map, tileKindOfPart(map, part) as TileKind, filter.mask, filter.solidTo, skippedTilesOf(filter));
}

/** The step before a search: updates the indexes that it needs. The call fails without room. */
export function updateIndexesFor(filter: BodyFilter): void {
  if (includes(filter, Include.Statics)) updateStaticIndex();
  if (includes(filter, Include.Dynamics) && !failed()) updateDynamicIndex(filter.ignore);
}

/** The filter of the solids in a body's way, among the `Include` bits in `kinds`. Nothing is in a sensor's way. */
export function allocMoveFilter(id: i32, mask: i32, kinds: i32): BodyFilter {
  return allocFilterOfBody(id, mask, hasFlag(id, Flag.Sensor) ? kinds : kinds | Include.Solids | Include.OnlyBlocking);
}
