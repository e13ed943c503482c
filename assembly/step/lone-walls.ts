// Settles the members that have a lone wall, and leaves those that are in doubt to go the general way.

import { bitCount, leadingZeros, lowestBit, min } from "../core/arithmetic";
import { allocStructs, bitsFrom } from "../core/arrays";
import { alloc } from "../core/stack";
import { copy } from "../core/structs";
import { Crowd, MemberFlag, WallPlane } from "../crowd/crowd";
import { Aabb, dot, setVec2, translate } from "../geometry/primitives";
import { toLocalX, toLocalY, unrotateX, unrotateY } from "../geometry/transform";
import { wordsFor } from "../math/bit-set";
import { clamp, FAR, positivePart } from "../math/math";
import { GRAZING_SLOPS } from "../math/tolerances";
import { accepts } from "../search/filter";
import { coveredCells, fullCells } from "../shapes/tile-bits";
import { TileRole, takenClasses, tileMapOf } from "../shapes/tile-map";
import { findTileRange, tileAt } from "../walls/tile-walls";
import { boxOfWall, Wall, WallKind } from "../walls/wall";
import { CORNER_SLOPS } from "../walls/wall-contact";
import { IN_NO_CELL } from "../walls/wall-grid";
import { UNLISTED, WALL_BATCH } from "../walls/wall-pairs";
import { filterOf, NearBody, WallPass } from "../walls/wall-pass";
import { layersOf, solidToOf, storedHull } from "../world/columns";
import { filtersMatterToContacts, slopAt, world } from "../world/world";
import { LONE_WALL_BATCH, LoneWall, LoneWallBatch } from "./lone-wall-batch";
import { slideAlongLoneWalls } from "./lone-wall-loops";

/** Set its `planes` before each use. */
export function allocLoneWallBatch(): LoneWallBatch {
  const batch = alloc<LoneWallBatch>();
  batch.items = allocStructs<LoneWall>(LONE_WALL_BATCH + 1);
  return batch;
}

/**
 * Fills a batch from the words of `pass.near` from `firstWord` on, whose members start at `firstPlace`, and takes them out
 * of that. Returns the first word that is left.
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

/** Packs the planes that matter to the front, and counts them. `batch.doubtful` gets the members that have none yet. */
export function settleLoneWalls(batch: LoneWallBatch, crowd: Crowd): i32 {
  const items = batch.items;
  const planes = batch.planes;
  const all = -1 >>> (32 - batch.count);
  let count = batch.count;
  copy<LoneWall>(items[count], items[count - 1]);
  slideAlongLoneWalls(batch, crowd);
  for (let i = 0, blocked = batch.blocked; i < count; i++) {
    const wall = items[i].wall;
    const member = crowd.members[items[i].place];
    const plane = planes[i];
    plane.wallPart =
      wall.kind === WallKind.Box
        ? wall.part
        : tileAt(wall, items[i], toLocalX(wall, member.x, member.y), toLocalY(wall, member.x, member.y));
    plane.place = items[i].place;
    plane.count = 1;
    plane.wall = wall.body;
    plane.memberPart = 0;
    plane.hasBlocked = (blocked >>> i) & 1;
  }
  batch.doubtful &= all;
  for (let left = batch.corners & all; left !== 0; left &= left - 1)
    if (passCorner(planes[lowestBit(left)], items[lowestBit(left)].wall, crowd)) batch.doubtful ^= left & -left;
  for (let left = (batch.doubtful | ~batch.near) & all; left !== 0; left ^= 1 << (31 - leadingZeros(left)))
    copy<WallPlane>(planes[31 - leadingZeros(left)], planes[--count]);
  return count;
}

/**
 * Turns the plane of a round corner, which the stride crosses, to where the member meets that or comes nearest to it.
 * False if this lies past the corner's arc.
 */
function passCorner(plane: WallPlane, wall: Wall, crowd: Crowd): bool {
  const member = crowd.members[plane.place];
  const stride = crowd.strides[plane.place];
  const radius = member.radius + wall.radius;
  const slop = slopAt(member, member.radius, stride.reach);
  // From the corner to the member.
  const x = (radius - plane.depth) * plane.x;
  const y = (radius - plane.depth) * plane.y;
  const squared = dot(stride, stride.x, stride.y);
  const aside = stride.x * y - stride.y * x;
  const nearest = -dot(stride, x, y) / squared;
  const share = clamp(nearest - Math.sqrt(positivePart(radius * radius * squared - aside * aside)) / squared, 0, 1);
  const toX = x + share * stride.x;
  const toY = y + share * stride.y;
  const perLength = 1 / Math.sqrt(toX * toX + toY * toY);
  const isOnArc =
    unrotateX(wall, toX, toY) * unrotateX(wall, x, y) > 0 && unrotateY(wall, toX, toY) * unrotateY(wall, x, y) > 0;
  // What a member never enters by more than the slop does not stop it.
  const isGraze = Math.abs(Math.abs(aside) / Math.sqrt(squared) - radius) <= CORNER_SLOPS * slop;
  if (!isOnArc || isGraze) return false;
  setVec2(plane, toX * perLength, toY * perLength);
  plane.depth = min(radius - dot(plane, x, y), 0);
  const endDepth = plane.depth - dot(plane, stride.x, stride.y);
  plane.hasBlocked = i32(endDepth > GRAZING_SLOPS * slop);
  if (plane.hasBlocked !== 0) translate(stride, endDepth * plane.x, endDepth * plane.y);
  setVec2(crowd.displacements[plane.place], stride.x, stride.y);
  return true;
}
