// The one pass by which every bulk call finds the walls near its bodies, a batch at a time. Each body is taken as a
// circle that holds all that it can reach. Those that have any wall come in groups, whose walls lie end to end as flat
// records. A caller takes a group through one short loop after another, so that the work on several bodies overlaps:
//
//   findWalls(pass, ids, count, unionOfMasks(ids, count));
//   while (listNextGroup(pass)) for (let i = 0; i < pass.groupSize; i++) use(pass.group[i]);

import { lowestBit } from "../core/arithmetic";
import { allocStructs, I32Array, pointersFrom, StructArray, structsFrom } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { wordsFor } from "../math/bit-set";
import { accepts, BodyFilter, Include, includes, setFilterOfBody } from "../search/filter";
import { TileRole } from "../shapes/tile-map";
import { Flag, hasFlag, layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { addTiles, addTilesIn } from "./tile-walls";
import { UprightBody } from "./upright-body";
import { layerBitsOf, Wall, WallKind } from "./wall";
import { WallContact } from "./wall-contact";
import { IN_NO_CELL } from "./wall-grid";
import {
  addPieces,
  addWall,
  allocWallList,
  isComplete,
  MOST_WALLS,
  measureWalls,
  openWallList,
  WallList,
} from "./wall-list";
import { allocPairArrays, listWallPairs, UNLISTED, WALL_BATCH, WallPairs } from "./wall-pairs";

/** A group ends with this many bodies, or walls. */
const GROUP_ROOM: i32 = 48;

/** A body of a group, and its walls. If their list is not complete, the caller must search by itself. */
@unmanaged
export class NearBody extends WallList {
  /** In the batch. */
  index: i32;
  id: i32;
  /** For the caller to fill. */
  body: UprightBody;
}

@unmanaged
export class WallPass extends WallPairs {
  /** In the order of the batch. */
  group: StructArray<NearBody>;
  groupSize: i32;
  /** The arrays that their lists share. */
  records: WallList;
  /** That of one body after another. Its `ignoredCount` holds for all. */
  filter: BodyFilter;
  /** The `Include` bits of every filter, besides `Include.Statics`. */
  roles: i32;
  ids: I32Array;
  /** The first word of `near` that may still have a bit. */
  word: i32;
  /** Whether the mask of the batch stands in for that of each body. */
  replacesMasks: bool;
}

/** `T` is what the caller keeps of each body of a group. */
export function allocWallPass<T extends UprightBody>(roles: i32): WallPass {
  const pass = alloc<WallPass>();
  allocPairArrays(pass);
  pass.group = allocStructs<NearBody>(GROUP_ROOM);
  for (let i = 0; i < GROUP_ROOM; i++) pass.group[i].body = alloc<T>();
  pass.records = allocWallList(GROUP_ROOM);
  pass.filter = alloc<BodyFilter>();
  pass.filter.ignoredCount = 0;
  pass.roles = roles;
  pass.replacesMasks = false;
  return pass;
}

export function unionOfMasks(ids: I32Array, count: i32): i32 {
  let mask = 0;
  for (let i = 0; i < count; i++) mask |= layersOf(ids[i]).mask;
  return mask;
}

/** Starts on a batch whose circles are filled. Call `updateWallGrid` before the first. */
export function findWalls(pass: WallPass, ids: I32Array, count: i32, mask: i32): void {
  assert(count <= WALL_BATCH, "a batch is within its size");
  const takesSensors = (pass.roles & Include.Sensors) !== 0;
  pass.mask = mask;
  pass.skippedTiles = takesSensors ? 0 : TileRole.Sensor;
  pass.layerBits = layerBitsOf(mask, takesSensors ? mask : 0);
  pass.ids = ids;
  pass.word = 0;
  listWallPairs(pass, count);
}

/** False once no body is left that meets a wall, or may do so. */
export function listNextGroup(pass: WallPass): bool {
  const records = pass.records;
  let size = 0;
  let used = 0;
  while (pass.word < wordsFor(WALL_BATCH) && size < GROUP_ROOM && used < GROUP_ROOM) {
    let bits = pass.near[pass.word];
    for (; bits !== 0 && size < GROUP_ROOM && used < GROUP_ROOM; bits &= bits - 1) {
      const near = pass.group[size];
      near.index = 32 * pass.word + lowestBit(bits);
      near.id = pass.ids[near.index];
      near.items = pointersFrom<Wall>(records.items, used);
      near.spares = structsFrom<Wall>(records.spares, used);
      near.contacts = structsFrom<WallContact>(records.contacts, used);
      listWallsOf(near, pass);
      size += i32(near.count > 0);
      used += near.count;
    }
    pass.near[pass.word] = bits;
    pass.word += i32(bits === 0);
  }
  pass.groupSize = size;
  return size > 0 && !failed();
}

/** The filter of a body of the batch. It holds until the next is asked for. */
export function filterOf(pass: WallPass, id: i32): BodyFilter {
  setFilterOfBody(pass.filter, id, pass.replacesMasks ? pass.mask : layersOf(id).mask, pass.roles | Include.Statics);
  return pass.filter;
}

function listWallsOf(near: NearBody, pass: WallPass): void {
  const filter = filterOf(pass, near.id);
  const last = pass.lastPairs[near.index];
  openWallList(near, pass.circles[near.index], filter);
  // Nothing is in the way of a sensor.
  if (!includes(filter, Include.Statics) || (!includes(filter, Include.Sensors) && hasFlag(near.id, Flag.Sensor)))
    return;
  if (last === UNLISTED) near.count = MOST_WALLS + 1;
  for (let at = last; at > 0 && isComplete(near); at = pass.pairs[at].before) {
    const wall = pass.pairs[at].wall;
    if (!accepts(filter, wall.body) || isRepeated(pass, at)) continue;
    if (wall.level === IN_NO_CELL) addTilesIn(near, wall, pass.layerRanges[near.index]);
    else if (wall.kind === WallKind.TileMap) addTiles(near, wall);
    else if (wall.kind === WallKind.Mesh) addMesh(near, wall.body);
    else addWall(near, wall);
  }
}

/** Gives each body of a group its contacts, once the caller has described them all. */
export function measureGroup(pass: WallPass): void {
  for (let i = 0; i < pass.groupSize; i++) measureWalls(pass.group[i], pass.group[i].body);
}

/** Whether another cell of the same body had the same wall. */
function isRepeated(pass: WallPass, pair: i32): bool {
  const pairs = pass.pairs;
  let at = pairs[pair].before;
  while (at > 0 && pairs[at].wall !== pairs[pair].wall) at = pairs[at].before;
  return at > 0;
}

function addMesh(list: WallList, id: i32): void {
  const whole = allocWholeBody(id);
  addPieces(list, whole);
  release(whole);
}
