// The least shift that frees the mover from all obstacles at once.
//
// To be clear of a convex obstacle is to be outside one of its planes. So the search takes the deepest
// obstacle, tries each of its planes in turn, finds the least shift that satisfies the planes chosen so far,
// and goes on from there (branch and bound). Hidden faces lead into the next obstacle, and lose.

import { findNearestEdge } from "../concave/outline";
import { Axis, Edge, Obstacle, Placed, Scratch } from "../layout";
import { FAR, PARALLEL } from "../math/precision";
import { clamp, greater, lengthOf, lesser } from "../math/scalar";
import { chordEnter, chordExit } from "../narrow/chord";
import { gapTo, nearestX, nearestY } from "../narrow/nearest";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { slop } from "../query/search";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { boundPlaced, thicknessOf } from "../shape/measure";
import { movePlaced, placedX, placedY, shiftPlaced } from "../shape/placed";
import { addTo, running } from "../store/regions";
import { beamCentre } from "../tree/beam";
import {
  deepestObstacle,
  depthAfter,
  depthIn,
  gather,
  greatestDepth,
  lineSinks,
  obstacleAt,
  obstacleCount,
  rimOf,
  shapeOf,
  survey,
} from "./obstacles";
import { along, depthAlong, planeDepth, planeX, planeY, setPlane } from "./planes";

/** The best shift so far. `BEST` is its length, or the bound on it. */
const BEST_X: i32 = Scratch.EscapeState;
const BEST_Y: i32 = BEST_X + 8;
const BEST: i32 = BEST_X + 16;
/** Planes deeper than this are not tried. */
const DEEPEST_PLANE: i32 = BEST_X + 24;
/** A path that gets this deep into an obstacle goes through it. */
const WALL_DEPTH: i32 = BEST_X + 32;
const FOUND: i32 = BEST_X + 40;
const BUDGET: i32 = BEST_X + 44;

const MOST_CHOSEN: i32 = 32;
/** The plane trials that one search may make. It then settles for the best so far. */
const TRIALS: i32 = 600;
/** A body that is not buried is pushed at most this many times its depth, which frees it from a 7° wedge. */
const WEDGE_REACH: f64 = 16;
const MARCH_DIRECTIONS: i32 = 8;
const MOST_MARCH_STEPS: i32 = 1 << 16;

export function escapeX(): f64 {
  return f64At(BEST_X);
}

export function escapeY(): f64 {
  return f64At(BEST_Y);
}

function keepShift(x: f64, y: f64): void {
  setF64(BEST_X, x);
  setF64(BEST_Y, y);
  setF64(BEST, lengthOf(x, y));
  setI32(FOUND, 1);
}

/** The optimum broke the new plane, so the next one lies on it: a problem in one dimension. */
function tryPlane(chosen: i32, nx: f64, ny: f64, depth: f64): void {
  if (depth >= f64At(BEST) || depth > f64At(DEEPEST_PLANE) || chosen === MOST_CHOSEN || i32At(BUDGET) <= 0) return;
  addTo(BUDGET, -1);
  let low = -FAR;
  let high = FAR;
  for (let plane: i32 = Scratch.Chosen; plane < Scratch.Chosen + chosen * Axis.Size; plane += Axis.Size) {
    const lack = planeDepth(plane) - depth * along(plane, nx, ny);
    const gain = along(plane, -ny, nx);
    if (Math.abs(gain) <= PARALLEL || (lack <= 0.25 * slop() && Math.abs(gain) * f64At(BEST) <= 0.25 * slop())) {
      if (lack > 0.25 * slop()) return;
    } else if (gain > 0) {
      low = greater(low, lack / gain);
    } else {
      high = lesser(high, lack / gain);
    }
  }
  if (low > high + 0.25 * slop()) return;
  const run = clamp(0, low, high);
  const x = nx * depth - ny * run;
  const y = ny * depth + nx * run;
  if (lengthOf(x, y) >= f64At(BEST)) return;
  setPlane(Scratch.Chosen + chosen * Axis.Size, nx, ny, depth);
  explore(chosen + 1, x, y);
}

