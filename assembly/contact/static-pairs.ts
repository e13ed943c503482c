// The candidate pairs of a body in a spatial hash and a static one. The boxes of the hash are looked up in the static
// grid, if there is one that suits them. Otherwise each searches the static BVH, unless long slanted walls would make
// that find far too much. Then each static body scans the hash instead.

import { min } from "../core/arithmetic";
import { pushI32s, pushStructs, structsFrom } from "../core/arrays";
import { FAR, lengthOf, minInt, scatteredIndex } from "../core/math";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { Band, findBand } from "../geometry/band";
import { Circle, centerX, centerY, setAabb } from "../geometry/primitives";
import { pushNearbyPieces } from "../query/nearby";
import { listCirclesNearStatics, SCREENED_AT_ONCE } from "../query/static-screen";
import { Bvh } from "../spatial/bvh";
import { BvhWalk, beginBvhWalk, nextItem, nextOverlapping, pushBvhWalk } from "../spatial/bvh-walk";
import { Grid, GridBox, Owner, SpatialHash } from "../spatial/hash";
import { addIdPair, Buffered, flushIds } from "../spatial/pair-buffer";
import { pushVolume, pushVolumeAround, QueryVolume, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { boundBody } from "../world/body-bounds";
import { staticIndex, treeOf } from "../world/body-index";
import { Flag, Form, formOf, hasFlag } from "../world/columns";
import { pushPlacedBody } from "../world/piece";
import { staticGrid } from "../world/static-grid";
import { Candidates, storeCandidates } from "./candidates";
import { findContactCircles, pairWithOverlappedStatics } from "./overlapped-statics";
import { costOfPairWith, FEWEST_BOXES, isTraced, SETUP_COST, scanForBody, scanningCost } from "./tracing";

/** A box that meets this many static bodies may belong to a long slanted body itself. Within `Buffered.Slack`. */
const MANY_HITS: i32 = 32;
/** A band is slender if it is this many times narrower than both sides of its box. */
const SLENDER: f64 = 4;
const MOST_SAMPLES: i32 = 32;
/** Sampling may stop after this many, once they have found `CLEAR_WASTE` pairs that tracing would spare. */
const FEWEST_SAMPLES: i32 = 8;
const CLEAR_WASTE: i32 = 128;

export function findStaticPairs(out: Candidates, hash: SpatialHash, tree: Bvh): void {
  const walk = pushBvhWalk();
  const statics = staticGrid();
  for (let i = 0; i < hash.gridCount && !failed(); i++) {
    const grid = hash.grids[i];
    if (statics !== null && min(grid.width, grid.height) <= 2 * statics.reach) lookUpGrid(out, hash, grid, walk);
    else if (scanningPays(hash, grid, tree, walk)) scanForStatics(out, hash, grid, tree, walk);
    else searchTree(out, hash, grid.first, grid.first + grid.count, tree, walk);
  }
  flushIds<Candidates>(out, storeCandidates);
  pop(walk);
}

function coverPlace(out: QueryVolume, hash: SpatialHash, place: i32): void {
  const box = hash.sorted[place];
  setAabb(out, hash.x + box.minX, hash.y + box.minY, hash.x - box.negatedMaxX, hash.y - box.negatedMaxY);
}

/** Most bodies near a wall only rest against it, and are no candidates. */
function lookUpGrid(out: Candidates, hash: SpatialHash, grid: Grid, walk: BvhWalk): void {
  const listed = pushI32s(SCREENED_AT_ONCE);
  const circles = pushStructs<Circle>(SCREENED_AT_ONCE);
  const nearby = pushNearbyPieces();
  const end = grid.first + grid.count;
  for (let first = grid.first; first < end && !failed(); first += SCREENED_AT_ONCE) {
    const size = minInt(end - first, SCREENED_AT_ONCE);
    findContactCircles(circles, structsFrom<Owner>(hash.owners, first), size);
    for (let i = 0, count = listCirclesNearStatics(listed, circles, size); i < count; i++) {
      const place = first + listed[i];
      if (!pairWithOverlappedStatics(out, nearby, hash.owners[place].id))
        searchTree(out, hash, place, place + 1, treeOf(staticIndex()), walk);
    }
  }
  pop(listed);
}

/** Cell order lets neighbours share the nodes in cache. */
function searchTree(out: Candidates, hash: SpatialHash, from: i32, end: i32, tree: Bvh, walk: BvhWalk): void {
  let place = from;
  while (place < end && !failed()) {
    place = searchWhileShort(out, hash, place, end, tree, walk);
    if (walk.pendingCount > 0) finishLongSearch(out, hash, hash.owners[place - 1].id, walk);
    if (out.count >= Buffered.Pairs) flushIds<Candidates>(out, storeCandidates);
  }
}

/**
 * Searches for one box after another, until the buffer is full or a walk is left unfinished after `MANY_HITS`.
 * Returns the next place. The loop makes no calls, so its values stay in registers.
 */
function searchWhileShort(out: Candidates, hash: SpatialHash, from: i32, to: i32, tree: Bvh, walk: BvhWalk): i32 {
  const volume = pushVolume(VolumeKind.Overlap);
  const columns = out.columns;
  let count = out.count;
  let place = from;
  do {
    coverPlace(volume, hash, place);
    beginBvhWalk(walk, tree, volume, 1);
    for (const most = count + MANY_HITS; count < most; count++) {
      const item = nextOverlapping(walk);
      if (item < 0) break;
      columns[count] = hash.owners[place].id;
      columns[Buffered.Column + count] = item;
    }
    place++;
  } while (place < to && count < Buffered.Pairs && walk.pendingCount === 0);
  out.count = count;
  pop(volume);
  return place;
}

/** Goes on after the first `MANY_HITS`. A slender body takes those back, and casts along its band instead. */
function finishLongSearch(out: Candidates, hash: SpatialHash, id: i32, walk: BvhWalk): void {
  const band = push<Band>();
  let range: f64 = 0;
  if (formOf(id) === Form.Convex) {
    findBand(band, pushPlacedBody(id), hash);
    if (SLENDER * (band.high - band.low) < min(band.maxX - band.minX, band.maxY - band.minY)) {
      out.count -= MANY_HITS;
      range = beginCastAlong(walk, hash, band);
    }
  }
  for (let item = nextItem(walk, range); item >= 0; item = nextItem(walk, range))
    addIdPair<Candidates>(out, id, item, storeCandidates);
  pop(band);
}

/** Restarts a walk as a square that sweeps all of a band. Returns how far it must go. */
function beginCastAlong(walk: BvhWalk, hash: SpatialHash, band: Band): f64 {
  const length = lengthOf(band.maxX - band.minX, band.maxY - band.minY);
  const toMidline = 0.5 * (band.low + band.high) - band.normalX * centerX(band) - band.normalY * centerY(band);
  const x = centerX(band) + band.normalX * toMidline + 0.5 * length * band.normalY;
  const y = centerY(band) + band.normalY * toMidline - 0.5 * length * band.normalX;
  const volume = pushVolumeAround(VolumeKind.Cast, hash.x + x, hash.y + y, 0.5 * (band.high - band.low));
  setVolumeKind(volume, VolumeKind.Cast, -band.normalY, band.normalX);
  beginBvhWalk(walk, walk.tree, volume, 1);
  pop(volume);
  return length;
}

function beginAllItems(walk: BvhWalk, tree: Bvh): void {
  const everywhere = pushVolumeAround(VolumeKind.Overlap, 0, 0, FAR);
  beginBvhWalk(walk, tree, everywhere, 1);
  pop(everywhere);
}

function scanForStatics(out: Candidates, hash: SpatialHash, grid: Grid, tree: Bvh, walk: BvhWalk): void {
  const box = push<GridBox>();
  beginAllItems(walk, tree);
  for (let id = nextOverlapping(walk); id >= 0 && !failed(); id = nextOverlapping(walk)) {
    boundBody(box, id, hash);
    scanForBody(out, hash, grid, id, box);
  }
  pop(box);
}

/** Whether `scanForStatics` costs less than half of the pairs that it would spare. */
function scanningPays(hash: SpatialHash, grid: Grid, tree: Bvh, walk: BvhWalk): bool {
  if (grid.count < 2 * FEWEST_BOXES) return false;
  let budget = 0.5 * wastePerBox(hash, grid, tree, walk) * f64(grid.count);
  if (budget <= SETUP_COST * f64(tree.itemCount)) return false;
  const box = push<GridBox>();
  beginAllItems(walk, tree);
  for (let id = nextOverlapping(walk); id >= 0 && budget > 0; id = nextOverlapping(walk)) {
    boundBody(box, id, hash);
    budget -= scanningCost(hash, grid, id, box);
  }
  pop(box);
  return budget > 0;
}

/** The cost of one box's pairs with the static bodies that would be traced. It is judged from a sample. */
function wastePerBox(hash: SpatialHash, grid: Grid, tree: Bvh, walk: BvhWalk): f64 {
  const volume = pushVolume(VolumeKind.Overlap);
  const box = push<GridBox>();
  const most = minInt(grid.count >> 7, MOST_SAMPLES);
  let samples = 0;
  let hits = 0;
  let waste: f64 = 0;
  for (; samples < most && (samples < FEWEST_SAMPLES || hits < CLEAR_WASTE); samples++) {
    coverPlace(volume, hash, grid.first + scatteredIndex(samples + 1, grid.count));
    beginBvhWalk(walk, tree, volume, 1);
    for (let id = nextOverlapping(walk); id >= 0; id = nextOverlapping(walk)) {
      if (!hasFlag(id, Flag.HasRotation)) continue;
      boundBody(box, id, hash);
      if (!isTraced(hash, grid, id, box)) continue;
      hits++;
      waste += costOfPairWith(id);
    }
  }
  pop(volume);
  return waste / f64(samples);
}
