// All that src/ may see of the kernels. Only the facade's build reads this file.

import * as entryPoints from "./index";

/** The TS back end. The wasm module exports the same functions. */
export const kernels: typeof entryPoints = { ...entryPoints };

/** What the kernels take for a missing struct or array. */
export const NULL = null;

// Arguments and results.
export type { BatchRequest } from "./contact/batch";
export type { Rings } from "./contact/batch-polygons";
export type { ClosestPoints } from "./contact/body-pair";
export type { ContactTable } from "./contact/contacts";
export type { EventTable } from "./contact/events";
export type { PartContact } from "./contact/part-contact";
export type { Impact as ImpactRecord } from "./continuous/impact";
// Memory.
export type { F64Array, I32Array, StructArray } from "./core/arrays";
export type { Pair } from "./core/indices";
// Numbers, and functions that need no memory.
export { Limit } from "./core/limits";
export type { List } from "./core/list";
export { bindMemory, DEBUG, type Views } from "./core/memory";
export { Address, Region } from "./core/memory-map";
export type { Block } from "./core/regions";
export { Status } from "./core/status";
export { ThreadArea } from "./core/thread-area";
export { F64_NOISE, LEAST_LENGTH, TOUCH_TOLERANCE } from "./core/tolerances";
export { sine } from "./core/trigonometry";
// The world, and the records of shapes.
export { type Hull, hullBytes, ShapeKind } from "./geometry/hull";
export type { Manifold } from "./geometry/manifold";
export type { Aabb, Axis } from "./geometry/primitives";
export type { StartPositions } from "./motion/crowd";
export { type Displaced, Fate } from "./motion/displaced";
export type { Velocities } from "./motion/momentum";
export type { MovePlan, MoveSettings } from "./motion/move";
export type { MoveTable } from "./motion/move-many";
export { type Character, Side } from "./motion/up";
export { type BodyFilter, Include } from "./query/filter";
export { type BodyId, type BodyPart, type Hit as HitRecord, HitKind } from "./query/hit";
export type { NeighborTable } from "./query/neighbor-search";
export type { RayInput } from "./query/ray";
export type { RayHitTable } from "./query/raycast";
export type { BvhEntry } from "./spatial/bvh";
export { bvhBytes } from "./spatial/bvh-build";
export type { BodyList, BodyRecord } from "./world/bodies";
export type { PoseTable } from "./world/bulk-poses";
export { Page, pageCountFor } from "./world/changed-pages";
export { bytesForBodies, Flag, InlineShape } from "./world/columns";
export type { MeshPiece } from "./world/mesh";
export { meshHeadBytes, outlineBytes } from "./world/mesh";
export { Packed, PackedFlag, packedWords, type ShapeHandle } from "./world/packed-bodies";
export type { Probe } from "./world/piece";
export type { SavedPose } from "./world/saved-state";
export { tileBlockBytes, tileBlockCount } from "./world/tile-blocks";
export type { TileKind, TileMapHeader } from "./world/tile-map";
export type { WorldHeader } from "./world/world";
