// The candidate pairs of a dynamic body and a static one. Most bodies near a wall only rest against it, and are none.

import { min } from "../core/arithmetic";
import { allocI32s, I32Array, i32sFrom, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Band, findBand } from "../geometry/band";
import { Circle, centerX, centerY, setAabb } from "../geometry/primitives";
import { FAR, lengthOf, minInt } from "../math/math";
import { CULL_SLACK, THICK_CIRCLE_TOLERANCES } from "../math/tolerances";
import { forEachRange } from "../parallel/threads";
import { Include } from "../search/filter";
import { allocBvhWalk, BvhWalk, beginBvhWalk, nextItem, nextOverlapping, restrictBvhWalk } from "../spatial/bvh/walk";
import { GridBox, SpatialHash } from "../spatial/hash/hash";
import { addIdPair, allocOwnBuffer, flushIds } from "../spatial/hash/pair-buffer";
import { allocVolume, allocVolumeAround, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { describeBody, UprightBody } from "../walls/upright-body";
import { hasWallOf, isComplete } from "../walls/wall-list";
import { WALL_BATCH } from "../walls/wall-pairs";
import { allocWallPass, findWalls, listNextGroup, measureGroup, NearBody, unionOfMasks } from "../walls/wall-pass";
import { boundBody } from "../world/body-bounds";
import { staticIndex, treeOf } from "../world/body-index";
import { findBoundingCircles } from "../world/bounding-circles";
import { Form, formOf, layersOf } from "../world/columns";
import { allocPlacedBody } from "../world/piece";
import { world } from "../world/world";
import { Candidates, storeCandidates } from "./candidates";

/** A band is slender if it is this many times narrower than both sides of its box. */
const SLENDER: f64 = 4;
const MANY_WALLS: i32 = 32;

@unmanaged
class StaticSearch {
  out: Candidates;
  ids: I32Array;
  layers: i32;
}

/** Pairs some bodies with the static ones. Those without one of `layers` may be left out. Both indexes must be current. */
export function findStaticPairs(out: Candidates, ids: I32Array, count: i32, layers: i32): void {
  const search = alloc<StaticSearch>();
  search.out = out;
  search.ids = ids;
  search.layers = layers;
  forEachRange<StaticSearch>(search, count, 4 * WALL_BATCH, searchRange);
  release(search);
}

/** Whether there may be a static body with one of some layers. */
export function hasStaticOf(layers: i32): bool {
  if (world().staticCount === 0) return false;
  const walk = allocBvhWalk();
  beginBvhWalk(walk, treeOf(staticIndex()), allocVolumeAround(VolumeKind.Overlap, 0, 0, FAR), 1);
  restrictBvhWalk(walk, layers, false);
  const hasAny = nextOverlapping(walk) >= 0;
  release(walk);
  return hasAny;
}

function searchRange(search: StaticSearch, from: i32, to: i32): void {
  const out = allocOwnBuffer<Candidates>(search.out);
  const pass = allocWallPass<UprightBody>(Include.Solids | Include.Sensors);
  for (let first = from; first < to && !failed(); first += WALL_BATCH) {
    const ids = i32sFrom(search.ids, first);
    const count = minInt(to - first, WALL_BATCH);
    findContactCircles(pass.circles, ids, count);
    findWalls(pass, ids, count, search.layers === -1 ? unionOfMasks(ids, count) : search.layers);
    while (listNextGroup(pass)) {
      for (let i = 0; i < pass.groupSize; i++)
        if (isComplete(pass.group[i])) describeBody(pass.group[i].body, pass.group[i].id, 0, FAR);
      measureGroup(pass);
      for (let i = 0; i < pass.groupSize; i++) {
        if (isComplete(pass.group[i])) pairWithWalls(out, pass.group[i]);
        else pairByTree(out, pass.group[i].id);
      }
    }
  }
  flushIds<Candidates>(out, storeCandidates);
  release(out);
}

/** `out` gets a circle for each body. A body has no contact with a static one that its circle misses. */
function findContactCircles(out: StructArray<Circle>, ids: I32Array, count: i32): void {
  const tolerance = world().tolerance;
  const thick = THICK_CIRCLE_TOLERANCES * tolerance;
  const areRound = findBoundingCircles(out, ids, count);
  for (let i = 0; i < count; i++) {
    const isThick = out[i].radius > thick && (areRound || formOf(ids[i]) === Form.Circle);
    out[i].radius = CULL_SLACK * out[i].radius + (isThick ? -tolerance : tolerance);
  }
}

function pairWithWalls(out: Candidates, near: NearBody): void {
  // A thin shape can lie deep in a seam and only touch the pieces on either side, but it is not exact.
  const leastDepth: f64 = near.body.isExact ? world().tolerance : 0;
  let paired = 0;
  for (let i = 0; i < near.count; i++) {
    const wall = near.items[i];
    if (near.contacts[i].depth + (wall.rim - wall.radius) < leastDepth || hasWallOf(near, paired, wall.body)) continue;
    addIdPair<Candidates>(out, near.id, wall.body, storeCandidates);
    near.items[paired++] = wall;
  }
}

/** For a body that is large, or among very many walls. A slender one casts along its band, if its box has many. */
function pairByTree(out: Candidates, id: i32): void {
  const walk = allocBvhWalk();
  const volume = allocVolume(VolumeKind.Overlap);
  const box = alloc<GridBox>();
  const found = allocI32s(MANY_WALLS);
  const hash = out.hash;
  boundBody(box, id, hash);
  setAabb(volume, hash.x + box.minX, hash.y + box.minY, hash.x - box.negatedMaxX, hash.y - box.negatedMaxY);
  beginBvhWalk(walk, treeOf(staticIndex()), volume, 1);
  restrictBvhWalk(walk, layersOf(id).mask, false);
  let count = 0;
  let item = nextOverlapping(walk);
  for (; item >= 0 && count < MANY_WALLS; item = nextOverlapping(walk)) found[count++] = item;
  const range: f64 = item >= 0 ? castIfSlender(walk, hash, id) : 0;
  if (range > 0) {
    // The cast finds again those that matter.
    count = 0;
    item = nextItem(walk, range);
  }
  for (let i = 0; i < count; i++) addIdPair<Candidates>(out, id, found[i], storeCandidates);
  for (; item >= 0; item = nextItem(walk, range)) addIdPair<Candidates>(out, id, item, storeCandidates);
  release(walk);
}

/** Restarts the walk of a slender body as a square that sweeps all its band. Returns how far that must go, or else 0. */
function castIfSlender(walk: BvhWalk, hash: SpatialHash, id: i32): f64 {
  const band = alloc<Band>();
  findBand(band, allocPlacedBody(id), hash);
  const isSlender = SLENDER * (band.high - band.low) < min(band.maxX - band.minX, band.maxY - band.minY);
  const range: f64 = isSlender ? beginCastAlong(walk, hash, band) : 0;
  restrictBvhWalk(walk, layersOf(id).mask, false);
  release(band);
  return range;
}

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
