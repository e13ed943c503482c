// The queries that need contacts, since only those know a shape of pieces by its true surface.

import { allocStructs } from "../core/arrays";
import { Pair } from "../core/indices";
import { append, List } from "../core/list";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { findBounds } from "../geometry/measure";
import { maxInt, minInt } from "../math/math";
import { collideBodyPairs } from "../narrow-phase/body-pairs";
import { allocChunk } from "../narrow-phase/chunk";
import { eitherHasPieces, findPartContacts } from "../narrow-phase/concave-pair";
import { flipContact, PartContact, setContactAxis } from "../narrow-phase/part-contact";
import { slopFor } from "../obstacle/mover";
import { BodyId, BodyPart } from "../query/hit";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { accepts, acceptsPart, BodyFilter } from "../search/filter";
import { allocPairsWithWorld, nextPair, skipOtherPairsOfBody } from "../search/pair-walk";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { allocWholeBody, Piece } from "../world/piece";
import { world } from "../world/world";
import { appendOverlappingParts, shapesOverlap } from "./overlap";

/** Appends the id of each body that overlaps a shape, in no fixed order. */
export function findOverlappingBodies(out: List<BodyId>, filter: BodyFilter, shape: Piece): void {
  const volume = allocVolume(VolumeKind.Overlap);
  findBounds(volume, shape, slopFor(shape, 0));
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, 0); body !== null; body = nextBody(bodies, 0))
    if (shapesOverlap(body, shape)) append<BodyId>(out).id = body.body;
  release(volume);
}

/** Appends each part that overlaps a shape, in no fixed order, and with repeats. */
export function findOverlappingParts(out: List<BodyPart>, filter: BodyFilter, shape: Piece): void {
  const volume = allocVolume(VolumeKind.Overlap);
  findBounds(volume, shape, slopFor(shape, 0));
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, 0); body !== null; body = nextBody(bodies, 0))
    appendOverlappingParts(out, body, shape);
  release(volume);
}

/**
 * Appends the contacts of body `id`, as a, with the bits that `detect` gives them. The bodies come in no fixed order.
 * They must pass both `own`, the body's own filter, and `wanted`.
 */
export function findContactsOfBody(out: List<PartContact>, id: i32, own: BodyFilter, wanted: BodyFilter): void {
  const shape = allocWholeBody(id);
  const volume = allocVolume(VolumeKind.Overlap);
  const pairs = allocPairsWithWorld(shape, own, volume, slopFor(shape, 0));
  while (nextPair(pairs, 0)) {
    if (accepts(wanted, pairs.body.body)) appendContacts(out, id, pairs.body.body, wanted);
    skipOtherPairsOfBody(pairs);
  }
  release(shape);
}

function appendContacts(out: List<PartContact>, id: i32, other: i32, wanted: BodyFilter): void {
  const first = out.count;
  if (eitherHasPieces(id, other)) findPartContacts(out, minInt(id, other), maxInt(id, other));
  else appendConvexContact(out, minInt(id, other), maxInt(id, other));
  let kept = first;
  for (let i = first; i < out.count && !failed(); i++) {
    const contact = out.items[i];
    if (id > other) flipContact(contact);
    contact.bodyB = other;
    if (acceptsPart(wanted, other, contact.partB)) copy<PartContact>(out.items[kept++], contact);
  }
  out.count = kept;
}

function appendConvexContact(out: List<PartContact>, a: i32, b: i32): void {
  const chunk = allocChunk();
  const pairs = allocStructs<Pair>(1);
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
  release(chunk);
}
