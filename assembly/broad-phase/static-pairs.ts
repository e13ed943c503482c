// The candidate pairs of a body in a spatial hash and a static one, without the static grid. Each box of the hash
// searches the static BVH, unless long slanted walls would make that find far too much. Then each static body scans the
// hash instead.

import { min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Band, findBand } from "../geometry/band";
import { centerX, centerY, setAabb } from "../geometry/primitives";
import { FAR, lengthOf, minInt, scatteredIndex } from "../math/math";
import { forEachRange } from "../parallel/threads";
import { Bvh } from "../spatial/bvh/bvh";
import { allocBvhWalk, BvhWalk, beginBvhWalk, nextItem, nextOverlapping } from "../spatial/bvh/walk";
import { Grid, GridBox, SpatialHash } from "../spatial/hash/hash";
import { addIdPair, allocOwnBuffer, Buffered, flushIds } from "../spatial/hash/pair-buffer";
import { allocVolume, allocVolumeAround, QueryVolume, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { boundBody } from "../world/body-bounds";
import { staticIndex, treeOf } from "../world/body-index";
import { Flag, Form, formOf, hasFlag } from "../world/columns";
import { allocPlacedBody } from "../world/piece";
import { Candidates, storeCandidates } from "./candidates";
import { costOfPairWith, FEWEST_BOXES, isTraced, SETUP_COST, scanForBody, scanningCost } from "./tracing";

/** A box that meets this many static bodies may belong to a long slanted body itself. Within `Buffered.Slack`. */
const MANY_HITS: i32 = 32;
/** A band is slender if it is this many times narrower than both sides of its box. */
const SLENDER: f64 = 4;
const MOST_SAMPLES: i32 = 32;
/** Sampling may stop after this many, once they have found `CLEAR_WASTE` pairs that tracing would spare. */
const FEWEST_SAMPLES: i32 = 8;
const CLEAR_WASTE: i32 = 128;
const GRAIN: i32 = 512;

export function findStaticPairs(out: Candidates, tree: Bvh): void {
  const hash = out.hash;
  const walk = allocBvhWalk();
  for (let i = 0; i < hash.gridCount && !failed(); i++) {
    out.source = hash.grids[i];
    if (scanningPays(hash, out.source, tree, walk)) scanForStatics(out, tree, walk);
    else forEachRange<Candidates>(out, out.source.count, GRAIN, searchTreeForRange);
  }
  flushIds<Candidates>(out, storeCandidates);
  release(walk);
}

/**
 * Whether `findStaticPairs` would trace long walls through the main grid. Nothing else finds their pairs as quickly.
 */
export function tracesStatics(hash: SpatialHash, tree: Bvh): bool {
  const walk = allocBvhWalk();
  const traces = hash.gridCount > 0 && scanningPays(hash, hash.grids[0], tree, walk);
  release(walk);
  return traces;
}

/** Pairs one body of the hash with the static ones. The buffer is left to be flushed. */
export function searchTreeForBody(out: Candidates, hash: SpatialHash, id: i32, tree: Bvh): void {
  const walk = allocBvhWalk();
  const box = alloc<GridBox>();
  boundBody(box, id, hash);
  const volume = allocVolume(VolumeKind.Overlap);
  coverBox(volume, hash, box);
  beginBvhWalk(walk, tree, volume, 1);
  finishSearch(out, hash, id, walk, 0);
  release(walk);
}

function coverBox(out: QueryVolume, hash: SpatialHash, box: GridBox): void {
  setAabb(out, hash.x + box.minX, hash.y + box.minY, hash.x - box.negatedMaxX, hash.y - box.negatedMaxY);
}

/** Searches the static BVH for the source's boxes. They go in cell order, so neighbours share the nodes in cache. */
function searchTreeForRange(shared: Candidates, from: i32, to: i32): void {
  const out = allocOwnBuffer<Candidates>(shared);
  const walk = allocBvhWalk();
  const hash = out.hash;
  const end = out.source.first + to;
  let place = out.source.first + from;
  while (place < end && !failed()) {
    place = searchWhileShort(out, hash, place, end, treeOf(staticIndex()), walk);
    if (walk.pendingCount > 0) finishSearch(out, hash, hash.owners[place - 1].id, walk, MANY_HITS);
    if (out.count >= Buffered.Pairs) flushIds<Candidates>(out, storeCandidates);
  }
  flushIds<Candidates>(out, storeCandidates);
  release(out);
}

/**
 * Searches for one box after another, until the buffer is full or a walk is left unfinished after `MANY_HITS`.
 * Returns the next place. The loop makes no calls, so its values stay in registers.
 */
function searchWhileShort(out: Candidates, hash: SpatialHash, from: i32, to: i32, tree: Bvh, walk: BvhWalk): i32 {
  const volume = allocVolume(VolumeKind.Overlap);
  const columns = out.columns;
  let count = out.count;
  let place = from;
  do {
    coverBox(volume, hash, hash.sorted[place]);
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
  release(volume);
  return place;
}

/**
 * Finishes a body's walk of the BVH, which has buffered `hits` pairs so far. A slender body drops those, and casts
 * along its band instead.
 */
function finishSearch(out: Candidates, hash: SpatialHash, id: i32, walk: BvhWalk, hits: i32): void {
  const band = alloc<Band>();
  let range: f64 = 0;
  if (formOf(id) === Form.Convex) {
    findBand(band, allocPlacedBody(id), hash);
    if (SLENDER * (band.high - band.low) < min(band.maxX - band.minX, band.maxY - band.minY)) {
      out.count -= hits;
      range = beginCastAlong(walk, hash, band);
    }
  }
  for (let item = nextItem(walk, range); item >= 0; item = nextItem(walk, range))
    addIdPair<Candidates>(out, id, item, storeCandidates);
  release(band);
}

/** Restarts a walk as a square that sweeps all of a band. Returns how far it must go. */
function beginCastAlong(walk: BvhWalk, hash: SpatialHash, band: Band): f64 {
  const length = lengthOf(band.maxX - band.minX, band.maxY - band.minY);
  const toMidline = 0.5 * (band.low + band.high) - band.normalX * centerX(band) - band.normalY * centerY(band);
  const x = centerX(band) + band.normalX * toMidline + 0.5 * length * band.normalY;
  const y = centerY(band) + band.normalY * toMidline - 0.5 * length * band.normalX;
  const volume = allocVolumeAround(VolumeKind.Cast, hash.x + x, hash.y + y, 0.5 * (band.high - band.low));
  setVolumeKind(volume, VolumeKind.Cast, -band.normalY, band.normalX);
  beginBvhWalk(walk, walk.tree, volume, 1);
  release(volume);
  return length;
}

function beginAllItems(walk: BvhWalk, tree: Bvh): void {
  const everywhere = allocVolumeAround(VolumeKind.Overlap, 0, 0, FAR);
  beginBvhWalk(walk, tree, everywhere, 1);
  release(everywhere);
}

function scanForStatics(out: Candidates, tree: Bvh, walk: BvhWalk): void {
  const box = alloc<GridBox>();
  beginAllItems(walk, tree);
  for (let id = nextOverlapping(walk); id >= 0 && !failed(); id = nextOverlapping(walk)) {
    boundBody(box, id, out.hash);
    scanForBody(out, out.source, id, box);
  }
  release(box);
}

/** Whether `scanForStatics` costs less than half of the pairs that it would spare. */
function scanningPays(hash: SpatialHash, grid: Grid, tree: Bvh, walk: BvhWalk): bool {
  if (grid.count < 2 * FEWEST_BOXES) return false;
  let budget = 0.5 * wastePerBox(hash, grid, tree, walk) * f64(grid.count);
  if (budget <= SETUP_COST * f64(tree.itemCount)) return false;
  const box = alloc<GridBox>();
  beginAllItems(walk, tree);
  for (let id = nextOverlapping(walk); id >= 0 && budget > 0; id = nextOverlapping(walk)) {
    boundBody(box, id, hash);
    budget -= scanningCost(hash, grid, id, box);
  }
  release(box);
  return budget > 0;
}

/** The cost of one box's pairs with the static bodies that would be traced. It is judged from a sample. */
function wastePerBox(hash: SpatialHash, grid: Grid, tree: Bvh, walk: BvhWalk): f64 {
  const volume = allocVolume(VolumeKind.Overlap);
  const box = alloc<GridBox>();
  const most = minInt(grid.count >> 7, MOST_SAMPLES);
  let samples = 0;
  let hits = 0;
  let waste: f64 = 0;
  for (; samples < most && (samples < FEWEST_SAMPLES || hits < CLEAR_WASTE); samples++) {
    coverBox(volume, hash, hash.sorted[grid.first + scatteredIndex(samples + 1, grid.count)]);
    beginBvhWalk(walk, tree, volume, 1);
    for (let id = nextOverlapping(walk); id >= 0; id = nextOverlapping(walk)) {
      if (!hasFlag(id, Flag.HasRotation)) continue;
      boundBody(box, id, hash);
      if (!isTraced(hash, grid, id, box)) continue;
      hits++;
      waste += costOfPairWith(id);
    }
  }
  release(volume);
  return waste / f64(samples);
}
