// Walks the bodies that lie in a volume and pass a filter. They come in no fixed order, which must never show.

import { alloc } from "../core/stack";
import { failed } from "../core/status";
import { allocBoxHull, Hull } from "../geometry/hull";
import { allocBvhWalk, BvhWalk, beginBvhWalk, nextItem, restrictBvhWalk } from "../spatial/bvh/walk";
import { QueryVolume } from "../spatial/query-volume";
import { BodyIndex, dynamicIndex, IndexState, staticIndex, treeOf } from "../world/body-index";
import { Form, formOf } from "../world/columns";
import { Piece, placeWholeBody } from "../world/piece";
import { world } from "../world/world";
import { accepts, BodyFilter, filterTiles, Include, includes } from "./filter";
import { clearlyMisses } from "./near-miss";

@unmanaged
export class BodyWalk {
  filter: BodyFilter;
  volume: QueryVolume;
  treeWalk: BvhWalk;
  /** The body last given, and room for its hull. The next takes its place. */
  body: Piece;
  storage: Hull;
  /** The filter's only body, until it has been given. Otherwise -1. */
  lone: i32;
  isInTree: bool;
  dynamicsAreNext: bool;
}

/** The indexes that the filter includes must be up to date. The filter and the volume must outlive the walk. */
export function allocBodyWalk(filter: BodyFilter, volume: QueryVolume): BodyWalk {
  const walk = alloc<BodyWalk>();
  walk.filter = filter;
  walk.volume = volume;
  walk.body = alloc<Piece>();
  walk.storage = allocBoxHull();
  walk.treeWalk = allocBvhWalk();
  walk.isInTree = false;
  walk.lone = includes(filter, Include.Statics | Include.Dynamics) ? filter.only : -1;
  walk.dynamicsAreNext = filter.only < 0 && includes(filter, Include.Dynamics);
  if (filter.only >= 0) return walk;
  if (includes(filter, Include.Statics) && world().staticCount > 0) enterIndex(walk, staticIndex());
  return walk;
}

function enterIndex(walk: BodyWalk, index: BodyIndex): void {
  assert(index.state === IndexState.Current && index.editCount <= 1, "an index is updated before it is searched");
  beginBvhWalk(walk.treeWalk, treeOf(index), walk.volume, 1);
  const allAreSolid = world().sensorCount === 0 && world().selectiveCount === 0;
  restrictBvhWalk(walk.treeWalk, walk.filter.mask, !allAreSolid && !includes(walk.filter, Include.Sensors));
  walk.isInTree = true;
}

export function nextBody(walk: BodyWalk, range: f64): Piece | null {
  while (!failed()) {
    const id = walk.isInTree ? nextItem(walk.treeWalk, range) : -1;
    if (id < 0) {
      if (walk.lone >= 0) return takeLoneBody(walk);
      if (!walk.dynamicsAreNext) break;
      walk.dynamicsAreNext = false;
      enterIndex(walk, dynamicIndex());
    } else if (accepts(walk.filter, id)) {
      placeWholeBody(walk.body, walk.storage, id);
      if (formOf(id) === Form.Pieces) filterTiles(walk.body, walk.filter);
      if (formOf(id) !== Form.Convex || !clearlyMisses(walk.treeWalk, walk.body, range)) return walk.body;
    }
  }
  return null;
}

function takeLoneBody(walk: BodyWalk): Piece {
  placeWholeBody(walk.body, walk.storage, walk.lone);
  filterTiles(walk.body, walk.filter);
  walk.lone = -1;
  return walk.body;
}
