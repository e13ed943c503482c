// The world as the mover meets it. Each nearby pair of pieces becomes one obstacle: the convex set of shifts
// at which they overlap. The mover is then a point at the origin, whatever its shape.

import {
  Axis,
  Convex,
  Head,
  Limit,
  Meet,
  Obstacle,
  Placed,
  Region,
  Scratch,
  Search,
  Solidity,
  Status,
} from "../layout";
import { FAR } from "../math/precision";
import { greater, lengthOf, lesser, lesserInt, quotient } from "../math/scalar";
import { chordEnter, chordExit, findChord } from "../narrow/chord";
import { differenceBytes, writeDifference } from "../narrow/difference";
import { findNearest, nearestDistance, nearestX, nearestY } from "../narrow/nearest";
import { copyBytes, f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { meets, slop, visitPairs } from "../query/search";
import { thicknessOf } from "../shape/measure";
import { bodyOf, comparePieces, convexOf, isOneWay, placeBody, radiusOf } from "../shape/placed";
import { addTo, halt, regionAt, reserve, reserveItems, running } from "../store/regions";
import { aimBeam, endSearch, limitSearch } from "../tree/beam";
import { dropPassed, solidityOf } from "./one-way";

/** Obstacles within this distance are listed. */
const RANGE: i32 = Scratch.SurveyState;
const DIR_X: i32 = RANGE + 8;
const DIR_Y: i32 = RANGE + 16;
const LENGTH: i32 = RANGE + 24;
/** How far the mover gets before it meets an obstacle that is not listed. */
const CLEARANCE: i32 = RANGE + 32;
const MOST_LISTED: i32 = RANGE + 40;

export function obstacleCount(): i32 {
  return i32At(Head.ObstacleCount);
}

export function obstacleAt(index: i32): i32 {
  return i32At(regionAt(Region.ObstacleOrder) + index * 4);
}

export function shapeOf(obstacle: i32): i32 {
  return obstacle + Obstacle.Shape;
}

export function rimOf(obstacle: i32): f64 {
  return f64At(obstacle + Obstacle.Shape + Convex.Radius);
}

/** Negative if the mover is clear of it. */
export function depthIn(obstacle: i32): f64 {
  return f64At(obstacle + Obstacle.WayOut + Axis.Depth);
}

/** The depth after a shift. Leaves the way out in `Scratch.Nearest`. */
export function depthAfter(obstacle: i32, x: f64, y: f64): f64 {
  findNearest(shapeOf(obstacle), 1, x, y);
  return rimOf(obstacle) - nearestDistance();
}

/** Whether a line from the origin gets deeper than `depth`. Leaves the chord in `Scratch.Crossing`. */
export function lineSinks(obstacle: i32, depth: f64, dirX: f64, dirY: f64): bool {
  return findChord(shapeOf(obstacle), 1, rimOf(obstacle) - depth, 0, 0, 0, dirX, dirY) && chordEnter() < chordExit();
}

export function deepestObstacle(): i32 {
  let deepest = 0;
  for (let i = 0; i < obstacleCount(); i++) {
    if (deepest === 0 || depthIn(obstacleAt(i)) > depthIn(deepest)) deepest = obstacleAt(i);
  }
  return deepest;
}

export function greatestDepth(): f64 {
  return obstacleCount() > 0 ? depthIn(deepestObstacle()) : -FAR;
}

/** The obstacle's fixed piece, whole again: an inline core has since been overwritten. */
export function fixedPieceOf(obstacle: i32): i32 {
  const head = obstacle + Obstacle.Fixed;
  if (convexOf(head) !== Scratch.Other + Placed.Inline || i32At(Scratch.Searching + Search.Only) !== 0) return head;
  placeBody(Scratch.Restored, bodyOf(head));
  return Scratch.Restored;
}

/** Builds an obstacle after the listed ones, without listing it. 0 if there is no room. */
export function draftObstacle(fixed: i32, mover: i32): i32 {
  const used = i32At(Head.ObstacleBytes);
  if (!reserve(Region.Obstacles, toF64(used) + toF64(Obstacle.Shape + differenceBytes(fixed, mover)))) return 0;
  const obstacle = regionAt(Region.Obstacles) + used;
  writeDifference(shapeOf(obstacle), fixed, mover);
  // A mover with no thickness would have no depth in a seam, nor across a segment, and slip through.
  const least = f64At(Scratch.Searching + Search.LeastThickness);
  const inflation = radiusOf(mover) < least ? greater(least - thicknessOf(mover), 0) : 0;
  setF64(obstacle + Obstacle.Inflation, inflation);
  setF64(shapeOf(obstacle) + Convex.Radius, rimOf(obstacle) + inflation);
  setF64(obstacle + Obstacle.WayOut + Axis.Depth, depthAfter(obstacle, 0, 0));
  setF64(obstacle + Obstacle.WayOut + Axis.X, nearestX());
  setF64(obstacle + Obstacle.WayOut + Axis.Y, nearestY());
  return obstacle;
}

function listObstacle(obstacle: i32, fixed: i32, mover: i32): void {
  const count = obstacleCount();
  if (!reserveItems(Region.ObstacleOrder, count + 1, 4)) return;
  copyBytes(obstacle + Obstacle.Fixed, fixed, Placed.Inline);
  copyBytes(obstacle + Obstacle.Mover, mover, Placed.Inline);
  setI32(regionAt(Region.ObstacleOrder) + count * 4, obstacle);
  setI32(Head.ObstacleCount, count + 1);
  addTo(Head.ObstacleBytes, Obstacle.Shape + differenceBytes(fixed, mover));
  if (count >= i32At(MOST_LISTED)) endSearch();
  else if (count >= Limit.TouchedPieces) halt(Status.TooManyPieces);
}

function surveyPair(fixed: i32, mover: i32): bool {
  // A survey of one body is for contacts, to which all pieces are solid.
  const oneWay = (isOneWay(fixed) || isOneWay(mover)) && i32At(Scratch.Searching + Search.Only) === 0;
  if (oneWay && meets(Meet.NoOneWays)) return true;
  const obstacle = draftObstacle(fixed, mover);
  if (obstacle === 0) return false;
  const solidity = oneWay ? solidityOf(obstacle, fixed, mover) : Solidity.Solid;
  const isPassed = solidity === Solidity.Passed;
  setI32(obstacle + Obstacle.Firmness, solidity);
  const isListed = depthIn(obstacle) >= -(isPassed ? slop() : f64At(RANGE));
  if (isListed) listObstacle(obstacle, fixed, mover);
  if (isListed || isPassed) return true;
  // What the mover never enters by more than the slop is no obstacle. So it passes over seams.
  const dirX = f64At(DIR_X);
  const dirY = f64At(DIR_Y);
  if (f64At(LENGTH) === 0 || !lineSinks(obstacle, slop(), dirX, dirY)) return true;
  if (chordExit() <= 0 || chordEnter() >= f64At(LENGTH)) return true;
  lineSinks(obstacle, 0, dirX, dirY);
  setF64(CLEARANCE, lesser(f64At(CLEARANCE), greater(chordEnter(), 0)));
  limitSearch(f64At(CLEARANCE));
  return true;
}

function comesBefore(a: i32, b: i32): bool {
  let order = comparePieces(a + Obstacle.Fixed, b + Obstacle.Fixed);
  if (order === 0) order = i32At(b + Obstacle.Firmness) - i32At(a + Obstacle.Firmness);
  return (order !== 0 ? order : comparePieces(a + Obstacle.Mover, b + Obstacle.Mover)) < 0;
}

/** A shell sort, so that nothing after it depends on the order in which the index gave them. */
export function sortObstacles(before: (a: i32, b: i32) => bool): void {
  const order = regionAt(Region.ObstacleOrder);
  let gap = 1;
  while (gap * 3 < obstacleCount()) gap = gap * 3 + 1;
  for (; gap > 0; gap = quotient(gap, 3)) {
    for (let i = gap; i < obstacleCount(); i++) {
      const obstacle = obstacleAt(i);
      let place = i;
      for (; place >= gap && before(obstacle, obstacleAt(place - gap)); place -= gap)
        setI32(order + place * 4, obstacleAt(place - gap));
      setI32(order + place * 4, obstacle);
    }
  }
}

function search(range: f64, most: i32, dx: f64, dy: f64): void {
  const length = lengthOf(dx, dy);
  setF64(RANGE, range);
  setF64(DIR_X, length > 0 ? dx / length : 0);
  setF64(DIR_Y, length > 0 ? dy / length : 0);
  setF64(LENGTH, length);
  setF64(CLEARANCE, length);
  setI32(MOST_LISTED, most);
  setI32(Head.ObstacleCount, 0);
  setI32(Head.ObstacleBytes, 0);
  aimBeam(Scratch.BodyBeam, f64At(DIR_X), f64At(DIR_Y), length);
  visitPairs(range + 4 * slop(), surveyPair);
  if (obstacleCount() === 0 || obstacleCount() > most || !running()) return;
  sortObstacles(comesBefore);
  dropPassed();
}

/** Lists the obstacles that the mover touches. Returns the share of a step that the others leave clear. */
export function survey(dx: f64, dy: f64): f64 {
  search(slop(), 0x7fffffff, dx, dy);
  return f64At(CLEARANCE) < f64At(LENGTH) ? f64At(CLEARANCE) / f64At(LENGTH) : 1;
}

/** Lists the obstacles within `range`. False, with an unfinished list, if there are more than `most`. */
export function gather(range: f64, most: i32): bool {
  const bounded = lesserInt(most, Limit.TouchedPieces);
  search(range, bounded, 0, 0);
  return obstacleCount() <= bounded;
}
