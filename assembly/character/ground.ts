// What surfaces are to a character, which has an up direction: floors, walls and ceilings.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { edgesOf, gapTo, PlacedHull } from "../geometry/hull";
import { support } from "../geometry/measure";
import { Axis, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY } from "../geometry/transform";
import { PARALLEL, TOUCH_SLOPS } from "../math/tolerances";
import { projectOnPlane } from "../mover/response";
import { Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { blocks, isBlocked, surfaceOf } from "../obstacle/planes";
import { findTouchPoint } from "../obstacle/touch";
import { Character, isFloorNormal, riseOf, runOf, Side, setRunAndRise, sideOf } from "./character";
import { isWithinSteps } from "./stairs";

/** On a floor that is steeper than this up component, walking uphill slows down, or it would fling the body. */
const FULL_SPEED_LEVEL: f64 = 0.25;

/** How far a point is above the lowest point of a placed hull. */
function heightOver(character: Character, point: Vec2, placed: PlacedHull): f64 {
  return riseOf(character, point.x - placed.x, point.y - placed.y) + support(placed, -character.upX, -character.upY);
}

/**
 * Whether the mover touches a plane of an obstacle no more than a step above its lowest point, or stairs lead there. It
 * has come `risen` up from the place that counts.
 */
export function touchesWithinSteps(
  character: Character,
  touching: ObstacleList,
  obstacle: Obstacle,
  plane: Axis,
  risen: f64,
): bool {
  const point = alloc<Vec2>();
  findTouchPoint(point, obstacle, plane);
  const isWithin = isWithinSteps(
    character,
    touching,
    point,
    plane,
    risen + heightOver(character, point, obstacle.moving),
  );
  release(point);
  return isWithin;
}

/**
 * Whether a round foot rests on the corner of a floor that is within a step's height. The normal there
 * is steep, and yet the character must be able to stand, or it could not take a kerb slowly.
 */
function isOnKerbCorner(character: Character, touching: ObstacleList, obstacle: Obstacle, plane: Axis): bool {
  if (character.stepHeight === 0 || riseOf(character, plane.x, plane.y) <= PARALLEL || obstacle.fixed.radius > 0)
    return false;
  const point = alloc<Vec2>();
  findTouchPoint(point, obstacle, plane);
  const isOnFloor = isOnFloorFace(character, obstacle.fixed, point, TOUCH_SLOPS * touching.slop);
  release(point);
  return isOnFloor && touchesWithinSteps(character, touching, obstacle, plane, 0);
}

/**
 * Whether something stops a slide down a plane that is too steep to be a floor, so that the two hold a character up.
 */
function isHeldOn(character: Character, touching: ObstacleList, plane: Axis): bool {
  const level = riseOf(character, plane.x, plane.y);
  return isBlocked(touching, level * plane.x - character.upX, level * plane.y - character.upY);
}

/** Whether a point of a piece's outline is within `margin` of one of its faces that is a floor. */
function isOnFloorFace(character: Character, piece: PlacedHull, point: Vec2, margin: f64): bool {
  const x = toLocalX(piece, point.x, point.y);
  const y = toLocalY(piece, point.x, point.y);
  for (let i = 0; i < piece.hull.count; i++) {
    const face = edgesOf(piece.hull)[i];
    const isFloor = isFloorNormal(
      character,
      rotateX(piece, face.normalX, face.normalY),
      rotateY(piece, face.normalX, face.normalY),
    );
    if (isFloor && gapTo(face, piece.scale, x, y) >= -margin) return true;
  }
  return false;
}

/** Of the touched obstacles, which have their planes, the most level one that holds a character up. */
export function findFloor(character: Character, touching: ObstacleList): Obstacle | null {
  let floor: Obstacle | null = null;
  let mostLevel: f64 = 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, -character.upX, -character.upY, touching.slop)) continue;
    const plane = floorPlaneOf(character, touching, obstacle);
    const level = riseOf(character, plane.x, plane.y);
    if (level <= mostLevel + PARALLEL) continue;
    if (
      level >= character.floorCos ||
      isOnKerbCorner(character, touching, obstacle, plane) ||
      isHeldOn(character, touching, plane)
    ) {
      floor = obstacle;
      mostLevel = level;
    }
  }
  return floor;
}

export function floorPlaneOf(character: Character, touching: ObstacleList, floor: Obstacle): Axis {
  return surfaceOf(touching, floor, character.upX, character.upY);
}

/** Whether a step runs into a ceiling among the touched obstacles, which have their planes. */
export function meetsCeiling(character: Character, touching: ObstacleList, dx: f64, dy: f64): bool {
  for (let i = 0; i < touching.count; i++) {
    if (!blocks(touching.items[i], dx, dy, touching.slop)) continue;
    const plane = surfaceOf(touching, touching.items[i], dx, dy);
    if (sideOf(character, plane.x, plane.y) === Side.Ceiling) return true;
  }
  return false;
}

/** A character's `Projection`. */
export function projectOnGround(
  out: Vec2,
  step: Vec2,
  plane: Axis,
  obstacle: Obstacle,
  touching: ObstacleList,
  character: Character,
): void {
  if (!followSlope(out, character, obstacle, plane, step, touching))
    projectOnPlane(out, step, plane, obstacle, touching, character);
}

/** Whether a plane redirects a character's step otherwise than it would any other. If so, `out` gets the new step. */
function followSlope(
  out: Vec2,
  character: Character,
  obstacle: Obstacle,
  plane: Axis,
  step: Vec2,
  touching: ObstacleList,
): bool {
  const level = riseOf(character, plane.x, plane.y);
  if (level <= PARALLEL) return false;
  const lean = runOf(character, plane.x, plane.y);
  const run = runOf(character, step.x, step.y);
  const rise = riseOf(character, step.x, step.y);
  const isFloor = level >= character.floorCos;
  if (isFloor || (rise <= 0 && isOnKerbCorner(character, touching, obstacle, plane))) {
    // A floor takes up all of the fall, and keeps the sideways speed, or lays that along its slope.
    let kept = run;
    if (isFloor && character.hasConstantSpeed) kept = run * level;
    else if (run * lean < 0) kept = isFloor ? run * min(level / FULL_SPEED_LEVEL, 1) : 0;
    setRunAndRise(out, character, kept, (-kept * lean) / level);
    return true;
  }
  // Too steep: it may be slid down, and gives no more height than the step itself had.
  const projectedRise = rise - (run * lean + rise * level) * level;
  const allowed = rise < 0 ? rise * lean * lean : rise;
  if (projectedRise <= allowed || lean === 0) return false;
  setRunAndRise(out, character, (-allowed * level) / lean, allowed);
  return true;
}

/** Whether a plane with that up component is a floor which is walked at full speed. */
export function isPlainFloor(character: Character, level: f64): bool {
  return level >= max(character.floorCos, FULL_SPEED_LEVEL);
}
