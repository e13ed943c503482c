// Whether an overlap that a turning piece has come to is a hit. Most pairs can tell alone. At a seam or a one-way
// piece, a very short straight cast along the contact's velocity decides, by its own rules.

import { findWitnessPoint } from "../convex/manifold";
import { max, min } from "../core/arithmetic";
import { allocList } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { edgesOf, isPoint, vertexOffsetX, vertexOffsetY } from "../geometry/hull";
import { dot, setVec2, translate, Vec2 } from "../geometry/primitives";
import { toLocalX, toLocalY } from "../geometry/transform";
import { clamp, FAR, lengthOf } from "../math/math";
import { FLUSH_SLOPS, GRAZING_SLOPS, LEAST_MARGIN, SEARCH_SLOPS } from "../math/tolerances";
import { findContactsOfShapes } from "../narrow-phase/concave-pair";
import { isHiddenWayOut } from "../narrow-phase/hidden-faces";
import { PartContact } from "../narrow-phase/part-contact";
import { collectPiecePairsOfParts } from "../narrow-phase/piece-pairs";
import { allocMoverAgainst, Mover } from "../obstacle/mover";
import { allocObstacles, draftObstacle, greatestDepth, releaseObstacles } from "../obstacle/obstacle-list";
import { Hit, HitKind, isEarlier, labelHit, setHitDistance, setHitNormal, setHitPoint } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { isOneWay, isSolidSide, Piece } from "../world/piece";
import { world } from "../world/world";
import { Advancement, findVelocityAt, placeAtTime, touchDepthOf } from "./advancement";
import { castShapeThroughAll } from "./shape-cast-all";

/** Half the length of that cast, in slops. It is long beside a thin shape's inflation, and too short to curve. */
const STRAIGHT_SLOPS: f64 = 256;
const NO_VERDICT: f64 = -1;

/**
 * For a pair that has just got deeper than it may be, whose fixed piece belongs to the whole body `body`. If that is a
 * hit, `out` gets it. If not, the pair is allowed a greater depth, and can be advanced further.
 */
export function judgeOverlap(out: Hit, pair: Advancement, mover: Mover, body: Piece): bool {
  const velocity = alloc<Vec2>();
  findContactPoint(out, pair);
  findVelocityAt(velocity, pair, out);
  const closing = -dot(pair, velocity.x, velocity.y);
  const isAtFixedCorner = isAtCorner(pair.fixed, out, pair.slop);
  // The normal may then be that of a hidden face.
  const isCornerToCorner =
    isAtFixedCorner && pair.fixed.radius + pair.moving.radius <= pair.slop && isAtCorner(pair.moving, out, pair.slop);
  let allowedDepth: f64 = 0;
  if (!isSolidSide(pair.fixed, pair.x, pair.y) && !isCornerToCorner) {
    allowedDepth = FAR;
  } else if (pair.depth <= pair.inflation && turnsAway(pair, out, closing)) {
    allowedDepth = pair.inflation;
  } else {
    const time = timeOfTouch(pair, closing);
    // On a face, the contact has slid since.
    const slide: f64 = isAtFixedCorner ? 0 : time - pair.time;
    translate(out, slide * (velocity.x + closing * pair.x), slide * (velocity.y + closing * pair.y));
    describeHit(out, pair, mover.shape, time);
    allowedDepth = isAtCutFromInside(pair, mover, body) ? judgeByContact(out, pair, mover, body, velocity) : NO_VERDICT;
    if (allowedDepth === NO_VERDICT)
      allowedDepth = isCornerToCorner || isOneWay(pair.fixed) ? judgeByStraightCast(out, pair, mover, velocity) : 0;
  }
  release(velocity);
  if (allowedDepth > 0) pair.allowedDepth = allowedDepth;
  return allowedDepth === 0;
}

/** `out` gets the point of the fixed piece at which the two touch. */
function findContactPoint(out: Vec2, pair: Advancement): void {
  const fixed = pair.fixed;
  if (!isPoint(fixed.hull)) {
    findWitnessPoint(out, fixed, pair.moving, pair);
    return;
  }
  const center = edgesOf(fixed.hull)[0];
  setVec2(out, fixed.x + vertexOffsetX(fixed, center), fixed.y + vertexOffsetY(fixed, center));
  translate(out, pair.x * fixed.radius, pair.y * fixed.radius);
}

/** Whether the curve of its path may turn a thin piece back before it has truly entered the other. */
function turnsAway(pair: Advancement, contact: Vec2, closing: f64): bool {
  const spin = Math.abs(pair.motion.turn);
  const lever = lengthOf(contact.x - pair.moving.x, contact.y - pair.moving.y);
  const acceleration = spin * (spin * lever + 2 * pair.motion.length);
  return closing <= 0 || closing * closing < 2 * acceleration * (pair.inflation - pair.depth + pair.slop);
}

/** When the outlines touched, from how fast they are closing. */
function timeOfTouch(pair: Advancement, closing: f64): f64 {
  if (closing <= 0) return pair.time;
  const time = clamp(pair.time - (pair.depth - touchDepthOf(pair)) / closing, pair.clearTime, 1);
  return time * closing <= GRAZING_SLOPS * pair.slop && pair.time * closing <= SEARCH_SLOPS * pair.slop ? 0 : time;
}

