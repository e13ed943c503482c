import { max } from "../core/arithmetic";
import { Address } from "../core/memory-map";
import { structAt } from "../core/structs";
import { Vec2 } from "../geometry/primitives";
import { GATHERED_NOISE, LEAST_MARGIN, POSITION_NOISE } from "../math/tolerances";

/** The settings and counts of the one world that a memory holds. */
@unmanaged
export class WorldHeader {
  /** An overlap no deeper than this is no contact. */
  tolerance: f64;
  /** In walls: what edits have lately cost the wall grid, less what it has saved. It affects only speed. */
  wallDebt: f64;
  maxContacts: i32;
  /** One more than the highest id ever used. */
  idEnd: i32;
  staticCount: i32;
  /** A body that is not static is dynamic. */
  dynamicCount: i32;
  /** No other count includes these. */
  disabledCount: i32;
  /** Bodies of any other form than `Form.Circle`. */
  nonCircleCount: i32;
  /** Bodies with a collision group. */
  groupedCount: i32;
  /** Bodies that are not solid to every layer. */
  partlySolidCount: i32;
  /** Bodies that lack bit 0 in their layer or mask. While there are none, all bodies interact. */
  selectiveCount: i32;
  /** Dynamic bodies that can have no contact at all. */
  inertCount: i32;
  /** The other dynamic bodies that lack their own layers in their mask, and so ignore their like. */
  selfIgnoringCount: i32;
  /** Tile maps with sensor tiles count too. */
  sensorCount: i32;
  /** The pairs in `Region.Touching`. */
  touchingCount: i32;
  /** The records in `Region.Footings`. */
  footingCount: i32;
  /** How many walls the grid had when it was last up to date, and how many ids `Region.WallEdits` has. */
  wallCount: i32;
  wallEditCount: i32;
  /** Whether the wall grid is right, but for those bodies. */
  hasWallGrid: bool;
  /** Whether `Region.DynamicIds` and `Region.CollidingIds` must be listed anew. */
  dynamicIdsAreStale: bool;
  /** Whether any body has had a scale other than 1. Until then, that column need not be fetched. */
  anyScaled: bool;
  /** The same for a mass other than 1. */
  anyWeighted: bool;
}

export function world(): WorldHeader {
  assert(i32(offsetof<WorldHeader>()) <= Address.StaticIndex - Address.World, "the header has room");
  return structAt<WorldHeader>(Address.World);
}

/** Whether the layers of any two bodies in the broad phase can rule out their pair. Every inert body is selective. */
export function layersMatterToContacts(): bool {
  return world().selectiveCount > world().inertCount;
}

/** The same for their layers or their collision groups. */
export function filtersMatterToContacts(): bool {
  return layersMatterToContacts() || world().groupedCount > 0;
}

/**
 * The slop of a shape that reaches `size` from its position, and is about to go as far as `travel`. It is half the
 * tolerance, so that what movement ignores is never a contact; but never less than rounding.
 */
export function slopAt(position: Vec2, size: f64, travel: f64): f64 {
  const span = Math.abs(position.x) + Math.abs(position.y) + travel;
  return max(0.5 * world().tolerance, POSITION_NOISE * span + GATHERED_NOISE * (size + travel) + LEAST_MARGIN);
}