function explore(chosen: i32, x: f64, y: f64): void {
  let deepest = 0;
  let most = 0.75 * slop();
  for (let i = 0; i < obstacleCount(); i++) {
    const depth = depthAfter(obstacleAt(i), x, y);
    if (depth > most) {
      most = depth;
      deepest = obstacleAt(i);
    }
  }
  if (deepest === 0) {
    if (!goesThroughWall(x, y)) keepShift(x, y);
    return;
  }
  depthAfter(deepest, x, y);
  const nx = nearestX();
  const ny = nearestY();
  tryPlane(chosen, nx, ny, most + nx * x + ny * y);
  const shape = shapeOf(deepest);
  for (let edge = firstEdge(shape); edge < edgesEnd(shape) && edgeCount(shape) > 1; edge += Edge.Size) {
    // Parallel edges lie side by side, and one of them is enough.
    const repeats =
      edge > firstEdge(shape) &&
      normalX(edge) === normalX(edge - Edge.Size) &&
      normalY(edge) === normalY(edge - Edge.Size);
    if (repeats || (normalX(edge) === nx && normalY(edge) === ny)) continue;
    tryPlane(chosen, normalX(edge), normalY(edge), rimOf(deepest) - gapTo(edge, 1, 0, 0));
  }
  if (edgeCount(shape) === 1) {
    // A disc has no faces, and its one tangent may lead into a wall.
    tryPlane(chosen, -ny, nx, depthAlong(deepest, -ny, nx));
    tryPlane(chosen, ny, -nx, depthAlong(deepest, ny, -nx));
  }
  // A tangent keeps further off a round rim than it must, so the one nearest the best shift may better it.
  for (let before = FAR; rimOf(deepest) > 2 * slop() && i32At(FOUND) !== 0 && f64At(BEST) < before - slop(); ) {
    before = f64At(BEST);
    const depth = depthAfter(deepest, escapeX(), escapeY());
    if (depth < -slop()) tryPlane(chosen, nearestX(), nearestY(), depthAlong(deepest, nearestX(), nearestY()));
  }
}

function goesThroughWall(x: f64, y: f64): bool {
  const length = lengthOf(x, y);
  if (f64At(WALL_DEPTH) === FAR || length === 0) return false;
  for (let i = 0; i < obstacleCount(); i++) {
    const depth = greater(f64At(WALL_DEPTH), depthIn(obstacleAt(i)) + slop());
    if (lineSinks(obstacleAt(i), depth, x / length, y / length) && chordExit() > 0 && chordEnter() < length)
      return true;
  }
  return false;
}

/** Looks for a shift shorter than `bound`, unless too many obstacles are that near. */
function searchWithin(bound: f64, most: i32): bool {
  setF64(BEST, bound);
  setI32(BUDGET, TRIALS);
  if (gather(bound, most) && running()) explore(0, 0, 0);
  return i32At(FOUND) !== 0;
}

/** How thick the mover is where it is deepest, with the inflation of a thin one. */
function thicknessAt(obstacle: i32): f64 {
  return thicknessOf(obstacle + Obstacle.Mover) + f64At(obstacle + Obstacle.Inflation);
}

/**
 * After a survey that found an overlap: looks for the least way out that is shorter than `bound`, crosses no
 * wall, and leaves each obstacle by a plane no deeper than `deepestPlane`.
 */
export function findNearbyEscape(bound: f64, deepestPlane: f64): bool {
  const most = 256 + 8 * obstacleCount();
  const usual = 1.5 * greatestDepth();
  setI32(FOUND, 0);
  setF64(DEEPEST_PLANE, deepestPlane);
  setF64(WALL_DEPTH, 0.99 * thicknessAt(deepestObstacle()));
  return (usual < bound && searchWithin(usual, most)) || searchWithin(bound, most);
}

