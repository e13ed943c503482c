// The queries that need contacts, since only those know a shape of pieces by its true surface.

import { pushStructs } from "../core/arrays";
import { append, List, pushList } from "../core/list";
import { maxInt, minInt } from "../core/math";
import { Region } from "../core/memory-map";
import { pop } from "../core/stack";
import { findBounds } from "../geometry/measure";
import { Pair } from "../geometry/primitives";
import { slopFor } from "../penetration/mover";
import { nextBody, pushBodyWalk } from "../query/body-walk";
import { BodyFilter } from "../query/filter";
import { BodyId, Hit, setHitNormal, setHitPoint } from "../query/hit";
import { nextPair, pushPairsWithWorld, skipOtherPairsOfBody } from "../query/pair-walk";
import { findNearestPiece } from "../query/point";
import { pushVolume, VolumeKind } from "../spatial/query-volume";
import { layersOf } from "../world/columns";
import { Piece, pushPoint, pushWholeBody } from "../world/piece";
import { world } from "../world/world";
import { pushChunk } from "./chunk";
import { findConcaveContacts } from "./concave";
import { eitherHasPieces, findPartContacts } from "./concave-pair";
import { collideBodyPairs } from "./narrow-bodies";
import { shapesOverlap } from "./overlap";
import { flipContact, PartContact, setContactAxis } from "./part-contact";

/** Appends the id of each body that overlaps a shape, in no fixed order. */
export function findOverlappingBodies(out: List<BodyId>, filter: BodyFilter, shape: Piece): void {
  const volume = pushVolume(VolumeKind.Overlap);
  findBounds(volume, shape, slopFor(shape, 0));
  const bodies = pushBodyWalk(filter, volume);
  for (let body = nextBody(bodies, 0); body !== null; body = nextBody(bodies, 0))
    if (shapesOverlap(body, shape)) append<BodyId>(out).id = body.body;
  pop(volume);
}

/**
 * Appends the contacts of body `id`, as a, with the bits that `detect` gives them. The bodies come in no fixed order.
 * They must pass both `own`, the body's own filter, and the mask and the ignored id of `wanted`.
 */
export function findContactsOfBody(out: List<PartContact>, id: i32, own: BodyFilter, wanted: BodyFilter): void {
  const shape = pushWholeBody(id);
  const volume = pushVolume(VolumeKind.Overlap);
  const pairs = pushPairsWithWorld(shape, own, volume, slopFor(shape, 0));
  while (nextPair(pairs, 0)) {
    const other = pairs.body.body;
    if (other !== wanted.ignore && (layersOf(other).layer & wanted.mask) !== 0) appendContacts(out, id, other);
    skipOtherPairsOfBody(pairs);
  }
  pop(shape);
}

function appendContacts(out: List<PartContact>, id: i32, other: i32): void {
  const first = out.count;
  if (eitherHasPieces(id, other)) findPartContacts(out, minInt(id, other), maxInt(id, other));
  else appendConvexContact(out, minInt(id, other), maxInt(id, other));
  for (let i = first; i < out.count; i++) {
    if (id > other) flipContact(out.items[i]);
    out.items[i].bodyB = other;
  }
}

function appendConvexContact(out: List<PartContact>, a: i32, b: i32): void {
  const chunk = pushChunk();
  const pairs = pushStructs<Pair>(1);
  pairs[0].a = a;
  pairs[0].b = b;
  collideBodyPairs(chunk, pairs, 1);
  const mtv = chunk.mtvs[0];
  if (mtv.depth > world().tolerance) {
    const contact = append<PartContact>(out);
    setContactAxis(contact, mtv.x, mtv.y, mtv.depth);
    contact.partA = 0;
    contact.partB = 0;
  }
  pop(chunk);
}

/** `findNearestPiece`, but from inside a shape of pieces, `out` gets the nearest surface that is not hidden. */
export function findNearestSurface(out: Hit, filter: BodyFilter, x: f64, y: f64, maxDistance: f64): void {
  if (!findNearestPiece(out, filter, x, y, maxDistance)) return;
  const contacts = pushList<PartContact>(Region.PartContacts);
  findConcaveContacts(contacts, pushWholeBody(out.body), pushPoint(x, y), false);
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts.items[i];
    if (contact.partA !== out.part) continue;
    setHitNormal(out, contact.x, contact.y);
    setHitPoint(out, x + contact.x * contact.depth, y + contact.y * contact.depth);
  }
  pop(contacts);
}
