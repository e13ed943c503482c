// Questions about one pair of bodies.

import { collideHulls, findSeparation, findSignedSeparation, signedDistance } from "../convex/collide";
import { findManifold, findWitnessPoint, Manifold } from "../convex/manifold";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy, copy } from "../core/structs";
import { PlacedHull } from "../geometry/hull";
import { Axis, Vec2 } from "../geometry/primitives";
import { FAR, withoutNegativeZero } from "../math/math";
import { allocPairsWithBody, nextPair } from "../search/pair-walk";
import { TileKind, takesTile, tileKindOfPart, tileMapOf } from "../shapes/tile-map";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { allocPlacedBody, allocWholeBody, hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";
import { eitherHasPieces, findPartContacts, findPartManifold } from "./concave-pair";
import { PartContact } from "./part-contact";

/** The point of each of two shapes that is closest to the other. Where they overlap, both are the same. */
@unmanaged
export class ClosestPoints {
  ax: f64;
  ay: f64;
  bx: f64;
  by: f64;
  /** 0 if they overlap. */
  distance: f64;
}

/**
 * The deepest contact of two bodies. If they don't overlap, the manifold has no points. `map` is one of
 * them as a tile map with only the tiles that count.
 */
export function findContactOfPair(outMtv: PartContact, outManifold: Manifold, a: i32, b: i32, map: Piece | null): void {
  outManifold.count = 0;
  if (eitherHasPieces(a, b)) {
    const contacts = allocList<PartContact>(Region.PartContacts);
    findPartContacts(contacts, a, b);
    if (map !== null) keepTilesOf(contacts, map, map.body === a);
    const chosen = deepestOf(contacts);
    if (chosen !== null && !failed()) {
      copy<PartContact>(outMtv, chosen);
      findPartManifold(outManifold, a, b, chosen, false);
    }
    release(contacts);
    return;
  }
  const hullA = allocPlacedBody(a);
  const hullB = allocPlacedBody(b);
  outMtv.partA = 0;
  outMtv.partB = 0;
  collideHulls(outMtv, hullA, hullB, world().tolerance);
  if (outMtv.depth > world().tolerance) findManifold(outManifold, hullA, hullB, outMtv);
  release(hullA);
}

/** The depth of the deepest contact of two bodies, or no more than the tolerance. */
export function depthOfPair(a: i32, b: i32): f64 {
  const mtv = alloc<Axis>();
  if (eitherHasPieces(a, b)) {
    const contacts = allocList<PartContact>(Region.PartContacts);
    findPartContacts(contacts, a, b);
    const deepest = deepestOf(contacts);
    mtv.depth = deepest !== null ? deepest.depth : 0;
  } else {
    findSeparation(mtv, allocPlacedBody(a), allocPlacedBody(b), 0);
  }
  const depth = mtv.depth;
  release(mtv);
  return depth;
}

function keepTilesOf(contacts: List<PartContact>, map: Piece, isA: bool): void {
  const header = tileMapOf(map.hull);
  let kept = 0;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts.items[i];
    const kind = tileKindOfPart(header, isA ? contact.partA : contact.partB) as TileKind;
    if (takesTile(header, kind, map.tileMask, map.tileSolidTo, map.skippedTiles))
      copy<PartContact>(contacts.items[kept++], contact);
  }
  contacts.count = kept;
}

export function deepestOf(contacts: List<PartContact>): PartContact | null {
  let deepest: PartContact | null = null;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts.items[i];
    if (deepest === null || contact.depth > deepest.depth) deepest = contact;
  }
  return deepest;
}

export function findClosestPoints(out: ClosestPoints, idA: i32, idB: i32): void {
  const a = allocWholeBody(idA);
  const b = allocWholeBody(idB);
  const separation = alloc<Axis>();
  const onA = alloc<Vec2>();
  const pieceA = allocCopy<PlacedHull>(a);
  const pieceB = allocCopy<PlacedHull>(b);
  if (hasPieces(a) || hasPieces(b)) findClosestPieces(pieceA, pieceB, a, b);
  findSignedSeparation(separation, pieceA, pieceB);
  findWitnessPoint(onA, pieceA, pieceB, separation);

  const overlaps = separation.depth > 0;
  const toBx = -separation.x * separation.depth;
  const toBy = -separation.y * separation.depth;
  out.ax = overlaps ? onA.x + 0.5 * toBx : onA.x;
  out.ay = overlaps ? onA.y + 0.5 * toBy : onA.y;
  out.bx = overlaps ? out.ax : onA.x + toBx;
  out.by = overlaps ? out.ay : onA.y + toBy;
  out.distance = overlaps ? 0 : withoutNegativeZero(-separation.depth);
  release(a);
}

/** The closest pair of pieces of two wholes, or any that overlap. */
function findClosestPieces(outA: PlacedHull, outB: PlacedHull, a: Piece, b: Piece): void {
  const volume = allocVolume(VolumeKind.Nearest);
  const pairs = allocPairsWithBody(b, a, volume, 0);
  let least = FAR;
  while (least > 0 && nextPair(pairs, least)) {
    const distance = signedDistance(pairs.fixed, pairs.moving);
    if (distance >= least) continue;
    least = distance;
    copy<PlacedHull>(outA, pairs.fixed);
    copy<PlacedHull>(outB, pairs.moving);
  }
  release(volume);
}
