// Everything that a shape meets along a step, if nothing stops it.

import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { allocCopy, copy } from "../core/structs";
import { Chord } from "../geometry/chord";
import { Axis, dot, setAxis, translate } from "../geometry/primitives";
import { clamp, FAR } from "../math/math";
import { GRAZE_OFFSET_SLOPS, LEAST_LENGTH, SEAM_PROBE_DEPTHS, SEARCH_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { collectTouching, draftIfInTheWay } from "../obstacle/collect";
import { allocMover, allocTrialMover, Mover } from "../obstacle/mover";
import { depthAlong, Obstacle, Solidity } from "../obstacle/obstacle";
import { castAtObstacle } from "../obstacle/obstacle-cast";
import { allocObstacles, greatestDepth, ObstacleList, releaseObstacles } from "../obstacle/obstacle-list";
import { blocks, findPlanes, surfaceOf } from "../obstacle/planes";
import { allocArrival, describeTouch } from "../obstacle/touch";
import { Hit, HitKind, hasLowerPart, isMiss, setHitDistance } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { allocPairsWithWorld, nextPair } from "../search/pair-walk";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { castShape } from "./shape-cast";

@unmanaged
class ThroughCast extends QueryVolume {
  length: f64;
  mover: Mover;
  /** What `castShape` gives. It knows seams and joints, so nothing before it counts. */
  first: Hit;
  hits: List<Hit>;
}

/**
 * Appends a hit for each piece that a shape meets as it moves by (dx, dy), in no fixed order. With `startsInHit`, what
 * the shape starts in has been hit. More of that is then met too, though the shape gets no deeper.
 */
export function castShapeThroughAll(
  out: List<Hit>,
  filter: BodyFilter,
  shape: Piece,
  dx: f64,
  dy: f64,
  startsInHit: bool,
): void {
  const obstacles = allocObstacles();
  const cast = alloc<ThroughCast>();
  cast.length = aimVolume(cast, dx, dy);
  cast.mover = allocMover(shape, filter, cast.length);
  cast.first = alloc<Hit>();
  cast.hits = out;
  castShape(cast.first, filter, shape, dx, dy);
  if (!isMiss(cast.first)) copy<Hit>(append<Hit>(out), cast.first);
  // Then nothing is too early to count.
  if (startsInHit) cast.first.distance = -FAR;
  if ((startsInHit || !isMiss(cast.first)) && cast.length > LEAST_LENGTH) {
    addHitsAtStart(cast, obstacles, dx, dy);
    addHitsAhead(cast, obstacles, filter);
  }
  releaseObstacles(obstacles);
}

function addHitsAtStart(cast: ThroughCast, touching: ObstacleList, dx: f64, dy: f64): void {
  collectTouching(touching, cast.mover);
  findPlanes(touching);
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (blocks(obstacle, dx, dy, touching.slop)) addHit(cast, obstacle, surfaceOf(touching, obstacle, dx, dy), 0);
  }
}

function addHitsAhead(cast: ThroughCast, room: ObstacleList, filter: BodyFilter): void {
  const slop = cast.mover.slop;
  const chord = alloc<Chord>();
  const plane = alloc<Axis>();
  const pairs = allocPairsWithWorld(cast.mover.shape, filter, cast, (1 + SEARCH_SLOPS) * slop);
  while (nextPair(pairs, cast.length)) {
    const obstacle = draftIfInTheWay(room, cast.mover, pairs.fixed, pairs.moving);
    if (obstacle === null || obstacle.solidity === Solidity.Passed || obstacle.mtv.depth >= -slop) continue;
    if (!castAtObstacle(chord, obstacle, cast, cast.length, slop, 0)) continue;
    setAxis(plane, chord.normalX, chord.normalY, 0);
    const facing = -dot(plane, cast.dirX, cast.dirY);
    // An inflated shape has stopped short of the true surface.
    const rest: f64 = facing > 0 ? obstacle.inflation / facing : 0;
    const distance = clamp(chord.enter + rest, 0, cast.length);
    const count = cast.hits.count;
    addHit(cast, obstacle, plane, distance);
    if (obstacle.inflation > 0 && onlyGrazes(cast, obstacle, distance)) cast.hits.count = count;
  }
  release(chord);
}

/**
 * Whether only its inflation takes a thin shape into an obstacle, and that is no side of a seam. It may overwrite it.
 */
function onlyGrazes(cast: ThroughCast, obstacle: Obstacle, distance: f64): bool {
  const least = obstacle.inflation + cast.mover.slop;
  const reachesLeft = depthAlong(obstacle, -cast.dirY, cast.dirX) > least;
  const reachesRight = depthAlong(obstacle, cast.dirY, -cast.dirX) > least;
  if (reachesLeft === reachesRight) return !reachesLeft;

  const beside = allocObstacles();
  const trial = allocTrialMover(cast.mover);
  const along = distance + SEAM_PROBE_DEPTHS * trial.slop;
  const left = (reachesLeft ? -GRAZE_OFFSET_SLOPS : GRAZE_OFFSET_SLOPS) * trial.slop;
  translate(trial.shape, cast.dirX * along - cast.dirY * left, cast.dirY * along + cast.dirX * left);
  collectTouching(beside, trial);
  const isSeam = greatestDepth(beside) > trial.leastThickness;
  releaseObstacles(beside);
  return !isSeam;
}

/**
 * Appends a hit. A piece that is met together with the first gets its distance, and its surface too if they are flush.
 */
function addHit(cast: ThroughCast, obstacle: Obstacle, plane: Axis, distance: f64): void {
  const first = cast.first;
  const margin = TOUCH_SLOPS * cast.mover.slop;
  const isOfFirstPart = obstacle.fixed.body === first.body && obstacle.fixed.part === first.part;
  if (isOfFirstPart || distance < first.distance - margin) return;
  const isWithFirst = distance <= first.distance + margin;
  const surface = allocCopy<Axis>(plane);
  if (isWithFirst && depthAtFirst(cast, obstacle) <= margin) setAxis(surface, first.normalX, first.normalY, 0);
  const hit = append<Hit>(cast.hits);
  describeTouch(hit, allocArrival(obstacle, cast.dirX * distance, cast.dirY * distance), surface, HitKind.Surface);
  if (isWithFirst) setHitDistance(hit, first.distance, first.fraction);
  else setHitDistance(hit, distance, distance / cast.length);
  // The first would have lost to it, had it been in the way. So the shape only goes on along it, as deep as it began.
  if (isWithFirst && hasLowerPart(hit, first) && !failed()) cast.hits.count--;
  release(surface);
}

/** How far an obstacle reaches past the surface of the first hit. One that is flush with that reaches 0. */
function depthAtFirst(cast: ThroughCast, obstacle: Obstacle): f64 {
  const first = cast.first;
  const approach = first.distance * (cast.dirX * first.normalX + cast.dirY * first.normalY);
  return depthAlong(obstacle, first.normalX, first.normalY) - obstacle.inflation - approach;
}
