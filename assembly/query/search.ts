// Finds the pieces of the world that lie in `Scratch.BodyBeam` and pass the search's filter.
// They come in no fixed order, so visitors must not let their order show.

import { Beam, Flag, Head, Meet, Placed, Region, Scratch, Search, Tree, Walk } from "../layout";
import { F64_NOISE, LEAST_CELL } from "../math/precision";
import { greater } from "../math/scalar";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { storeRotation } from "../platform/rotation";
import { boundPlaced, leverOf } from "../shape/measure";
import { beginPieces, hasPieces, nextPiece } from "../shape/pieces";
import { movePlaced, placedX, placedY, radiusOf, viewBody, viewShape } from "../shape/placed";
import { filterAt, flagsOf } from "../store/columns";
import { regionAt, running } from "../store/regions";
import { setBeamSpread } from "../tree/beam";
import { syncTree } from "../tree/sync";
import { beginWalk, nextItem } from "../tree/walk";

const FILTER: i32 = Scratch.Searching + Search.Filter;

export function meets(kind: i32): bool {
  return (i32At(Scratch.Searching + Search.Meets) & kind) !== 0;
}

export function setMeets(kinds: i32): void {
  setI32(Scratch.Searching + Search.Meets, kinds);
}

export function setSearchFilter(layer: i32, mask: i32, ignore: i32, kinds: i32): void {
  setI32(FILTER, layer);
  setI32(FILTER + 4, mask);
  setI32(Scratch.Searching + Search.Ignore, ignore);
  setMeets(kinds);
}

/** Brings the trees that the search needs up to date. False if they must grow first. */
export function openSearch(): bool {
  setI32(Scratch.Searching + Search.Only, 0);
  const ignored = i32At(Scratch.Searching + Search.Ignore);
  return (
    (!meets(Meet.Statics) || syncTree(Region.StaticTree, -1)) &&
    (!meets(Meet.Movers) || syncTree(Region.MoverTree, ignored))
  );
}

/** Puts a shape that belongs to no body in `Scratch.Mover`. */
export function placeProbe(shape: i32, halfWidth: f64, halfHeight: f64, x: f64, y: f64, angle: f64, scale: f64): void {
  viewShape(Scratch.Mover, shape, halfWidth, halfHeight, scale);
  movePlaced(Scratch.Mover, x, y);
  storeRotation(Scratch.Mover + Placed.Cos, angle);
}

export function slop(): f64 {
  return f64At(Scratch.Searching + Search.Slop);
}

/** Half the tolerance, so that what movement lets be is never a contact; but never less than rounding. */
export function chooseSlop(travel: f64): void {
  const span = Math.abs(placedX(Scratch.Mover)) + Math.abs(placedY(Scratch.Mover)) + travel;
  const noise = 0.25 * F64_NOISE * span + 64 * F64_NOISE * (leverOf(Scratch.Mover) + radiusOf(Scratch.Mover) + travel);
  setF64(Scratch.Searching + Search.Slop, greater(0.5 * f64At(Head.Tolerance), noise + LEAST_CELL));
}

function accepts(id: i32): bool {
  if (id === i32At(Scratch.Searching + Search.Ignore)) return false;
  // Where bit 0 alone settles it, the body's own filter need not be fetched.
  if (i32At(Head.SelectiveCount) > 0 || (i32At(FILTER) & i32At(FILTER + 4) & 1) === 0) {
    if ((i32At(filterAt(id)) & i32At(FILTER + 4)) === 0) return false;
    if (meets(Meet.Mutually) && (i32At(filterAt(id) + 4) & i32At(FILTER)) === 0) return false;
  }
  return meets((flagsOf(id) & Flag.Sensor) !== 0 ? Meet.Sensors : Meet.Solids);
}

function beginTree(region: i32): void {
  beginWalk(Scratch.BodyWalk, regionAt(region), Scratch.BodyBeam, 1);
}

/** Starts on the bodies, and returns the first as `nextBody` does. */
export function firstBody(): i32 {
  const only = i32At(Scratch.Searching + Search.Only);
  if (only !== 0) return only;
  const hasStatics = meets(Meet.Statics) && i32At(regionAt(Region.StaticTree) + Tree.Items) > 0;
  if (!hasStatics && !meets(Meet.Movers)) return 0;
  beginTree(hasStatics ? Region.StaticTree : Region.MoverTree);
  return nextBody();
}

/** The next body, placed, or 0. */
export function nextBody(): i32 {
  if (i32At(Scratch.Searching + Search.Only) !== 0) return 0;
  while (running()) {
    const id = nextItem(Scratch.BodyWalk);
    if (id < 0) {
      if (!meets(Meet.Movers) || i32At(Scratch.BodyWalk + Walk.Tree) === regionAt(Region.MoverTree)) break;
      beginTree(Region.MoverTree);
    } else if (accepts(id)) {
      viewBody(Scratch.Other, id);
      return Scratch.Other;
    }
  }
  return 0;
}

/** Starts on the pieces of a body that lie in the search's own beam, and returns the first. */
export function firstPiece(body: i32): i32 {
  beginPieces(Scratch.OtherPieces, body, Scratch.BodyBeam);
  return nextPiece(Scratch.OtherPieces);
}

/** Returns false to pass over the rest of the fixed piece's body. */
type PairVisitor = (fixed: i32, mover: i32) => bool;

function spreadPieceBeam(sign: f64): void {
  const dirX = f64At(Scratch.BodyBeam + Beam.DirX);
  const dirY = f64At(Scratch.BodyBeam + Beam.DirY);
  setBeamSpread(Scratch.PieceBeam, i32At(Scratch.BodyBeam + Beam.Spread), sign * dirX, sign * dirY);
}

/** Visits each piece of the world with each piece of `Scratch.Mover` that its beam may bring within `margin`. */
export function visitPairs(margin: f64, visit: PairVisitor): void {
  boundPlaced(Scratch.BodyBeam, Scratch.Mover, margin);
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    if (!hasPieces(Scratch.Mover)) {
      visitPieces(body, Scratch.Mover, Scratch.BodyBeam, visit);
      continue;
    }
    // As the mover sees it, the body comes the other way.
    boundPlaced(Scratch.PieceBeam, body, margin);
    spreadPieceBeam(-1);
    beginPieces(Scratch.MoverPieces, Scratch.Mover, Scratch.PieceBeam);
    spreadPieceBeam(1);
    for (let piece = nextPiece(Scratch.MoverPieces); piece !== 0; piece = nextPiece(Scratch.MoverPieces)) {
      boundPlaced(Scratch.PieceBeam, piece, margin);
      if (!visitPieces(body, piece, Scratch.PieceBeam, visit)) break;
    }
  }
}

function visitPieces(body: i32, mover: i32, beam: i32, visit: PairVisitor): bool {
  beginPieces(Scratch.OtherPieces, body, beam);
  for (let piece = nextPiece(Scratch.OtherPieces); piece !== 0; piece = nextPiece(Scratch.OtherPieces)) {
    if (!visit(piece, mover) || !running()) return false;
  }
  return true;
}
