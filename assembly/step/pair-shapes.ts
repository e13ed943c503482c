// The plane of a pair that the vector loop has left in doubt.

import { max, min } from "../core/arithmetic";
import { allocList } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { arePlainCircles, Crowd, PairDetail, PairPlane, thicknessAt } from "../crowd/crowd";
import { scatterDirection } from "../crowd/scatter";
import { shareToCircle } from "../geometry/closest-point";
import { dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { allocReport } from "../mover/report";
import { allocResponse, ResponseKind } from "../mover/response";
import { freeAndTravel } from "../mover/travel";
import { eitherHasPieces, findPartContacts } from "../narrow-phase/concave-pair";
import { deepestOf } from "../narrow-phase/one-pair";
import { PartContact } from "../narrow-phase/part-contact";
import { allocMover } from "../obstacle/mover";
import { Hit } from "../query/hit";
import { allocFilterOfOnly } from "../search/filter";
import { Flag, flagsOf, positionOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { slopAt, world } from "../world/world";
import { isCrossed, measurePieces, ShapePair } from "./piece-planes";

/** As the `strength` of a plane, this says that it is only the deepest contact of a pair with pieces. */
const PROVISIONAL: f64 = -1;
/** Bodies that are pressed by more others than this get nothing from the whole way out of one. */
const MOST_LOAD_FOR_WAY_OUT: f64 = 1.5;

/**
 * Replaces a plane, which may get its members the other way round. `outParts` gets the parts that it lies between. With
 * `defers`, the search for a way out is left to `findWaysOut`.
 */
export function measureShapes(plane: PairPlane, outParts: PairDetail, crowd: Crowd, defers: bool): void {
  const members = crowd.members;
  if (members[plane.a].id > members[plane.b].id) {
    const b = plane.a;
    plane.a = plane.b;
    plane.b = b;
    setVec2(plane, -plane.x, -plane.y);
  }
  const a = members[plane.a];
  const b = members[plane.b];
  const flags = crowd.isAllCircles ? 0 : flagsOf(a.id) | flagsOf(b.id);
  const pair = allocShapePair(plane, outParts, crowd);
  if (arePlainCircles(flags)) {
    measureCircles(pair, b.x - a.x, b.y - a.y, a.radius + b.radius);
  } else if ((flags & Flag.OneWay) !== 0) {
    setAxis(plane, 1, 0, -FAR);
    measureByMove(pair);
  } else if (!measurePieces(pair)) {
    takeDeepestContact(pair);
    if (defers && plane.depth > 0) {
      plane.strength = PROVISIONAL;
      crowd.hasProvisionalPlanes = true;
    } else {
      measureByMove(pair);
    }
  }
  if (plane.depth <= world().tolerance) plane.depth = min(plane.depth, 0);
  release(pair);
}

/** Finishes the provisional planes of a range of pairs, once the members have their loads. */
export function findWaysOut(crowd: Crowd, first: i32, end: i32): void {
  for (let i = first; i < end && !failed(); i++) {
    const plane = crowd.pairs[i];
    if (plane.strength !== PROVISIONAL || max(crowd.loads[plane.a], crowd.loads[plane.b]) > MOST_LOAD_FOR_WAY_OUT)
      continue;
    const pair = allocShapePair(plane, crowd.details[i], crowd);
    measureByMove(pair);
    release(pair);
  }
}

function allocShapePair(plane: PairPlane, parts: PairDetail, crowd: Crowd): ShapePair {
  const pair = alloc<ShapePair>();
  const stepA = crowd.displacements[plane.a];
  const stepB = crowd.displacements[plane.b];
  const thickness = thicknessAt(crowd, plane.a) + thicknessAt(crowd, plane.b);
  const travel = lengthOf(stepA.x, stepA.y) + lengthOf(stepB.x, stepB.y);
  setVec2(pair, stepB.x - stepA.x, stepB.y - stepA.y);
  pair.a = crowd.members[plane.a].id;
  pair.b = crowd.members[plane.b].id;
  pair.plane = plane;
  pair.parts = parts;
  pair.slop = slopAt(crowd.members[plane.b], thickness, travel);
  pair.reach = crowd.marginShare * thickness + travel + pair.slop;
  // The way out of one piece may lead into another. It is no longer than that out of their bounds.
  if (!crowd.isAllCircles && eitherHasPieces(pair.a, pair.b)) pair.reach += max(plane.depth, 0);
  return pair;
}

/** (x, y) leads from a to b. */
function measureCircles(pair: ShapePair, x: f64, y: f64, radius: f64): void {
  const plane = pair.plane;
  if (lengthOf(x, y) <= LEAST_LENGTH) {
    scatterDirection(plane, pair.a, pair.b);
    plane.depth = radius;
  } else if (plane.depth < 0 && isCrossed(pair, plane) && dot(pair, pair.x, pair.y) > 0) {
    const share = shareToCircle(x, y, pair, radius);
    const distance = lengthOf(x + share * pair.x, y + share * pair.y);
    if (distance <= LEAST_LENGTH) return;
    setVec2(plane, (x + share * pair.x) / distance, (y + share * pair.y) / distance);
    plane.depth = min(radius - dot(plane, x, y), 0);
  }
}

/** This plane stands unless a move frees the pair. Two convex bodies come here only if they are apart. */
function takeDeepestContact(pair: ShapePair): void {
  const contacts = allocList<PartContact>(Region.PartContacts);
  if (eitherHasPieces(pair.a, pair.b)) findPartContacts(contacts, pair.a, pair.b);
  const contact = deepestOf(contacts);
  setAxis(pair.plane, 1, 0, -FAR);
  if (contact !== null && !failed()) {
    setAxis(pair.plane, contact.x, contact.y, contact.depth);
    pair.parts.partA = contact.partA;
    pair.parts.partB = contact.partB;
  }
  release(contacts);
}

/** Moves b along the step against a, as `move` would. If that stops it, the plane leads there from the step's end. */
function measureByMove(pair: ShapePair): void {
  const plane = pair.plane;
  const hits = allocList<Hit>(Region.Output);
  const mover = allocMover(allocWholeBody(pair.b), allocFilterOfOnly(pair.a, pair.b), pair.reach);
  const slide = allocResponse(ResponseKind.Slide, 0);
  freeAndTravel(alloc<Vec2>(), mover, pair.x, pair.y, slide, allocReport(hits, pair.b, false));
  const x = mover.shape.x - positionOf(pair.b).x;
  const y = mover.shape.y - positionOf(pair.b).y;
  const length = lengthOf(x - pair.x, y - pair.y);
  if (length > mover.slop && !failed()) {
    setVec2(plane, (x - pair.x) / length, (y - pair.y) / length);
    plane.depth = min(dot(plane, x, y), plane.depth > 0 ? FAR : 0);
    if (hits.count > 0) pair.parts.partA = hits.items[0].part;
    if (hits.count > 0) pair.parts.partB = hits.items[0].moverPart;
  }
  release(hits);
}
