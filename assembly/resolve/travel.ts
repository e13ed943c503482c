// Carries `Scratch.Mover` along a step, leg by leg.

import { Flag, Head, Limit, Meet, Motion, Response, Scratch, Search, Status } from "../layout";
import { LEAST_LENGTH } from "../math/precision";
import { lengthOf } from "../math/scalar";
import { i32At, setF64, setI32, toF64 } from "../platform/memory";
import { chooseSlop, setSearchFilter, slop } from "../query/search";
import { bodyOf, placedX, placedY, shiftPlaced, viewBody } from "../shape/placed";
import { flagsOf, layerOf } from "../store/columns";
import { halt, running } from "../store/regions";
import { freeMover } from "./escape";
import { obstacleCount, survey } from "./obstacles";
import { findPlanes, firstBlocker } from "./planes";
import { reportSensors, setTravelled, travelled } from "./report";
import { bounceStep, markBlockers, nextX, nextY, reportBlockers, setNext, slideStep } from "./response";

/** A step that meets more surfaces than this ends at the last. */
const MOST_LEGS: i32 = 4096;
/** More than a plane may be sunk into, so that a seam's two sides both block. Less than the tolerance. */
const THICKNESS_SLOPS: f64 = 1.5;

export function inflateThinMovers(): void {
  setF64(Scratch.Searching + Search.LeastThickness, THICKNESS_SLOPS * slop());
}

export function setMargins(travel: f64): void {
  chooseSlop(travel);
  inflateThinMovers();
  setTravelled(0);
}

/** Makes a body the mover. `others` has the `Meet` bits of the bodies that may stand in its way. */
export function beginMove(id: i32, mask: i32, others: i32, travel: f64): void {
  let kinds = others | Meet.Mutually;
  if ((flagsOf(id) & Flag.Sensor) === 0) kinds |= Meet.Solids;
  if ((flagsOf(id) & Flag.Static) !== 0) kinds &= ~Meet.Statics;
  setSearchFilter(layerOf(id), mask, id, kinds);
  viewBody(Scratch.Mover, id);
  setMargins(travel);
}

/** Whether the mover may stay where it has got to. */
export function arrivedSafely(): bool {
  const limit = toF64(Limit.Coordinate);
  if (running() && !(Math.abs(placedX(Scratch.Mover)) <= limit && Math.abs(placedY(Scratch.Mover)) <= limit)) {
    setI32(Head.Culprit, bodyOf(Scratch.Mover));
    halt(Status.OutOfBounds);
  }
  return running();
}

function advance(dx: f64, dy: f64): void {
  reportSensors(dx, dy);
  shiftPlaced(Scratch.Mover, dx, dy);
  setTravelled(travelled() + lengthOf(dx, dy));
}

/** Sets the next step from the touched obstacles. `done` is the share of the step that lies behind. */
function respond(response: i32, dx: f64, dy: f64, done: f64): void {
  const comingX = nextX();
  const comingY = nextY();
  if (response === Response.Bounce) {
    bounceStep(comingX, comingY, done);
    return;
  }
  markBlockers(comingX, comingY);
  // Sliding starts from the step that was asked for. Projecting a projection would creep in corners.
  if (response === Response.Slide) slideStep(dx, dy);
  else setNext(0, 0);
  reportBlockers(comingX, comingY, done);
}

/** Moves as far as the response allows, freeing the mover first if `frees`. Leaves the redirected step as the next. */
export function travel(dx: f64, dy: f64, response: i32, frees: bool): void {
  const isStill = lengthOf(dx, dy) <= LEAST_LENGTH;
  setNext(isStill ? 0 : dx, isStill ? 0 : dy);
  let clear = survey(nextX(), nextY());
  if (frees && freeMover()) clear = survey(nextX(), nextY());
  let left: f64 = 1;
  for (let leg = 0; leg < MOST_LEGS && running(); leg++) {
    if (obstacleCount() > 0 && findPlanes() && firstBlocker(nextX(), nextY()) !== 0) {
      respond(response, dx, dy, 1 - left);
      if (lengthOf(nextX(), nextY()) <= LEAST_LENGTH) setNext(0, 0);
      clear = nextX() === 0 && nextY() === 0 ? 1 : survey(nextX() * left, nextY() * left);
    }
    advance(nextX() * left * clear, nextY() * left * clear);
    if (clear === 1) return;
    left *= 1 - clear;
    clear = survey(nextX() * left, nextY() * left);
  }
}

export function setReporting(firstHit: i32, sensors: bool): void {
  setI32(Scratch.Moving + Motion.FirstHit, firstHit);
  setI32(Scratch.Moving + Motion.WantsSensors, sensors ? 1 : 0);
}

export function chosenResponse(): i32 {
  return i32At(Scratch.Moving + Motion.Response);
}
