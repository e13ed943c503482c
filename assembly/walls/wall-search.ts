// The walls of one circle, from the BVHs. This serves a single move, which meets dynamic bodies too.

import { alloc, release } from "../core/stack";
import { ShapeKind } from "../geometry/hull";
import { Circle } from "../geometry/primitives";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter } from "../search/filter";
import { allocVolumeAround, VolumeKind } from "../spatial/query-volume";
import { hasPieces } from "../world/piece";
import { addTiles } from "./tile-walls";
import { describeWall, Wall } from "./wall";
import { addPiece, addPieces, isComplete, openWallList, searchRadiusOf, WallList } from "./wall-list";

/** The indexes that the filter includes must be up to date. */
export function searchForWalls(out: WallList, circle: Circle, filter: BodyFilter): void {
  const whole = alloc<Wall>();
  const bodies = allocBodyWalk(
    filter,
    allocVolumeAround(VolumeKind.Overlap, circle.x, circle.y, searchRadiusOf(circle)),
  );
  openWallList(out, circle, filter);
  for (let body = nextBody(bodies, 0); body !== null && isComplete(out); body = nextBody(bodies, 0)) {
    if (body.hull.kind === ShapeKind.TileMap) {
      describeWall(whole, body);
      addTiles(out, whole);
    } else if (hasPieces(body)) {
      addPieces(out, body);
    } else {
      addPiece(out, body);
    }
  }
  release(whole);
}
