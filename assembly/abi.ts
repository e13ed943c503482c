// All that src/ may see of the kernels. Only the facade's build reads this file.

import * as entryPoints from "./index";

/** The TS back end. The wasm module exports the same functions. */
export const kernels: typeof entryPoints = { ...entryPoints };

/** What the kernels take for a missing struct or array. */
export const NULL = null;

export { type Character, Side } from "./character/character";
export type { Impact as ImpactRecord } from "./continuous/impact";
export type { Manifold } from "./convex/manifold";
// Memory.
export type { F64Array, I32Array, StructArray } from "./core/arrays";
export type { Pair } from "./core/indices";
export type { List } from "./core/list";
export { bindMemory, DEBUG, type Views } from "./core/memory";
export { Address, Region } from "./core/memory-map";
export type { Block } from "./core/regions";
export { Status } from "./core/status";
export type { StartPositions } from "./crowd/crowd";
// Arguments and results.
export type { BatchRequest } from "./detect/batch";
export type { EventTable } from "./detect/events";
// The world, and the records of shapes.
export { type Hull, hullBytes, ShapeKind } from "./geometry/hull";
export type { Aabb, Axis, Pose as PoseRecord } from "./geometry/primitives";
// Numbers, and functions that need no memory.
export { Limit } from "./math/limits";
export { F64_NOISE, LEAST_LENGTH, TOUCH_TOLERANCE } from "./math/tolerances";
export { sine } from "./math/trigonometry";
export type { MovePlan, MoveSettings } from "./moves/move";
export type { MoveTable, Stance } from "./moves/move-all";
export type { Rings } from "./narrow-phase/batch-polygons";
export type { ContactTable } from "./narrow-phase/contacts";
export type { ClosestPoints } from "./narrow-phase/one-pair";
export type { PartContact } from "./narrow-phase/part-contact";
export type { NeighborTable } from "./neighbors/neighbor-search";
export { ThreadArea } from "./parallel/thread-area";
export { type Displaced, Fate } from "./pushing/displaced";
export { type BodyId, type BodyPart, type Hit as HitRecord, HitKind } from "./query/hit";
export type { RayInput } from "./query/ray";
export type { RayHitTable } from "./query/raycast";
export { type BodyFilter, Include } from "./search/filter";
export type { SweepInput } from "./shape-cast/sweep";
export type { MeshPiece } from "./shapes/mesh";
export { meshHeadBytes, outlineBytes } from "./shapes/mesh";
export { tileBitBytes } from "./shapes/tile-bits";
export { tileBlockBytes, tileBlockCount } from "./shapes/tile-blocks";
export { TileClass, type TileKind, type TileMapHeader } from "./shapes/tile-map";
export { Packed, PackedFlag, packedWords, type ShapeHandle } from "./snapshot/packed-bodies";
export { bvhBytes } from "./spatial/bvh/build";
export type { BvhEntry } from "./spatial/bvh/bvh";
export type { Velocities } from "./step/momentum";
export type { CrowdRequest } from "./step/step";
export type { VisibilityPolygon } from "./visibility/polygon";
export type { VisibilityInput } from "./visibility/visibility";
export type { BodyList, BodyRecord } from "./world/bodies";
export type { PoseTable } from "./world/bulk-poses";
export { Page, pageCountFor } from "./world/changed-pages";
export { bytesForBodies, Flag, InlineShape } from "./world/columns";
export type { Footing } from "./world/footings";
export type { Probe } from "./world/piece";
export type { WorldHeader } from "./world/world";
