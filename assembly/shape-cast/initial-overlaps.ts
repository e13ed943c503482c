// The parts that a cast starts in, as hits.

import { collideHulls } from "../convex/collide";
import { findWitnessPoint } from "../convex/manifold";
import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { findBounds } from "../geometry/measure";
import { Axis, setVec2, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { findContactsOfShapes } from "../narrow-phase/concave-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { collectPiecePairsOfParts } from "../narrow-phase/piece-pairs";
import { allocMoverAgainst, slopFor } from "../obstacle/mover";
import { depthAlong } from "../obstacle/obstacle";
import { allocObstacles, releaseObstacles } from "../obstacle/obstacle-list";
import { findTouchPoint } from "../obstacle/touch";
import { Hit, HitKind, labelHit, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter } from "../search/filter";
import { allocVolume, VolumeKind } from "../spatial/query-volume";
import { hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";

/** Below that of any piece, so that of a part's hits at the start, this one counts. */
const OVERLAP_KEY: i32 = -2;

/** Appends a hit at the start for each part that a shape overlaps. Its normal is that of their deepest contact. */
export function addInitialOverlaps(out: List<Hit>, filter: BodyFilter, shape: Piece): void {
  const volume = allocVolume(VolumeKind.Overlap);
  findBounds(volume, shape, slopFor(shape, 0));
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, 0); body !== null; body = nextBody(bodies, 0)) {
    if (hasPieces(body) || hasPieces(shape)) addOverlapsOfParts(out, body, shape);
    else addConvexOverlap(out, body, shape);
  }
  release(volume);
}

function addConvexOverlap(out: List<Hit>, body: Piece, shape: Piece): void {
  const mtv = alloc<Axis>();
  const point = alloc<Vec2>();
  collideHulls(mtv, body, shape, world().tolerance);
  if (mtv.depth > world().tolerance) {
    findWitnessPoint(point, body, shape, mtv);
    addOverlap(out, body, 0, mtv, point);
  }
  release(mtv);
}

function addOverlapsOfParts(out: List<Hit>, body: Piece, shape: Piece): void {
  const contacts = allocList<PartContact>(Region.PartContacts);
  const point = alloc<Vec2>();
  findContactsOfShapes(contacts, body, shape, true);
  for (let i = 0; i < contacts.count && !failed(); ) {
    let deepest = contacts.items[i];
    for (; i < contacts.count && contacts.items[i].partA === deepest.partA; i++)
      if (contacts.items[i].depth > deepest.depth) deepest = contacts.items[i];
    findPointOfContact(point, body, shape, deepest);
    addOverlap(out, body, deepest.partA, deepest, point);
  }
  release(contacts);
}

/**
 * `out` gets a point of the body: on the piece whose depth along a contact's normal is nearest to the contact's own.
 */
function findPointOfContact(out: Vec2, body: Piece, shape: Piece, contact: PartContact): void {
  const touching = allocObstacles();
  let least = FAR;
  setVec2(out, shape.x, shape.y);
  collectPiecePairsOfParts(touching, allocMoverAgainst(shape, body), contact.partA, contact.partB);
  for (let i = 0; i < touching.count && !failed(); i++) {
    const difference = Math.abs(depthAlong(touching.items[i], contact.x, contact.y) - contact.depth);
    if (difference >= least) continue;
    least = difference;
    findTouchPoint(out, touching.items[i], contact);
  }
  releaseObstacles(touching);
}

function addOverlap(out: List<Hit>, body: Piece, part: i32, normal: Vec2, point: Vec2): void {
  const hit = append<Hit>(out);
  labelHit(hit, body, -1, HitKind.Surface);
  hit.part = part;
  hit.key = OVERLAP_KEY;
  setHitNormal(hit, normal.x, normal.y);
  setHitPoint(hit, point.x, point.y);
  setHitDistance(hit, 0, 0);
}
