// What the touched obstacles allow. Each has a few planes that the mover is on or outside of, and any
// step that keeps outside one of them is safe from it. At a seam, the next box offers its top as well
// as its side, so a body sliding along the floor is not caught.

import { Axis, Edge, Obstacle, Region } from "../layout";
import { PARALLEL } from "../math/precision";
import { greater, lesser, lesserInt } from "../math/scalar";
import { gapTo } from "../narrow/nearest";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { slop } from "../query/search";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { coreReach } from "../shape/measure";
import { regionAt, reserve } from "../store/regions";
import { depthIn, obstacleAt, obstacleCount, rimOf, shapeOf } from "./obstacles";

/** How deep behind a plane the mover may be, in slops: a little more than a sweep lets it sink. */
const PLANE_SLOPS: f64 = 1.25;
/** Normals whose cross product is below this belong to one surface. It covers an angle rounded to f32. */
const SAME_SURFACE: f64 = 1e-6;
/** A fine curve has many edges within the slop, which all say much the same. */
const MOST_PLANES: i32 = 8;
/** Keeps the work linear for a body that is wedged among thousands of pieces. */
export const MOST_COMPARED: i32 = 256;

export function planeX(plane: i32): f64 {
  return f64At(plane + Axis.X);
}

export function planeY(plane: i32): f64 {
  return f64At(plane + Axis.Y);
}

export function planeDepth(plane: i32): f64 {
  return f64At(plane + Axis.Depth);
}

export function setPlane(plane: i32, x: f64, y: f64, depth: f64): void {
  setF64(plane + Axis.X, x);
  setF64(plane + Axis.Y, y);
  setF64(plane + Axis.Depth, depth);
}

export function along(plane: i32, x: f64, y: f64): f64 {
  return planeX(plane) * x + planeY(plane) * y;
}

export function firstPlane(obstacle: i32): i32 {
  return i32At(obstacle + Obstacle.FirstPlane);
}

export function planesEnd(obstacle: i32): i32 {
  return i32At(obstacle + Obstacle.PlanesEnd);
}

/** How far the mover must go along a unit direction to be clear of an obstacle's plane with that normal. */
export function depthAlong(obstacle: i32, x: f64, y: f64): f64 {
  return coreReach(shapeOf(obstacle), x, y) + rimOf(obstacle);
}

export function sameDirection(plane: i32, x: f64, y: f64, within: f64): bool {
  return along(plane, x, y) > 0 && Math.abs(planeX(plane) * y - planeY(plane) * x) <= within;
}

function hasPlane(obstacle: i32, x: f64, y: f64, within: f64): bool {
  for (let plane = firstPlane(obstacle); plane < planesEnd(obstacle); plane += Axis.Size) {
    if (sameDirection(plane, x, y, within)) return true;
  }
  return false;
}

function addPlane(obstacle: i32, x: f64, y: f64, depth: f64): void {
  const end = planesEnd(obstacle);
  if (end - firstPlane(obstacle) === MOST_PLANES * Axis.Size || hasPlane(obstacle, x, y, PARALLEL)) return;
  setPlane(end, x, y, depth);
  setI32(obstacle + Obstacle.PlanesEnd, end + Axis.Size);
}

