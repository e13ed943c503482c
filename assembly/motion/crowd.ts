// The bodies that `separate` pushes. It keeps what it needs of them in the order of a spatial hash, so that neighbours
// share the cache. A body's index in that order is its place.

import { I32Array, StructArray } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, reserve } from "../core/regions";
import { push } from "../core/stack";
import { pushCopy } from "../core/structs";
import { Axis, Circle, Pair, Vec2 } from "../geometry/primitives";
import { SpatialHash } from "../spatial/hash";
import { BodyList, pushCollidingBodies } from "../world/bodies";
import { Flag, Form, flagsOf } from "../world/columns";

/** A body's position, and a radius about that which holds all of it. */
@unmanaged
export class Member extends Circle {
  mass: f64;
}

/** Its (x, y) is where a body was when its pairs were listed. */
@unmanaged
export class Anchor extends Vec2 {
  /** How far it may go from there on each axis, and still have all its contacts among those pairs. */
  margin: f64;
  /** How much further it has been. If that is above 0, it is a stray. */
  excess: f64;
}

/** Its (x, y) is the sum of the pushes on one body. */
@unmanaged
export class Push extends Vec2 {
  /** Of its contacts. */
  summedDepth: f64;
  greatestDepth: f64;
}

/** Of the bodies at two places. Its normal leads from a to b. */
@unmanaged
export class CrowdContact extends Axis {
  a: i32;
  b: i32;
}

/** Its arrays lie in `Region.Crowd`, unless they say otherwise. */
@unmanaged
export class Crowd {
  /** The dynamic bodies that can push and be pushed. */
  bodies: BodyList;
  /** In the order of those: where each was before the first round. */
  starts: StructArray<Vec2>;
  hash: SpatialHash;
  /** By id. */
  places: I32Array;
  /** By place. */
  members: StructArray<Member>;
  anchors: StructArray<Anchor>;
  pushes: StructArray<Push>;
  /** Of places, in `Region.Pairs`. Those of the last search come first, and then those of the strays. */
  pairs: StructArray<Pair>;
  searchedCount: i32;
  pairCount: i32;
  /** Places. */
  strays: I32Array;
  strayCount: i32;
  /** The ids of the bodies that may have been left overlapping a wall. */
  stuck: I32Array;
  stuckCount: i32;
  /** In `Region.CrowdContacts`. */
  contacts: StructArray<CrowdContact>;
  contactCount: i32;
  isAllCircles: bool;
  /** Whether the next search may give bodies a margin, and whether the last one did. */
  mayHaveMargins: bool;
  hasMargins: bool;
}

/** A crowd that has not been searched yet. Without room, the call fails. */
export function pushCrowd(dynamics: BodyList): Crowd {
  const crowd = push<Crowd>();
  const colliding = pushCollidingBodies(dynamics);
  const count = colliding.count;
  const anchors = count * offsetof<Member>();
  const pushes = anchors + count * offsetof<Anchor>();
  const starts = pushes + count * offsetof<Push>();
  const ids = starts + count * offsetof<Vec2>();
  const places = ids + 3 * 4 * count;
  if (!reserve(Region.Crowd, f64(places + 4 * colliding.idEnd))) return crowd;
  crowd.members = regionAs<StructArray<Member>>(Region.Crowd);
  crowd.anchors = regionAt<StructArray<Anchor>>(Region.Crowd, anchors);
  crowd.pushes = regionAt<StructArray<Push>>(Region.Crowd, pushes);
  crowd.starts = regionAt<StructArray<Vec2>>(Region.Crowd, starts);
  crowd.strays = regionAt<I32Array>(Region.Crowd, ids + 4 * count);
  crowd.stuck = regionAt<I32Array>(Region.Crowd, ids + 2 * 4 * count);
  crowd.places = regionAt<I32Array>(Region.Crowd, places);
  crowd.stuckCount = 0;
  crowd.mayHaveMargins = true;
  crowd.hasMargins = false;
  crowd.bodies = pushCopy<BodyList>(colliding);
  listMembers(crowd, regionAt<I32Array>(Region.Crowd, ids), colliding);
  return crowd;
}

function listMembers(crowd: Crowd, ids: I32Array, colliding: BodyList): void {
  let count = 0;
  let forms = 0;
  for (let i = 0; i < colliding.count; i++) {
    const flags = flagsOf(colliding.ids[i]);
    const isMember = i32((flags & (Flag.Sensor | Flag.OneWay)) === 0);
    ids[count] = colliding.ids[i];
    count += isMember;
    forms |= flags & -isMember;
  }
  crowd.bodies.ids = ids;
  crowd.bodies.count = count;
  crowd.bodies.idEnd = count > 0 ? ids[count - 1] + 1 : 0;
  crowd.isAllCircles = (forms & Flag.Form) === Form.Circle;
}

export function idAt(crowd: Crowd, place: i32): i32 {
  return crowd.hash.owners[place].id;
}
