// The plane of two bodies that have few convex pieces. Each pair of pieces has one, which is that of their nearest
// points unless the step crosses it. It then comes from where they meet, or from where they miss each other.

import { findSeparation } from "../convex/collide";
import { projectOutside } from "../convex/projection";
import { max, min } from "../core/arithmetic";
import { allocI32s, allocPointers, allocStructs, I32Array, PointerArray, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { allocCopy, copy } from "../core/structs";
import { PairDetail, WallPlane } from "../crowd/crowd";
import { PlacedHull, setHull } from "../geometry/hull";
import { support } from "../geometry/measure";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { SEARCH_SLOPS } from "../math/tolerances";
import { hullOfPiece, meshPieceAt, pieceTreeOf } from "../shapes/mesh";
import { childrenOf, rootOf } from "../spatial/bvh/bvh";
import { Form, formOf } from "../world/columns";
import { allocPlacedBody } from "../world/piece";
import { world } from "../world/world";

/** As many as one node of a BVH holds. */
const MOST_PIECES: i32 = 8;
const MOST_PLANES: i32 = 16;
/** Of conservative advancement. Only a graze takes more. */
const MOST_ADVANCES: i32 = 4;
/** A way out between several planes may be this many times as long as the longest out of one. */
const MOST_SLIDE: f64 = 4;

/** Two bodies, as the one with the lower id sees them. Its (x, y) is the other's step, less its own. */
@unmanaged
export class ShapePair extends Vec2 {
  /** A plane further off than this can't matter. */
  reach: f64;
  slop: f64;
  a: i32;
  b: i32;
  /** The answer. A depth of `-FAR` says that nothing holds them apart. */
  plane: Axis;
  parts: PairDetail;
}

@unmanaged
class Pieces {
  hulls: PointerArray<PlacedHull>;
  parts: I32Array;
  /** 0 if there are too many. */
  count: i32;
}

/** The planes of the pairs of pieces that are within reach. `wallPart` and `memberPart` are the places of a's and b's. */
@unmanaged
class PiecePlanes {
  ofA: Pieces;
  ofB: Pieces;
  planes: StructArray<WallPlane>;
  count: i32;
  /** Whether the step crosses the plane of some pieces but misses them. That tells nothing of a step that slides. */
  hasNearMiss: bool;
}

/** Of a body that is no tile map. */
function allocPieces(id: i32): Pieces {
  const pieces = alloc<Pieces>();
  const whole = allocPlacedBody(id);
  pieces.hulls = allocPointers<PlacedHull>(MOST_PIECES);
  pieces.parts = allocI32s(MOST_PIECES);
  pieces.hulls[0] = whole;
  pieces.parts[0] = 0;
  pieces.count = 1;
  if (formOf(id) !== Form.Pieces) return pieces;
  const root = rootOf(pieceTreeOf(whole.hull));
  pieces.count = root.height === 0 ? root.count : 0;
  for (let i = 0; i < pieces.count; i++) {
    const stored = meshPieceAt(whole.hull, ~childrenOf(root)[i]);
    pieces.hulls[i] = allocCopy<PlacedHull>(whole);
    pieces.parts[i] = stored.part;
    setHull(pieces.hulls[i], hullOfPiece(stored), whole.scale);
  }
  return pieces;
}

/** False if two dynamic bodies surely have no contact. It is far quicker than finding one. */
export function mayOverlap(a: i32, b: i32): bool {
  const separation = alloc<Axis>();
  const ofA = allocPieces(a);
  const ofB = allocPieces(b);
  let may = ofA.count === 0 || ofB.count === 0;
  for (let i = 0; i < ofA.count && !may; i++) {
    for (let j = 0; j < ofB.count && !may; j++) {
      findSeparation(separation, ofA.hulls[i], ofB.hulls[j], 0);
      may = separation.depth > world().tolerance;
    }
  }
  release(separation);
  return may;
}

/** Whether a pair that is apart would get behind a plane. */
export function isCrossed(pair: ShapePair, plane: Axis): bool {
  return plane.depth <= world().tolerance && dot(plane, pair.x, pair.y) < min(plane.depth, 0);
}

/** Gives a pair its plane. False if that takes a move. */
export function measurePieces(pair: ShapePair): bool {
  const list = alloc<PiecePlanes>();
  list.ofA = allocPieces(pair.a);
  list.ofB = allocPieces(pair.b);
  list.planes = allocStructs<WallPlane>(MOST_PLANES + 1);
  const isMeasured = list.ofA.count > 0 && list.ofB.count > 0 && listPlanes(list, pair) && joinPlanes(pair, list);
  release(list);
  return isMeasured;
}

function listPlanes(out: PiecePlanes, pair: ShapePair): bool {
  out.count = 0;
  out.hasNearMiss = false;
  for (let i = 0; i < out.ofA.count; i++) {
    for (let j = 0; j < out.ofB.count; j++) {
      const plane = out.planes[out.count];
      findSeparation(plane, out.ofA.hulls[i], out.ofB.hulls[j], pair.reach);
      if (plane.depth < -pair.reach) continue;
      if (isCrossed(pair, plane)) {
        if (!advance(plane, pair, out.ofA.hulls[i], out.ofB.hulls[j])) return false;
        out.hasNearMiss = out.hasNearMiss || depthAtEnd(pair, plane) <= 0;
      }
      plane.wallPart = i;
      plane.memberPart = j;
      out.count += i32(plane.depth > -FAR);
      if (out.count > MOST_PLANES) return false;
    }
  }
  return true;
}

/**
 * Replaces a plane that the step crosses, by conservative advancement. Each advance goes a little past the plane, so
 * that a face which is only grazed gives way to the one that lets the step by. False if that does not settle it.
 */
function advance(plane: Axis, pair: ShapePair, a: PlacedHull, b: PlacedHull): bool {
  const moved = allocCopy<PlacedHull>(b);
  const next = alloc<Axis>();
  let isSettled: bool = false;
  for (let i = 0; i < MOST_ADVANCES && !isSettled; i++) {
    const share = (min(plane.depth, 0) - SEARCH_SLOPS * pair.slop) / dot(plane, pair.x, pair.y);
    isSettled = share >= 1;
    if (isSettled) break;
    setVec2(moved, b.x + share * pair.x, b.y + share * pair.y);
    findSeparation(next, a, moved, pair.reach);
    isSettled = next.depth < -pair.reach;
    if (isSettled) setAxis(plane, 1, 0, -FAR);
    // Thin pieces have been passed through.
    if (isSettled || dot(plane, next.x, next.y) < 0) break;
    const closing = -dot(next, pair.x, pair.y);
    const endDepth = next.depth + (1 - share) * closing;
    setAxis(plane, next.x, next.y, min(next.depth - share * closing, 0));
    if (endDepth <= pair.slop) plane.depth = min(plane.depth, -closing);
    isSettled = endDepth <= pair.slop || next.depth >= -pair.slop;
  }
  release(moved);
  return isSettled;
}

function depthAtEnd(pair: ShapePair, plane: Axis): f64 {
  return plane.depth - dot(plane, pair.x, pair.y);
}

/** The pair gets the one plane whose correction takes it out of all these, by the shortest way. */
function joinPlanes(pair: ShapePair, list: PiecePlanes): bool {
  const planes = list.planes;
  setAxis(pair.plane, 1, 0, -FAR);
  if (list.count === 0) return true;
  let worst = planes[0];
  for (let i = 1; i < list.count; i++) if (depthAtEnd(pair, planes[i]) > depthAtEnd(pair, worst)) worst = planes[i];
  setAxis(pair.plane, worst.x, worst.y, worst.depth);
  pair.parts.partA = list.ofA.parts[worst.wallPart];
  pair.parts.partB = list.ofB.parts[worst.memberPart];
  const push = depthAtEnd(pair, worst);
  if (push <= 0) return true;
  if (list.hasNearMiss || list.count === 1) return !list.hasNearMiss;

  const end = alloc<Vec2>();
  const startDepth = dropCovered(list, pair);
  setVec2(end, pair.x, pair.y);
  projectOutside<WallPlane>(end, planes, list.count, pair.slop);
  const length = lengthOf(end.x - pair.x, end.y - pair.y);
  let isOutside = length <= MOST_SLIDE * push + pair.slop;
  for (let i = 0; i < list.count; i++)
    isOutside = isOutside && planes[i].depth - dot(planes[i], end.x, end.y) <= 2 * pair.slop;
  if (isOutside && Math.abs(dot(pair.plane, end.y - pair.y, pair.x - end.x)) > pair.slop) {
    setVec2(pair.plane, (end.x - pair.x) / length, (end.y - pair.y) / length);
    pair.plane.depth = min(dot(pair.plane, end.x, end.y), startDepth > pair.slop ? FAR : 0);
  }
  release(end);
  return isOutside;
}

/** Drops the planes of pieces that lie wholly behind the pair's own, as at a seam. Returns the greatest depth. */
function dropCovered(list: PiecePlanes, pair: ShapePair): f64 {
  const cover = pair.plane;
  let kept = 0;
  let deepest = -FAR;
  for (let i = 0; i < list.count; i++) {
    const plane = list.planes[i];
    const a = list.ofA.hulls[plane.wallPart];
    const b = list.ofB.hulls[plane.memberPart];
    const depth = support(a, cover.x, cover.y) + support(b, -cover.x, -cover.y) - dot(cover, b.x - a.x, b.y - a.y);
    deepest = max(deepest, plane.depth);
    if (depth > cover.depth + pair.slop) copy<WallPlane>(list.planes[kept++], plane);
  }
  copy<Axis>(list.planes[kept], cover);
  list.count = kept + 1;
  return deepest;
}
