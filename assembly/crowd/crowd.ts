// The working space of one pass of the crowd solver. The bodies that it moves are its members. Each has an index in
// the list of their ids, and a place in the order of the spatial hash, in which neighbours share the cache.

import { min } from "../core/arithmetic";
import { F64Array, I32Array, StructArray, structsFrom } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAt, reserve } from "../core/regions";
import { alloc } from "../core/stack";
import { Axis, Vec2 } from "../geometry/primitives";
import { allocTally, Tally } from "../parallel/tally";
import { threadRoom } from "../parallel/thread-area";
import { SpatialHash } from "../spatial/hash/hash";
import { UprightBody } from "../walls/upright-body";
import { Flag, Form, massOf } from "../world/columns";

/** A member gets the planes of the walls within its step, and this share of its bounding radius more. */
export const WALL_MARGIN_SHARE: f64 = 0.125;
/** A circle is slow if that reach is within this share of its radius. */
export const SLOW_REACH_SHARE: f64 = 1;
/**
 * Two round members that slip past each other by less than the root of this share of their radii meet nearly head-on.
 */
export const SURE_HIT_SHARE: f64 = 0.0625;
/** Up to this load, a member's pairs are parted fully in each round. */
export const FULL_STRENGTH_LOAD: f64 = 2;
/** Adding this to a load and taking it off again rounds it to 1/1024, so that sums of loads are exact. */
export const LOAD_ROUNDER: f64 = 6597069766656;
/** For the loops that do little with each member or pair. */
export const CROWD_GRAIN: i32 = 4096;

/** Its (x, y) is a member's step, as far as the walls allow it. */
@unmanaged
export class Stride extends Vec2 {
  /** A displacement up to this length is clear of all walls if it is outside the member's wall planes. */
  reach: f64;
}

export const enum MemberFlag {
  /** Its box only holds its shape, or it is immovable. Its pairs are then measured one by one. */
  Rough = 1,
  /** It is no slow circle. The normal of a touch between two of those is the line of their centres. */
  KeepsNormals = 2,
}

/** A member as an unrotated box about (x, y), inflated by a radius. `Crowd.halfSizes` has the box. */
@unmanaged
export class Member extends Vec2 {
  radius: f64;
  id: i32;
  /** `MemberFlag` bits. */
  flags: i32;
}

/**
 * What keeps two members apart, by their places. Its normal leads from a to b. After displacements da and db, they are
 * at most `depth - normal · (db - da)` deep in each other.
 */
@unmanaged
export class PairPlane extends Axis {
  /** The share of that depth which a round takes away, before it is relaxed. */
  strength: f64;
  a: i32;
  b: i32;
}

/** The rest of a pair's plane. A crowd of circles of one mass does without. */
@unmanaged
export class PairDetail {
  /** How much of a correction each body takes. */
  shareA: f64;
  shareB: f64;
  partA: i32;
  partB: i32;
}

/** Up to 32 pairs that are being measured. Its arrays have room for one more. */
@unmanaged
export class PairBatch {
  /** No overlap or drive in any pair so far is greater. */
  greatest: f64;
  /** This thread's. */
  sums: StructArray<Vec2>;
  planes: StructArray<PairPlane>;
  details: StructArray<PairDetail>;
  /** A bit for each pair that is near enough to keep, and for each of those that `measureShapes` must look at. */
  near: i32;
  doubtful: i32;
}

/** A displacement d of a member keeps clear of a wall if `normal · d >= depth`. */
@unmanaged
export class WallPlane extends Axis {
  /** How far the member can slide either way and stay in front of the wall. At a corner, it is negative. */
  inset: f64;
  /** Of the member. */
  place: i32;
  /** In a member's first plane, how many it has. In the others, 0. */
  count: i32;
  wall: i32;
  wallPart: i32;
  memberPart: i32;
  /** 1 or 0. */
  hasBlocked: i32;
}

/** Where the bodies were before the call. It outlasts a call that is cut short, so the facade holds it. */
@unmanaged
export class StartPositions {
  ids: I32Array;
  positions: StructArray<Vec2>;
  /** It is 0 until all are saved. */
  count: i32;
  /** Whether they are all circles, and none is one-way. */
  areCircles: bool;
}

/** Its arrays lie in `Region.Crowd`, unless they say otherwise. */
@unmanaged
export class Crowd {
  /** Adding this to a correction and taking it off again rounds it so that all sums are exact, in any order. */
  rounder: f64;
  /** How many times its strength a pair gets in the round in hand. */
  relaxation: f64;
  /** A member is paired with what comes within this share of its `thicknessAt` from its path. */
  marginShare: f64;
  /** The members, ascending. */
  ids: I32Array;
  count: i32;
  /** The union of the masks of all dynamic bodies. */
  mask: i32;
  /** The steps by id, in the pass that takes them. */
  dxs: F64Array | null;
  dys: F64Array | null;
  hash: SpatialHash;

  // By index.
  /** For any stage to use. */
  marks: I32Array;
  /** Only filled for those that are no plain circles. */
  bodies: StructArray<UprightBody>;

