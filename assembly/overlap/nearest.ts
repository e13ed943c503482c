// The surfaces that are nearest to a point. From inside a shape of pieces, only a contact knows the true surface.

import { allocList, append, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy, swap } from "../core/structs";
import { findContactsOfShapes } from "../narrow-phase/concave-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { Hit, isMiss, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { allocNearestVolume, takeIfNearer } from "../query/point";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { allocFilteredBody, BodyFilter } from "../search/filter";
import { allocPieceWalk, beginPieces, nextPiece } from "../search/piece-walk";
import { allocSearch, nextCandidate } from "../search/search";
import { allocPoint } from "../world/piece";

/** `out` gets the nearest surface within `maxDistance`, or a miss. */
export function findNearestSurface(out: Hit, filter: BodyFilter, x: f64, y: f64, maxDistance: f64): void {
  const volume = allocNearestVolume(x, y);
  const search = allocSearch(filter, volume);
  let surface = 0;
  out.body = -1;
  out.distance = maxDistance;
  for (let piece = nextCandidate(search, out.distance); piece !== null; piece = nextCandidate(search, out.distance))
    if (takeIfNearer(out, piece, x, y)) surface = piece.surface;
  release(volume);
  if (!isMiss(out)) finishHit(out, surface, filter, x, y, maxDistance);
}

/** `out` gets the nearest surface of each of the `count` nearest bodies within `maxDistance`, in no fixed order. */
export function findNearestSurfaces(
  out: List<Hit>,
  filter: BodyFilter,
  x: f64,
  y: f64,
  count: i32,
  maxDistance: f64,
): void {
  assert(count > 0, "some bodies are wanted");
  const volume = allocNearestVolume(x, y);
  const bodies = allocBodyWalk(filter, volume);
  const pieces = allocPieceWalk();
  const hit = alloc<Hit>();
  let range = maxDistance;
  for (let body = nextBody(bodies, range); body !== null; body = nextBody(bodies, range)) {
    let surface = 0;
    hit.body = -1;
    hit.distance = range;
    beginPieces(pieces, body, volume, range);
    for (let piece = nextPiece(pieces, range); piece !== null; piece = nextPiece(pieces, hit.distance))
      if (takeIfNearer(hit, piece, x, y)) surface = piece.surface;
    if (isMiss(hit) || (out.count === count && isFurther(hit, out.items[0]))) continue;
    finishHit(hit, surface, filter, x, y, maxDistance);
    if (out.count < count) addToHeap(out, hit);
    else replaceFurthest(out, hit);
    if (out.count === count) range = out.items[0].distance;
  }
  release(volume);
}

/** `surface` is that of the piece that was hit. From inside it, a neighbour may hide its closest face. */
function finishHit(hit: Hit, surface: i32, filter: BodyFilter, x: f64, y: f64, maxDistance: f64): void {
  setHitDistance(hit, hit.distance, hit.distance > 0 ? hit.distance / maxDistance : 0);
  if (hit.distance > 0 || surface === 0) return;
  const contacts = allocList<PartContact>(Region.PartContacts);
  findContactsOfShapes(contacts, allocFilteredBody(hit.body, filter), allocPoint(x, y), false);
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts.items[i];
    if (contact.partA !== hit.part) continue;
    setHitNormal(hit, contact.x, contact.y);
    setHitPoint(hit, x + contact.x * contact.depth, y + contact.y * contact.depth);
  }
  release(contacts);
}

// The hits so far are a binary heap, with the furthest first.

function isFurther(a: Hit, b: Hit): bool {
  return a.distance !== b.distance ? a.distance > b.distance : a.body > b.body;
}

function addToHeap(heap: List<Hit>, hit: Hit): void {
  copy<Hit>(append<Hit>(heap), hit);
  const hits = heap.items;
  for (let i = heap.count - 1; i > 0 && !failed() && isFurther(hits[i], hits[(i - 1) >> 1]); i = (i - 1) >> 1)
    swap<Hit>(hits[i], hits[(i - 1) >> 1]);
}

function replaceFurthest(heap: List<Hit>, hit: Hit): void {
  const hits = heap.items;
  let place = 0;
  for (let child = 1; child < heap.count; child = 2 * place + 1) {
    if (child + 1 < heap.count && isFurther(hits[child + 1], hits[child])) child++;
    if (!isFurther(hits[child], hit)) break;
    copy<Hit>(hits[place], hits[child]);
    place = child;
  }
  copy<Hit>(hits[place], hit);
}
