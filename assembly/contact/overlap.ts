// Whether two shapes overlap, which one pair of pieces can prove with no need of a depth.

import { pushList } from "../core/list";
import { Region } from "../core/memory-map";
import { pop, push } from "../core/stack";
import { collideHulls, findSignedSeparation } from "../geometry/collide";
import { Axis } from "../geometry/primitives";
import { slopFor } from "../penetration/mover";
import { nextPair, pushPairsWithBody } from "../query/pair-walk";
import { pushVolume, VolumeKind } from "../spatial/query-volume";
import { hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";
import { findConcaveContacts } from "./concave";
import { movesB } from "./concave-pair";
import { mayLieOnSeam } from "./hidden-faces";
import { PartContact } from "./part-contact";

export function shapesOverlap(a: Piece, b: Piece): bool {
  if (hasPieces(a) || hasPieces(b)) return piecesOverlap(a, b);
  const mtv = push<Axis>();
  collideHulls(mtv, a, b, world().tolerance);
  const overlaps = mtv.depth > world().tolerance;
  pop(mtv);
  return overlaps;
}

function piecesOverlap(a: Piece, b: Piece): bool {
  const slop = slopFor(b, 0);
  const volume = pushVolume(VolumeKind.Overlap);
  const pairs = pushPairsWithBody(b, a, volume, slop);
  const mtv = push<Axis>();
  let overlaps = false;
  let mayBeOnSeam = false;
  while (!overlaps && nextPair(pairs, 0)) {
    collideHulls(mtv, pairs.fixed, pairs.moving, world().tolerance);
    overlaps = mtv.depth > world().tolerance;
    if (!overlaps && !mayBeOnSeam && mayLieOnSeam(pairs.fixed, pairs.moving, slop)) {
      findSignedSeparation(mtv, pairs.fixed, pairs.moving);
      mayBeOnSeam = mtv.depth >= -slop;
    }
  }
  pop(volume);
  // A thin shape has no depth in either piece of a seam, so the whole surface must decide.
  return overlaps || (mayBeOnSeam && hasContact(a, b));
}

function hasContact(a: Piece, b: Piece): bool {
  const contacts = pushList<PartContact>(Region.PartContacts);
  if (movesB(a, b)) findConcaveContacts(contacts, a, b, false);
  else findConcaveContacts(contacts, b, a, false);
  const any = contacts.count > 0;
  pop(contacts);
  return any;
}