/** Gives each listed obstacle its planes. False if there is no room. */
export function findPlanes(): bool {
  if (!reserve(Region.Planes, toF64(obstacleCount()) * toF64(MOST_PLANES * Axis.Size))) return false;
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    const first = regionAt(Region.Planes) + i * MOST_PLANES * Axis.Size;
    setI32(obstacle + Obstacle.FirstPlane, first);
    setI32(obstacle + Obstacle.PlanesEnd, first);
    setI32(obstacle + Obstacle.Blocks, 0);
    const shape = shapeOf(obstacle);
    const deepest = greater(PLANE_SLOPS * slop(), depthIn(obstacle) + (PLANE_SLOPS - 1) * slop());
    for (let edge = firstEdge(shape); edge < edgesEnd(shape) && edgeCount(shape) > 1; edge += Edge.Size) {
      const depth = rimOf(obstacle) - gapTo(edge, 1, 0, 0);
      if (depth <= deepest) addPlane(obstacle, normalX(edge), normalY(edge), depth);
    }
    // Just off a sharp corner, the direction to it is only rounding.
    const wayOut = obstacle + Obstacle.WayOut;
    const isRound = rimOf(obstacle) > 2 * slop();
    if (isRound || planesEnd(obstacle) === first) addPlane(obstacle, planeX(wayOut), planeY(wayOut), depthIn(obstacle));
  }
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    if (depthIn(obstacle) > slop()) lendPlane(obstacle + Obstacle.WayOut, depthIn(obstacle) + 8 * slop());
    else if (rimOf(obstacle) > 2 * slop()) lendPlane(obstacle + Obstacle.WayOut, PLANE_SLOPS * slop());
  }
  return true;
}

/**
 * Offers a plane to the obstacles that reach no more than `deepest` past it. A body that is wedged into one wall may
 * go as deep into the next that is flush with it. A round one that nears a seam need not heed the corner's own slant.
 */
function lendPlane(plane: i32, deepest: f64): void {
  for (let i = 0; i < lesserInt(obstacleCount(), MOST_COMPARED); i++) {
    const depth = depthAlong(obstacleAt(i), planeX(plane), planeY(plane));
    if (depth <= deepest) addPlane(obstacleAt(i), planeX(plane), planeY(plane), depth);
  }
}

/** Whether a step enters all of an obstacle's planes, by more than walls that are parallel but for rounding would. */
export function blocks(obstacle: i32, dx: f64, dy: f64): bool {
  const slack = lesser(slop() / 64, 1e-7 * (Math.abs(dx) + Math.abs(dy)));
  for (let plane = firstPlane(obstacle); plane < planesEnd(obstacle); plane += Axis.Size) {
    if (along(plane, dx, dy) >= -slack) return false;
  }
  return true;
}

/** The first obstacle that blocks a step, or 0. */
export function firstBlocker(dx: f64, dy: f64): i32 {
  for (let i = 0; i < obstacleCount(); i++) if (blocks(obstacleAt(i), dx, dy)) return obstacleAt(i);
  return 0;
}

/** Whether the face of one of an obstacle's planes runs straight into other obstacles. */
export function isBuried(obstacle: i32, plane: i32): bool {
  // From a corner, the face goes only the way that leads behind the other planes.
  let lean: f64 = 0;
  for (let other = firstPlane(obstacle); other < planesEnd(obstacle); other += Axis.Size)
    lean += along(other, -planeY(plane), planeX(plane));
  return (
    (lean > SAME_SURFACE || firstBlocker(-planeY(plane), planeX(plane)) !== 0) &&
    (lean < -SAME_SURFACE || firstBlocker(planeY(plane), -planeX(plane)) !== 0)
  );
}

/**
 * The plane of an obstacle that is its true surface. Of those that are not buried, it is the one that most of its
 * neighbours share, and then the one that a step enters least.
 */
export function surfaceOf(obstacle: i32, dx: f64, dy: f64): i32 {
  let best = firstPlane(obstacle);
  if (planesEnd(obstacle) - best === Axis.Size) return best;
  let mostShared = 0;
  for (let plane = best; plane < planesEnd(obstacle); plane += Axis.Size) {
    let shared = isBuried(obstacle, plane) ? 1 : 1 + obstacleCount();
    for (let i = 0; i < obstacleCount(); i++) {
      if (obstacleAt(i) !== obstacle && hasPlane(obstacleAt(i), planeX(plane), planeY(plane), SAME_SURFACE)) shared++;
    }
    if (shared > mostShared || (shared === mostShared && along(plane, dx, dy) > along(best, dx, dy))) {
      mostShared = shared;
      best = plane;
    }
  }
  return best;
}
