// The character controller: a move that steps up kerbs, keeps to the ground, and reports the floor.
// It keeps no state: whether the character was on the floor is read from where it starts.

import { max } from "../core/arithmetic";
import { pop, push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { PARALLEL, TOUCH_SLOPS } from "../core/tolerances";
import { poseRounding } from "../geometry/measure";
import { dot, setVec2, Vec2 } from "../geometry/primitives";
import { collectTouching } from "../penetration/collect";
import { Mover } from "../penetration/mover";
import { Obstacle } from "../penetration/obstacle";
import { ObstacleList, popObstacles, pushObstacles } from "../penetration/obstacle-list";
import { findPlanes } from "../penetration/planes";
import { HitKind } from "../query/hit";
import { free } from "./free";
import { findFloor, floorPlaneOf, touchesWithinSteps } from "./ground";
import { Report, reportTouch, restartReport } from "./report";
import { pushResponse, Response, ResponseKind } from "./response";
import { travel } from "./travel";
import { Character, isFloorNormal, riseOf, runOf, setRunAndRise } from "./up";

/** A stride that ends too high, on a ramp or a further stair, is tried again at half the length. */
const MOST_STRIDES: i32 = 6;

/** A character on the move. */
@unmanaged
class Walker {
  mover: Mover;
  character: Character;
  response: Response;
  /** What it touched when it last looked for a floor. */
  touching: ObstacleList;
}

/** `freeAndTravel` for a character, whose `response` has it too. The floor that it ends on is reported last. */
export function moveCharacter(
  outNext: Vec2,
  mover: Mover,
  character: Character,
  dx: f64,
  dy: f64,
  response: Response,
  report: Report,
): void {
  const touching = pushObstacles();
  const walker = push<Walker>();
  walker.mover = mover;
  walker.character = character;
  walker.response = response;
  walker.touching = touching;

  const walks = startsWalking(walker, dx, dy, report);
  const start = pushCopy<Vec2>(mover.shape);
  travel(outNext, mover, dx, dy, response, report);
  const slides = response.kind === ResponseKind.Slide;
  if (slides && walks && character.stepHeight > 0) stepUp(outNext, walker, start, runOf(character, dx, dy), report);

  let floor = floorHere(walker);
  if (slides && floor === null) {
    // Leaving a crest along its tangent, the body gives back the height that the floor gave it.
    const lift = hitAnyFloor(character, report) ? riseSince(walker, start) - riseOf(character, dx, dy) : 0;
    const drop = max(lift, 0) + (walks ? character.snap : 0);
    if (drop > 0) floor = dropToFloor(walker, drop);
    if (floor !== null) keepOnlyRun(outNext, character);
  }
  if (floor !== null) {
    const plane = floorPlaneOf(character, touching, floor);
    // The same goes for a step that ends right on the crest. Its rise would be taken for a jump off the level beyond.
    if (slides && leavesFloor(character, plane, outNext.x, outNext.y) && (walks || hitAnyFloor(character, report)))
      keepOnlyRun(outNext, character);
    reportTouch(report, floor, plane, 1, HitKind.Floor);
  }
  popObstacles(touching);
}

/** Frees the character, and tells whether it stands on a floor that the step (dx, dy) does not jump off. */
function startsWalking(walker: Walker, dx: f64, dy: f64, report: Report): bool {
  const character = walker.character;
  const rise = riseOf(character, dx, dy);
  let floor = floorHere(walker);
  if (free(walker.mover, walker.touching, report)) floor = floorHere(walker);
  if (floor === null && rise <= 0 && character.snap + character.stepHeight > 0)
    floor = dropToFloor(walker, poseRounding(walker.mover.shape));
  if (floor === null) return false;
  if (rise <= 0) return true;
  // A rising step is no jump if it only follows the floor. Off a kerb's corner, any rise is a jump.
  const plane = floorPlaneOf(character, walker.touching, floor);
  return isFloorNormal(character, plane.x, plane.y) && !leavesFloor(character, plane, dx, dy);
}

/** Whether a step rises off a floor's plane. */
function leavesFloor(character: Character, plane: Vec2, dx: f64, dy: f64): bool {
  const rise = riseOf(character, dx, dy);
  return rise > 0 && dot(plane, dx, dy) > PARALLEL * rise;
}

function floorHere(walker: Walker): Obstacle | null {
  collectTouching(walker.touching, walker.mover);
  findPlanes(walker.touching);
  return findFloor(walker.character, walker.touching);
}

function hitAnyFloor(character: Character, report: Report): bool {
  for (let i = report.firstHit; i < report.hits.count; i++) {
    const hit = report.hits.items[i];
    if (hit.kind === HitKind.Surface && isFloorNormal(character, hit.normalX, hit.normalY)) return true;
  }
  return false;
}

function riseSince(walker: Walker, start: Vec2): f64 {
  return riseOf(walker.character, walker.mover.shape.x - start.x, walker.mover.shape.y - start.y);
}

function runSince(walker: Walker, start: Vec2): f64 {
  return runOf(walker.character, walker.mover.shape.x - start.x, walker.mover.shape.y - start.y);
}

function keepOnlyRun(step: Vec2, character: Character): void {
  setRunAndRise(step, character, runOf(character, step.x, step.y), 0);
}

/** Goes straight up by `rise`, or down, until something stops it. */
function travelUpright(walker: Walker, rise: f64): void {
  const step = push<Vec2>();
  setRunAndRise(step, walker.character, 0, rise);
  travel(step, walker.mover, step.x, step.y, pushResponse(ResponseKind.Stop, 0), null);
  pop(step);
}

/** Drops to a floor within `drop`, and returns it. Without one, the body stays. */
function dropToFloor(walker: Walker, drop: f64): Obstacle | null {
  const shape = walker.mover.shape;
  const x = shape.x;
  const y = shape.y;
  travelUpright(walker, -drop - walker.mover.slop);
  const floor = floorHere(walker);
  if (floor === null) setVec2(shape, x, y);
  return floor;
}

/** Goes up, along and down from `start`. Returns the floor that it ends on. */
function stride(outNext: Vec2, walker: Walker, start: Vec2, run: f64, report: Report | null): Obstacle | null {
  setVec2(walker.mover.shape, start.x, start.y);
  travelUpright(walker, walker.character.stepHeight);
  setRunAndRise(outNext, walker.character, run, 0);
  travel(outNext, walker.mover, outNext.x, outNext.y, walker.response, report);
  keepOnlyRun(outNext, walker.character);
  return dropToFloor(walker, riseSince(walker, start));
}

/** If the move from `start` fell short of `run`, and a stride over a kerb gets further, takes that instead. */
function stepUp(next: Vec2, walker: Walker, start: Vec2, run: f64, report: Report): void {
  const slop = walker.mover.slop;
  const sign: f64 = run < 0 ? -1 : 1;
  const progress = sign * runSince(walker, start);
  if (progress >= sign * run - slop) return;
  const end = pushCopy<Vec2>(walker.mover.shape);
  const ignored = push<Vec2>();
  let fits: bool = false;
  let tried = run;
  for (let tries = 0; tries < MOST_STRIDES; tries++, tried = 0.5 * (tried + sign * progress)) {
    const floor = stride(ignored, walker, start, tried, null);
    if (sign * runSince(walker, start) <= progress + TOUCH_SLOPS * slop) break;
    fits = floor !== null && isWithinStepHeight(walker, start, floor);
    if (!fits) continue;
    restartReport(report);
    stride(next, walker, start, tried, report);
    if (tries > 0) setRunAndRise(next, walker.character, run, 0);
    break;
  }
  if (!fits) setVec2(walker.mover.shape, end.x, end.y);
  pop(end);
}

/** A round foot that is lifted by the step's height can reach a corner higher than that. */
function isWithinStepHeight(walker: Walker, start: Vec2, floor: Obstacle): bool {
  const plane = floorPlaneOf(walker.character, walker.touching, floor);
  return touchesWithinSteps(walker.character, walker.touching, floor, plane, riseSince(walker, start));
}
