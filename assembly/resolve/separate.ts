// Pushes overlapping bodies apart. Each round sums the pushes of all contacts before any body moves (Jacobi),
// since pushing pair by pair makes a crowd shake. Each body then slides by its sum against the static bodies,
// so no pressure gets it through a wall. Working values are the `CrowdColumn`s of `Region.Input`.

import { detect } from "../detect";
import {
  ContactColumn,
  CrowdColumn,
  Flag,
  Head,
  Limit,
  Meet,
  Motion,
  Region,
  Response,
  Route,
  Scratch,
  Status,
  Traits,
} from "../layout";
import { greater, lengthOf, lesser, scatteredIndex } from "../math/scalar";
import { contactColumn } from "../narrow/contacts";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { storeRotation } from "../platform/rotation";
import { openSearch, setMeets } from "../query/search";
import { placedX, placedY } from "../shape/placed";
import { bodyX, bodyY, flagsOf, isStatic, maskOf, traitsAt } from "../store/columns";
import { setPosition } from "../store/poses";
import { halt, regionAt, running } from "../store/regions";
import { clearUp } from "./ground";
import { obstacleCount, survey } from "./obstacles";
import { findPlanes } from "./planes";
import { bounceStep, nextX, nextY } from "./response";
import { arrivedSafely, beginMove, setReporting, travel } from "./travel";

/** A body's contacts together push with at most about this many times the strength of one. */
const SHARED_STRENGTH: f64 = 2;
/** The length of each column, and whether the velocities are in use. */
const LENGTH: i32 = Scratch.StepState + 16;
const HAS_VELOCITIES: i32 = LENGTH + 4;
/** In `CrowdColumn.GreatestDepth` at the end of a round: the body overlaps a static one. */
const IN_WALL: f64 = -1;

function cell(column: i32, id: i32): i32 {
  return regionAt(Region.Input) + (column * i32At(LENGTH) + id) * 8;
}

function addToCell(column: i32, id: i32, amount: f64): void {
  setF64(cell(column, id), f64At(cell(column, id)) + amount);
}

function moverAt(index: i32): i32 {
  return i32At(regionAt(Region.Movers) + index * 4);
}

export function separate(rounds: i32, length: i32, hasVelocities: bool): void {
  clearUp();
  setI32(LENGTH, length);
  setI32(HAS_VELOCITIES, hasVelocities ? 1 : 0);
  const movers = i32At(Head.MoverCount);
  for (let i = 0; i < movers; i++) {
    const id = moverAt(i);
    setF64(cell(CrowdColumn.StartX, id), bodyX(id));
    setF64(cell(CrowdColumn.StartY, id), bodyY(id));
    if (
      hasVelocities &&
      !(withinLimit(f64At(cell(CrowdColumn.VelocityX, id))) && withinLimit(f64At(cell(CrowdColumn.VelocityY, id))))
    ) {
      setI32(Head.Culprit, id);
      halt(Status.BadNumber);
      return;
    }
  }
  let round = 0;
  while (round < rounds && runRound(hasVelocities && round === 0)) round++;
  if (running()) return;
  for (let i = 0; i < movers; i++) {
    setPosition(moverAt(i), f64At(cell(CrowdColumn.StartX, moverAt(i))), f64At(cell(CrowdColumn.StartY, moverAt(i))));
  }
}

function withinLimit(value: f64): bool {
  return Math.abs(value) <= toF64(Limit.Coordinate);
}

/** False once nothing is left to push, or the call has halted. */
function runRound(exchangesVelocities: bool): bool {
  detect();
  setMeets(Meet.Statics);
  if (!running() || !openSearch()) return false;
  const movers = i32At(Head.MoverCount);
  for (let column: i32 = CrowdColumn.PushX; column < CrowdColumn.Count; column++) {
    for (let i = 0; i < movers; i++) setF64(cell(column, moverAt(i)), 0);
  }
  const contacts = i32At(Head.ContactCount);
  for (let i = 0; i < contacts; i++) weighContact(i);
  for (let i = 0; i < contacts; i++) pushContact(i, exchangesVelocities);
  for (let i = 0; i < contacts && i32At(Head.StaticCount) > 0; i++) markIfInWall(i);
  let anyMoved = false;
  for (let i = 0; i < movers && running(); i++) if (applyPush(moverAt(i))) anyMoved = true;
  return anyMoved && running();
}

function contactBody(column: i32, index: i32): i32 {
  return i32At(contactColumn(column) + index * 4);
}

function contactValue(column: i32, index: i32): f64 {
  return f64At(contactColumn(column) + index * 8);
}

function pushEachOther(a: i32, b: i32): bool {
  return ((flagsOf(a) | flagsOf(b)) & (Flag.Static | Flag.Sensor | Flag.OneWay)) === 0;
}

