// A mover of pieces may have one piece over a one-way ledge while another is still in it, or under it. It is then on
// its way through, whichever of the ledge's pieces it is in, and the ledge holds none of it.

import { signedDistance } from "../convex/collide";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Chord } from "../geometry/chord";
import { findBounds, leverOf, support } from "../geometry/measure";
import { dot } from "../geometry/primitives";
import { SEARCH_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { supportOfWhole } from "../query/whole-shape";
import { BodyFilter } from "../search/filter";
import { allocPairsWithBody, nextPair } from "../search/pair-walk";
import { allocSearch, nextCandidate } from "../search/search";
import { allocVolume, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { isOneWay, Piece } from "../world/piece";
import { Mover } from "./mover";
import { allowedDepth, Obstacle } from "./obstacle";
import { sinksWithin } from "./obstacle-cast";
import {
  allocObstacles,
  beginList,
  draftObstacle,
  keepObstacle,
  ObstacleList,
  releaseObstacles,
} from "./obstacle-list";

/** Among more one-way pieces than this, each is judged alone. */
const MOST_PIECES: i32 = 256;

/** Whether `shape`, which is the mover's, is passing the ledge that an obstacle's fixed piece is part of. */
export function isAstrideLedge(obstacle: Obstacle, mover: Mover, shape: Piece): bool {
  const fixed = obstacle.fixed;
  const normal = obstacle.mtv;
  const offset = dot(normal, fixed.x - shape.x, fixed.y - shape.y);
  const wholeDepth = offset + support(fixed, normal.x, normal.y) + supportOfWhole(shape, -normal.x, -normal.y);
  if (wholeDepth <= allowedDepth(obstacle, mover.slop)) return false;

  const obstacles = allocObstacles();
  let isAstride: bool = false;
  if (listOneWayPieces(obstacles, mover, shape)) {
    // The pieces that are joined to the obstacle's gather at the front, and each in turn brings its neighbours.
    let joined = bringForward(obstacles, 0, fixed);
    for (let i = 0; i < joined && !isAstride && !failed(); i++) {
      isAstride = isInOrUnder(obstacles.items[i].fixed, mover, shape);
      joined = bringForward(obstacles, joined, obstacles.items[i].fixed);
    }
  }
  releaseObstacles(obstacles);
  return isAstride;
}

/** `out` gets the one-way pieces within the shape's bounds. False if there are too many. */
function listOneWayPieces(out: ObstacleList, mover: Mover, shape: Piece): bool {
  const volume = allocVolume(VolumeKind.Overlap);
  findBounds(volume, shape, SEARCH_SLOPS * mover.slop);
  const search = allocSearch(mover.filter as BodyFilter, volume);
  beginList(out, mover);
  for (let piece = nextCandidate(search, 0); piece !== null; piece = nextCandidate(search, 0)) {
    const draft = isOneWay(piece) && out.count <= MOST_PIECES ? draftObstacle(out, mover, piece, shape) : null;
    if (draft !== null) keepObstacle(out, draft);
  }
  release(volume);
  return out.count <= MOST_PIECES && !failed();
}

/** Moves the items from `first` on that touch `piece` up to there. Returns where the rest then start. */
function bringForward(list: ObstacleList, first: i32, piece: Piece): i32 {
  let end = first;
  for (let i = first; i < list.count; i++) {
    const item = list.items[i];
    if (!areJoined(piece, item.fixed, list.slop)) continue;
    list.items[i] = list.items[end];
    list.items[end] = item;
    end++;
  }
  return end;
}

export function areJoined(a: Piece, b: Piece, slop: f64): bool {
  return signedDistance(a, b) <= TOUCH_SLOPS * slop;
}

/** Whether the shape would run into a one-way piece on a way straight out by that piece's solid side. */
function isInOrUnder(piece: Piece, mover: Mover, shape: Piece): bool {
  const drafts = allocObstacles();
  const chord = alloc<Chord>();
  const cast = allocVolume(VolumeKind.Cast);
  setVolumeKind(cast, VolumeKind.Cast, piece.oneWayX, piece.oneWayY);
  const length = 2 * leverOf(shape);
  const pairs = allocPairsWithBody(shape, piece, cast, 0);
  let meets: bool = false;
  while (!meets && nextPair(pairs, length)) {
    const draft = draftObstacle(drafts, mover, piece, pairs.moving);
    meets = draft !== null && sinksWithin(chord, draft, allowedDepth(draft, mover.slop), cast.dirX, cast.dirY, length);
  }
  releaseObstacles(drafts);
  return meets;
}
