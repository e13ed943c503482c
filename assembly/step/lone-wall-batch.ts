// Nearly every member that is near a wall is near only one, and that is a box. Such members are taken in batches.

import { bitCount, leadingZeros, lowestBit } from "../core/arithmetic";
import { allocStructs, bitsFrom, StructArray } from "../core/arrays";
import { alloc } from "../core/stack";
import { copy } from "../core/structs";
import { Crowd, MemberFlag, WallPlane } from "../crowd/crowd";
import { Aabb } from "../geometry/primitives";
import { wordsFor } from "../math/bit-set";
import { FAR } from "../math/math";
import { accepts } from "../search/filter";
import { coveredCells, fullCells } from "../shapes/tile-bits";
import { TileRole, takenClasses, tileMapOf } from "../shapes/tile-map";
import { findTileRange } from "../walls/tile-walls";
import { boxOfWall, Wall, WallKind } from "../walls/wall";
import { IN_NO_CELL } from "../walls/wall-grid";
import { UNLISTED, WALL_BATCH } from "../walls/wall-pairs";
import { filterOf, NearBody, WallPass } from "../walls/wall-pass";
import { layersOf, solidToOf, storedHull } from "../world/columns";
import { filtersMatterToContacts, world } from "../world/world";

export const LONE_WALL_BATCH: i32 = 32;
/**
 * A member that is pushed past a round corner by no more than its own step, and this share of their radii, is still
 * held to the plane. That keeps it at most 1/32 of those radii off the wall, and spares it a sweep.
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

/** Set its `planes` before each use. */
export function allocLoneWallBatch(): LoneWallBatch {
  const batch = alloc<LoneWallBatch>();
  batch.items = allocStructs<LoneWall>(LONE_WALL_BATCH + 1);
  return batch;
}

/**
 * Fills a batch from the words of `pass.near` from `firstWord` on, whose members start at `firstPlace`, and takes them
 * out of that. Returns the first word that is left.
 */
export function listLoneWalls(out: LoneWallBatch, pass: WallPass, crowd: Crowd, firstWord: i32, firstPlace: i32): i32 {
  const hasFilters = filtersMatterToContacts() || world().partlySolidCount > 0;
  const items = out.items;
  const lastPairs = pass.lastPairs;
  const pairs = pass.pairs;
  let count = 0;
  let word = firstWord;
  for (; word < wordsFor(WALL_BATCH) && count + bitCount(pass.near[word]) <= LONE_WALL_BATCH; word++) {
    let others = pass.near[word];
    for (let left = others; left !== 0; left &= left - 1) {
      const index = 32 * word + lowestBit(left);
      if (lastPairs[index] === UNLISTED || pairs[lastPairs[index]].before !== 0) continue;
      const wall = pairs[lastPairs[index]].wall;
      if (wall.kind !== WallKind.Box && wall.kind !== WallKind.TileMap) continue;
      if (!fits(crowd, firstPlace + index, wall)) continue;
      if (hasFilters && !accepts(filterOf(pass, pass.ids[index]), wall.body)) continue;
      items[count].wall = wall;
      items[count++].place = firstPlace + index;
      others ^= left & -left;
    }
    pass.near[word] = others;
  }
  out.count = count;
  for (let i = 0; i < count; ) {
    const lone = items[i];
    if (lone.wall.kind === WallKind.Box) copy<Aabb>(lone, boxOfWall(lone.wall));
    i = lone.wall.kind === WallKind.Box ? i + 1 : findLoneTiles(out, pass, i, firstPlace);
  }
  return word;
}

/**
 * Gives boxes to the members from `first` on that meet the same tiles of one map, and returns the index after them. A
 * member that is near more than one box of full tiles gets a box that holds everything, which leaves it in doubt.
 */
function findLoneTiles(batch: LoneWallBatch, pass: WallPass, first: i32, firstPlace: i32): i32 {
  const items = batch.items;
  const ranges = pass.layerRanges;
  const whole = items[first].wall;
  const map = tileMapOf(storedHull(whole.shape));
  const id = pass.ids[items[first].place - firstPlace];
  const classes = takenClasses(map, layersOf(id).mask, solidToOf(id), TileRole.Sensor);
  const isPlain = bitCount(classes) === 1 && (classes & map.vastClasses) === 0;
  const covered = coveredCells(map, isPlain ? lowestBit(classes) : 0);
  const full = fullCells(map, isPlain ? lowestBit(classes) : 0);
  const width = map.tileWidth * whole.scale;
  const height = map.tileHeight * whole.scale;
  let end = first + 1;
  while (
    end < batch.count &&
    items[end].wall === whole &&
    (!map.isMixed || meetSameTiles(id, pass.ids[items[end].place - firstPlace]))
  )
    end++;
  for (let i = first; i < end && whole.level !== IN_NO_CELL; i++)
    findTileRange(ranges[items[i].place - firstPlace], pass.circles[items[i].place - firstPlace], whole);
  for (let i = first; i < end; i++) {
    const box = items[i];
    const range = ranges[box.place - firstPlace];
    const wanted = -1 >>> (~range.span & 31);
    const low = bitsFrom(full, range.first) & wanted;
    const high = bitsFrom(full, range.last) & wanted;
    const shaped = ((bitsFrom(covered, range.first) ^ low) | (bitsFrom(covered, range.last) ^ high)) & wanted;
    const run = low | high;
    const otherRuns = (run + (run & -run)) & run;
    const unlike = (low ^ high) & -i32(low !== 0) & -i32(high !== 0);
    box.minX = f64(range.left + lowestBit(run)) * width;
    box.minY = f64(range.low + i32(low === 0)) * height;
    box.maxX = f64(range.left + 32 - leadingZeros(run)) * width;
    box.maxY = f64(range.high + i32(high !== 0)) * height;
    if ((shaped | otherRuns | unlike | (range.span >> 5) | (range.rise >> 1)) !== 0 || run === 0 || !isPlain) {
      box.minX = -FAR;
      box.minY = -FAR;
      box.maxX = FAR;
      box.maxY = FAR;
    }
  }
  return end;
}

function meetSameTiles(one: i32, other: i32): bool {
  return layersOf(one).mask === layersOf(other).mask && solidToOf(one) === solidToOf(other);
}

/** Makes a batch of one member, whose walls were listed in the general way. False if it has no lone wall. */
export function takeLoneWall(out: LoneWallBatch, near: NearBody, crowd: Crowd, place: i32): bool {
  if (near.count !== 1 || near.items[0].kind === WallKind.Polygon) return false;
  copy<Aabb>(out.items[0], boxOfWall(near.items[0]));
  out.items[0].wall = near.items[0];
  out.items[0].place = place;
  out.count = 1;
  return fits(crowd, place, near.items[0]);
}

function fits(crowd: Crowd, place: i32, wall: Wall): bool {
  return ((crowd.members[place].flags & MemberFlag.Rough) | i32(wall.isOneWay)) === 0;
}
