import { Address } from "../core/memory-map";
import { structAt } from "../core/structs";

/** The settings and counts of the one world that a memory holds. */
@unmanaged
export class WorldHeader {
  /** An overlap no deeper than this is no contact. */
  tolerance: f64;
  maxContacts: i32;
  /** One more than the highest id ever used. */
  idEnd: i32;
  staticCount: i32;
  /** A body that is not static is dynamic. */
  dynamicCount: i32;
  /** Bodies that lack bit 0 in their layer or mask. While there are none, all bodies interact. */
  selectiveCount: i32;
  sensorCount: i32;
  /** The pairs in `Region.Touching`. */
  touchingCount: i32;
  /** Whether `Region.DynamicIds` must be listed anew. */
  dynamicIdsAreStale: bool;
  /** Whether any body has had a scale other than 1. Until then, that column need not be fetched. */
  anyScaled: bool;
}

export function world(): WorldHeader {
  assert(i32(offsetof<WorldHeader>()) <= Address.StaticIndex - Address.World, "the header has room");
  return structAt<WorldHeader>(Address.World);
}
