// Which of the floors that hold a body is the one that it stands on, and so rides with.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { leverOf, poseRounding, support } from "../geometry/measure";
import { Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { blocks } from "../obstacle/planes";
import { findCentroidOfWhole } from "../query/whole-shape";
import { standsStill } from "../world/footings";
import { Piece } from "../world/piece";
import { Character, isFloorNormal, runOf } from "./character";
import { findFloor, floorPlaneOf } from "./ground";

/**
 * A body that has not moved keeps the floor that it had. Otherwise it is the one that is most nearly under its middle.
 * Of equals it is the floor that it had, or else any but the body `lastChoice`. `touching` has its planes.
 */
export function findFloorStoodOn(
  character: Character,
  touching: ObstacleList,
  mover: Mover,
  lastChoice: i32,
): Obstacle | null {
  if (touching.count <= 1) return findFloor(character, touching);
  const footing = mover.footing;
  const former = footing !== null ? footing.floorBody : -1;
  const margin = TOUCH_SLOPS * touching.slop;
  const staysPut = footing !== null && standsStill(footing, mover.shape, margin + poseRounding(mover.shape));
  const middle = alloc<Vec2>();
  findCentroidOfWhole(middle, mover.shape);
  let floor: Obstacle | null = null;
  let least = FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, -character.upX, -character.upY, touching.slop)) continue;
    const body = obstacle.fixed.body;
    let gap = sidewaysGap(obstacle.fixed, middle, character);
    if (body === former) gap -= staysPut ? 2 * leverOf(mover.shape) + mover.shape.radius + margin : margin;
    else if (body === lastChoice) gap += margin;
    if (gap >= least) continue;
    const plane = floorPlaneOf(character, touching, obstacle);
    if (!isFloorNormal(character, plane.x, plane.y)) continue;
    floor = obstacle;
    least = gap;
  }
  release(middle);
  return floor !== null ? floor : findFloor(character, touching);
}

/** How far a point is from being straight above a piece. */
function sidewaysGap(piece: Piece, point: Vec2, up: Character): f64 {
  const run = runOf(up, point.x - piece.x, point.y - piece.y);
  return max(max(run - support(piece, up.upY, -up.upX), -run - support(piece, -up.upY, up.upX)), 0);
}
