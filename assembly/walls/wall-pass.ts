// The one pass by which every bulk call finds the walls near its bodies, a batch at a time. Each body is taken as a
// circle that holds all that it can reach. The bodies that have any wall are then given in turn, with their lists:
//
//   findWalls(pass, ids, count);
//   for (let i = nextNearWalls(pass); i >= 0; i = nextNearWalls(pass)) use(ids[i], pass.walls);

import { lowestBit } from "../core/arithmetic";
import { I32Array } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { wordsFor } from "../math/bit-set";
import { accepts, BodyFilter, Include, includes, setFilterOfBody } from "../search/filter";
import { TileRole } from "../shapes/tile-map";
import { Flag, hasFlag, layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { addTiles } from "./tile-walls";
import { layerBitsOf, WallKind } from "./wall";
import { addPieces, addWall, allocWallList, isComplete, MOST_WALLS, openWallList, WallList } from "./wall-list";
import { allocPairArrays, listWallPairs, UNLISTED, WALL_BATCH, WallPairs } from "./wall-pairs";

@unmanaged
export class WallPass extends WallPairs {
  /** Those of the body last given. If the list is not complete, the caller must search by itself. */
  walls: WallList;
  /** The filter of the body last given. Its `ignoredCount` holds for all. */
  filter: BodyFilter;
  /** The `Include` bits of every filter, besides `Include.Statics`. */
  roles: i32;
  ids: I32Array;
  /** The word of `near` in hand, and its bits that are still to be given. */
  word: i32;
  bitsLeft: i32;
}

export function allocWallPass(roles: i32): WallPass {
  const pass = alloc<WallPass>();
  allocPairArrays(pass);
  pass.walls = allocWallList();
  pass.filter = alloc<BodyFilter>();
  pass.filter.ignoredCount = 0;
  pass.roles = roles;
  return pass;
}

/** Starts on a batch whose circles are filled. Call `updateWallGrid` before the first. */
export function findWalls(pass: WallPass, ids: I32Array, count: i32): void {
  assert(count <= WALL_BATCH, "a batch is within its size");
  const takesSensors = (pass.roles & Include.Sensors) !== 0;
  let mask = 0;
  for (let i = 0; i < count && mask !== -1; i++) mask |= layersOf(ids[i]).mask;
  pass.mask = mask;
  pass.skippedTiles = takesSensors ? 0 : TileRole.Sensor;
  pass.layerBits = layerBitsOf(mask, takesSensors ? mask : 0);
  pass.ids = ids;
  pass.word = -1;
  pass.bitsLeft = 0;
  listWallPairs(pass, count);
}

/** The index of the next body that meets a wall or may do so, or -1. They come in order. */
export function nextNearWalls(pass: WallPass): i32 {
  while (!failed()) {
    const bits = pass.bitsLeft;
    if (bits === 0) {
      if (pass.word + 1 === wordsFor(WALL_BATCH)) break;
      pass.word++;
      pass.bitsLeft = pass.near[pass.word];
      continue;
    }
    const index = 32 * pass.word + lowestBit(bits);
    pass.bitsLeft = bits & (bits - 1);
    if (listWallsOf(pass, index) > 0) return index;
  }
  return -1;
}

/** Returns their count. */
function listWallsOf(pass: WallPass, index: i32): i32 {
  const walls = pass.walls;
  const filter = pass.filter;
  const id = pass.ids[index];
  // Nothing is in the way of a sensor.
  if ((pass.roles & Include.Sensors) === 0 && hasFlag(id, Flag.Sensor)) return 0;
  setFilterOfBody(filter, id, layersOf(id).mask, pass.roles | Include.Statics);
  if (!includes(filter, Include.Statics)) return 0;
  openWallList(walls, pass.circles[index], filter);
  if (pass.lastPairs[index] === UNLISTED) walls.count = MOST_WALLS + 1;
  for (let at = pass.lastPairs[index]; at > 0 && isComplete(walls); at = pass.pairs[at].before) {
    const wall = pass.pairs[at].wall;
    if (!accepts(filter, wall.body) || isRepeated(pass, at)) continue;
    if (wall.kind === WallKind.TileMap) addTiles(walls, wall);
    else if (wall.kind === WallKind.Mesh) addMesh(walls, wall.body);
    else addWall(walls, wall);
  }
  return walls.count;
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
