// The move of an upright body among a list of walls, in closed form. It keeps the rules of path.ts and response.ts, and
// leaves to those whatever it can't be sure of: an overlap, a sharp corner, a seam, a one-way piece or a long path.
// Neither its result nor its giving up depends on the order of the list.

import { min } from "../core/arithmetic";
import { allocPointers, PointerArray } from "../core/arrays";
import { partAt } from "../core/structs";
import { dot, setVec2, translate } from "../geometry/primitives";
import { FAR, lengthOf } from "../math/math";
import { F64_NOISE, LEAST_LENGTH, PARALLEL } from "../math/tolerances";
import { Mover } from "../obstacle/mover";
import { grazingSlack } from "../obstacle/planes";
import { UprightBody } from "../walls/upright-body";
import { isEarlierWall } from "../walls/wall";
import { castAtWall, WallContact } from "../walls/wall-contact";
import { measureWalls, WallList } from "../walls/wall-list";
import { NearBody } from "../walls/wall-pass";
import { Report } from "./report";
import { Response, ResponseKind } from "./response";
import { reportSensors } from "./sensors";
import { reportWall } from "./wall-hits";

const MOST_LEGS: i32 = 8;
const MOST_REFLECTIONS: i32 = 8;
/** Two touched planes that differ by less than this may be one surface, near a seam. It is a cross product. */
const NEARLY_PARALLEL: f64 = 0.03;

@unmanaged
export class UprightPath extends UprightBody {
  /** The whole step: as it was asked for, and as the surfaces have redirected it. */
  wantedX: f64;
  wantedY: f64;
  stepX: f64;
  stepY: f64;
  /** The share of the step that is still to go. */
  left: f64;
  /** The longest step for which `walls` has all that the body can meet. */
  reach: f64;
  /** Its contacts are for where the body now is. */
  walls: WallList;
  /** Those that it touches, in the order of their walls. */
  touching: PointerArray<WallContact>;
  touchingCount: i32;
  report: Report | null;
  /** Set if the report wants sensors. Its shape is kept where the body is. */
  mover: Mover | null;
  /** Once this is set, the path means nothing. */
  isInDoubt: bool;
}

/** For a pass that was allocated with paths. */
export function pathOf(near: NearBody): UprightPath {
  return partAt<UprightBody, UprightPath>(near.body, 0);
}

/**
 * Starts a path that has its body on the step (dx, dy). `walls` has all that the body can reach, with its contacts.
 * It allocates, and the path has no report.
 */
export function beginUprightPath(path: UprightPath, walls: WallList, dx: f64, dy: f64): void {
  path.touching = allocPointers<WallContact>(walls.count);
  path.report = null;
  path.mover = null;
  path.wantedX = dx;
  path.wantedY = dy;
  path.left = 1;
  path.walls = walls;
  path.isInDoubt = false;
  setStep(path, dx, dy);
  findTouching(path);
}

/** Whether a response slides along a plane otherwise than by projection. If so, it sets the path's step. */
export type PlaneProjection<T> = (path: UprightPath, plane: WallContact, response: T) => bool;

/** Takes a path to its end. False if it is in doubt. */
export function followUprightPath<T extends Response>(
  path: UprightPath,
  response: T,
  project: PlaneProjection<T> | null,
): bool {
  for (let leg = 0; leg < MOST_LEGS && !path.isInDoubt; leg++) {
    if (path.touchingCount > 0 && markBlockers(path, path.stepX, path.stepY)) {
      if (response.kind === ResponseKind.Bounce) bounceOffWalls(path, response.restitution);
      else if (response.kind === ResponseKind.Stop) setStep(path, 0, 0);
      else slideAlongWalls<T>(path, response, project);
      if (response.kind !== ResponseKind.Bounce) reportBlockers(path);
    }
    if (takeLeg(path)) return !path.isInDoubt;
  }
  path.isInDoubt = true;
  return false;
}

function setStep(path: UprightPath, dx: f64, dy: f64): void {
  const isTiny = dx * dx + dy * dy <= LEAST_LENGTH * LEAST_LENGTH;
  path.stepX = isTiny ? 0 : dx;
  path.stepY = isTiny ? 0 : dy;
}

export function updateContacts(path: UprightPath): void {
  measureWalls(path.walls, path);
  findTouching(path);
}

function findTouching(path: UprightPath): void {
  const walls = path.walls;
  const touching = path.touching;
  let count = 0;
  for (let i = 0; i < walls.count; i++) {
    const contact = path.walls.contacts[i];
    if (contact.depth < -path.slop) continue;
    const wall = contact.wall;
    // Far from a wall's origin, its rounding is more than the slop.
    const isRough = F64_NOISE * (Math.abs(path.x - wall.x) + Math.abs(path.y - wall.y)) > path.slop;
    if (contact.depth > path.slop || wall.isOneWay || isRough || !path.isExact) path.isInDoubt = true;
    let place = count++;
    for (; place > 0 && isEarlierWall(wall, touching[place - 1].wall); place--) touching[place] = touching[place - 1];
    touching[place] = contact;
  }
  path.touchingCount = count;
  if (count > 1) compareTouching(path);
}

