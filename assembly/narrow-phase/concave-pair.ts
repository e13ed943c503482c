// The contacts of two bodies, where either has pieces.

import { findManifold, Manifold } from "../convex/manifold";
import { structsFrom } from "../core/arrays";
import { List } from "../core/list";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { PlacedHull, ShapeKind } from "../geometry/hull";
import { support } from "../geometry/measure";
import { Axis, dot, setVec2, translate, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { allocMoverAgainst } from "../obstacle/mover";
import { depthAlong, Obstacle } from "../obstacle/obstacle";
import { allocObstacles, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { TileRole, tileMapOf } from "../shapes/tile-map";
import { sortStructs } from "../sort/short-lists";
import { Flag, Form, formOf, hasFlag } from "../world/columns";
import { allocBodyFacing, hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";
import { findConcaveContacts, updateContact } from "./concave";
import { flipContact, PartContact } from "./part-contact";
import { collectPiecePairsOfParts } from "./piece-pairs";

export function eitherHasPieces(a: i32, b: i32): bool {
  return formOf(a) === Form.Pieces || formOf(b) === Form.Pieces;
}

/** Whether b, rather than a, is the simpler of two whole bodies, and so plays the mover. */
export function movesB(a: Piece, b: Piece): bool {
  return hasPieces(a) && b.hull.kind !== ShapeKind.TileMap;
}

function hasEarlierParts(a: PartContact, b: PartContact): bool {
  return a.partA !== b.partA ? a.partA < b.partA : a.partB < b.partB;
}

/** Appends the contacts of two bodies, in order of their parts. */
export function findPartContacts(out: List<PartContact>, idA: i32, idB: i32): void {
  const a = allocBodyFacing(idA, idB);
  findContactsOfShapes(out, a, allocBodyFacing(idB, idA), hasFlag(idA, Flag.Sensor) || hasFlag(idB, Flag.Sensor));
  release(a);
}

/** The same for two whole shapes. `isRough` is as for `findConcaveContacts`. */
export function findContactsOfShapes(out: List<PartContact>, a: Piece, b: Piece, isRough: bool): void {
  const first = out.count;
  if (movesB(a, b)) {
    findContactsByRole(out, a, b, isRough);
  } else {
    findContactsByRole(out, b, a, isRough);
    for (let i = first; i < out.count; i++) flipContact(out.items[i]);
    sortByParts(out, first);
  }
}

function sortByParts(contacts: List<PartContact>, first: i32): void {
  sortStructs<PartContact>(structsFrom<PartContact>(contacts.items, first), contacts.count - first, hasEarlierParts);
}

/** `findConcaveContacts`, with a map's sensor tiles taken apart from its solid ones, so that water changes no floor. */
function findContactsByRole(out: List<PartContact>, body: Piece, shape: Piece, isRough: bool): void {
  if (body.hull.kind !== ShapeKind.TileMap || !tileMapOf(body.hull).hasSensorTiles) {
    findConcaveContacts(out, body, shape, isRough);
    return;
  }
  const first = out.count;
  const tiles = allocCopy<Piece>(body);
  tiles.skippedTiles = body.skippedTiles | TileRole.Sensor;
  findConcaveContacts(out, tiles, shape, isRough);
  tiles.skippedTiles = body.skippedTiles | TileRole.Solid;
  findConcaveContacts(out, tiles, shape, true);
  sortByParts(out, first);
  release(tiles);
}

/**
 * The points of one of the contacts that `findPartContacts` gave. If that was earlier, it is first brought up to date,
 * and has none if its parts have parted.
 */
export function findPartManifold(out: Manifold, idA: i32, idB: i32, contact: PartContact, isEarlier: bool): void {
  const touching = allocObstacles();
  const a = allocBodyFacing(idA, idB);
  const b = allocBodyFacing(idB, idA);
  const mover = movesB(a, b) ? allocMoverAgainst(b, a) : allocMoverAgainst(a, b);
  const fromFixed = allocCopy<PartContact>(contact);
  if (!movesB(a, b)) flipContact(fromFixed);
  collectPiecePairsOfParts(touching, mover, fromFixed.partA, fromFixed.partB);
  out.count = 0;
  if (!failed() && (!isEarlier || updateContact(fromFixed, mover, touching))) {
    // If no piece lies on the surface, the body is buried, and any piece will do.
    if (!findOutermostPoints(out, touching, fromFixed, true)) findOutermostPoints(out, touching, fromFixed, false);
  }
  releaseObstacles(touching);
}

/** Whether a pair of pieces lies as deep along a contact's normal as it does at all. */
function liesOnSurface(obstacle: Obstacle, normal: Vec2): bool {
  const tolerance = world().tolerance;
  return obstacle.mtv.depth > tolerance && depthAlong(obstacle, normal.x, normal.y) <= obstacle.mtv.depth + tolerance;
}

/**
 * `out` gets the two outermost points of all the pieces of a contact, whose a is the fixed side. False if it has
 * none.
 */
function findOutermostPoints(out: Manifold, touching: ObstacleList, contact: PartContact, onSurfaceOnly: bool): bool {
  const own = alloc<Manifold>();
  const point = alloc<Vec2>();
  let low = FAR;
  let high = -FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (onSurfaceOnly && !liesOnSurface(obstacle, contact)) continue;
    findManifold(own, obstacle.fixed, obstacle.moving, contact);
    for (let j = 0; j < own.count; j++) {
      setVec2(point, j === 0 ? own.x1 : own.x2, j === 0 ? own.y1 : own.y2);
      if (!onSurfaceOnly) liftToContact(point, obstacle.moving, contact);
      const run = contact.x * point.y - contact.y * point.x;
      if (run < low) {
        low = run;
        out.x1 = point.x;
        out.y1 = point.y;
      }
      if (run > high) {
        high = run;
        out.x2 = point.x;
        out.y2 = point.y;
      }
    }
  }
  out.count = high - low > touching.slop ? 2 : 1;
  release(own);
  return low !== FAR;
}

/** Moves a point along the normal, to half the contact's depth from the moving piece's deepest point. */
function liftToContact(point: Vec2, moving: PlacedHull, contact: Axis): void {
  const height = dot(contact, point.x - moving.x, point.y - moving.y);
  const lift = 0.5 * contact.depth - support(moving, -contact.x, -contact.y) - height;
  translate(point, contact.x * lift, contact.y * lift);
}
