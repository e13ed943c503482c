// How the touched obstacles redirect a step. The new step goes to `Motion.NextX` and `NextY`.

import { Axis, Motion, Obstacle, Scratch } from "../layout";
import { FAR } from "../math/precision";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { hasUp, walkOn } from "./ground";
import { obstacleAt, obstacleCount } from "./obstacles";
import { along, blocks, firstBlocker, firstPlane, isBuried, planesEnd, planeX, planeY, surfaceOf } from "./planes";
import { reportHit } from "./report";

/** Enough for a bullet to come out of a wedge of a fifth of a degree. */
const MOST_REFLECTIONS: i32 = 1000;

export function nextX(): f64 {
  return f64At(Scratch.Moving + Motion.NextX);
}

export function nextY(): f64 {
  return f64At(Scratch.Moving + Motion.NextY);
}

export function setNext(x: f64, y: f64): void {
  setF64(Scratch.Moving + Motion.NextX, x);
  setF64(Scratch.Moving + Motion.NextY, y);
}

export function markBlockers(dx: f64, dy: f64): void {
  for (let i = 0; i < obstacleCount(); i++) {
    if (blocks(obstacleAt(i), dx, dy)) setI32(obstacleAt(i) + Obstacle.Blocks, 1);
  }
}

export function reportBlockers(dx: f64, dy: f64, fraction: f64): void {
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    if (i32At(obstacle + Obstacle.Blocks) === 0) continue;
    const surface = surfaceOf(obstacle, dx, dy);
    // In a wedge, each face may run into the other.
    const isStopped = nextX() === 0 && nextY() === 0;
    if (isStopped || !isBuried(obstacle, surface)) reportHit(obstacle, surface, fraction, true);
  }
}

/** Sets the next step to (dx, dy) as one plane alone would redirect it. */
function projectOn(obstacle: i32, plane: i32, dx: f64, dy: f64): void {
  if (hasUp() && walkOn(obstacle, plane, dx, dy)) return;
  const into = along(plane, dx, dy);
  setNext(dx - into * planeX(plane), dy - into * planeY(plane));
}

/**
 * The nearest step to (dx, dy) that no obstacle blocks. In the plane, that is the step itself, its projection
 * on one surface, or nothing. Marks the obstacles that stood in its way.
 */
export function slideStep(dx: f64, dy: f64): void {
  setNext(dx, dy);
  if (firstBlocker(dx, dy) === 0) return;
  markBlockers(dx, dy);
  let bestX: f64 = 0;
  let bestY: f64 = 0;
  let leastLoss = FAR;
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    if (!blocks(obstacle, dx, dy)) continue;
    for (let plane = firstPlane(obstacle); plane < planesEnd(obstacle); plane += Axis.Size) {
      projectOn(obstacle, plane, dx, dy);
      const loss = (nextX() - dx) * (nextX() - dx) + (nextY() - dy) * (nextY() - dy);
      if (loss >= leastLoss || firstBlocker(nextX(), nextY()) !== 0) continue;
      leastLoss = loss;
      bestX = nextX();
      bestY = nextY();
    }
  }
  if (leastLoss === FAR) {
    const obstacle = firstBlocker(dx, dy);
    projectOn(obstacle, surfaceOf(obstacle, dx, dy), dx, dy);
    markBlockers(nextX(), nextY());
  }
  setNext(bestX, bestY);
}

/** Reflects a step off each surface in its way, the most head-on first, until it is free. */
export function bounceStep(dx: f64, dy: f64, fraction: f64): void {
  const rebound = 1 + f64At(Scratch.Moving + Motion.Restitution);
  setNext(dx, dy);
  for (let round = 0; round < MOST_REFLECTIONS; round++) {
    let struck = 0;
    let surface = 0;
    for (let i = 0; i < obstacleCount(); i++) {
      if (!blocks(obstacleAt(i), nextX(), nextY())) continue;
      const plane = surfaceOf(obstacleAt(i), nextX(), nextY());
      if (surface !== 0 && along(plane, nextX(), nextY()) >= along(surface, nextX(), nextY())) continue;
      struck = obstacleAt(i);
      surface = plane;
    }
    if (struck === 0) return;
    reportHit(struck, surface, fraction, false);
    const change = -rebound * along(surface, nextX(), nextY());
    setNext(nextX() + change * planeX(surface), nextY() + change * planeY(surface));
  }
  // Between two walls that it just fits, a body would be reflected for ever.
  slideStep(dx, dy);
}
