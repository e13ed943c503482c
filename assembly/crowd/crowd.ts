// The bodies that `separate` moves: its members. It keeps what it needs of them in the order of its first spatial
// hash, so that neighbours share the cache, and names them by their index in that order.

import { F64Array, I32Array, i32sFrom, StructArray, zeroI32s } from "../core/arrays";
import { Pair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { alloc } from "../core/stack";
import { allocCopy } from "../core/structs";
import { Axis, Circle, Vec2 } from "../geometry/primitives";
import { wordsFor } from "../math/bit-set";
import { forEachRange } from "../parallel/threads";
import { SpatialHash } from "../spatial/hash/hash";
import { allocCollidingBodies, BodyList } from "../world/bodies";
import { Flag, Form, flagColumn, rowOf } from "../world/columns";

/** For the loops that do little with each member or pair. */
export const CROWD_GRAIN: i32 = 4096;

/** Its (x, y) is the sum of the corrections on one member. */
@unmanaged
export class Correction extends Vec2 {
  /** The sum and the greatest of the depths of its contacts. */
  summedDepth: f64;
  greatestDepth: f64;
}

/** A contact of two members. Its normal leads from a to b. */
@unmanaged
export class CrowdContact extends Axis {
  a: i32;
  b: i32;
}

/** Where the bodies were before the first round. It outlasts a call that is cut short, so the facade holds it. */
@unmanaged
export class StartPositions {
  ids: I32Array;
  positions: StructArray<Vec2>;
  /** It is 0 until a commit is about to overwrite them. */
  count: i32;
}

/** Its arrays lie in `Region.Crowd` and are indexed by member, unless they say otherwise. */
@unmanaged
export class Crowd {
  /** The greatest depth of any contact. */
  greatestDepth: f64;
  /** Of the last search: each member's margin, and how far its box was widened, as shares of its shorter side. */
  marginShare: f64;
  widening: f64;
  /** The dynamic bodies that take part, in ascending order. */
  bodies: BodyList;
  starts: StartPositions;
  /** By id. */
  memberOf: I32Array;
  ids: I32Array;
  /** Its position, and a radius about that which holds all of it. */
  circles: StructArray<Circle>;
  /** Only filled in a world that has masses other than 1. */
  masses: F64Array;
  corrections: StructArray<Correction>;
  /** How far it can still go with no contact that the pairs lack. Below 0, it has outrun its margin, and is a stray. */
  ranges: F64Array;
  /** A bit set of the members that have a contact, or may be in a wall. */
  restless: I32Array;
  /** A bit set of the members that may meet a wall within their range. */
  watched: I32Array;
  hash: SpatialHash;
  /** Its place in the hash, once `findPlaces` has been called for that. */
  places: I32Array;
  /** Of members, in `Region.Pairs`. Those of the last search come first, and then those of the strays. */
  pairs: StructArray<Pair>;
  searchedCount: i32;
  pairCount: i32;
  /** A list of members. */
  strays: I32Array;
  strayCount: i32;
  /** A list, in `Region.CrowdContacts`. */
  contacts: StructArray<CrowdContact>;
  contactCount: i32;
  isAllCircles: bool;
  hasMembers: bool;
  /** Whether the world has the members where they are. */
  isCommitted: bool;
  hasPlaces: bool;
  /** Whether the next search may give bodies a margin, and whether the last one did. */
  mayHaveMargins: bool;
  hasMargins: bool;
}

/** Where each column starts, in bytes for each member. */
const enum CrowdColumn {
  Corrections = 0,
  Starts = CrowdColumn.Corrections + 32,
  Circles = CrowdColumn.Starts + 16,
  Masses = CrowdColumn.Circles + 24,
  Ranges = CrowdColumn.Masses + 8,
  Ids = CrowdColumn.Ranges + 8,
  AscendingIds = CrowdColumn.Ids + 4,
  Places = CrowdColumn.AscendingIds + 4,
  Strays = CrowdColumn.Places + 4,
  End = CrowdColumn.Strays + 4,
}

/** A crowd that gets its members with its first search. Without room, the call fails. */
export function allocCrowd(dynamics: BodyList, starts: StartPositions): Crowd {
  const crowd = alloc<Crowd>();
  const colliding = allocCollidingBodies(dynamics);
  const count = colliding.count;
  const words = wordsFor(count);
  const sets = CrowdColumn.End * count;
  if (!reserve(Region.Crowd, f64(sets + 4 * (2 * words + colliding.idEnd)))) return crowd;
  crowd.corrections = regionAs<StructArray<Correction>>(Region.Crowd);
  crowd.starts = starts;
  starts.positions = regionAt<StructArray<Vec2>>(Region.Crowd, CrowdColumn.Starts * count);
  crowd.circles = regionAt<StructArray<Circle>>(Region.Crowd, CrowdColumn.Circles * count);
  crowd.masses = regionAt<F64Array>(Region.Crowd, CrowdColumn.Masses * count);
  crowd.ranges = regionAt<F64Array>(Region.Crowd, CrowdColumn.Ranges * count);
  crowd.ids = regionAt<I32Array>(Region.Crowd, CrowdColumn.Ids * count);
  crowd.places = regionAt<I32Array>(Region.Crowd, CrowdColumn.Places * count);
  crowd.strays = regionAt<I32Array>(Region.Crowd, CrowdColumn.Strays * count);
  crowd.restless = regionAt<I32Array>(Region.Crowd, sets);
  crowd.watched = i32sFrom(crowd.restless, words);
  crowd.memberOf = i32sFrom(crowd.watched, words);
  zeroI32s(crowd.restless, 2 * words);
  crowd.hasMembers = false;
  crowd.isCommitted = true;
  crowd.mayHaveMargins = true;
  crowd.hasMargins = false;
  crowd.bodies = allocCopy<BodyList>(colliding);
  listBodies(crowd, regionAt<I32Array>(Region.Crowd, CrowdColumn.AscendingIds * count), colliding);
  starts.ids = crowd.bodies.ids;
  return crowd;
}

function listBodies(crowd: Crowd, out: I32Array, colliding: BodyList): void {
  const flags = flagColumn();
  const ids = colliding.ids;
  let count = 0;
  let forms = 0;
  for (let i = 0, end = colliding.count; i < end; i++) {
    const own = flags[rowOf(ids[i])];
    if ((own & (Flag.Sensor | Flag.OneWay)) !== 0) continue;
    out[count++] = ids[i];
    forms |= own;
  }
  crowd.bodies.ids = out;
  crowd.bodies.count = count;
  crowd.bodies.idEnd = count > 0 ? out[count - 1] + 1 : 0;
  crowd.isAllCircles = (forms & Flag.Form) === Form.Circle;
}

export function findPlaces(crowd: Crowd): void {
  if (!crowd.hasPlaces) forEachRange<Crowd>(crowd, crowd.bodies.count, CROWD_GRAIN, notePlaces);
  crowd.hasPlaces = true;
}

function notePlaces(crowd: Crowd, first: i32, end: i32): void {
  const owners = crowd.hash.owners;
  const memberOf = crowd.memberOf;
  const places = crowd.places;
  for (let place = first; place < end; place++) places[memberOf[owners[place].id]] = place;
}
