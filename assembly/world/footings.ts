// What bodies remember from one call to the next: the floor that each stands on, and the platform that crushes it. Few
// bodies have either, so the records are a list of their own, whose order means nothing.

import { min } from "../core/arithmetic";
import { I32Array, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes, reserveItems } from "../core/regions";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { setVec2, Vec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { lengthOf, minInt } from "../math/math";
import { F32_MARGIN, POSE_ROUNDING_SHARE, SAME_SURFACE } from "../math/tolerances";
import { sortStructs } from "../sort/short-lists";
import { Flag, flagsOf, hasFlag, positionOf, setFlags } from "./columns";
import { boundingRadiusOf } from "./piece";
import { setPosition } from "./poses";
import { world } from "./world";

/** Its (x, y) is where the body stood when it got its floor, or 0. */
@unmanaged
export class Footing extends Vec2 {
  /** The unit direction in which the crusher pushes the body, or 0. */
  crushX: f64;
  crushY: f64;
  id: i32;
  /** These are -1 where there is none. */
  floorBody: i32;
  floorPart: i32;
  crusher: i32;
}

export function footings(): StructArray<Footing> {
  return regionAs<StructArray<Footing>>(Region.Footings);
}

/** By id: the place of each one's record. It has garbage for the other ids, and may not reach them. */
function footingPlaces(): I32Array {
  return regionAs<I32Array>(Region.FootingPlaces);
}

export function footingOf(id: i32): Footing | null {
  if (world().footingCount === 0 || id < 0 || 4 * id >= regionBytes(Region.FootingPlaces)) return null;
  const place = footingPlaces()[id];
  return place >= 0 && place < world().footingCount && footings()[place].id === id ? footings()[place] : null;
}

/** `out` gets a copy of a body's record, or an empty one. */
export function readFooting(out: Footing, id: i32): void {
  const known = footingOf(id);
  if (known !== null) {
    copy<Footing>(out, known);
    return;
  }
  out.id = id;
  clearFloor(out);
  setCrusher(out, -1, 0, 0);
}

/** `place` is where the body stands. */
export function setFloor(out: Footing, body: i32, part: i32, place: Vec2): void {
  setVec2(out, place.x, place.y);
  out.floorBody = body;
  out.floorPart = part;
  if (body < 0) clearFloor(out);
}

function clearFloor(out: Footing): void {
  setVec2(out, 0, 0);
  out.floorBody = -1;
  out.floorPart = -1;
}

export function setCrusher(out: Footing, body: i32, x: f64, y: f64): void {
  out.crusher = body;
  out.crushX = x;
  out.crushY = y;
}

/** Whether a body is still where it got its floor, but for `margin`. */
export function standsStill(footing: Footing, place: Vec2, margin: f64): bool {
  return footing.floorBody >= 0 && lengthOf(place.x - footing.x, place.y - footing.y) <= margin;
}

/** A plan makes room for `count` more records, so that its commit can't fail. */
export function reserveFootings(count: i32): void {
  if (!failed() && reserveItems(Region.FootingPlaces, world().idEnd, 4))
    reserveItems(Region.Footings, minInt(world().footingCount + count, world().idEnd), offsetof<Footing>());
}

/** Replaces a body's record. A new one must have room, unless it is empty. */
export function writeFooting(footing: Footing): void {
  if (footing.floorBody < 0 && footing.crusher < 0) {
    dropFooting(footing.id);
    return;
  }
  if (footingOf(footing.id) === null) footingPlaces()[footing.id] = world().footingCount++;
  copy<Footing>(footings()[footingPlaces()[footing.id]], footing);
  markRemembered(footing.floorBody);
  markRemembered(footing.crusher);
}

function markRemembered(id: i32): void {
  if (id >= 0) setFlags(id, flagsOf(id) | Flag.Remembered);
}

function dropFooting(id: i32): void {
  const footing = footingOf(id);
  if (footing === null) return;
  world().footingCount--;
  const last = footings()[world().footingCount];
  footingPlaces()[last.id] = footingPlaces()[id];
  copy<Footing>(footing, last);
}

/**
 * For a body that is put at (x, y), or has been put away from there. A pose that has only been through a Float32Array
 * is no teleport.
 */
export function forgetIfTeleported(id: i32, x: f64, y: f64): void {
  if (footingOf(id) === null) return;
  const distance = lengthOf(x - positionOf(id).x, y - positionOf(id).y);
  const rounding = F32_MARGIN * (Math.abs(x) + Math.abs(y));
  if (distance > 0 && distance > min(rounding, POSE_ROUNDING_SHARE * boundingRadiusOf(id))) dropFooting(id);
}

export function teleport(id: i32, x: f64, y: f64): void {
  forgetIfTeleported(id, x, y);
  setPosition(id, x, y);
}

/** For a body that leaves the world. The next one with its id is another. */
export function forgetBody(id: i32): void {
  dropFooting(id);
  if (!hasFlag(id, Flag.Remembered)) return;
  for (let place = world().footingCount - 1; place >= 0; place--) {
    const footing = footings()[place];
    if (footing.floorBody === id) clearFloor(footing);
    if (footing.crusher === id) setCrusher(footing, -1, 0, 0);
    if (footing.floorBody < 0 && footing.crusher < 0) dropFooting(footing.id);
  }
}

/** Puts the records in the order of their ids, so that equal worlds give equal snapshots. */
export function sortFootings(): void {
  sortStructs<Footing>(footings(), world().footingCount, hasLowerId);
  for (let place = 0; place < world().footingCount; place++) footingPlaces()[footings()[place].id] = place;
}

function hasLowerId(a: Footing, b: Footing): bool {
  return a.id < b.id;
}

/**
 * Takes the first `count` records of their region for the world's. Their ids must have room. False if one is not valid,
 * and the world is then to be dropped.
 */
export function takeFootings(count: i32): bool {
  world().footingCount = 0;
  for (let place = 0; place < count; place++) {
    if (!isValid(footings()[place])) return false;
    writeFooting(footings()[place]);
  }
  return true;
}

function isValid(footing: Footing): bool {
  const isUnit = Math.abs(lengthOf(footing.crushX, footing.crushY) - 1) <= SAME_SURFACE;
  return (
    isBody(footing.id) &&
    footingOf(footing.id) === null &&
    (footing.floorBody === -1 || isBody(footing.floorBody)) &&
    (footing.crusher === -1 || (isBody(footing.crusher) && isUnit)) &&
    isWithinLimit(footing.x) &&
    isWithinLimit(footing.y)
  );
}

function isBody(id: i32): bool {
  return id >= 0 && id < world().idEnd && hasFlag(id, Flag.Alive);
}
