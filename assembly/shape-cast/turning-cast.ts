// What a shape meets as it turns along a step. Each pair of pieces is advanced alone.

import { max, min } from "../core/arithmetic";
import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { findBounds, leverOf, outlineNoise } from "../geometry/measure";
import { Aabb, includeAabb, setAabb, setVec2, translate } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { SEARCH_ROUNDINGS, SEARCH_SLOPS, THIN_MOVER_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { TURN } from "../math/trigonometry";
import { allocMover, Mover } from "../obstacle/mover";
import { missingThickness } from "../obstacle/obstacle-list";
import { Hit, setHitDistance } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { allocAllPieces, nextPiece } from "../search/piece-walk";
import { allocSearch, nextCandidate } from "../search/search";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { hasPieces, isOneWay, Piece } from "../world/piece";
import { Advancement, advanceToOverlap, beginAdvancement, Motion, placeAtTime } from "./advancement";
import { judgeOverlap } from "./turning-hit";

/** In radians. The bounds of a turn are those at poses this far apart, and a margin for the arcs between. */
const BOUNDS_TURN: f64 = 0.5;

@unmanaged
class TurningCast extends Motion {
  /** Later hits are not wanted. */
  end: f64;
  mover: Mover;
  pair: Advancement;
  hits: List<Hit>;
  wantsOnlyFirst: bool;
}

/**
 * Appends at least one hit for each part that a shape meets, in no fixed order. With `wantsOnlyFirst`, it may leave out
 * any that come after the first.
 */
export function castTurningShape(
  out: List<Hit>,
  filter: BodyFilter,
  shape: Piece,
  dx: f64,
  dy: f64,
  turn: f64,
  wantsOnlyFirst: bool,
): void {
  const cast = alloc<TurningCast>();
  setVec2(cast, dx, dy);
  cast.turn = turn;
  cast.length = lengthOf(dx, dy);
  cast.travel = cast.length + Math.abs(turn) * leverOf(shape);
  cast.start = shape;
  cast.end = 1;
  cast.mover = allocMover(shape, filter, cast.travel);
  cast.hits = out;
  cast.wantsOnlyFirst = wantsOnlyFirst;
  cast.pair = alloc<Advancement>();
  cast.pair.motion = cast;
  cast.pair.fixed = alloc<Piece>();
  cast.pair.moving = alloc<Piece>();
  if (hasPieces(shape)) {
    const pieces = allocAllPieces(shape);
    for (let piece = nextPiece(pieces, 0); piece !== null; piece = nextPiece(pieces, 0)) castPiece(cast, filter, piece);
  } else {
    castPiece(cast, filter, shape);
  }
  tieHitsWithFirst(cast);
  release(cast);
}

function castPiece(cast: TurningCast, filter: BodyFilter, piece: Piece): void {
  const volume = alloc<QueryVolume>();
  const pair = cast.pair;
  const slop = cast.mover.slop;
  const missing = missingThickness(piece, cast.mover);
  copy<Piece>(pair.moving, piece);
  aimVolume(volume, cast.x, cast.y);
  findBoundsOfTurn(volume, cast, pair.moving);
  const search = allocSearch(filter, volume);
  while (true) {
    const fixed = nextCandidate(search, cast.end * cast.length);
    if (fixed === null) break;
    copy<Piece>(pair.fixed, fixed);
    translate(pair.fixed, -piece.x, -piece.y);
    // A vast piece is placed anew at each step, with the rounding of its own size.
    pair.slop = max(slop, SEARCH_ROUNDINGS * outlineNoise(pair.fixed));
    pair.inflation = missing + f64(i32(missing > 0)) * THIN_MOVER_SLOPS * (pair.slop - slop);
    castPair(cast, search.bodies.body);
  }
  release(volume);
}

/** `out` gets world bounds that hold a piece at every angle of the turn, if it takes no step. The piece is moved. */
function findBoundsOfTurn(out: Aabb, cast: TurningCast, piece: Piece): void {
  const own = alloc<Aabb>();
  const arc = min(Math.abs(cast.turn), TURN);
  const poses = Math.ceil(arc / BOUNDS_TURN);
  const sagitta = (leverOf(piece) * arc * arc) / (8 * poses * poses);
  setAabb(out, FAR, FAR, -FAR, -FAR);
  for (let i: f64 = 0; i <= poses; i++) {
    placeAtTime(piece, cast, (i * arc) / (poses * Math.abs(cast.turn)));
    setVec2(piece, cast.start.x, cast.start.y);
    findBounds(own, piece, sagitta + SEARCH_SLOPS * cast.mover.slop);
    includeAabb(out, own);
  }
  release(own);
}

/** Appends the first hit of the pair in hand, if it has one. Its fixed piece belongs to the whole body `body`. */
function castPair(cast: TurningCast, body: Piece): void {
  const pair = cast.pair;
  const end = min(cast.end, timeOfLastHitOn(cast, pair.fixed));
  beginAdvancement(pair);
  if (isOneWay(pair.fixed) && pair.depth > TOUCH_SLOPS * pair.slop + pair.inflation) pair.allowedDepth = FAR;
  const hit = alloc<Hit>();
  while (advanceToOverlap(pair, end)) {
    if (!judgeOverlap(hit, pair, cast.mover, body)) continue;
    copy<Hit>(append<Hit>(cast.hits), hit);
    if (cast.wantsOnlyFirst) cast.end = min(cast.end, hit.fraction + tieMargin(cast));
    break;
  }
  release(hit);
}

/** Only the first hit on a part counts, and the pieces of a part mostly come together. 1 if there has been none. */
function timeOfLastHitOn(cast: TurningCast, piece: Piece): f64 {
  if (cast.hits.count === 0) return 1;
  const last = cast.hits.items[cast.hits.count - 1];
  return last.body === piece.body && last.part === piece.part ? last.fraction + tieMargin(cast) : 1;
}

/** The time in which no point of the shape goes further than the slop. */
function tieMargin(cast: TurningCast): f64 {
  return cast.mover.slop / cast.travel;
}

/** Gives the hits that only rounding parts from the first its time, so that the lowest id among them comes first. */
function tieHitsWithFirst(cast: TurningCast): void {
  const hits = cast.hits;
  let first: f64 = 1;
  for (let i = 0; i < hits.count; i++) first = min(first, hits.items[i].fraction);
  for (let i = 0; i < hits.count; i++)
    if (hits.items[i].fraction <= first + tieMargin(cast)) setHitDistance(hits.items[i], first * cast.length, first);
}
