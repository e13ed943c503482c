// Whether two shapes overlap, which one pair of pieces can prove with no need of a depth.

import { collideHulls, signedDistance } from "../convex/collide";
import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { Axis } from "../geometry/primitives";
import { findContactsOfShapes } from "../narrow-phase/concave-pair";
import { mayLieOnSeam } from "../narrow-phase/hidden-faces";
import { PartContact } from "../narrow-phase/part-contact";
import { slopFor } from "../obstacle/mover";
import { BodyPart } from "../query/hit";
import { allocPairsWithBody, nextPair } from "../search/pair-walk";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { hasOnePart, hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";

export function shapesOverlap(a: Piece, b: Piece): bool {
  if (hasPieces(a) || hasPieces(b)) return findPiecesThatOverlap(null, a, b);
  const mtv = alloc<Axis>();
  collideHulls(mtv, a, b, world().tolerance);
  const overlaps = mtv.depth > world().tolerance;
  release(mtv);
  return overlaps;
}

/** Appends each part of a whole body that overlaps a shape, with repeats. */
export function appendOverlappingParts(out: List<BodyPart>, body: Piece, shape: Piece): void {
  if (!hasOnePart(body)) findPiecesThatOverlap(out, body, shape);
  else if (shapesOverlap(body, shape)) appendPart(out, body.body, 0);
}

function appendPart(out: List<BodyPart>, body: i32, part: i32): void {
  const item = append<BodyPart>(out);
  item.body = body;
  item.part = part;
}

/**
 * Whether any pieces of two shapes overlap. `out` gets the parts of `a` that have such a piece. Without `out`, it stops
 * at the first.
 */
function findPiecesThatOverlap(out: List<BodyPart> | null, a: Piece, b: Piece): bool {
  const slop = slopFor(b, 0);
  const volume = allocVolume(VolumeKind.Overlap);
  const pairs = allocPairsWithBody(b, a, volume, slop);
  const mtv = alloc<Axis>();
  let lastPart = -1;
  let mayBeOnSeam = false;
  while ((lastPart < 0 || out !== null) && nextPair(pairs, 0)) {
    if (pairs.fixed.part === lastPart) continue;
    collideHulls(mtv, pairs.fixed, pairs.moving, world().tolerance);
    if (mtv.depth > world().tolerance) {
      lastPart = pairs.fixed.part;
      if (out !== null) appendPart(out, a.body, lastPart);
    } else if (!mayBeOnSeam && mayLieOnSeam(pairs.fixed, pairs.moving, slop)) {
      mayBeOnSeam = signedDistance(pairs.fixed, pairs.moving) <= slop;
    }
  }
  release(volume);
  // A thin shape has no depth in either piece of a seam, so the whole surface must decide.
  if (mayBeOnSeam && (lastPart < 0 || out !== null) && findPartsInContact(out, a, b)) return true;
  return lastPart >= 0;
}

function findPartsInContact(out: List<BodyPart> | null, a: Piece, b: Piece): bool {
  const contacts = allocList<PartContact>(Region.PartContacts);
  findContactsOfShapes(contacts, a, b, false);
  for (let i = 0; out !== null && i < contacts.count; i++) appendPart(out, a.body, contacts.items[i].partA);
  const any = contacts.count > 0;
  release(contacts);
  return any;
}
