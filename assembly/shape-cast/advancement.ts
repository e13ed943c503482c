// Conservative advancement of one convex piece, which turns as it goes, toward another that is fixed.
//
// Each step takes the plane that parts the two, and goes on until a vertex can have crossed that by the target depth.
// Each vertex is followed along its own arc, so a few steps arrive, and a hilt that rests on a wall does not shorten
// them. Time is the share of the whole cast.

import { findSeparation } from "../convex/collide";
import { max, min, signOf } from "../core/arithmetic";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy } from "../core/structs";
import { edgesOf, isPoint, PlacedHull } from "../geometry/hull";
import { support } from "../geometry/measure";
import { Axis, dot, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, setRotation, setTransform, Transform, unrotateX, unrotateY } from "../geometry/transform";
import { FAR } from "../math/math";
import { GRAZING_SLOPS, PLANE_SLOPS, SEARCH_SLOPS, TRANSFORM_NOISE } from "../math/tolerances";
import { Piece } from "../world/piece";

/** In radians. While a piece is inside the other, it is looked at at least this often, to see whether it has left. */
const LEAVING_TURN: f64 = 1.0 / 64.0;

/** One step turns by at most a quarter turn, and this is the tangent of half of that. */
const MOST_TANGENT: f64 = 1;

/** A step (x, y), and a turn about the shape's position that is spread evenly over it. */
@unmanaged
export class Motion extends Vec2 {
  turn: f64;
  length: f64;
  /** No point of the shape goes further than this. */
  travel: f64;
  /** The shape's rotation before it. */
  start: Transform;
}

/** As an `Axis`, the MTV at `time`, inflation included. Its pieces are placed relative to where the cast starts. */
@unmanaged
export class Advancement extends Axis {
  time: f64;
  /** The last time at which the pieces were found no deeper than they may be. */
  clearTime: f64;
  /** How deep they may be until they next part. */
  allowedDepth: f64;
  /** What a thin moving piece is inflated by. */
  inflation: f64;
  slop: f64;
  motion: Motion;
  fixed: Piece;
  moving: Piece;
  /** Whether the normal tells which side of the fixed piece the other is on. Not if both are thin, and began as one. */
  knowsSide: bool;
}

/** `out` gets the shape's pose at a time, relative to where it starts. */
export function placeAtTime(out: Transform, motion: Motion, time: f64): void {
  setRotation(out, time * motion.turn);
  const cos = rotateX(motion.start, out.cos, out.sin);
  setTransform(out, time * motion.x, time * motion.y, cos, rotateY(motion.start, out.cos, out.sin));
}

/** Starts at time 0. The pieces may stay as deep as they are there. */
export function beginAdvancement(pair: Advancement): void {
  setTransform(pair.moving, 0, 0, pair.motion.start.cos, pair.motion.start.sin);
  pair.time = 0;
  pair.clearTime = 0;
  measureDepth(pair);
  pair.knowsSide =
    pair.inflation === 0 || pair.depth <= pair.slop || depthAlongNormal(pair, -1) > SEARCH_SLOPS * pair.slop;
  pair.allowedDepth = pair.depth > pair.slop ? pair.depth : 0;
}

/** Goes on until the pieces are more than a slop deeper than they may be. False if they stay clear up to `end`. */
export function advanceToOverlap(pair: Advancement, end: f64): bool {
  while (pair.clearTime <= end && !failed()) {
    pair.time += findStep(pair);
    if (pair.time >= 1) return false;
    if (isRestingOnSide(pair)) followRestingPair(pair);
    else placeAndMeasure(pair);
    if (pair.depth > pair.allowedDepth + pair.slop) return true;
    if (pair.depth <= 0) {
      pair.allowedDepth = 0;
      pair.knowsSide = true;
    }
    if (pair.depth <= touchDepthOf(pair) + GRAZING_SLOPS * pair.slop) pair.clearTime = pair.time;
  }
  return false;
}

/** The depth at which the true outlines touch, or else overlap as much as they may. */
export function touchDepthOf(pair: Advancement): f64 {
  return max(pair.allowedDepth, pair.inflation);
}

/** `out` gets the velocity of the moving piece at a point. */
export function findVelocityAt(out: Vec2, pair: Advancement, point: Vec2): void {
  const motion = pair.motion;
  setVec2(out, motion.x - motion.turn * (point.y - pair.moving.y), motion.y + motion.turn * (point.x - pair.moving.x));
}

function measureDepth(pair: Advancement): void {
  findSeparation(pair, pair.fixed, pair.moving, FAR);
  pair.depth += pair.inflation;
}

function placeAndMeasure(pair: Advancement): void {
  placeAtTime(pair.moving, pair.motion, pair.time);
  measureDepth(pair);
}

function isRestingOnSide(pair: Advancement): bool {
  return pair.allowedDepth > 0 && pair.allowedDepth <= SEARCH_SLOPS * pair.slop && pair.knowsSide;
}

/**
 * `placeAndMeasure` for pieces that were touching. A thin blade whose hilt rests on a thin wall gets no deeper as it
 * swings through. Its way out just turns round, and then the plane from before is kept.
 */