function weighContact(index: i32): void {
  const a = contactBody(ContactColumn.A, index);
  const b = contactBody(ContactColumn.B, index);
  if (!pushEachOther(a, b)) return;
  const depth = contactValue(ContactColumn.Depth, index);
  addToCell(CrowdColumn.SummedDepth, a, depth);
  addToCell(CrowdColumn.SummedDepth, b, depth);
  setF64(cell(CrowdColumn.GreatestDepth, a), greater(f64At(cell(CrowdColumn.GreatestDepth, a)), depth));
  setF64(cell(CrowdColumn.GreatestDepth, b), greater(f64At(cell(CrowdColumn.GreatestDepth, b)), depth));
}

/** Like a count of contacts, but a new one adds to it smoothly. A jump would make the crowd shake. */
function crowdingOf(id: i32): f64 {
  return f64At(cell(CrowdColumn.SummedDepth, id)) / f64At(cell(CrowdColumn.GreatestDepth, id));
}

/** The share of a push that a body takes from another. */
function shareOf(id: i32, other: i32): f64 {
  const mass = f64At(traitsAt(id) + Traits.Mass);
  return mass === Number.POSITIVE_INFINITY ? 0 : 1 / (1 + mass / f64At(traitsAt(other) + Traits.Mass));
}

function pushContact(index: i32, exchangesVelocities: bool): void {
  const a = contactBody(ContactColumn.A, index);
  const b = contactBody(ContactColumn.B, index);
  if (!pushEachOther(a, b)) return;
  let nx = contactValue(ContactColumn.NormalX, index);
  let ny = contactValue(ContactColumn.NormalY, index);
  if (ny === 0 && ((flagsOf(a) | flagsOf(b)) & Flag.Route) === Route.Circle && bodyX(a) === bodyX(b)) {
    // Circles with one centre may part in any direction. If all took the same, they would end in a line.
    storeRotation(Scratch.Least, toF64(scatteredIndex(a * 31 + b, 6283)) / 1000);
    nx = f64At(Scratch.Least);
    ny = f64At(Scratch.Least + 8);
  }
  const shareA = shareOf(a, b);
  const shareB = shareOf(b, a);
  const strength = lesser(1, SHARED_STRENGTH / (2 * greater(shareA * crowdingOf(a), shareB * crowdingOf(b))));
  const push = strength * contactValue(ContactColumn.Depth, index);
  exchange(CrowdColumn.PushX, a, b, shareA * push, shareB * push, nx, ny);
  if (!exchangesVelocities) return;
  const closing =
    (f64At(cell(CrowdColumn.VelocityX, a)) - f64At(cell(CrowdColumn.VelocityX, b))) * nx +
    (f64At(cell(CrowdColumn.VelocityY, a)) - f64At(cell(CrowdColumn.VelocityY, b))) * ny;
  const change = closing * (1 + f64At(Scratch.Moving + Motion.Restitution));
  if (closing > 0) exchange(CrowdColumn.VelocityX, a, b, shareA * change, shareB * change, nx, ny);
}

/** Adds to the x column `column`, and the y column after it: against the normal for a, and along it for b. */
function exchange(column: i32, a: i32, b: i32, amountA: f64, amountB: f64, nx: f64, ny: f64): void {
  addToCell(column, a, -amountA * nx);
  addToCell(column + 1, a, -amountA * ny);
  addToCell(column, b, amountB * nx);
  addToCell(column + 1, b, amountB * ny);
}

function markIfInWall(index: i32): void {
  const a = contactBody(ContactColumn.A, index);
  const b = contactBody(ContactColumn.B, index);
  if (((flagsOf(a) | flagsOf(b)) & (Flag.Static | Flag.Sensor | Flag.OneWay)) !== Flag.Static) return;
  setF64(cell(CrowdColumn.GreatestDepth, isStatic(a) ? b : a), IN_WALL);
}

/** Whether the body moved. */
function applyPush(id: i32): bool {
  const pushX = f64At(cell(CrowdColumn.PushX, id));
  const pushY = f64At(cell(CrowdColumn.PushY, id));
  if (pushX === 0 && pushY === 0 && f64At(cell(CrowdColumn.GreatestDepth, id)) !== IN_WALL) return false;
  const x = bodyX(id);
  const y = bodyY(id);
  if (i32At(Head.StaticCount) === 0 && withinLimit(x + pushX) && withinLimit(y + pushY)) {
    setPosition(id, x + pushX, y + pushY);
    return true;
  }
  setReporting(-1, false);
  beginMove(id, maskOf(id), Meet.Statics | Meet.NoOneWays, lengthOf(pushX, pushY));
  travel(pushX, pushY, Response.Slide, true);
  if (i32At(HAS_VELOCITIES) !== 0) reboundFromWalls(id);
  if (arrivedSafely()) setPosition(id, placedX(Scratch.Mover), placedY(Scratch.Mover));
  return bodyX(id) !== x || bodyY(id) !== y;
}

function reboundFromWalls(id: i32): void {
  survey(0, 0);
  if (obstacleCount() === 0 || !findPlanes()) return;
  bounceStep(f64At(cell(CrowdColumn.VelocityX, id)), f64At(cell(CrowdColumn.VelocityY, id)), 0);
  setF64(cell(CrowdColumn.VelocityX, id), nextX());
  setF64(cell(CrowdColumn.VelocityY, id), nextY());
}
