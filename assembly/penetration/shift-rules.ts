import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Chord } from "../geometry/chord";
import { dot, Vec2 } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { crossesListedWall, crossesOtherWall, facesMiddle, holdsPoint } from "../obstacle/middle";
import { Obstacle } from "../obstacle/obstacle";
import { sinksWithin } from "../obstacle/obstacle-cast";
import { ObstacleList } from "../obstacle/obstacle-list";
import { SAME_SIDE_COS } from "../obstacle/remembered-sides";
import { BodyFilter } from "../search/filter";
import { Flag, hasFlag } from "../world/columns";
import { isOneWay } from "../world/piece";

/**
 * What a shift must keep to, besides clearing the obstacles. `FAR` lifts a rule, and without `walls` only the first
 * holds.
 */
@unmanaged
export class ShiftRules {
  /** It leaves no obstacle by a plane that is deeper than this. */
  maxPlaneDepth: f64;
  /** On its way it gets no deeper than this into an obstacle, unless it starts deeper. */
  maxPathDepth: f64;
  /** The mover's middle crosses none of these, on its way from `middleFrom` to `middle` plus the shift. */
  walls: BodyFilter | null;
  /** What the mover touches. A body of these that holds its middle has no side that faces it. */
  touching: ObstacleList | null;
  middleFrom: Vec2;
  middle: Vec2;
  /** Whether that way lies within the mover's own, so that it can meet only the obstacles. */
  isMiddleWithin: bool;
  /** Whether the middle may cross the walls that hold it. One that is only on a wall's surface may not. */
  isBuried: bool;
}

/** Rules that allow any shift. */
export function allocShiftRules(): ShiftRules {
  const rules = alloc<ShiftRules>();
  rules.maxPlaneDepth = FAR;
  rules.maxPathDepth = FAR;
  rules.walls = null;
  rules.touching = null;
  return rules;
}

/** The one rule that a mover's middle crosses no wall. */
export function allocMiddleRule(walls: BodyFilter, middle: Vec2): ShiftRules {
  const rules = allocShiftRules();
  rules.walls = walls;
  rules.middleFrom = middle;
  rules.middle = middle;
  rules.isMiddleWithin = false;
  rules.isBuried = false;
  return rules;
}

/** Whether a shift may leave an obstacle by a plane, which the mover is `depth` behind. */
export function allowsPlane(rules: ShiftRules, obstacle: Obstacle, x: f64, y: f64, depth: f64): bool {
  if (depth > rules.maxPlaneDepth) return false;
  const mtv = obstacle.mtv;
  if (rules.walls === null || mtv.depth <= 0 || dot(mtv, x, y) >= SAME_SIDE_COS) return true;
  // A piece that presses on the mover's middle is not left by a side that the middle would first have to pass.
  if (facesMiddle(obstacle.fixed, x, y, rules.middle) || !facesMiddle(obstacle.fixed, mtv.x, mtv.y, rules.middle))
    return true;
  const touching = rules.touching;
  return (
    touching !== null && isSpared(obstacle.fixed.body, rules) && holdsPoint(touching, obstacle.fixed.body, rules.middle)
  );
}

function isSpared(body: i32, rules: ShiftRules): bool {
  return rules.isBuried || !hasFlag(body, Flag.Static);
}

/** Whether the straight path of the shift (x, y) keeps to the rules. */
export function allowsPath(rules: ShiftRules, obstacles: ObstacleList, x: f64, y: f64): bool {
  const walls = rules.walls;
  if (walls === null) return true;
  if (getsDeeperThan(obstacles, rules.maxPathDepth, x, y)) return false;
  if (rules.isMiddleWithin) return !crossesListedWall(obstacles, rules.middle, x, y);
  return keepsMiddleOut(rules, x, y);
}

/** The rule on the middle alone. */
export function keepsMiddleOut(rules: ShiftRules, x: f64, y: f64): bool {
  const walls = rules.walls;
  if (walls === null) return true;
  const from = rules.middleFrom;
  const spared: ObstacleList | null = rules.isBuried ? rules.touching : null;
  return !crossesOtherWall(walls, spared, from, rules.middle.x - from.x + x, rules.middle.y - from.y + y);
}

/**
 * Whether the shift (x, y) takes the mover deeper than `maxDepth` into an obstacle, and deeper than it starts. A
 * one-way piece that holds it may not be entered at all, since it would then be passed.
 */
export function getsDeeperThan(obstacles: ObstacleList, maxDepth: f64, x: f64, y: f64): bool {
  const length = lengthOf(x, y);
  const chord = alloc<Chord>();
  let getsDeeper: bool = false;
  for (let i = 0; i < obstacles.count && length > 0 && !getsDeeper; i++) {
    const obstacle = obstacles.items[i];
    const depth = max(isOneWay(obstacle.fixed) ? obstacles.slop : maxDepth, obstacle.mtv.depth + obstacles.slop);
    getsDeeper = depth < FAR && sinksWithin(chord, obstacle, depth, x / length, y / length, length);
  }
  release(chord);
  return getsDeeper;
}
