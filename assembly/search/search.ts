// Walks the pieces of the whole world that lie in a volume and pass a filter. Most queries are one loop over this.

import { alloc } from "../core/stack";
import { QueryVolume } from "../spatial/query-volume";
import { hasPieces, Piece } from "../world/piece";
import { allocBodyWalk, BodyWalk, nextBody } from "./body-walk";
import { BodyFilter } from "./filter";
import { allocPieceWalk, beginPieces, endPieces, isWalking, nextPiece, PieceWalk } from "./piece-walk";

@unmanaged
export class Search {
  bodies: BodyWalk;
  pieces: PieceWalk;
}

/** The indexes that the filter includes must be up to date. The filter and the volume must outlive the search. */
export function allocSearch(filter: BodyFilter, volume: QueryVolume): Search {
  const search = alloc<Search>();
  search.bodies = allocBodyWalk(filter, volume);
  search.pieces = allocPieceWalk();
  return search;
}

/** The next piece that may be within `range` of the volume. It holds until the next one is asked for. */
export function nextCandidate(search: Search, range: f64): Piece | null {
  while (true) {
    const piece = isWalking(search.pieces) ? nextPiece(search.pieces, range) : null;
    if (piece !== null) return piece;
    const body = nextBody(search.bodies, range);
    if (body === null || !hasPieces(body)) return body;
    beginPieces(search.pieces, body, search.bodies.volume, range);
  }
}

/** Passes over the other pieces of the last candidate's body. */
export function skipRestOfBody(search: Search): void {
  endPieces(search.pieces);
}
