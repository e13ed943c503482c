import { max } from "../core/arithmetic";
import { FAR, lengthOf } from "../core/math";
import { pop, push } from "../core/stack";
import { Chord } from "../geometry/chord";
import { Vec2 } from "../geometry/primitives";
import { BodyFilter } from "../query/filter";
import { isOneWay } from "../world/piece";
import { crossesWall } from "./middle";
import { sinksWithin } from "./obstacle";
import { ObstacleList } from "./obstacle-list";

/** What a shift must keep to, besides clearing the obstacles. `FAR` lifts a rule, and no walls lift those on its path. */
@unmanaged
export class ShiftRules {
  /** It leaves no obstacle by a plane that is deeper than this. */
  maxPlaneDepth: f64;
  /** On its way it gets no deeper than this into an obstacle, unless it starts deeper. */
  maxPathDepth: f64;
  /** The mover's middle crosses none of these, on its way from `middleFrom` to `middle` plus the shift. */
  walls: BodyFilter | null;
  middleFrom: Vec2;
  middle: Vec2;
}

/** No rules. */
export function pushShiftRules(): ShiftRules {
  const rules = push<ShiftRules>();
  rules.maxPlaneDepth = FAR;
  rules.maxPathDepth = FAR;
  rules.walls = null;
  return rules;
}

/** The one rule that a mover's middle crosses no wall. */
export function pushMiddleRule(walls: BodyFilter, middle: Vec2): ShiftRules {
  const rules = pushShiftRules();
  rules.walls = walls;
  rules.middleFrom = middle;
  rules.middle = middle;
  return rules;
}

/** Whether the straight path of the shift (x, y) keeps to the rules. */
export function allowsPath(rules: ShiftRules, obstacles: ObstacleList, x: f64, y: f64): bool {
  const walls = rules.walls;
  if (walls === null) return true;
  const from = rules.middleFrom;
  return (
    !getsDeeperThan(obstacles, rules.maxPathDepth, x, y) &&
    !crossesWall(walls, from, rules.middle.x - from.x + x, rules.middle.y - from.y + y)
  );
}

/** A one-way piece that holds the mover may not be entered at all, since it would then be passed. */
export function getsDeeperThan(obstacles: ObstacleList, maxDepth: f64, x: f64, y: f64): bool {
  const length = lengthOf(x, y);
  const chord = push<Chord>();
  let getsDeeper: bool = false;
  for (let i = 0; i < obstacles.count && length > 0 && !getsDeeper; i++) {
    const obstacle = obstacles.items[i];
    const depth = max(isOneWay(obstacle.fixed) ? obstacles.slop : maxDepth, obstacle.mtv.depth + obstacles.slop);
    getsDeeper = depth < FAR && sinksWithin(chord, obstacle, depth, x / length, y / length, length);
  }
  pop(chord);
  return getsDeeper;
}
