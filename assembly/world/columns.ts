// Where each property of a body lives: in a column of its own region, at the row that `rowOf` gives.

import { F64Array, I32Array, prefetch, StructArray, U16Array } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt } from "../core/regions";
import { Hull } from "../geometry/hull";
import { CenteredBox, Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { LayerMask } from "../spatial/layer-mask";
import { pageCountFor } from "./changed-pages";
import { idSetBytes } from "./id-set";
import { world } from "./world";

/** 8 MiB. */
const MOST_CACHED_PLACEMENTS: i32 = 262144;

/** A body has 16 of these bits. */
export const enum Flag {
  /** The low bits hold its `Form`. */
  Form = 3,
  /** Set in the forms whose placement is a `Transform`. In the others it is a `CenteredBox`. */
  HasRotation = 2,
  Alive = 4,
  Static = 8,
  Sensor = 16,
  OneWay = 32,
  /** Listed in the edits of its index. */
  Edited = 64,
  /** While events are found: the body that had this id at the last `detect()` is gone. */
  Removed = 128,
  /** It is in no index and no set of ids, and is counted only in `disabledCount`. */
  Disabled = 256,
  /** A tile map of which some kinds of tile are sensors. */
  HasSensorTiles = 512,
  /** Another body may remember it, as its floor or its crusher. */
  Remembered = 1024,
  /** The bits that the user sets. */
  Options = Flag.Static | Flag.Sensor | Flag.OneWay | Flag.Disabled,
}

/** Which narrow-phase routine suits a body in its present pose. */
export const enum Form {
  Circle = 0,
  AlignedBox = 1,
  Convex = 2,
  Pieces = 3,
  Count = 4,
}

/** Circles and centred boxes need no record in `Region.Shapes`. These stand for an offset into it. */
export const enum InlineShape {
  Circle = -1,
  Box = -2,
}

/** What a frame seldom needs of a body. */
@unmanaged
export class Traits {
  /** Of an inline shape, before scaling. A circle has its radius in both. */
  halfWidth: f64;
  halfHeight: f64;
  mass: f64;
  /** In the body's frame, as the user gave it. */
  oneWayX: f64;
  oneWayY: f64;
}

/** The size that a region needs for the ids below `end`, or 0 if its size does not follow from them. */
export function bytesForBodies(region: Region, end: i32): i32 {
  if (region === Region.StaticIdSet || region === Region.DynamicIdSet) return idSetBytes(end);
  if (region === Region.ChangedPages) return 4 * pageCountFor(end);
  return (end + 1) * bytesPerBody(region);
}

/** The width of a region's column, or 0 if it is none. */
function bytesPerBody(region: Region): i32 {
  if (region === Region.Flags) return 2;
  if (region === Region.Placements) return offsetof<Transform>();
  if (region === Region.Angles || region === Region.Scales) return 8;
  if (region === Region.Filters) return offsetof<LayerMask>();
  if (region === Region.Traits) return offsetof<Traits>();
  if (region === Region.DynamicIds || region === Region.CollidingIds || region === Region.CollisionGroups) return 4;
  if (region === Region.SolidTo || region === Region.BodyShapes) return 4;
  return region === Region.TreeSlots || region === Region.FirstWalls ? 4 : 0;
}

/** A body's row in the columns. Only this and `rowsOf` know that it equals the id. */
export function rowOf(id: i32): i32 {
  assert(id >= 0, "an id is not negative");
  return id;
}

/** `rowOf` for a list of pairs. */
export function rowsOf(idPairs: StructArray<Pair>): StructArray<Pair> {
  return idPairs;
}

// Whole columns, for loops over many bodies.

export function flagColumn(): U16Array {
  return regionAs<U16Array>(Region.Flags);
}

/** The placements of the bodies with `Flag.HasRotation`. The position is right for all. */
export function transformColumn(): StructArray<Transform> {
  return regionAs<StructArray<Transform>>(Region.Placements);
}

/** The placements of the other bodies, with their sizes after scaling. */
export function centeredBoxColumn(): StructArray<CenteredBox> {
  return regionAs<StructArray<CenteredBox>>(Region.Placements);
}

/** An offset into `Region.Shapes`, or an `InlineShape`. */
export function shapeColumn(): I32Array {
  return regionAs<I32Array>(Region.BodyShapes);
}

export function angleColumn(): F64Array {
  return regionAs<F64Array>(Region.Angles);
}

export function scaleColumn(): F64Array {
  return regionAs<F64Array>(Region.Scales);
}

/** Before scattered reads of most of the placements below `idEnd`, if the cache can hold them. */
export function prefetchAllPlacements(idEnd: i32): void {
  if (idEnd <= MOST_CACHED_PLACEMENTS) prefetch<Transform>(transformColumn(), idEnd);
}

// One body.

export function flagsOf(id: i32): i32 {
  return flagColumn()[rowOf(id)];
}

export function setFlags(id: i32, flags: i32): void {
  flagColumn()[rowOf(id)] = flags;
}

export function hasFlag(id: i32, flag: Flag): bool {
  return (flagsOf(id) & flag) !== 0;
}

export function formOf(id: i32): Form {
  return flagsOf(id) & Flag.Form;
}

export function positionOf(id: i32): Vec2 {
  return transformColumn()[rowOf(id)];
}

export function transformOf(id: i32): Transform {
  assert(hasFlag(id, Flag.HasRotation), "the body's placement is a transform");
  return transformColumn()[rowOf(id)];
}

export function centeredBoxOf(id: i32): CenteredBox {
  assert(!hasFlag(id, Flag.HasRotation), "the body's placement is a box");
  return centeredBoxColumn()[rowOf(id)];
}

export function shapeOf(id: i32): i32 {
  return shapeColumn()[rowOf(id)];
}

/** Whether it has no stored hull. The flags often tell, which spares a cache miss. */
export function hasInlineShape(id: i32): bool {
  return !hasFlag(id, Flag.HasRotation) || shapeOf(id) < 0;
}

export function storedHull(shape: i32): Hull {
  return regionAt<Hull>(Region.Shapes, shape);
}

export function angleOf(id: i32): f64 {
  return angleColumn()[rowOf(id)];
}

export function scaleOf(id: i32): f64 {
  return world().anyScaled ? scaleColumn()[rowOf(id)] : 1;
}

export function massOf(id: i32): f64 {
  return world().anyWeighted ? traitsOf(id).mass : 1;
}

/** The layer of a tile map is the union of its own and those of its kinds of tile. */
export function layersOf(id: i32): LayerMask {
  return regionAs<StructArray<LayerMask>>(Region.Filters)[rowOf(id)];
}

export function groupColumn(): I32Array {
  return regionAs<I32Array>(Region.CollisionGroups);
}

/** The collision group of an enabled body. Bodies of one group never meet, unless it is 0. */
export function collisionGroupOf(id: i32): i32 {
  return world().groupedCount > 0 ? groupColumn()[rowOf(id)] : 0;
}

export function shareGroup(a: i32, b: i32): bool {
  return collisionGroupOf(a) !== 0 && collisionGroupOf(a) === collisionGroupOf(b);
}

export function solidToColumn(): I32Array {
  return regionAs<I32Array>(Region.SolidTo);
}

/** The layers that an enabled body is solid to. */
export function solidToOf(id: i32): i32 {
  return world().partlySolidCount > 0 ? solidToColumn()[rowOf(id)] : -1;
}

/** Whether two bodies that meet also block, push and carry each other. */
export function areSolidToEachOther(a: i32, b: i32): bool {
  return (solidToOf(a) & layersOf(b).layer) !== 0 && (solidToOf(b) & layersOf(a).layer) !== 0;
}

export function traitsOf(id: i32): Traits {
  return regionAs<StructArray<Traits>>(Region.Traits)[rowOf(id)];
}