  // By place.
  indices: I32Array;
  members: StructArray<Member>;
  strides: StructArray<Stride>;
  /** Only filled unless all are circles. */
  halfSizes: StructArray<Vec2>;
  /** Until the members yield, these are their strides. */
  displacements: StructArray<Vec2>;
  /** Only filled in a world that has masses other than 1. */
  masses: F64Array;
  /** About how many others press on each. */
  loads: F64Array;
  /** Each thread adds to sums of its own: see `sumsOfThread`. */
  sums: StructArray<Vec2>;
  threadCount: i32;

  /** In `Region.Pairs`. */
  pairs: StructArray<PairPlane>;
  details: StructArray<PairDetail>;
  /** A bit set of the pairs that have pushed or blocked each other. */
  pushed: I32Array;
  pairCount: i32;
  /** In `Region.WallPlanes`. The planes of one member lie together. */
  wallPlanes: StructArray<WallPlane>;
  wallPlaneCount: Tally;

  /** The lengths of the lists in `Region.Touches` and `Region.TouchKeys`, which all passes add to. */
  touchCount: Tally;
  touchKeyCount: Tally;
  /** A touch is listed if a part in it has one of these layers. */
  reportedLayers: i32;
  reportsPairs: bool;
  isAllCircles: bool;
  /** Whether `findWaysOut` has anything to do. */
  hasProvisionalPlanes: bool;
}

/** Where each column starts, in bytes for each body. */
const enum CrowdColumn {
  Members = 0,
  HalfSizes = CrowdColumn.Members + 32,
  Bodies = CrowdColumn.HalfSizes + 16,
  Starts = CrowdColumn.Bodies + 72,
  Displacements = CrowdColumn.Starts + 16,
  Strides = CrowdColumn.Displacements + 16,
  Loads = CrowdColumn.Strides + 24,
  Masses = CrowdColumn.Loads + 8,
  Indices = CrowdColumn.Masses + 8,
  Ids = CrowdColumn.Indices + 4,
  Marks = CrowdColumn.Ids + 4,
  Sums = CrowdColumn.Marks + 4,
}

/** A crowd with room for `bodyCount` members, unless the call has failed. `starts` gets as much room. */
export function allocCrowd(bodyCount: i32, starts: StartPositions): Crowd {
  const crowd = alloc<Crowd>();
  const room = (bodyCount + 7) & ~3;
  crowd.wallPlaneCount = allocTally(0);
  crowd.touchCount = allocTally(0);
  crowd.touchKeyCount = allocTally(0);
  crowd.threadCount = threadRoom();
  if (!reserve(Region.Crowd, f64(room) * f64(CrowdColumn.Sums + crowd.threadCount * offsetof<Vec2>()))) return crowd;
  starts.positions = regionAt<StructArray<Vec2>>(Region.Crowd, CrowdColumn.Starts * room);
  crowd.members = regionAt<StructArray<Member>>(Region.Crowd, CrowdColumn.Members * room);
  crowd.halfSizes = regionAt<StructArray<Vec2>>(Region.Crowd, CrowdColumn.HalfSizes * room);
  crowd.bodies = regionAt<StructArray<UprightBody>>(Region.Crowd, CrowdColumn.Bodies * room);
  crowd.displacements = regionAt<StructArray<Vec2>>(Region.Crowd, CrowdColumn.Displacements * room);
  crowd.strides = regionAt<StructArray<Stride>>(Region.Crowd, CrowdColumn.Strides * room);
  crowd.loads = regionAt<F64Array>(Region.Crowd, CrowdColumn.Loads * room);
  crowd.masses = regionAt<F64Array>(Region.Crowd, CrowdColumn.Masses * room);
  crowd.indices = regionAt<I32Array>(Region.Crowd, CrowdColumn.Indices * room);
  crowd.ids = regionAt<I32Array>(Region.Crowd, CrowdColumn.Ids * room);
  crowd.marks = regionAt<I32Array>(Region.Crowd, CrowdColumn.Marks * room);
  crowd.sums = regionAt<StructArray<Vec2>>(Region.Crowd, CrowdColumn.Sums * room);
  return crowd;
}

export function sumsOfThread(crowd: Crowd, thread: i32): StructArray<Vec2> {
  return structsFrom<Vec2>(crowd.sums, thread * ((crowd.count + 3) & ~3));
}

/** Half the shorter side of a member's bounds. */
export function thicknessAt(crowd: Crowd, place: i32): f64 {
  const radius = crowd.members[place].radius;
  return crowd.isAllCircles ? radius : min(crowd.halfSizes[place].x, crowd.halfSizes[place].y) + radius;
}

/** The share of a correction that a body takes from another. */
export function shareOf(mass: f64, otherMass: f64): f64 {
  return mass === Number.POSITIVE_INFINITY ? 0 : 1 / (1 + mass / otherMass);
}

/** Whether the bodies whose flags are joined in `flags` are all circles, and none is one-way. */
export function arePlainCircles(flags: i32): bool {
  return (flags & (Flag.Form | Flag.OneWay)) === Form.Circle;
}

export function isImmovable(id: i32): bool {
  return massOf(id) === Number.POSITIVE_INFINITY;
}

/** Adds a displacement to a position. A coordinate of -0 that does not change keeps its sign. */
export function displace(position: Vec2, dx: f64, dy: f64): void {
  position.x -= 0 - dx;
  position.y -= 0 - dy;
}
