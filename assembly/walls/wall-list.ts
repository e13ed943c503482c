// The walls that one circle meets. The grid and a search give the same ones, though not in the same order.

import { allocPointers, allocStructs, PointerArray, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { pointNoise } from "../geometry/measure";
import { Circle } from "../geometry/primitives";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { BodyFilter } from "../search/filter";
import { allocPiecesAround, nextPiece } from "../search/piece-walk";
import { Piece } from "../world/piece";
import { meetsWallBox } from "./circle-tests";
import { UprightBody } from "./upright-body";
import { describeWall, meetsPolygon, Wall, WallKind } from "./wall";
import { measureWall, WallContact } from "./wall-contact";

/** With more walls than this, a list is not complete. */
export const MOST_WALLS: i32 = 24;

@unmanaged
export class WallList {
  circle: Circle;
  filter: BodyFilter;
  items: PointerArray<Wall>;
  count: i32;
  /** By index: room for a wall that the grid does not have. */
  spares: StructArray<Wall>;
  /** By index: room for the contact with each wall. */
  contacts: StructArray<WallContact>;
}

/** A list whose arrays have `spare` more places than one needs. */
export function allocWallList(spare: i32): WallList {
  const list = alloc<WallList>();
  list.items = allocPointers<Wall>(spare + MOST_WALLS + 1);
  list.spares = allocStructs<Wall>(spare + MOST_WALLS + 1);
  list.contacts = allocStructs<WallContact>(spare + MOST_WALLS);
  return list;
}

export function measureWalls(list: WallList, body: UprightBody): void {
  for (let i = 0; i < list.count && isComplete(list); i++) measureWall(list.contacts[i], body, list.items[i]);
}

export function openWallList(list: WallList, circle: Circle, filter: BodyFilter): void {
  list.circle = circle;
  list.filter = filter;
  list.count = 0;
}

export function isComplete(list: WallList): bool {
  return list.count <= MOST_WALLS;
}

/** Adds a convex wall whose box the circle meets, to a list that is still complete. */
export function addWall(list: WallList, wall: Wall): void {
  list.items[list.count] = wall;
  list.count += i32(wall.kind !== WallKind.Polygon || meetsPolygon(wall, list.circle));
}

/** Adds the pieces of a whole body that the circle meets. */
export function addPieces(list: WallList, whole: Piece): void {
  const circle = list.circle;
  const pieces = allocPiecesAround(whole, circle.x, circle.y, searchRadiusOf(circle));
  for (let piece = nextPiece(pieces, 0); piece !== null && isComplete(list); piece = nextPiece(pieces, 0))
    addPiece(list, piece);
  release(pieces);
}

export function addPiece(list: WallList, piece: Piece): void {
  const wall = list.spares[list.count];
  describeWall(wall, piece);
  if (meetsWallBox(list.circle, wall) !== 0) addWall(list, wall);
}

/** With the rounding that the rim of a wall beside it has. */
export function searchRadiusOf(circle: Circle): f64 {
  return circle.radius + 4 * SEARCH_ROUNDINGS * pointNoise(circle.x, circle.y, circle.radius);
}

/** Whether any of the first `count` walls belongs to a body. */
export function hasWallOf(list: WallList, count: i32, id: i32): bool {
  for (let i = 0; i < count; i++) if (list.items[i].body === id) return true;
  return false;
}
