// Pairs one body with the static bodies that it may overlap, judged piece by piece.

import { PointerArray, pushI32s, StructArray } from "../core/arrays";
import { pop } from "../core/stack";
import { TOUCH_SLOPS } from "../core/tolerances";
import { thicknessOf } from "../geometry/measure";
import { Circle } from "../geometry/primitives";
import { slopFor } from "../penetration/mover";
import { Include, pushFilterOfBody } from "../query/filter";
import { findNearbyPieces, isTrulyNear, NearbyPieces } from "../query/nearby";
import { Owner } from "../spatial/hash";
import { addIdPair } from "../spatial/pair-buffer";
import { findBoundingCircles } from "../world/bounding-circles";
import { Form, formOf, layersOf } from "../world/columns";
import { hasPieces, Piece, pushWholeBody } from "../world/piece";
import { world } from "../world/world";
import { Candidates, storeCandidates } from "./candidates";

/** `out` gets a circle for each of some bodies. A body has no contact with a static one that its circle misses. */
export function findContactCircles(out: StructArray<Circle>, owners: StructArray<Owner>, count: i32): void {
  const ids = pushI32s(count);
  const tolerance = world().tolerance;
  for (let i = 0; i < count; i++) ids[i] = owners[i].id;
  const areRound = findBoundingCircles(out, ids, count);
  for (let i = 0; i < count; i++) {
    const isThick = out[i].radius > 4 * tolerance && (areRound || formOf(ids[i]) === Form.Circle);
    out[i].radius += isThick ? -tolerance : tolerance;
  }
  pop(ids);
}

/** False, with nothing done, if there are too many pieces near the body. */
export function pairWithOverlappedStatics(out: Candidates, nearby: NearbyPieces, id: i32): bool {
  const filter = pushFilterOfBody(id, layersOf(id).mask, Include.Statics | Include.Solids | Include.Sensors);
  const shape = pushWholeBody(id);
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
  pop(filter);
  return isComplete;
}

function hasPieceOf(pieces: PointerArray<Piece>, count: i32, body: i32): bool {
  for (let i = 0; i < count; i++) if (pieces[i].body === body) return true;
  return false;
}

/** A shape has no contact with a body unless a piece of that is within this distance. */
function contactDistance(shape: Piece): f64 {
  const tolerance = world().tolerance;
  const slop = slopFor(shape, 0);
  // A thin piece can lie deep in a seam and only touch the pieces on either side.
  const thin = tolerance + slop;
  return hasPieces(shape) || (shape.radius <= thin && thicknessOf(shape) <= thin) ? TOUCH_SLOPS * slop : -tolerance;
}
