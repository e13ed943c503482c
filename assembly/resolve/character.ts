// A move with an up direction: it steps up kerbs, keeps to the ground, and reports the floor.
// It keeps no state: whether the character was on the floor is read from where it starts.

import { Hit, HitKind, Motion, Response, Scratch } from "../layout";
import { greater } from "../math/scalar";
import { f64At, i32At } from "../platform/memory";
import { slop } from "../query/search";
import { poseRounding } from "../shape/measure";
import { movePlaced, placedX, placedY } from "../shape/placed";
import { hitAt, hitCount, keepHits } from "../store/hits";
import { freeMover } from "./escape";
import {
  findFloor,
  floorPlaneOf,
  isFloorNormal,
  riseOf,
  runOf,
  setNextUpright,
  stepHeight,
  touchHeight,
  upX,
  upY,
} from "./ground";
import { obstacleCount, survey } from "./obstacles";
import { along, findPlanes, planeX, planeY } from "./planes";
import { listTouch, setTravelled, travelled } from "./report";
import { nextX, nextY, setNext } from "./response";
import { chosenResponse, setReporting, travel } from "./travel";

/** A stride that ends too high, on a ramp or a further stair, is tried again at half the length. */
const MOST_STRIDES: i32 = 6;

function floorHere(): i32 {
  survey(0, 0);
  return obstacleCount() > 0 && findPlanes() ? findFloor() : 0;
}

function hitAnyFloor(): bool {
  for (let hit = hitAt(0); hit < hitAt(hitCount()); hit += Hit.Size) {
    if (i32At(hit + Hit.Kind) === HitKind.Surface && isFloorNormal(f64At(hit + Hit.NormalX), f64At(hit + Hit.NormalY)))
      return true;
  }
  return false;
}

/** Whether a rising step is no jump, but only follows a floor. Off a kerb's corner, any rise is a jump. */
function staysOn(plane: i32, dx: f64, dy: f64): bool {
  return isFloorNormal(planeX(plane), planeY(plane)) && along(plane, dx, dy) <= 1e-9 * riseOf(dx, dy);
}

export function moveCharacter(dx: f64, dy: f64): void {
  let floor = floorHere();
  if (freeMover()) floor = floorHere();
  const rise = riseOf(dx, dy);
  const snap = f64At(Scratch.Moving + Motion.Snap);
  if (floor === 0 && rise <= 0 && snap + stepHeight() > 0) floor = settle(poseRounding(Scratch.Mover));
  setReporting(0, true);
  const isWalking = floor !== 0 && (rise <= 0 || staysOn(floorPlaneOf(floor), dx, dy));
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  travel(dx, dy, chosenResponse(), false);

  const slides = chosenResponse() === Response.Slide;
  if (slides && isWalking && stepHeight() > 0) stepUp(x, y, runOf(dx, dy));
  floor = floorHere();
  if (slides && floor === 0) {
    // Leaving a crest along its tangent, the body gives back the height that the floor gave it.
    const lift = hitAnyFloor() ? riseOf(placedX(Scratch.Mover) - x, placedY(Scratch.Mover) - y) - rise : 0;
    const drop = greater(lift, 0) + (isWalking ? snap : 0);
    if (drop > 0) floor = settle(drop);
    if (floor !== 0) setNextUpright(runOf(nextX(), nextY()), 0);
  }
  if (floor !== 0) listTouch(floor, floorPlaneOf(floor), 1, HitKind.Floor);
}

function travelUpright(run: f64, rise: f64, response: i32): void {
  travel(run * upY() + rise * upX(), rise * upY() - run * upX(), response, false);
}

/** Drops to a floor within `drop`, and returns it. Without one, the body stays. */
function settle(drop: f64): i32 {
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  const stepX = nextX();
  const stepY = nextY();
  const distance = travelled();
  setReporting(-1, false);
  travelUpright(0, -drop - slop(), Response.Stop);
  const floor = floorHere();
  if (floor === 0) movePlaced(Scratch.Mover, x, y);
  setNext(stepX, stepY);
  setTravelled(distance);
  return floor;
}

/** Goes up, along and down from (x, y). Returns the floor it ends on, or 0. */
function stride(x: f64, y: f64, run: f64, reports: bool): i32 {
  movePlaced(Scratch.Mover, x, y);
  setReporting(-1, false);
  travelUpright(0, stepHeight(), Response.Stop);
  setTravelled(0);
  setReporting(reports ? 0 : -1, reports);
  travelUpright(run, 0, Response.Slide);
  setNextUpright(runOf(nextX(), nextY()), 0);
  return settle(riseOf(placedX(Scratch.Mover) - x, placedY(Scratch.Mover) - y));
}

/** If the move from (x, y) fell short, and a stride over a kerb gets further, takes that instead. */
function stepUp(x: f64, y: f64, run: f64): void {
  const endX = placedX(Scratch.Mover);
  const endY = placedY(Scratch.Mover);
  const sign: f64 = run < 0 ? -1 : 1;
  const progress = sign * runOf(endX - x, endY - y);
  if (progress >= sign * run - slop()) return;
  const stepX = nextX();
  const stepY = nextY();
  const distance = travelled();
  for (let tries = 0, tried = run; tries < MOST_STRIDES; tries++, tried = 0.5 * (tried + sign * progress)) {
    const floor = stride(x, y, tried, false);
    const gainX = placedX(Scratch.Mover) - x;
    const gainY = placedY(Scratch.Mover) - y;
    if (sign * runOf(gainX, gainY) <= progress + 2 * slop()) break;
    // A round foot that is lifted by the step's height can reach a corner higher than that.
    if (floor !== 0 && riseOf(gainX, gainY) + touchHeight(floor, floorPlaneOf(floor)) <= stepHeight() + 4 * slop()) {
      keepHits(0);
      stride(x, y, tried, true);
      if (tries > 0) setNextUpright(run, 0);
      return;
    }
  }
  movePlaced(Scratch.Mover, endX, endY);
  setNext(stepX, stepY);
  setTravelled(distance);
}
