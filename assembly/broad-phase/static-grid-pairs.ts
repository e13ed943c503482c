// The candidate pairs of a dynamic body and a static one, from the static grid. Most bodies near a wall only rest
// against it, and are no candidates.

import { allocI32s, allocStructs, I32Array, i32sFrom, PointerArray, StructArray } from "../core/arrays";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { thicknessOf } from "../geometry/measure";
import { Circle } from "../geometry/primitives";
import { minInt } from "../math/math";
import { THICK_CIRCLE_TOLERANCES, TOUCH_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { forEachRange } from "../parallel/threads";
import { allocFilterOfBody, Include } from "../search/filter";
import { addIdPair, allocOwnBuffer, flushIds } from "../spatial/hash/pair-buffer";
import { CULL_BATCH, listCirclesNearStatics } from "../statics/cull";
import { allocNearbyPieces, findNearbyPieces, isTrulyNear, NearbyPieces } from "../statics/nearby";
import { staticIndex, treeOf } from "../world/body-index";
import { findBoundingCircles } from "../world/bounding-circles";
import { Form, formOf, layersOf } from "../world/columns";
import { allocWholeBody, hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";
import { Candidates, storeCandidates } from "./candidates";
import { searchTreeForBody } from "./static-pairs";

export function findPairsInStaticGrid(out: Candidates): void {
  forEachRange<Candidates>(out, out.hash.count, 4 * CULL_BATCH, searchStaticGrid);
}

function searchStaticGrid(shared: Candidates, from: i32, to: i32): void {
  const out = allocOwnBuffer<Candidates>(shared);
  const near = allocI32s(CULL_BATCH);
  const circles = allocStructs<Circle>(CULL_BATCH);
  const nearby = allocNearbyPieces();
  for (let first = from; first < to && !failed(); first += CULL_BATCH) {
    const ids = i32sFrom(out.hash.ids, first);
    const size = minInt(to - first, CULL_BATCH);
    findContactCircles(circles, ids, size);
    for (let i = 0, count = listCirclesNearStatics(near, circles, size); i < count; i++) {
      const id = ids[near[i]];
      if (!pairWithOverlappedStatics(out, nearby, id)) searchTreeForBody(out, out.hash, id, treeOf(staticIndex()));
    }
  }
  flushIds<Candidates>(out, storeCandidates);
  release(out);
}

/** `out` gets a circle for each body. A body has no contact with a static one that its circle misses. */
function findContactCircles(out: StructArray<Circle>, ids: I32Array, count: i32): void {
  const tolerance = world().tolerance;
  const thick = THICK_CIRCLE_TOLERANCES * tolerance;
  const areRound = findBoundingCircles(out, ids, count);
  for (let i = 0; i < count; i++) {
    const isThick = out[i].radius > thick && (areRound || formOf(ids[i]) === Form.Circle);
    out[i].radius += isThick ? -tolerance : tolerance;
  }
}

/** False, with nothing done, if there are too many pieces near the body. */
function pairWithOverlappedStatics(out: Candidates, nearby: NearbyPieces, id: i32): bool {
  const filter = allocFilterOfBody(id, layersOf(id).mask, Include.Statics | Include.Solids | Include.Sensors);
  const shape = allocWholeBody(id);
  const isComplete = findNearbyPieces(nearby, filter, shape, contactDistance(shape));
  let pairedCount = 0;
  for (let i = 0; isComplete && i < nearby.count; i++) {
    const piece = nearby.items[i];
    if (hasPieceOf(nearby.items, pairedCount, piece.body)) continue;
    // The narrow phase is quick to rule out two convex bodies by itself.
    if (formOf(piece.body) === Form.Pieces && !isTrulyNear(nearby, piece)) continue;
    addIdPair<Candidates>(out, id, piece.body, storeCandidates);
    nearby.items[pairedCount++] = piece;
  }
  release(filter);
  return isComplete;
}

function hasPieceOf(pieces: PointerArray<Piece>, count: i32, body: i32): bool {
  for (let i = 0; i < count; i++) if (pieces[i].body === body) return true;
  return false;
}

/** How near a piece must be to a shape to have a contact with it. A negative distance is a depth. */
function contactDistance(shape: Piece): f64 {
  const tolerance = world().tolerance;
  const slop = slopFor(shape, 0);
  // A thin piece can lie deep in a seam and only touch the pieces on either side.
  const thin = tolerance + slop;
  return hasPieces(shape) || (shape.radius <= thin && thicknessOf(shape) <= thin) ? TOUCH_SLOPS * slop : -tolerance;
}