/** After a survey that found an overlap: finds a way out that is shorter than `bound`, whatever it crosses. */
export function findAnyEscape(bound: f64): bool {
  const most = 256 + 8 * obstacleCount();
  const depth = greatestDepth();
  setI32(FOUND, 0);
  setF64(DEEPEST_PLANE, FAR);
  setF64(WALL_DEPTH, FAR);
  if (searchWithin(lesser(1.5 * depth + slop(), bound), most)) return true;
  // Deep in a solid mass the search would branch too often, so straight lines give it a bound first.
  marchOut(4 * (depth + slop()), bound);
  if (i32At(FOUND) !== 0) return searchWithin(f64At(BEST), most);
  return bound < FAR && searchWithin(bound, most);
}

/** Tries the faces of the deepest obstacle as directions, further and further, until one gets clear. */
function marchOut(firstBound: f64, lastBound: f64): void {
  survey(0, 0);
  if (obstacleCount() === 0) return;
  const deepest = deepestObstacle();
  const shape = shapeOf(deepest);
  let end: i32 = Scratch.Chosen + Axis.Size;
  setPlane(Scratch.Chosen, planeX(deepest + Obstacle.WayOut), planeY(deepest + Obstacle.WayOut), 0);
  if (i32At(deepest + Obstacle.Fixed + Placed.Outline) !== 0) {
    boundPlaced(Scratch.PieceBeam, deepest + Obstacle.Mover, 0);
    findNearestEdge(deepest + Obstacle.Fixed, beamCentre(Scratch.PieceBeam, 0), beamCentre(Scratch.PieceBeam, 1));
    setPlane(Scratch.Chosen, nearestX(), nearestY(), 0);
  }
  const stride = (((edgeCount(shape) - 1) >> 3) + 1) * Edge.Size;
  for (
    let edge = firstEdge(shape);
    edge < edgesEnd(shape) && end <= Scratch.Chosen + MARCH_DIRECTIONS * Axis.Size;
    edge += stride
  ) {
    if (along(end - Axis.Size, normalX(edge), normalY(edge)) > 1 - PARALLEL) continue;
    setPlane(end, normalX(edge), normalY(edge), 0);
    end += Axis.Size;
  }
  setI32(BUDGET, MOST_MARCH_STEPS);
  for (let bound = firstBound; i32At(FOUND) === 0 && i32At(BUDGET) > 0 && running(); bound *= 2) {
    setF64(BEST, lesser(bound, lastBound));
    for (let line: i32 = Scratch.Chosen; line < end; line += Axis.Size) marchAlong(line);
    if (bound >= lastBound) return;
  }
}

/** Goes on along a line, whose depth is how far it has got, until it is clear or past the bound. */
function marchAlong(line: i32): void {
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  while (planeDepth(line) < f64At(BEST) && i32At(BUDGET) > 0 && running()) {
    addTo(BUDGET, -1);
    movePlaced(Scratch.Mover, x + planeX(line) * planeDepth(line), y + planeY(line) * planeDepth(line));
    survey(0, 0);
    let step: f64 = 0;
    for (let i = 0; i < obstacleCount(); i++) {
      const obstacle = obstacleAt(i);
      if (depthIn(obstacle) > slop() && lineSinks(obstacle, 0, planeX(line), planeY(line)))
        step = greater(step, chordExit());
    }
    if (step === 0) keepShift(planeX(line) * planeDepth(line), planeY(line) * planeDepth(line));
    setF64(line + Axis.Depth, step === 0 ? FAR : planeDepth(line) + step);
  }
  movePlaced(Scratch.Mover, x, y);
}

/**
 * After a survey: frees the mover if it overlaps anything, and says whether the survey is now out of date.
 * One that is merely squeezed stays where it is rather than leap to the end of its corridor.
 */
export function freeMover(): bool {
  const depth = greatestDepth();
  if (depth <= slop()) return false;
  const isBuried = depth >= 0.99 * thicknessAt(deepestObstacle());
  if (isBuried ? findAnyEscape(FAR) : findNearbyEscape(WEDGE_REACH * depth, FAR))
    shiftPlaced(Scratch.Mover, escapeX(), escapeY());
  return true;
}