function followRestingPair(pair: Advancement): void {
  const turns = isOnMovingFace(pair);
  const before = allocCopy<Vec2>(pair);
  if (turns) setVec2(before, unrotateX(pair.moving, pair.x, pair.y), unrotateY(pair.moving, pair.x, pair.y));
  placeAndMeasure(pair);
  if (turns) setVec2(before, rotateX(pair.moving, before.x, before.y), rotateY(pair.moving, before.x, before.y));
  if (pair.depth > 0 && dot(pair, before.x, before.y) < -0.5) {
    setVec2(pair, before.x, before.y);
    pair.depth = depthAlongNormal(pair, 1);
  }
  release(before);
}

/** How far the moving piece must go along `sign` times the normal to be clear. */
function depthAlongNormal(pair: Advancement, sign: f64): f64 {
  const x = sign * pair.x;
  const y = sign * pair.y;
  const offset = x * (pair.fixed.x - pair.moving.x) + y * (pair.fixed.y - pair.moving.y);
  return offset + support(pair.fixed, x, y) + support(pair.moving, -x, -y) + pair.inflation;
}

/** How long the pieces are sure to stay within the target depth. That lies a little past the slop, so steps arrive. */
function findStep(pair: Advancement): f64 {
  const spin = Math.abs(pair.motion.turn);
  const slack = pair.allowedDepth + PLANE_SLOPS * pair.slop - pair.depth;
  let tangent = turnBeforeCrossing(pair, pair.fixed, -1, slack);
  if (tangent < MOST_TANGENT && !isOnMovingFace(pair))
    tangent = max(tangent, turnBeforeCrossing(pair, pair.moving, 1, slack));
  const step = (2 * arctangentFromBelow(tangent)) / spin;
  if (pair.allowedDepth <= SEARCH_SLOPS * pair.slop) return step;
  return min(step, max(pair.depth / pair.motion.travel, LEAVING_TURN / spin));
}

/** Whether the plane is that of a face of the moving piece. It is then best taken to turn with that. */
function isOnMovingFace(pair: Advancement): bool {
  const hull = pair.moving.hull;
  const x = unrotateX(pair.moving, pair.x, pair.y);
  const y = unrotateY(pair.moving, pair.x, pair.y);
  let least = FAR;
  for (let i = 0; i < hull.count; i++)
    least = min(least, Math.abs(edgesOf(hull)[i].normalX + x) + Math.abs(edgesOf(hull)[i].normalY + y));
  return least <= TRANSFORM_NOISE && !isPoint(hull);
}

/**
 * How far the shape can turn before a vertex of one piece has come `slack` nearer to the other's plane than the nearest
 * now is. With `side` 1 the piece is the moving one, and the plane stays. With -1 it is the fixed one, and the plane
 * turns with the other.
 *
 * The answer is the tangent u of half that angle, up to `MOST_TANGENT`. A vertex's room times 1 + u² is a quadratic in
 * u: exactly so without a step, and from below with one.
 */
function turnBeforeCrossing(pair: Advancement, piece: PlacedHull, side: f64, slack: f64): f64 {
  const motion = pair.motion;
  const vertices = edgesOf(piece.hull);
  const count = piece.hull.count;
  const normalX = piece.scale * unrotateX(piece, pair.x, pair.y);
  const normalY = piece.scale * unrotateY(piece, pair.x, pair.y);
  let lowest = FAR;
  for (let i = 0; i < count; i++) lowest = min(lowest, side * dot(vertices[i], normalX, normalY));

  const offsetX = piece.x - pair.moving.x;
  const offsetY = piece.y - pair.moving.y;
  const timePerTangent = 2 / Math.abs(motion.turn);
  const drift = dot(pair, motion.x, motion.y) * timePerTangent;
  const sense = 2 * signOf(motion.turn);
  const sharedRate = drift + sense * (offsetX * pair.y - offsetY * pair.x);
  // As the turning plane sees it, the step turns too.
  const swerve = (1 - side) * motion.length * timePerTangent * (1 + MOST_TANGENT * MOST_TANGENT);
  const sharedBend = MOST_TANGENT * min(drift, 0) - swerve - 2 * side * dot(pair, offsetX, offsetY);
  let tangent = MOST_TANGENT;
  for (let i = 0; i < count; i++) {
    const height = side * dot(vertices[i], normalX, normalY);
    const room = slack + (height - lowest);
    const rate = sharedRate + sense * (vertices[i].x * normalY - vertices[i].y * normalX);
    const bend = sharedBend + room - 2 * height;
    const discriminant = rate * rate - 4 * bend * room;
    if (discriminant <= 0 || (rate >= 0 && bend >= 0)) continue;
    // The first root above 0, in whichever form does not cancel.
    const sum = Math.abs(rate) + Math.sqrt(discriminant);
    tangent = min(tangent, rate < 0 ? (2 * room) / sum : sum / (-2 * bend));
  }
  return tangent;
}

/** For 0 to 1. It falls short by at most 1e-6, and up to 0.5 by 1e-10. It is a Padé approximant. */
function arctangentFromBelow(x: f64): f64 {
  const x2 = x * x;
  const above = 225225 + x2 * (345345 + x2 * (147455 + x2 * 15159));
  return (x * above) / (225225 + x2 * (420420 + x2 * (242550 + x2 * (44100 + x2 * 1225))));
}
