// The time of impact of two bodies that both move in straight lines, without turning.

import { findWitnessPoint, Manifold } from "../convex/manifold";
import { max, min, signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { allocCopy, copy } from "../core/structs";
import { Chord, Doubt, setEntry } from "../geometry/chord";
import { isPoint, ShapeKind } from "../geometry/hull";
import { longestEdgeOf } from "../geometry/measure";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { clamp, FAR, withoutNegativeZero } from "../math/math";
import { LEAST_LENGTH, SEAM_PROBE_DEPTHS, SEARCH_SLOPS, TOUCH_TOLERANCE } from "../math/tolerances";
import { mayLieOnSeam } from "../narrow-phase/hidden-faces";
import { findContactOfPair } from "../narrow-phase/one-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { collectTouching } from "../obstacle/collect";
import { allocMoverAgainst, inflateIfThin, Mover, slopFor } from "../obstacle/mover";
import { depthAlong, Obstacle } from "../obstacle/obstacle";
import { castAtObstacle, findChordFromOrigin } from "../obstacle/obstacle-cast";
import { allocObstacles, draftObstacle, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { findPlanes, firstBlocker, isBlocked, surfaceOf } from "../obstacle/planes";
import { shapesOverlap } from "../overlap/overlap";
import { allocPairsWithBody, nextPair } from "../search/pair-walk";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { allocBodyFacing, comparePieces, hasPieces, Piece } from "../world/piece";
import { world } from "../world/world";

/** Two bodies at the moment that they meet, and the world point (x, y) at which they then touch. */
@unmanaged
export class Impact extends Vec2 {
  /** From a to b. */
  normalX: f64;
  normalY: f64;
  /** The share of the steps that came before. */
  fraction: f64;
  a: i32;
  b: i32;
  partA: i32;
  partB: i32;
}

/** A shape cast of b against a, as a sees it. The volume has the direction of b's relative step. */
@unmanaged
class PairCast extends QueryVolume {
  length: f64;
  /** The depth that makes a contact: the tolerance, but never less than rounding. */
  contactDepth: f64;
  /** To the earliest impact so far, or `FAR`. */
  distance: f64;
  /** The normal and the pieces of that impact, with `moving` still at its start. */
  normal: Vec2;
  fixed: Piece;
  moving: Piece;
  mover: Mover;
  /** Whether some pieces touch at the start, so that the bodies may overlap. */
  startsTouching: bool;
}

/** How deep two bodies are at their impact. They just touch, unless the world has a large tolerance. */
export function depthAtImpact(): f64 {
  return max(world().tolerance - TOUCH_TOLERANCE, 0);
}

/**
 * Whether two bodies have a contact at some time while b goes by (dx, dy) and a stays. `out` gets the first. Of a tile
 * map, only the tiles count that have a layer of `tileMask`, and no role of `skippedTiles`.
 */
export function findImpact(out: Impact, idA: i32, idB: i32, dx: f64, dy: f64, tileMask: i32, skippedTiles: i32): bool {
  const obstacles = allocObstacles();
  const cast = allocPairCast(idA, idB, dx, dy);
  const body = cast.mover.onlyBody as Piece;
  const isConvex = !hasPieces(body) && !hasPieces(cast.mover.shape);
  let map: Piece | null = null;
  if (body.hull.kind === ShapeKind.TileMap) map = body;
  else if (cast.mover.shape.hull.kind === ShapeKind.TileMap) map = cast.mover.shape;
  if (map !== null) {
    map.tileMask &= tileMask;
    map.skippedTiles = skippedTiles;
  }
  out.a = idA;
  out.b = idB;
  if (cast.length <= LEAST_LENGTH) cast.startsTouching = true;
  else if (isConvex) castPieces(cast, obstacles, body, cast.mover.shape);
  else castAllPieces(cast, obstacles, body);

  const startsInOverlap = cast.startsTouching && findImpactAtStart(out, map);
  const meets = startsInOverlap || cast.distance < FAR;
  if (meets && !startsInOverlap) {
    translate(cast.moving, cast.dirX * cast.distance, cast.dirY * cast.distance);
    if (!isConvex) takeTrueSurface(cast, obstacles);
    findWitnessPoint(out, cast.fixed, cast.moving, cast.normal);
    describeImpact(out, cast.normal, cast.distance / cast.length, cast.fixed.part, cast.moving.part);
  }
  releaseObstacles(obstacles);
  return meets;
}

/** Fills in the rest of an impact that has its bodies and its point. */
export function describeImpact(out: Impact, normal: Vec2, fraction: f64, partA: i32, partB: i32): void {
  setVec2(out, withoutNegativeZero(out.x), withoutNegativeZero(out.y));
  out.normalX = withoutNegativeZero(normal.x);
  out.normalY = withoutNegativeZero(normal.y);
  out.fraction = withoutNegativeZero(fraction);
  out.partA = partA;
  out.partB = partB;
}

/** Whether the bodies of an impact overlap where they are. It then gets their deepest contact. */
function findImpactAtStart(impact: Impact, map: Piece | null): bool {
  const contact = alloc<PartContact>();
  const points = alloc<Manifold>();
  findContactOfPair(contact, points, impact.a, impact.b, map);
  const overlaps = points.count > 0;
  if (overlaps) {
    setVec2(impact, 0.5 * (points.x1 + points.x2), 0.5 * (points.y1 + points.y2));
    describeImpact(impact, contact, 0, contact.partA, contact.partB);
  }
  release(contact);
  return overlaps;
}

function allocPairCast(idA: i32, idB: i32, dx: f64, dy: f64): PairCast {
  const cast = alloc<PairCast>();
  const mover = allocMoverAgainst(allocBodyFacing(idB, idA), allocBodyFacing(idA, idB));
  cast.length = aimVolume(cast, dx, dy);
  mover.slop = slopFor(mover.shape, cast.length);
  cast.contactDepth = max(world().tolerance, mover.slop);
  cast.distance = FAR;
  cast.normal = alloc<Vec2>();
  cast.fixed = alloc<Piece>();
  cast.moving = alloc<Piece>();
  cast.mover = mover;
  cast.startsTouching = false;
  return cast;
}

function castAllPieces(cast: PairCast, room: ObstacleList, body: Piece): void {
  const pairs = allocPairsWithBody(cast.mover.shape, body, cast, SEARCH_SLOPS * cast.mover.slop);
  while (nextPair(pairs, min(cast.distance, cast.length))) castPieces(cast, room, pairs.fixed, pairs.moving);
  release(pairs);
}

function castPieces(cast: PairCast, room: ObstacleList, fixed: Piece, moving: Piece): void {
  const obstacle = draftObstacle(room, cast.mover, fixed, moving);
  if (obstacle === null) return;
  if (obstacle.mtv.depth >= -cast.mover.slop) cast.startsTouching = true;
  const chord = alloc<Chord>();
  if (
    castAtObstacle(chord, obstacle, cast, cast.length, cast.contactDepth, depthAtImpact()) ||
    crossesThinPiece(chord, cast, obstacle) ||
    entersSeam(chord, cast, obstacle)
  ) {
    const distance = clamp(chord.enter, 0, cast.length);
    if (distance < cast.distance || (distance === cast.distance && comesFirst(fixed, moving, cast))) {
      cast.distance = distance;
      setVec2(cast.normal, chord.normalX, chord.normalY);
      copy<Piece>(cast.fixed, fixed);
      copy<Piece>(cast.moving, moving);
    }
  }
  release(chord);
}

/** Whether a pair of pieces wins a tie with the earliest so far, so that the order of an index never shows. */
function comesFirst(fixed: Piece, moving: Piece, cast: PairCast): bool {
  const order = comparePieces(fixed, cast.fixed);
  return (order !== 0 ? order : comparePieces(moving, cast.moving)) < 0;
}

/**
 * Whether one piece gets to the other from one side, where the two are too thin ever to have a depth, as a point and a
 * segment are. Like a ray, a step that ends on the piece meets it, and one that starts on it does not. `out` gets that.
 */
function crossesThinPiece(out: Chord, cast: PairCast, obstacle: Obstacle): bool {
  const margin = cast.contactDepth;
  if (obstacle.hull.radius > margin || isPoint(obstacle.hull)) return false;
  const face = longestEdgeOf(obstacle.hull);
  const sign = -signOf(face.normalX * cast.dirX + face.normalY * cast.dirY);
  const x = sign * face.normalX;
  const y = sign * face.normalY;
  const gap = -depthAlong(obstacle, x, y);
  const closing = -(x * cast.dirX + y * cast.dirY);
  if (gap <= margin || gap > closing * cast.length + margin) return false;
  if (depthAlong(obstacle, -x, -y) - gap > 2 * margin) return false;
  if (!findChordFromOrigin(out, obstacle, obstacle.hull.radius, cast.mover.slop, cast.dirX, cast.dirY)) return false;
  setEntry(out, gap / closing, x, y, Doubt.None);
  return true;
}

/**
 * Whether a thin shape enters a seam, where it has no depth in either piece. The whole surface decides, a little way
 * in. `out` gets the entry. The obstacle may be overwritten.
 */
function entersSeam(out: Chord, cast: PairCast, obstacle: Obstacle): bool {
  const mover = cast.mover;
  if (!mayLieOnSeam(obstacle.fixed, obstacle.moving, mover.slop)) return false;
  if (!findChordFromOrigin(out, obstacle, obstacle.hull.radius, cast.contactDepth, cast.dirX, cast.dirY)) return false;
  if (out.exit <= 0 || out.enter >= cast.length || out.enter > cast.distance) return false;
  const inside = min(max(out.enter, 0) + SEAM_PROBE_DEPTHS * cast.contactDepth, cast.length);
  const probe = allocCopy<Piece>(mover.shape);
  translate(probe, cast.dirX * inside, cast.dirY * inside);
  const overlaps = shapesOverlap(mover.onlyBody as Piece, probe);
  release(probe);
  return overlaps;
}

/**
 * Corrects an impact's normal and pieces from all that is touched there. At a seam, a piece may have been entered by a
 * face that its neighbour hides.
 */
function takeTrueSurface(cast: PairCast, touching: ObstacleList): void {
  const dx = cast.dirX * cast.length;
  const dy = cast.dirY * cast.length;
  translate(cast.mover.shape, cast.dirX * cast.distance, cast.dirY * cast.distance);
  inflateIfThin(cast.mover);
  collectTouching(touching, cast.mover);
  findPlanes(touching);
  const blocker = firstBlocker(touching, dx, dy);
  if (blocker === null) return;
  let surface = surfaceOf(touching, blocker, dx, dy);
  // A point in an inner corner can lie on a hidden face, with the other wall right in front of that.
  for (let i = 0; i < blocker.planeCount && isBlocked(touching, surface.x, surface.y); i++)
    if (!isBlocked(touching, blocker.planes[i].x, blocker.planes[i].y)) surface = blocker.planes[i];
  copy<Vec2>(cast.normal, surface);
  copy<Piece>(cast.fixed, blocker.fixed);
  copy<Piece>(cast.moving, blocker.moving);
}