/** `out` has the contact's point, and gets the hit at a time. */
function describeHit(out: Hit, pair: Advancement, start: Vec2, time: f64): void {
  labelHit(out, pair.fixed, -1, HitKind.Surface);
  setHitNormal(out, pair.x, pair.y);
  setHitPoint(out, start.x + out.x, start.y + out.y);
  setHitDistance(out, time * pair.motion.length, time);
}

/** Whether a point of a piece's outline is at a vertex, or on the rim round one. */
function isAtCorner(piece: Piece, point: Vec2, slop: f64): bool {
  const x = toLocalX(piece, point.x, point.y);
  const y = toLocalY(piece, point.x, point.y);
  const reach = piece.radius + FLUSH_SLOPS * slop;
  let least = FAR;
  for (let i = 0; i < piece.hull.count; i++) {
    const dx = x - piece.scale * edgesOf(piece.hull)[i].x;
    const dy = y - piece.scale * edgesOf(piece.hull)[i].y;
    least = min(least, dx * dx + dy * dy);
  }
  return least <= reach * reach;
}

/** The whole shape in the world, at a time. */
function allocShapeAt(pair: Advancement, mover: Mover, time: f64): Piece {
  const shape = allocCopy<Piece>(mover.shape);
  placeAtTime(shape, pair.motion, time);
  translate(shape, mover.shape.x, mover.shape.y);
  return shape;
}

/** Whether the normal is that of a cut between the pieces of an outline, and the two parts began in each other. */
function isAtCutFromInside(pair: Advancement, mover: Mover, body: Piece): bool {
  const isCut = pair.fixed.surface > 0 || pair.moving.surface > 0;
  if (!isCut || isOneWay(pair.fixed) || !startsInPart(pair, mover, body)) return false;
  const room = allocObstacles();
  const placed = allocMoverAgainst(allocShapeAt(pair, mover, pair.time), body);
  const fixed = allocCopy<Piece>(pair.fixed);
  const moving = allocCopy<Piece>(pair.moving);
  translate(fixed, mover.shape.x, mover.shape.y);
  translate(moving, mover.shape.x, mover.shape.y);
  const obstacle = draftObstacle(room, placed, fixed, moving);
  const isHidden = obstacle !== null && isHiddenWayOut(obstacle, pair, placed);
  releaseObstacles(room);
  return isHidden;
}

function startsInPart(pair: Advancement, mover: Mover, body: Piece): bool {
  const touching = allocObstacles();
  collectPiecePairsOfParts(touching, allocMoverAgainst(mover.shape, body), pair.fixed.part, pair.moving.part);
  const overlaps = !failed() && greatestDepth(touching) > world().tolerance;
  releaseObstacles(touching);
  return overlaps;
}

/**
 * If the shape is sinking into the true surface of the part, `hit` gets that normal, and this is 0. If it is leaving,
 * this is the depth to allow. With no contact, there is `NO_VERDICT`.
 */
function judgeByContact(hit: Hit, pair: Advancement, mover: Mover, body: Piece, velocity: Vec2): f64 {
  const contacts = allocList<PartContact>(Region.PartContacts);
  let allowedDepth = NO_VERDICT;
  findContactsOfShapes(contacts, body, allocShapeAt(pair, mover, pair.time), true);
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts.items[i];
    if (contact.partA !== hit.part || contact.partB !== pair.moving.part) continue;
    setHitNormal(hit, contact.x, contact.y);
    if (dot(contact, velocity.x, velocity.y) < 0) allowedDepth = 0;
    else allowedDepth = contact.depth > pair.depth ? contact.depth : FAR;
  }
  release(contacts);
  return allowedDepth;
}

/**
 * If the straight cast hits the same part, `hit` gets its normal, and this is 0. Otherwise it is the depth to allow.
 */
function judgeByStraightCast(hit: Hit, pair: Advancement, mover: Mover, velocity: Vec2): f64 {
  const shape = allocShapeAt(pair, mover, hit.fraction);
  const time = (STRAIGHT_SLOPS * pair.slop) / max(lengthOf(velocity.x, velocity.y), LEAST_MARGIN);
  translate(shape, -time * velocity.x, -time * velocity.y);
  const hits = allocList<Hit>(Region.StraightHits);
  castShapeThroughAll(hits, mover.filter as BodyFilter, shape, 2 * time * velocity.x, 2 * time * velocity.y, false);
  let first: Hit | null = null;
  for (let i = 0; i < hits.count; i++) {
    const other = hits.items[i];
    if (other.body === hit.body && other.part === hit.part && (first === null || isEarlier(other, first)))
      first = other;
  }
  let allowedDepth: f64 = 0;
  if (first !== null) setHitNormal(hit, first.normalX, first.normalY);
  else if (isOneWay(pair.fixed)) allowedDepth = FAR;
  // A pair that has grazed once, and has sunk further since, is a hit all the same.
  else if (pair.allowedDepth === 0) allowedDepth = max(pair.depth, pair.inflation);
  release(shape);
  return allowedDepth;
}
