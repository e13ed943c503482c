// What surfaces are to a character, which has an up direction: floors, walls and ceilings.

import { Edge, Motion, Obstacle, Scratch } from "../layout";
import { PARALLEL } from "../math/precision";
import { lesser } from "../math/scalar";
import { gapTo } from "../narrow/nearest";
import { storeWitness } from "../narrow/points";
import { f64At, setF64 } from "../platform/memory";
import { localX, localY } from "../query/point";
import { slop } from "../query/search";
import { edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { reachAlong } from "../shape/measure";
import { convexOf, placedX, placedY, radiusOf, rotatedX, rotatedY, scaleOf } from "../shape/placed";
import { fixedPieceOf, obstacleAt, obstacleCount } from "./obstacles";
import { along, blocks, planeX, planeY, surfaceOf } from "./planes";
import { setNext } from "./response";

export function upX(): f64 {
  return f64At(Scratch.Moving + Motion.UpX);
}

export function upY(): f64 {
  return f64At(Scratch.Moving + Motion.UpY);
}

export function hasUp(): bool {
  return upX() !== 0 || upY() !== 0;
}

export function clearUp(): void {
  setF64(Scratch.Moving + Motion.UpX, 0);
  setF64(Scratch.Moving + Motion.UpY, 0);
}

export function stepHeight(): f64 {
  return f64At(Scratch.Moving + Motion.StepHeight);
}

export function riseOf(x: f64, y: f64): f64 {
  return x * upX() + y * upY();
}

/** The sideways part of a vector, along up turned right. */
export function runOf(x: f64, y: f64): f64 {
  return x * upY() - y * upX();
}

export function setNextUpright(run: f64, rise: f64): void {
  setNext(run * upY() + rise * upX(), rise * upY() - run * upX());
}

export function isFloorNormal(x: f64, y: f64): bool {
  return riseOf(x, y) >= f64At(Scratch.Moving + Motion.FloorCos);
}

/** How far the point where the mover touches a plane of an obstacle is above the mover's lowest point. */
export function touchHeight(obstacle: i32, plane: i32): f64 {
  const mover = obstacle + Obstacle.Mover;
  storeWitness(Scratch.Box, fixedPieceOf(obstacle), mover, planeX(plane), planeY(plane));
  return (
    riseOf(f64At(Scratch.Box) - placedX(mover), f64At(Scratch.Box + 8) - placedY(mover)) +
    reachAlong(mover, -upX(), -upY())
  );
}

/**
 * Whether a round foot rests on the corner of a floor that is within a step's height. The normal there
 * is steep, and yet the character must be able to stand, or it could not take a kerb slowly.
 */
function isPerch(obstacle: i32, plane: i32): bool {
  if (stepHeight() === 0 || along(plane, upX(), upY()) <= PARALLEL || radiusOf(obstacle + Obstacle.Fixed) > 0)
    return false;
  if (touchHeight(obstacle, plane) > stepHeight() + 2 * slop()) return false;
  const piece = fixedPieceOf(obstacle);
  const x = localX(piece, f64At(Scratch.Box), f64At(Scratch.Box + 8));
  const y = localY(piece, f64At(Scratch.Box), f64At(Scratch.Box + 8));
  for (let edge = firstEdge(convexOf(piece)); edge < edgesEnd(convexOf(piece)); edge += Edge.Size) {
    const isFloor = isFloorNormal(
      rotatedX(piece, normalX(edge), normalY(edge)),
      rotatedY(piece, normalX(edge), normalY(edge)),
    );
    if (isFloor && gapTo(edge, scaleOf(piece), x, y) >= -2 * slop()) return true;
  }
  return false;
}

/** After `findPlanes`: the touched obstacle that holds the character up, the most level first, or 0. */
export function findFloor(): i32 {
  let floor = 0;
  let mostLevel: f64 = 0;
  for (let i = 0; i < obstacleCount(); i++) {
    const obstacle = obstacleAt(i);
    if (!blocks(obstacle, -upX(), -upY())) continue;
    const plane = floorPlaneOf(obstacle);
    const level = along(plane, upX(), upY());
    if (level > mostLevel + PARALLEL && (isFloorNormal(planeX(plane), planeY(plane)) || isPerch(obstacle, plane))) {
      floor = obstacle;
      mostLevel = level;
    }
  }
  return floor;
}

export function floorPlaneOf(obstacle: i32): i32 {
  return surfaceOf(obstacle, upX(), upY());
}

/** Sets the next step where a character is redirected otherwise than by projection. False where it is not. */
export function walkOn(obstacle: i32, plane: i32, dx: f64, dy: f64): bool {
  const level = along(plane, upX(), upY());
  if (level <= PARALLEL) return false;
  const lean = runOf(planeX(plane), planeY(plane));
  const run = runOf(dx, dy);
  const rise = riseOf(dx, dy);
  const isFloor = isFloorNormal(planeX(plane), planeY(plane));
  if (isFloor || (rise <= 0 && isPerch(obstacle, plane))) {
    // A floor takes up all of the fall, and keeps the sideways speed. Only near upright would that fling the body.
    let kept = run;
    if (run * lean < 0) kept = isFloor ? run * lesser(4 * level, 1) : 0;
    setNextUpright(kept, (-kept * lean) / level);
    return true;
  }
  // Too steep: it may be slid down, and gives no more height than the step itself had.
  const projectedRise = rise - (run * lean + rise * level) * level;
  const allowed = rise < 0 ? rise * lean * lean : rise;
  if (projectedRise <= allowed || lean === 0) return false;
  setNextUpright((-allowed * level) / lean, allowed);
  return true;
}