/** Drops a corner that lies in the plane of a touched face, as at a seam. */
function compareTouching(path: UprightPath): void {
  const touching = path.touching;
  let kept = 0;
  for (let i = 0; i < path.touchingCount; i++) {
    const contact = touching[i];
    let isCovered = false;
    for (let j = 0; j < path.walls.count; j++) {
      const other = path.walls.contacts[j];
      if (other.depth < -path.slop) continue;
      const turn = Math.abs(contact.x * other.y - contact.y * other.x);
      if (turn > PARALLEL && turn < NEARLY_PARALLEL) path.isInDoubt = true;
      if (turn <= PARALLEL && other.isExact && dot(contact, other.x, other.y) > 0) isCovered = true;
    }
    if (contact.isExact || !isCovered) touching[kept++] = contact;
  }
  path.touchingCount = kept;
}

/** Whether a step enters a touched plane. At a corner, another plane might let it by. */
function entersPlane(path: UprightPath, contact: WallContact, dx: f64, dy: f64): bool {
  const enters = dot(contact, dx, dy) < -grazingSlack(dx, dy, path.slop);
  if (!contact.isExact && enters) path.isInDoubt = true;
  return enters;
}

function isStepBlocked(path: UprightPath, dx: f64, dy: f64): bool {
  for (let i = 0; i < path.touchingCount; i++) if (entersPlane(path, path.touching[i], dx, dy)) return true;
  return false;
}

/** Returns whether there are any. */
function markBlockers(path: UprightPath, dx: f64, dy: f64): bool {
  let isBlocked = false;
  for (let i = 0; i < path.touchingCount; i++) {
    if (!entersPlane(path, path.touching[i], dx, dy)) continue;
    path.touching[i].hasBlocked = true;
    isBlocked = true;
  }
  return isBlocked;
}

function reportBlockers(path: UprightPath): void {
  const report = path.report;
  for (let i = 0; i < path.touchingCount && report !== null; i++)
    if (path.touching[i].hasBlocked) reportWall(report, path, path.touching[i], 1 - path.left, false);
}

/** Takes the nearest step to the wanted one that no plane blocks. */
function slideAlongWalls<T extends Response>(path: UprightPath, response: T, project: PlaneProjection<T> | null): void {
  const dx = path.wantedX;
  const dy = path.wantedY;
  let firstX: f64 = 0;
  let firstY: f64 = 0;
  let blockers = 0;
  let leastLoss = FAR;
  let bestX: f64 = 0;
  let bestY: f64 = 0;
  for (let i = 0; i < path.touchingCount; i++) {
    const plane = path.touching[i];
    if (!entersPlane(path, plane, dx, dy)) continue;
    let x = dx - dot(plane, dx, dy) * plane.x;
    let y = dy - dot(plane, dx, dy) * plane.y;
    plane.hasBlocked = true;
    if (project === null ? false : project(path, plane, response)) {
      x = path.stepX;
      y = path.stepY;
    }
    if (blockers++ === 0) {
      firstX = x;
      firstY = y;
    }
    const loss = (x - dx) * (x - dx) + (y - dy) * (y - dy);
    if (loss >= leastLoss || (path.touchingCount > 1 && isStepBlocked(path, x, y))) continue;
    leastLoss = loss;
    bestX = x;
    bestY = y;
  }
  // What stops the slide along the first surface has stood in the way too.
  if (blockers > 0 && leastLoss === FAR) markBlockers(path, firstX, firstY);
  setStep(path, blockers > 0 ? bestX : dx, blockers > 0 ? bestY : dy);
}

/** Reflects the step off each plane in its way, the most head-on first, until it is free. */
function bounceOffWalls(path: UprightPath, restitution: f64): void {
  const report = path.report;
  for (let reflections = 0; reflections < MOST_REFLECTIONS; reflections++) {
    let struck: WallContact | null = null;
    let into: f64 = 0;
    for (let i = 0; i < path.touchingCount; i++) {
      const plane = path.touching[i];
      if (!entersPlane(path, plane, path.stepX, path.stepY) || dot(plane, path.stepX, path.stepY) >= into) continue;
      struck = plane;
      into = dot(plane, path.stepX, path.stepY);
    }
    if (struck === null) return;
    if (report !== null) reportWall(report, path, struck, 1 - path.left, true);
    const change = -(1 + restitution) * into;
    setStep(path, path.stepX + change * struck.x, path.stepY + change * struck.y);
  }
  path.isInDoubt = true;
}

/** Goes as far as is clear. True if that was the rest of the step, and the contacts are then out of date. */
function takeLeg(path: UprightPath): bool {
  const left = path.left;
  const dx = path.stepX * left;
  const dy = path.stepY * left;
  let clear: f64 = 1;
  for (let i = 0; i < path.walls.count; i++) {
    const contact = path.walls.contacts[i];
    // All of the wall lies behind its plane, so a step that ends in front of that is clear of it.
    if (contact.depth < -path.slop && contact.depth - dot(contact, dx, dy) > 0)
      clear = min(clear, castAtWall(path, contact, dx, dy));
  }
  const report = path.report;
  if (report !== null) {
    const mover = path.mover;
    if (mover !== null) {
      setVec2(mover.shape, path.x, path.y);
      reportSensors(report, mover, dx * clear, dy * clear, 1 - left, 1 - left * (1 - clear));
    }
    report.travelled += lengthOf(dx * clear, dy * clear);
  }
  translate(path, dx * clear, dy * clear);
  if (clear === 1) return true;
  path.left = left * (1 - clear);
  updateContacts(path);
  return false;
}
