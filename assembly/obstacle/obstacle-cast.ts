// The shape cast of one pair of pieces: a ray from the mover's origin against their obstacle.

import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Chord, findChord } from "../geometry/chord";
import { Line, setLine } from "../geometry/primitives";
import { QueryVolume } from "../spatial/query-volume";
import { Obstacle } from "./obstacle";

/** Whether the mover's line along a unit direction gets deeper than `depth`. `out` gets the part that does. */
export function findChordDeeperThan(out: Chord, obstacle: Obstacle, depth: f64, dirX: f64, dirY: f64): bool {
  return findChordFromOrigin(out, obstacle, obstacle.hull.radius - depth, 0, dirX, dirY) && out.enter < out.exit;
}

/** `findChord` for the mover's line, and the obstacle's core with that radius. */
export function findChordFromOrigin(
  out: Chord,
  obstacle: Obstacle,
  radius: f64,
  graze: f64,
  dirX: f64,
  dirY: f64,
): bool {
  const line = alloc<Line>();
  setLine(line, 0, 0, dirX, dirY);
  const meets = findChord(out, line, obstacle.hull, 1, radius, graze, 0);
  release(line);
  return meets;
}

/** How far along a unit direction the mover must go to leave an obstacle that it is in. */
export function distanceOutOf(obstacle: Obstacle, dirX: f64, dirY: f64): f64 {
  const chord = alloc<Chord>();
  const distance: f64 = findChordDeeperThan(chord, obstacle, 0, dirX, dirY) ? chord.exit : 0;
  release(chord);
  return distance;
}

/** `findChordDeeperThan` for only the first `length` of the line. */
export function sinksWithin(out: Chord, obstacle: Obstacle, depth: f64, dirX: f64, dirY: f64, length: f64): bool {
  return findChordDeeperThan(out, obstacle, depth, dirX, dirY) && out.exit > 0 && out.enter < length;
}

/**
 * Whether a cast gets deeper than `hitDepth` in an obstacle, within `length`. If so, `out` gets the entry at which it
 * reaches `touchDepth`. For a mover that has passed that already, the distance is negative, and the normal is that of
 * the face by which it goes on to sink in.
 */
export function castAtObstacle(
  out: Chord,
  obstacle: Obstacle,
  cast: QueryVolume,
  length: f64,
  hitDepth: f64,
  touchDepth: f64,
): bool {
  if (!sinksWithin(out, obstacle, hitDepth, cast.dirX, cast.dirY, length)) return false;
  const touch = alloc<Chord>();
  if (findChordDeeperThan(touch, obstacle, touchDepth, cast.dirX, cast.dirY)) {
    if (touch.enter >= 0) copy<Chord>(out, touch);
    else out.enter = touch.enter;
  }
  release(touch);
  return true;
}
