// A round foot hangs below the corner that it rests on, and on narrow stairs it meets a corner above the next one. So
// its own lowest point can't say how high a step is. The ground can.

import { signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { KERB_SLOPS } from "../math/tolerances";
import { ObstacleList } from "../obstacle/obstacle-list";
import { Hit, isMiss } from "../query/hit";
import { allocRay, RayInput } from "../query/ray";
import { castRay } from "../query/raycast";
import { BodyFilter } from "../search/filter";
import { Character, isFloorNormal, runOf, setRunAndRise } from "./character";

/** The ground is sampled this many times for each step height of run, which finds the treads of stairs up to 76°. */
const SAMPLES_PER_STEP: f64 = 4;
const MOST_SAMPLES: i32 = 64;

/**
 * Whether a corner that is `height` above a character's foot is within a step of it, or stairs lead down to where it
 * is. They are looked for on the side of `normal`.
 */
export function isWithinSteps(
  character: Character,
  touching: ObstacleList,
  corner: Vec2,
  normal: Vec2,
  height: f64,
): bool {
  const margin = KERB_SLOPS * touching.slop;
  const run = signOf(runOf(character, normal.x, normal.y)) * (character.stepHeight / SAMPLES_PER_STEP);
  const tread = alloc<Hit>();
  const probe = alloc<RayInput>();
  const offset = alloc<Vec2>();
  setRunAndRise(offset, character, run, margin);
  setVec2(tread, corner.x, corner.y);
  probe.dx = -character.upX * (character.stepHeight + 2 * margin);
  probe.dy = -character.upY * (character.stepHeight + 2 * margin);
  let left = height;
  for (let i = 0; i < MOST_SAMPLES && left > character.stepHeight + margin; i++) {
    setVec2(probe, tread.x + offset.x, tread.y + offset.y);
    const ray = allocRay(probe);
    castRay(tread, touching.filter as BodyFilter, ray);
    release(ray);
    if (isMiss(tread) || tread.distance === 0 || !isFloorNormal(character, tread.normalX, tread.normalY)) break;
    left -= tread.distance - margin;
  }
  release(tread);
  return left <= character.stepHeight + margin;
}
