// The nearest free place lies on a face of some obstacle. Walking every face takes a time that is quadratic in their
// number, where branch and bound may take for ever: in a mass of tiles, it reaches each cell by many routes.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Chord, findChord } from "../geometry/chord";
import { edgesOf, nextEdge } from "../geometry/hull";
import { dot, Line, setLine, setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { EXIT_OVERLAP_SLOPS } from "../math/tolerances";
import { depthAfterShift, depthBehind, faceCount, Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { keepsMiddleOut, ShiftRules } from "./shift-rules";

/** Replaces a shift that clears the obstacles by any shorter one that ends on a face. Returns whether it did. */
export function shortenAlongFaces(shift: Vec2, obstacles: ObstacleList, rules: ShiftRules): bool {
  const before = lengthOf(shift.x, shift.y);
  const line = alloc<Line>();
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles.items[i];
    const hull = obstacle.hull;
    for (let j = 0; j < faceCount(obstacle); j++) {
      const face = edgesOf(hull)[j];
      const depth = depthBehind(obstacle, face);
      // Runs along the face count from its point nearest the mover. They go on past a round corner.
      const low = dot(face, -face.normalY, face.normalX) - hull.radius;
      const high = dot(edgesOf(hull)[nextEdge(hull, j)], -face.normalY, face.normalX) + hull.radius;
      setLine(line, depth * face.normalX, depth * face.normalY, -face.normalY, face.normalX);
      walkLine(shift, obstacles, rules, line, max(low, 0), high);
      setLine(line, line.x, line.y, face.normalY, -face.normalX);
      walkLine(shift, obstacles, rules, line, max(-high, 0), -low);
    }
  }
  release(line);
  return lengthOf(shift.x, shift.y) < before;
}

/** `best` gets the first free point of a line between two runs, if that is nearer. */
function walkLine(best: Vec2, obstacles: ObstacleList, rules: ShiftRules, line: Line, from: f64, to: f64): void {
  const bound = lengthOf(best.x, best.y) - obstacles.slop;
  const chord = alloc<Chord>();
  let run = from;
  for (let steps = 0; run <= to && steps <= obstacles.count; steps++) {
    const x = line.x + run * line.dirX;
    const y = line.y + run * line.dirY;
    if (lengthOf(x, y) >= bound) break;
    const holder = findHolder(obstacles, x, y);
    if (holder === null) {
      if (keepsMiddleOut(rules, x, y)) setVec2(best, x, y);
      break;
    }
    if (!findChord(chord, line, holder.hull, 1, holder.hull.radius, 0, 0)) break;
    run = chord.exit;
  }
  release(chord);
}

/** Any obstacle that the mover would still be in after the shift (x, y). */
function findHolder(obstacles: ObstacleList, x: f64, y: f64): Obstacle | null {
  const allowed = EXIT_OVERLAP_SLOPS * obstacles.slop;
  const normal = alloc<Vec2>();
  let holder: Obstacle | null = null;
  for (let i = 0; i < obstacles.count && holder === null; i++) {
    const obstacle = obstacles.items[i];
    // Most are ruled out by the plane of their own MTV.
    if (obstacle.mtv.depth - dot(obstacle.mtv, x, y) > allowed && depthAfterShift(normal, obstacle, x, y) > allowed)
      holder = obstacle;
  }
  release(normal);
  return holder;
}
