// Nearly every member that is near a wall is near only one, and that is a box. Such members are taken in batches.

import { StructArray } from "../core/arrays";
import { WallPlane } from "../crowd/crowd";
import { Aabb } from "../geometry/primitives";
import { Wall } from "../walls/wall";

export const LONE_WALL_BATCH: i32 = 32;
/**
 * A member that is pushed past a round corner by no more than its own step, and this share of their radii, is still held
 * to the plane. That keeps it at most 1/32 of those radii off the wall, and spares it a sweep.
 */
export const ROUND_INSET_SHARE: f64 = 0.25;

/** A box in the frame of a wall or a tile map, and the place of the member that is near it. */
@unmanaged
export class LoneWall extends Aabb {
  wall: Wall;
  place: i32;
}

/** Its arrays have room for one more. The other fields have a bit for each member. */
@unmanaged
export class LoneWallBatch {
  items: StructArray<LoneWall>;
  planes: StructArray<WallPlane>;
  count: i32;
  /** Those whose wall is within their reach, and those whose stride it blocks. */
  near: i32;
  blocked: i32;
  /** Those that are thin, tilted or in their wall, or whose stride may pass its end. That is left as it was. */
  doubtful: i32;
  /** Those that are only in doubt because they are at a round corner. */
  corners: i32;
}
